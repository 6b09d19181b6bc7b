package uitest

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/scenescope/scenescope/app/document"
	"github.com/scenescope/scenescope/app/settings"
	"github.com/scenescope/scenescope/assets"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/ui/internal/dialog"
	"github.com/scenescope/scenescope/ui/internal/locale"
	"github.com/scenescope/scenescope/ui/internal/session"
	"github.com/scenescope/scenescope/ui/internal/widget"
)

// patience is how long background work may take before a test gives up. It is no speed target.
const patience = time.Minute

// Tab is a session on a scene file, with one pane on show. It applies the pane's actions as the window would, and
// waits for background work after every frame.
type Tab struct {
	*Driver
	Session *session.Session
	// File is the scene on disk.
	File string
	// Actions are all that have been applied, in order.
	Actions []session.Action
	// Errors are the failures that the window would show.
	Errors []error

	pane   session.Pane
	dialog session.Dialog
}

// OpenSample opens a scene in a copy of the samples' project.
func OpenSample(t testing.TB, name string) *Tab {
	t.Helper()
	dir := t.TempDir()
	if err := os.CopyFS(dir, assets.Samples()); err != nil {
		t.Fatal(err)
	}
	return Open(t, filepath.Join(dir, name))
}

// OpenText opens level.tscn in a new project, with the text that follows its header. others are pairs of a file's
// name and its text.
func OpenText(t testing.TB, text string, others ...string) *Tab {
	t.Helper()
	dir := t.TempDir()
	files := append([]string{"project.godot", "config_version=5\n", "level.tscn", "[gd_scene format=3]\n" + text},
		others...)
	for ; len(files) > 0; files = files[2:] {
		if err := os.WriteFile(filepath.Join(dir, files[0]), []byte(files[1]), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return Open(t, filepath.Join(dir, "level.tscn"))
}

// Open opens a scene file.
func Open(t testing.TB, file string) *Tab {
	t.Helper()
	origin, err := document.Locate(file, "")
	if err != nil {
		t.Fatal(err)
	}
	shared := &session.Shared{
		Settings: settings.Default(), Translator: locale.New(locale.Languages()[0]), Repeatable: true,
		Invalidate: func() {}, Workspaces: session.Workspaces{},
	}
	project := shared.WorkspaceFor(origin.Dir)
	tab := &Tab{Session: session.New(shared, project.Open(origin, document.Options{}), origin), File: file}
	t.Cleanup(func() {
		tab.Session.Close()
		<-tab.Session.Document().Closed()
		project.Close()
	})
	tab.Driver = New(t, tab.layout)
	tab.AfterFrame = tab.settle
	tab.Frame()
	if !tab.Session.HasScene() {
		t.Fatalf("%s does not open: %v", file, tab.Session.State().Fault)
	}
	return tab
}

// Show puts a pane on show, and its commands in the registry.
func (t *Tab) Show(pane session.Pane) {
	t.pane = pane
	if source, ok := pane.(session.CommandSource); ok {
		t.Session.Registry = append(t.Session.Registry, source.Commands()...)
	}
	t.Do()
}

func (t *Tab) layout(f widget.Frame) {
	t.Session.Now = f.Now
	if t.pane != nil {
		t.pane.Layout(f, f.Window)
	}
	if t.dialog != nil && !t.dialog.Closed() {
		dialog.Show(f, t.dialog)
	}
}

func (t *Tab) settle() {
	s := t.Session
	for deadline := time.Now().Add(patience); time.Now().Before(deadline); time.Sleep(time.Millisecond) {
		s.RunPosted()
		for _, event := range s.Update() {
			s.Report(event.Err)
			if event.Outcome != nil && len(event.Outcome.Selection) > 0 {
				s.Do(session.Select{Selection: session.Selection{Nodes: event.Outcome.Selection}})
			}
		}
		for _, queued := range s.TakeActions() {
			t.apply(queued.Action)
		}
		if s.Idle() && s.Drained() {
			return
		}
	}
	t.T.Fatal("the background work does not end")
}

func (t *Tab) apply(action session.Action) {
	t.Actions = append(t.Actions, action)
	switch action := action.(type) {
	case session.ShowError:
		t.Errors = append(t.Errors, action.Err)
	case session.ShowDialog:
		t.dialog = action.Dialog
	case session.FocusField:
		t.Kit.Focus(action.ID)
	}
	t.Session.Apply(action)
	if handler, ok := t.pane.(session.ActionHandler); ok {
		handler.Handle(action)
	}
}

// Do applies actions, and draws until what follows from them is on show.
func (t *Tab) Do(actions ...session.Action) {
	t.Session.Do(actions...)
	for range 4 { // a background job may start another
		t.Frame()
	}
}

// Run runs a command, which must be enabled.
func (t *Tab) Run(id string) {
	t.T.Helper()
	if !t.Session.Registry.Get(id).IsEnabled() {
		t.T.Fatalf("the command %s cannot run", id)
	}
	t.Do(session.RunCommand{ID: id})
}

// Node is the node at a path, which must be there.
func (t *Tab) Node(path string) model.Node {
	t.T.Helper()
	n, found := t.Session.Scene().Find(path)
	if !found {
		t.T.Fatalf("there is no node %s; the failures were %v", path, t.Errors)
	}
	return n
}

// Select selects the nodes at some paths.
func (t *Tab) Select(paths ...string) {
	t.T.Helper()
	var nodes []model.Node
	for _, path := range paths {
		nodes = append(nodes, t.Node(path))
	}
	t.Do(session.SelectNodes(nodes...))
}

// Selected gives the paths of the selected nodes.
func (t *Tab) Selected() (paths []string) {
	for _, n := range t.Session.SelectedNodes() {
		paths = append(paths, n.Path())
	}
	return paths
}

// Save saves the scene, and gives the file's text.
func (t *Tab) Save() string {
	t.T.Helper()
	t.Session.Document().Save()
	t.Do()
	data, err := os.ReadFile(t.File)
	if err != nil {
		t.T.Fatal(err)
	}
	return string(data)
}

// Last gives the newest action of a type.
func Last[A session.Action](t *Tab) (last A) {
	t.T.Helper()
	found := false
	for _, action := range t.Actions {
		if action, ok := action.(A); ok {
			last, found = action, true
		}
	}
	if !found {
		t.T.Fatalf("there was no action %T", last)
	}
	return last
}

// Until draws frames until a condition holds, for work that the session does not count.
func (t *Tab) Until(what string, done func() bool) {
	t.T.Helper()
	for deadline := time.Now().Add(patience); ; time.Sleep(time.Millisecond) {
		t.Frame()
		if done() {
			return
		}
		if time.Now().After(deadline) {
			t.T.Fatalf("gave up waiting for %s", what)
		}
	}
}
