// Package typeset turns lines of text into masks to paint through.
package typeset

import (
	"bytes"
	"image"
	"io"
	"log"
	"os"
	"sort"
	"strings"
	"unicode/utf8"

	"eliasnaur.com/font/roboto/robotomedium"
	"eliasnaur.com/font/roboto/robotoregular"
	"github.com/go-text/typesetting/di"
	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/fontscan"
	"github.com/go-text/typesetting/segmenter"
	"github.com/go-text/typesetting/shaping"
	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/math/fixed"
)

// Face is one of the built-in fonts. Chinese, Japanese and Korean come from the system's.
type Face uint8

// The faces.
const (
	Regular Face = iota
	Medium
	Mono
)

// Data is the face's font file.
func (f Face) Data() []byte { return [...][]byte{robotoregular.TTF, robotomedium.TTF, gomono.TTF}[f] }

// Style is a face at a size in pixels.
type Style struct {
	Face Face
	Size int
}

// Setter sets lines, and remembers those that were used lately. It is for one goroutine.
type Setter struct {
	faces       [Mono + 1]*font.Face
	systemFonts bool
	system      *fontscan.FontMap // made on first need, since scanning the fonts takes a while
	fallbacks   []string

	shaper      shaping.HarfbuzzShaper
	splitter    shaping.Segmenter
	breaker     segmenter.Segmenter
	wanted      Face
	lines, past map[lineKey]*Line
}

type lineKey struct {
	text string
	Style
}

// Line is shaped text.
type Line struct {
	runes []rune
	runs  []shaping.Output
	// stops has the width up to each rune, and then the whole width.
	stops []float32
	mask  *image.Alpha
}

// New loads the built-in fonts. Without system fonts, text looks the same on every machine.
func New(systemFonts bool) *Setter {
	s := &Setter{systemFonts: systemFonts, lines: map[lineKey]*Line{}}
	for face := range s.faces {
		s.faces[face], _ = font.ParseTTF(bytes.NewReader(Face(face).Data())) // a test reads them all
	}
	return s
}

// Prefer names the font families to try first for what the built-in ones lack. One Han character is drawn
// differently in Chinese and in Japanese.
func (s *Setter) Prefer(families ...string) {
	s.fallbacks, s.past = families, nil
	clear(s.lines)
}

// ResolveFace picks the font for a character.
func (s *Setter) ResolveFace(r rune) *font.Face {
	for _, face := range []*font.Face{s.faces[s.wanted], s.faces[Mono]} {
		if _, has := face.NominalGlyph(r); has || r < ' ' {
			return face
		}
	}
	if s.systemFonts && s.system == nil {
		s.system = fontscan.NewFontMap(log.New(io.Discard, "", 0))
		cache, err := os.UserCacheDir()
		if err != nil {
			cache = os.TempDir()
		}
		s.systemFonts = s.system.UseSystemFonts(cache) == nil
	}
	if s.systemFonts {
		s.system.SetQuery(fontscan.Query{Families: append(s.fallbacks, fontscan.SansSerif)})
		if face := s.system.ResolveFace(r); face != nil {
			return face
		}
	}
	return s.faces[s.wanted]
}

// Covers reports whether some font has every character of a text.
func (s *Setter) Covers(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool {
		_, has := s.ResolveFace(r).NominalGlyph(r)
		return !has
	})
}

// Line shapes a text on one line.
func (s *Setter) Line(text string, style Style) *Line {
	const remembered = 2000
	key := lineKey{text, style}
	line := s.lines[key]
	if line != nil {
		return line
	}
	line = s.past[key]
	if line == nil {
		line = s.shape(text, style)
	}
	if len(s.lines) >= remembered {
		s.past, s.lines = s.lines, map[lineKey]*Line{}
	}
	// A copy, since the text may be a piece of a large file.
	s.lines[lineKey{strings.Clone(text), style}] = line
	return line
}

func (s *Setter) shape(text string, style Style) *Line {
	line := &Line{runes: []rune(text)}
	for i, r := range line.runes {
		line.runes[i] = max(r, ' ')
	}
	line.stops, s.wanted = make([]float32, len(line.runes)+1), style.Face
	if text == "" {
		return line
	}
	for _, run := range s.splitter.Split(shaping.Input{
		Text: line.runes, RunEnd: len(line.runes), Direction: di.DirectionLTR, Size: fixed.I(style.Size),
	}, s) {
		shaped := s.shaper.Shape(run)
		line.runs = append(line.runs, shaped)
		for _, glyph := range shaped.Glyphs {
			line.stops[glyph.TextIndex()+1] += pixels(glyph.Advance)
		}
	}
	for i := range line.runes {
		line.stops[i+1] += line.stops[i]
	}
	return line
}

func pixels(n fixed.Int26_6) float32 { return float32(n) / 64 }

// Width is in pixels.
func (l *Line) Width() float32 { return l.stops[len(l.runes)] }

// WidthTo is the width of the first characters.
func (l *Line) WidthTo(characters int) float32 { return l.stops[max(0, min(characters, len(l.runes)))] }

// fitting is the number of characters from start on that fit in a width.
func (l *Line) fitting(start int, width float32) int {
	return sort.Search(len(l.runes)-start, func(i int) bool { return l.stops[start+i+1]-l.stops[start] > width })
}

// Fit is Line, cut short with an ellipsis if it is wider than a width.
func (s *Setter) Fit(text string, style Style, width float32) *Line {
	line := s.Line(text, style)
	if line.Width() <= width {
		return line
	}
	return s.Line(string(line.runes[:line.fitting(0, width-s.Line("…", style).Width())])+"…", style)
}

// FitPath is Line for a path. One that is too wide loses its middle, so that the name at its end stays whole.
func (s *Setter) FitPath(path string, style Style, width float32) *Line {
	line := s.Line(path, style)
	if line.Width() <= width {
		return line
	}
	room := width - s.Line("…", style).Width()
	tail := utf8.RuneCountInString(path[:max(0, strings.LastIndexAny(path, `/\`))])
	tailWidth := func() float32 { return line.Width() - line.WidthTo(tail) }
	if tailWidth() > room { // the name itself is too long, and is cut in its middle
		if strings.ContainsAny(path, `/\`) {
			return s.FitPath(string(line.runes[tail+1:]), style, width)
		}
		for tail < len(line.runes) && tailWidth() > room/2 {
			tail++
		}
	}
	head := min(tail, line.fitting(0, room-tailWidth()))
	return s.Line(string(line.runes[:head])+"…"+string(line.runes[tail:]), style)
}

// Wrap breaks a text into lines no wider than a width.
func (s *Setter) Wrap(text string, style Style, width float32) (lines []*Line) {
	for paragraph := range strings.SplitSeq(text, "\n") {
		whole := s.Line(paragraph, style)
		if whole.Width() <= width {
			lines = append(lines, whole)
			continue
		}
		breaks := make([]bool, len(whole.runes)+1)
		s.breaker.Init(whole.runes)
		for words := s.breaker.LineIterator(); words.Next(); {
			breaks[words.Line().Offset+len(words.Line().Text)] = true
		}
		for start := 0; start < len(whole.runes); {
			limit := start + max(1, whole.fitting(start, width))
			if limit < len(whole.runes) && whole.runes[limit] == ' ' {
				limit++
			}
			end := limit
			for end > start && !breaks[end] {
				end--
			}
			if end == start { // one word is wider than the line
				end = limit
			}
			lines = append(lines, s.Line(strings.TrimRight(string(whole.runes[start:end]), " "), style))
			start = end
		}
	}
	return lines
}
