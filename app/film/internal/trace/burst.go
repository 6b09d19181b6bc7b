package trace

import (
	"context"
	"math/bits"

	"github.com/scenescope/scenescope/app/film/internal/collide"
	"github.com/scenescope/scenescope/model/geom"
)

// bend takes the rays that are in fields through bursts, until each has ended or has to wait for something else.
// Lane i holds the ray t.bending[i], whose own P, V and Travelled are brought up to date when it leaves.
func (t *Tracer) bend(ctx context.Context) {
	first := &t.kernel.rows[0]
	var around bounds
	for lane, i := range t.bending {
		r := &t.rays[i]
		first.set(lane, r.P, r.V, r.Travelled)
		around.include(r.P, lane == 0)
	}
	for start := around.box(); len(t.bending) > 0 && ctx.Err() == nil; {
		swept := t.burst(start)
		t.review(swept.Union(start))
		start = t.boundsOfLanes()
	}
}

func (t *Tracer) boundsOfLanes() geom.Box {
	var around bounds
	for lane := range t.bending {
		around.include(t.kernel.rows[0].position(lane), lane == 0)
	}
	return around.box()
}

// burst fills the rows from the first, whose lanes are within a box. It gives the box around the rest.
func (t *Tracer) burst(start geom.Box) (swept geom.Box) {
	k, count := t.kernel, len(t.bending)
	first, lanes := &k.rows[0], (count+vectorLanes-1)&^(vectorLanes-1)
	for spare := count; spare < lanes; spare++ {
		first.set(spare, first.position(0), first.direction(0), first.travelled[0])
	}
	for axis := range 3 {
		for lane := range vectorLanes {
			k.low[axis][lane], k.high[axis][lane] = collide.Far, -collide.Far
		}
	}
	t.nearFields = t.fieldsIn(start.Grown(1.01*burstSteps*t.longestInField), t.nearFields[:0])
	t.acts = append(t.acts[:0], make([][burstSteps]uint64, len(t.nearFields))...)
	t.tables = t.tables[:0]
	for _, i := range t.nearFields {
		t.tables = append(t.tables, t.Fields[i].table())
	}
	for step := range burstSteps {
		from, to := &k.rows[step], &k.rows[step+1]
		for i, table := range t.tables {
			if t.vectors {
				t.acts[i][step] = pullVectors(k, from, table, lanes)
			} else {
				t.acts[i][step] = k.pull(from, table, lanes)
			}
		}
		if t.vectors {
			advanceVectors(k, from, to, lanes)
		} else {
			k.advance(from, to, lanes)
		}
	}
	swept = geom.EmptyBox()
	for axis := range 3 {
		for lane := range vectorLanes {
			swept.Min[axis] = lesser(k.low[axis][lane], swept.Min[axis])
			swept.Max[axis] = greater(k.high[axis][lane], swept.Max[axis])
		}
	}
	return swept
}

// review keeps of each lane's steps those before it met anything, and takes out the rays that cannot simply go on.
func (t *Tracer) review(swept geom.Box) {
	k, last := t.kernel, &t.kernel.rows[burstSteps]
	t.nearColliders = t.Space.Overlapping(swept, t.nearColliders[:0])
	var inField, leaving uint64
	for i := range t.acts {
		inField |= t.acts[i][burstSteps-1]
	}
	var kept [Lanes]int
	for lane, i := range t.bending {
		r := &t.rays[i]
		if len(t.Layers) > 0 && (lane == 0 || r.inside != t.rays[t.bending[lane-1]].inside) {
			t.findLayers(&swept, r.inside)
		}
		kept[lane] = burstSteps
		if !(last.travelled[lane] < t.MaxDistance && last.px[lane]*0 == 0) || r.Steps+burstSteps >= t.Steps ||
			len(t.nearLayers)+len(t.nearColliders) > 0 {
			kept[lane] = t.stepsToKeep(lane, r)
		}
		if kept[lane] < burstSteps || inField>>lane&1 == 0 {
			leaving |= 1 << lane
		}
	}
	t.markReached(&kept)
	k.rows[0], t.firstRow = *last, k.rows[0]
	for lane := len(t.bending) - 1; lane >= 0; lane-- {
		i, end := t.bending[lane], len(t.bending)-1
		t.rays[i].Steps += int32(kept[lane])
		if leaving>>lane&1 == 0 {
			continue
		}
		t.leave(lane, i, kept[lane])
		first := &k.rows[0]
		first.set(lane, first.position(end), first.direction(end), first.travelled[end])
		t.bending[lane], t.bending = t.bending[end], t.bending[:end]
	}
}

func (t *Tracer) findLayers(swept *geom.Box, inside uint32) {
	t.nearLayers = t.nearLayers[:0]
	for i := range t.Layers {
		if t.Layers[i].mayAct(swept, inside) {
			t.nearLayers = append(t.nearLayers, &t.Layers[i])
		}
	}
}

// stepsToKeep finds the first step of a lane that is past a limit, is spoilt, or meets a layer or a collider.
func (t *Tracer) stepsToKeep(lane int, r *Ray) int {
	rows, steps := &t.kernel.rows, min(burstSteps, int(t.Steps-r.Steps))
	for steps > 0 && !(rows[steps-1].travelled[lane] < t.MaxDistance && rows[steps].px[lane]*0 == 0) {
		steps--
	}
	for _, l := range t.nearLayers {
		for step := range steps {
			if l.acts(rows[step].position(lane), r.inside) {
				steps = step
				break
			}
		}
	}
	if len(t.nearColliders) == 0 || steps == 0 {
		return steps
	}
	// A path of this length between these ends stays within an ellipsoid about its chord.
	from, to := rows[0].position(lane), rows[steps].position(lane)
	length, chord := 1.0001*(rows[steps].travelled[lane]-rows[0].travelled[lane])+margin, to.Sub(from)
	bulge := collide.Sqrt(max(length*length-chord.Dot(chord), 0))/2 + margin
	t.touched = t.touched[:0]
	for _, id := range t.nearColliders {
		if t.Space.MayTouch(id, from, to, bulge) {
			t.touched = append(t.touched, id)
		}
	}
	for step := 0; step < steps && len(t.touched) > 0; step++ {
		p := rows[step].position(lane)
		hit := t.Space.CastAmong(t.touched, p, rows[step+1].position(lane).Sub(p), 1)
		if hit.Found() && r.Steps+int32(step) > 0 {
			return step
		}
	}
	return steps
}

func (t *Tracer) markReached(kept *[Lanes]int) {
	var running [burstSteps + 1]uint64 // by step: the lanes that keep it
	for lane := range t.bending {
		running[kept[lane]] |= 1 << lane
	}
	for step := burstSteps; step > 0; step-- {
		running[step-1] |= running[step]
	}
	for i, field := range t.nearFields {
		var lanes, rays uint64
		for step, acts := range t.acts[i] {
			lanes |= acts & running[step+1]
		}
		for ; lanes != 0; lanes &= lanes - 1 {
			rays |= 1 << t.bending[bits.TrailingZeros64(lanes)]
		}
		if rays != 0 {
			t.mark(field, rays)
		}
	}
}

// leave takes a ray out of its lane. If its burst was cut short, it takes the step in question by itself.
func (t *Tracer) leave(lane, i, kept int) {
	r, at := &t.rays[i], &t.kernel.rows[kept]
	single := 1
	switch kept {
	case 0: // the next burst might well get no further
		at, single = &t.firstRow, burstSteps
	case burstSteps:
		single = 0
	}
	r.P, r.V, r.Travelled = at.position(lane), at.direction(lane), at.travelled[lane]
	for t.current = i; single > 0 && r.End == Running; single-- {
		t.step(r, nil)
	}
	if r.End == Running {
		t.waiting = append(t.waiting, i)
	}
}
