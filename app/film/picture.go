package film

import (
	"context"
	"image"
	"iter"
	"math"
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/scenescope/scenescope/app/film/internal/collide"
	"github.com/scenescope/scenescope/app/film/internal/trace"
	"github.com/scenescope/scenescope/model"
)

// End is why a ray ended.
type End uint8

// The ends.
const (
	Hit        = End(trace.Hit)
	OutOfSteps = End(trace.OutOfSteps)
	Far        = End(trace.Far)
	Absorbed   = End(trace.Absorbed)
)

// String is the word that the JSON has.
func (e End) String() string { return [...]string{"", "hit", "steps", "far", "absorbed"}[e] }

// Pixel is what became of one ray.
type Pixel struct {
	// Distance is the length of its bent path, in metres.
	Distance float32
	// Deflection is the angle between its first and its last direction, in radians.
	Deflection float32
	// Body is an index in [Film.Bodies], or -1.
	Body  int32
	Steps int32
	// Jumps counts the portals that it passed.
	Jumps int32
	End   End
	// Light is how brightly the surface that it hit is lit, from 0 to 255.
	Light uint8
}

// Picture is a traced film. It never changes.
type Picture struct {
	Film *Film
	Size image.Point
	// Pixels go row by row from the top left.
	Pixels []Pixel

	reached [][]trace.Reach // by tile
}

const tileSide = 8 // so that a tile has trace.Lanes rays

// lens gives the ray of each pixel.
type lens struct {
	worldFromCamera collide.Affine
	start           trace.Ray
	across, up      []float32 // in the camera's space, by column and by row
}

// lens is for a picture of one size that is shown at the proportions of another.
func (f *Film) lens(size, shown image.Point) *lens {
	camera := f.Camera.WorldFromLocal
	l := &lens{
		worldFromCamera: collide.AffineOf(camera), start: f.world.Start(collide.VecOf(camera.Origin), trace.Vec{}),
	}
	tangent := float32(math.Tan(float64(f.Camera.FOV) * math.Pi / 360))
	for x := range size.X {
		l.across = append(l.across, (2*(float32(x)+0.5)/float32(size.X)-1)*tangent*float32(shown.X)/float32(shown.Y))
	}
	for y := range size.Y {
		l.up = append(l.up, (1-2*(float32(y)+0.5)/float32(size.Y))*tangent)
	}
	return l
}

func (l *lens) direction(x, y int) trace.Vec {
	v := l.worldFromCamera.Vector(trace.Vec{X: l.across[x], Y: l.up[y], Z: -1})
	return v.Times(1 / v.Length())
}

// Trace makes the picture at a size, on every core. It gives up at once when the context ends.
func (f *Film) Trace(ctx context.Context, size image.Point) (*Picture, error) {
	return f.trace(ctx, size, size)
}

func (f *Film) trace(ctx context.Context, size, shown image.Point) (*Picture, error) {
	if err := f.usable(size); err != nil {
		return nil, err
	}
	p := &Picture{Film: f, Size: size, Pixels: make([]Pixel, size.X*size.Y)}
	p.reached = make([][]trace.Reach, ((size.X+tileSide-1)/tileSide)*((size.Y+tileSide-1)/tileSide))
	lens := f.lens(size, shown)
	var taken atomic.Int64
	var workers sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), len(p.reached)) {
		workers.Go(func() {
			tracer, rays := f.world.NewTracer(), make([]trace.Ray, trace.Lanes)
			for tile := int(taken.Add(1) - 1); tile < len(p.reached) && ctx.Err() == nil; tile = int(taken.Add(1) - 1) {
				p.traceTile(ctx, tile, tracer, lens, rays)
			}
		})
	}
	workers.Wait()
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return p, nil
}

// tile gives the pixels of a tile. Its rays are numbered row by row.
func (p *Picture) tile(number int) image.Rectangle {
	columns := (p.Size.X + tileSide - 1) / tileSide
	x, y := number%columns*tileSide, number/columns*tileSide
	return image.Rect(x, y, min(x+tileSide, p.Size.X), min(y+tileSide, p.Size.Y))
}

func (p *Picture) traceTile(ctx context.Context, number int, tracer *trace.Tracer, lens *lens, rays []trace.Ray) {
	var first [trace.Lanes]trace.Vec
	area, i := p.tile(number), 0
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x, i = x+1, i+1 {
			first[i], rays[i] = lens.direction(x, y), lens.start
			rays[i].V = first[i]
		}
	}
	p.reached[number], i = tracer.Trace(ctx, rays[:i]), 0
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x, i = x+1, i+1 {
			p.Pixels[y*p.Size.X+x] = p.Film.pixelOf(&rays[i], first[i])
		}
	}
}

func (f *Film) pixelOf(r *trace.Ray, first trace.Vec) Pixel {
	pixel := Pixel{
		Distance: r.Travelled, Deflection: trace.Angle(first, r.V), Body: -1, Steps: r.Steps, Jumps: r.Jumps,
		End: End(r.End),
	}
	if r.End == trace.Hit {
		pixel.Body, pixel.Light = f.space.Body(r.Hit), light(f.space.Normal(r.Hit), r.V)
	}
	return pixel
}

// light is some from along the ray and some from above, so that faces differ and none is black.
func light(normal, direction trace.Vec) uint8 {
	length, facing := normal.Length(), normal.Dot(direction)
	if !(length > 0) {
		return 128
	}
	if facing > 0 {
		length = -length
	}
	sun := normal.Dot(trace.Vec{X: 0.3, Y: 0.85, Z: 0.43}) / length
	return uint8(255 * min(max(0.4-float32(0.38*facing/length)+float32(0.22*sun), 0), 1))
}

// Refine gives ever finer pictures of the same view, of which the last has the size. The first has so few pixels that
// it can follow a drag. The sequence ends with the first error, which may be the context's.
func (f *Film) Refine(ctx context.Context, size image.Point) iter.Seq2[*Picture, error] {
	coarsePixels := 10_000
	if f.world.Stepwise() {
		coarsePixels = 300
	}
	shrink := 1
	for (size.X/shrink)*(size.Y/shrink) > coarsePixels {
		shrink *= 2
	}
	return func(yield func(*Picture, error) bool) {
		for by := shrink; by >= 1; by /= 2 {
			if by == 2 && shrink > 2 {
				continue // the whole is not far off
			}
			picture, err := f.trace(ctx, size.Add(image.Pt(by-1, by-1)).Div(by), size)
			if !yield(picture, err) || err != nil {
				return
			}
		}
	}
}

// PixelsOf says for each pixel whether its ray hit a body, or was bent by a field, that is one of some nodes or below
// one. A mesh or a shape stands for the body that it belongs to.
func (p *Picture) PixelsOf(nodes ...model.NodeID) []bool {
	f, lit := p.Film, make([]bool, len(p.Pixels))
	chosen := map[model.NodeID]bool{}
	for _, id := range nodes {
		if id < 0 || int(id) >= f.Snapshot.Scene.Len() {
			continue
		}
		for n := range f.node(id).Subtree() {
			chosen[n.ID()] = true
		}
		if parent, ok := f.node(id).Parent(); ok && f.node(id).Is(model.VisualInstance|model.CollisionShape) &&
			parent.Is(model.CollisionObject|model.CSGShape) {
			chosen[parent.ID()] = true
		}
	}
	for i, pixel := range p.Pixels {
		lit[i] = pixel.Body >= 0 && chosen[f.Bodies[pixel.Body]]
	}
	for number, fields := range p.reached {
		area := p.tile(number)
		for _, reach := range fields {
			if !chosen[f.Snapshot.Fields.Nodes[reach.Field]] {
				continue
			}
			for i := range area.Dx() * area.Dy() {
				at := (area.Min.Y+i/area.Dx())*p.Size.X + area.Min.X + i%area.Dx()
				lit[at] = lit[at] || reach.Rays>>i&1 != 0
			}
		}
	}
	return lit
}
