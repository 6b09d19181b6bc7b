package edit

import (
	"path"
	"slices"
	"strings"

	"github.com/scenescope/scenescope/model/tscn"
)

// ChangeKind is what happened to a node or resource.
type ChangeKind uint8

// The kinds.
const (
	Changed ChangeKind = iota
	Added
	Removed
	Renamed
	WasBaked
	WasUnbaked
)

// Change is one difference between the saved file and the edited one.
type Change struct {
	Kind ChangeKind
	// Subject is a node's path, or a sub-resource's id.
	Subject  string
	Property string
	// Old and New are absent where the line is. For Renamed they are the names.
	Old, New tscn.Value

	key sectionKey
}

// sectionKey is what makes a section the same one in two versions of a file.
type sectionKey struct{ tag, name string }

func identify(s *tscn.Section) sectionKey {
	switch s.Tag {
	case "node":
		return sectionKey{s.Tag, keyOf(s)}
	case "ext_resource", "sub_resource":
		return sectionKey{s.Tag, s.Word("id")}
	}
	return sectionKey{
		s.Tag, strings.Join([]string{
			s.Word("signal"), s.Word("from"), s.Word("to"), s.Word("method"), s.Word("path"),
		}, "\n"),
	}
}

// pair is a section before and after; either may be nil.
type pair struct {
	key           sectionKey
	before, after *tscn.Section
}

// pairUp matches the sections that two versions do not share. Edits share nearly all, so this is quick.
func pairUp(before, after *tscn.File) (pairs []pair) {
	a, b := before.Sections, after.Sections
	for len(a) > 0 && len(b) > 0 && sameText(a[0], b[0]) {
		a, b = a[1:], b[1:]
	}
	for len(a) > 0 && len(b) > 0 && sameText(a[len(a)-1], b[len(b)-1]) {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	unmatched := make(map[*tscn.Section]bool, len(a))
	for _, section := range a {
		unmatched[section] = true
	}
	position := map[sectionKey]int{}
	for _, section := range b {
		if unmatched[section] {
			delete(unmatched, section)
		} else {
			position[identify(section)], pairs = len(pairs), append(pairs, pair{key: identify(section), after: section})
		}
	}
	for _, section := range a {
		if !unmatched[section] {
			continue
		}
		if i, ok := position[identify(section)]; ok {
			pairs[i].before = section
		} else {
			pairs = append(pairs, pair{key: identify(section), before: section})
		}
	}
	return pairs
}

func sameText(a, b *tscn.Section) bool { return a == b || a.String() == b.String() }

func orEmpty(s *tscn.Section) *tscn.Section {
	if s == nil {
		return &tscn.Section{}
	}
	return s
}

// changedProperties lists the properties whose values differ.
func (p pair) changedProperties() (names []string) {
	before, after := orEmpty(p.before), orEmpty(p.after)
	for _, field := range slices.Concat(after.Properties, before.Properties) {
		if !slices.Contains(names, field.Key) && !SameValue(before.Property(field.Key), after.Property(field.Key)) {
			names = append(names, field.Key)
		}
	}
	return names
}

// Diff lists the pending changes. A node that was added, removed, renamed or baked is one change,
// whatever lies below it.
func Diff(saved, edited *tscn.File) (changes []Change) {
	pairs := pairUp(saved, edited)
	whole := map[string]bool{} // nodes whose change stands for their subtrees
	for _, p := range pairs {
		switch {
		case p.key.tag == "sub_resource" && p.before != nil && p.after != nil:
			changes = p.appendProperties(changes, p.key.name)
		case p.key.tag == "node" && !atOrBelow(whole, p.key.name):
			changes = p.appendNode(changes, fullPath(edited, p.key.name), whole)
		}
	}
	return joinRenames(changes, pairs)
}

func (p pair) appendProperties(changes []Change, subject string) []Change {
	for _, name := range p.changedProperties() {
		changes = append(changes, Change{
			Changed, subject, name, orEmpty(p.before).Property(name), orEmpty(p.after).Property(name), p.key,
		})
	}
	return changes
}

func (p pair) appendNode(changes []Change, subject string, whole map[string]bool) []Change {
	before, after := orEmpty(p.before), orEmpty(p.after)
	change := Change{Subject: subject, key: p.key}
	switch wasBaked, isBaked := before.Property(bakedKey), after.Property(bakedKey); {
	case p.before == nil && creates(after):
		change.Kind, whole[p.key.name] = Added, true
	case p.after == nil && creates(before):
		change.Kind, whole[p.key.name] = Removed, true
	case wasBaked.Present() != isBaked.Present():
		change.Kind = WasBaked
		if wasBaked.Present() {
			change.Kind = WasUnbaked
		}
		for _, name := range append(texts(wasBaked.Map()["copies"]), texts(isBaked.Map()["copies"])...) {
			whole[path.Join(p.key.name, name)] = true
		}
	case p.key.name == rootKey && before.Word("name") != after.Word("name"):
		change.Kind, change.Old, change.New = Renamed, before.Attribute("name"), after.Attribute("name")
		return p.appendProperties(append(changes, change), subject)
	default:
		return p.appendProperties(changes, subject)
	}
	return append(changes, change)
}

// joinRenames makes one change of a node that was removed and an equal sibling that was added.
func joinRenames(changes []Change, pairs []pair) []Change {
	if !slices.ContainsFunc(changes, func(c Change) bool { return c.Kind == Removed }) {
		return changes
	}
	byKey := map[sectionKey]pair{}
	for _, p := range pairs {
		byKey[p.key] = p
	}
	for i := 0; i < len(changes); i++ {
		if changes[i].Kind != Removed {
			continue
		}
		old := byKey[changes[i].key].before
		twin := slices.IndexFunc(changes, func(c Change) bool {
			renamed := byKey[c.key].after
			return c.Kind == Added && renamed.Word("parent") == old.Word("parent") &&
				renamed.Word("type") == old.Word("type") &&
				renamed.Word("instance") == old.Word("instance") &&
				len(pair{before: old, after: renamed}.changedProperties()) == 0
		})
		if twin >= 0 {
			c := &changes[twin]
			c.Kind, c.Old, c.New = Renamed, old.Attribute("name"), byKey[c.key].after.Attribute("name")
			changes = slices.Delete(changes, i, i+1)
			i--
		}
	}
	return changes
}

// Revert takes back one pending change and leaves the others.
func Revert(change Change, saved *tscn.File) Edit {
	return func(e *editor) error {
		switch change.Kind {
		case Added:
			return Delete(change.Subject)(e)
		case Renamed:
			name, _ := change.Old.Text()
			return Rename(change.Subject, name)(e)
		case WasBaked:
			return Unbake(change.Subject)(e)
		case Removed, WasUnbaked:
			// Lay the saved subtree over the file, as if it had just been added.
			inside := func(key string) bool { return within(key, change.key.name) && key != rootKey }
			e.File, _ = Merge(withoutNodes(saved, inside), saved, withoutNodes(e.File, inside), true)
			if i := lastSection(e.File, func(s *tscn.Section) bool { return identify(s) == change.key }); i >= 0 &&
				change.Kind == Removed {
				e.shiftSiblings(i, 1)
			}
			return nil
		}
		if i := lastSection(e.File, func(s *tscn.Section) bool { return identify(s) == change.key }); i >= 0 {
			e.change(i, func(s *tscn.Section) *tscn.Section {
				return withLineOf(e.File, s, change.Property, orEmpty(findSection(saved, change.key)))
			})
		}
		return nil
	}
}

func findSection(file *tscn.File, key sectionKey) *tscn.Section {
	if i := lastSection(file, func(s *tscn.Section) bool { return s.Tag == key.tag && identify(s) == key }); i >= 0 {
		return file.Sections[i]
	}
	return nil
}

// withLineOf gives a section another's line for a property, in the same place, or no line if it has none.
func withLineOf(file *tscn.File, s *tscn.Section, name string, from *tscn.Section) *tscn.Section {
	at := slices.IndexFunc(from.Properties, func(f tscn.Field) bool { return f.Key == name })
	if at < 0 {
		return s.WithoutProperty(name)
	}
	for _, next := range from.Properties[at+1:] {
		if s.Property(next.Key).Present() {
			return file.WithProperty(s, name, from.Property(name), next.Key)
		}
	}
	return file.WithProperty(s, name, from.Property(name), "")
}

// Tidy drops what earlier edits added and later ones left unused: resources, and empty overrides.
// If no change is left, it gives the saved file itself.
func Tidy(saved, edited *tscn.File) *tscn.File {
	if saved == edited {
		return saved
	}
	for {
		var counts map[resourceKey]int
		unused := map[*tscn.Section]bool{}
		for _, p := range pairUp(saved, edited) {
			if p.before == nil && isResource(p.after) {
				if counts == nil {
					counts = uses(edited)
				}
				if counts[declares(p.after)] == 0 {
					unused[p.after] = true
				}
			} else if p.before == nil && p.key.tag == "node" && !creates(p.after) && len(p.after.Properties) == 0 {
				unused[p.after] = true
			}
		}
		if len(unused) == 0 {
			break
		}
		edited = without(edited, func(s *tscn.Section) bool { return unused[s] })
	}
	if !slices.ContainsFunc(pairUp(saved, edited), pair.matters) && sameOrder(saved, edited) {
		return saved
	}
	return edited
}

// matters is false for a pair that differs only in spacing or spelling, or that opens an instance.
func (p pair) matters() bool {
	if p.before == nil || p.after == nil {
		return p.key.tag != "editable"
	}
	return len(p.changedProperties()) > 0 || len(p.changedAttributes()) > 0
}

func (p pair) changedAttributes() (names []string) {
	for _, field := range slices.Concat(p.after.Attributes, p.before.Attributes) {
		if !slices.Contains(names, field.Key) &&
			p.before.Attribute(field.Key).String() != p.after.Attribute(field.Key).String() {
			names = append(names, field.Key)
		}
	}
	return names
}

// sameOrder reports whether the nodes come in the same order, which matters to CSG.
func sameOrder(saved, edited *tscn.File) bool {
	for i, section := range saved.Sections[:min(len(saved.Sections), len(edited.Sections))] {
		other := edited.Sections[i]
		if other != section && section.Tag == "node" && identify(other) != identify(section) {
			return false
		}
	}
	return true
}
