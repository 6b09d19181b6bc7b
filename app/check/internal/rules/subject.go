package rules

import (
	"slices"
	"strings"

	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/diag"
	"github.com/scenescope/scenescope/model/tscn"
)

// Subject is the node that a rule is looking at, with its values.
type Subject struct {
	Node model.Node
	model.Properties

	*sceneRun
	rule *Rule
}

// parent is the node above. A scene's root has none, so rules about parents wait until the scene is instanced.
func (s *Subject) parent() (model.Node, bool) {
	parent, ok := s.Node.Parent()
	return parent, ok && isKnown(parent)
}

// isKnown leaves out the stand-ins for what could not be read.
func isKnown(n model.Node) bool { return !n.Placeholder() && n.UnknownClass() == "" }

// holds reports whether a property has a resource, even one whose file is missing.
func holds(p model.Properties, property string) bool {
	kind := p.Value(property).Type()
	return kind == tscn.SubResource || kind == tscn.ExtResource || kind == tscn.ResourcePath
}

func (s *Subject) lacks(property string) bool { return !holds(s.Properties, property) }

// line is the one that sets the first of some properties, or else the node's header.
func (s *Subject) line(properties ...string) diag.Location {
	for _, name := range properties {
		if setting, ok := s.Lookup(name); ok {
			return setting.Location()
		}
	}
	return s.Node.Location()
}

func (s *Subject) say(severity diag.Severity, at diag.Location, message string) {
	s.report(diag.Diagnostic{
		Location: at, Severity: severity, Code: s.rule.Code, Message: message, Path: s.Node.Path(), Hint: s.rule.Cure,
	})
}

// warn reports a fault at the line that sets the first of some properties.
func (s *Subject) warn(message string, properties ...string) {
	s.say(diag.Warning, s.line(properties...), message)
}

// warnUnset reports that a property has no value. See [Subject.warnMissing].
func (s *Subject) warnUnset(property, message string) {
	s.warnMissing(s.Node, s.line(property), message, property)
}

// warnMissing reports that something is not there at a node. That is only a note if it may come later: from a script
// that mentions one of some words, or from a scene that instances this one.
func (s *Subject) warnMissing(at model.Node, line diag.Location, message string, words ...string) {
	switch res := s.Node.Scene().Path(); {
	case mayBeScripted(at, words):
		s.say(diag.Note, line, message+"; a script may see to that")
	case strings.HasPrefix(res, "res://addons/") || s.project.isInstanced(res):
		s.say(diag.Note, line, message+"; a scene that uses this one may see to that")
	default:
		s.say(diag.Warning, line, message)
	}
}

// mayBeScripted reports whether the script of a node, or of one above it, mentions one of some words. A script that
// cannot be read is given the benefit of the doubt, unless it is far above.
func mayBeScripted(n model.Node, words []string) bool {
	const near = 2
	for level, ok := 0, true; ok; level++ {
		if script := n.Script(); script != nil {
			if slices.ContainsFunc(words, script.Mentions) || level <= near && script.Members().Base == "" {
				return true
			}
		}
		n, ok = n.Parent()
	}
	return false
}

// needsResource is the check that a property holds a resource.
func needsResource(property, message string) func(*Subject) {
	return func(s *Subject) {
		if s.lacks(property) {
			s.warnUnset(property, message)
		}
	}
}

// needsParent is the check that a node is right below one of some class.
func needsParent(class, consequence string) func(*Subject) {
	return func(s *Subject) {
		if parent, ok := s.parent(); ok && !parent.Inherits(class) {
			s.warn("its parent is a " + parent.Class() + " and no " + class + ", so " + consequence)
		}
	}
}

// transformLines are the properties that can scale or turn a node.
func transformLines() []string { return []string{"scale", "transform", "basis", "rotation"} }
