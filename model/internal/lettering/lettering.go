// Package lettering works out the room that text takes in Godot's default font, with no font at hand.
// ASCII has that font's measures, and other characters a guess.
package lettering

import (
	"math"
	"strings"
	"unicode"
)

// The font's measures, in units of which an em has 2048.
const (
	em              = 2048
	ascent, descent = 2189, 600
	// How far letters reach above the baseline, like "o", "H" and "l", and below it, like "p".
	shortTop, capitalTop, tallTop, tailDepth = 1140, 1462, 1556, 492
)

// Alignments, numbered as in Godot: left or top, centre, and right or bottom.
const (
	start = iota
	centre
	end
)

// Style is how text is laid out. Lengths are in pixels.
type Style struct {
	FontSize, LineSpacing float32
	WrapWidth             float32 // 0 for no wrapping
	Horizontal, Vertical  int64
	// Tight measures the letters themselves, and not the lines that they stand in.
	Tight bool
}

// Rect is a rectangle in pixels, with Y up.
type Rect struct {
	Min, Max [2]float32
	// Text is the line that stands in it.
	Text string
}

// Lines gives a rectangle for each line, around the text's anchor. A blank line has one of no width, or none if tight.
func Lines(text string, style Style) (rects []Rect) {
	var lines []string
	for paragraph := range strings.Lines(text) { // a line break at the very end adds no line
		lines = style.appendWrapped(lines, strings.TrimRight(paragraph, "\r\n"))
	}
	above := ceil(style.pixels(ascent))
	step := above + ceil(style.pixels(descent)) + style.LineSpacing
	top := share(style.Vertical) * (float32(float32(len(lines))*step) - style.LineSpacing)
	for _, line := range lines {
		width := style.width(line)
		left := float32(-share(style.Horizontal) * width)
		rect := Rect{[2]float32{left, top - step}, [2]float32{left + width, top}, line}
		if low, high := reach(line); style.Tight {
			rect.Min[1], rect.Max[1] = top-above-style.pixels(low), top-above+style.pixels(high)
		}
		top -= step
		if width > 0 || !style.Tight {
			rects = append(rects, rect)
		}
	}
	return rects
}

// share is how much of the text lies before its anchor.
func share(alignment int64) float32 {
	switch alignment {
	case start:
		return 0
	case end:
		return 1
	}
	return 0.5
}

func (s Style) pixels(units int) float32 { return float32(float32(units) * s.FontSize / em) }

func ceil(x float32) float32 { return float32(math.Ceil(float64(x))) }

// width is in whole pixels. Small text is placed between pixels, and so is rounded up.
func (s Style) width(line string) float32 {
	const largestSmall = 20
	if s.FontSize <= largestSmall {
		return ceil(s.pixels(advance(line)))
	}
	return float32(math.Round(float64(s.pixels(advance(line)))))
}

func (s Style) appendWrapped(lines []string, paragraph string) []string {
	from, to, units := 0, 0, 0
	for word := range strings.SplitAfterSeq(paragraph, " ") {
		if s.WrapWidth > 0 && to > from && s.pixels(units+advance(strings.TrimSuffix(word, " "))) > s.WrapWidth {
			lines, from, units = append(lines, strings.TrimRight(paragraph[from:to], " ")), to, 0
		}
		to, units = to+len(word), units+advance(word)
	}
	return append(lines, paragraph[from:])
}

// reach is how far a line's letters go below and above the baseline.
func reach(line string) (low, high int) {
	if strings.ContainsAny(line, "gjpqyJQ(),;[]{}|_") {
		low = tailDepth
	}
	switch {
	case strings.ContainsAny(line, "bdfhijkl"):
		return low, tallTop
	case strings.Trim(line, " acegmnopqrsuvwxyz.,:;-_") != "":
		return low, capitalTop
	}
	return low, shortTop
}

// asciiAdvances starts at the space. The font has no kerning.
var asciiAdvances = [...]int{
	532, 564, 892, 1323, 1171, 1769, 1514, 497, 649, 649, 1122, 1171, 557, 659, 561, 799,
	1171, 1171, 1171, 1171, 1171, 1171, 1171, 1171, 1171, 1171, 561, 561, 1171, 1171, 1171, 931,
	1837, 1354, 1350, 1298, 1501, 1143, 1091, 1486, 1539, 625, 614, 1307, 1113, 1887, 1604, 1612,
	1259, 1612, 1308, 1126, 1157, 1521, 1276, 1936, 1275, 1212, 1179, 674, 799, 674, 1171, 870,
	655, 1188, 1275, 1017, 1275, 1180, 741, 1135, 1301, 571, 571, 1173, 571, 1954, 1301, 1250,
	1275, 1275, 884, 997, 810, 1301, 1094, 1670, 1128, 1096, 980, 788, 1127, 788, 1171,
}

func advance(text string) (units int) {
	for _, r := range text {
		switch {
		case r >= ' ' && r <= '~':
			units += asciiAdvances[r-' ']
		case r == '\r' || unicode.Is(unicode.Mn, r):
		case unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul):
			units += em
		case unicode.IsUpper(r):
			units += asciiAdvances['A'-' ']
		default:
			units += asciiAdvances['a'-' ']
		}
	}
	return units
}
