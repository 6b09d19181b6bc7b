package edit

// These edits name nodes by path, as a command line does. A path is looked up when its edit runs.

import (
	"context"
	"errors"
	"fmt"
	"path"
	"strings"

	"github.com/scenescope/scenescope/blockout"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/model/tscn"
)

// At makes an edit to the node at a path.
func At(nodePath string, edit func(*Tx, model.NodeRef) error) Edit {
	return func(tx *Tx) error {
		ref, err := tx.Find(nodePath)
		if err != nil {
			return err
		}
		return edit(tx, ref)
	}
}

// Target is a property of a node, or of a resource that the node uses.
type Target struct {
	// Node is the node's path.
	Node string
	// Property is a name, or names joined by ":" that lead through resources: "pattern:count_x".
	Property string
}

func (t Target) String() string { return t.Node + ":" + t.Property }

// Value is what a target holds in a scene. It is absent if the scene has no such target.
func (t Target) Value(scene *model.Scene) tscn.Value {
	if n, ok := scene.Find(t.Node); ok {
		return ValueOf(n, t.Property)
	}
	return tscn.Value{}
}

// ParseAssignment reads NODE:PROPERTY=VALUE. A node's name may hold "=", but never ":".
func ParseAssignment(text string) (Edit, error) {
	node, rest, _ := strings.Cut(text, ":")
	property, written, ok := strings.Cut(rest, "=")
	if !ok {
		return nil, errors.New("it is not of the form NODE:PROPERTY=VALUE, as in Level/Lens:ROuter=4")
	}
	value, err := tscn.ParseValue(strings.TrimSpace(written))
	if err != nil {
		return nil, err
	}
	return Set(Target{node, strings.TrimSpace(property)}, Plain(value)), nil
}

// ParseAddition reads PATH:CLASS or PATH:res://scene.tscn. The last part of the path is the new node's name, which
// must be free: later edits will use it.
func ParseAddition(text string) (Edit, error) {
	nodePath, what, _ := strings.Cut(text, ":")
	parent, name := path.Split(nodePath)
	if parent == "" || name == "" || what == "" {
		return nil, errors.New("it is not of the form PATH:CLASS or PATH:res://scene.tscn, as in " +
			"Level/Lamp:OmniLight3D")
	}
	spec := NodeSpec{Name: name, Class: what}
	if class, known := model.ClassNamed(what); strings.ContainsAny(what, "/.") {
		spec = NodeSpec{Name: name, Scene: what}
	} else if !known || !class.Inherits("Node") || class.Abstract() || class.Name() != what {
		return nil, fmt.Errorf("%s is no class of node that Godot 4 can make; did you mean %s?", what,
			nearest(what, model.Subclasses("Node")))
	}
	return At(strings.TrimSuffix(parent, "/"), func(tx *Tx, ref model.NodeRef) error {
		added, err := tx.Add(Place{Parent: ref}, spec)
		if err == nil && tx.name(added) != name {
			tx.Note(fmt.Sprintf("The name %s is taken or is not allowed, so the node is called %s.", name,
				tx.name(added)))
		}
		return err
	}), nil
}

// Set is [Tx.Set] by path.
func Set(target Target, content Content) Edit {
	return At(target.Node, func(tx *Tx, ref model.NodeRef) error { return tx.Set(ref, target.Property, content) })
}

// Restore gives a target the value that it has in another version of the scene.
func Restore(target Target, from *model.Scene) Edit {
	return At(target.Node, func(tx *Tx, ref model.NodeRef) error {
		n, ok := from.Lookup(ref)
		if !ok {
			n, ok = from.Find(target.Node)
		}
		if !ok {
			return fmt.Errorf("there is no node %s in the other version", target.Node)
		}
		return tx.restore(ref, target.Property, n)
	})
}

// NewNode describes a node to add.
type NewNode struct {
	// Beside is the path of a node. The new one becomes its last child, or its next sibling if Sibling is set.
	Beside  string
	Sibling bool
	// Name gets a number if it is taken.
	Name, Class string
	// Position is in the world.
	Position   geom.Vec3
	Properties []Assigned
}

// Add is [Tx.Add] by path.
func Add(node NewNode) Edit {
	return At(node.Beside, func(tx *Tx, ref model.NodeRef) error {
		at := Place{Parent: ref}
		if node.Sibling {
			at = tx.After(ref)
		}
		spec, world := NodeSpec{Name: node.Name, Class: node.Class, Properties: node.Properties}, tx.World(at.Parent)
		if _, ok := world.Inverse(); ok {
			world.Origin = node.Position
			spec.World = &world
		}
		_, err := tx.Add(at, spec)
		return err
	})
}

// AddField is [Tx.AddField] by path.
func AddField(parent string, position geom.Vec3) Edit {
	return At(parent, func(tx *Tx, ref model.NodeRef) error { return tx.AddField(ref, position) })
}

// Delete is [Tx.Delete] by path.
func Delete(nodePath string) Edit {
	return At(nodePath, func(tx *Tx, ref model.NodeRef) error { return tx.Delete(ref) })
}

// Rename is [Tx.Rename] by path. It selects the node.
func Rename(nodePath, name string) Edit {
	return At(nodePath, func(tx *Tx, ref model.NodeRef) error {
		tx.Select(ref)
		return tx.Rename(ref, name)
	})
}

// Move is [Tx.Move] by path. The node becomes the parent's last child, unless it is its child already.
func Move(nodePath, parentPath string) Edit {
	return At(nodePath, func(tx *Tx, ref model.NodeRef) error {
		parent, err := tx.Find(parentPath)
		if old, _ := tx.Parent(ref); err != nil || old == parent {
			return err
		}
		return tx.Move(Place{Parent: parent}, ref)
	})
}

// Duplicate is [Tx.Duplicate] by path.
func Duplicate(nodePath string) Edit {
	return At(nodePath, func(tx *Tx, ref model.NodeRef) error {
		_, err := tx.Duplicate(ref)
		return err
	})
}

// Wrap is [Tx.Wrap] by path.
func Wrap(nodePath string, class blockout.Class) Edit {
	return At(nodePath, func(tx *Tx, ref model.NodeRef) error { return tx.Wrap(ref, class) })
}

// Bake is [Tx.Bake] by path.
func Bake(ctx context.Context, nodePath string) Edit {
	return At(nodePath, func(tx *Tx, ref model.NodeRef) error { return tx.Bake(ctx, ref) })
}

// BakeMesh is [Tx.BakeMesh] by path.
func BakeMesh(ctx context.Context, nodePath string) Edit {
	return At(nodePath, func(tx *Tx, ref model.NodeRef) error { return tx.BakeMesh(ctx, ref) })
}

// Unbake is [Tx.Unbake] by path.
func Unbake(nodePath string) Edit { return At(nodePath, (*Tx).Unbake) }
