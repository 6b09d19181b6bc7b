package ui

import (
	"context"

	"github.com/scenescope/scenescope/viewport"
)

// analysis is the state of the panes that ask questions of a result.
type analysis struct {
	// ctx ends with the session.
	ctx  context.Context
	stop context.CancelFunc

	entities entitiesState
	timeline timelineState
	tlas     tlasState
	probe    probeState
	diff     diffState
	explain  explainState
}

func newAnalysis() analysis {
	ctx, stop := context.WithCancel(context.Background())
	return analysis{
		ctx: ctx, stop: stop, timeline: timelineState{speed: 1}, probe: newProbeState(), diff: newDiffState(),
	}
}

// addAnalysis puts what those panes show into the viewport.
func (w *Window) addAnalysis(view *viewport.View) {
	w.addTrueBox(view)
	if w.paneShown(tlasID) {
		w.addTLAS(view)
	}
	if w.probing() {
		w.addProbe(view)
	}
	if w.paneShown(diffID) {
		w.addDiff(view)
	}
}

// derived is a value that is worked out from a key, away from the event loop. One job runs at a time, and
// the last value stays on show until the next is there, so a drag keeps producing answers.
type derived[K comparable, V any] struct {
	key            K
	value          V
	ready, running bool
}

// get gives the newest value, which may be that of an earlier key, or the zero value. work runs on another
// goroutine, and must not touch the window.
func (d *derived[K, V]) get(w *Window, key K, work func(context.Context) V) V {
	if s := w.session; !d.running && (!d.ready || d.key != key) {
		d.running = true
		s.chores++
		go func() {
			value := work(s.analysis.ctx)
			w.later(func() {
				s.chores--
				*d = derived[K, V]{key: key, value: value, ready: true}
			})
		}()
	}
	return d.value
}

// current reports whether the value is that of a key.
func (d *derived[K, V]) current(key K) bool { return d.ready && d.key == key }
