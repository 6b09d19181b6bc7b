package importer

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
)

// LegalName is a name with the characters that Godot forbids in one turned into "_".
func LegalName(name string) string {
	for i := range len(name) {
		if forbidden(name[i]) {
			return sanitized([]byte(name))
		}
	}
	return name
}

func forbidden(c byte) bool {
	return c == '.' || c == ':' || c == '@' || c == '/' || c == '"' || c == '%'
}

func sanitized(name []byte) string {
	for i, c := range name {
		if forbidden(c) {
			name[i] = '_'
		}
	}
	return string(name)
}

// Names hands out names that differ from each other. The zero Names has handed out none.
type Names struct {
	// Outer holds further names that count as taken.
	Outer *Names
	taken map[string]bool
	last  map[string]int // the last number put after a name and its separator
}

func (n *Names) has(name string) bool { return n != nil && (n.taken[name] || n.Outer.has(name)) }

// Take gives wanted, or else that with a separator and the first free number from 2.
func (n *Names) Take(wanted, separator string) string {
	name := wanted
	if n.last == nil {
		n.last = map[string]int{}
	}
	for n.has(name) {
		stem := wanted + separator
		n.last[stem] = max(n.last[stem], 1) + 1
		name = stem + strconv.Itoa(n.last[stem])
	}
	n.Reserve(name)
	return name
}

// Reserve marks a name as taken.
func (n *Names) Reserve(name string) {
	if n.taken == nil {
		n.taken = map[string]bool{}
	}
	n.taken[name] = true
}

// siblings holds the names that the children of one node have.
type siblings map[string]bool

func (n *Node) childNames() siblings {
	names := make(siblings, len(n.Children))
	for _, child := range n.Children {
		if child != nil { // as one is that keepChildren is about to remove
			names[child.Name] = true
		}
	}
	return names
}

// incrementName gives the next name: "A2" after "A", and "A08" after "A07".
func incrementName(name string) string {
	const mostDigits = 18
	stem := name[:max(len(strings.TrimRight(name, "0123456789")), len(name)-mostDigits)]
	number, err := strconv.ParseInt(name[len(stem):], 10, 64)
	if err != nil {
		number = 1
	}
	return fmt.Sprintf("%s%0*d", stem, len(name)-len(stem), number+1)
}

// FreeName counts a name on until it is not taken.
func FreeName(name string, taken func(string) bool) string {
	for taken(name) {
		name = incrementName(name)
	}
	return name
}

func (s siblings) free(name string) string {
	return FreeName(name, func(other string) bool { return s[other] })
}

// nameChildren gives each child a name of its own. The first to want a name has it.
func nameChildren(n *Node) {
	if len(n.Children) == 0 {
		return
	}
	// Each name taken leads to where the last search past it ended, so that no run is counted through twice.
	onward := make(map[string]string, len(n.Children))
	for _, child := range n.Children {
		child.Name = cmp.Or(child.Name, child.Class)
		var passed []string
		for next, taken := onward[child.Name]; taken; next, taken = onward[child.Name] {
			passed = append(passed, child.Name)
			if next == "" {
				next = incrementName(child.Name)
			}
			child.Name = next
		}
		for _, name := range passed {
			onward[name] = child.Name
		}
		onward[child.Name] = ""
	}
}

// rename leaves a node as it is if the name is empty or taken.
func (s siblings) rename(n *Node, name string) {
	if name != "" && !s[name] {
		delete(s, n.Name)
		n.Name, n.renamed, s[name] = name, true, true
	}
}

// claim is rename for a node that takes another's place, and so cannot keep the old name.
func (j *Job) claim(s siblings, n *Node, name string) {
	if name != n.Name {
		s.rename(n, j.orAutoName(s, name, n.Class))
	}
}

// orAutoName gives a name if it is free. If not, Godot makes one up from the class and a count of all
// that the editor has made so far, of which only the order can be known.
func (j *Job) orAutoName(s siblings, name, class string) string {
	if name != "" && !s[name] {
		return name
	}
	j.autoNames++
	return fmt.Sprintf("@%s@%05d", class, j.autoNames)
}
