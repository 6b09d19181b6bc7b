// Package widget is the controls that the window is made of. It knows nothing of scenes.
//
// Controls are functions of a [Frame] that draw into a [Rect] and give back what the user did. What must
// outlive a frame, such as a drag or a scroll position, is kept in the [Kit] under the control's id. All
// rectangles are in window coordinates, so a menu knows where to open and a test knows where to click.
package widget

import (
	"image"
	"maps"
	"math"
	"sync"

	"gioui.org/f32"
	"gioui.org/io/event"
	"gioui.org/io/pointer"
	"gioui.org/layout"
	"gioui.org/op"
	"gioui.org/op/clip"
	"gioui.org/text"

	"github.com/scenescope/scenescope/ui/internal/painter"
	"github.com/scenescope/scenescope/ui/internal/theme"
	"github.com/scenescope/scenescope/ui/internal/typeset"
)

// Kit is what the controls of one window share.
type Kit struct {
	theme.Palette
	// EditPending keeps a number that has just been changed on show until the scene has caught up with it.
	EditPending bool
	Type        *typeset.Setter
	// Scrolls holds the position of every list. Each tab of the window swaps in its own.
	Scrolls Scrolls
	// WheelNotches turns a scroll event's distance into notches of a wheel, which each system counts differently.
	WheelNotches func(distance float32) float32

	painter  painter.Painter
	shaper   func() *text.Shaper // for text fields, which Gio's editor runs
	controls map[string]*control
	frame    int
	input    layout.Context // of the newest frame

	typing    *control // the one with the keyboard, if any
	focused   *control // the one that Tab has stopped at, if that takes no text
	wantKeys  string   // the id of the one that is to get it
	wantSince int      // the frame in which that was asked
	tabStops  []string // the ids of this frame's text fields and numbers, in order
	dragged   *control
	tip       tooltip
	menus     []*menu
}

// NewKit makes a kit. Without system fonts, text looks the same on every machine.
func NewKit(p painter.Painter, systemFonts bool) *Kit {
	return &Kit{
		Palette:      theme.Dark(),
		Type:         typeset.New(systemFonts),
		Scrolls:      Scrolls{},
		WheelNotches: func(distance float32) float32 { return distance / 20 },
		painter:      p,
		shaper:       sync.OnceValue(func() *text.Shaper { return editorShaper(systemFonts) }),
		controls:     map[string]*control{},
	}
}

// Frame is a kit during one frame.
type Frame struct {
	layout.Context
	*Kit
	// Window is the whole window, and Visible the part that is not clipped off here.
	Window, Visible Rect
}

// Draw runs content for one frame, and then draws the open menus and the tooltip over it.
func (k *Kit) Draw(gtx layout.Context, content func(Frame)) {
	k.frame++
	k.input = gtx
	size := gtx.Constraints.Max
	f := Frame{Context: gtx, Kit: k}
	f.Window = At(0, 0, float32(size.X)/f.Scale(), float32(size.Y)/f.Scale())
	f.Visible = f.Window
	k.painter.Begin(gtx.Ops, size)
	defer k.painter.End()
	defer clip.Rect{Max: size}.Push(gtx.Ops).Pop()
	event.Op(gtx.Ops, k)
	f.blurOnPressElsewhere()
	f.followTab()
	k.tip.text, k.tabStops = "", k.tabStops[:0]
	content(f)
	if k.frame > k.wantSince+1 { // no control has that id
		k.wantKeys = ""
	}
	f.drawMenus()
	f.drawTooltip()
	maps.DeleteFunc(k.controls, func(_ string, c *control) bool { return c.frame != k.frame })
	if k.typing != nil && k.typing.frame != k.frame {
		k.CommitTyping()
	}
	if k.focused != nil && (k.focused.frame != k.frame || k.typing != nil) {
		k.focused = nil
	}
	if k.dragged != nil && k.dragged.frame != k.frame {
		k.dragged = nil
	}
}

func (f Frame) blurOnPressElsewhere() {
	for {
		e, ok := f.Event(pointer.Filter{Target: f.Kit, Kinds: pointer.Press})
		if !ok {
			return
		}
		f.focused = nil
		if press, ok := e.(pointer.Event); ok && f.typing != nil && !f.typing.area.Contains(f.point(press.Position)) {
			f.CommitTyping()
		}
	}
}

// Typing reports whether a text field has the keyboard, so that letters are no shortcuts.
func (k *Kit) Typing() bool { return k.typing != nil || k.wantKeys != "" }

// Find gives the visible area of the control with an id in the last frame.
func (k *Kit) Find(id string) (Rect, bool) {
	if c := k.controls[id]; c != nil && !c.area.Empty() {
		return c.area, true
	}
	return Rect{}, false
}

// Mark names an area that handles its own input, so that Find can find it.
func (f Frame) Mark(id string, r Rect) { f.control(id, r) }

// Redraw asks for another frame, because something that was drawn earlier in this one has changed.
func (f Frame) Redraw() { f.Execute(op.InvalidateCmd{}) }

// Scale is the number of real pixels in a device-independent one.
func (f Frame) Scale() float32 {
	if f.Metric.PxPerDp == 0 {
		return 1
	}
	return f.Metric.PxPerDp
}

func (f Frame) px(v float32) int { return int(math.Round(float64(v * f.Scale()))) }

// Pixels snaps a rectangle to real pixels.
func (f Frame) Pixels(r Rect) image.Rectangle {
	return image.Rectangle{
		Min: image.Pt(f.px(r.X0), f.px(r.Y0)), Max: image.Pt(f.px(max(r.X0, r.X1)), f.px(max(r.Y0, r.Y1))),
	}
}

func (f Frame) point(pixels f32.Point) f32.Point { return pixels.Div(f.Scale()) }

// Shows reports whether any of an area can be seen.
func (f Frame) Shows(r Rect) bool { return !f.Visible.Intersect(r).Empty() }

// Clipped draws content cut off at the edges of an area.
func (f Frame) Clipped(r Rect, content func(Frame)) {
	f.Visible = f.Visible.Intersect(r)
	f.painter.Clip(f.Pixels(r), func() { content(f) })
}

// Behind draws content, and then a background beneath it, for which the content's size is needed.
func (f Frame) Behind(content, background func()) { f.painter.Behind(content, background) }
