// Package view is the viewport pane: the picture, the camera's controls, selecting, and the bars around them.
package view

import (
	"image"
	"reflect"
	"time"

	"gioui.org/io/key"
	"gioui.org/io/pointer"

	"github.com/scenescope/scenescope/app/document"
	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/ui/canvas"
	"github.com/scenescope/scenescope/ui/internal/gizmo"
	"github.com/scenescope/scenescope/ui/internal/session"
	"github.com/scenescope/scenescope/ui/internal/theme"
	"github.com/scenescope/scenescope/ui/internal/widget"
	"github.com/scenescope/scenescope/viewport"
	"github.com/scenescope/scenescope/viewport/camera"
)

// Pane is the viewport.
type Pane struct {
	*session.Session
	tool       session.Tool
	frontPanes func() []session.Pane // which may add overlays and handles

	renderer    *renderLoop
	asked       viewport.View
	askedResult *document.Result
	askedAt     time.Time
	texture     *canvas.Picture
	labels      []viewport.Label

	navigation  navigation
	mouse       session.Pointer
	events      []pointer.Event // not yet followed
	lastClick   pointer.Event
	selector    selector
	cutaway     bool // of near walls, which the viewport finds by itself
	through     *lookThrough
	carried     *session.CarryScene
	noticesRead bool
	// picked, if set, takes the next click on a surface in place of selecting.
	picked func(viewport.Surface)
}

// New makes the pane, and starts the goroutine that draws its pictures.
func New(s *session.Session, tool session.Tool, frontPanes func() []session.Pane) *Pane {
	return &Pane{
		Session: s, tool: tool, frontPanes: frontPanes, renderer: newRenderLoop(s.Invalidate, s.Repeatable),
		navigation: navigation{view: &s.View}, selector: selector{Session: s},
	}
}

// Close stops the goroutine.
func (p *Pane) Close() { p.renderer.stop() }

// Settled reports whether the picture on show is the final one.
func (p *Pane) Settled() bool { return p.renderer.settled() }

// Handle implements [session.ActionHandler].
func (p *Pane) Handle(action session.Action) {
	switch action := action.(type) {
	case session.PickSurface:
		p.picked = action.Picked
	case session.CarryScene:
		p.carry(action)
	case session.FrameBox:
		if p.View.Camera.Valid() {
			p.View.Camera = p.View.Camera.Frame(action.Box, p.View.Size)
		}
	}
}

// CancelPick stops waiting for a click on a surface, and reports whether the pane was.
func (p *Pane) CancelPick() bool {
	waiting := p.picked != nil
	p.picked = nil
	return waiting
}

// NavigationKey takes every key while the camera flies.
func (p *Pane) NavigationKey(e key.Event) bool { return p.navigation.key(e) }

// Layout draws the pane, and asks for a new picture if anything has changed.
func (p *Pane) Layout(f widget.Frame, area widget.Rect) {
	p.drawBar(f, area.Top(theme.Bar))
	p.drawTools(f, &area)
	v := &p.View
	v.Area, v.Size, v.Scale = area, f.Pixels(area).Size(), f.Scale()
	if v.Size.X < 1 || v.Size.Y < 1 {
		p.events = nil
		return
	}
	f.Clipped(area, func(f widget.Frame) {
		p.takePicture(f)
		p.readPointer(f)
		if v.Shown.Image == nil {
			f.Fill(area, f.Palette.Window)
		} else {
			f.Picture(area, p.texture)
			p.layoutHandles(f)
			p.drawCarried(f)
			if hint := p.tool.Hint(); hint != "" {
				p.drawHint(f, area, hint)
			} else {
				p.drawLegend(f, area)
			}
			p.drawAxes(f, area)
			p.drawSideBar(f, area)
		}
		p.drawBanner(f, area)
	})
	p.followCamera()
	p.requestPicture()
	p.renderer.resume()
}

// layoutHandles gives the left button to the first that wants it: a waiting pick, a pane's handles, the tool, and
// last selecting.
func (p *Pane) layoutHandles(f widget.Frame) {
	if picked := p.picked; picked != nil {
		p.drawLabels(f)
		if p.mouse.Clicked {
			surface, _ := p.SurfaceAt(p.mouse.At)
			p.picked = nil
			picked(surface)
		}
		return
	}
	for _, pane := range p.frontPanes() {
		if owner, ok := pane.(session.HandleOwner); ok && owner.HasHandles() {
			p.drawLabels(f)
			owner.LayoutHandles(f)
			p.selector.layout(f, p.mouse)
			return
		}
	}
	p.drawLabels(f)
	if !p.tool.Layout(f, p.mouse) {
		p.selector.layout(f, p.mouse)
	}
}

// layers are the user's, or until they choose, those that suit the scene.
func (p *Pane) layers() viewport.Layers {
	switch {
	case p.Settings.Layers != nil:
		return *p.Settings.Layers
	case p.View.Shown.Content != nil:
		return p.View.Shown.Content.DefaultLayers()
	}
	return viewport.DefaultLayers
}

// currentView is what the viewport should show now.
func (p *Pane) currentView() viewport.View {
	view := viewport.View{
		Camera: p.View.Camera, Size: p.View.Size, Scale: p.View.Scale,
		Layers: p.layers(), Theme: p.ViewTheme(), Grid: p.Settings.Grid,
		KeepWalls: !p.cutaway, Selected: p.Subject(), Shading: p.shading(), XRay: p.View.XRay, Clip: p.View.Clip,
		Hidden: p.subjects(p.View.Hidden), Isolated: p.subjects(p.View.Isolated),
	}
	for _, n := range p.SelectedNodes() {
		if subject := viewport.Node(n.ID()); subject != view.Selected {
			view.AlsoSelected = append(view.AlsoSelected, subject)
		}
	}
	if p.through != nil {
		view.Frame = p.through.frame
	}
	if p.through != nil || p.View.Walking { // these show what the game would
		view.Clip, view.KeepWalls = nil, true
	}
	if p.View.Walking {
		view.Layers &= viewport.Solids | viewport.CollisionShapes
	}
	if overlay, ok := p.tool.(session.Overlay); ok {
		overlay.AddToView(&view)
	}
	for _, pane := range p.frontPanes() {
		if overlay, ok := pane.(session.Overlay); ok {
			overlay.AddToView(&view)
		}
	}
	return view
}

func (p *Pane) takePicture(f widget.Frame) {
	v := &p.View
	next, ok := p.renderer.take(v.Shown.Image)
	if !ok {
		return
	}
	if v.Shown.Content == nil {
		v.Clip = next.RoofClip
	}
	v.Shown, p.labels = next, nil
	if !v.Camera.Valid() {
		v.Camera = firstCamera(next, v.Size)
	}
	if next.Image != nil {
		p.texture = &canvas.Picture{RGBA: next.Image}
		p.labels = next.Content.Labels(next.View, func(name string) image.Point {
			width := f.Measure(name, widget.Style{Size: theme.SmallSize}) + theme.Pad + 2
			return image.Pt(int(width*v.Scale), int(18*v.Scale))
		})
	}
}

// requestPicture asks for a picture if anything has changed. One that follows close on another is part
// of a movement, and may be coarse.
func (p *Pane) requestPicture() {
	view := p.currentView()
	if p.askedResult == p.Result() && reflect.DeepEqual(view, p.asked) {
		return
	}
	moving := p.View.Shown.Image != nil && (p.Now.Sub(p.askedAt) < restTime || p.navigation.mode != idle)
	p.asked, p.askedResult, p.askedAt = view, p.Result(), p.Now
	if moving {
		view.Quality = viewport.Moving
	}
	p.renderer.request(p.Result(), view)
}

// firstCamera frames a scene's content. An empty scene gets room to draw a level in.
func firstCamera(picture session.Picture, size image.Point) camera.Camera {
	c := picture.Content.Home(camera.Default(), size)
	scene := picture.Result.Scene
	if scene != nil && scene.Len() == 1 && gizmo.Bounds(scene.Root(), geom.Identity()).Empty() {
		c.Distance, c.Pitch = 26, 0.7
	}
	return c
}
