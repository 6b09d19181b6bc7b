package parity_test

import (
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/scenescope/scenescope/app/edit"
	"github.com/scenescope/scenescope/app/settings"
	"github.com/scenescope/scenescope/blockout"
	"github.com/scenescope/scenescope/extract"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/tscn"
)

// editedProject has the bundled samples and the scenes of testdata/edited, with stubs of the renderer's scripts.
func editedProject(t *testing.T, more ...fs.FS) project {
	t.Helper()
	p := newProject(t, append(more, os.DirFS("../../assets/samples"), os.DirFS("testdata/edited"))...)
	for _, name := range p.scenes() {
		p.write(name, withoutCSharp(readFile(t, p.file(name))))
	}
	for n := range p.load("res://observatory.tscn").Root().Subtree() {
		if table := extract.ScriptTable(n); table != nil {
			p.write(n.Script().Path(), []byte(stub(n.Class(), table)))
		}
	}
	p.godot("--import")
	return p
}

func (p project) scenes() []string {
	names, _ := fs.Glob(os.DirFS(p.dir), "*.tscn") // the pattern is sound
	return names
}

func (p project) load(name string) *model.Scene {
	p.t.Helper()
	scene, err := model.NewProject(os.DirFS(p.dir)).Load(p.t.Context(), "res://"+strings.TrimPrefix(name, "res://"))
	if err != nil {
		p.t.Fatal(err)
	}
	return scene
}

const resaved = "resaved_"

var complaint = regexp.MustCompile(`(?m)^(?:SCRIPT )?(?:ERROR|WARNING):.*`)

// resave lets Godot open scenes and save them as resaved_NAME. It must have nothing to complain of.
func (p project) resave(names ...string) {
	p.t.Helper()
	for _, printed := range strings.Split(p.script("resave.gd", names...), "OPENING ")[1:] {
		if name, _, _ := strings.Cut(printed, "\n"); complaint.MatchString(printed) {
			p.t.Errorf("opening %s: %s", name, complaint.FindString(printed))
		}
	}
}

// edited is a scene after some edits.
func (p project) edited(name string, count int, next func(*model.Scene) edit.Edit) *model.Scene {
	p.t.Helper()
	scene := p.load(name)
	saved := scene.File()
	for range count {
		if outcome, err := next(scene).Apply(scene); err == nil {
			file := tscn.Parse(saved.Name, string(withoutCSharp(edit.RemoveUnused(saved, outcome.File).Bytes())))
			scene, err = scene.Project().Build(p.t.Context(), file)
			if err != nil {
				p.t.Fatalf("%v in:\n%s", err, file.Bytes())
			}
		}
	}
	return scene
}

func (p project) saveAs(name string, scene *model.Scene) {
	p.write(name, edit.Relocated(scene.File(), "res://"+name).Bytes())
}

func TestEditedScenesOpenInGodot(t *testing.T) {
	p := editedProject(t, addonStubs())
	p.write("new.tscn", []byte("[gd_scene format=3]\n\n[node name=\"Level\" type=\"CSGCombiner3D\"]\n"))
	p.resave(p.scenes()...)
	sources := []string{
		"level.tscn", "level.tscn", "level.tscn", "tall_hut.tscn", "new.tscn", "courtyard.tscn", "observatory.tscn",
	}
	var names, stories []string
	for i := range *sceneCount {
		d, name := whim{rand.New(rand.NewPCG(uint64(*seed), uint64(i)))}, fmt.Sprintf("edited_%d.tscn", i)
		story := anyOf(d, "", resaved, resaved) + anyOf(d, sources...)
		p.saveAs(name, p.edited(story, 1+d.IntN(12), func(scene *model.Scene) edit.Edit {
			what, made := d.edit(t.Context(), scene)
			story += "\n\t" + what
			return made
		}))
		names, stories = append(names, name), append(stories, story)
	}
	p.resave(names...)
	for i, name := range names {
		ours, godots := p.load(name), p.load(resaved+name)
		found := treeChanges(ours, godots)
		if found == nil && strings.HasPrefix(stories[i], resaved) { // so every line that is not Godot's is ours
			found = respelt(ours, godots)
		}
		if found != nil {
			t.Errorf("Godot changes %s: %s\n\tIt was %s", name, strings.Join(found, "\n\t"), stories[i])
		}
	}
	recording := p.record()
	compare(t, p.dir, recording)
}

// A baked scene opens whether or not the addon is there, and is unbaked after Godot has saved it.
func TestBakingSurvivesGodot(t *testing.T) {
	needGodot(t)
	for name, addon := range map[string][]fs.FS{"with the addon": {addonStubs()}, "without it": nil} {
		t.Run(name, func(t *testing.T) {
			p := editedProject(t, addon...)
			wraps := []edit.Edit{
				edit.Wrap("Level/Room/Door", blockout.Repeater), edit.Wrap("Level/Hut", blockout.Spreader),
				edit.Wrap("Level/Wedge", blockout.Repeater),
			}
			p.saveAs("level.tscn",
				p.edited("level.tscn", 1, func(*model.Scene) edit.Edit { return edit.All(wraps...) }))
			p.write("courtyard.tscn",
				gridMaterial.ReplaceAll(readFile(t, p.file("courtyard.tscn")), []byte("res://paint.tres")))
			for _, name := range []string{"level.tscn", "courtyard.tscn"} {
				live := p.load(name)
				p.saveAs(name,
					p.edited(name, 1,
						forEach(isGenerator, func(at string) edit.Edit { return edit.Bake(t.Context(), at) })))
				p.resave(name)
				baked, unbaked := p.load(resaved+name), p.edited(resaved+name, 1, forEach(edit.Baked, edit.Unbake))
				if baked.Len() <= live.Len() || unbaked.Len() != live.Len() {
					t.Errorf("%s has %d nodes live, %d baked and %d unbaked", name, live.Len(), baked.Len(),
						unbaked.Len())
				}
				for _, scene := range []*model.Scene{baked, unbaked} {
					if found := treeChanges(solve(t, live).Scene, solve(t, scene).Scene); found != nil {
						t.Errorf("%s: %s", name, found)
					}
				}
				p.saveAs("unbaked.tscn", unbaked)
				if addon != nil {
					p.resave("unbaked.tscn")
				}
			}
		})
	}
}

var gridMaterial = regexp.MustCompile(`res://addons/[\w/]*\.tres`)

func forEach(wanted func(model.Node) bool, change func(path string) edit.Edit) func(*model.Scene) edit.Edit {
	return func(scene *model.Scene) edit.Edit {
		var edits []edit.Edit
		for n := range scene.Root().Subtree() {
			if wanted(n) {
				edits = append(edits, change(n.Path()))
			}
		}
		return edit.All(edits...)
	}
}

func solve(t *testing.T, scene *model.Scene) *blockout.Result {
	t.Helper()
	solved, err := blockout.NewSolver().Solve(t.Context(), scene, blockout.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return solved
}

func TestGodotReadsThePatchedProjectSettings(t *testing.T) {
	wanted := settings.Addon{
		ActionKey: settings.KeyAlt, Language: "zh_CN", Material: settings.CustomMaterial, Operation: 2,
		CustomMaterial: `res://墙 "a";b\c.tres`,
	}
	for _, text := range []string{
		"", "config_version=5", "; by hand\r\nconfig_version=5\r\n\r\n[application]\r\n\r\nconfig/name=\"A\"\r\n",
		"config_version=5\n[addons]\ncsg_blockout/auto_hide=true\nother/key=1",
	} {
		p := newProject(t)
		p.write("project.godot", []byte(text))
		if err := settings.WriteAddon(p.dir, settings.DefaultAddon(), wanted); err != nil {
			t.Fatal(err)
		}
		ours := string(readFile(t, p.file("project.godot")))
		p.resave("project.godot")
		godots := string(readFile(t, p.file("project.godot")))
		if got := settings.ReadAddon(tscn.ParseConfig("project.godot", godots)); got != wanted || godots == ours {
			t.Errorf("Godot reads %+v from:\n%s", got, ours)
		}
		for line := range strings.Lines(ours) {
			if strings.HasPrefix(line, "csg_blockout/") && !strings.Contains(godots, strings.TrimSpace(line)) {
				t.Errorf("Godot respells %s", line)
			}
		}
	}
}
