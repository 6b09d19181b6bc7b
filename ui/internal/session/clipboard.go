package session

import (
	"sync/atomic"

	"github.com/scenescope/scenescope/app/edit"
	"github.com/scenescope/scenescope/model"
)

// Clipboard is the nodes that were last copied, in any tab.
type Clipboard struct {
	Nodes *edit.Clipboard
	// From are the nodes that they were copied from.
	From []model.NodeRef

	pasted atomic.Pointer[[]model.NodeRef]
}

// SetPasted records the nodes that a paste made. It is called from the document's goroutine.
func (c *Clipboard) SetPasted(nodes []model.NodeRef) { c.pasted.Store(&nodes) }

// Pasted are the nodes that the last paste made.
func (c *Clipboard) Pasted() []model.NodeRef {
	if nodes := c.pasted.Load(); nodes != nil {
		return *nodes
	}
	return nil
}
