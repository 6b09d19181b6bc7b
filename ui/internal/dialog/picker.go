package dialog

import (
	"slices"
	"strings"

	"gioui.org/io/key"
	"gioui.org/text"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"github.com/scenescope/scenescope/ui/internal/session"
	"github.com/scenescope/scenescope/ui/internal/theme"
	"github.com/scenescope/scenescope/ui/internal/widget"
)

// Choice is a line of a [Picker].
type Choice struct {
	// ID is searched too, so that English words work in any language.
	ID, Title, Note string
	Icon            widget.Icon
	Run             func()
}

// Picker finds one of many choices by parts of its name.
type Picker struct {
	// Typed, if set, makes a last choice of the text that has been typed.
	Typed func(query string) Choice

	hint        string
	choices     []Choice
	found       []Choice // those that match the query, or nil if that is not known
	empty       string   // is shown in place of an empty list
	query       string
	highlighted int
	opened      bool
	closed      bool
}

const pickerID = "picker"

// NewPicker shows a hint until something is typed.
func NewPicker(hint string, choices []Choice) *Picker { return &Picker{hint: hint, choices: choices} }

// NewPalette lists the commands that can run now.
func NewPalette(s *session.Session) *Picker {
	var choices []Choice
	for _, c := range s.Registry {
		if c.IsEnabled() {
			choices = append(choices, Choice{ID: c.ID, Title: c.Title, Note: c.Shortcut(), Run: func() { s.Run(c.ID) }})
		}
	}
	return NewPicker(s.Tr("Type a command"), choices)
}

// Width implements [session.Dialog].
func (*Picker) Width() float32 { return usualWidth }

// Closed implements [session.Dialog].
func (p *Picker) Closed() bool { return p.closed }

// Key implements [session.Dialog].
func (p *Picker) Key(name key.Name) { p.closed = p.closed || name == key.NameEscape }

// matches has the choices that hold every word of the query: an exact match first, then those that start with it.
func (p *Picker) matches() []Choice {
	words := strings.Fields(strings.ToLower(p.query))
	found := slices.DeleteFunc(slices.Clone(p.choices), func(c Choice) bool {
		searched := strings.ToLower(c.Title + " " + c.ID)
		return slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(searched, word) })
	})
	query := strings.Join(words, " ")
	rank := func(c Choice) int {
		switch title := strings.ToLower(c.Title); {
		case title == query || c.ID == query:
			return 0
		case strings.HasPrefix(title, query):
			return 1
		}
		return 2
	}
	slices.SortStableFunc(found, func(a, b Choice) int { return rank(a) - rank(b) })
	if p.Typed != nil && len(words) > 0 {
		found = append(found, p.Typed(strings.TrimSpace(p.query)))
	}
	return found
}

// Layout implements [session.Dialog].
func (p *Picker) Layout(f widget.Frame, column *widget.Rect) {
	const mostRows = 14
	if !p.opened {
		p.opened = true
		f.Focus(pickerID + ".query")
		f.ScrollToTop(pickerID)
	}
	field := widget.TextField{Value: p.query, Hint: p.hint, Icon: icons.ActionSearch}
	typed := f.TextField(pickerID+".query", column.Top(theme.Bar), field)
	if typed.Changed {
		p.query, p.highlighted, p.found = typed.Text, 0, nil
	}
	if p.found == nil {
		p.found = p.matches()
	}
	found := p.found
	p.highlighted = max(0, min(p.highlighted-typed.Step, len(found)-1))
	if typed.Step != 0 || typed.Changed {
		f.Reveal(pickerID, p.highlighted)
	}
	chosen := typed.Entered && len(found) > 0
	column.Top(theme.Pad)
	if len(p.choices) == 0 && p.empty != "" {
		f.Label(column.Top(theme.Row), p.empty, widget.Style{Colour: f.Faint, Align: text.Middle})
	}
	area := column.Top(theme.Row * float32(min(len(found), mostRows, int(column.H()/theme.Row))))
	f.List(pickerID, area, len(found), theme.Row, func(f widget.Frame, i int, r widget.Rect) {
		if f.Row(pickerID, i, r, i == p.highlighted).Clicked {
			p.highlighted, chosen = i, true
		}
		r = r.Inset(theme.Pad+theme.Gap, 0)
		if found[i].Icon != nil {
			f.Icon(r.Left(theme.IconSize), found[i].Icon, f.Muted)
			r.Left(theme.Pad)
		}
		note := widget.Style{Colour: f.Muted, Align: text.End, Path: true}
		noteWidth := min(f.Measure(found[i].Note, note), max(r.W()/3, r.W()-f.Measure(found[i].Title, widget.Style{})))
		f.Label(r.Right(noteWidth), found[i].Note, note)
		f.Label(r, found[i].Title, widget.Style{Path: true})
	})
	p.closed = p.closed || chosen || typed.Entered || typed.Escaped
	if chosen {
		found[p.highlighted].Run()
	}
}
