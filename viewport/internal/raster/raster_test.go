package raster

import (
	"bytes"
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/viewport/internal/drawlist"
)

func cube() *drawlist.Shape {
	var corners []geom.Vec3
	for i := range 8 {
		corners = append(corners, geom.Centred(geom.Vec3{0.5, 0.5, 0.5}).Corner(i))
	}
	return drawlist.NewShape(corners,
		[]uint32{
			0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5, 0, 1, 5, 0, 5, 4, 2, 6, 7, 2, 7, 3, 0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6,
		},
		[]uint32{0, 1, 2, 3, 4, 5, 6, 7, 0, 2, 1, 3, 4, 6, 5, 7, 0, 4, 1, 5, 2, 6, 3, 7})
}

func ball(rings int) *drawlist.Shape {
	var positions []geom.Vec3
	var triangles []uint32
	around := uint32(2*rings + 1)
	for ring := range rings + 1 {
		for step := range around {
			sinDown, cosDown := math.Sincos(math.Pi * float64(ring) / float64(rings))
			sin, cos := math.Sincos(math.Pi * float64(step) / float64(rings))
			positions = append(positions, geom.Vec3{float32(sinDown * sin), float32(cosDown), float32(sinDown * cos)})
			if i := uint32(len(positions) - 1); ring > 0 && step > 0 {
				triangles = append(triangles, i-around-1, i-1, i, i-around-1, i, i-around)
			}
		}
	}
	return drawlist.NewShape(positions, triangles, nil)
}

func gridded(tint [4]float32) drawlist.Material {
	return drawlist.Material{Grid: drawlist.Grid{
		A: [3]float32{0.9, 0.9, 0.9}, B: [3]float32{0.7, 0.7, 0.7}, Line: [4]float32{0.2, 0.2, 0.2, 0.9},
		SubLine: [4]float32{0.5, 0.5, 0.5, 0.5},
		Scale:   1, Divisions: 2, LineWidth: 0.02, SubLineWidth: 0.01, Sharpness: 8,
	}, Tint: tint}
}

const (
	white = iota
	red
	blended
)

// frontFrame looks along -Z from ten metres, where a metre is 20 pixels. Its sky is black.
func frontFrame(items ...drawlist.Item) *drawlist.Frame {
	batch := new(drawlist.Batch)
	for _, item := range items {
		batch.Add(item)
	}
	return &drawlist.Frame{
		View: drawlist.View{
			Eye: geom.Vec3{0, 0, 10}, Right: geom.Vec3{1, 0, 0}, Up: geom.Vec3{0, 1, 0}, Forward: geom.Vec3{0, 0, -1},
			Focal: 200, Near: 0.05,
		},
		Detail: 1, Exposure: 1, LineScale: 1, Highlight: color.NRGBA{255, 128, 0, 255},
		Passes: []drawlist.Pass{{Batch: batch, Materials: []drawlist.Material{
			white: gridded([4]float32{1, 1, 1, 1}), red: gridded([4]float32{1, 0, 0, 1}), blended: gridded(
				[4]float32{0, 0, 1, 0.4}),
		}}},
	}
}

func block(centre, size geom.Vec3, style int32) drawlist.Item {
	return drawlist.Item{Shape: cube(), WorldFromLocal: geom.Translation(centre).ScaledLocal(size), Style: style}
}

func picture(r *Rasteriser, frame *drawlist.Frame) *image.RGBA {
	dst := image.NewRGBA(image.Rect(0, 0, 201, 151))
	r.Draw(dst, frame)
	return dst
}

func draw(frame *drawlist.Frame) *image.RGBA { return picture(new(Rasteriser), frame) }

func isSky(c color.RGBA) bool { return c == color.RGBA{A: 255} }

// crowd has a bit of everything, some of it through the near plane.
func crowd(seed uint64) *drawlist.Frame {
	random := rand.New(rand.NewPCG(seed, 1))
	vector := func(reach float32) geom.Vec3 {
		return geom.Vec3{random.Float32() - 0.5, random.Float32() - 0.5, random.Float32() - 0.5}.Mul(2 * reach)
	}
	shapes := []*drawlist.Shape{cube(), ball(16)}
	items := []drawlist.Item{block(geom.Vec3{0, -4, 0}, geom.Vec3{500, 1, 500}, white)}
	for i := range int32(300) {
		place := geom.FromEuler(vector(3), geom.YXZ).ScaledLocal(vector(1.2)).WithOrigin(vector(11))
		items = append(items, drawlist.Item{Shape: shapes[i%2], WorldFromLocal: place, Style: i % 3, Tag: i})
	}
	frame := frontFrame(items...)
	style := drawlist.LineStyle{Colour: color.NRGBA{0, 255, 0, 200}, Width: 1.5, Hidden: 0.3}
	frame.Passes = append(frame.Passes, drawlist.Pass{
		Batch: frame.Passes[0].Batch, LineStyles: []drawlist.LineStyle{style, {}, style},
	})
	frame.Lines = []drawlist.Line{{From: vector(30), To: vector(30), LineStyle: style}}
	frame.Dots = []drawlist.Dot{{At: vector(2), LineStyle: style}}
	frame.Selected = func(tag int32) bool { return tag%50 == 1 }
	frame.Smooth = seed%2 == 0
	return frame
}

func TestSameImageOnAnyNumberOfCores(t *testing.T) {
	for seed := range uint64(4) {
		want := picture(&Rasteriser{Workers: 1}, crowd(seed))
		reused := &Rasteriser{Workers: 7}
		picture(reused, crowd(seed+1))
		if !bytes.Equal(picture(reused, crowd(seed)).Pix, want.Pix) {
			t.Errorf("seed %d: seven workers drew another image than one", seed)
		}
	}
}

func TestVectorLoopsAgreeWithGo(t *testing.T) {
	if !hasVectors() {
		t.Skip("this processor has no AVX2")
	}
	for seed := range uint64(6) {
		got, want := draw(crowd(seed)), picture(&Rasteriser{Portable: true}, crowd(seed))
		for i := range got.Pix {
			if difference := int(got.Pix[i]) - int(want.Pix[i]); difference < -1 || difference > 1 {
				t.Fatalf("seed %d: byte %d is %d, and %d in Go", seed, i, got.Pix[i], want.Pix[i])
			}
		}
	}
}

func TestFramesDoNotAllocate(t *testing.T) {
	r, frame := &Rasteriser{Workers: 1}, crowd(2)
	dst := picture(r, frame)
	if allocations := testing.AllocsPerRun(3, func() { r.Draw(dst, frame) }); allocations != 0 {
		t.Errorf("%v allocations a frame", allocations)
	}
}

func TestCoverAgreesWithRays(t *testing.T) {
	for _, orthographic := range []bool{false, true} {
		place := geom.FromEuler(geom.Vec3{0.4, 0.7, 0.2}, geom.YXZ).ScaledLocal(geom.Vec3{-3, 2, 1})
		frame := frontFrame(drawlist.Item{Shape: ball(8), WorldFromLocal: place},
			block(geom.Vec3{1, -3, 0}, geom.Vec3{3, 1, 40}, white))
		if orthographic {
			frame.View.Orthographic, frame.View.Focal, frame.View.Near, frame.View.Far = true, 19.3, -100, 100
		}
		got, wrong := draw(frame), 0
		for i := range 201 * 151 {
			x, y := (float32(i%201)-100)/frame.View.Focal, (75-float32(i/201))/frame.View.Focal
			ray := geom.Ray{Origin: frame.View.Eye, Direction: geom.Vec3{x, y, -1}}
			if orthographic {
				ray = geom.Ray{Origin: geom.Vec3{x, y, 100}, Direction: geom.Vec3{0, 0, -1}}
			}
			hits := HitSolids(nil, frame.Passes[0].Batch, ray, Visibility{}, func(int32) drawlist.Sides {
				return drawlist.FrontSide
			})
			if isSky(got.RGBAAt(i%201, i/201)) != (len(hits) == 0) {
				wrong++
			}
		}
		// A centre that lies exactly on an edge may go either way.
		if wrong > 60 {
			t.Errorf("orthographic %v: %d pixels disagree with their rays", orthographic, wrong)
		}
	}
}

func TestInsideOfABallHasNoCracks(t *testing.T) {
	frame := frontFrame(drawlist.Item{
		Shape: ball(40), WorldFromLocal: geom.Translation(geom.Vec3{0.3, -2.9, 10}).ScaledLocal(geom.Vec3{3, 3, 3}),
	})
	if got := draw(frame).RGBAAt(100, 75); !isSky(got) {
		t.Errorf("a back face was drawn: %v", got)
	}
	frame.Passes[0].Materials[white].Sides = drawlist.BackSide
	got := draw(frame)
	for i := range 201 * 151 {
		if isSky(got.RGBAAt(i%201, i/201)) {
			t.Fatalf("sky shows at (%d, %d)", i%201, i/201)
		}
	}
}

func TestNearestSolidWinsAndGlassHidesNothing(t *testing.T) {
	near, far := block(geom.Vec3{0, 0, 2}, geom.Vec3{2, 2, 2}, red), block(geom.Vec3{}, geom.Vec3{4, 4, 1}, white)
	for _, frame := range []*drawlist.Frame{frontFrame(near, far), frontFrame(far, near)} {
		if got := draw(frame).RGBAAt(106, 70); got.R < 100 || got.G != 0 {
			t.Errorf("got %v, want red", got)
		}
	}
	if got := draw(frontFrame(near, block(geom.Vec3{0, 0, 5}, geom.Vec3{2, 2, 1}, blended))).RGBAAt(106,
		70); got.R < 60 || got.B < 40 {
		t.Errorf("got %v, want red through blue", got)
	}
}

func TestGridIsAlignedWithTheWorld(t *testing.T) {
	wall := func(x float32) *image.RGBA {
		return draw(frontFrame(block(geom.Vec3{x, 0, -0.5}, geom.Vec3{30, 30, 1}, white)))
	}
	still, moved := wall(0), wall(0.3)
	line, even, odd := still.RGBAAt(120, 70).R, still.RGBAAt(105, 70).R, still.RGBAAt(125, 70).R
	if line >= odd || odd >= even {
		t.Errorf("line %d, odd cell %d, even cell %d: want each brighter than the last", line, odd, even)
	}
	if got := moved.RGBAAt(120, 70).R; got > line+1 {
		t.Errorf("the line moved with the wall: %d, was %d", got, line)
	}
}

func TestEverySideOfABoxIsLitDifferently(t *testing.T) {
	s := screen{exposure: 1, forward: vec{-0.5, -0.5, -0.7}}
	sides := []vec{{x: 1}, {y: 1}, {z: 1}, {x: -1}, {y: -1}, {z: -1}}
	for i, a := range sides {
		if s.light(a) < 0.1 {
			t.Errorf("side %v is nearly black", a)
		}
		for _, b := range sides[:i] {
			if a.dot(b) == 0 && math.Abs(s.light(a)-s.light(b)) < 0.04 {
				t.Errorf("neighbours %v and %v look alike", a, b)
			}
		}
	}
}

func TestHiddenLinesAreFainter(t *testing.T) {
	frame := frontFrame(block(geom.Vec3{0, 0, 2}, geom.Vec3{2, 2, 1}, red))
	frame.Lines = []drawlist.Line{
		{
			From: geom.Vec3{-4, 0, 0}, To: geom.Vec3{4, 0, 0},
			LineStyle: drawlist.LineStyle{Colour: color.NRGBA{0, 255, 0, 255}, Width: 1, Hidden: 0.25},
		},
	}
	got := draw(frame)
	if open, hidden := got.RGBAAt(40, 75).G, got.RGBAAt(105, 75).G; open < 250 || hidden < 55 || hidden > 70 {
		t.Errorf("green is %d in the open and %d behind the box", open, hidden)
	}
}

func TestOutlineSurroundsTheSelection(t *testing.T) {
	frame := frontFrame(block(geom.Vec3{0, 0, -0.5}, geom.Vec3{2.78, 2, 1}, white))
	frame.Selected = func(int32) bool { return true }
	got := draw(frame)
	// The box ends at column 127, which is also the end of a tile.
	for x, want := range map[int]color.RGBA{128: {255, 128, 0, 255}, 129: {255, 128, 0, 255}, 130: {A: 255}} {
		if got.RGBAAt(x, 70) != want {
			t.Errorf("column %d is %v, want %v", x, got.RGBAAt(x, 70), want)
		}
	}
}

func TestCutsOpenARoom(t *testing.T) {
	frame := frontFrame(block(geom.Vec3{0, 0, 4}, geom.Vec3{9, 9, 1}, white),
		block(geom.Vec3{}, geom.Vec3{2, 2, 2}, red))
	frame.Cuts = []drawlist.Cut{{Box: geom.Box{Min: geom.Vec3{-1, -1, 3}, Max: geom.Vec3{1, 1, 5}}, Axis: 2}}
	if got := draw(frame).RGBAAt(106, 70); got.R < 100 || got.G != 0 {
		t.Errorf("got %v, want the red box behind the wall", got)
	}
}

func TestWildNumbersSpoilNothingElse(t *testing.T) {
	good := block(geom.Vec3{}, geom.Vec3{2, 2, 2}, red)
	want := draw(frontFrame(good))
	for _, wild := range []float32{float32(math.NaN()), float32(math.Inf(1)), 3e38, -1e30} {
		bad := geom.Vec3{wild, wild, wild}
		torn := drawlist.NewShape([]geom.Vec3{{-3, 3, 0}, bad, {3, 3, 0}}, []uint32{0, 1, 2, 0, 2, 1}, []uint32{0, 1})
		frame := frontFrame(good, block(bad, geom.Vec3{1, 1, 1}, white),
			drawlist.Item{Shape: torn, WorldFromLocal: geom.Identity()})
		style := drawlist.LineStyle{Colour: color.NRGBA{A: 255}, Width: wild, Hidden: wild}
		frame.Passes = append(frame.Passes, drawlist.Pass{
			Batch:      frontFrame(frame.Passes[0].Batch.Groups()[0].Items[1]).Passes[0].Batch,
			LineStyles: []drawlist.LineStyle{style},
		})
		frame.Lines = []drawlist.Line{{From: bad, To: bad.Mul(2), LineStyle: style}}
		frame.Dots = []drawlist.Dot{{At: bad, LineStyle: style}}
		frame.Patches = []drawlist.Patch{{Corners: [3]geom.Vec3{bad, {}, {1, 0, 0}}}}
		if got := draw(frame); got.RGBAAt(106, 70) != want.RGBAAt(106, 70) {
			t.Errorf("%v: the good box is now %v", wild, got.RGBAAt(106, 70))
		}
		frame.View.Eye = bad
		draw(frame)
	}
}

func TestCoarseCopiesKeepTheBounds(t *testing.T) {
	fine := ball(64)
	coarse := fine.AtLeast(8)
	if len(coarse.Triangles) > len(fine.Triangles)/8 || coarse.Bounds.Max[0] < 0.9 || fine.AtLeast(1000) != fine {
		t.Errorf("%d of %d indices, reaching %v", len(coarse.Triangles), len(fine.Triangles), coarse.Bounds.Max)
	}
}

func TestAPileOfWiresIsThinnedOnlyAtLowDetail(t *testing.T) {
	const boxes = 2000
	var items []drawlist.Item
	for i := range boxes {
		side := 4 + float32(i)/boxes
		items = append(items, block(geom.Vec3{}, geom.Vec3{side, side, side}, 0))
	}
	frame := frontFrame(items...)
	frame.Passes[0].Materials = nil
	frame.Passes[0].LineStyles = []drawlist.LineStyle{{Colour: color.NRGBA{255, 255, 255, 255}, Width: 1}}
	drawn := func(detail float32) (count int) {
		var r Rasteriser
		frame.Detail = detail
		picture(&r, frame)
		for i := range r.bins {
			count += len(r.bins[i].strokes) / 12
		}
		return count
	}
	if full, low := drawn(1), drawn(3); full < boxes-binSets || low < 10 || low > boxes/10 {
		t.Errorf("%d boxes are drawn at full detail, and %d at low", full, low)
	}
}
