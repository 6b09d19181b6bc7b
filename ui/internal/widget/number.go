package widget

import (
	"go/ast"
	"go/parser"
	"go/token"
	"image/color"
	"math"
	"strconv"
	"strings"

	"gioui.org/io/key"
	"gioui.org/io/pointer"
	"gioui.org/text"

	"github.com/scenescope/scenescope/ui/internal/theme"
)

// Number describes a number to drag sideways, or to click and type.
type Number struct {
	Value float64
	// Min and Max bound it when Min < Max.
	Min, Max float64
	// Step is what one pixel of a drag adds. Zero picks a step to suit the range or the value.
	Step  float64
	Whole bool
	// Stripe, if set, colours the left edge, as for an axis.
	Stripe color.NRGBA
	// Unit is written at the right, where there is room.
	Unit string
}

// Phase is how far the change of a number has got.
type Phase uint8

// The phases.
const (
	Unchanged Phase = iota
	// Changing is a step of a drag, which Done or Cancelled will end.
	Changing
	Done
	Cancelled
)

type numberState struct {
	exact, shown, step      float64 // during a drag: before and after rounding
	dragging, awaitingScene bool
}

// Number draws a number, and calls change with each new value. For typed text that may be after this frame, as
// for [TextField.Commit]. The value means nothing if the phase is Cancelled.
func (f Frame) Number(id string, r Rect, spec Number, change func(value float64, phase Phase)) {
	c := f.control(id, r)
	state := &c.number
	state.awaitingScene = state.awaitingScene && f.EditPending
	if state.dragging || state.awaitingScene {
		spec.Value = state.shown
	}
	if f.typing == c || f.wantKeys == id {
		f.typeNumber(id, r, spec, state, change)
		return
	}
	f.addTabStop(id, r)
	mouse := f.HitAreaWith(id, r, pointer.CursorEastWestResize)
	phase := state.drag(mouse, spec)
	if phase == Changing || phase == Done {
		spec.Value = state.shown
	} else if mouse.Clicked && phase == Unchanged {
		f.Focus(id)
	}
	shown := FormatNumber(spec.Value)
	if mouse.RightClicked {
		f.Copy(shown)
	}
	f.Rounded(r, f.fieldColour(mouse))
	if span := spec.Max - spec.Min; span > 0 && span <= 1000 {
		f.Fill(At(r.X0+2, r.Y1-2, (r.W()-4)*float32((spec.clamp(spec.Value)-spec.Min)/span), 2),
			theme.Faded(f.Accent, 150))
	}
	if spec.Stripe.A != 0 {
		f.Fill(At(r.X0, r.Y0+3, 2, r.H()-6), spec.Stripe)
	}
	r = Rect{r.X0 + theme.Pad - 2, r.Y0, r.X1 - 1, r.Y1}
	for strings.Contains(shown, ".") && !strings.Contains(shown, "e") && f.Measure(shown, Style{}) > r.W() {
		shown = strings.TrimSuffix(shown[:len(shown)-1], ".") // fewer decimals read better than an ellipsis
	}
	f.Run(&r, shown, Style{})
	unit := (Style{Colour: f.Faint, Align: text.End})
	if spec.Unit != "" && f.Measure(spec.Unit, unit)+theme.Gap < r.W() {
		f.Label(r.Inset(theme.Gap-1, 0), spec.Unit, unit)
	}
	if phase != Unchanged {
		change(spec.Value, phase)
	}
}

func (s *numberState) drag(mouse PointerState, spec Number) Phase {
	if mouse.Cancelled {
		s.dragging = false
		return Cancelled
	}
	if !mouse.Dragging && !mouse.Dropped {
		return Unchanged
	}
	if !s.dragging {
		s.exact, s.shown, s.step, s.dragging = spec.clamp(spec.Value), spec.Value, spec.dragStep(), true
	}
	step := s.step
	if mouse.Modifiers.Contain(key.ModShift) {
		step /= 10
	}
	s.exact = spec.clamp(s.exact + float64(mouse.Moved.X)*step)
	if spec.Whole || mouse.Modifiers.Contain(key.ModCtrl) {
		step = 1
	}
	previous := s.shown
	s.shown = spec.clamp(roundTo(s.exact, step))
	switch {
	case mouse.Dropped:
		s.dragging, s.awaitingScene = false, true
		return Done
	case s.shown != previous:
		return Changing
	}
	return Unchanged
}

// roundTo keeps the decimals that a step can change.
func roundTo(value, step float64) float64 {
	scale := math.Pow(10, max(0, math.Ceil(-math.Log10(step)-1e-9)))
	return math.Round(value*scale) / scale
}

func (n Number) clamp(value float64) float64 {
	if n.Min < n.Max {
		return max(n.Min, min(value, n.Max))
	}
	return value
}

func (n Number) dragStep() float64 {
	size := math.Abs(n.Value)
	switch span := n.Max - n.Min; {
	case n.Step != 0:
		return n.Step
	case n.Whole:
		return max(0.125, min(size, 1e4)/150)
	case span > 0 && span <= 1000:
		return min(span/200, max(size/50, 0.005, span/1000))
	case size > 0 && size < 0.1:
		return size / 50
	}
	return max(0.02, size/200)
}

func (f Frame) typeNumber(id string, r Rect, spec Number, state *numberState, change func(float64, Phase)) {
	set := func(value float64) {
		value = spec.clamp(value)
		if spec.Whole {
			value = math.Round(value)
		}
		state.shown, state.awaitingScene = value, true
		change(value, Done)
	}
	typed := f.TextField(id, r, TextField{Value: FormatNumber(spec.Value), Commit: func(text string) {
		if value, ok := Evaluate(text); ok {
			set(value)
		}
	}})
	value, ok := Evaluate(typed.Text)
	if !ok || typed.Step == 0 {
		return
	}
	step := 1.0
	if !spec.Whole {
		step = math.Pow(10, math.Round(math.Log10(5*spec.dragStep())))
	}
	set(math.Round((value+float64(typed.Step)*step)*1e9) / 1e9)
	field := f.controls[id].field
	field.initial = FormatNumber(state.shown)
	field.editor.SetText(field.initial)
}

// FormatNumber shows a whole number in full, and any other to about the precision of a float32.
func FormatNumber(value float64) string {
	if value == math.Trunc(value) && math.Abs(value) < 1e19 {
		return strconv.FormatFloat(value+0, 'f', 0, 64)
	}
	return strconv.FormatFloat(value, 'g', 6, 64)
}

// Evaluate reads a number, or a sum such as "2*(1,5+3)". A comma is a decimal point.
func Evaluate(text string) (float64, bool) {
	text = strings.TrimSpace(strings.NewReplacer(",", ".", "−", "-").Replace(text))
	value, err := strconv.ParseFloat(text, 64)
	if err != nil {
		sum, err := parser.ParseExpr(text)
		if err != nil {
			return 0, false
		}
		value = evaluate(sum)
	}
	return value, math.Abs(value) <= math.MaxFloat32
}

// evaluate gives NaN for anything but arithmetic.
func evaluate(sum ast.Expr) float64 {
	switch sum := sum.(type) {
	case *ast.BasicLit:
		if value, err := strconv.ParseFloat(sum.Value, 64); err == nil {
			return value
		}
	case *ast.Ident:
		if strings.EqualFold(sum.Name, "pi") {
			return math.Pi
		}
	case *ast.ParenExpr:
		return evaluate(sum.X)
	case *ast.UnaryExpr:
		return operate(0, sum.Op, evaluate(sum.X))
	case *ast.BinaryExpr:
		return operate(evaluate(sum.X), sum.Op, evaluate(sum.Y))
	}
	return math.NaN()
}

func operate(a float64, operator token.Token, b float64) float64 {
	switch operator {
	case token.ADD:
		return a + b
	case token.SUB:
		return a - b
	case token.MUL:
		return a * b
	case token.QUO:
		return a / b
	}
	return math.NaN()
}
