package edit

import (
	"errors"
	"fmt"

	"github.com/scenescope/scenescope/app/internal/scenetree"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/tscn"
)

// draft is a scene that was built, and what has been done since. It answers questions, and [Tx] makes the changes.
type draft struct {
	scene *model.Scene
	tree  *scenetree.Tree

	// changed has the nodes whose values are no longer the scene's, and previews has them as they now are.
	changed  map[model.NodeRef]bool
	previews map[model.NodeRef]model.Node
	// placed has the nodes that were added or given another parent, and displaced also those that were transformed.
	placed, displaced map[model.NodeRef]bool
	restructured      bool
	// orders has all the children of those changed parents whose order takes index attributes; see order.go.
	orders map[model.NodeRef][]model.NodeRef
	// poses has the transforms that were assigned, with their rotation and scale apart.
	poses map[model.NodeRef]model.Pose
	// lastNames has the name that was last given in place of a wanted one.
	lastNames map[model.NodeRef]string
	// blanks has a node with no values of its own for each class or instanced scene.
	blanks map[string]model.Node
	// imported has the resources of other files that were copied into this one.
	imported map[*model.Resource]tscn.Value
}

func newDraft(scene *model.Scene, poses map[model.NodeRef]model.Pose) draft {
	return draft{
		scene: scene, tree: scenetree.Open(scene.File()), poses: poses,
		changed: map[model.NodeRef]bool{}, previews: map[model.NodeRef]model.Node{},
		placed: map[model.NodeRef]bool{}, displaced: map[model.NodeRef]bool{},
		orders: map[model.NodeRef][]model.NodeRef{}, blanks: map[string]model.Node{},
		imported: map[*model.Resource]tscn.Value{}, lastNames: map[model.NodeRef]string{},
	}
}

func (d *draft) oldFormat() bool { return inOldFormat(d.scene.File()) }

var errNoNode = errors.New("that node is not in the scene's file: it is a generated copy, or has been deleted")

// existing is Node with an error.
func (d *draft) existing(ref model.NodeRef) (model.Node, error) {
	if n, ok := d.Node(ref); ok {
		return n, nil
	}
	return model.Node{}, errNoNode
}

// owned gives a node that the scene's own file makes. verb is what the user tried to do with it.
func (d *draft) owned(ref model.NodeRef, verb string) (*scenetree.Node, error) {
	if _, ok := d.origin(ref); !ok {
		return nil, errNoNode
	}
	if ref.Inner != "" {
		return nil, fmt.Errorf("%s belongs to an instanced scene; open that scene to %s it", d.Path(ref), verb)
	}
	return d.tree.Find(ref), nil
}

// ownedBelowRoot is owned for several nodes, none of which may be the root.
func (d *draft) ownedBelowRoot(refs []model.NodeRef, verb string) (nodes []*scenetree.Node, err error) {
	for _, ref := range refs {
		n, err := d.owned(ref, verb)
		if err != nil {
			return nil, err
		}
		if n.Parent() == nil {
			return nil, onlyRoot(verb)
		}
		nodes = append(nodes, n)
	}
	return nodes, nil
}

func onlyRoot(verb string) error {
	return fmt.Errorf("a scene has exactly one root, so there is no way to %s it", verb)
}
