package feed

import (
	"context"
	"slices"
	"sort"

	"github.com/scenescope/scenescope/model/entity"
)

// History is the most commands that the window keeps for going back.
const History = 400_000

// Timeline holds a feed's commands, and brings a world to any moment among them. Every command gives the
// whole state of an entity or a property, so going back needs only the last earlier one for each that has changed
// since. When it is full, the older half is folded into the state that it starts from.
type Timeline struct {
	world   *entity.Facade
	start   map[entity.Target]Command // the last for each subject before the first that is kept
	refused func(Refused)
	limit   int

	commands []Command // their times never fall
	applied  int       // so many have been carried out
	judged   int       // so many have been carried out at least once, and are not reported again
	timed    bool
	now      float64
}

// NewTimeline drives a world. It keeps up to limit commands, and tells of each refused one once.
func NewTimeline(world *entity.Facade, limit int, refused func(Refused)) *Timeline {
	return &Timeline{world: world, start: map[entity.Target]Command{}, limit: limit, refused: refused}
}

// Add appends a command without carrying it out. One with no time, or an earlier one, happens together
// with the one before.
func (t *Timeline) Add(ctx context.Context, c Command) {
	switch c.Op {
	case Invalid:
		t.refused(Refused{c.Line, c.ID, *c.refusal})
		return
	case Restart:
		t.Clear(ctx)
		return
	}
	switch _, end := t.Span(); {
	case c.Timed && !t.timed:
		for i := range t.commands {
			t.commands[i].Time = c.Time
		}
		t.timed, t.now = true, c.Time
	case !c.Timed || c.Time < end:
		c.Time = end
	}
	if len(t.commands) >= t.limit {
		t.fold(ctx, len(t.commands)/2)
	}
	t.commands = append(t.commands, c)
}

func (t *Timeline) fold(ctx context.Context, count int) {
	t.advance(ctx, count)
	for i := range count {
		if c := &t.commands[i]; c.Op == Remove {
			delete(t.start, c.subject())
		} else if !c.wanting {
			t.start[c.subject()] = *c
		}
	}
	t.commands = slices.Delete(t.commands, 0, count)
	t.applied, t.judged, t.now = t.applied-count, t.judged-count, max(t.now, t.commands[0].Time)
}

// Clear forgets every command, and takes the feed's entities out of the world.
func (t *Timeline) Clear(ctx context.Context) {
	for subject := range t.start {
		withdraw(subject, t.world)
	}
	clear(t.start)
	t.rewind(ctx, 0)
	t.commands, t.judged, t.timed, t.now = nil, 0, false, 0
}

// Reload tries the commands again after the world has been given a new loader, since a scene that was
// missing may be there now.
func (t *Timeline) Reload(ctx context.Context) {
	applied := t.applied
	if first := slices.IndexFunc(t.commands[:applied], func(c Command) bool { return c.wanting }); first >= 0 {
		t.rewind(ctx, first)
		t.advance(ctx, applied)
	}
}

// Timed reports whether any command has a time.
func (t *Timeline) Timed() bool { return t.timed }

// Span gives the times of the first and the last command.
func (t *Timeline) Span() (start, end float64) {
	if len(t.commands) == 0 {
		return 0, 0
	}
	return t.commands[0].Time, t.commands[len(t.commands)-1].Time
}

// Position gives the present time, and how many of how many commands have been carried out.
func (t *Timeline) Position() (now float64, applied, total int) {
	return t.now, t.applied, len(t.commands)
}

// Seek brings the world to its state after every command up to a time. It reports whether that took any.
func (t *Timeline) Seek(ctx context.Context, time float64) bool {
	start, end := t.Span()
	t.now = max(start, min(time, end))
	before, wanted := t.applied, t.after(t.now)
	if wanted < t.applied {
		t.rewind(ctx, wanted)
	}
	t.advance(ctx, wanted)
	return wanted != before
}

// Neighbour gives the nearest time after or before the present at which something happens.
func (t *Timeline) Neighbour(forward bool) float64 {
	i := t.after(t.now)
	if !forward {
		i = sort.Search(len(t.commands), func(i int) bool { return t.commands[i].Time >= t.now }) - 1
	}
	if i < 0 || i >= len(t.commands) {
		return t.now
	}
	return t.commands[i].Time
}

// Activity counts the commands in each of some equal stretches of the span.
func (t *Timeline) Activity(stretches int) []int {
	start, end := t.Span()
	counts, counted := make([]int, stretches), 0
	for i := range counts {
		upTo := t.after(end - (end-start)*float64(stretches-1-i)/float64(stretches))
		counts[i], counted = upTo-counted, upTo
	}
	return counts
}

func (t *Timeline) after(time float64) int {
	return sort.Search(len(t.commands), func(i int) bool { return t.commands[i].Time > time })
}

// rewind takes back all but a number of commands. It leaves alone the entities that those never named.
func (t *Timeline) rewind(ctx context.Context, count int) {
	changed := map[entity.Target]bool{}
	for i := count; i < t.applied; i++ {
		changed[t.commands[i].subject()] = true
	}
	for i := count - 1; i >= 0 && len(changed) > 0; i-- {
		if c := &t.commands[i]; changed[c.subject()] && !c.wanting {
			_ = c.Apply(ctx, t.world) // it has been judged already
			delete(changed, c.subject())
		}
	}
	for subject := range changed {
		if c, ok := t.start[subject]; !ok || c.Apply(ctx, t.world) != nil {
			withdraw(subject, t.world)
		}
	}
	t.applied = count
}

func (t *Timeline) advance(ctx context.Context, count int) {
	for ; t.applied < count; t.applied++ {
		c := &t.commands[t.applied]
		refusal := c.Apply(ctx, t.world)
		c.wanting = refusal != nil && c.Op == Present
		if refusal != nil && t.applied >= t.judged {
			t.refused(Refused{c.Line, c.ID, *refusal})
		}
	}
	t.judged = max(t.judged, t.applied)
}
