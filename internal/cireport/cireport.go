// Package cireport writes findings in the formats that CI systems read, and keeps a baseline of known ones.
package cireport

import (
	"encoding/xml"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/scenescope/scenescope/model/diag"
)

// Run is the result of checking some scenes. Files are named by their paths on disk.
type Run struct {
	Scenes   []string
	Findings []diag.Diagnostic
	// Strict makes warnings fail the run, as errors do.
	Strict bool
	// Version is the program's.
	Version string
}

// Fails reports whether a finding fails the run.
func (r Run) Fails(d diag.Diagnostic) bool {
	return d.Severity == diag.Error || r.Strict && d.Severity == diag.Warning
}

// withNode is a finding's message, after the path of its node if it has one.
func withNode(d diag.Diagnostic) string {
	if d.Path == "" {
		return d.Message
	}
	return d.Path + ": " + d.Message
}

// WriteGitHub writes workflow commands, which GitHub Actions shows as annotations on the lines.
func (r Run) WriteGitHub(out io.Writer) {
	inMessage := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	inProperty := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
	for _, d := range r.Findings {
		level := [...]string{diag.Note: "notice", diag.Warning: "warning", diag.Error: "error"}[d.Severity]
		place, message := "file="+inProperty.Replace(filepath.ToSlash(d.File)), diag.Printable(withNode(d))
		if d.Line > 0 {
			place += fmt.Sprintf(",line=%d,col=%d", d.Line, max(1, d.Column))
		}
		if d.Hint != "" {
			message += "\nhint: " + diag.Printable(d.Hint)
		}
		fmt.Fprintf(out, "::%s %s,title=%s::%s\n", level, place, inProperty.Replace(d.Code), inMessage.Replace(message))
	}
}

type junitSuite struct {
	Name     string      `xml:"name,attr"`
	Tests    int         `xml:"tests,attr"`
	Failures int         `xml:"failures,attr"`
	Cases    []junitCase `xml:"testcase"`
}

type junitCase struct {
	Name    string        `xml:"name,attr"`
	Class   string        `xml:"classname,attr"`
	File    string        `xml:"file,attr"`
	Line    int           `xml:"line,attr,omitempty"`
	Failure *junitFailure `xml:"failure"`
	Output  string        `xml:"system-out,omitempty"`
}

type junitFailure struct {
	Message string `xml:"message,attr"`
	Type    string `xml:"type,attr"`
	Text    string `xml:",chardata"`
}

// WriteJUnit writes a test case for each finding, and a passing one for each scene that has none.
func (r Run) WriteJUnit(out io.Writer) error {
	suite, reported := junitSuite{Name: "scenescope check"}, map[string]bool{}
	for _, d := range r.Findings {
		file := filepath.ToSlash(d.File)
		test := junitCase{Name: fmt.Sprintf("%s at line %d", d.Code, d.Line), Class: file, File: file, Line: d.Line}
		if r.Fails(d) {
			test.Failure = &junitFailure{Message: withNode(d), Type: d.Code, Text: d.Long()}
			suite.Failures++
		} else {
			test.Output = d.Long()
		}
		suite.Cases, reported[d.File] = append(suite.Cases, test), true
	}
	for _, scene := range r.Scenes {
		if file := filepath.ToSlash(scene); !reported[scene] {
			suite.Cases = append(suite.Cases, junitCase{Name: "check", Class: file, File: file})
		}
	}
	suite.Tests = len(suite.Cases)
	text, err := xml.MarshalIndent(struct {
		XMLName xml.Name   `xml:"testsuites"`
		Suite   junitSuite `xml:"testsuite"`
	}{Suite: suite}, "", "  ")
	if err == nil {
		_, err = fmt.Fprintf(out, "%s%s\n", xml.Header, text)
	}
	return err
}
