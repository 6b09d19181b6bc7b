package collision

import (
	"math"
	"slices"

	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/geom"
)

// Body is an upright cylinder that walks. Lengths are in metres.
type Body struct {
	Radius, Height float32
	// StepHeight is the highest ledge that it gets onto without a jump.
	StepHeight float32
	// MaxSlope is the steepest floor that it can stand on, in radians.
	MaxSlope float32
	// Gravity is in m/s², and JumpSpeed in m/s.
	Gravity, JumpSpeed float32
}

// DefaultBody is a person, with Godot's default gravity and floor angle.
func DefaultBody() Body {
	return Body{Radius: 0.35, Height: 1.8, StepHeight: 0.3, MaxSlope: math.Pi / 4, Gravity: 9.8, JumpSpeed: 4.5}
}

// Reason is why a body could not go on.
type Reason uint8

// The reasons.
const (
	NotBlocked Reason = iota
	Wall
	StepTooHigh
	CeilingTooLow
	TooSteep
)

// Obstacle is what stopped a body.
type Obstacle struct {
	Reason Reason
	Node   model.Node
	// Amount is the height of the step or of the opening in metres, or the slope in radians.
	Amount float32

	normals []geom.Vec3 // directions that lead away from it
}

// Walker is a body on its way through a world.
type Walker struct {
	Body
	// Feet is the middle of the cylinder's bottom.
	Feet geom.Vec3
	// Rising is the vertical speed in m/s.
	Rising float32
	// OnFloor is set while it stands, and Floor is then the node that it stands on.
	OnFloor bool
	Floor   model.Node
}

// Step moves on by some seconds at a horizontal velocity in m/s, and tells what was in the way.
func (w *Walker) Step(world *World, velocity geom.Vec3, jump bool, seconds float32) (blocked Obstacle) {
	if jump && w.OnFloor {
		w.Rising, w.OnFloor = w.JumpSpeed, false
	}
	velocity[1] = 0
	// Short steps cannot pass through a wall, and climb a slope as a series of low ledges.
	const longest, mostSteps = 0.05, 200
	steps := min(mostSteps, 1+int(max(velocity.Len(), 3)*seconds/longest))
	for range steps {
		if obstacle := w.slide(world, velocity.Mul(seconds/float32(steps))); obstacle.Reason != NotBlocked {
			blocked = obstacle
		}
		w.fall(world, seconds/float32(steps))
	}
	return blocked
}

// slide moves sideways, or else along what is in the way.
func (w *Walker) slide(world *World, motion geom.Vec3) Obstacle {
	if motion == (geom.Vec3{}) {
		return Obstacle{}
	}
	obstacle := w.moveBy(world, motion)
	for _, normal := range obstacle.normals {
		normal = geom.Unit(geom.Vec3{normal[0], 0, normal[2]})
		along := motion.Sub(normal.Mul(motion.Dot(normal)))
		if along.Len() > tolerance/10 && along != motion && w.moveBy(world, along).Reason == NotBlocked {
			break
		}
	}
	return obstacle
}

// touching lists what lies in the body's column between two heights.
func (b Body) touching(world *World, feet geom.Vec3, bottom, top float32) []Contact {
	box := geom.Box{Min: feet, Max: feet}.Grown(1.1 * b.Radius)
	box.Min[1], box.Max[1] = bottom, top
	return world.contacts(box, disc(feet, b.Radius))
}

func (b Body) canStandOn(c Contact) bool {
	return math.Abs(float64(c.Normal[1])) >= math.Cos(float64(b.MaxSlope))-tolerance
}

// support is the highest contact that is no higher than a limit. A tread wins over the riser that ends at it.
func (b Body) support(contacts []Contact, limit float32) (best Contact, found bool) {
	rank := func(c Contact) float32 {
		if b.canStandOn(c) {
			return c.Top() + tolerance
		}
		return c.Top()
	}
	for _, c := range contacts {
		if c.Top() <= limit+tolerance && (!found || rank(c) > rank(best)) {
			best, found = c, true
		}
	}
	return best, found
}

func (w *Walker) moveBy(world *World, motion geom.Vec3) Obstacle {
	to, reach := w.Feet.Add(motion), w.Feet[1]+w.StepHeight
	contacts := w.touching(world, to, to[1]+tolerance, reach+w.Height)
	if ledge, ok := w.support(contacts, reach); ok {
		to[1] = ledge.Top()
		if !w.canStandOn(ledge) && math.Abs(float64(ledge.Normal[1])) > tolerance {
			slope := math.Acos(math.Abs(float64(ledge.Normal[1])))
			return Obstacle{TooSteep, ledge.Node, float32(slope), []geom.Vec3{ledge.Normal}}
		}
	}
	contacts = slices.DeleteFunc(contacts, func(c Contact) bool {
		return c.Top() <= reach+tolerance || c.Bounds.Min[1] >= to[1]+w.Height-tolerance
	})
	if len(contacts) > 0 { // a body that was put down inside a wall may leave it
		inside := w.touching(world, w.Feet, reach+2*tolerance, w.Feet[1]+w.Height-2*tolerance)
		contacts = slices.DeleteFunc(contacts, func(c Contact) bool {
			return slices.ContainsFunc(inside, func(already Contact) bool { return already.corners == c.corners })
		})
	}
	if len(contacts) > 0 {
		return w.describe(contacts, to)
	}
	w.Feet = to
	return Obstacle{}
}

func (w *Walker) describe(blockers []Contact, at geom.Vec3) Obstacle {
	all, obstacle := geom.EmptyBox(), Obstacle{Reason: Wall, Node: blockers[0].Node}
	for _, c := range blockers {
		all, obstacle.normals = all.Union(c.Bounds), append(obstacle.normals, c.Normal)
	}
	obstacle.normals = append(obstacle.normals, at.Sub(all.Centre())) // for rounding a corner
	if bottom, top := all.Min[1]-w.Feet[1], all.Max[1]-w.Feet[1]; bottom > w.Height/2 {
		obstacle.Reason, obstacle.Amount = CeilingTooLow, bottom
	} else if top < w.Height/2 {
		obstacle.Reason, obstacle.Amount = StepTooHigh, top
	}
	return obstacle
}

// terminalSpeed is in m/s.
const terminalSpeed = 50

func (w *Walker) fall(world *World, seconds float32) {
	w.Rising = max(w.Rising-w.Gravity*seconds, -terminalSpeed)
	to := w.Feet[1] + w.Rising*seconds
	if w.Rising > 0 {
		for _, c := range w.touching(world, w.Feet, w.Feet[1]+w.Height-tolerance, to+w.Height) {
			if ceiling := c.Bounds.Min[1]; ceiling > w.Feet[1]+w.Height-2*tolerance {
				to, w.Rising = min(to, ceiling-w.Height), 0
			}
		}
		w.Feet[1] = to
		return
	}
	lowest := to
	if w.OnFloor { // it keeps to the floor on the way down stairs
		lowest -= w.StepHeight
	}
	floor, found := w.support(w.touching(world, w.Feet, lowest, w.Feet[1]+tolerance), w.Feet[1])
	if !found {
		w.Feet[1], w.OnFloor = to, false
		return
	}
	w.Feet[1], w.Rising, w.OnFloor, w.Floor = floor.Top(), 0, w.canStandOn(floor), floor.Node
	if !w.OnFloor {
		const slidingSpeed = 3 // m/s
		downhill := geom.Unit(geom.Vec3{floor.Normal[0], 0, floor.Normal[2]})
		w.slide(world, downhill.Mul(slidingSpeed*seconds))
		w.Rising = -slidingSpeed
	}
}

// Fits reports whether a body has room with its feet at a point, and if not, which node is in the way.
func (b Body) Fits(world *World, feet geom.Vec3) (obstacle model.Node, fits bool) {
	for _, c := range b.touching(world, feet, feet[1]+b.StepHeight+tolerance, feet[1]+b.Height-tolerance) {
		if !b.canStandOn(c) || c.Top() > feet[1]+b.StepHeight+b.Radius {
			return c.Node, false
		}
	}
	return model.Node{}, true
}
