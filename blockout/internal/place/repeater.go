package place

import (
	"context"
	"math"

	"github.com/scenescope/scenescope/blockout/internal/rng"
	"github.com/scenescope/scenescope/model/geom"
)

// Repeater holds the settings of a CSGRepeater3D, already clamped.
type Repeater struct {
	Pattern Pattern
	Cap     int
	Seed    int64
	Jitter  float64

	Rotate       bool
	RotateAxes   [3]bool
	RotateDegree [3]float64

	Scale         bool
	ScaleVariance float64
	ScaleAxes     [3]bool
	AxisVariance  [3]float64
}

// Place generates the copies. Its only error is the context's.
func (r Repeater) Place(ctx context.Context, template Template) (Result, error) {
	var result Result
	var points []geom.Vec3
	stream := rng.New(r.Seed)
	jitter, jitters := float32(r.Jitter), r.Jitter > 0 && r.Pattern.Jitters()
	for point, keep := range r.Pattern.Points(template.Size) {
		result.Asked++
		if result.Asked%4096 == 0 && ctx.Err() != nil {
			return Result{}, ctx.Err()
		}
		// Points past the cap draw their jitter too, which shifts every draw that follows.
		if keep && jitters {
			point = point.Add(geom.Vec3{
				stream.Between(-jitter, jitter), stream.Between(-jitter, jitter), stream.Between(-jitter, jitter),
			})
		}
		switch {
		case !keep:
			result.lose(point, BelowThreshold)
		case len(points) >= r.Cap:
			result.lose(point, OverCap)
		default:
			points = append(points, point)
		}
	}
	// The addon leaves the origin to the template, even when that is hidden or elsewhere.
	if len(points) > 0 && max(points[0][0], points[0][1], points[0][2], -points[0][0], -points[0][1],
		-points[0][2]) < 0.00001 {
		result.lose(points[0], AtOrigin)
		points = points[1:]
	}
	basis, angles, scale := template.Transform, template.Transform.Euler(template.Order), template.Transform.Scale()
	result.Instances = make([]geom.Transform, len(points))
	for i, point := range points {
		if r.Rotate || r.Scale {
			basis = geom.FromEuler(r.turned(angles, stream), template.Order).ScaledLocal(r.scaled(scale, stream))
		}
		result.Instances[i] = basis.WithOrigin(point)
	}
	return result, nil
}

func (r *Result) lose(position geom.Vec3, reason Reason) {
	r.Lost[reason]++
	r.refuse(position, reason)
}

func (r *Repeater) turned(angles geom.Vec3, stream *rng.Stream) geom.Vec3 {
	for axis, on := range r.RotateAxes {
		switch spread := float32(r.RotateDegree[axis] * (math.Pi / 180)); {
		case !on || !r.Rotate:
		case r.RotateDegree[axis] > 0:
			angles[axis] += stream.Between(-spread, spread)
		default:
			angles[axis] = float32(float64(stream.Unit()) * tau)
		}
	}
	return angles
}

func (r *Repeater) scaled(scale geom.Vec3, stream *rng.Stream) geom.Vec3 {
	if !r.Scale {
		return scale
	}
	factor := func(variance float64) float64 {
		return max(0.1, 1+float64(stream.Between(-float32(variance), float32(variance))))
	}
	if r.ScaleAxes == [3]bool{} {
		return geom.Scaled(scale, float32(factor(r.ScaleVariance)))
	}
	for axis, on := range r.ScaleAxes {
		if on {
			scale[axis] = float32(
				float64(scale[axis]) * factor(positiveOr(r.AxisVariance[axis], float32(r.ScaleVariance))))
		}
	}
	return scale
}
