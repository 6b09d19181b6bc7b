package viewport

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"os"
	"path/filepath"
	"testing"

	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/viewport/camera"
)

func TestGoldenPictures(t *testing.T) {
	yard, vault := yard(t), NewContent(sourceOfFile(t, "vault.tscn"), nil)
	for _, test := range []struct {
		name    string
		content *Content
		change  func(*View)
	}{
		{"default", yard, func(*View) {}},
		{"light-selected", yard, func(v *View) {
			v.Theme = Light
			v.Grid = GridNone
			v.Selected = yard.Find("Yard/Crate")
		}},
		{"top-spreader", yard, func(v *View) {
			v.Camera = yard.Home(v.Camera.From(camera.Top), v.Size)
			v.Layers, v.Grid = Solids|SpreadAreas|HashCells|RefusedCandidates|CollisionShapes, GridDark
		}},
		{"tlas", yard, func(v *View) {
			v.Layers, v.GeometryTLAS = GeometryTLAS, TLASView{FirstDepth: 1, Lit: []int{3}}
		}},
		{"overlay", yard, func(v *View) { v.Layers, v.Overlay = Solids, sampleOverlay() }},
		{"dump", yardDump(t), func(*View) {}},
		{"room", vault, func(*View) {}},
	} {
		t.Run(test.name, func(t *testing.T) {
			view := homeView(test.content)
			view.Quality = Smooth
			test.change(&view)
			picture := new(Renderer).Render(test.content, view, nil)
			if err := test.content.WriteLabels(picture, view); err != nil {
				t.Fatal(err)
			}
			compareWithGolden(t, picture, filepath.Join("testdata", test.name+".png"))
		})
	}
}

func sampleOverlay() Overlay {
	slice := &Slice{Corner: geom.Vec3{2, 1, -4}, Across: geom.Vec3{6, 0, 0}, Down: geom.Vec3{0, 0, 6}, Columns: 24}
	for i := range 24 * 24 {
		slice.Values = append(slice.Values, 1-geom.Length(geom.Vec3{float32(i%24) - 11.5, float32(i/24) - 11.5})/16)
	}
	white := color.NRGBA{255, 255, 255, 255}
	return Overlay{
		Slice: slice,
		Lines: []Line{{From: geom.Vec3{5, 1, -1}, To: geom.Vec3{5, 4, -1}, Colour: white, Arrow: true}},
		Boxes: []Box{
			{
				Box:    geom.Box{Min: geom.Vec3{-7, 0, 2}, Max: geom.Vec3{-5, 2, 4}},
				Colour: color.NRGBA{80, 220, 120, 255}, Filled: true,
			},
		},
		Markers: []Marker{{At: geom.Vec3{5, 1, -1}, Colour: white}},
	}
}

// compareWithGolden allows for processors that round differently. UPDATE_GOLDEN=1 rewrites the file.
func compareWithGolden(t *testing.T, got *image.RGBA, name string) {
	t.Helper()
	var encoded bytes.Buffer
	if err := png.Encode(&encoded, got); err != nil {
		t.Fatal(err)
	}
	if os.Getenv("UPDATE_GOLDEN") != "" {
		if err := os.WriteFile(name, encoded.Bytes(), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	stored, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	decoded, err := png.Decode(bytes.NewReader(stored))
	want, isRGBA := decoded.(*image.RGBA)
	if err != nil || !isRGBA || want.Rect != got.Rect {
		t.Fatalf("%s is not an opaque picture of %v: %v", name, got.Rect, err)
	}
	const tolerance, outliers = 4, 120
	differing := 0
	for i, level := range got.Pix {
		if max(level, want.Pix[i])-min(level, want.Pix[i]) > tolerance {
			differing++
		}
	}
	if differing > outliers {
		t.Errorf("%d channels differ from %s; to see how, run with UPDATE_GOLDEN=1 and look at the change",
			differing, name)
	}
}
