package tscn

import (
	"fmt"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/scenescope/scenescope/model/diag"
)

// This file names the likely cause of a syntax error, and finds the place to go on from.

const conflictCode = "merge-conflict"

var (
	resumePoint = regexp.MustCompile(
		`^(\[(node|sub_resource|ext_resource|resource|connection|editable|gd_scene|gd_resource)[ \]]|[\w/]+ ?=)`)
	// A name that ends in a backslash, which then escapes the closing quote.
	escapedCloser = regexp.MustCompile(`[^\\]\\"( \w+=|\]\s*$)`)
)

// fail reports an error in the header or property that starts at start, and moves on to the next.
func (p *parser) fail(start int, err *fault) {
	line, _, _ := strings.Cut(p.text[start:], "\n")
	found, _ := utf8.DecodeRuneInString(p.text[min(err.pos, len(p.text)):])
	switch {
	case isConflictMarker(p.text, err.pos):
		err = conflictFault(err.pos)
	case p.text[start] == '[' && escapedCloser.MatchString(line):
		err = &fault{start, "syntax",
			"a backslash at the end of a name swallows the closing quote, so the string runs on",
			`write the backslash twice (\\), or rename the node`}
	case err.pos == len(p.text):
		err.pos = start
	case p.text[start] != '[' && strings.HasSuffix(strings.TrimSpace(line), "=") && p.resumesAfter(start+len(line)):
		err = &fault{start, "syntax", "there is no value after the =", "write a value, or delete the line"}
	case isOddBlank(found):
		err = &fault{err.pos, "syntax",
			fmt.Sprintf("this blank is %U and no plain space, so Godot cannot read it", found),
			"type a space in its place; such characters come with text pasted from a web page"}
	}
	p.report(diag.Error, *err)
	p.pos = start
	if err.code == "cut-short" || p.errors >= maxProblems {
		p.pos = len(p.text)
	}
	for p.skipLine(); p.pos < len(p.text) && !p.atResumePoint(); {
		p.skipLine()
	}
}

// resumesAfter reports whether the next thing from an offset on is a section or a property.
func (p *parser) resumesAfter(pos int) bool {
	rest := strings.TrimLeft(p.text[pos:], " \t\r\n")
	return resumePoint.MatchString(rest[:min(128, len(rest))])
}

// isOddBlank is true of no-break, wide and zero-width spaces.
func isOddBlank(r rune) bool { return r > unicode.MaxASCII && unicode.In(r, unicode.Zs, unicode.Cf) }

func (p *parser) atResumePoint() bool {
	return resumePoint.MatchString(p.text[p.pos:min(p.pos+128, len(p.text))])
}

func (p *parser) skipToHeader() {
	if isConflictMarker(p.text, p.pos) {
		p.report(diag.Error, *conflictFault(p.pos))
	}
	for p.pos < len(p.text) && (p.text[p.pos] != '[' || !p.atResumePoint()) {
		p.skipLine()
	}
}

func conflictFault(pos int) *fault {
	return &fault{
		pos, conflictCode, "unresolved merge conflict",
		"keep one side, and delete the <<<<<<<, ======= and >>>>>>> lines",
	}
}

func isConflictMarker(text string, pos int) bool {
	if pos+7 > len(text) || pos > 0 && text[pos-1] != '\n' {
		return false
	}
	switch text[pos : pos+7] {
	case "<<<<<<<", "|||||||", "=======", ">>>>>>>":
		return true
	}
	return false
}

// withoutConflicts blanks the markers and all but our side of each conflict. Offsets stay the same.
func withoutConflicts(text string) (string, []fault) {
	var conflicts []fault
	ours, pos := []byte(text), 0
	inside, theirs := false, false
	for line := range strings.Lines(text) {
		marker := isConflictMarker(text, pos)
		if marker {
			if !inside && len(conflicts) < maxProblems {
				conflicts = append(conflicts, *conflictFault(pos))
			}
			theirs = inside && line[0] != '>'
			inside = line[0] != '>'
		}
		if marker || theirs {
			for i := range len(strings.TrimSuffix(line, "\n")) {
				ours[pos+i] = ' '
			}
		}
		pos += len(line)
	}
	return string(ours), conflicts
}
