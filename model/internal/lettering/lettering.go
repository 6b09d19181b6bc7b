// Package lettering estimates the room that text takes in Godot's default font, with no font at hand.
package lettering

import (
	"strings"
	"unicode"
)

// lineHeight is in ems.
const lineHeight = 1.36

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
}

// Rect is a rectangle in pixels, with Y up.
type Rect struct{ Min, Max [2]float32 }

// Lines gives a rectangle for each line that is not blank, around the text's anchor.
func Lines(text string, style Style) (lines []Rect) {
	var widths []float32
	for paragraph := range strings.SplitSeq(text, "\n") {
		widths = appendWidths(widths, paragraph, style)
	}
	height := lineHeight * style.FontSize
	step := height + style.LineSpacing
	top := share(style.Vertical) * (float32(float32(len(widths))*step) - style.LineSpacing)
	for _, width := range widths {
		if left := float32(-share(style.Horizontal) * width); width > 0 {
			lines = append(lines, Rect{[2]float32{left, top - height}, [2]float32{left + width, top}})
		}
		top -= step
	}
	return lines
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

func appendWidths(widths []float32, paragraph string, style Style) []float32 {
	var line float32
	for word := range strings.SplitAfterSeq(paragraph, " ") {
		var width float32
		for _, r := range word {
			width += float32(advance(r) * style.FontSize)
		}
		if style.WrapWidth > 0 && line > 0 && line+width > style.WrapWidth {
			widths, line = append(widths, line), 0
		}
		line += width
	}
	return append(widths, line)
}

// advance is a character's rough width in ems.
func advance(r rune) float32 {
	switch {
	case r == '\r' || unicode.Is(unicode.Mn, r):
		return 0
	case strings.ContainsRune(" iljI.,:;'!|", r):
		return 0.28
	case strings.ContainsRune("frt()[]-/", r):
		return 0.39
	case strings.ContainsRune("mwMW@%", r):
		return 0.9
	case unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul):
		return 1
	case unicode.IsUpper(r):
		return 0.66
	}
	return 0.58
}
