package atomicfile

import (
	"os"
	"os/signal"
	"sync"
	"syscall"
)

// interruptGuard removes a temporary file if Ctrl+C or the like comes while it is written, and then lets the signal
// take its course.
type interruptGuard struct {
	signals chan os.Signal
	done    chan struct{}

	mu   sync.Mutex
	file *os.File
	held bool // the file is being put in place, which is quick and must not be cut short
}

func newInterruptGuard() *interruptGuard {
	g := &interruptGuard{signals: make(chan os.Signal, 1), done: make(chan struct{})}
	for _, s := range []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP} {
		if !signal.Ignored(s) {
			signal.Notify(g.signals, s)
		}
	}
	go g.await()
	return g
}

func (g *interruptGuard) await() {
	defer close(g.done)
	received, ok := <-g.signals
	if !ok {
		return
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.file != nil {
		_ = g.file.Close() // Windows removes no open file
		_ = os.Remove(g.file.Name())
	}
	signal.Stop(g.signals)
	raise(received)
}

func (g *interruptGuard) create(name string) (file *os.File, err error) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.file, err = os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	return g.file, err
}

// hold makes a signal wait until stop.
func (g *interruptGuard) hold() {
	g.mu.Lock()
	g.file, g.held = nil, true
}

func (g *interruptGuard) stop() {
	if g.held {
		g.mu.Unlock()
	}
	signal.Stop(g.signals)
	close(g.signals)
	<-g.done
}
