// Package screenshots_test drives the whole window with input events, and holds what it shows against the
// pictures in docs/pictures, which are also the manual's. UPDATE_GOLDEN=1 rewrites them.
package screenshots_test

import (
	"image"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"gioui.org/f32"
	"gioui.org/io/event"
	"gioui.org/io/input"
	"gioui.org/io/key"
	"gioui.org/io/pointer"
	"gioui.org/layout"
	"gioui.org/op"
	"gioui.org/unit"

	"github.com/scenescope/scenescope/app/document"
	"github.com/scenescope/scenescope/app/settings"
	"github.com/scenescope/scenescope/assets"
	"github.com/scenescope/scenescope/ui"
)

// patience is how long background work may take before a test gives up. It is no speed target.
const patience = 30 * time.Second

// desk is a window with a user in front of it.
type desk struct {
	t      testing.TB
	window *ui.Window
	prefs  *settings.Settings
	size   image.Point // in real pixels
	scale  float32

	router  input.Router
	ops     op.Ops
	clock   time.Time
	pointer f32.Point
	buttons pointer.Buttons
	held    key.Modifiers

	invalid atomic.Bool
	answers []string // for the next file dialogs; with none left, a dialog cannot open
	quit    bool

	// inputs is all that the user has done, for counting it and for doing it again in a real window.
	inputs []userInput
}

// userInput is an event, a path given to a file dialog, or else some time that passes.
type userInput struct {
	event  event.Event
	dialog ui.FileKind
	path   string
	pause  time.Duration
}

// newDesk opens a window of 1280 by 800 on the welcome page, with nothing remembered.
func newDesk(t testing.TB, adjust ...func(*desk, *ui.Options)) *desk {
	t.Helper()
	d := &desk{t: t, prefs: settings.Default(), size: image.Pt(1280, 800), scale: 1, clock: time.Unix(1e9, 0)}
	options := ui.Options{Settings: d.prefs, Repeatable: true, Version: "test"}
	for _, change := range adjust {
		change(d, &options)
	}
	d.prefs, d.window = options.Settings, ui.New(d, options)
	t.Cleanup(func() {
		if err := d.window.Close(); err != nil {
			t.Error(err)
		}
	})
	d.settle()
	return d
}

func (d *desk) Invalidate() { d.invalid.Store(true) }
func (d *desk) Quit()       { d.quit = true }

func (d *desk) Choose(request ui.FileRequest, done func(string, error)) {
	if len(d.answers) == 0 {
		done("", os.ErrPermission)
		return
	}
	d.inputs = append(d.inputs, userInput{dialog: request.Kind, path: d.answers[0]})
	done(d.answers[0], nil)
	d.answers = d.answers[1:]
}

func (d *desk) frame() {
	d.ops.Reset()
	d.window.Layout(layout.Context{
		Ops: &d.ops, Now: d.clock, Source: d.router.Source(),
		Constraints: layout.Exact(d.size), Metric: unit.Metric{PxPerDp: d.scale, PxPerSp: d.scale},
	})
	d.router.Frame(&d.ops)
}

// settle draws frames until nothing more happens. The window's clock stands still meanwhile.
func (d *desk) settle() {
	d.t.Helper()
	d.until("the window to settle", func() bool {
		due, wanted := d.router.WakeupTime()
		return !d.invalid.Swap(false) && (!wanted || due.After(d.clock)) && d.window.Settled()
	})
}

func (d *desk) until(what string, done func() bool) {
	d.t.Helper()
	for deadline := time.Now().Add(patience); ; time.Sleep(5 * time.Millisecond) {
		d.frame()
		if done() {
			return
		}
		if time.Now().After(deadline) {
			d.t.Fatalf("gave up waiting for %s", what)
		}
	}
}

// wait lets time pass on the window's clock. Work in flight ends first, or the scheduler would decide at
// which of the two times the window sees it.
func (d *desk) wait(time time.Duration) {
	d.t.Helper()
	d.settle()
	d.clock = d.clock.Add(time)
	d.settle()
}

func (d *desk) send(events ...event.Event) {
	for _, e := range events {
		d.inputs = append(d.inputs, userInput{event: e})
		d.router.Queue(e)
		d.frame()
		d.frame()
	}
}

func (d *desk) mouse(kind pointer.Kind) {
	d.send(pointer.Event{
		Kind: kind, Source: pointer.Mouse, Position: d.pointer.Mul(d.scale), Buttons: d.buttons, Modifiers: d.held,
		Time: time.Duration(d.clock.UnixNano()),
	})
}

func (d *desk) shows(id string) bool {
	_, _, shown := d.window.Control(id)
	return shown
}

// at is the middle of a control. One in the inspector is scrolled to.
func (d *desk) at(id string) f32.Point {
	d.t.Helper()
	for notches := -40; !d.shows(id) && notches < 40; notches = max(1, notches+1) {
		d.moveTo(f32.Pt(float32(d.size.X)/d.scale-14, 300))
		d.wheel(float32(min(notches, 2)))
	}
	x, y, shown := d.window.Control(id)
	if !shown {
		d.t.Fatalf("the window has no control %q", id)
	}
	return f32.Pt(x, y)
}

func (d *desk) moveTo(p f32.Point) {
	d.pointer = layout.FPt(p.Round()) // a real pointer is on a whole pixel
	d.mouse(pointer.Move)
}

func (d *desk) wheel(notches float32) {
	d.send(pointer.Event{
		Kind: pointer.Scroll, Source: pointer.Mouse, Position: d.pointer.Mul(d.scale), Scroll: f32.Pt(0, 20*notches),
	})
}

func (d *desk) press(buttons pointer.Buttons) {
	d.buttons = buttons
	d.mouse(pointer.Press)
}

func (d *desk) release() {
	d.t.Helper()
	d.buttons = 0
	d.mouse(pointer.Release)
	d.wait(time.Second) // so that the next click is no double one
}

func (d *desk) clickAt(p f32.Point) {
	d.t.Helper()
	d.moveTo(p)
	d.press(pointer.ButtonPrimary)
	d.settle()
	d.release()
}

// click clicks controls in turn.
func (d *desk) click(ids ...string) {
	d.t.Helper()
	for _, id := range ids {
		d.clickAt(d.at(id))
	}
}

// hold presses on a point and moves by a way, in steps, without letting go. Each step is waited for: the
// document skips those that queue up, and the log shows which ones were built.
func (d *desk) hold(from, way f32.Point, buttons pointer.Buttons) {
	d.t.Helper()
	const steps = 5
	d.moveTo(from)
	d.press(buttons)
	for i := range steps {
		d.settle()
		d.moveTo(from.Add(way.Mul(float32(i+1) / steps)))
	}
	d.settle()
}

func (d *desk) drag(id string, way f32.Point) {
	d.t.Helper()
	d.hold(d.at(id), way, pointer.ButtonPrimary)
	d.release()
}

// keys presses chords such as "Ctrl+Z" in turn.
func (d *desk) keys(chords ...string) {
	d.t.Helper()
	for _, chord := range chords {
		parts := strings.Split(chord, "+")
		e := key.Event{Name: key.Name(parts[len(parts)-1])}
		for name, modifier := range map[string]key.Modifiers{
			"Ctrl": key.ModShortcut, "Shift": key.ModShift, "Alt": key.ModAlt,
		} {
			if slices.Contains(parts[:len(parts)-1], name) {
				e.Modifiers |= modifier
			}
		}
		if name, ok := map[key.Name]key.Name{
			"Enter": key.NameReturn, "Esc": key.NameEscape, "Delete": key.NameDeleteForward, "Home": key.NameHome,
			"Up": key.NameUpArrow, "Down": key.NameDownArrow, "Left": key.NameLeftArrow, "Right": key.NameRightArrow,
		}[e.Name]; ok {
			e.Name = name
		}
		released := e
		released.State = key.Release
		if e.Name == key.NameTab { // as Gio's window sends it
			d.send(input.SystemEvent{Event: e}, released)
		} else {
			d.send(e, released)
		}
		d.settle()
	}
}

// write types over the selection of the field that has the keyboard.
func (d *desk) write(text string) {
	d.t.Helper()
	selection := d.router.EditorState().Selection.Range
	end := min(selection.Start, selection.End) + len([]rune(text))
	d.send(key.EditEvent{Range: selection, Text: text}, key.SelectionEvent{Start: end, End: end})
	d.settle()
}

// enter types a value into a number of the inspector.
func (d *desk) enter(id, text string) {
	d.t.Helper()
	d.click(id)
	d.write(text)
	d.keys("Enter")
}

// command runs a command from the command list, by its id or a part of its title.
func (d *desk) command(query string) {
	d.t.Helper()
	d.keys("Ctrl+Shift+P")
	d.write(query)
	d.keys("Enter")
}

// selectNode opens the branches on the way to a node, and clicks it.
func (d *desk) selectNode(path string) {
	d.t.Helper()
	d.click("tab.scene")
	names := strings.Split(path, "/")
	for i := 1; i < len(names); i++ {
		if !d.shows("node." + strings.Join(names[:i+1], "/")) {
			d.click("open.node." + strings.Join(names[:i], "/"))
		}
	}
	d.click("node." + path)
}

// open opens a scene on disk.
func (d *desk) open(file string) {
	d.t.Helper()
	origin, err := document.Locate(file, "")
	if err != nil {
		d.t.Fatal(err)
	}
	d.window.Open(origin, document.Options{})
	d.settle()
}

// sampleOnDisk copies the samples' project to a new folder, and gives the path of a file in it.
func sampleOnDisk(t *testing.T, name string) string {
	t.Helper()
	dir := t.TempDir()
	if err := os.CopyFS(dir, assets.Samples()); err != nil {
		t.Fatal(err)
	}
	return filepath.Join(dir, name)
}

// export exports the snapshot through the window, and reads it back.
func (d *desk) export() *document.Result {
	d.t.Helper()
	file := filepath.Join(d.t.TempDir(), "snapshot.json")
	d.answers = append(d.answers, file)
	d.keys("Ctrl+E")
	result, err := document.ReadDump(file)
	if err != nil {
		d.t.Fatal(err)
	}
	d.wait(time.Minute) // for the message, which names the folder, to go
	return result
}

func readFile(t testing.TB, name string) string {
	t.Helper()
	data, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func writeFile(t testing.TB, name, text string) {
	t.Helper()
	if err := os.WriteFile(name, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
}
