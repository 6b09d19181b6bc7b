package main

import (
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
)

// progress counts scenes on one line of a terminal, and writes nothing anywhere else.
type progress struct {
	mu                 sync.Mutex
	terminal           io.Writer
	done, total, width int
}

func newProgress(to io.Writer, total int) *progress {
	p := &progress{terminal: io.Discard, total: total}
	if file, ok := to.(*os.File); ok && total > 1 {
		if info, err := file.Stat(); err == nil && info.Mode()&os.ModeCharDevice != 0 {
			p.terminal = file
		}
	}
	return p
}

func (p *progress) step() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.done++
	p.width, _ = fmt.Fprintf(p.terminal, "\rchecking %d of %d scenes", p.done, p.total)
}

func (p *progress) clear() { fmt.Fprintf(p.terminal, "\r%s\r", strings.Repeat(" ", p.width)) }
