// Package binres reads Godot's binary resources (.res, .scn, .mesh and the like, compressed or not)
// into the sections that the same resource would have as text.
package binres

import (
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/scenescope/scenescope/model/diag"
	"github.com/scenescope/scenescope/model/internal/limit"
	"github.com/scenescope/scenescope/model/tscn"
)

const (
	plainMagic      = "RSRC"
	compressedMagic = "RSCC"
	newestFormat    = 6
)

// Flags of a file.
const (
	indexedResources = 1 << iota
	hasUIDs
	doubleReals
	hasScriptClass
)

// Recognise reports whether data starts as a binary resource does.
func Recognise(data string) bool {
	return strings.HasPrefix(data, plainMagic) || strings.HasPrefix(data, compressedMagic)
}

// An entry takes more memory once read than in the file. Their number is held in proportion to the
// size on disk, with far more room than a real resource needs.
const (
	baseBudget     = 1 << 18
	entriesPerByte = 4
)

type header struct {
	engine, format, flags uint32
	class                 string
	uid                   uint64
}

type decoder struct {
	cursor
	header
	names     []string
	externals int
	budget    int      // how many more entries may be read
	ids       []string // of the internal resources
	sections  []*tscn.Section
}

// UID gives the uid that a binary resource claims, or 0. It reads little more than the header.
func UID(file io.Reader) uint64 {
	const enough = 1024
	var magic [4]byte
	if _, err := io.ReadFull(file, magic[:]); err != nil || !Recognise(string(magic[:])) {
		return 0
	}
	var d decoder
	if string(magic[:]) == compressedMagic {
		d.cursor = unpacking(file)
	} else {
		head, _ := io.ReadAll(io.LimitReader(file, enough)) // too few bytes are a fault below
		d.data = string(head)
	}
	d.readHeader()
	if d.fault != nil {
		return 0
	}
	return d.uid
}

// Parse reads data that [Recognise] has accepted.
func Parse(name, data string) (*tscn.File, *diag.Diagnostic) {
	d := &decoder{cursor: cursor{data: data, pos: len(plainMagic)}, budget: baseBudget + entriesPerByte*len(data)}
	if strings.HasPrefix(data, compressedMagic) {
		d.cursor = unpacking(strings.NewReader(data[len(compressedMagic):]))
	}
	d.readHeader()
	for range d.entries(4) {
		d.names = append(d.names, d.text())
	}
	format := int64(3)
	if d.engine < 4 {
		format = 2
	}
	top := &tscn.Section{Tag: "gd_resource", Attributes: []tscn.Field{
		word("type", d.class), {Key: "format", Value: tscn.MakeInt(format)},
	}}
	d.sections = append(d.sections, top)
	d.readExternals()
	d.readInternals()
	if d.fault != nil {
		return nil, d.fault
	}
	if last := len(d.sections) - 1; d.class == "PackedScene" {
		nodes, fault := Unbundle(d.sections[last].Property("_bundled"))
		if fault != nil {
			return nil, fault
		}
		top.Tag, d.sections = "gd_scene", append(d.sections[:last], nodes...)
	}
	return &tscn.File{Name: name, Sections: d.sections}, nil
}

// entries is count for a list of names, resources or values.
func (d *decoder) entries(size int) int {
	count := int(d.uint32() &^ sharedMark)
	d.budget -= count
	if d.budget < 0 {
		d.fail(limit.Exceeded("the file declares far more values than one of its size can hold"))
	}
	if !d.reach(int64(d.pos) + int64(count)*int64(size)) {
		return 0
	}
	return count
}

func word(key, text string) tscn.Field { return tscn.Field{Key: key, Value: tscn.MakeString(text)} }

func (d *decoder) readHeader() {
	const spareWords = 11
	if bigEndian := d.uint32(); bigEndian != 0 {
		d.damaged("it is marked as big-endian, which no current Godot writes")
	}
	d.skip(4)
	d.engine = d.uint32()
	d.skip(4)
	d.format = d.uint32()
	if d.format > newestFormat {
		d.fail(&diag.Diagnostic{
			Severity: diag.Error, Code: "newer-format", Hint: "update Scenescope, or save the resource as text",
			Message: fmt.Sprintf("the file has binary format %d, from a newer Godot; formats up to %d can be read",
				d.format, newestFormat),
		})
	}
	d.class = d.text()
	d.skip(8)
	d.flags = d.uint32()
	if uid := d.uint64(); d.flags&hasUIDs != 0 && int64(uid) > 0 {
		d.uid = uid
	}
	if d.flags&hasScriptClass != 0 {
		d.text()
	}
	d.skip(4 * spareWords)
}

func (d *decoder) readExternals() {
	d.externals = d.entries(8)
	for i := 0; i < d.externals && d.fault == nil; i++ {
		attributes := []tscn.Field{word("type", d.text()), word("path", d.text()), word("id", strconv.Itoa(i))}
		if d.flags&hasUIDs != 0 {
			if uid := int64(d.uint64()); uid > 0 {
				attributes = append(attributes, word("uid", uidText(uid)))
			}
		}
		d.sections = append(d.sections, &tscn.Section{Tag: "ext_resource", Attributes: attributes})
	}
}

func uidText(uid int64) string {
	const digits = "abcdefghijklmnopqrstuvwxy012345678"
	text := ""
	for ; uid > 0; uid /= int64(len(digits)) {
		text = string(digits[uid%int64(len(digits))]) + text
	}
	return "uid://" + text
}

// readInternals reads the sub-resources, and last the file's own resource.
func (d *decoder) readInternals() {
	offsets := make([]uint64, d.entries(12))
	for i := range offsets {
		d.ids = append(d.ids, strings.TrimPrefix(d.text(), "local://"))
		offsets[i] = d.uint64()
	}
	if len(offsets) == 0 {
		d.damaged("it holds no resource")
	}
	for i, offset := range offsets {
		// Offsets that went back would let a small file be read any number of times.
		if offset < uint64(d.pos) || offset > limit.FileBytes {
			d.damaged("a resource lies outside the file, or across another")
		}
		if d.fault != nil {
			return
		}
		d.pos = int(offset)
		section := &tscn.Section{
			Tag: "sub_resource", Attributes: []tscn.Field{word("type", d.text()), word("id", d.ids[i])},
		}
		if i == len(offsets)-1 {
			section = &tscn.Section{Tag: "resource"}
		}
		for left := d.entries(8); left > 0 && d.fault == nil; left-- {
			section.Properties = append(section.Properties, tscn.Field{Key: d.name(), Value: d.value(0)})
		}
		d.sections = append(d.sections, section)
	}
}

// name is an entry of the name table, or one that is spelled out in place.
func (d *decoder) name() string {
	const inline = 1 << 31
	i := d.uint32()
	if i&inline != 0 {
		return untilNUL(d.take(int(i &^ inline)))
	}
	if int(i) >= len(d.names) {
		d.damaged("it uses a name that it does not list")
		return ""
	}
	return d.names[i]
}
