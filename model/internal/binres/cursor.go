package binres

import (
	"encoding/binary"
	"strings"

	"github.com/scenescope/scenescope/model/diag"
	"github.com/scenescope/scenescope/model/internal/limit"
)

const (
	cutShort   = "it was cut short, or is still being written"
	sharedMark = 1 << 31 // on the count of an array or a dictionary
)

// cursor reads little-endian numbers. After the first fault it gives only zeros.
type cursor struct {
	data   string
	pos    int
	fault  *diag.Diagnostic
	source *unpacker // that gives more data; nil if all is there
}

func (c *cursor) fail(fault *diag.Diagnostic) {
	if c.fault == nil {
		c.fault = fault
	}
}

func (c *cursor) damaged(cause string) {
	if c.fault == nil {
		c.fault = limit.Damaged(cause)
	}
}

// reach reports whether the data is at least so long, and records a fault if not.
func (c *cursor) reach(end int64) bool {
	switch {
	case c.fault != nil, end <= int64(len(c.data)):
	case c.source != nil:
		c.data, c.fault = c.source.upTo(end)
	default:
		c.damaged(cutShort)
	}
	return c.fault == nil
}

func (c *cursor) take(size int) string {
	if !c.reach(int64(c.pos) + int64(size)) {
		return ""
	}
	c.pos += size
	return c.data[c.pos-size : c.pos]
}

func (c *cursor) skip(size int) { c.take(size) }

func (c *cursor) unsigned(size int) uint64 {
	var bytes [8]byte
	copy(bytes[:], c.take(size))
	return binary.LittleEndian.Uint64(bytes[:])
}

func (c *cursor) uint32() uint32 { return uint32(c.unsigned(4)) }
func (c *cursor) uint64() uint64 { return c.unsigned(8) }

// count reads the length of a list whose elements take at least size bytes each. It never gives more
// than the file has room for, so the result is safe to allocate.
func (c *cursor) count(size int) int {
	count := int(c.uint32() &^ sharedMark)
	if !c.reach(int64(c.pos) + int64(count)*int64(size)) {
		return 0
	}
	return count
}

func (c *cursor) text() string { return untilNUL(c.take(c.count(1))) }

func untilNUL(text string) string {
	text, _, _ = strings.Cut(text, "\x00")
	return text
}
