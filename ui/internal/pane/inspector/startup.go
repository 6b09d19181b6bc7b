package inspector

import (
	"gioui.org/io/pointer"

	"github.com/scenescope/scenescope/app/edit"
	"github.com/scenescope/scenescope/extract"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/diag"
	"github.com/scenescope/scenescope/ui/internal/scenewidget"
	"github.com/scenescope/scenescope/ui/internal/session"
)

// This file shows the values that a script overwrites when the game starts.

// startValue is a property's value in the game, and the node whose script sets it.
type startValue struct {
	extract.Override
	by model.Node
}

// startValueOf finds what a script does to a property. The answer is held during a drag: a controller may drop its
// override on the way, and the drag must not go on with another node.
func startValueOf(c column, h holder, name string) (startValue, bool) {
	if h.via != "" {
		return startValue{}, false
	}
	for _, o := range c.Result().Snapshot.Overrides(h.node.ID()) {
		if o.Property == name {
			c.startValues[name] = startValue{o, c.Scene().Node(o.By)}
		}
	}
	start, found := c.startValues[name]
	return start, found
}

// setter changes the controller's own property, which is what decides the game's value.
func (s startValue) setter() setter {
	return func(content edit.Content) edit.Edit {
		return func(tx *edit.Tx) error { return tx.Set(s.by.Ref(), s.ByProperty, content) }
	}
}

// explain gives the value that the control above does not show.
func (s startValue) explain(c column) {
	words := c.Trf("When the game starts, %s sets this to %s.", s.by.Name(), scenewidget.ValueText(c.Session, s.Value))
	if s.ByProperty != "" {
		words = c.Trf("This edits %s of %s, which replaces the saved %s when the game starts.",
			s.ByProperty, s.by.Name(), scenewidget.ValueText(c.Session, s.Saved))
	}
	top := *c.area
	c.remark(diag.Note, words)
	top.Y1 = c.area.Y0
	mouse := c.f.HitAreaWith("start."+s.Property, top, pointer.CursorPointer)
	c.f.Tip(mouse, top, c.Trf("Select %s", s.by.Path()))
	if mouse.Clicked {
		c.Do(session.SelectNodes(s.by))
	}
}
