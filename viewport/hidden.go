package viewport

import (
	"slices"
	"sync"

	"github.com/scenescope/scenescope/viewport/internal/drawlist"
	"github.com/scenescope/scenescope/viewport/internal/raster"
)

// hiddenTags remembers the answer for the latest Hidden and Isolated, which change far less often than frames.
type hiddenTags struct {
	mu               sync.Mutex
	hidden, isolated []Subject
	holds            func(tag int32) bool
}

// hiddenIn tells the tags that a view leaves out. It is nil if there are none.
func (c *Content) hiddenIn(view *View) func(tag int32) bool {
	if len(view.Hidden)+len(view.Isolated) == 0 {
		return nil
	}
	h := &c.hidden
	h.mu.Lock()
	defer h.mu.Unlock()
	if !slices.Equal(h.hidden, view.Hidden) || !slices.Equal(h.isolated, view.Isolated) {
		hidden, _ := c.source.members(view.Hidden...)
		isolated, _ := c.source.members(view.Isolated...)
		h.hidden, h.isolated = slices.Clone(view.Hidden), slices.Clone(view.Isolated)
		h.holds = func(tag int32) bool {
			return tag != noTag && (hidden != nil && hidden(tag) || isolated != nil && !isolated(tag))
		}
	}
	return h.holds
}

// visibilityIn is all that a view leaves out, for casting rays.
func (c *Content) visibilityIn(view *View) raster.Visibility {
	return raster.Visibility{Cuts: c.appendCuts(nil, view), Clip: view.clip(), Hidden: c.hiddenIn(view)}
}

func (v *View) clip() *drawlist.Plane { return (*drawlist.Plane)(v.Clip) }
