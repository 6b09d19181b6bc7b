package widget

import (
	"math"
	"strconv"

	"gioui.org/io/event"
	"gioui.org/io/pointer"

	"github.com/scenescope/scenescope/ui/internal/theme"
)

const scrollbarWidth = 10

// scroll outlives its list, so that a tab comes back as it was left. A float64 stays exact over a
// million rows.
type scroll struct {
	offset, content float64
	reveal          int // a row to bring into view, plus one
}

// Scrolls holds scroll positions by the id of their list.
type Scrolls map[string]*scroll

func (k *Kit) scroll(id string) *scroll {
	if k.Scrolls[id] == nil {
		k.Scrolls[id] = &scroll{}
	}
	return k.Scrolls[id]
}

// Reveal scrolls a list to a row when it is next drawn.
func (k *Kit) Reveal(id string, row int) { k.scroll(id).reveal = row + 1 }

// scrolled runs content inside an area that answers to the wheel, with a bar if there is more than fits.
func (f Frame) scrolled(id string, r Rect, s *scroll, content func(Frame)) {
	const far, rowsPerNotch = 1 << 20, 3
	filter := pointer.Filter{Target: s, Kinds: pointer.Scroll, ScrollY: pointer.ScrollRange{Min: -far, Max: far}}
	for e, ok := f.Event(filter); ok; e, ok = f.Event(filter) {
		if wheel, ok := e.(pointer.Event); ok {
			s.offset += float64(f.WheelNotches(wheel.Scroll.Y) * rowsPerNotch * theme.Row)
		}
	}
	hidden := max(0, s.content-float64(r.H()))
	s.offset = max(0, min(s.offset, hidden))
	f.Clipped(r, func(f Frame) {
		event.Op(f.Ops, s)
		content(f)
		if hidden > 0 {
			f.scrollbar(id, r.Right(scrollbarWidth), s, hidden)
		}
	})
}

func (f Frame) scrollbar(id string, track Rect, s *scroll, hidden float64) {
	length := max(theme.Row, track.H()*track.H()/float32(s.content))
	travel := max(1, track.H()-length)
	thumb := At(track.X0, track.Y0+travel*float32(s.offset/hidden), track.W(), length)
	mouse, colour := f.HitArea(id+".bar", track), theme.Faded(f.Faint, 130)
	if mouse.Pressed && !thumb.Contains(mouse.From) {
		s.offset = hidden * float64((mouse.From.Y-track.Y0-length/2)/travel)
	}
	s.offset += hidden * float64(mouse.Moved.Y/travel)
	if mouse.Pressed || mouse.Moved.Y != 0 {
		f.Redraw()
	}
	if mouse.Hovered || mouse.Held {
		colour = f.Muted
	}
	f.Fill(thumb.Inset(3, 2), colour)
}

// List draws the rows that can be seen of a list of any length.
func (f Frame) List(id string, r Rect, rows int, rowHeight float32, row func(f Frame, i int, r Rect)) {
	s, pitch := f.scroll(id), float64(rowHeight)
	s.content = float64(rows) * pitch
	if s.reveal > 0 {
		top := float64(s.reveal-1) * pitch
		nearest := min(top, max(s.offset, top+pitch-float64(r.H())))
		if math.Abs(nearest-s.offset) > 2*pitch { // a jump and not a step, so show the rows on both sides
			nearest = top + pitch - pitch*math.Ceil(float64(r.H())/2/pitch)
		}
		s.offset, s.reveal = nearest, 0
	}
	f.scrolled(id, r, s, func(f Frame) {
		for i := int(s.offset / pitch); i < rows && float64(i)*pitch < s.offset+float64(r.H()); i++ {
			row(f, i, At(r.X0, r.Y0+float32(float64(i)*pitch-s.offset), r.W(), rowHeight))
		}
	})
}

// Row makes row i of a list answer to the pointer, and paints it as hovered or selected.
func (f Frame) Row(list string, i int, r Rect, selected bool) PointerState {
	mouse := f.HitArea(list+"."+strconv.Itoa(i), r)
	if selected {
		f.Fill(r, f.Selected)
	} else if mouse.Hovered {
		f.Fill(r, f.Raised)
	}
	return mouse
}

// Scroll draws content of any height, which cuts its parts off the top of a column.
func (f Frame) Scroll(id string, r Rect, content func(f Frame, column *Rect)) {
	const endless = 1 << 20
	s := f.scroll(id)
	f.scrolled(id, r, s, func(f Frame) {
		top := r.Y0 - float32(s.offset)
		column := At(r.X0, top, r.W(), endless)
		content(f, &column)
		if height := float64(column.Y0 - top); height > s.content+1 || height < s.content-1 {
			s.content = height
			f.Redraw()
		}
	})
}

// ScrollToTop rewinds a list or a scrolled area.
func (k *Kit) ScrollToTop(id string) { k.scroll(id).offset = 0 }

// ScrollBy moves a list down by a distance, or up for a negative one.
func (k *Kit) ScrollBy(id string, distance float32) { k.scroll(id).offset += float64(distance) }
