// Package startup reads the rules that say what scripts do when a game starts, and evaluates their expressions.
// The rules are data, because scripts are never run. docs/startup.md describes the format.
package startup

import (
	"bytes"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"sync"

	"github.com/scenescope/scenescope/internal/textfile"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/tscn"
)

const (
	formatName = "scenescope.startup"
	version    = 1
)

type file struct {
	Format string
	// Version is a float because Godot's JSON writes 1 as 1.0.
	Version float64
	Scripts []Script
}

// Script is what one script does.
type Script struct {
	// Name is the script's file name without its ending, or a class that it extends.
	Name    string `json:"script"`
	Comment string
	// Extends names an earlier script whose properties and rules follow this one's.
	Extends string
	// Properties are written as in a scene file: Name = default.
	Properties []string
	Rules      []Rule

	Table model.Table `json:"-"`
}

// Rule changes some nodes.
type Rule struct {
	Comment string
	// Nodes are paths from the script's node, of which the first to lead anywhere counts. {Property} stands for the
	// text of a property, and a last part of * for every child.
	Nodes []string
	// Having keeps only the nodes with this script, and Needs the whole rule only for scenes with that one.
	Having, Needs string
	When          Expression
	Set           []Assignment
	Add           []Child
	Spheres       *Spheres
}

// Child is a node to add. A MeshInstance3D with a Radius has the box that reaches so far.
type Child struct {
	Name, Class string
	Radius      Expression
}

// Spheres are static bodies in rows, each with a mesh and a collision shape, below a new node called Holder.
type Spheres struct {
	Holder, Prefix                                           string
	Mode, CountX, CountY, SpacingX, SpacingY, Radius, Centre Expression
	Origin                                                   Expression
}

// Assignment is written Property = expression.
type Assignment struct {
	Property string
	Value    Expression
}

// UnmarshalText reads an assignment.
func (a *Assignment) UnmarshalText(text []byte) error {
	name, value, found := bytes.Cut(text, []byte("="))
	a.Property = string(bytes.TrimSpace(name))
	if !found || a.Property == "" {
		return fmt.Errorf("%q must be written as Property = expression", text)
	}
	return a.Value.UnmarshalText(value)
}

//go:embed xprimeray.json
var xprimeray string

// Bundled are the rules for the scripts of GD_xPRIMEray.
var Bundled = sync.OnceValue(func() []Script {
	scripts, _, err := Parse(xprimeray, nil)
	if err != nil {
		panic(err) // a test reads the file
	}
	return scripts
})

// Parse reads a file of rules, and gives them after those known ones that they do not replace. With an error comes
// the line that it is on.
func Parse(text string, known []Script) (scripts []Script, line int, err error) {
	var f file
	var mistyped *json.UnmarshalTypeError
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.DisallowUnknownFields()
	err = decoder.Decode(&f)
	switch {
	case f.Format == formatName && f.Version > version:
		return nil, 1, fmt.Errorf("its version is %v, and this Scenescope reads only version %d", f.Version, version)
	case errors.As(err, &mistyped):
		return nil, lineOf(text, err), fmt.Errorf("%q cannot be a JSON %s", strings.ToLower(mistyped.Field),
			mistyped.Value)
	case err != nil:
		return nil, lineOf(text, err), errors.New(strings.TrimPrefix(err.Error(), "json: "))
	case f.Format != formatName || f.Version != version:
		return nil, 1, fmt.Errorf(`it must start with "format": %q, "version": %d`, formatName, version)
	}
	scripts = append(scripts, known...)
	for _, script := range f.Scripts {
		if err := script.prepare(scripts); err != nil {
			return nil, lineOf(text, err), err
		}
		if i := indexOf(scripts, script.Name); i >= 0 {
			scripts[i] = script
		} else {
			scripts = append(scripts, script)
		}
	}
	return scripts, 0, nil
}

func indexOf(scripts []Script, name string) int {
	for i := range scripts {
		if scripts[i].Name == name {
			return i
		}
	}
	return -1
}

// lineOf finds an error's place by its offset, or else by the text that it quotes.
func lineOf(text string, err error) int {
	if line := textfile.JSONErrorLine(text, err); line > 0 {
		return line
	}
	offset := len(text)
	if parts := strings.Split(err.Error(), `"`); len(parts) > 2 {
		offset = max(strings.Index(text, strings.TrimSuffix(parts[1], `\`)), 0)
	}
	return 1 + strings.Count(text[:min(offset, len(text))], "\n")
}

func (s *Script) prepare(earlier []Script) error {
	if s.Name == "" {
		return errors.New(`each of "scripts" needs a "script"`)
	}
	for _, written := range s.Properties {
		name, text, _ := strings.Cut(written, "=")
		value, err := tscn.ParseValue(strings.TrimSpace(text))
		if err != nil || strings.TrimSpace(name) == "" {
			return fmt.Errorf("%q must be written as Property = default, in Godot's syntax", written)
		}
		s.Table = append(s.Table,
			model.Property{Name: strings.TrimSpace(name), Type: value.Type(), Default: value, Group: "At start-up"})
	}
	for _, rule := range s.Rules {
		for _, child := range rule.Add {
			if class, _ := model.ClassNamed(child.Class); !class.Inherits("Node3D") || child.Name == "" {
				return fmt.Errorf("%q must be a class of 3D nodes, and the node must have a name", child.Class)
			}
		}
	}
	if s.Extends == "" {
		return nil
	}
	base := indexOf(earlier, s.Extends)
	if base < 0 {
		return fmt.Errorf("%q must be described before a script extends it", s.Extends)
	}
	for _, property := range earlier[base].Table {
		if _, own := s.Table.Find(property.Name); !own {
			s.Table = append(s.Table, property)
		}
	}
	s.Rules = append(s.Rules, earlier[base].Rules...)
	return nil
}
