package rules

import (
	"fmt"
	"slices"

	"github.com/scenescope/scenescope/app/internal/references"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/diag"
	"github.com/scenescope/scenescope/model/tscn"
)

func connectionRules() []Rule {
	return []Rule{
		{
			Code: "dead-connection", Node: eachConnection(deadEnds),
			Cause: "a signal is connected from or to a node that is not there, and Godot drops the connection " +
				"without a word",
			Cure: "connect the signal again, or delete the line",
		},
		{
			Code: "dead-method", Node: eachConnection(deadMethod),
			Cause: "a signal is connected to a method that the node does not have, so nothing happens when it is " +
				"emitted",
			Cure: "give the method its old name, or connect the signal again",
		},
		{
			Code: "dead-signal", Node: eachConnection(deadSignal),
			Cause: "a connection names a signal that the node does not have, and Godot prints an error on instancing",
			Cure:  "declare the signal, or delete the line",
		},
		{
			Code: "connection-twice", Node: eachConnection(repeatedConnection),
			Cause: "a signal is connected to the same method twice, and Godot prints an error on instancing",
			Cure:  "delete one of the two lines",
		},
	}
}

// eachConnection looks at the connections of the files whose root a node is.
func eachConnection(check func(*Subject, references.Connection)) func(*Subject) {
	return func(s *Subject) {
		for _, c := range s.finder.Connections(s.Node) {
			if !inGodot3Format(c.File) {
				check(s, c)
			}
		}
	}
}

func isMade(c references.Connection) bool {
	return c.From.Status == references.Found && c.To.Status == references.Found
}

func deadEnds(s *Subject, c references.Connection) {
	for i, target := range []references.Target{c.From, c.To} {
		end := [...]string{"from", "to"}[i]
		if target.Status != references.Missing {
			continue
		}
		message := fmt.Sprintf("%s is connected %s %q, but %s", c.Word("signal"), end, c.Word(end), whyDead(target))
		if c.Attribute(end + "_uid_path").Present() {
			s.say(diag.Note, c.Location(), message+"; Godot may find the node by its unique id")
		} else {
			s.say(diag.Warning, c.Location(), message)
		}
	}
}

func classOf(n model.Node) model.Class {
	class, _ := model.ClassNamed(n.Class())
	return class
}

// knownMembers gives what a node's script declares, if that and its class are all that the node has.
func knownMembers(n model.Node) (model.Members, bool) {
	members := n.Script().Members()
	return members, isKnown(n) && (n.Script() == nil || members.Base != "") && !isGivenAScript(n)
}

func isGivenAScript(n model.Node) bool {
	for ok := true; ok; n, ok = n.Parent() {
		if n.Script().Mentions("set_script") {
			return true
		}
	}
	return false
}

func deadMethod(s *Subject, c references.Connection) {
	method, to := c.Word("method"), c.To.Node
	if !isMade(c) || !classOf(to).LacksMethod(method) {
		return
	}
	if members, known := knownMembers(to); known && !slices.Contains(members.Methods, method) {
		s.say(diag.Warning, c.Location(), fmt.Sprintf("%s of %s is connected to the method %s, which %s does not have",
			c.Word("signal"), c.From.Node.Name(), method, to.Path()))
	}
}

func deadSignal(s *Subject, c references.Connection) {
	signal, from := c.Word("signal"), c.From.Node
	if !isMade(c) || !classOf(from).LacksSignal(signal) || from.Script().Mentions("add_user_signal") {
		return
	}
	if members, known := knownMembers(from); known && !slices.Contains(members.Signals, signal) {
		s.say(diag.Warning, c.Location(), fmt.Sprintf("%s has no signal %s", from.Path(), signal))
	}
}

type connectionKey struct {
	from, to       model.Node
	signal, method string
}

func repeatedConnection(s *Subject, c references.Connection) {
	const referenceCounted = 8 // a flag that allows it
	if flags, _ := c.Attribute("flags").Int(); !isMade(c) || flags&referenceCounted != 0 {
		return
	}
	key, at := connectionKey{c.From.Node, c.To.Node, c.Word("signal"), c.Word("method")}, c.Location()
	other, again := s.connected[key]
	if !again {
		s.connected[key] = at
		return
	}
	// Instances are met after the scene around them, but Godot connects them first.
	if !slices.ContainsFunc(references.FilesRootedAt(s.Node), func(f *tscn.File) bool { return f.Name == other.File }) {
		at, other = other, at
	}
	s.say(diag.Warning, at, fmt.Sprintf("%s of %s is connected to %s already, at %s", key.signal, key.from.Name(),
		key.method, other))
}
