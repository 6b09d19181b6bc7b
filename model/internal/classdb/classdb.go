// Package classdb is the one table of Godot's node and resource classes, with their signals, methods and
// saved properties.
//
// classes.tsv is written by Godot itself, through a test in app/parity. supplement.tsv adds what Godot 4.6 does not
// report: the classes of other versions, and the properties that an object makes up as it goes.
//
// Both have a line for each class, with tabs between its name, base, "abstract", signals and methods. Below it is a
// line for each [Row], which starts with a tab.
package classdb

import (
	_ "embed"
	"iter"
	"maps"
	"slices"
	"strings"
	"sync"
)

var (
	//go:embed classes.tsv
	reported string
	//go:embed supplement.tsv
	supplement string
)

// Class is one of Godot's classes.
type Class struct {
	Name string
	Base *Class
	// Abstract is set if no node or resource can have this very class.
	Abstract bool
	// Complete is set if Godot reported the class, so that its signals and methods are all known.
	Complete bool

	signals, methods string
	lines            []string
}

// Row is a property as Godot describes it.
type Row struct {
	// Name may hold "#" for a number, and end in "*" for any text.
	Name string
	// Type is Godot's name for it. It is empty if the row only gives an inherited property another default.
	Type    string
	Default string
	// Group is the heading in Godot's inspector.
	Group string
	// Hint is "range", "enum", "flags", "layers", "resource", "node", "path", "multiline" or empty.
	// HintText is Godot's hint string.
	Hint, HintText string
	// Flags has "hidden" if the inspector leaves the property out. Words such as "refused<=2" and "clamped>=1.001"
	// say what the setter does with values from there on.
	Flags []string
}

var classes = sync.OnceValue(func() map[string]*Class {
	byName := map[string]*Class{}
	named := func(name string) *Class {
		if byName[name] == nil && name != "" {
			byName[name] = &Class{Name: name}
		}
		return byName[name]
	}
	for i, text := range []string{reported, supplement} {
		complete := i == 0
		var class *Class
		for line := range strings.Lines(text) {
			switch line = strings.TrimRight(line, "\r\n"); {
			case line == "" || line[0] == '#':
			case line[0] == '\t':
				class.lines = append(class.lines, line[1:])
			default:
				cells := columns(line, 5)
				class = named(cells[0])
				if complete || cells[1] != "" {
					class.Base, class.Abstract, class.Complete = named(cells[1]), cells[2] != "", complete
					class.signals, class.methods = cells[3], cells[4]
				}
			}
		}
	}
	return byName
})

func columns(line string, count int) []string {
	cells := strings.Split(line, "\t")
	return append(cells, make([]string, max(0, count-len(cells)))...)
}

// All visits every class, in no particular order.
func All() iter.Seq[*Class] { return maps.Values(classes()) }

// Is reports whether c is the named class or derives from it. c may be nil.
func (c *Class) Is(name string) bool {
	for ; c != nil; c = c.Base {
		if c.Name == name {
			return true
		}
	}
	return false
}

// HasSignal reports whether a node class or one of its bases has a signal.
func (c *Class) HasSignal(name string) bool {
	return c != nil && (slices.Contains(strings.Fields(c.signals), name) || c.Base.HasSignal(name))
}

// HasMethod reports whether a node class or one of its bases has a method that scripts can call.
func (c *Class) HasMethod(name string) bool {
	return c != nil && (slices.Contains(strings.Fields(c.methods), name) || c.Base.HasMethod(name))
}

// Rows lists the class's own properties, in the order in which Godot saves them. A later row with the name of an
// earlier one corrects it in the columns that it fills.
func (c *Class) Rows() []Row {
	rows := make([]Row, len(c.lines))
	for i, line := range c.lines {
		cells := columns(line, 7)
		rows[i] = Row{cells[0], cells[1], cells[2], cells[3], cells[4], cells[5], strings.Fields(cells[6])}
	}
	return rows
}
