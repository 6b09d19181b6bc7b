package document

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/scenescope/scenescope/app/internal/live"
	"github.com/scenescope/scenescope/model"
)

func TestALargeSceneTakesInChangedFilesIncrementally(t *testing.T) {
	dir, text := t.TempDir(), lensScene
	for i := range largeScene {
		text += fmt.Sprintf("\n[node name=\"N%d\" type=\"Node3D\" parent=\".\"]\n", i)
	}
	file, lamp := filepath.Join(dir, "level.tscn"), filepath.Join(dir, "parts", "lamp.tscn")
	put(t, file, text)
	put(t, lamp, lampScene)
	origin, err := Locate(file, "")
	if err != nil {
		t.Fatal(err)
	}
	project := live.New(os.DirFS(dir), dir, false)
	o := openOrigin(t, origin, Options{Project: project, Provisional: true})
	o.SetDragging(true) // keeps the exact result from replacing each provisional one
	o.set(0, "Level/N1:visible=false").rest()

	value := func(scene *model.Scene, path, property string) string {
		if n, found := scene.Find(path); found {
			return n.Properties().Value(property).String()
		}
		return "no node"
	}
	renamed := strings.NewReplacer("3.0", "4.25", `"Lens"`, `"Eye"`).Replace(text)
	lens, _ := o.state.Result.Saved.Find("Level/Lens")
	for _, c := range []struct{ file, text, path, property, want string }{
		{lamp, lampScene + "omni_range = 9.5\n", "Level/Lamp", "omni_range", "9.5"},
		{file, strings.Replace(text, "3.0", "4.25", 1), "Level/Lens", "ROuter", "4.25"},
		{file, renamed, "Level/Eye", "ROuter", "4.25"},
	} {
		before := o.state.Result.Saved
		put(t, c.file, c.text)
		project.Refresh()
		now, baseline := o.rest().state.Result.Saved, o.state.Baseline
		if changed, related := now.ChangedSince(before); !related || len(changed) > 4 {
			t.Errorf("a change to %s changed the nodes %v, or all", c.path, changed)
		}
		if got, saved := value(now, c.path, c.property), value(baseline, c.path, c.property); got != c.want ||
			saved != c.want {
			t.Errorf("%s:%s is %s, and %s as it is saved, and not %s", c.path, c.property, got, saved, c.want)
		}
		if value(now, "Level/N1", "visible") != "false" || value(baseline, "Level/N1", "visible") != "true" {
			t.Errorf("a change to %s has lost the pending change, or takes it for saved", c.path)
		}
	}
	if eye, _ := o.state.Result.Saved.Lookup(lens.Ref()); eye.Name() != "Eye" {
		t.Error("the renamed node has lost its identity")
	}
}
