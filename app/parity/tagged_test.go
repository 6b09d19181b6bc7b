package parity_test

// In a tagged scene every node has a number of its own, and every reference says which number it should lead to. So
// it shows when an edit or a merge loses a node, doubles one, or bends a reference.

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/scenescope/scenescope/app/edit"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/model/tscn"
)

const (
	tagKey, linkKey, linkTagKey = "metadata/tag", "metadata/link", "metadata/link_tag"
	firstTags                   = 12
)

// taggedScene is a random tree, with node paths, connections and animation tracks among its nodes.
func taggedScene(r *rand.Rand, uniqueIDs bool) string {
	paths, parents := []string{"."}, []int{0}
	for tag := 1; tag < firstTags; tag++ {
		parents = append(parents, r.IntN(tag))
		paths = append(paths, strings.TrimPrefix(fmt.Sprintf("%s/N%d", paths[parents[tag]], tag), "./"))
	}
	text := &strings.Builder{}
	text.WriteString("[gd_scene format=3]\n\n[sub_resource type=\"Animation\" id=\"walk\"]\n")
	for track := range 3 {
		tag := 1 + r.IntN(firstTags-1)
		fmt.Fprintf(text, "tracks/%d/type = \"value\"\ntracks/%[1]d/path = NodePath(\"%s:process_priority\")\n"+
			"tracks/%[1]d/keys = {\"times\": PackedFloat32Array(0), \"values\": [%[3]d]}\n", track, paths[tag], tag)
	}
	text.WriteString("\n[sub_resource type=\"AnimationLibrary\" id=\"all\"]\n_data = {\"walk\": " +
		"SubResource(\"walk\")}\n")
	var write func(tag int)
	write = func(tag int) {
		id, target := "", r.IntN(firstTags)
		if uniqueIDs {
			id = fmt.Sprint(" unique_id=", 1000+tag)
		}
		if tag == 0 {
			fmt.Fprintf(text, "\n[node name=\"Level\" type=\"AnimationPlayer\"%s]\nroot_node = NodePath(\".\")\n"+
				"libraries = {\"\": SubResource(\"all\")}\n", id)
		} else {
			fmt.Fprintf(text, "\n[node name=\"N%d\" type=\"Node3D\" parent=%q%s]\n", tag, paths[parents[tag]], id)
		}
		fmt.Fprintf(text, "%s = %d\n%s = NodePath(%q)\n%s = %d\n", tagKey, tag, linkKey,
			edit.RelativePath(paths[tag], paths[target]), linkTagKey, target)
		for child := 1; child < firstTags; child++ {
			if parents[child] == tag {
				write(child)
			}
		}
	}
	write(0)
	text.WriteString("\n")
	for from := 1; from < firstTags; from += 2 {
		to := r.IntN(firstTags)
		fmt.Fprintf(text, "[connection signal=\"renamed\" from=%q to=%q method=\"set_process_priority\" binds= [%d]]\n",
			paths[from], paths[to], to)
	}
	return text.String()
}

func tagOf(n model.Node) int64 {
	tag, _ := n.Properties().Value(tagKey).Int()
	return tag
}

// tagger makes random edits to tagged scenes, and keeps count of the nodes.
type tagger struct {
	whim
	next int64
	// doomed has the tags of the nodes that somebody has deleted, or whose making was undone.
	doomed map[int64]bool
	story  []string
}

func newTagger(seed, run int) *tagger {
	return &tagger{
		whim: whim{rand.New(rand.NewPCG(uint64(seed), uint64(run)))}, next: firstTags,
		doomed: map[int64]bool{},
	}
}

func number(n int64) edit.Content { return edit.Plain(tscn.MakeInt(n)) }

// change is a random edit that will not be refused. It gives the tag of the node that it makes, or 0.
func (g *tagger) change(who string, scene *model.Scene) (made edit.Edit, tag int64) {
	nodes := slices.Collect(scene.Root().Subtree())
	n, other, name := anyOf(g.whim, nodes...), anyOf(g.whim, nodes...), anyOf(g.whim, "A", "B", "Tower", "Tower2", "N3")
	say := func(what ...string) { g.story = append(g.story, who+" "+n.Path()+": "+strings.Join(what, " ")) }
	switch roll := g.IntN(12); {
	case roll < 2 || n == scene.Root():
		g.next++
		say("add", name, fmt.Sprint(g.next-1))
		properties := []edit.Assigned{
			{Name: tagKey, Content: number(g.next - 1)},
			{Name: linkTagKey, Content: number(tagOf(other))},
			{Name: linkKey, Content: edit.Plain(tscn.MakeNodePath("../" + edit.RelativePath(n.Path(), other.Path())))},
		}
		return edit.Add(edit.NewNode{Beside: n.Path(), Name: name, Class: "Node3D", Properties: properties}), g.next - 1
	case roll < 5:
		say("rename", name)
		return edit.Rename(n.Path(), name), 0
	case roll < 8 && !strings.HasPrefix(other.Path()+"/", n.Path()+"/"):
		say("move to", other.Path())
		return edit.Move(n.Path(), other.Path()), 0
	case roll == 8:
		say("delete")
		for below := range n.Subtree() {
			g.doomed[tagOf(below)] = true
		}
		return edit.Delete(n.Path()), 0
	case roll == 9 && !n.HasChildren() && !refersToItself(n):
		g.next++
		tag = g.next - 1
		say("duplicate", fmt.Sprint(tag))
		return func(tx *edit.Tx) error {
			copies, err := tx.Duplicate(n.Ref())
			if err != nil {
				return err
			}
			return tx.Set(copies[0], tagKey, number(tag))
		}, tag
	}
	say("set")
	position := edit.Plain(tscn.MakeVec3(geom.Vec3{float32(g.IntN(9)), 0, 0}))
	return edit.Set(edit.Target{Node: n.Path(), Property: "position"}, position), 0
}

func refersToItself(n model.Node) bool {
	linked, _ := n.Properties().Value(linkTagKey).Int()
	return linked == tagOf(n) || slices.ContainsFunc(n.Scene().File().Sections, func(s *tscn.Section) bool {
		return s.Tag == "connection" && s.Word("from") == s.Word("to")
	})
}

// keepNodes answers conflicts so that no node is given up.
func (g *tagger) keepNodes(conflicts []edit.Conflict) map[edit.ConflictID]edit.Side {
	choices := map[edit.ConflictID]edit.Side{}
	for _, c := range conflicts {
		choices[c.ID] = map[edit.ConflictKind]edit.Side{
			edit.BothChanged: anyOf(g.whim, edit.Ours, edit.Theirs), edit.WeDeleted: edit.Theirs,
			edit.TheyDeleted: edit.Ours,
		}[c.Kind]
		g.story = append(g.story, fmt.Sprint("answer ", c.Subject, " ", c.Property, " kind ", c.Kind, " ",
			choices[c.ID]))
	}
	return choices
}

// verify holds a scene against the count. With whole set it must have every node that was made and is not doomed.
func (g *tagger) verify(t *testing.T, scene *model.Scene, whole bool) {
	t.Helper()
	fail := func(what string, tag int64) {
		t.Helper()
		t.Fatalf("%s %d after:\n%s\nin:\n%s", what, tag, strings.Join(g.story, "\n"), scene.File().Bytes())
	}
	leads := func(from model.Node, path string, wanted tscn.Value) {
		t.Helper()
		nodes, _, _ := strings.Cut(path, ":")
		tag, _ := wanted.Int()
		if to, ok := from.Resolve(nodes); !g.doomed[tag] && (!ok || tagOf(to) != tag) {
			fail(path+" of "+from.Path()+" does not lead to", tag)
		}
	}
	seen := map[int64]bool{}
	for n := range scene.Root().Subtree() {
		if seen[tagOf(n)] {
			fail("there are two nodes", tagOf(n))
		}
		seen[tagOf(n)] = true
		link, _ := n.Properties().Value(linkKey).Text()
		leads(n, link, n.Properties().Value(linkTagKey))
	}
	for tag := range g.next {
		if whole && !seen[tag] && !g.doomed[tag] {
			fail("lost node", tag)
		}
	}
	for _, s := range scene.File().Sections {
		if s.Tag == "connection" {
			leads(scene.Root(), s.Word("to"), s.Attribute("binds").Items()[0])
		}
		for track := 0; s.Property(fmt.Sprintf("tracks/%d/path", track)).Present(); track++ {
			path, _ := s.Property(fmt.Sprintf("tracks/%d/path", track)).Text()
			leads(scene.Root(), path, s.Property(fmt.Sprintf("tracks/%d/keys", track)).Map()["values"].Items()[0])
		}
	}
}

// verifyInGodot has Godot open tagged scenes and follow their references, but for those to doomed nodes.
func verifyInGodot(t *testing.T, scenes []*model.Scene, taggers []*tagger) {
	p := newProject(t)
	var arguments []string
	for i, scene := range scenes {
		name, doomed := fmt.Sprintf("tagged_%d.tscn", i), ""
		for tag := range taggers[i].doomed {
			doomed += fmt.Sprint(",", tag)
		}
		p.write(name, scene.File().Bytes())
		arguments = append(arguments, fmt.Sprint(name, ",", scene.Len(), doomed))
	}
	printed := p.script("follow_tags.gd", arguments...)
	if strings.Count(printed, "SOUND") != len(scenes) || complaint.MatchString(printed) {
		t.Error(printed)
	}
}
