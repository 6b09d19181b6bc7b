package filmpane_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"image"
	"image/draw"
	"image/png"
	"strings"
	"testing"

	"gioui.org/f32"

	"github.com/scenescope/scenescope/app/edit"
	"github.com/scenescope/scenescope/app/film"
	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/model/tscn"
	"github.com/scenescope/scenescope/ui/internal/pane/filmpane"
	"github.com/scenescope/scenescope/ui/internal/session"
	"github.com/scenescope/scenescope/ui/internal/uitest"
	"github.com/scenescope/scenescope/ui/internal/widget"
	"github.com/scenescope/scenescope/viewport"
	"github.com/scenescope/scenescope/viewport/camera"
)

const lens = "Observatory/Optics/Converging"

func open(d *uitest.Tab) *filmpane.Pane {
	pane := filmpane.New(d.Session)
	d.Show(pane)
	d.Until("the film", func() bool { return d.Shows("film.bent") })
	d.Do()
	return pane
}

// pixels copies what a control shows.
func pixels(d *uitest.Tab, id string) []byte {
	d.Do()
	area := d.Area(id)
	part := image.NewRGBA(image.Rect(int(area.X0), int(area.Y0), int(area.X1), int(area.Y1)))
	draw.Draw(part, part.Rect, d.Pixels.Image(), part.Rect.Min, draw.Src)
	return part.Pix
}

func setStrength(d *uitest.Tab, amp float64) {
	field := d.Node(lens).Ref()
	d.Do(session.ApplyEdit{Phase: widget.Done, Edit: func(tx *edit.Tx) error {
		return tx.Set(field, "Amp", edit.Plain(tscn.MakeFloat(amp)))
	}})
}

func TestThePictureFollowsAnEditAndItsUndo(t *testing.T) {
	d := uitest.OpenSample(t, "observatory.tscn")
	open(d)
	d.Run("film.compare.beside")
	bent, straight := pixels(d, "film.bent"), pixels(d, "film.straight")
	setStrength(d, 5)
	if bytes.Equal(bent, pixels(d, "film.bent")) || !bytes.Equal(straight, pixels(d, "film.straight")) {
		t.Error("the bent rays stayed, or the straight ones moved")
	}
	d.Session.Document().Undo()
	if !bytes.Equal(bent, pixels(d, "film.bent")) {
		t.Error("the first picture did not come back")
	}
}

func TestEachViewAndTheSelectionHaveTheirOwnPicture(t *testing.T) {
	d := uitest.OpenSample(t, "observatory.tscn")
	open(d)
	seen := map[string]bool{}
	for _, show := range film.Shows() {
		d.Run("film.show." + string(show))
		seen[string(pixels(d, "film.bent"))] = true
	}
	d.Select(lens)
	seen[string(pixels(d, "film.bent"))] = true
	d.Run("film.highlight")
	seen[string(pixels(d, "film.bent"))] = true
	if len(seen) != len(film.Shows())+1 {
		t.Errorf("there were %d different pictures", len(seen))
	}
}

func TestTheWipeIsDragged(t *testing.T) {
	d := uitest.OpenSample(t, "observatory.tscn")
	open(d)
	d.Run("film.compare.wipe")
	before, grip := d.Area("film.straight").W(), d.Area("film.wipe").Centre()
	d.Drag(grip, grip.Add(f32.Pt(50, 0)))
	if gained := d.Area("film.straight").W() - before; gained < 49 || gained > 51 {
		t.Errorf("the straight side grew by %v", gained)
	}
}

func TestAClickedPixelsRayIsDrawnAndNamesItsFields(t *testing.T) {
	d := uitest.OpenSample(t, "observatory.tscn")
	pane := open(d)
	d.Click("film.bent")
	d.Do()
	// The ray enters the lens after about 4 m, in steps of 0.1 m.
	if d.Shows("film.steps.0") {
		t.Error("the table does not start where the first field acts")
	}
	d.Click("film.steps.50", "film.ray.field.0")
	var shown viewport.View
	pane.AddToView(&shown)
	eye := d.Node("Observatory/Camera").World().Origin
	if lines := shown.Overlay.Lines; len(lines) < 10 || lines[0].From != eye || len(shown.Overlay.Markers) != 2 {
		t.Errorf("the viewport gets %+v", shown.Overlay)
	}
	if _, isField := d.Session.SelectedInSnapshot(); !isField {
		t.Errorf("the link selected %q", d.Selected())
	}
}

func TestExportsHaveTheChosenSize(t *testing.T) {
	d := uitest.OpenSample(t, "observatory.tscn")
	open(d)
	d.Run("film.size.own")
	d.Run("film.export")
	own, _ := film.New(d.Session.Result().Snapshot, nil)
	var picture, numbers bytes.Buffer
	write := uitest.Last[session.Export](d).Write
	if err := errors.Join(write(t.Context(), "a.png", &picture), write(t.Context(), "a.JSON", &numbers)); err != nil {
		t.Fatal(err)
	}
	if header, err := png.DecodeConfig(&picture); err != nil || image.Pt(header.Width, header.Height) != own.Size {
		t.Errorf("the picture is %+v: %v", header, err)
	}
	if !json.Valid(numbers.Bytes()) || !strings.Contains(numbers.String(), "scenescope.film") {
		t.Error("the JSON is not a film")
	}
}

func TestASceneWithoutACameraIsTracedFromTheViewport(t *testing.T) {
	d := uitest.OpenText(t, "[node name=\"Box\" type=\"CSGBox3D\"]\nuse_collision = true\n")
	d.Session.View.Camera = camera.LookingAt(geom.Vec3{0, 0, 3}, geom.Vec3{}, 60)
	open(d)
	d.Click("film.bent")
	if !d.Shows("film.ray.hit") {
		t.Error("the middle ray misses the box")
	}
}
