package film

import (
	"context"
	"fmt"
	"image"
	"slices"

	"github.com/scenescope/scenescope/app/film/internal/trace"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/geom"
)

// Ray is the whole path of one pixel's ray.
type Ray struct {
	Pixel
	// Hit is the body that it ended on, or model.NoNode.
	Hit  model.NodeID
	Path []Step
	// Fields are those that bent it, in the order in which it met them.
	Fields []Bend
}

// Step is one step of a ray.
type Step struct {
	// From is the To of the step before, unless a portal lies between.
	From, To, Accel geom.Vec3
	// Length is the whole step's, even if a hit cuts it short. Travelled is the ray's at To.
	Length, Travelled float32
	// Fields and Layers are the nodes that acted. A field that absorbs the ray counts as a layer.
	Fields, Layers []model.NodeID
}

// Bend is one field's part in a ray's path.
type Bend struct {
	Field model.NodeID
	Steps int
	// Turn is the angle by which the field alone turned the ray, summed over those steps, in radians.
	Turn float32
}

// Ray follows the ray of a pixel of a picture of a size.
func (f *Film) Ray(ctx context.Context, size, pixel image.Point) (*Ray, error) {
	if err := f.usable(size); err != nil {
		return nil, err
	}
	if !pixel.In(image.Rectangle{Max: size}) {
		return nil, fmt.Errorf("there is no pixel %d,%d in a film of %dx%d; the first is 0,0", pixel.X, pixel.Y,
			size.X, size.Y)
	}
	lens := f.lens(size, size)
	ray, running, first := &Ray{Hit: model.NoNode}, lens.start, lens.direction(pixel.X, pixel.Y)
	running.V = first
	f.world.Follow(ctx, &running, func(s trace.Step) {
		step := Step{
			From: s.From.Vec3(), To: s.To.Vec3(), Accel: s.Accel.Vec3(), Length: s.Length, Travelled: running.Travelled,
		}
		for _, i := range s.Fields {
			field := &f.world.Fields[i]
			accel, _ := field.At(s.From)
			node := f.Snapshot.Fields.Nodes[field.ID]
			step.Fields = append(step.Fields, node)
			ray.addBend(node, accel.Cross(running.V).Length()*s.Length)
		}
		for _, id := range s.Layers {
			step.Layers = append(step.Layers, model.NodeID(id))
		}
		ray.Path = append(ray.Path, step)
	})
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	ray.Pixel = f.pixelOf(&running, first)
	if ray.Body >= 0 {
		ray.Hit = f.Bodies[ray.Body]
	}
	return ray, nil
}

func (r *Ray) addBend(field model.NodeID, turn float32) {
	i := slices.IndexFunc(r.Fields, func(b Bend) bool { return b.Field == field })
	if i < 0 {
		i, r.Fields = len(r.Fields), append(r.Fields, Bend{Field: field})
	}
	r.Fields[i].Steps++
	r.Fields[i].Turn += turn
}

// Lines gives the points of the path to draw, with a new line after each jump.
func (r *Ray) Lines() (lines [][]geom.Vec3) {
	for i, step := range r.Path {
		if i == 0 || step.From != r.Path[i-1].To {
			lines = append(lines, []geom.Vec3{step.From})
		}
		lines[len(lines)-1] = append(lines[len(lines)-1], step.To)
	}
	return lines
}
