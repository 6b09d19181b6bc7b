package session

import "context"

// backgroundJobs counts the work that runs away from the event loop. Its context ends with the session.
type backgroundJobs struct {
	ctx     context.Context
	cancel  context.CancelFunc
	running int
}

// InBackground runs work on another goroutine, where it must not touch the window, and then gives its value to done
// on the event loop.
func InBackground[V any](s *Session, work func(context.Context) V, done func(V)) {
	s.jobs.running++
	go func() {
		value := work(s.jobs.ctx)
		s.Post(func() {
			s.jobs.running--
			done(value)
		})
	}()
}

// AsyncValue is worked out from a key in the background. One job runs at a time, and the last value stays on show
// until the next is there, so a drag keeps producing answers.
type AsyncValue[K comparable, V any] struct {
	key            K
	value          V
	ready, running bool
}

// Get gives the newest value, which may be that of an earlier key, or the zero value.
func (a *AsyncValue[K, V]) Get(s *Session, key K, work func(context.Context) V) V {
	if !a.running && !a.Current(key) {
		a.running = true
		InBackground(s, work, func(value V) { *a = AsyncValue[K, V]{key: key, value: value, ready: true} })
	}
	return a.value
}

// Current reports whether the value is that of a key.
func (a *AsyncValue[K, V]) Current(key K) bool { return a.ready && a.key == key }

// Last is the newest value, whatever its key.
func (a *AsyncValue[K, V]) Last() V { return a.value }
