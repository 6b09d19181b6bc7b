package session

import (
	"fmt"
	"sync"
	"time"

	"github.com/scenescope/scenescope/app/settings"
	"github.com/scenescope/scenescope/ui/internal/locale"
	"github.com/scenescope/scenescope/viewport"
)

// Shared is what all the tabs of a window have in common.
type Shared struct {
	Settings   *settings.Settings
	Translator *locale.Translator
	Workspaces Workspaces
	// Clipboard is nil until something has been copied.
	Clipboard *Clipboard
	// Repeatable leaves out measured times, so that pictures are the same everywhere.
	Repeatable bool
	// Now is the time of this frame.
	Now time.Time
	// Invalidate asks for a frame, from any goroutine.
	Invalidate func()

	queue []Queued

	mu     sync.Mutex
	posted []func()
}

// Queued is an action, and the session that asked for it.
type Queued struct {
	Session *Session
	Action  Action
}

// TakeActions empties the queue.
func (s *Shared) TakeActions() []Queued {
	queue := s.queue
	s.queue = nil
	return queue
}

// Post runs work on the event loop. It may be called from any goroutine.
func (s *Shared) Post(work func()) {
	s.mu.Lock()
	s.posted = append(s.posted, work)
	s.mu.Unlock()
	s.Invalidate()
}

// RunPosted runs the work that has been posted.
func (s *Shared) RunPosted() {
	s.mu.Lock()
	posted := s.posted
	s.posted = nil
	s.mu.Unlock()
	for _, work := range posted {
		work()
	}
}

// Drained reports whether no action and no posted work is waiting.
func (s *Shared) Drained() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return len(s.posted)+len(s.queue) == 0
}

// Tr translates a text of the window. Its argument is always a literal, so that a test can find them all.
func (s *Shared) Tr(english string) string { return s.Translator.Text(english) }

// Trf is Tr for a format.
func (s *Shared) Trf(english string, values ...any) string {
	return fmt.Sprintf(s.Translator.Text(english), values...)
}

// ViewTheme is the viewport's colours.
func (s *Shared) ViewTheme() viewport.Theme {
	if s.Settings.Light {
		return viewport.Light
	}
	return viewport.Dark
}
