package session

import (
	"context"
	"io"

	"gioui.org/f32"

	"github.com/scenescope/scenescope/app/edit"
	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/ui/internal/widget"
	"github.com/scenescope/scenescope/viewport"
)

// Action is a request from a pane, a tool or a command. The window applies it, and then shows it to every
// [ActionHandler] of the tab.
type Action interface{ isAction() }

// Select replaces the selection.
type Select struct{ Selection Selection }

// ApplyEdit changes the scene. The edits of one drag replace each other, and make one undo step.
type ApplyEdit struct {
	Label string
	Phase widget.Phase
	Edit  edit.Edit
}

// RunCommand runs a command of the registry, if it is enabled.
type RunCommand struct{ ID string }

// ResultChanged says that the session has a new result.
type ResultChanged struct{ First bool }

// ShowPane brings a pane to the front.
type ShowPane struct{ ID PaneID }

// FilterTree sets the scene tree's filter.
type FilterTree struct{ Filter string }

// FrameBox aims the camera at a box in the world.
type FrameBox struct{ Box geom.Box }

// PickSurface gives the next click in the viewport to a function, in place of selecting.
type PickSurface struct{ Picked func(viewport.Surface) }

// PlayFeed plays the entity feed in a loop.
type PlayFeed struct{}

// FocusField gives the keyboard to the text field with an id.
type FocusField struct{ ID string }

// CopyText puts text on the clipboard.
type CopyText struct{ Text string }

// ShowNote shows a message that goes away by itself.
type ShowNote struct{ Text string }

// ShowError shows a failure until it is clicked.
type ShowError struct{ Err error }

// ShowDialog opens a dialog in place of any other.
type ShowDialog struct{ Dialog Dialog }

// OpenScene opens a file on disk.
type OpenScene struct{ Path string }

// OpenInProject opens a scene of this tab's project, by its res:// path.
type OpenInProject struct {
	Res string
	// Node, if set, is the path of a node to select there.
	Node string
}

// CarryScene is a step of dragging a scene file over the window. The pane under the pointer takes the drop.
type CarryScene struct {
	Res   string
	At    f32.Point
	Phase widget.Phase
}

// ChooseFile shows the system's file dialog.
type ChooseFile struct {
	// Save asks for a file to write, and Folder for a folder. With neither it is a file to read.
	Save, Folder bool
	Title, Name  string
	// Filter names the files with these Extensions, which have no dots.
	Filter     string
	Extensions []string
	// InProject refuses a file outside the scene's project, and gives Chosen a res:// path.
	InProject bool
	Chosen    func(path string)
}

// Export asks for a file, and writes it in the background. It never writes over a scene.
type Export struct {
	// Ending takes the place of the scene's in the name that is proposed.
	Title, Ending string
	Extensions    []string
	Write         func(ctx context.Context, path string, out io.Writer) error
}

// ChooseInProject asks for a file of the scene's project.
func ChooseInProject(filter string, extensions []string, chosen func(res string)) ChooseFile {
	return ChooseFile{Title: filter, Filter: filter, Extensions: extensions, InProject: true, Chosen: chosen}
}

// SceneExtensions are those of the files that can be opened and instanced.
func SceneExtensions() []string {
	return []string{"tscn", "escn", "scn", "glb", "gltf", "fbx", "blend", "dae"}
}

func (Select) isAction()        {}
func (ApplyEdit) isAction()     {}
func (RunCommand) isAction()    {}
func (ResultChanged) isAction() {}
func (ShowPane) isAction()      {}
func (FilterTree) isAction()    {}
func (FrameBox) isAction()      {}
func (PickSurface) isAction()   {}
func (PlayFeed) isAction()      {}
func (FocusField) isAction()    {}
func (CopyText) isAction()      {}
func (ShowNote) isAction()      {}
func (ShowError) isAction()     {}
func (ShowDialog) isAction()    {}
func (OpenScene) isAction()     {}
func (OpenInProject) isAction() {}
func (CarryScene) isAction()    {}
func (ChooseFile) isAction()    {}
func (Export) isAction()        {}
