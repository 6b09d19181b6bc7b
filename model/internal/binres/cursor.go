package binres

import (
	"encoding/binary"
	"strings"

	"github.com/scenescope/scenescope/model/diag"
	"github.com/scenescope/scenescope/model/internal/limit"
)

const cutShort = "it was cut short, or is still being written"

// cursor reads little-endian numbers. After the first fault it gives only zeros.
type cursor struct {
	data  string
	pos   int
	fault *diag.Diagnostic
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

func (c *cursor) take(size int) string {
	if size > len(c.data)-c.pos {
		c.damaged(cutShort)
	}
	if c.fault != nil {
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
	const sharedMark = 1 << 31
	count := int(c.uint32() &^ sharedMark)
	if count > (len(c.data)-c.pos)/size {
		c.damaged(cutShort)
		return 0
	}
	return count
}

func (c *cursor) text() string { return untilNUL(c.take(c.count(1))) }

func untilNUL(text string) string {
	text, _, _ = strings.Cut(text, "\x00")
	return text
}
