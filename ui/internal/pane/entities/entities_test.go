package entities_test

import (
	"testing"

	"github.com/scenescope/scenescope/model/entity"
	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/ui/internal/pane/entities"
	"github.com/scenescope/scenescope/ui/internal/uitest"
)

func TestARowSelectsAndHidesItsEntity(t *testing.T) {
	d := uitest.OpenSample(t, "patrol.tscn")
	d.Show(entities.New(d.Session))
	guard, err := entity.NewSnapshot("guard", geom.Vec3{}, 0, "res://patrol_guard.tscn", 1, true)
	if err != nil {
		t.Fatal(err)
	}
	d.Session.Document().Present(guard)
	d.Do()
	d.Click("entities.0", "eye.guard")
	if root, found := d.Session.SelectedEntity(); !found || root.Visible() {
		t.Error("the entity is not both selected and hidden")
	}
	d.Run("entities.remove")
	if d.Shows("entities.0") || d.Session.State().Dirty {
		t.Error("the entity is still listed, or the scene has changed")
	}
}
