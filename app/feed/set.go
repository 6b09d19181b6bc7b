package feed

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"strings"

	"github.com/scenescope/scenescope/extract"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/diag"
	"github.com/scenescope/scenescope/model/entity"
	"github.com/scenescope/scenescope/model/tscn"
)

// parseSet reads the command that sets a property. id is "" for a node of the level.
func parseSet(id string, node, property, value json.RawMessage) Command {
	a := entity.Assignment{Target: entity.Target{Entity: id, Node: text(node), Property: text(property)}}
	var ok bool
	a.Value, ok = valueOf(value)
	switch {
	case a.Node == "" && (id == "" || node != nil):
		return invalid(entity.InvalidTarget, `"node" must be a path, such as "Level/Lens"`)
	case a.Property == "":
		return invalid(entity.InvalidTarget, `"property" must be a name, such as "Amp"`)
	case !ok:
		return invalid(entity.InvalidValue,
			`"value" must be a number, true or false, a text, 2 to 4 numbers in a list, or null`)
	}
	return Command{Op: Set, Assignment: a}
}

// valueOf turns JSON into one of Godot's values. null gives an absent one.
func valueOf(raw []byte) (value tscn.Value, ok bool) {
	switch {
	case raw == nil:
		return value, false
	case string(raw) == "null":
		return value, true
	case string(raw) == "true" || string(raw) == "false":
		return tscn.MakeBool(raw[0] == 't'), true
	case raw[0] == '"':
		// Godot's var_to_str writes any other type, as in "Color(1, 0, 0, 1)".
		if written, err := tscn.ParseValue(text(raw)); err == nil && strings.HasSuffix(text(raw), ")") {
			return written, true
		}
		return tscn.MakeString(text(raw)), true
	case raw[0] == '[':
		list := numbers(raw)
		if len(list) < 2 || len(list) > 4 {
			return value, false
		}
		return tscn.MakeNumbers([...]tscn.Type{tscn.Vector2, tscn.Vector3, tscn.Color}[len(list)-2], list...), true
	}
	n := number(raw, 0)
	return tscn.MakeFloat(n), !math.IsNaN(n)
}

// numbers is nil for anything but a list of numbers within float32's range.
func numbers(raw []byte) (list []float32) {
	inner, isList := bytes.CutPrefix(raw, []byte("["))
	for part := range bytes.SplitSeq(bytes.TrimSuffix(inner, []byte("]")), []byte(",")) {
		n := number(part, 0)
		if !isList || math.IsNaN(n) {
			return nil
		}
		list = append(list, float32(n))
	}
	return list
}

// Assign gives a scene with the values that a feed has set. roots are its entities. A value that cannot be set is
// reported, and one for an entity that is not there waits for it.
func Assign(scene *model.Scene, roots []entity.Root, list []entity.Assignment) (*model.Scene, []diag.Diagnostic) {
	if len(list) == 0 {
		return scene, nil
	}
	var faults []diag.Diagnostic
	builder, at := scene.Derive(), diag.Location{File: scene.Path()}
	refuse := func(a *entity.Assignment, code entity.Code, reason string) {
		faults = append(faults, diag.Diagnostic{
			Location: at, Severity: diag.Warning, Code: string(code),
			Message: fmt.Sprintf("line %d of the feed sets nothing: %s", a.Line, reason),
		})
	}
	for i := range list {
		a := &list[i]
		n, found := scene.Find(a.Node)
		if a.Entity != "" {
			root, present := entity.FindRoot(roots, a.Entity)
			if !present {
				continue
			}
			n, found = scene.Node(root.Node).Resolve("./" + a.Node)
		}
		if !found {
			refuse(a, entity.InvalidTarget, fmt.Sprintf("there is no node %q", a.Node))
		} else if value, err := assignable(n, a); err != nil {
			refuse(a, entity.InvalidValue, err.Error())
		} else {
			builder.Assign(n.ID(), a.Property, value, n.Location())
		}
	}
	return builder.Scene(), faults
}

func assignable(n model.Node, a *entity.Assignment) (tscn.Value, error) {
	parent, hasParent := n.Parent()
	_, places := model.TransformPart(a.Property)
	if isBrush := hasParent && parent.Is(model.CSGShape); n.Is(model.CSGShape) &&
		(isBrush || !places && a.Property != "visible") {
		return a.Value, fmt.Errorf("a feed can move or hide a whole CSG solid, but cannot reshape %s", n.Path())
	}
	if a.Property == "quaternion" && a.Value.Type() == tscn.Color { // a list of four
		return tscn.MakeNumbers(tscn.Quaternion, a.Value.AppendFloats(nil)...), nil
	}
	return extract.Assignable(n, a.Property, a.Value)
}
