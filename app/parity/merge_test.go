package parity_test

import (
	"fmt"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/scenescope/scenescope/app/diff"
	"github.com/scenescope/scenescope/app/edit"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/tscn"
)

// independentEdits are some for one of two sides. A side changes only the nodes whose tag has its parity, and moves or
// deletes only leaves. Either side may add to any other node.
func (g *tagger) independentEdits(base *model.Scene, side int64) (edits []edit.Edit) {
	nodes := slices.Collect(base.Root().Subtree())
	branches := slices.DeleteFunc(slices.Clone(nodes), func(n model.Node) bool { return !n.HasChildren() })
	for _, n := range nodes[1:] {
		if tagOf(n)%2 != side {
			continue
		}
		ref, branch, tag := n.Ref(), anyOf(g.whim, branches...), g.next
		switch roll := g.IntN(6); {
		case roll == 0:
			edits = append(edits, func(tx *edit.Tx) error { return tx.Rename(ref, fmt.Sprint("Renamed", tagOf(n))) })
		case roll == 1:
			edits = append(edits, func(tx *edit.Tx) error { return tx.Set(ref, "process_priority", number(tag)) })
		case roll == 2:
			g.next++
			edits = append(edits, func(tx *edit.Tx) error {
				_, err := tx.Add(edit.Place{Parent: branch.Ref()}, edit.NodeSpec{
					Name: fmt.Sprint("New", tag), Class: "Node3D", Properties: []edit.Assigned{
						{Name: tagKey, Content: number(tag)},
						{Name: linkTagKey, Content: number(tagOf(branch))},
						{Name: linkKey, Content: edit.Plain(tscn.MakeNodePath(".."))},
					},
				})
				return err
			})
		case n.HasChildren():
		case roll == 3:
			edits = append(edits, func(tx *edit.Tx) error {
				if parent, _ := tx.Parent(ref); parent == branch.Ref() {
					return nil
				}
				return tx.Move(edit.Place{Parent: branch.Ref()}, ref)
			})
		case roll == 4:
			g.doomed[tagOf(n)] = true
			edits = append(edits, func(tx *edit.Tx) error { return tx.Delete(ref) })
		}
	}
	return edits
}

func TestMergingIndependentEditsEqualsMakingBoth(t *testing.T) {
	project := model.NewProject(fstest.MapFS{})
	read := func(text []byte) *model.Scene { // afresh, as from version control
		scene, err := project.Build(t.Context(), tscn.Parse("res://level.tscn", string(text)))
		if err != nil {
			t.Fatalf("%v in:\n%s", err, text)
		}
		return scene
	}
	var scenes []*model.Scene
	var taggers []*tagger
	for run := range *sceneCount {
		g := newTagger(*seed, run)
		base := read([]byte(taggedScene(g.Rand, run%2 == 0)))
		after := func(edits ...edit.Edit) *model.Scene {
			outcome, err := edit.All(edits...).Apply(base)
			if err != nil {
				t.Fatal(err)
			}
			return read(outcome.File.Bytes())
		}
		ours, theirs := g.independentEdits(base, 0), g.independentEdits(base, 1)
		text, merged := edit.MergeText(base.File(), after(ours...).File(), after(theirs...).File())
		if len(merged.Conflicts) > 0 {
			t.Fatalf("run %d: %s: %s", run, merged.Conflicts[0].Subject, merged.Conflicts[0].Words())
		}
		result := read(text)
		for _, change := range diff.Nodes(after(append(ours, theirs...)...), result, diff.DefaultTolerance) {
			// A path to a deleted node leads nowhere, however it is spelled.
			if tag, _ := change.After.Properties().Value(linkTagKey).Int(); change.Property == linkKey &&
				g.doomed[tag] ||
				change.Before == change.Before.Scene().Root() && len(g.doomed) > 0 &&
					change.Kind == diff.PropertyChanged {
				continue
			}
			t.Errorf("run %d: %s %s", run, change.Path, change.Words())
		}
		g.verify(t, result, true)
		scenes, taggers = append(scenes, result), append(taggers, g)
	}
	t.Run("in Godot", func(t *testing.T) { verifyInGodot(t, scenes, taggers) })
}
