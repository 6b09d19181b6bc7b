package feed

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"time"

	"github.com/scenescope/scenescope/internal/textfile"
	"github.com/scenescope/scenescope/model/entity"
)

const (
	longestLine = 1 << 16 // bytes
	pollTime    = 15 * time.Millisecond
)

// Reader turns a file or a stream into commands.
type Reader struct {
	name   string // of a file on disk, which is opened by the first read
	stream bool
	in     io.Reader
	file   *os.File
	offset int64

	buffer []byte
	text   io.Writer // decodes, and passes on to lines
	lines  *lines
}

// NewReader reads a stream, which ends when its writer does.
func NewReader(in io.Reader) *Reader { return &Reader{in: in, stream: true} }

// Open reads a file on disk, or a named pipe.
func Open(name string) (*Reader, error) {
	info, err := os.Stat(name)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, fmt.Errorf("the feed %s does not exist", name)
	case err != nil:
		return nil, err
	case info.IsDir():
		return nil, fmt.Errorf("the feed %s is a folder", name)
	}
	return &Reader{name: name, stream: !info.Mode().IsRegular()}, nil
}

// Stream reports whether [Reader.Drain] may have to wait for a writer.
func (r *Reader) Stream() bool { return r.stream }

// Close closes the file, if there is one.
func (r *Reader) Close() {
	if r.file != nil {
		_ = r.file.Close() // it was only read
	}
	r.in, r.file, r.offset, r.lines = nil, nil, 0, nil
}

// Drain reads up to the present end. A last line that is only half written is kept for the next call.
func (r *Reader) Drain(ctx context.Context, emit func(Command)) error {
	if r.in == nil {
		file, err := openShared(r.name)
		if err != nil {
			return err
		}
		r.in, r.file = file, file
	}
	if r.lines == nil {
		r.buffer, r.lines = make([]byte, 1<<16), &lines{number: 1}
		r.text = textfile.NewWriter(r.lines) // PowerShell writes UTF-16
	}
	r.lines.emit = emit
	for ctx.Err() == nil {
		n, readErr := r.in.Read(r.buffer)
		r.offset += int64(n)
		if _, err := r.text.Write(r.buffer[:n]); err != nil {
			return err
		}
		if errors.Is(readErr, io.EOF) {
			r.lines.pause()
			return nil
		} else if readErr != nil {
			return readErr
		}
	}
	return ctx.Err()
}

// Finish is for a feed that will not grow. It refuses a last line that could never have become a command,
// and gives the number of one that was only cut short, or 0.
func (r *Reader) Finish() (halfWritten int) {
	l := r.lines
	rest := bytes.TrimSpace(l.pending)
	if len(rest) == 0 {
		return 0
	}
	err := json.NewDecoder(bytes.NewReader(rest)).Decode(new(json.RawMessage))
	if rest[0] == '{' && errors.Is(err, io.ErrUnexpectedEOF) {
		return l.number
	}
	l.flush()
	return 0
}

// Follow reads until the context ends, or a stream does. When a file is emptied or replaced, as a game
// does on each run, it emits [Restart] and begins again.
func (r *Reader) Follow(ctx context.Context, emit func(Command)) error {
	poll := time.NewTicker(pollTime)
	defer poll.Stop()
	for {
		if err := r.Drain(ctx, emit); err != nil || r.stream {
			return err
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-poll.C:
		}
		if r.begunAnew() {
			r.Close()
			emit(Command{Op: Restart})
		}
	}
}

func (r *Reader) begunAnew() bool {
	named, err := os.Stat(r.name)
	if err != nil {
		return false // its successor may not be there yet
	}
	open, err := r.file.Stat()
	return err != nil || !os.SameFile(named, open) || named.Size() < r.offset
}

// lines cuts the text that is written to it into commands.
type lines struct {
	emit     func(Command)
	number   int
	pending  []byte
	skipping bool // the line is too long, and has been refused
	afterCR  bool // a line feed that comes next ends no further line
}

func (l *lines) Write(data []byte) (int, error) {
	for rest := data; len(rest) > 0; {
		piece := rest[:lineLength(rest)]
		rest = rest[len(piece):]
		last, afterCR := piece[len(piece)-1], l.afterCR
		l.afterCR = last == '\r'
		if afterCR && piece[0] == '\n' {
			continue
		}
		if !l.skipping {
			l.pending = append(l.pending, piece...)
		}
		if len(l.pending) > longestLine {
			l.send(invalid(entity.InvalidCommand, "this line is longer than 64 KiB; end each command with a line feed"))
			l.skipping = true
		}
		if last == '\n' || last == '\r' {
			l.flush()
			l.number, l.skipping = l.number+1, false
		}
	}
	return len(data), nil
}

// lineLength counts up to and with the first line feed or carriage return, or else all.
func lineLength(text []byte) int {
	if i := bytes.IndexByte(text, '\n'); i >= 0 {
		text = text[:i+1]
	}
	if i := bytes.IndexByte(text, '\r'); i >= 0 {
		return i + 1
	}
	return len(text)
}

// pause takes a last line that is whole but for its line break.
func (l *lines) pause() {
	if rest := bytes.TrimSpace(l.pending); bytes.HasSuffix(rest, []byte("}")) && json.Valid(rest) {
		l.flush()
	}
}

func (l *lines) flush() {
	if line := bytes.TrimSpace(l.pending); len(line) > 0 {
		l.send(parse(line))
	}
	l.pending = l.pending[:0]
}

func (l *lines) send(c Command) {
	c.Line, l.pending = l.number, l.pending[:0]
	l.emit(c)
}
