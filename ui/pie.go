package ui

import (
	"math"
	"strconv"
	"time"

	"gioui.org/f32"
	"gioui.org/io/event"
	"gioui.org/io/key"
	"gioui.org/io/pointer"
	"gioui.org/op"
	"gioui.org/text"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"github.com/scenescope/scenescope/app/edit"
	"github.com/scenescope/scenescope/app/settings"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/tscn"
	"github.com/scenescope/scenescope/ui/internal/theme"
	"github.com/scenescope/scenescope/ui/internal/widget"
)

// The addon's measures.
const (
	pieInner, pieOuter, pieReach = 30, 120, 240
	pieHold                      = 200 * time.Millisecond
	// keyRepeatGap tells a real release from the one that a held key sends just before it repeats.
	keyRepeatGap = 40 * time.Millisecond
)

// pieMenu picks an operation, and then a shape.
type pieMenu struct {
	target, centre, pointer f32.Point // the shape goes under target; centre is kept inside the window
	shapes                  bool      // the second ring is open
	held                    bool      // A is still down
	opened, released        time.Time
}

func (w *Window) pieChord() string {
	addon := settings.DefaultAddon()
	if w.session != nil {
		addon = w.addon
	}
	return actionKeyNames()[addon.ActionKey-settings.KeyShift] + "+A"
}

func (w *Window) openPie(at f32.Point, held bool) {
	if !w.view.area.Contains(at) {
		at = w.view.area.Centre()
	}
	w.pie = &pieMenu{target: at, centre: at, pointer: at, held: held, opened: w.now}
}

// pieKey takes every key while the menu is open. Digits pick a sector.
func (w *Window) pieKey(e key.Event) bool {
	p := w.pie
	if p == nil {
		return false
	}
	switch digit, _ := strconv.Atoi(string(e.Name)); {
	case e.Name == "A" && e.State == key.Press:
		p.released = time.Time{}
	case e.Name == "A":
		p.released = w.now
	case e.State != key.Press:
	case e.Name == key.NameEscape:
		w.pie = nil
	case digit >= 1 && digit <= len(w.sectors()):
		w.choosePie(digit - 1)
	}
	return true
}

func (w *Window) sectors() []operation {
	if !w.pie.shapes {
		return w.operations()
	}
	var sectors []operation
	for _, s := range w.shapes() {
		sectors = append(sectors, operation{s.class, s.title, s.icon})
	}
	return sectors
}

// sectorAt is the one in the pointer's direction, counted clockwise from the right, or -1.
func (p *pieMenu) sectorAt(count int) int {
	way := p.pointer.Sub(p.centre)
	if distance := math.Hypot(float64(way.X), float64(way.Y)); distance < pieInner || distance > pieReach {
		return -1
	}
	return (int(math.Round(math.Atan2(float64(way.Y), float64(way.X))/(2*math.Pi)*float64(count))) + count) % count
}

// choosePie takes a sector, or goes back for -1. The addon gives the selection the operation as soon as
// that is chosen, which turns a wall into a cutter on the way to cutting a door in it. Here that happens
// only on going back without a shape.
func (w *Window) choosePie(sector int) {
	switch p := w.pie; {
	case sector >= 0 && !p.shapes:
		w.addon.Operation, p.shapes = int64(sector), true
	case sector >= 0:
		w.pie = nil
		w.addShape(w.shapes()[sector], p.target)
	case p.shapes:
		if n, ok := w.editableNode(); ok && n.Is(model.CSGShape) {
			w.change("operation", edit.Set(edit.Target{Node: n.Path(), Property: "operation"},
				edit.Plain(tscn.MakeInt(w.addon.Operation))))
		}
		p.shapes = false
	default:
		w.pie = nil
	}
	w.host.Invalidate()
}

func (w *Window) followPie(f frame) {
	p := w.pie
	filter := pointer.Filter{Target: p, Kinds: pointer.Move | pointer.Drag | pointer.Press}
	for e, ok := f.Event(filter); ok && w.pie != nil; e, ok = f.Event(filter) {
		if e, ok := e.(pointer.Event); ok && e.Kind != pointer.Cancel {
			p.pointer = e.Position.Div(f.Scale())
			if e.Kind == pointer.Press && e.Buttons == pointer.ButtonPrimary {
				w.choosePie(p.sectorAt(len(w.sectors())))
			} else if e.Kind == pointer.Press {
				w.choosePie(-1)
			}
			w.view.pointer = p.pointer
		}
	}
	if w.pie == nil || !p.held || p.released.IsZero() {
		return
	}
	if due := p.released.Add(keyRepeatGap); f.Now.Before(due) {
		f.Execute(op.InvalidateCmd{At: due})
		return
	}
	p.held = false
	if p.released.Sub(p.opened) > pieHold && p.sectorAt(len(w.sectors())) >= 0 {
		w.choosePie(p.sectorAt(len(w.sectors())))
	}
}

func (w *Window) drawPie(f frame) {
	if w.pie != nil {
		w.followPie(f)
	}
	p := w.pie
	if p == nil {
		return
	}
	f.Clipped(f.Window, func(f frame) { event.Op(f.Ops, p) })
	p.centre = widget.Around(p.target, pieOuter+theme.Gap).Within(f.Window).Centre()
	sectors := w.sectors()
	lit, turn := p.sectorAt(len(sectors)), 2*math.Pi/float64(len(sectors))
	at := func(angle, radius float64) f32.Point {
		return p.centre.Add(f32.Pt(float32(radius*math.Cos(angle)), float32(radius*math.Sin(angle))))
	}
	f.Disc(p.centre, pieOuter+2, theme.Faded(f.Palette.Window, 235))
	for i, sector := range sectors {
		const steps, gap = 16, 1.5
		var outline []f32.Point
		for side, radius := range []float64{pieOuter, pieInner} {
			for step := range steps + 1 {
				outline = append(outline,
					at(float64(i)*turn+float64(1-2*side)*(float64(step)/steps-0.5)*(turn-2*gap/radius), radius))
			}
		}
		surface, ink := f.Raised, f.Text
		if i == lit {
			surface, ink = f.Accent, f.OnAccent
		}
		f.Polygon(surface, outline...)
		middle := at(float64(i)*turn, (pieInner+pieOuter)/2+3)
		f.Mark("pie."+sector.id, widget.Around(middle, theme.Pad))
		f.Icon(widget.Around(middle.Sub(f32.Pt(0, 9)), theme.Pad), sector.icon, ink)
		f.Label(widget.At(middle.X-44, middle.Y+2, 88, 18), sector.title, style{
			Colour: ink, Size: theme.TextSize - 1, Align: text.Middle,
		})
	}
	centre := widget.Icon(icons.NavigationClose)
	if p.shapes {
		centre = w.operations()[w.addon.Operation].icon
	}
	f.Icon(widget.Around(p.centre, theme.Pad), centre, f.Muted)
}
