package filmpane

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"slices"
	"strconv"
	"strings"

	"gioui.org/f32"
	"gioui.org/io/pointer"
	"gioui.org/text"
	"github.com/go-gl/mathgl/mgl32"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"github.com/scenescope/scenescope/app/film"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/ui/internal/format"
	"github.com/scenescope/scenescope/ui/internal/session"
	"github.com/scenescope/scenescope/ui/internal/theme"
	"github.com/scenescope/scenescope/ui/internal/widget"
	"github.com/scenescope/scenescope/viewport"
)

// This file follows the ray of one pixel: in the viewport, and as a table of steps.

const rayColour = 0xff5fb0 // no view of the film has it, nor any layer of the viewport

// pickedRay is the pixel that was clicked. It is kept as a place in the picture, so that it outlasts edits and sizes.
type pickedRay struct {
	active   bool
	at       f32.Point // from 0 to 1
	straight bool
	step     int         // the row that was clicked, or -1
	listed   image.Point // the pixel whose steps the table has
	job      session.AsyncValue[rayRequest, followedRay]
}

type rayRequest struct {
	film        *film.Film
	size, pixel image.Point
	straight    bool
}

type followedRay struct {
	*film.Ray
	pixel image.Point
	// scene has the nodes that the ray names.
	scene *model.Scene
	lines []viewport.Line
}

func (p *Pane) pick(at f32.Point, straight bool) {
	p.picked.active, p.picked.straight, p.picked.step = true, straight, -1
	p.picked.at = f32.Pt(max(0, min(at.X, 0.9999)), max(0, min(at.Y, 0.9999)))
}

// ray is that of the newest film or a recent one. It is empty until the first has been followed.
func (p *Pane) ray() followedRay {
	traced, at := p.tracer.newest, p.picked.at
	if !p.picked.active || traced.bent == nil {
		return followedRay{}
	}
	pixel := image.Pt(int(at.X*float32(traced.size.X)), int(at.Y*float32(traced.size.Y)))
	r := rayRequest{traced.bent.Film, traced.size, pixel, p.picked.straight}
	return p.picked.job.Get(p.Session, r, r.follow)
}

func (r rayRequest) follow(ctx context.Context) followedRay {
	const mostLines = 2000
	if r.straight {
		r.film = r.film.Straight()
	}
	ray, err := r.film.Ray(ctx, r.size, r.pixel)
	if err != nil { // the picture was traced with the same numbers, so the session has ended
		return followedRay{}
	}
	followed, stride := followedRay{Ray: ray, pixel: r.pixel, scene: r.film.Snapshot.Scene}, 1+len(ray.Path)/mostLines
	for _, points := range ray.Lines() {
		for i := 0; i < len(points)-1; i += stride {
			followed.lines = append(followed.lines, viewport.Line{
				From: points[i], To: points[min(i+stride, len(points)-1)], Colour: theme.RGB(rayColour), Width: 2.5,
			})
		}
	}
	return followed
}

// AddToView implements [session.Overlay].
func (p *Pane) AddToView(view *viewport.View) {
	ray, o := p.ray(), &view.Overlay
	if len(ray.lines) == 0 {
		return
	}
	o.Lines = append(o.Lines, ray.lines...)
	end := ray.lines[len(ray.lines)-1]
	o.Markers = append(o.Markers, viewport.Marker{At: end.To, Colour: end.Colour, Size: 10})
	if step := p.picked.step; step >= 0 && step < len(ray.Path) {
		o.Markers = append(o.Markers, viewport.Marker{At: ray.Path[step].To, Colour: theme.RGB(0xffffff), Size: 10})
	}
}

func (p *Pane) drawRay(f widget.Frame, area widget.Rect) {
	const mostFields = 3
	ray := p.ray()
	if ray.Ray == nil {
		return
	}
	line := func() widget.Rect { return area.Top(theme.Row-theme.Gap).Inset(theme.Pad, 0) }
	muted := widget.Style{Colour: f.Muted, Size: theme.TextSize - 1}
	title := line()
	closeButton := widget.Button{Icon: icons.NavigationClose, Flat: true, Tip: p.Tr("Close")}
	if f.Button("film.ray.close", title.Right(title.H()), closeButton) {
		p.picked.active = false
	}
	f.Label(title.Right(64), fmt.Sprintf("%d, %d", ray.pixel.X, ray.pixel.Y), widget.Style{Colour: f.Faint})
	if ray.Hit == model.NoNode {
		f.Label(title, p.endTitle(ray.End), widget.Style{Bold: true})
	} else {
		hit := ray.scene.Node(ray.Hit)
		p.drawNodeLink(f, "film.ray.hit", title, hit, p.Trf("Hit %s", hit.Name()))
	}
	f.Label(line(), p.Trf("It went %s m and turned by %s°.", format.Number(ray.Distance), degrees(ray.Deflection)),
		muted)
	fields := slices.Clone(ray.Fields)
	slices.SortStableFunc(fields, func(a, b film.Bend) int { return cmp.Compare(b.Turn, a.Turn) })
	for i, bend := range fields[:min(len(fields), mostFields)] {
		field := ray.scene.Node(bend.Field)
		p.drawNodeLink(f, "film.ray.field."+strconv.Itoa(i), line(), field,
			p.Trf("%s bent it by %s°.", field.Name(), degrees(bend.Turn)))
	}
	p.drawSteps(f, area, ray)
}

func degrees(radians float32) string {
	return strconv.FormatFloat(float64(mgl32.RadToDeg(radians)), 'f', 2, 32)
}

func (p *Pane) drawNodeLink(f widget.Frame, id string, r widget.Rect, n model.Node, words string) {
	mouse := f.HitAreaWith(id, r, pointer.CursorPointer)
	f.Tip(mouse, r, p.Trf("Select %s", n.Path()))
	if mouse.Clicked {
		p.SelectPath(n.Path())
	}
	f.Label(r, words, widget.Style{Colour: f.Accent})
}

func (p *Pane) drawSteps(f widget.Frame, area widget.Rect, ray followedRay) {
	if p.picked.listed != ray.pixel { // the table starts where something happens
		p.picked.listed = ray.pixel
		first := slices.IndexFunc(ray.Path, func(s film.Step) bool { return len(s.Fields)+len(s.Layers) > 0 })
		f.ScrollToTop("film.steps")
		f.ScrollBy("film.steps", float32(max(first, 0))*theme.Row)
	}
	number := widget.Style{Align: text.End, Size: theme.SmallSize}
	clicked, _ := f.Table("film.steps", area, widget.Table{
		Columns: []widget.Column{
			{Title: p.Tr("Step"), Width: 36, Style: widget.Style{Colour: f.Faint, Size: theme.SmallSize}},
			{Title: "m", Width: 44, Style: number}, {Title: "|a|", Width: 64, Style: number},
			{Title: p.Tr("Fields"), Style: widget.Style{Colour: f.Muted, Size: theme.SmallSize, Align: text.End}},
		},
		Rows: len(ray.Path),
		Cells: func(row int) ([]string, bool) {
			step := ray.Path[row]
			var names []string
			for _, id := range slices.Concat(step.Fields, step.Layers) {
				names = append(names, ray.scene.Node(id).Name())
			}
			return []string{
				strconv.Itoa(row + 1), format.Number(step.Travelled), format.Number(geom.Length(step.Accel)),
				strings.Join(names, ", "),
			}, row == p.picked.step
		},
	})
	if clicked >= 0 {
		p.picked.step = clicked
	}
}
