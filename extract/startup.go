package extract

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/scenescope/scenescope/extract/internal/startup"
	"github.com/scenescope/scenescope/internal/textfile"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/diag"
	"github.com/scenescope/scenescope/model/tscn"
)

// StartUpFile is where a project describes what its own scripts do when the game starts.
const StartUpFile = "res://scenescope.startup.json"

// Override is a value that a script gives a node when the game starts.
type Override struct {
	Node     model.NodeID
	Property string
	// Saved is the value in the files, and Value the one in the game. They may be the same.
	Saved, Value tscn.Value
	// By has the script. If it only copies one of its own properties, ByProperty names that, which is then the one
	// to edit.
	By         model.NodeID
	ByProperty string
}

// Changes reports whether the game has another value than the files.
func (o *Override) Changes() bool {
	saved, isNumber := o.Saved.Float()
	if value, _ := o.Value.Float(); isNumber {
		return float32(saved) != float32(value)
	}
	return o.Saved.String() != o.Value.String()
}

// Overrides lists what scripts set on a node when the game starts. A rule that only keeps a value in range is
// listed if it changes it.
func (s *Snapshot) Overrides(node model.NodeID) []Override {
	if s.startUp == nil {
		return nil
	}
	return s.startUp.overrides[node]
}

// startUp is a scene with the values that its scripts set when the game starts.
type startUp struct {
	scene     *model.Scene
	overrides map[model.NodeID][]Override
	faults    []diag.Diagnostic

	given     *model.Scene
	users     map[*model.Script][]model.NodeID
	scripts   []startup.Script
	having    func(script string) []model.Node
	builder   *model.Builder
	tables    map[*model.Script]model.Table
	templates map[string]*model.Scene // of the nodes that are added, by their text
}

// snapshot adds the nodes that scripts make, which only the running game's snapshot needs. saved may be nil; it is
// the snapshot from before the start, and serves if nothing has changed. earlier, if not nil, is one to update.
func (s *startUp) snapshot(saved, earlier *Snapshot) *Snapshot {
	adding := *s
	adding.builder, adding.faults = s.scene.Derive(), slices.Clone(s.faults)
	adding.applyAll(adding.add, func(rule *startup.Rule) bool { return len(rule.Add) > 0 || rule.Spheres != nil })
	scene := adding.builder.Scene()
	if saved != nil && scene.Len() == saved.Scene.Len() && len(s.overrides) == 0 {
		return saved
	}
	running := buildFrom(earlier, scene)
	running.startUp, running.Diagnostics = s, append(running.Diagnostics, adding.faults...)
	return running
}

// rulesOf gives the bundled rules, with those of the project if they can be read.
func rulesOf(project *model.Project) ([]startup.Script, []diag.Diagnostic) {
	if !project.Exists(StartUpFile) {
		return startup.Bundled(), nil
	}
	text, err := project.ReadFile(StartUpFile)
	var scripts []startup.Script
	line := 1
	if err == nil {
		scripts, line, err = startup.Parse(textfile.Decode(text), startup.Bundled())
	}
	if err != nil {
		return startup.Bundled(), []diag.Diagnostic{{
			Location: diag.Location{File: StartUpFile, Line: line, Column: 1}, Severity: diag.Error,
			Code: "startup-rule", Message: "the start-up rules are left out: " + err.Error(),
			Hint: "correct the file; the manual's page on start-up rules gives its format",
		}}
	}
	return scripts, nil
}

// runStartUp gives nil for a scene without scripts. earlier may be nil; it spares the search for the scripts.
func runStartUp(scene *model.Scene, earlier *Snapshot) *startUp {
	users := scriptUsers(scene, earlier)
	if len(users) == 0 {
		return nil
	}
	s := &startUp{
		builder: scene.Derive(), overrides: map[model.NodeID][]Override{}, given: scene, users: users,
		having: nodesByScript(scene, users), tables: map[*model.Script]model.Table{},
		templates: map[string]*model.Scene{},
	}
	s.scripts, s.faults = rulesOf(scene.Project())
	s.applyAll(s.set, func(rule *startup.Rule) bool { return len(rule.Set) > 0 })
	s.scene = s.builder.Scene()
	return s
}

func (s *startUp) applyAll(apply action, wanted func(*startup.Rule) bool) {
	for i := range s.scripts {
		for r := range s.scripts[i].Rules {
			rule := &s.scripts[i].Rules[r]
			if wanted(rule) && (rule.Needs == "" || len(s.having(rule.Needs)) > 0) {
				s.applyTo(s.having(s.scripts[i].Name), rule, apply)
			}
		}
	}
}

// scriptUsers lists the nodes that have each script.
func scriptUsers(scene *model.Scene, earlier *Snapshot) map[*model.Script][]model.NodeID {
	if earlier != nil && earlier.startUp != nil {
		before := earlier.startUp.given
		changed, ok := scene.ChangedSince(before)
		if ok && !slices.ContainsFunc(changed, func(id model.NodeID) bool {
			return int(id) >= before.Len() || scene.Node(id).Script() != before.Node(id).Script()
		}) {
			return earlier.startUp.users
		}
	}
	users := map[*model.Script][]model.NodeID{}
	for id := range model.NodeID(scene.Len()) {
		if script := scene.Node(id).Script(); script != nil {
			users[script] = append(users[script], id)
		}
	}
	return users
}

// nodesByScript finds the nodes whose script is, or extends, one of a name.
func nodesByScript(scene *model.Scene, users map[*model.Script][]model.NodeID) func(name string) []model.Node {
	known := map[string][]model.Node{}
	return func(name string) []model.Node {
		if nodes, done := known[name]; done {
			return nodes
		}
		var nodes []model.Node
		for script, ids := range users {
			if !hasScript(script, name) {
				continue
			}
			for _, id := range ids {
				nodes = append(nodes, scene.Node(id))
			}
		}
		slices.SortFunc(nodes, func(a, b model.Node) int { return int(a.ID() - b.ID()) })
		known[name] = nodes
		return nodes
	}
}

// hasScript knows that an atomic field is a field, even where its script is not in the project.
func hasScript(script *model.Script, name string) bool {
	return script.Is(name) || name == fieldScript && script.Is(atomicScript)
}

// now gives a node's values, with all that has been assigned to it so far.
func (s *startUp) now(n model.Node) model.Properties {
	if _, known := s.tables[n.Script()]; !known {
		s.tables[n.Script()] = ScriptTable(n)
	}
	return s.builder.Node(n.ID()).Properties().With(s.tables[n.Script()])
}

func (s *startUp) scope(by, target model.Node) startup.Scope {
	valuesOf := func(n model.Node) func(string) tscn.Value {
		return func(name string) tscn.Value { return s.now(n).Value(name) }
	}
	return startup.Scope{Script: valuesOf(by), Node: valuesOf(target)}
}

// action carries out a part of a rule of the script of by, on one node.
type action func(rule *startup.Rule, by, target model.Node) error

func (s *startUp) applyTo(owners []model.Node, rule *startup.Rule, apply action) {
	for _, by := range owners {
		for _, target := range s.targets(rule, by) {
			if err := apply(rule, by, target); err != nil {
				s.faults = append(s.faults, diag.Diagnostic{
					Location: by.Location(), Path: by.Path(), Severity: diag.Error, Code: "startup-rule",
					Message: "a start-up rule of this node's script is left out: " + err.Error(),
					Hint:    "correct the node's values, or the rule in " + StartUpFile,
				})
				break
			}
		}
	}
}

var placeholder = regexp.MustCompile(`\{\w+\}`)

func (s *startUp) targets(rule *startup.Rule, by model.Node) (nodes []model.Node) {
	for _, path := range rule.Nodes {
		path, children := strings.CutSuffix(placeholder.ReplaceAllStringFunc(path, func(name string) string {
			return s.now(by).Text(strings.Trim(name, "{}"))
		}), "*")
		if path == "" && children {
			path = "."
		}
		found, ok := by.Resolve(path)
		if ok && children {
			nodes = slices.Collect(found.Children())
		} else if ok {
			nodes = []model.Node{found}
		}
		nodes = slices.DeleteFunc(nodes, func(n model.Node) bool {
			return rule.Having != "" && !hasScript(n.Script(), rule.Having)
		})
		if len(nodes) > 0 {
			break
		}
	}
	return nodes
}

// holds evaluates a rule's condition.
func holds(rule *startup.Rule, scope startup.Scope) (bool, error) {
	if !rule.When.Present() {
		return true, nil
	}
	value, err := rule.When.Value(scope)
	on, _ := value.Bool()
	return on, err
}

func (s *startUp) set(rule *startup.Rule, by, target model.Node) error {
	scope := s.scope(by, target)
	if on, err := holds(rule, scope); !on {
		return err
	}
	for _, a := range rule.Set {
		value, err := a.Value.Value(scope)
		if err == nil {
			value, err = Assignable(target, a.Property, value)
		}
		if err != nil {
			return err
		}
		if later, _ := target.Properties().Lookup(a.Property); later.Assigned() {
			continue // by a feed, and so after the start
		}
		o := Override{
			Node: target.ID(), Property: a.Property, Saved: ScriptProperties(target).Value(a.Property), Value: value,
			By: by.ID(), ByProperty: a.Value.Property(),
		}
		s.builder.Assign(o.Node, o.Property, value, s.now(by).Where(o.ByProperty))
		earlier := slices.DeleteFunc(s.overrides[o.Node], func(e Override) bool { return e.Property == o.Property })
		s.overrides[o.Node] = earlier
		if o.Changes() || !a.Value.Reads(a.Property) {
			s.overrides[o.Node] = append(earlier, o)
		}
	}
	return nil
}

// Assignable converts a value to the type of one of a node's properties, as Godot does when a script sets it. It
// refuses a property that the node does not have, a resource, and a number that is not finite.
func Assignable(n model.Node, name string, value tscn.Value) (tscn.Value, error) {
	class, _ := model.ClassNamed(n.Class())
	property, known := slices.Concat(ScriptTable(n), n.Script().Exports()).Find(name)
	if !known && n.Is(model.Node3D) {
		property, known = model.TransformPart(name)
	}
	if !known {
		property, known = class.Property(name)
	}
	number, isNumber := value.Float()
	numbers := append(value.AppendFloats(nil), float32(number))
	finite := !slices.ContainsFunc(numbers, func(f float32) bool { return f*0 != 0 })
	switch {
	case !known:
		return value, fmt.Errorf("%s has no property %s", n.Path(), name)
	case property.Type == tscn.SubResource || name == "script":
		return value, fmt.Errorf("%s of %s is a resource, which only a scene file can set", name, n.Path())
	case !property.Accepts(value) || !finite:
		return value, fmt.Errorf("%s of %s cannot be %.60s", name, n.Path(), value.String())
	case isNumber && property.Type == tscn.Bool:
		return tscn.MakeBool(number != 0), nil
	case isNumber && property.Type == tscn.Int:
		return tscn.MakeInt(int64(min(max(number, -math.MaxUint32), math.MaxUint32))), nil
	}
	return value, nil
}

// notes says which saved values the game does not have, with one note for each node.
func (s *startUp) notes(saved *model.Scene) (notes []diag.Diagnostic) {
	for id, overrides := range s.overrides {
		overrides = slices.DeleteFunc(slices.Clone(overrides), func(o Override) bool { return !o.Changes() })
		if n := saved.Node(id); len(overrides) > 0 && RoleOf(n) != "" {
			var changes []string
			for _, o := range overrides {
				changes = append(changes, fmt.Sprintf("%s from %s to %s", o.Property, o.Saved, o.Value))
			}
			notes = append(notes, diag.Diagnostic{
				Location: n.Properties().Where(overrides[0].Property), Path: n.Path(), Severity: diag.Note,
				Code: "overwritten-at-start", Hint: "use --runtime to see the game's values",
				Message: fmt.Sprintf("when the game starts, the script of %s changes %s",
					saved.Node(overrides[0].By).Path(), strings.Join(changes, ", ")),
			})
		}
	}
	slices.SortFunc(notes, func(a, b diag.Diagnostic) int { return strings.Compare(a.Path, b.Path) })
	return notes
}
