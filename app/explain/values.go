package explain

import (
	"fmt"
	"slices"
	"strings"

	"github.com/scenescope/scenescope/blockout"
	"github.com/scenescope/scenescope/extract"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/diag"
	"github.com/scenescope/scenescope/model/tscn"
)

// Fate is what becomes of a value. The words never change.
type Fate string

// The fates.
const (
	Default  Fate = "default"
	Set      Fate = "set"
	Migrated Fate = "migrated"
	Clamped  Fate = "clamped"
	Ignored  Fate = "ignored"
)

// Line is a value as one line of a file gives it.
type Line struct {
	Text string
	At   diag.Location
}

// Value is one property, and where it came from.
type Value struct {
	// Name reaches into a resource with a colon, as in shape:size.
	Name string
	// Line is the one that decides. For a default its At is the zero value.
	Line
	// Overrides are the earlier lines that it beats, newest first.
	Overrides []Line
	Fate      Fate
	// Note says what is used in its place, or why nothing is.
	Note string
	// AtStart says what a script makes of it when the game starts. Only [ValuesIn] fills it in.
	AtStart string
}

// Origin says it all on one line. name gives the text for a place.
func (v *Value) Origin(name func(diag.Location) string) string {
	words := "default"
	if v.At.File != "" {
		words = "set at " + name(v.At)
	}
	for _, earlier := range v.Overrides {
		words += fmt.Sprintf(", overriding %s at %s", earlier.Text, name(earlier.At))
	}
	if v.Note != "" {
		words += "; " + string(v.Fate) + ": " + v.Note
	}
	if v.AtStart != "" {
		words += "; " + v.AtStart
	}
	return words
}

// Values lists the properties of a node that are understood, then any others that are set, and then those
// of the resources that decide its extent.
func Values(n model.Node, solved *blockout.Result) []Value {
	properties := n.Properties()
	values := describe("",
		properties.With(slices.Concat(extract.ScriptTable(n), blockout.TableOf(n.Script()), properties.Table())))
	if extract.IsField(n) {
		judgeField(n, values)
	}
	for _, name := range []string{"shape", "mesh", "pattern", "spread_area_3d"} {
		if r := properties.Resource(name); r != nil {
			values = append(values,
				describe(name+":", r.With(slices.Concat(blockout.TableOf(r.Script()), r.Table())))...)
		}
	}
	if generator, ok := solved.Generator(n.ID()); ok {
		judgeGenerator(generator, values)
	}
	return values
}

func describe(prefix string, properties model.Properties) (values []Value) {
	var names []string
	lines := map[string][]model.Setting{}
	for _, known := range properties.Table() {
		if _, listed := lines[known.Name]; !listed {
			names, lines[known.Name] = append(names, known.Name), nil
		}
	}
	for setting := range properties.Settings() {
		if _, listed := lines[setting.Key]; !listed {
			names = append(names, setting.Key)
		}
		lines[setting.Key] = append(lines[setting.Key], setting)
	}
	for _, name := range names {
		values = append(values, describeOne(prefix, name, properties, lines[name]))
	}
	return values
}

func describeOne(prefix, name string, properties model.Properties, settings []model.Setting) Value {
	if len(settings) == 0 {
		return Value{Name: prefix + name, Line: Line{Text: brief(properties.Value(name))}, Fate: Default}
	}
	var lines []Line
	for _, setting := range slices.Backward(settings) {
		lines = append(lines, Line{brief(setting.Value), setting.Location()})
	}
	value := Value{Name: prefix + name, Line: lines[0], Overrides: lines[1:], Fate: Set}
	last := settings[len(settings)-1]
	if resource := last.Resource(last.Value); resource != nil && resource.Class() != "" {
		value.Text = resource.Class()
	} else if resource != nil {
		value.Text = resource.Path()
	}
	if known, ok := properties.Table().Find(name); ok && !known.Accepts(last.Value) {
		value.Fate = Ignored
		value.Note = fmt.Sprintf("it has the wrong type, so %s is used", brief(properties.Value(name)))
	}
	return value
}

// brief keeps a value such as a mesh's data to one short line.
func brief(value tscn.Value) string {
	const longest = 120
	text, _, more := strings.Cut(value.String(), "\n")
	if more || len(text) > longest {
		return strings.ToValidUTF8(text[:min(len(text), longest)], "") + "…"
	}
	return text
}

// judgeGenerator marks the values that are out of range.
func judgeGenerator(generator *blockout.Generator, values []Value) {
	for _, notice := range generator.Notices {
		for i := range values {
			v := &values[i]
			if notice.Code == "generator-clamped" && v.At.File == notice.File && v.At.Line == notice.Line {
				v.Fate, v.Note = Clamped, notice.Message
			}
		}
	}
}
