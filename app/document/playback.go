package document

import "time"

// steer runs a change to the playback of the open feed, after which it is neither playing nor live
// unless the change says so.
func (d *Document) steer(replaces string, change func(*worker, *FeedState)) {
	d.postEntities(replaces, func(w *worker) error {
		if f := &w.state.Entities.Feed; w.entities.timeline != nil && f.Timed {
			f.Playing, f.Live, w.entities.steered = false, false, true
			change(w, f)
		}
		return nil
	})
}

// Play runs the feed at a speed, from its start if it is at its end.
func (d *Document) Play(speed float64, loop bool) {
	d.steer("", func(w *worker, f *FeedState) {
		if f.Now >= f.End {
			w.seek(f.Start)
		}
		f.Playing, w.entities.speed, w.entities.loop, w.entities.ticked = true, speed, loop, time.Now()
		d.tick()
	})
}

// Pause holds the feed where it is.
func (d *Document) Pause() { d.steer("", func(*worker, *FeedState) {}) }

// Seek pauses the feed at a time.
func (d *Document) Seek(seconds float64) {
	d.steer("seek", func(w *worker, _ *FeedState) { w.seek(seconds) })
}

// Step pauses the feed at the next or the previous time at which something happens.
func (d *Document) Step(forward bool) {
	d.steer("", func(w *worker, _ *FeedState) { w.seek(w.entities.timeline.Neighbour(forward)) })
}

// GoLive keeps to the end of the feed as it grows.
func (d *Document) GoLive() {
	d.steer("", func(w *worker, f *FeedState) {
		f.Live = true
		w.seek(f.End)
	})
}

func (w *worker) seek(seconds float64) {
	w.outdated = w.entities.timeline.Seek(w.ctx, seconds) || w.outdated
}

// tick takes in what the feed has sent, and moves the clock on.
func (d *Document) tick() {
	d.postEntities(entitiesJob, func(w *worker) error {
		s, f := &w.entities, &w.state.Entities.Feed
		if s.timeline == nil {
			return nil
		}
		for range len(s.inbox) {
			s.timeline.Add(w.ctx, <-s.inbox)
			f.Live, w.outdated = f.Live || !s.steered || !s.timeline.Timed(), true
		}
		if _, end := s.timeline.Span(); f.Live {
			f.Playing = false
			w.seek(end)
		} else if f.Playing {
			w.playOn(f)
		}
		return nil
	})
}

func (w *worker) playOn(f *FeedState) {
	s, clock := &w.entities, time.Now()
	start, end := s.timeline.Span()
	now, _, _ := s.timeline.Position()
	if now >= end && s.loop {
		w.seek(start)
	} else {
		w.seek(now + clock.Sub(s.ticked).Seconds()*s.speed)
	}
	s.ticked, f.Playing = clock, now < end || s.loop
	if !f.Playing {
		return
	}
	if s.timer == nil {
		s.timer = time.AfterFunc(playbackPeriod, w.document.tick)
	}
	s.timer.Reset(playbackPeriod)
}
