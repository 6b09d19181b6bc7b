package tool

import (
	"math"
	"strconv"
	"strings"
	"time"

	"gioui.org/f32"
	"gioui.org/io/event"
	"gioui.org/io/key"
	"gioui.org/io/pointer"
	"gioui.org/op"
	"gioui.org/text"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"github.com/scenescope/scenescope/app/settings"
	"github.com/scenescope/scenescope/ui/internal/scenewidget"
	"github.com/scenescope/scenescope/ui/internal/session"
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

// Pie is the addon's pie menu, which picks an operation and then a shape.
type Pie struct {
	*session.Session
	tools *Toolbox

	open                    bool
	target, centre, pointer f32.Point // the shape goes under target; centre is kept inside the window
	shapes                  bool      // the second ring is open
	held                    bool      // A is still down
	opened, released        time.Time
}

type sector struct {
	id, title string
	icon      widget.Icon
}

// NewPie makes a closed menu.
func NewPie(s *session.Session, tools *Toolbox) *Pie { return &Pie{Session: s, tools: tools} }

// chord is the project's to choose.
func (p *Pie) chord() string {
	return settings.ActionKeyNames()[p.Addon.ActionKey-settings.KeyShift] + "+A"
}

// Commands implements [session.CommandSource].
func (p *Pie) Commands() []session.Command {
	return []session.Command{{
		ID: "blockout.pie", Title: p.Tr("Pie menu"), Keys: p.chord(), Enabled: p.HasScene,
		Run: func() { p.openAt(p.View.Area.Centre(), false) },
	}}
}

func (p *Pie) openAt(at f32.Point, held bool) {
	if !p.View.Area.Contains(at) {
		at = p.View.Area.Centre()
	}
	*p = Pie{
		Session: p.Session, tools: p.tools, open: true, target: at, centre: at, pointer: at, held: held, opened: p.Now,
	}
}

// Key opens the menu at the pointer, and then takes every key. Digits pick a sector.
func (p *Pie) Key(e key.Event) bool {
	switch digit, _ := strconv.Atoi(string(e.Name)); {
	case !p.open:
		if e.State != key.Press || session.Chord(e) != p.chord() || p.tools.Busy() {
			return false
		}
		p.openAt(p.View.Pointer, true)
	case e.Name == "A" && e.State == key.Press:
		p.released = time.Time{}
	case e.Name == "A":
		p.released = p.Now
	case e.State != key.Press:
	case e.Name == key.NameEscape:
		p.open = false
	case digit >= 1 && digit <= len(p.sectors()):
		p.choose(digit - 1)
	}
	return true
}

func (p *Pie) sectors() (sectors []sector) {
	family := "operation."
	if p.shapes {
		for _, s := range p.tools.shapes() {
			sectors = append(sectors, sector{s.class, s.title, s.icon})
		}
		return sectors
	}
	titles := scenewidget.OperationTitles(p.Session)
	for i, c := range p.Registry.Matching(family + "*") {
		sectors = append(sectors, sector{strings.TrimPrefix(c.ID, family), titles[i], c.Icon})
	}
	return sectors
}

// choose takes a sector, or goes back for -1. The addon gives the selection the operation as soon as
// that is chosen, which turns a wall into a cutter on the way to cutting a door in it. Here that happens
// only on going back without a shape.
func (p *Pie) choose(sector int) {
	switch {
	case sector >= 0 && !p.shapes:
		p.Addon.Operation, p.shapes = int64(sector), true
	case sector >= 0:
		p.open = false
		p.tools.addShape(p.tools.shapes()[sector], p.target)
	case p.shapes:
		p.Run("blockout.operation")
		p.shapes = false
	default:
		p.open = false
	}
	p.Invalidate()
}

// sectorAt is the one in the pointer's direction, counted clockwise from the right, or -1.
func (p *Pie) sectorAt(count int) int {
	way := p.pointer.Sub(p.centre)
	if distance := math.Hypot(float64(way.X), float64(way.Y)); distance < pieInner || distance > pieReach {
		return -1
	}
	return (int(math.Round(math.Atan2(float64(way.Y), float64(way.X))/(2*math.Pi)*float64(count))) + count) % count
}

func (p *Pie) followPointer(f widget.Frame) {
	filter := pointer.Filter{Target: p, Kinds: pointer.Move | pointer.Drag | pointer.Press}
	for e, ok := f.Event(filter); ok && p.open; e, ok = f.Event(filter) {
		if e, ok := e.(pointer.Event); ok && e.Kind != pointer.Cancel {
			p.pointer = e.Position.Div(f.Scale())
			if e.Kind == pointer.Press && e.Buttons == pointer.ButtonPrimary {
				p.choose(p.sectorAt(len(p.sectors())))
			} else if e.Kind == pointer.Press {
				p.choose(-1)
			}
			p.View.Pointer = p.pointer
		}
	}
	if !p.open || !p.held || p.released.IsZero() {
		return
	}
	if due := p.released.Add(keyRepeatGap); f.Now.Before(due) {
		f.Execute(op.InvalidateCmd{At: due})
		return
	}
	p.held = false
	if p.released.Sub(p.opened) > pieHold && p.sectorAt(len(p.sectors())) >= 0 {
		p.choose(p.sectorAt(len(p.sectors())))
	}
}

// Layout draws the menu over the whole window, if it is open.
func (p *Pie) Layout(f widget.Frame) {
	if p.open {
		p.followPointer(f)
	}
	if !p.open {
		return
	}
	f.Clipped(f.Window, func(f widget.Frame) { event.Op(f.Ops, p) })
	p.centre = widget.Around(p.target, pieOuter+theme.Gap).Within(f.Window).Centre()
	sectors := p.sectors()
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
		surface, colour := f.Raised, f.Text
		if i == lit {
			surface, colour = f.Accent, f.OnAccent
		}
		f.Polygon(surface, outline...)
		middle := at(float64(i)*turn, (pieInner+pieOuter)/2+3)
		f.Mark("pie."+sector.id, widget.Around(middle, theme.Pad))
		f.Icon(widget.Around(middle.Sub(f32.Pt(0, 9)), theme.Pad), sector.icon, colour)
		f.Label(widget.At(middle.X-44, middle.Y+2, 88, 18), sector.title, widget.Style{
			Colour: colour, Size: theme.TextSize - 1, Align: text.Middle,
		})
	}
	centre := widget.Icon(icons.NavigationClose)
	if p.shapes {
		centre = scenewidget.OperationIcon(p.Addon.Operation)
	}
	f.Icon(widget.Around(p.centre, theme.Pad), centre, f.Muted)
}
