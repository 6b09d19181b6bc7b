package app

import (
	"time"
)

// closeRequests tells a failed GPU from a user. Gio does not report the failure until the window has closed. It asks
// to close after each frame that it cannot draw, so a question about unsaved changes would be asked for ever.
type closeRequests struct {
	last  time.Time
	burst int
}

// add counts a request, and reports whether it is one of a run that no user would make.
func (c *closeRequests) add(now time.Time) bool {
	const longestGap, longestRun = 2 * time.Second, 8
	if now.Sub(c.last) > longestGap {
		c.burst = 0
	}
	c.last, c.burst = now, c.burst+1
	return c.burst > longestRun
}
