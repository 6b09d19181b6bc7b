package probepane

import (
	"testing"

	"github.com/scenescope/scenescope/app/film"
	"github.com/scenescope/scenescope/ui/internal/uitest"
)

func TestASceneWithARendererIsProbedAsItsFilmIsTraced(t *testing.T) {
	for scene, want := range map[string]modelChoice{"observatory.tscn": filmModel, "patrol.tscn": snapshotModel} {
		d := uitest.OpenSample(t, scene)
		p := New(d.Session)
		d.Show(p)
		if p.model != want {
			t.Errorf("%s starts with the model %q", scene, p.modelTitles()[p.model])
		}
		d.Click("probe.model", "item.0.2", "shares.0")
		traced, _ := film.New(d.Session.Result().Snapshot, nil)
		if got := p.currentReading().Accel; got != traced.AccelAt(p.at) || len(d.Selected()) != 1 {
			t.Errorf("in %s the probe reads %v, and its first row selects %q", scene, got, d.Selected())
		}
	}
}
