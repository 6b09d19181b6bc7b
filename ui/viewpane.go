package ui

import (
	"image"
	"reflect"
	"time"

	"gioui.org/f32"

	"github.com/scenescope/scenescope/app/document"
	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/ui/canvas"
	"github.com/scenescope/scenescope/ui/internal/theme"
	"github.com/scenescope/scenescope/viewport"
	"github.com/scenescope/scenescope/viewport/camera"
)

// viewState is the viewport pane.
type viewState struct {
	camera    camera.Camera
	keepWalls bool
	area      rect
	size      image.Point // of area, in real pixels
	scale     float32

	asked       viewport.View
	askedResult *document.Result
	askedAt     time.Time
	shown       picture
	texture     *canvas.Picture
	labels      []viewport.Label

	navigation
	handle handleDrag
	// placing, if set, takes the next click on a surface in place of selecting.
	placing func(viewport.Surface)
}

func (w *Window) viewTheme() viewport.Theme {
	if w.prefs.Light {
		return viewport.Light
	}
	return viewport.Dark
}

// layers are the user's, or until they choose, those that suit the scene.
func (w *Window) layers() viewport.Layers {
	switch {
	case w.prefs.Layers != nil:
		return *w.prefs.Layers
	case w.view.shown.content != nil:
		return w.view.shown.content.DefaultLayers()
	}
	return viewport.DefaultLayers
}

func (w *Window) setLayers(layers viewport.Layers) { w.prefs.Layers = &layers }

// currentView is what the viewport should show now. Panes add their highlights and overlays here.
func (w *Window) currentView() viewport.View {
	v := &w.view
	view := viewport.View{
		Camera: v.camera, Size: v.size, Scale: v.scale, Layers: w.layers(), Theme: w.viewTheme(), Grid: w.prefs.Grid,
		KeepWalls: v.keepWalls, Selected: w.selected,
	}
	w.addAnalysis(&view)
	return view
}

func (w *Window) drawViewport(f frame, area rect) {
	w.drawViewBar(f, area.Top(theme.Bar))
	v := &w.view
	v.area, v.size, v.scale = area, f.Pixels(area).Size(), f.Scale()
	if v.size.X < 1 || v.size.Y < 1 {
		return
	}
	f.Clipped(area, func(f frame) {
		w.takePicture(f)
		w.navigate(f)
		if v.shown.image == nil {
			f.Fill(area, f.Palette.Window)
		} else {
			f.Picture(area, v.texture)
			if !w.probing() { // two sets of arrows would be mistaken for each other
				w.drawHandles(f)
				w.drawEntityHandles(f)
			}
			w.drawLabels(f)
			w.drawLegend(f, area)
			if w.probing() {
				w.drawProbeHandles(f, area)
			}
			w.drawAxes(f, area)
			w.drawSideBar(f, area)
		}
		w.drawBanner(f, area)
	})
	w.requestPicture()
	w.painter.resume()
	w.drawPie(f)
}

func (w *Window) takePicture(f frame) {
	v := &w.view
	next, ok := w.painter.take(v.shown.image)
	if !ok {
		return
	}
	v.shown, v.labels = next, nil
	if !v.camera.Valid() {
		v.camera = next.content.Home(camera.Default(), v.size)
	}
	if next.image != nil {
		v.texture = &canvas.Picture{RGBA: next.image}
		v.labels = next.content.Labels(next.view, func(text string) image.Point {
			return image.Pt(int((f.Measure(text, style{Size: theme.SmallSize})+theme.Pad+2)*v.scale), int(18*v.scale))
		})
	}
}

// requestPicture asks for a picture if anything has changed. One that follows close on another is part
// of a movement, and may be coarse.
func (w *Window) requestPicture() {
	v, view := &w.view, w.currentView()
	if v.askedResult == w.result() && reflect.DeepEqual(view, v.asked) {
		return
	}
	moving := v.shown.image != nil && (w.now.Sub(v.askedAt) < restTime || v.mode != still)
	v.asked, v.askedResult, v.askedAt = view, w.result(), w.now
	if moving {
		view.Quality = viewport.Moving
	}
	w.painter.request(w.result(), view)
}

// pixel turns a point of the window into one of the viewport's own.
func (v *viewState) pixel(at f32.Point) (x, y float32) {
	return (at.X - v.area.X0) * v.scale, (at.Y - v.area.Y0) * v.scale
}

// rayAt goes from the eye through a point of the window.
func (v *viewState) rayAt(at f32.Point) geom.Ray { return v.camera.Lens(v.size).Ray(v.pixel(at)) }

// project finds a point of the world in the window, as the picture on show has it.
func (v *viewState) project(p geom.Vec3) (f32.Point, bool) {
	x, y, inFront := v.shown.view.Camera.Lens(v.size).Project(p)
	return f32.Pt(v.area.X0+x/v.scale, v.area.Y0+y/v.scale), inFront
}

// surfaceAt is the solid or the ground under a point of the window, or else the camera's target.
func (w *Window) surfaceAt(at f32.Point) viewport.Surface {
	if shown := w.view.shown; shown.image != nil {
		x, y := w.view.pixel(at)
		if surface, ok := shown.content.SurfaceAt(shown.view, x, y); ok {
			surface.Subject = w.carryOver(surface.Subject)
			return surface
		}
	}
	return viewport.Surface{Point: w.view.camera.Target, Normal: geom.Vec3{0, 1, 0}}
}

// carryOver turns a subject of the picture on show into one of the newest result, which may be ahead of it.
func (w *Window) carryOver(subject viewport.Subject) viewport.Subject {
	shown := w.view.shown.result
	if shown == w.result() {
		return subject
	}
	if subject.Kind == viewport.SceneNode && w.hasScene() {
		if n, ok := w.scene().Find(shown.Scene.Node(subject.Node()).Path()); ok {
			return viewport.Node(n.ID())
		}
	}
	return viewport.Subject{}
}

// pick selects what is under a point, or the next thing behind the selection.
func (w *Window) pick(at f32.Point) {
	v := &w.view
	if place := v.placing; place != nil {
		v.placing = nil
		place(w.surfaceAt(at))
		return
	}
	if v.shown.image == nil {
		return
	}
	x, y := v.pixel(at)
	hits, next := v.shown.content.Pick(v.shown.view, x, y), 0
	for i := range hits {
		hits[i] = w.carryOver(hits[i])
		if hits[i] == w.selected && near(at, v.lastClick) {
			next = (i + 1) % len(hits)
		}
	}
	v.lastClick = at
	w.selectSubject(append(hits, viewport.Subject{})[next])
}

func (w *Window) frameSelection() {
	v := &w.view
	subject := w.selected
	if w.hasScene() {
		subject = v.shown.content.Find(w.selectedPath)
	}
	if subject.Kind == viewport.Nothing {
		w.run("frame.all")
		return
	}
	v.camera = v.camera.Frame(v.shown.content.Bounds(subject), v.size)
}
