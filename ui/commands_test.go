package ui

import (
	"image"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"gioui.org/layout"
	"gioui.org/op"

	"github.com/scenescope/scenescope/app/document"
	"github.com/scenescope/scenescope/app/settings"
	"github.com/scenescope/scenescope/assets"
)

// cancellingHost cancels every file dialog.
type cancellingHost struct{}

func (cancellingHost) Invalidate()                                    {}
func (cancellingHost) Quit()                                          {}
func (cancellingHost) Choose(_ FileRequest, done func(string, error)) { done("", nil) }

func testWindow(t *testing.T) *Window {
	w := New(cancellingHost{}, Options{Settings: settings.Default(), Repeatable: true})
	t.Cleanup(func() { _ = w.Close() }) // the settings are saved nowhere
	return w
}

// drawUntilShown draws at the least size until the document's work and a first picture have arrived.
func drawUntilShown(t *testing.T, w *Window) {
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(time.Millisecond) {
		w.Layout(layout.Context{Ops: new(op.Ops), Constraints: layout.Exact(image.Pt(800, 520))})
		if !w.active.IsOpen() || !w.active.State().Busy && w.active.View.Shown.Image != nil && w.shared.Drained() {
			return
		}
	}
	t.Fatal("nothing was shown")
}

func TestEveryCommandRunsWhateverIsSelected(t *testing.T) {
	for _, selected := range []string{
		"nothing open", "", "Courtyard", "Courtyard/Grove", "Courtyard/Grove/Tree_1", "Courtyard/Walls/Gate",
	} {
		t.Run(selected, func(t *testing.T) {
			t.Parallel()
			w, ran := testWindow(t), 0
			for _, c := range w.active.Registry {
				startAfresh(t, w, selected)
				if w.active.Registry.Get(c.ID).IsEnabled() {
					ran++
				}
				w.active.Run(c.ID)
				drawUntilShown(t, w)
				// The window of a test has no system fonts.
				expected := regexp.MustCompile(`root|no shape|^No font here can show (Chinese|Japanese|Korean)`)
				if len(w.toasts) > 0 && w.toasts[0].failure && !expected.MatchString(w.toasts[0].text) {
					t.Errorf("%s: %s", c.ID, w.toasts[0].text)
				}
			}
			if ran < 15 {
				t.Errorf("only %d commands could be run", ran)
			}
		})
	}
}

// startAfresh leaves the unchanged courtyard as the only tab, with the node at a path selected.
func startAfresh(t *testing.T, w *Window, selected string) {
	w.dialog, w.toasts = nil, nil
	for _, open := range slices.Clone(w.tabs) {
		if open.State().Dirty || open.State().Origin.Name() != "courtyard.tscn" || open != w.tabs[0] {
			w.closeTab(open)
		}
	}
	if selected == "nothing open" {
		for len(w.tabs) > 0 {
			w.closeTab(w.active)
		}
	} else if len(w.tabs) == 0 {
		w.OpenSample(assets.SampleList()[1], document.Options{})
	}
	drawUntilShown(t, w)
	w.active.SelectPath(selected)
	w.applyActions()
}

func TestIdsAndKeysAreUniqueAndNoMenuIsEmpty(t *testing.T) {
	w, seen := testWindow(t), map[string]bool{}
	for _, c := range w.active.Registry {
		for _, name := range append(strings.Fields(c.Keys), c.ID) {
			if seen[name] && name != "Delete" { // that deletes a node, or else an entity
				t.Errorf("%s is used twice", name)
			}
			seen[name] = true
		}
	}
	for _, menu := range w.active.menus() {
		for _, item := range menu.items() {
			if item.More != nil && !item.Disabled && len(item.More()) == 0 {
				t.Errorf("the submenu %s is empty", item.Label)
			}
		}
	}
}
