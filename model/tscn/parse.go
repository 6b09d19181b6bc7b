package tscn

import (
	"fmt"
	"slices"
	"strings"

	"github.com/scenescope/scenescope/internal/textfile"
	"github.com/scenescope/scenescope/model/diag"
)

// maxProblems keeps a file that is no scene at all from giving a message for every line.
const maxProblems = 50

type parser struct {
	scanner
	file   *File
	config bool // headers are bare names, as in project.godot

	found    []finding
	errors   int
	fields   []Field   // the current slab, which sections cut their fields from
	sections []Section // likewise
}

type finding struct {
	fault
	severity diag.Severity
}

// Parse reads a .tscn or .tres file. It always gives a File, with whatever could be read; see
// [File.Problems].
func Parse(name, data string) *File {
	text, enc := textfile.Decode(data), textfile.EncodingOf(data)
	p := parseResource(name, text, coresFor(text))
	if slices.ContainsFunc(p.found, func(f finding) bool { return f.code == conflictCode }) {
		// Read one side of the merge, so that the window has something to show.
		ours, conflicts := withoutConflicts(text)
		p = parseResource(name, ours, coresFor(ours))
		p.file.original = data
		for _, conflict := range conflicts {
			p.report(diag.Error, conflict)
		}
	}
	p.checkEncoding(enc)
	return p.finish(data, text, enc)
}

func parseResource(name, text string, cores int) *parser {
	p := newParser(name, text)
	layout := newLayout(p)
	p.reference = layout.use
	stretches := readAhead(text, cores)
	p.lead()
	for _, ahead := range stretches {
		p.run(ahead.start, layout.section)
		layout.adopt(ahead)
	}
	p.run(len(text), layout.section)
	layout.finish()
	return p
}

// ParseConfig reads project.godot or an .import file. Properties above the first header are in a
// section whose tag is empty.
func ParseConfig(name, data string) *File {
	text, enc := textfile.Decode(data), textfile.EncodingOf(data)
	p := newParser(name, text)
	p.config = true
	p.lead()
	p.run(len(text), func(*Section, int) {})
	p.checkEncoding(enc)
	return p.finish(data, text, enc)
}

func newParser(name, text string) *parser {
	p := &parser{scanner: scanner{text: text}, file: &File{Name: name}}
	p.tolerated = func(f fault) { p.report(diag.Warning, f) }
	return p
}

func (p *parser) report(severity diag.Severity, f fault) {
	if severity == diag.Error {
		p.errors++
	} else if len(p.found) >= maxProblems {
		return
	}
	p.found = append(p.found, finding{f, severity})
}

func (p *parser) finish(data, text string, enc textfile.Encoding) *File {
	if enc.IsUTF16() && string(enc.Encode([]byte(text))) != data {
		p.file.original = data
		p.report(diag.Error, fault{0, "encoding", "the file is damaged UTF-16, or is no text at all", restoreHint})
	}
	slices.SortStableFunc(p.found, func(a, b finding) int { return a.pos - b.pos })
	for _, f := range p.found[:min(len(p.found), 2*maxProblems)] {
		p.file.Problems = append(p.file.Problems, diag.Diagnostic{
			Location: locate(p.file.Name, text, f.pos, 1), Code: f.code, Severity: f.severity, Message: f.message,
			Hint: f.hint,
		})
	}
	p.file.encoding = enc
	numberSections(p.file.Sections)
	return p.file
}

func (p *parser) checkEncoding(enc textfile.Encoding) {
	message, offset := textfile.Problem(enc, p.text)
	if enc == textfile.UTF8WithBOM {
		message, offset = "the file starts with a byte order mark, which Godot 4.6 and earlier refuse", 0
	}
	if message != "" {
		p.report(diag.Warning, fault{offset, "encoding", message, textfile.Hint})
	}
}

// lead takes what comes before the first section.
func (p *parser) lead() {
	if p.peek() != '[' && !p.config {
		p.skipToHeader()
		p.report(diag.Error, fault{0, "not-a-scene",
			"this is not a Godot scene or resource: it does not start with [gd_scene] or [gd_resource]",
			"open a .tscn file that Godot saved"})
	}
	p.file.lead = p.text[:p.pos]
}

// run reads the sections that start before end.
func (p *parser) run(end int, check func(section *Section, pos int)) {
	for p.peek() != 0 && p.pos < end {
		p.section(check)
	}
}

// section reads one section, and hands it to check with its offset as soon as its header is read.
func (p *parser) section(check func(section *Section, pos int)) {
	if len(p.sections) == 0 {
		p.sections = make([]Section, min(1+len(p.file.Sections), 1024))
	}
	section, start := &p.sections[0], p.pos
	p.sections = p.sections[1:]
	if p.peek() == '[' {
		p.header(section, start)
	}
	check(section, start)
	p.properties(section, start)
	section.text = p.text[start:p.pos]
	p.file.Sections = append(p.file.Sections, section)
}

func (p *parser) header(section *Section, start int) {
	p.pos++
	if p.config {
		name, _, _ := strings.Cut(p.text[p.pos:], "]")
		section.Tag = strings.TrimSpace(name)
		p.pos = min(p.pos+len(name)+1, len(p.text))
	} else {
		section.Tag = p.word()
		err := p.attributes(start)
		section.Attributes = p.takeFields()
		if err != nil {
			section.Tag, section.Attributes = "", nil // half a header would put the node in the wrong place
			p.fail(start, err)
		}
	}
	section.headerEnd = int32(p.pos - start)
}

func (p *parser) attributes(start int) *fault {
	for !p.take(']') {
		keyAt := p.pos
		key := p.word()
		if key == "" {
			return p.unexpected("an attribute or `]`")
		}
		if err := p.expect('='); err != nil {
			return err
		}
		if err := p.field(key, keyAt, start); err != nil {
			return err
		}
	}
	return nil
}

func (p *parser) properties(section *Section, start int) {
	for c := p.peek(); c != 0 && c != '['; c = p.peek() {
		keyAt := p.pos
		key, err := p.key()
		if err == nil && key != "" {
			err = p.field(key, keyAt, start)
		}
		if err != nil {
			p.fail(keyAt, err)
		}
	}
	section.Properties = p.takeFields()
}

// key takes a property's name and its "=". It gives "" for text left over at the end of the file.
func (p *parser) key() (string, *fault) {
	start := p.pos
	for p.pos < len(p.text) {
		if c := p.text[p.pos]; c <= ' ' || c == '=' || c == '"' || c == ';' {
			break
		}
		p.pos++
	}
	if isConflictMarker(p.text, start) {
		return "", conflictFault(start)
	}
	if key := p.text[start:p.pos]; key != "" && isLetterOrDigit(key[0]) && p.take('=') {
		return key, nil
	}
	p.pos = start
	return p.oddKey()
}

func isLetterOrDigit(c byte) bool { return isLetter(c) || isDigit(c) }

// oddKey takes a quoted key, or one that stray text has run into. Godot drops the blanks and keeps
// the rest, which silently spoils the property or header that follows a "# note".
func (p *parser) oddKey() (string, *fault) {
	start, quoted := p.pos, false
	var key []byte
	for c := p.peek(); c != '='; c = p.peek() {
		switch {
		case c == 0:
			p.report(diag.Warning, fault{
				start, "stray-text", "the file ends with text that is no property: it was cut short, " +
					"or this is a stray note", commentHint,
			})
			return "", nil
		case isConflictMarker(p.text, p.pos):
			return "", conflictFault(p.pos)
		case c == '"':
			text, err := p.quoted()
			if err != nil {
				return "", err
			}
			key, quoted = []byte(unescape(text)), len(key) == 0
		default:
			key = append(key, c)
			p.pos++
		}
	}
	if len(key) == 0 {
		return "", syntaxFault(start, "this property has no name")
	}
	if !quoted && (key[0] == '#' || strings.Contains(strings.TrimSpace(p.text[start:p.pos]), "\n")) {
		p.report(diag.Warning, fault{
			start, "stray-text",
			fmt.Sprintf(
				"Godot does not take this for a comment: it runs into what follows, and both are lost as the unknown "+
					"property %.60q", key), commentHint,
		})
	}
	p.pos++
	return string(key), nil
}

const commentHint = "comments start with `;`"

func (p *parser) field(key string, keyAt, sectionAt int) *fault {
	value, err := p.value(0)
	if err != nil {
		return err
	}
	if len(p.fields) == cap(p.fields) {
		room := min(8*len(p.file.Sections), 4096) + 2*len(p.fields) + 4
		p.fields = append(make([]Field, 0, room), p.fields...)
	}
	p.fields = append(p.fields, Field{key, value, int32(keyAt - sectionAt), int32(p.pos - len(value.text) - sectionAt)})
	return nil
}

func (p *parser) takeFields() []Field {
	if len(p.fields) == 0 {
		return nil
	}
	taken := slices.Clip(p.fields)
	p.fields = p.fields[len(taken):]
	return taken
}
