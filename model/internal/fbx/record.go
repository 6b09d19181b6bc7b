package fbx

import (
	"bufio"
	"encoding/binary"
	"io"
	"math"
	"strconv"
	"strings"

	"github.com/klauspost/compress/zlib"

	"github.com/scenescope/scenescope/model/diag"
	"github.com/scenescope/scenescope/model/internal/limit"
)

const (
	maxRecords     = 2 * limit.Nodes
	maxRecordDepth = 256
	// maxValues is how many values of a record are kept apart. Before version 7000 an array is a record with
	// one value for each number, so a longer run of numbers is kept as it is written.
	maxValues = 16
)

// record is a node of the tree that both the binary and the ASCII form hold.
type record struct {
	name     string
	values   []value
	children []record
}

type valueKind uint8

const (
	scalar valueKind = iota
	text
	binaryArray
	binaryList // scalars, each after its type code
	asciiList  // numbers between commas
)

// value is a number, a text, or an array that is decoded when it is asked for.
type value struct {
	kind       valueKind
	code       byte // the type of a binary array's elements
	compressed bool
	integer    int64 // for a binary array or list, its length
	number     float64
	text       string // for an array or list, its bytes in the file
}

func integerValue(n int64) value { return value{integer: n, number: float64(n)} }
func floatValue(f float64) value { return value{integer: int64(f), number: f} }

func tooManyRecords() *diag.Diagnostic {
	return limit.Exceeded("the model has more than the limit of 10 million records")
}

// child is the first child of a name. It may be nil, and every method of a nil record gives nothing.
func (r *record) child(name string) *record {
	for i := range r.all() {
		if r.children[i].name == name {
			return &r.children[i]
		}
	}
	return nil
}

func (r *record) all() []record {
	if r == nil {
		return nil
	}
	return r.children
}

func (r *record) value(i int) value {
	if r == nil || i >= len(r.values) {
		return value{}
	}
	return r.values[i]
}

func (r *record) text(i int) string {
	if v := r.value(i); v.kind == text {
		return v.text
	}
	return ""
}

// numbers decodes the array that a record holds.
func (r *reader) numbers(of *record) []float64 {
	if of == nil || r.fault != nil {
		return nil
	}
	if list := of.child("a"); list != nil { // the ASCII form of an array
		of = list
	}
	switch v := of.value(0); v.kind {
	case binaryArray:
		return r.binaryArray(of.name, v)
	case binaryList:
		if !r.spend(8 * v.integer) {
			return nil
		}
		c, numbers := cursor{data: v.text, order: r.order}, make([]float64, v.integer)
		for i := range numbers {
			numbers[i] = c.value().number
		}
		return numbers
	case asciiList:
		return r.asciiList(v.text)
	}
	numbers := make([]float64, len(of.values))
	for i, v := range of.values {
		numbers[i] = v.number
	}
	return numbers
}

func (r *reader) binaryArray(name string, v value) []float64 {
	const bestCompression = 1032 // of deflate
	size := int64(elementBytes(v.code))
	if size*v.integer > int64(len(v.text))*bestCompression || !v.compressed && size*v.integer > int64(len(v.text)) {
		r.damaged("its array " + name + " is shorter than it claims")
	}
	if !r.spend(8 * v.integer) {
		return nil
	}
	var source io.Reader = strings.NewReader(v.text)
	var err error
	if v.compressed {
		source, err = zlib.NewReader(bufio.NewReader(source))
	}
	data := make([]byte, size*v.integer)
	if err == nil {
		_, err = io.ReadFull(source, data)
	}
	if err != nil {
		r.damaged("its array " + name + " cannot be unpacked: " + err.Error())
		return nil
	}
	numbers := make([]float64, v.integer)
	for i := range numbers {
		numbers[i] = decodeScalar(v.code, data[int64(i)*size:], r.order).number
	}
	return numbers
}

// elementBytes is the size of a scalar with a type code in either case, or 0 for any other code.
func elementBytes(code byte) int {
	switch code | 0x20 {
	case 'b', 'c':
		return 1
	case 'y':
		return 2
	case 'i', 'f':
		return 4
	case 'l', 'd':
		return 8
	}
	return 0
}

func decodeScalar(code byte, data []byte, order binary.ByteOrder) value {
	switch code | 0x20 {
	case 'y':
		return integerValue(int64(int16(order.Uint16(data))))
	case 'i':
		return integerValue(int64(int32(order.Uint32(data))))
	case 'l':
		return integerValue(int64(order.Uint64(data)))
	case 'f':
		return floatValue(float64(math.Float32frombits(order.Uint32(data))))
	case 'd':
		return floatValue(math.Float64frombits(order.Uint64(data)))
	}
	return integerValue(int64(data[0]))
}

func (r *reader) asciiList(list string) []float64 {
	count := strings.Count(list, ",") + 1
	if !r.spend(8 * int64(count)) {
		return nil
	}
	numbers := make([]float64, 0, count)
	for word := range strings.SplitSeq(list, ",") {
		if word = strings.TrimSpace(word); word == "" {
			continue
		}
		v, ok := parseNumber(word)
		if !ok {
			r.damaged("an array holds " + strconv.Quote(word[:min(len(word), 20)]) + ", which is not a number")
			return nil
		}
		numbers = append(numbers, v.number)
	}
	return numbers
}
