package session

import (
	"gioui.org/f32"
	"gioui.org/io/key"

	"github.com/scenescope/scenescope/ui/internal/widget"
	"github.com/scenescope/scenescope/viewport"
)

// PaneID names a pane, in the settings too.
type PaneID string

// The panes that the docks hold.
const (
	TreePane     PaneID = "scene"
	FieldsPane   PaneID = "fields"
	TLASPane     PaneID = "tlas"
	EntitiesPane PaneID = "entities"

	ProjectPane  PaneID = "project"
	SnapshotPane PaneID = "snapshot"
	ProblemsPane PaneID = "problems"
	ChangesPane  PaneID = "changes"
	ProbePane    PaneID = "probe"
	FilmPane     PaneID = "film"
	TimelinePane PaneID = "timeline"
	DiffPane     PaneID = "diff"

	InspectorPane PaneID = "inspector"
)

// Pane is the contents of a dock. It owns its state, and is drawn only while the session has a result.
// It may also be a [CommandSource], an [ActionHandler] or an [Overlay].
type Pane interface {
	ID() PaneID
	Title() string
	Layout(f widget.Frame, area widget.Rect)
}

// CommandSource adds commands to the registry. It is asked again when the language changes.
type CommandSource interface{ Commands() []Command }

// ActionHandler is told of every action of its tab, after the window has applied it.
type ActionHandler interface{ Handle(Action) }

// Overlay adds to the viewport's picture while its pane is at the front.
type Overlay interface{ AddToView(*viewport.View) }

// HandleOwner is a pane with handles of its own in the viewport, which take the place of the tool's.
type HandleOwner interface {
	HasHandles() bool
	LayoutHandles(f widget.Frame)
}

// Dialog is a card over the dimmed window, which takes all input until it is closed.
type Dialog interface {
	Width() float32
	// Layout cuts the contents off the top of a column that is as high as the window allows.
	Layout(f widget.Frame, column *widget.Rect)
	Key(name key.Name)
	Closed() bool
}

// Tool is a small state machine that turns the left button in the viewport into actions.
type Tool interface {
	// Layout follows the pointer, and draws the tool's handles over the picture. It reports whether it used the
	// button; if not, a click selects.
	Layout(f widget.Frame, mouse Pointer) bool
	// Key is offered every key before the commands are, and reports whether it took it.
	Key(e key.Event) bool
	// Busy reports whether the tool is in the middle of a drag or of a drawing.
	Busy() bool
	// Hint says what the tool is waiting for, or is "".
	Hint() string
}

// Pointer is the left button over the viewport in one frame. Points are the window's.
type Pointer struct {
	// From is where the button went down.
	At, From f32.Point
	// Inside is set while the pointer is over the picture. Dragging is set once it has left From with the button down.
	Inside, Held, Dragging bool
	// These are true for one frame. Clicked is a release without a drag.
	Pressed, Released, Clicked, DoubleClicked bool
	Modifiers                                 key.Modifiers
}
