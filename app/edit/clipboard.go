package edit

import (
	"errors"
	"slices"

	"github.com/scenescope/scenescope/app/internal/scenetree"
	"github.com/scenescope/scenescope/model"
)

// Clipboard is some nodes as they were when they were copied. It is never changed, and can be pasted any number of
// times into any scene of the project.
type Clipboard struct {
	scene *model.Scene
	refs  []model.NodeRef
}

// Copy remembers nodes of a scene as its files describe it, with what is below them.
func Copy(scene *model.Scene, refs ...model.NodeRef) (*Clipboard, error) {
	if !IsText(scene.File()) || scene.File().Broken() {
		return nil, errors.New("nodes can only be copied from a text scene that has no errors")
	}
	for _, ref := range refs {
		if _, ok := scene.Lookup(ref); !ok {
			return nil, errNoNode
		}
	}
	return &Clipboard{scene, slices.Clone(begin(scene).Topmost(refs))}, errIfNone(refs)
}

// Len is the number of nodes that were copied, without those below them.
func (c *Clipboard) Len() int { return len(c.refs) }

// Paste adds the nodes of a clipboard with the resources that they use, and selects them. As in Godot, they keep
// their local transforms.
func (tx *Tx) Paste(at Place, c *Clipboard) ([]model.NodeRef, error) {
	if _, err := tx.existing(at.Parent); err != nil {
		return nil, err
	}
	source := begin(c.scene)
	if source.oldFormat() || tx.oldFormat() {
		return nil, errGodot3
	}
	branch, err := branchOf(source, c.refs...)
	if err != nil {
		return nil, err
	}
	resources := source.tree.Needed(branch.Sections()...)
	for i, section := range resources {
		resources[i] = withAbsolutePath(section, c.scene.Path())
		if res := resources[i].Word("path"); section.Word("type") == "PackedScene" && res != "" {
			if err := checkNoLoop(tx, res); err != nil {
				return nil, err
			}
		}
	}
	branch.MapResources(adoptResources(tx, resources).of)
	pasted := tx.insert(branch, func(_ int, name string) (Place, string) { return at, name })
	tx.Select(pasted...)
	for _, r := range source.tree.References() {
		if source.Root() != tx.Root() && c.holds(source, r.Holder) && !c.holds(source, r.Target) {
			tx.Note(r.String() + " refers to " + r.Target.FullPath() + ", which was not copied with it.")
		}
	}
	return pasted, nil
}

func (c *Clipboard) holds(source *Tx, n *scenetree.Node) bool {
	return slices.ContainsFunc(c.refs, func(top model.NodeRef) bool { return source.Within(n.Ref(), top) })
}
