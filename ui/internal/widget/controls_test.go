package widget_test

import (
	"slices"
	"testing"

	"gioui.org/f32"
	"gioui.org/io/input"
	"gioui.org/io/key"

	"github.com/scenescope/scenescope/ui/internal/uitest"
	"github.com/scenescope/scenescope/ui/internal/widget"
)

// form has a text field that is about whichever owner is current, and a button.
type form struct {
	owner     string
	hidden    bool
	committed []string
	clicks    int
}

func (m *form) layout(f widget.Frame) {
	if owner := m.owner; !m.hidden {
		commit := func(text string) { m.committed = append(m.committed, owner+"="+text) }
		f.TextField("name", widget.At(0, 0, 200, 24), widget.TextField{Value: "old", Commit: commit})
	}
	f.TextField("other", widget.At(0, 30, 200, 24), widget.TextField{})
	if f.Button("button", widget.At(0, 60, 200, 24), widget.Button{Label: "Go"}) {
		m.clicks++
	}
}

func TestTypedTextIsCommittedOnceToWhatItWasTypedFor(t *testing.T) {
	for name, leave := range map[string]func(*uitest.Driver, *form){
		"Enter": func(d *uitest.Driver, _ *form) { d.Key(key.NameReturn) },
		"Tab": func(d *uitest.Driver, _ *form) {
			d.Send(input.SystemEvent{Event: key.Event{Name: key.NameTab}})
		},
		"a click":         func(d *uitest.Driver, _ *form) { d.Click("button") },
		"another field":   func(d *uitest.Driver, _ *form) { d.Click("other") },
		"the window asks": func(d *uitest.Driver, _ *form) { d.Kit.CommitTyping() },
		"it goes away":    func(_ *uitest.Driver, m *form) { m.hidden = true },
	} {
		t.Run(name, func(t *testing.T) {
			m := &form{owner: "first"}
			d := uitest.New(t, m.layout)
			d.Click("name")
			d.Type("new")
			m.owner = "second"
			d.Frame()
			if !d.Kit.HasUncommittedText() {
				t.Error("the text does not count as uncommitted")
			}
			leave(d, m)
			d.Frame()
			d.Kit.CommitTyping()
			if !slices.Equal(m.committed, []string{"first=new"}) {
				t.Errorf("committed %q", m.committed)
			}
		})
	}
}

func TestEscapeAndUnchangedTextCommitNothing(t *testing.T) {
	m := &form{}
	d := uitest.New(t, m.layout)
	d.Click("name")
	d.Type("new")
	d.Key(key.NameEscape)
	d.Click("name")
	d.Key(key.NameReturn)
	if len(m.committed) > 0 || d.Kit.Typing() {
		t.Errorf("committed %q; still typing: %v", m.committed, d.Kit.Typing())
	}
}

func TestANumberIsDraggedTypedAndCancelled(t *testing.T) {
	var value float64
	var phase widget.Phase
	d := uitest.New(t, func(f widget.Frame) {
		spec := widget.Number{Value: 1, Step: 0.1, Min: 0, Max: 10}
		f.Number("n", widget.At(0, 0, 100, 24), spec, func(v float64, p widget.Phase) { value, phase = v, p })
	})
	expect := func(what string, wantValue float64, wantPhase widget.Phase) {
		t.Helper()
		if value != wantValue || phase != wantPhase {
			t.Errorf("%s gave %v in phase %v", what, value, phase)
		}
	}
	d.Hold(f32.Pt(10, 10), f32.Pt(30, 10))
	expect("a drag", 3, widget.Changing)
	d.Release()
	expect("letting go", 3, widget.Done)
	d.Enter("n", "2*(1,5+1)")
	expect("a sum", 5, widget.Done)
	d.Enter("n", "99")
	expect("too much", 10, widget.Done)
	d.Hold(f32.Pt(10, 10), f32.Pt(30, 10))
	d.Kit.Escape()
	d.Frame()
	if phase != widget.Cancelled {
		t.Errorf("Esc gave phase %v", phase)
	}
}

func TestAMenuSkipsWhatCannotBeChosen(t *testing.T) {
	var chosen string
	item := func(name string, disabled bool) widget.Item {
		return widget.Item{ID: name, Label: name, Disabled: disabled, Run: func() { chosen += name }}
	}
	d := uitest.New(t, func(f widget.Frame) {
		f.Select("select", widget.At(0, 100, 100, 24), "", func() []widget.Item {
			return []widget.Item{item("a", false), {}, item("b", true), item("c", false)}
		})
	})
	d.Click("select", "item.b")
	for _, name := range []key.Name{key.NameDownArrow, key.NameReturn} {
		d.Kit.MenuKey(name)
	}
	if _, open := d.Kit.MenuOpenAt(); chosen != "c" || open {
		t.Errorf("chose %q; still open: %v", chosen, open)
	}
}

func TestAListDrawsOnlyTheRowsThatShow(t *testing.T) {
	var drawn []int
	d := uitest.New(t, func(f widget.Frame) {
		drawn = nil
		f.List("list", widget.At(0, 0, 100, 100), 1_000_000, 20, func(_ widget.Frame, i int, _ widget.Rect) {
			drawn = append(drawn, i)
		})
	})
	d.Kit.Reveal("list", 700_000)
	d.Frame()
	if len(drawn) != 5 || !slices.Contains(drawn, 700_000) {
		t.Errorf("drew %v", drawn)
	}
}
