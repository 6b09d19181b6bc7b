package view

import (
	"image"
	"sync"
	"time"

	"github.com/scenescope/scenescope/app/document"
	"github.com/scenescope/scenescope/ui/internal/session"
	"github.com/scenescope/scenescope/viewport"
)

const (
	// restTime is how long the view must stay still before it is drawn with smooth edges.
	restTime = 130 * time.Millisecond
	// A scene whose smooth picture takes longer than heavyTime answers every change with a coarse one first.
	heavyTime = 250 * time.Millisecond
)

// renderLoop draws the viewport on a goroutine of its own. Only the newest request waits.
type renderLoop struct {
	wake, quit chan struct{}
	// waitForTextures draws nothing until they are decoded, so that the last picture is known to be the last.
	waitForTextures bool
	notify          func()

	mu       sync.Mutex
	wanted   session.Picture // without content or image
	asked    int             // the number of the newest request
	started  int             // the number of the one that was last taken up
	drawing  bool            // a request is on its way to the loop, or in its hands
	ready    *session.Picture
	spare    *image.RGBA
	smoothed int // the number of the newest request that has been drawn to the end
}

func newRenderLoop(notify func(), waitForTextures bool) *renderLoop {
	l := &renderLoop{
		wake: make(chan struct{}, 1), quit: make(chan struct{}), notify: notify, waitForTextures: waitForTextures,
	}
	go l.run()
	return l
}

func (l *renderLoop) stop() { close(l.quit) }

func (l *renderLoop) request(result *document.Result, view viewport.View) {
	l.mu.Lock()
	l.wanted = session.Picture{Result: result, View: view}
	l.asked++
	l.mu.Unlock()
}

// resume sets the loop to work on the newest request, unless its last picture is still to be taken: a
// second one could not be shown any sooner, and would take the processor from the window.
func (l *renderLoop) resume() {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.ready == nil && l.started != l.asked && !l.drawing {
		l.drawing = true
		l.wake <- struct{}{}
	}
}

// outdated reports whether a request is waiting.
func (l *renderLoop) outdated() bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.started != l.asked
}

// take gives a new picture, if there is one. The image that it replaces may then be drawn over.
func (l *renderLoop) take(replaced *image.RGBA) (session.Picture, bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.ready == nil {
		return session.Picture{}, false
	}
	taken := *l.ready
	l.ready, l.spare = nil, replaced
	return taken, true
}

func (l *renderLoop) settled() bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.smoothed == l.asked && l.ready == nil
}

func (l *renderLoop) run() {
	var renderer viewport.Renderer
	var last session.Picture
	var heavy bool
	var rested <-chan time.Time
	if !l.waitForTextures {
		renderer.TexturesArrived = l.drawAgain
	}
	for {
		select {
		case <-l.quit:
			return
		case <-l.wake:
			l.mu.Lock()
			next := l.wanted
			l.started = l.asked
			l.mu.Unlock()
			gather(&next, last)
			if heavy {
				next.View.Quality = viewport.Moving
			}
			renderer.Unwanted = nil // a drag must keep producing pictures
			next.Image, next.Took = l.draw(&renderer, next)
			next.TextureProblems = next.Content.TextureProblems()
			l.publish(next, false)
			last, rested = next, time.After(restTime)
		case <-rested:
			var took time.Duration
			smooth := last
			smooth.View.Quality, renderer.Unwanted = viewport.Smooth, l.outdated
			smooth.Image, took = l.draw(&renderer, smooth)
			if renderer.Unwanted() {
				heavy = heavy || took > heavyTime
			} else {
				heavy = took > heavyTime
				l.publish(smooth, true)
			}
		}
	}
}

func (l *renderLoop) draw(renderer *viewport.Renderer, next session.Picture) (*image.RGBA, time.Duration) {
	if !next.View.Camera.Valid() {
		return nil, 0
	}
	l.mu.Lock()
	spare := l.spare
	l.spare = nil
	l.mu.Unlock()
	started := time.Now()
	drawn := renderer.Render(next.Content, next.View, spare)
	return drawn, time.Since(started)
}

// publish offers a picture to the window. A smooth one completes the request that was last taken up.
func (l *renderLoop) publish(next session.Picture, smooth bool) {
	l.mu.Lock()
	if l.ready != nil {
		l.spare = l.ready.Image // it was never shown
	}
	l.ready = &next
	if smooth {
		l.smoothed = l.started
	} else {
		l.drawing = false
	}
	l.mu.Unlock()
	l.notify()
}

// drawAgain repeats the newest request. It may be called from any goroutine.
func (l *renderLoop) drawAgain() {
	l.mu.Lock()
	l.asked++
	l.mu.Unlock()
	l.notify()
}

// gather gives a picture its content, and what follows from that. It keeps what it can of the last picture's.
func gather(next *session.Picture, last session.Picture) {
	next.Content, next.Legend, next.Notices, next.RoofClip = last.Content, last.Legend, last.Notices, last.RoofClip
	if next.Result != last.Result {
		next.Content = viewport.NewContent(next.Result.Source(), last.Content)
		if !next.Result.Provisional { // it looks at every node
			next.Notices = next.Content.Notices()
		}
	}
	if next.Content != last.Content || next.View.Layers != last.View.Layers || next.View.Theme != last.View.Theme {
		next.Legend = next.Content.Legend(next.View)
	}
	if last.Content != nil {
		return
	}
	if plane, roofed := next.Content.RoofClip(); roofed {
		next.RoofClip = &plane
	}
}
