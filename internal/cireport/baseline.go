package cireport

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/scenescope/scenescope/internal/textfile"
	"github.com/scenescope/scenescope/model/diag"
)

const (
	baselineFormat  = "scenescope.baseline"
	baselineVersion = 1
)

// Baseline lists the findings that a team has accepted for now. It has no line numbers, so it outlasts edits.
type Baseline struct {
	Format   string  `json:"format"`
	Version  int     `json:"version"`
	Findings []Known `json:"findings"`

	dir string
}

// Known is one accepted finding.
type Known struct {
	// File is relative to the baseline's folder.
	File string `json:"file"`
	Code string `json:"code"`
	// Node is the path below the scene's root.
	Node    string `json:"node"`
	Message string `json:"message"`
}

// countsAndLines are the parts of a message that change when something else in the file does.
var countsAndLines = regexp.MustCompile(` \(and \d+ more like it\)|; that goes for \d+ tracks|(\.\w+):\d+|(line) \d+`)

func (b *Baseline) known(d diag.Diagnostic) Known {
	file := d.File
	if absolute, err := filepath.Abs(file); err == nil {
		if relative, err := filepath.Rel(b.dir, absolute); err == nil {
			file = relative
		}
	}
	_, node, _ := strings.Cut(d.Path, "/")
	return Known{filepath.ToSlash(file), d.Code, node, countsAndLines.ReplaceAllString(d.Message, "$1$2")}
}

func emptyBaseline(name string) *Baseline {
	dir, _ := filepath.Abs(filepath.Dir(name)) // without one, paths stay as they were given
	return &Baseline{Findings: []Known{}, dir: dir}
}

// NewBaseline accepts some findings. name is the file that it will be written to.
func NewBaseline(name string, found []diag.Diagnostic) *Baseline {
	b := emptyBaseline(name)
	b.Format, b.Version = baselineFormat, baselineVersion
	for _, d := range found {
		b.Findings = append(b.Findings, b.known(d))
	}
	slices.SortFunc(b.Findings, func(x, y Known) int {
		return cmp.Or(cmp.Compare(x.File, y.File), cmp.Compare(x.Node, y.Node), cmp.Compare(x.Code, y.Code),
			cmp.Compare(x.Message, y.Message))
	})
	return b
}

// Write writes JSON that makes small diffs.
func (b *Baseline) Write(out io.Writer) error {
	encoder := json.NewEncoder(out)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(b)
}

// ReadBaseline reads a file that [Baseline.Write] has written.
func ReadBaseline(name string) (*Baseline, error) {
	data, err := os.ReadFile(name)
	if err != nil {
		return nil, fmt.Errorf("%w; --write-baseline makes one", err)
	}
	b := emptyBaseline(name)
	text := textfile.Decode(string(data))
	if err := json.Unmarshal([]byte(text), b); err != nil {
		return nil, fmt.Errorf("%s is no baseline, because of line %d: %w", name, textfile.JSONErrorLine(text, err),
			err)
	} else if b.Format != baselineFormat {
		return nil, fmt.Errorf("%s is no baseline; --write-baseline makes one", name)
	} else if b.Version != baselineVersion {
		return nil, fmt.Errorf("%s is a baseline of version %d, which needs a newer Scenescope", name, b.Version)
	}
	return b, nil
}

// Subtract gives the findings that are new. Each known one stands for one finding.
func (b *Baseline) Subtract(found []diag.Diagnostic) []diag.Diagnostic {
	left := map[Known]int{}
	for _, k := range b.Findings {
		left[k]++
	}
	return slices.DeleteFunc(slices.Clone(found), func(d diag.Diagnostic) bool {
		left[b.known(d)]--
		return left[b.known(d)] >= 0
	})
}
