// Package feed reads entity feeds, follows them as they grow, and plays them back in either direction.
// It belongs to the application: the format is promised, but this API is not.
package feed

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"strconv"

	"github.com/scenescope/scenescope/model/diag"
	"github.com/scenescope/scenescope/model/entity"
	"github.com/scenescope/scenescope/model/geom"
)

// Op is what a command does.
type Op uint8

// The operations.
const (
	// Invalid is a line that is refused whatever the state of the world.
	Invalid Op = iota
	Present
	Remove
	// Restart is no line. It says that a followed file has been begun anew.
	Restart
	// Set gives a node's property a value.
	Set
)

// Command is one line of a feed.
type Command struct {
	// Line counts from 1. It is 0 for a command that comes from no feed.
	Line int
	Op   Op
	// Timed is set if the line gives a Time, in seconds.
	Timed    bool
	Time     float64
	ID       string
	Snapshot entity.Snapshot
	// Assignment is that of a Set.
	Assignment entity.Assignment

	refusal *entity.Refusal // of an Invalid one
	wanting bool            // a timeline could not load its scene
}

// Apply carries a command out, and gives nil or why it changed nothing.
func (c *Command) Apply(ctx context.Context, world *entity.Facade) *entity.Refusal {
	switch c.Op {
	case Present:
		return asRefusal(world.Present(ctx, c.Snapshot))
	case Remove:
		if !world.Remove(c.ID) {
			return &entity.Refusal{
				Code: entity.UnknownEntity, Reason: "there is no entity " + strconv.Quote(c.ID) + " to remove",
			}
		}
	case Set:
		c.Assignment.Line = c.Line
		world.Assign(c.Assignment)
	case Restart:
		for _, a := range world.Population().Assignments() {
			world.Assign(entity.Assignment{Target: a.Target})
		}
		for _, s := range world.Inventory().Entities {
			world.Remove(s.ID())
		}
	}
	return c.refusal
}

func asRefusal(err error) *entity.Refusal {
	if err == nil {
		return nil
	}
	refusal := &entity.Refusal{Code: entity.InvalidCommand, Reason: err.Error()}
	errors.As(err, &refusal)
	return refusal
}

// Refused is a command that changed nothing.
type Refused struct {
	Line int
	ID   string
	entity.Refusal
}

// Diagnostic reports the command as a fault of the feed with a name.
func (r Refused) Diagnostic(feed string) diag.Diagnostic {
	return diag.Diagnostic{
		Location: diag.Location{File: feed, Line: r.Line, Column: 1}, Severity: diag.Warning, Code: string(r.Code),
		Message: r.Reason,
	}
}

func invalid(code entity.Code, reason string) Command {
	return Command{refusal: &entity.Refusal{Code: code, Reason: reason}}
}

// parse reads one line. Values stay raw at first, so that one of the wrong type gets its own code.
func parse(line []byte) Command {
	var raw struct{ Op, ID, Scene, Position, Yaw, Rotation, Scale, Visible, T, Node, Property, Value json.RawMessage }
	if err := json.Unmarshal(line, &raw); err != nil {
		return invalid(entity.InvalidCommand, "this line is not one JSON object: "+whyNoObject(line, err))
	}
	var c Command
	id, op, visible := identity(raw.ID), text(raw.Op), string(raw.Visible)
	switch {
	case op != "present" && op != "remove" && op != "set":
		c = invalid(entity.InvalidCommand,
			fmt.Sprintf(`"op" must be "present", "remove" or "set", but is %.40s`,
				cmp.Or(string(raw.Op), "missing")))
	case len(bytes.TrimSpace([]byte(id))) == 0 && (op != "set" || raw.ID != nil):
		c = invalid(entity.InvalidEntityID, "the id must be a name or a number")
	case op == "set":
		c = parseSet(id, raw.Node, raw.Property, raw.Value)
	case op == "remove":
		c.Op = Remove
	case visible != "" && visible != "true" && visible != "false":
		c = invalid(entity.InvalidCommand, `"visible" must be true or false`)
	default:
		snapshot, err := entity.NewSnapshot(id, vector(raw.Position), float32(number(raw.Yaw, 0)), text(raw.Scene),
			float32(number(raw.Scale, 1)), visible != "false")
		if err == nil && raw.Rotation != nil {
			snapshot, err = snapshot.WithRotation(quaternion(numbers(raw.Rotation)))
		}
		c.Snapshot, c.refusal = snapshot, asRefusal(err)
		if err == nil {
			c.Op = Present
		}
	}
	if t := number(raw.T, math.NaN()); !math.IsNaN(t) {
		c.Time, c.Timed = t, true
	}
	c.ID = id
	return c
}

// quaternion reads one, or Euler angles in Godot's order. It is zero for any other list.
func quaternion(list []float32) (q [4]float32) {
	if len(list) == 3 {
		return geom.FromEuler(geom.Vec3(list), geom.YXZ).Quaternion()
	} else if len(list) == 4 {
		return [4]float32(list)
	}
	return q
}

// subject is what the command changes. That of an entity itself has no property.
func (c *Command) subject() entity.Target {
	if c.Op == Set {
		return c.Assignment.Target
	}
	return entity.Target{Entity: c.ID}
}

// withdraw takes out of a world what commands have made of a subject.
func withdraw(subject entity.Target, world *entity.Facade) {
	if subject.Property == "" {
		world.Remove(subject.Entity)
	} else {
		world.Assign(entity.Assignment{Target: subject})
	}
}

func whyNoObject(line []byte, err error) string {
	if !bytes.HasPrefix(line, []byte("{")) || !bytes.HasSuffix(line, []byte("}")) {
		return "write each command whole on a line of its own, with no list, comma or comment around it"
	}
	return err.Error()
}

// text is "" for anything but a string.
func text(raw []byte) (s string) {
	if len(raw) >= 2 && raw[0] == '"' && bytes.IndexByte(raw, '\\') < 0 {
		return string(raw[1 : len(raw)-1])
	}
	_ = json.Unmarshal(raw, &s)
	return s
}

// number is NaN for anything but a number within float32's range.
func number(raw []byte, absent float64) float64 {
	if raw == nil {
		return absent
	}
	f, err := strconv.ParseFloat(string(bytes.TrimSpace(raw)), 64)
	if err != nil || math.Abs(f) > math.MaxFloat32 {
		return math.NaN()
	}
	return f
}

func vector(raw []byte) geom.Vec3 {
	parts := bytes.Split(bytes.TrimSuffix(bytes.TrimPrefix(raw, []byte("[")), []byte("]")), []byte(","))
	if len(parts) != 3 {
		return geom.Vec3{float32(math.NaN())}
	}
	return geom.Vec3{float32(number(parts[0], 0)), float32(number(parts[1], 0)), float32(number(parts[2], 0))}
}

// identity makes 7, 7.0 and "7" one id. Whole numbers keep every digit, as Godot's instance ids have 64 bits.
func identity(raw []byte) string {
	if len(raw) == 0 || raw[0] == '"' {
		return text(raw)
	}
	whole, fraction, _ := bytes.Cut(raw, []byte("."))
	f := number(raw, 0)
	switch {
	case math.IsNaN(f):
		return ""
	case len(bytes.Trim(fraction, "0")) == 0 && !bytes.ContainsAny(whole, "eE"):
		return string(whole)
	}
	return strconv.FormatFloat(f, 'f', -1, 64)
}
