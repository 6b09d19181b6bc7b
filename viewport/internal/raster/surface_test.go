package raster

import (
	"bytes"
	"image"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/scenescope/scenescope/internal/material"
	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/viewport/internal/drawlist"
	"github.com/scenescope/scenescope/viewport/internal/texture"
)

// mapped gives a ball its normals, and UVs that have a seam.
func mapped(rings int) *drawlist.Shape {
	shape := ball(rings)
	mesh := &geom.Mesh{Positions: shape.Positions, Triangles: shape.Triangles, Normals: shape.Positions}
	for i := range mesh.Positions {
		ring, step := i/(2*rings+1), i%(2*rings+1)
		mesh.UVs = append(mesh.UVs, geom.Vec2{float32(step) / float32(2*rings), float32(ring) / float32(rings)})
	}
	shape.Source = &drawlist.Source{Mesh: mesh}
	return shape
}

// ramps has red that grows with U, and green with V.
func ramps() *texture.Image {
	pixels := image.NewNRGBA(image.Rect(0, 0, 64, 64))
	for i := range 64 * 64 {
		copy(pixels.Pix[4*i:], []byte{byte(i % 64 * 4), byte(i / 64 * 4), 128, 255})
	}
	return texture.NewImage(pixels)
}

// lit gives a frame a sun with shadows, and textured materials: plain, glowing and blended.
func lit(frame *drawlist.Frame) *drawlist.Frame {
	plain := drawlist.Surface{AlbedoImage: ramps()}
	plain.Albedo, plain.UVScale, plain.Mipmaps = geom.White(), geom.Vec3{1, 1, 1}, true
	glowing, glass := plain, plain
	glowing.EmissionImage, glowing.EmissionEnergy, glowing.Emission = ramps(), 0.3, geom.Vec3{0.1, 0, 0}
	glass.Albedo[3], glass.Cutoff, glass.Blend = 0.5, 2, material.Mix
	frame.Passes[0].Materials = []drawlist.Material{{Surface: &plain}, {Surface: &glowing}, {Surface: &glass}}
	frame.Lighting = &drawlist.Lighting{
		Suns: []material.Sun{{Towards: geom.Vec3{0.48, 0.64, 0.6}, Color: geom.Vec3{1, 0.9, 0.8}, Shadows: true}},
		Fill: 0.2, Tone: plainTone(), ShadowFocus: 10,
	}
	return frame
}

func scattered(seed uint64, shape *drawlist.Shape, count int32) (items []drawlist.Item) {
	random := rand.New(rand.NewPCG(seed, 1))
	for i := range count {
		place := geom.Vec3{random.Float32()*16 - 8, random.Float32()*12 - 6, random.Float32()*-20 + 2}
		items = append(items, drawlist.Item{
			Shape: shape, WorldFromLocal: geom.Translation(place), Style: i % 3, Tag: i,
		})
	}
	return items
}

func TestLitVectorLoopsAgreeWithGo(t *testing.T) {
	if !hasVectors() {
		t.Skip("this processor has no AVX2")
	}
	for seed := range uint64(4) {
		frame := lit(frontFrame(scattered(seed, mapped(6), 60)...))
		frame.Smooth = seed%2 == 0
		got, want := draw(frame), picture(&Rasteriser{Portable: true}, frame)
		for i := range got.Pix {
			if difference := int(got.Pix[i]) - int(want.Pix[i]); difference < -1 || difference > 1 {
				t.Fatalf("seed %d: byte %d is %d, and %d in Go", seed, i, got.Pix[i], want.Pix[i])
			}
		}
	}
}

func TestASimplifiedMeshKeepsItsTextureAndLight(t *testing.T) {
	shape := mapped(48)
	frame := lit(frontFrame(drawlist.Item{Shape: shape, WorldFromLocal: geom.AxisRotation(1, 0.3)}))
	frame.Lighting.ShadowFocus = 0
	var simple, exact Rasteriser
	got := picture(&simple, frame)
	frame.Detail = 0.01
	want := picture(&exact, frame)
	if binned(&simple) > binned(&exact)/3 {
		t.Errorf("%d triangles were drawn, of %d", binned(&simple), binned(&exact))
	}
	var sum, covered float64
	for i := range got.Pix {
		if i%4 < 3 && want.Pix[i&^3+2] > 0 {
			sum, covered = sum+math.Abs(float64(got.Pix[i])-float64(want.Pix[i])), covered+1
		}
	}
	if !(sum/covered < 5) {
		t.Errorf("a channel differs by %.1f on average", sum/covered)
	}
}

func binned(r *Rasteriser) (triangles int) {
	for i := range r.bins {
		triangles += len(r.bins[i].triangles)
	}
	return triangles
}

func TestWhatIsBehindAWallIsCulledAndThePictureStays(t *testing.T) {
	for seed := range uint64(8) {
		// The wall is drawn last, and so would not spare any work by itself.
		items := append(scattered(seed, ball(8), 240), block(geom.Vec3{-4, 0, 3}, geom.Vec3{11, 12, 0.1}, white))
		frame := frontFrame(items...)
		frame.Smooth = seed%2 == 0
		if seed%4 >= 2 {
			frame.Selected = func(tag int32) bool { return tag%40 == 1 }
		}
		if seed >= 4 {
			frame.View.Orthographic, frame.View.Focal, frame.View.Far = true, 16, 100
		}
		culling, plain := new(Rasteriser), new(Rasteriser)
		plain.occlusion.disabled = true
		if !bytes.Equal(picture(culling, frame).Pix, picture(plain, frame).Pix) {
			t.Errorf("seed %d: culling changed the picture", seed)
		}
		if binned(culling) > binned(plain)*9/10 {
			t.Errorf("seed %d: %d triangles with culling, and %d without", seed, binned(culling), binned(plain))
		}
	}
}
