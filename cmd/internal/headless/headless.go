// Package headless edits a document as the window does, with no window: each step ends when the viewport's content is
// ready to be drawn.
package headless

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/scenescope/scenescope/app/document"
	"github.com/scenescope/scenescope/app/edit"
	"github.com/scenescope/scenescope/app/workspace"
	"github.com/scenescope/scenescope/viewport"
)

// Editor is an open document, and what a viewport would show of it.
type Editor struct {
	Document *document.Document
	Result   *document.Result
	Content  *viewport.Content

	workspace *workspace.Workspace
	changed   chan struct{}
}

// Open waits for the first result. The document is closed when the context ends.
func Open(ctx context.Context, origin document.Origin, options document.Options) (*Editor, error) {
	e := &Editor{workspace: workspace.New(origin.Dir, workspace.Options{}), changed: make(chan struct{}, 1)}
	options.Provisional, options.Notify = true, func() {
		select {
		case e.changed <- struct{}{}:
		default:
		}
	}
	e.Document = e.workspace.Open(origin, options)
	context.AfterFunc(ctx, e.Document.Close)
	return e, e.Await(ctx)
}

// Edit makes a change, which is a step of a drag if gesture is not 0.
func (e *Editor) Edit(ctx context.Context, gesture document.Gesture, change edit.Edit) error {
	e.Document.Edit("Edit", gesture, change)
	return e.Await(ctx)
}

// Refresh takes in the files that have changed on disk.
func (e *Editor) Refresh(ctx context.Context) error {
	e.workspace.Refresh()
	return e.Await(ctx)
}

// Await waits until the document has done all that was asked of it, and gathers its result.
func (e *Editor) Await(ctx context.Context) error {
	for {
		state, events := e.Document.Take()
		for _, event := range events {
			state.Fault = errors.Join(state.Fault, event.Err)
		}
		if state.Fault != nil {
			return state.Fault
		}
		if !state.Busy {
			e.show(state.Result)
			return nil
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-e.changed:
		}
	}
}

func (e *Editor) show(result *document.Result) {
	if result != e.Result {
		e.Result, e.Content = result, viewport.NewContent(result.Source(), e.Content)
		e.Content.Legend(viewport.View{Layers: viewport.DefaultLayers}) // gathers the wires
	}
}

// Rest waits until the document has done the work that it puts off while edits keep coming.
func (e *Editor) Rest(ctx context.Context) error {
	for !e.Document.Idle() {
		time.Sleep(time.Millisecond)
		if err := cmp.Or(ctx.Err(), e.Await(ctx)); err != nil {
			return err
		}
	}
	return nil
}
