package widget

import "gioui.org/f32"

// Rect is an area of the window in device-independent pixels. Panes lay themselves out by cutting
// strips off one.
type Rect struct{ X0, Y0, X1, Y1 float32 }

// At is the rectangle with a corner and a size.
func At(x, y, width, height float32) Rect { return Rect{x, y, x + width, y + height} }

// Around is the square that reaches a distance from a centre on each side.
func Around(centre f32.Point, reach float32) Rect {
	return Rect{centre.X - reach, centre.Y - reach, centre.X + reach, centre.Y + reach}
}

// W is the width.
func (r Rect) W() float32 { return r.X1 - r.X0 }

// H is the height.
func (r Rect) H() float32 { return r.Y1 - r.Y0 }

// Centre is the middle.
func (r Rect) Centre() f32.Point { return f32.Pt((r.X0+r.X1)/2, (r.Y0+r.Y1)/2) }

// Contains reports whether a point is inside.
func (r Rect) Contains(p f32.Point) bool {
	return r.X0 <= p.X && p.X < r.X1 && r.Y0 <= p.Y && p.Y < r.Y1
}

// Intersect is the area in both. Its width or height is 0 or less if there is none.
func (r Rect) Intersect(o Rect) Rect {
	return Rect{max(r.X0, o.X0), max(r.Y0, o.Y0), min(r.X1, o.X1), min(r.Y1, o.Y1)}
}

// Empty reports whether there is no area.
func (r Rect) Empty() bool { return r.W() <= 0 || r.H() <= 0 }

// Inset moves the sides in by x, and the top and bottom by y.
func (r Rect) Inset(x, y float32) Rect { return Rect{r.X0 + x, r.Y0 + y, r.X1 - x, r.Y1 - y} }

// Centred is a rectangle of a size in the middle of r.
func (r Rect) Centred(width, height float32) Rect { return r.Inset((r.W()-width)/2, (r.H()-height)/2) }

// Within moves r the least that brings it inside bounds.
func (r Rect) Within(bounds Rect) Rect {
	return At(max(bounds.X0, min(r.X0, bounds.X1-r.W())), max(bounds.Y0, min(r.Y0, bounds.Y1-r.H())), r.W(), r.H())
}

// Top cuts a strip off the top, and gives it. Bottom, Left and Right are alike.
func (r *Rect) Top(height float32) Rect {
	strip := Rect{r.X0, r.Y0, r.X1, min(r.Y0+height, r.Y1)}
	r.Y0 = strip.Y1
	return strip
}

// Bottom cuts a strip off the bottom.
func (r *Rect) Bottom(height float32) Rect {
	strip := Rect{r.X0, max(r.Y1-height, r.Y0), r.X1, r.Y1}
	r.Y1 = strip.Y0
	return strip
}

// Left cuts a strip off the left.
func (r *Rect) Left(width float32) Rect {
	strip := Rect{r.X0, r.Y0, min(r.X0+width, r.X1), r.Y1}
	r.X0 = strip.X1
	return strip
}

// Right cuts a strip off the right.
func (r *Rect) Right(width float32) Rect {
	strip := Rect{max(r.X1-width, r.X0), r.Y0, r.X1, r.Y1}
	r.X1 = strip.X0
	return strip
}

// Column is one of n equal columns with a gap between them.
func (r Rect) Column(i, n int, gap float32) Rect {
	pitch := (r.W() + gap) / float32(n)
	return At(r.X0+float32(i)*pitch, r.Y0, pitch-gap, r.H())
}
