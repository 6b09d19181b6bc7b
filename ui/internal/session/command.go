package session

import (
	"runtime"
	"slices"
	"strings"

	"gioui.org/io/key"

	"github.com/scenescope/scenescope/ui/internal/widget"
)

// Command is one thing that the user can do. Menus, keys, buttons and the palette all read the [Registry] of them.
type Command struct {
	ID, Title string
	// Keys are chords such as "Ctrl+Shift+S", with blanks between. Ctrl is Cmd on macOS.
	Keys string
	Icon widget.Icon
	// Enabled is nil for a command that is always there.
	Enabled func() bool
	Checked func() bool
	Run     func()
}

// Toggle is a command that flips a switch.
func Toggle(id, title, keys string, on *bool) Command {
	return Command{ID: id, Title: title, Keys: keys, Run: func() { *on = !*on }, Checked: func() bool { return *on }}
}

// IsEnabled reports whether the command can run now.
func (c Command) IsEnabled() bool { return c.Run != nil && (c.Enabled == nil || c.Enabled()) }

// IsChecked reports whether the command stands for a choice that is in force.
func (c Command) IsChecked() bool { return c.IsEnabled() && c.Checked != nil && c.Checked() }

// Shortcut is the first chord, as this system names it.
func (c Command) Shortcut() string {
	first, _, _ := strings.Cut(c.Keys, " ")
	if runtime.GOOS == "darwin" {
		return strings.ReplaceAll(first, "Ctrl", "Cmd")
	}
	return first
}

// Tip is the title with the shortcut.
func (c Command) Tip() string {
	if c.Keys == "" {
		return c.Title
	}
	return c.Title + "  (" + c.Shortcut() + ")"
}

// Registry is the commands of a tab. Where two have the same keys, the first that is enabled takes them.
type Registry []Command

// Get gives the command with an id. An unknown id gives one that is never enabled.
func (r Registry) Get(id string) Command {
	if i := slices.IndexFunc(r, func(c Command) bool { return c.ID == id }); i >= 0 {
		return r[i]
	}
	return Command{}
}

// Matching gives the command with an id, or for "name.*" the whole family.
func (r Registry) Matching(pattern string) (found Registry) {
	family, isFamily := strings.CutSuffix(pattern, "*")
	for _, c := range r {
		if c.ID == pattern || isFamily && strings.HasPrefix(c.ID, family) {
			found = append(found, c)
		}
	}
	return found
}

// ForKey gives the enabled command that a key press stands for.
func (r Registry) ForKey(e key.Event) (Command, bool) {
	pressed := Chord(e)
	for _, c := range r {
		if slices.Contains(strings.Fields(c.Keys), pressed) && c.IsEnabled() {
			return c, true
		}
	}
	return Command{}, false
}

// MenuItems makes a menu of commands, from patterns for [Registry.Matching] with blanks between. "-" is a separator.
func (s *Session) MenuItems(patterns string) (items []widget.Item) {
	for pattern := range strings.FieldsSeq(patterns) {
		if pattern == "-" {
			items = append(items, widget.Item{})
		}
		for _, c := range s.Registry.Matching(pattern) {
			items = append(items, widget.Item{
				ID: c.ID, Label: c.Title, Shortcut: c.Shortcut(),
				Disabled: !c.IsEnabled(), Checked: c.IsChecked(), Run: func() { s.Run(c.ID) },
			})
		}
	}
	return items
}

// Submenu is a menu item that opens more commands.
func (s *Session) Submenu(title, patterns string) widget.Item {
	return widget.Item{Label: title, More: func() []widget.Item { return s.MenuItems(patterns) }}
}

// CommandButton draws a button that runs a command. It has the command's icon unless it brings its own.
func (s *Session) CommandButton(f widget.Frame, id string, r widget.Rect, button widget.Button) {
	c := s.Registry.Get(id)
	button.Tip, button.Disabled, button.On = c.Tip(), !c.IsEnabled(), c.IsChecked()
	if button.Icon == nil {
		button.Icon = c.Icon
	}
	if f.Button(id, r, button) {
		s.Run(id)
	}
}

// NodeMenu is the context menu of the selected nodes, for [Session.MenuItems].
const NodeMenu = "edit.add edit.instance - edit.cut edit.copy edit.paste edit.duplicate edit.rename edit.delete - " +
	"edit.group edit.reparent edit.branch edit.openinstance - edit.hide edit.lock edit.copypath frame.selection - " +
	"blockout.repeater blockout.spreader blockout.bake blockout.unbake blockout.mesh"
