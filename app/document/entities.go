package document

// Entities live on the document's goroutine, beside the text and never in it. A followed feed has a
// goroutine of its own, which fills an inbox; one job takes all that waits there and builds once, so a
// feed that outruns the display costs no more builds than the display can show.

import (
	"bytes"
	"context"
	"errors"
	"io"
	"io/fs"
	"slices"
	"strings"
	"time"

	"github.com/scenescope/scenescope/app/feed"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/entity"
)

const (
	inboxSize      = 1 << 15 // commands; a full inbox makes the reader wait
	refusalsKept   = 200
	activityBars   = 80
	playbackPeriod = 15 * time.Millisecond
)

// EntityState is what a document's entities are doing. The entities themselves are in [Result].
type EntityState struct {
	Stats entity.Stats
	// Refused has the latest refused commands, oldest first, and Refusals counts them all.
	Refused  []feed.Refused
	Refusals int
	Feed     FeedState
}

// FeedState describes the open feed. Name is "" if there is none.
type FeedState struct {
	Name string
	// Timed is set if the feed has times, which are in seconds. Live keeps Now at End.
	Timed, Playing, Live bool
	Start, End, Now      float64
	Applied, Commands    int
	// Activity counts the commands in equal stretches from Start to End.
	Activity []int
}

// entityWork is the part of the worker that has to do with entities.
type entityWork struct {
	world   *entity.Facade
	project *model.Project // the one that the visuals came from

	timeline *feed.Timeline
	inbox    chan feed.Command
	stop     context.CancelFunc
	steered  bool // the user has chosen a moment, so new commands do not pull the view to the end

	speed  float64
	loop   bool
	ticked time.Time
	timer  *time.Timer
}

// world gives the entities, with visuals from the files as they were last read.
func (w *worker) world() *entity.Facade {
	s := &w.entities
	switch {
	case s.world == nil:
		s.world = entity.NewFacade(w.project.Load)
	case s.project != w.project:
		s.world.Reload(w.ctx, w.project.Load)
		if s.timeline != nil {
			s.timeline.Reload(w.ctx)
		}
	}
	s.project = w.project
	return s.world
}

func (d *Document) postEntities(replaces string, run func(*worker) error) {
	d.post(job{replaces: replaces, run: func(w *worker) error {
		if w.state.Origin.Dump() {
			return errors.New("entities need a scene: a dump cannot take them")
		}
		w.world()
		defer w.describeEntities()
		return run(w)
	}})
}

// Present creates, moves or replaces an entity. A refusal shows in [EntityState], and as an event.
func (d *Document) Present(s entity.Snapshot) {
	d.command("present "+s.ID()+" "+s.VisualPath(), feed.Command{Op: feed.Present, ID: s.ID(), Snapshot: s})
}

// RemoveEntity takes an entity away.
func (d *Document) RemoveEntity(id string) { d.command("", feed.Command{Op: feed.Remove, ID: id}) }

func (d *Document) command(replaces string, c feed.Command) {
	d.postEntities(replaces, func(w *worker) error {
		if refusal := c.Apply(w.ctx, w.entities.world); refusal != nil {
			w.refuse(feed.Refused{ID: c.ID, Refusal: *refusal})
			return refusal
		}
		w.outdated = true
		return nil
	})
}

// ClearEntities closes the feed, and takes every entity away.
func (d *Document) ClearEntities() {
	d.postEntities("", func(w *worker) error {
		w.closeFeed()
		w.entities.world.Close()
		w.entities.world, w.state.Entities, w.outdated = entity.NewFacade(w.project.Load), EntityState{}, true
		return nil
	})
}

func (w *worker) refuse(refused feed.Refused) {
	e := &w.state.Entities
	// Published states share the array, which is only ever appended to.
	e.Refused = append(e.Refused[max(0, len(e.Refused)+1-refusalsKept):], refused)
	e.Refusals++
}

func (w *worker) describeEntities() {
	e, s := &w.state.Entities, &w.entities
	e.Stats, e.Refused = s.world.Stats(), slices.Clip(e.Refused)
	if f := &e.Feed; s.timeline != nil {
		f.Timed, f.Activity = s.timeline.Timed(), s.timeline.Activity(activityBars)
		f.Start, f.End = s.timeline.Span()
		f.Now, f.Applied, f.Commands = s.timeline.Position()
	}
}

// OpenFeed takes the place of the open feed with a file on disk, a res:// path, or stdin if the name is
// "-". A recording with times waits at its start. Any other feed, and one that grows, is followed live.
func (d *Document) OpenFeed(name string, stdin io.Reader) {
	d.postEntities("", func(w *worker) error {
		reader, bundled, err := w.state.Origin.OpenFeed(name, stdin)
		if err != nil {
			return err
		}
		w.closeFeed()
		s, f := &w.entities, &w.state.Entities.Feed
		s.timeline, f.Name = feed.NewTimeline(s.world, feed.History, w.refuse), name
		if bundled || !reader.Stream() {
			if err := reader.Drain(w.ctx, func(c feed.Command) { s.timeline.Add(w.ctx, c) }); err != nil {
				reader.Close()
				return err
			}
		}
		start, _ := s.timeline.Span()
		w.seek(start)
		f.Live = !s.timeline.Timed()
		if !bundled {
			w.follow(reader)
		}
		return nil
	})
}

// OpenFeed opens a file on disk, a res:// path, or stdin if the name is "-". A bundled feed cannot grow.
func (o Origin) OpenFeed(name string, stdin io.Reader) (reader *feed.Reader, bundled bool, err error) {
	inProject, isRes := strings.CutPrefix(name, resPrefix)
	switch {
	case name == "-":
		return feed.NewReader(stdin), false, nil
	case isRes && o.Dir == "":
		data, err := fs.ReadFile(o.Files, inProject)
		return feed.NewReader(bytes.NewReader(data)), true, err
	}
	reader, err = feed.Open(o.OnDisk(name))
	return reader, false, err
}

func (w *worker) follow(reader *feed.Reader) {
	ctx, stop := context.WithCancel(w.ctx)
	inbox, d := make(chan feed.Command, inboxSize), w.document
	w.entities.inbox, w.entities.stop = inbox, stop
	go func() {
		defer reader.Close()
		err := reader.Follow(ctx, func(c feed.Command) {
			select {
			case inbox <- c:
				d.tick()
			case <-ctx.Done():
			}
		})
		if err != nil && ctx.Err() == nil {
			d.post(job{run: func(*worker) error { return err }})
		}
	}()
}

// CloseFeed stops reading the feed, and takes its entities away.
func (d *Document) CloseFeed() {
	d.postEntities("", func(w *worker) error {
		w.closeFeed()
		return nil
	})
}

func (w *worker) closeFeed() {
	s := &w.entities
	if s.stop != nil {
		s.stop()
	}
	if s.timeline != nil {
		s.timeline.Clear(w.ctx)
	}
	*s = entityWork{world: s.world, project: s.project}
	w.state.Entities, w.outdated = EntityState{}, true
}
