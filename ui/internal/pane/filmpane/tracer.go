package filmpane

import (
	"context"
	"errors"
	"image"
	"time"

	"github.com/scenescope/scenescope/app/document"
	"github.com/scenescope/scenescope/app/film"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/ui/internal/session"
	"github.com/scenescope/scenescope/viewport/camera"
)

// This file traces the film in the background: coarsely at once, and then finer until the next change.

// refineDelay lets the next step of a drag arrive before every core is given to a picture that nobody will see.
const refineDelay = 40 * time.Millisecond

// request is all that decides what is traced.
type request struct {
	result *document.Result
	// room is what the picture has to fit, in pixels. It is zero for the film's own size.
	room     image.Point
	straight bool
	// viewport is the camera to use with fromViewport, and in a scene that has none.
	viewport     camera.Camera
	fromViewport bool
}

// traced is one stage of the answer to a request.
type traced struct {
	// straight is nil unless it was asked for.
	bent, straight *film.Picture
	// size is that of the last stage.
	size        image.Point
	lacksCamera bool
	err         error
}

// prepare gives the film, and the size to trace it at.
func (r request) prepare() (*film.Film, image.Point, error) {
	f, err := film.New(r.result.Snapshot, r.result.Blockout)
	if err != nil {
		return nil, image.Point{}, err
	}
	if r.viewport.Valid() && (r.fromViewport || !f.HasCamera()) {
		right, up, forward := r.viewport.Basis()
		place := geom.Transform{X: right, Y: up, Z: forward.Mul(-1), Origin: r.viewport.Eye()}
		f = f.Through(film.Camera{WorldFromLocal: place, FOV: r.viewport.FOV, Node: model.NoNode})
	}
	if !f.HasCamera() {
		return nil, image.Point{}, film.ErrNoCamera
	}
	if r.room == (image.Point{}) || f.Size.X < 1 || f.Size.Y < 1 {
		return f, f.Size, nil
	}
	scale := min(float64(r.room.X)/float64(f.Size.X), float64(r.room.Y)/float64(f.Size.Y))
	return f, image.Pt(max(1, int(float64(f.Size.X)*scale)), max(1, int(float64(f.Size.Y)*scale))), nil
}

// trace delivers each stage. The first is stopped only by the end of lifetime, so that a drag whose steps come
// faster than pictures still gets some. The others are stopped by the end of refining too.
func (r request) trace(lifetime, refining context.Context, deliver func(traced)) {
	f, size, err := r.prepare()
	if err != nil {
		lacksCamera := errors.Is(err, film.ErrNoCamera)
		if lacksCamera { // the next request will bring the viewport's
			err = nil
		}
		deliver(traced{lacksCamera: lacksCamera, err: err})
		return
	}
	ctx, cancel := context.WithCancel(lifetime)
	defer cancel()
	for bent, err := range f.Refine(ctx, size) {
		stage := traced{bent: bent, size: size, lacksCamera: f.Camera.Node == model.NoNode && !r.fromViewport, err: err}
		if err == nil && r.straight {
			stage.straight, stage.err = f.Straight().Trace(ctx, bent.Size)
		}
		if ctx.Err() != nil {
			return
		}
		deliver(stage)
		if stage.err != nil || bent.Size == size {
			return
		}
		context.AfterFunc(refining, cancel)
		select {
		case <-ctx.Done():
			return
		case <-time.After(refineDelay):
		}
	}
}

// tracer keeps one request in progress, and holds the newest stage of any.
type tracer struct {
	current request
	newest  traced
	// stopRefining is nil while nothing is being traced.
	stopRefining context.CancelFunc
	interrupted  bool
}

func (t *tracer) follow(s *session.Session, wanted request) {
	if wanted == t.current && !t.interrupted {
		return
	}
	if t.stopRefining != nil {
		t.stopRefining()
		t.interrupted = true
		return
	}
	refining, stop := context.WithCancel(context.Background())
	t.current, t.stopRefining, t.interrupted = wanted, stop, false
	session.InBackground(s, func(ctx context.Context) struct{} {
		wanted.trace(ctx, refining, func(stage traced) { s.Post(func() { t.newest = stage }) })
		return struct{}{}
	}, func(struct{}) {
		stop()
		t.stopRefining = nil
	})
}
