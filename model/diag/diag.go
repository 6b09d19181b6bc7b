// Package diag describes what is wrong with a scene: where, why, and what to do about it.
//
// A fault in a scene is a Diagnostic, and work goes on. Go errors are kept for input that cannot
// be read at all, and for cancelling.
package diag

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// Severity says how much a diagnostic matters.
type Severity uint8

// Errors are for what is broken, warnings for what gives a wrong result, and notes for the rest.
const (
	Note Severity = iota
	Warning
	Error
)

// String is "note", "warning" or "error".
func (s Severity) String() string {
	return [...]string{"note", "warning", "error"}[min(s, Error)]
}

// Location is a place in a file. Line and Column count from 1, and are 0 in a file without lines.
type Location struct {
	// File is a res:// path, or a path as the user gave it.
	File         string
	Line, Column int
	// Quote is the text of the line, shortened if it is long.
	Quote string
}

// String is FILE:LINE, or FILE alone.
func (l Location) String() string {
	if l.Line == 0 {
		return l.File
	}
	return l.File + ":" + strconv.Itoa(l.Line)
}

// Diagnostic is one finding.
type Diagnostic struct {
	Location
	// Code names the kind of finding, in kebab case. Codes never change.
	Code     string
	Severity Severity
	// Message says what is wrong, and what was done instead.
	Message string
	// Path is the node's path, if the finding is about a node.
	Path string
	// Hint says how to fix it.
	Hint string
	// Chain lists the places that led to File, nearest first.
	Chain []Location
}

// Error is the diagnostic on one line: FILE:LINE:COLUMN: SEVERITY: message [code].
// A *Diagnostic is also the error for input that cannot be read.
func (d *Diagnostic) Error() string {
	message := d.Message
	if d.Path != "" {
		message = d.Path + ": " + message
	}
	return Printable(fmt.Sprintf("%s:%d:%d: %s: %s [%s]", d.File, max(d.Line, 1), max(d.Column, 1), d.Severity,
		message, d.Code))
}

// Long is Error followed by the quoted line, the chain and the hint, each indented on its own line.
func (d *Diagnostic) Long() string {
	var text strings.Builder
	text.WriteString(d.Error())
	if d.Quote != "" {
		fmt.Fprintf(&text, "\n    %d | %s", d.Line, Printable(d.Quote))
	}
	for _, link := range d.Chain {
		text.WriteString("\n    used by " + Printable(link.String()))
	}
	if d.Hint != "" {
		text.WriteString("\n    hint: " + Printable(d.Hint))
	}
	return text.String()
}

// Sort orders diagnostics by place, keeping the order of those at one place.
func Sort(list []Diagnostic) {
	slices.SortStableFunc(list, func(a, b Diagnostic) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Column, b.Column))
	})
}

// Printable spells out the control characters in text from a scene, so that a terminal shows them
// instead of obeying them.
func Printable(text string) string {
	if !strings.ContainsFunc(text, steersTerminal) {
		return text
	}
	var safe strings.Builder
	for _, r := range text {
		if steersTerminal(r) {
			safe.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		} else {
			safe.WriteRune(r)
		}
	}
	return safe.String()
}

func steersTerminal(r rune) bool {
	return unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) || r == unicode.ReplacementChar
}
