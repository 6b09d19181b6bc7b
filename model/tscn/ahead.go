package tscn

// A large file is read on every core. Where a section starts is known only by reading all before it, so
// the other cores guess, and their work is taken only if the guess was right and they met nothing odd.
// Otherwise the first parser reads that stretch itself. The result is thus that of one parser.

import (
	"runtime"
	"strings"
)

// bytesWorthACore is the least text that a goroutine is started for.
const bytesWorthACore = 256 << 10

// stretch is a part of the text that is being read ahead.
type stretch struct {
	start int
	done  chan struct{}

	// These belong to its goroutine until done is closed.
	parser *parser
	starts []int // of its sections
	uses   map[reference]bool
}

func coresFor(text string) int { return min(runtime.GOMAXPROCS(0), len(text)/bytesWorthACore) }

// readAhead cuts a text into at most some parts, and starts on all but the first.
func readAhead(text string, parts int) (stretches []*stretch) {
	end := len(text)
	for part := parts - 1; part > 0; part-- {
		guess := len(text) / parts * part
		if n := strings.Index(text[guess:end], "\n[node "); n >= 0 {
			s := &stretch{
				start: guess + n + 1, done: make(chan struct{}), parser: newParser("", text),
				uses: map[reference]bool{},
			}
			go s.read(end)
			stretches, end = append([]*stretch{s}, stretches...), s.start
		}
	}
	return stretches
}

func (s *stretch) read(end int) {
	defer close(s.done)
	p := s.parser
	p.pos, p.reference = s.start, func(kind Type, id string, _ int) { s.uses[reference{kind, id}] = true }
	note := func(_ *Section, pos int) { s.starts = append(s.starts, pos) }
	for p.peek() != 0 && p.pos < end && len(p.found) == 0 {
		p.section(note)
	}
}

// adopt takes over the sections of a stretch, if they are just what the parser would read next.
func (l *layout) adopt(s *stretch) {
	<-s.done
	p := l.parser
	if p.pos != s.start || len(s.parser.found) > 0 {
		return
	}
	for used := range s.uses {
		if !l.declared[used] {
			return
		}
	}
	for i, section := range s.parser.file.Sections {
		l.section(section, s.starts[i])
		p.file.Sections = append(p.file.Sections, section)
	}
	p.pos = s.parser.pos
}
