package fbx

import (
	"encoding/binary"
	"fmt"

	"github.com/scenescope/scenescope/model/diag"
	"github.com/scenescope/scenescope/model/internal/limit"
)

// magic starts a binary FBX file.
const magic = "Kaydara FBX Binary"

// cursor reads the binary form. After the first fault it gives zeros.
type cursor struct {
	data    string
	at      int
	order   binary.ByteOrder
	wide    bool // offsets take 64 bits
	records int
	fault   *diag.Diagnostic
	scratch [8]byte
}

func (r *reader) parseBinary(data string) record {
	const endianFlag, firstWideVersion = 22, 7500
	c := cursor{data: data, order: binary.LittleEndian}
	if header := c.take(endianFlag + 1); c.fault == nil && header[endianFlag] != 0 {
		c.order = binary.BigEndian
	}
	r.order, r.fileVersion = c.order, c.scalar('I').integer
	c.wide = r.fileVersion >= firstWideVersion
	root := record{children: c.children(len(data), 0)}
	r.fault = c.fault
	return root
}

func (c *cursor) fail(fault *diag.Diagnostic) {
	if c.fault == nil {
		c.fault = fault
	}
}

func (c *cursor) take(count int64) string {
	if count < 0 || count > int64(len(c.data)-c.at) {
		c.fail(limit.Damaged("it was cut short, or is still being written"))
	}
	if c.fault != nil {
		return ""
	}
	c.at += int(count)
	return c.data[c.at-int(count) : c.at]
}

func (c *cursor) scalar(code byte) value {
	c.scratch = [8]byte{}
	copy(c.scratch[:], c.take(int64(elementBytes(code))))
	return decodeScalar(code, c.scratch[:], c.order)
}

func (c *cursor) offset() int64 {
	if c.wide {
		return c.scalar('L').integer
	}
	return int64(uint32(c.scalar('I').integer))
}

// children reads records up to an empty one, or to the offset end.
func (c *cursor) children(end, depth int) (list []record) {
	if depth > maxRecordDepth {
		c.fail(limit.Exceeded(fmt.Sprintf("its records nest deeper than the limit of %d levels", maxRecordDepth)))
	}
	for c.at < end && c.fault == nil {
		start := c.at
		last, count, size := c.offset(), c.offset(), c.offset()
		next := record{name: c.take(c.scalar('C').integer)}
		if last == 0 {
			break
		}
		values := c.take(size)
		c.records++
		switch {
		case c.fault != nil:
		case c.records > maxRecords:
			c.fail(tooManyRecords())
		case last > int64(len(c.data)):
			c.fail(limit.Damaged("it was cut short, or is still being written"))
		case last < int64(c.at) || last > int64(end) || count < 0 || count > size:
			c.fail(limit.Damaged(fmt.Sprintf("the record at byte %d has an impossible length", start)))
		default:
			next.values = c.values(values, count)
			next.children = c.children(int(last), depth+1)
			c.at, list = int(last), append(list, next)
		}
	}
	return list
}

func (c *cursor) values(data string, count int64) []value {
	if count > maxValues && data[0] < 'a' && elementBytes(data[0]) > 0 {
		return []value{{kind: binaryList, integer: count, text: data}}
	}
	own := cursor{data: data, order: c.order}
	values := make([]value, min(count, maxValues))
	for i := range values {
		values[i] = own.value()
	}
	c.fail(own.fault)
	return values
}

func (c *cursor) value() value {
	switch code := byte(c.scalar('C').integer); {
	case code == 'S' || code == 'R':
		return value{kind: text, text: c.take(c.scalar('I').integer)}
	case elementBytes(code) == 0:
		c.fail(limit.Damaged(fmt.Sprintf("a value has the unknown type %q", code)))
		return value{}
	case code < 'a':
		return c.scalar(code)
	default:
		count, encoding := uint32(c.scalar('I').integer), c.scalar('I').integer
		return value{
			kind: binaryArray, code: code, integer: int64(count), compressed: encoding != 0,
			text: c.take(c.scalar('I').integer),
		}
	}
}
