package edit

import (
	"strings"

	"github.com/scenescope/scenescope/app/internal/markers"
	"github.com/scenescope/scenescope/app/internal/scenemerge"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/tscn"
)

// Side is one of the two versions that are merged.
type Side uint8

// The sides.
const (
	Ours Side = iota
	Theirs
)

// ConflictKind is how the two sides disagree.
type ConflictKind uint8

// The kinds.
const (
	// BothChanged is a value, a name, a parent or a place among siblings.
	BothChanged ConflictKind = iota
	// WeDeleted is a node that we deleted and they worked on, and TheyDeleted is the reverse.
	WeDeleted
	TheyDeleted
)

// ConflictID tells a conflict from the others of the same merge.
type ConflictID struct{ key scenemerge.Key }

// Conflict is something that both sides changed, in different ways.
type Conflict struct {
	ID   ConflictID
	Kind ConflictKind
	// Node, Subject and Property are as in a [Change]. Property is "name", "parent" or "order" for those, and is
	// empty if one side deleted the node.
	Node              model.NodeRef
	Subject, Property string
	// Ours and Theirs are the two values. Either is absent where the line is.
	Ours, Theirs tscn.Value
}

// MergeOptions steer [MergeFiles].
type MergeOptions struct {
	// Text is the side whose bytes are kept wherever the other changed nothing. Where both added nodes, its come
	// first and keep their names.
	Text Side
	// Choices settle conflicts, and Default settles those that have no choice.
	Choices map[ConflictID]Side
	Default Side
}

// Merged is what [MergeFiles] gives.
type Merged struct {
	File *tscn.File
	// Conflicts lists all of them, settled by a choice or not.
	Conflicts []Conflict
	// Notes tell of nodes that were renamed because both sides had used the name.
	Notes []string
}

// MergeFiles joins two versions of a scene that both come from base, node by node and property by property. It follows
// renames and moves. None of the files may be broken.
func MergeFiles(base, ours, theirs *tscn.File, options MergeOptions) (merged Merged) {
	kept, other := ours, theirs
	if options.Text == Theirs {
		kept, other = theirs, ours
	}
	result := scenemerge.Merge(base, kept, other, scenemerge.Options{TakeOther: func(c scenemerge.Conflict) bool {
		conflict := Conflict{
			ID: ConflictID{c.Key}, Node: c.Owner, Subject: c.Path, Property: c.Property, Ours: c.Kept, Theirs: c.Other,
		}
		if options.Text == Theirs {
			conflict.Ours, conflict.Theirs = c.Other, c.Kept
		}
		if c.Kind == scenemerge.Removed {
			conflict.Kind = WeDeleted
			if conflict.Ours.Present() {
				conflict.Kind = TheyDeleted
			}
			conflict.Ours, conflict.Theirs = tscn.Value{}, tscn.Value{}
		}
		merged.Conflicts = append(merged.Conflicts, conflict)
		winner, chosen := options.Choices[conflict.ID]
		if !chosen {
			winner = options.Default
		}
		return winner != options.Text
	}})
	merged.File, merged.Notes = result.File, result.Notes
	return merged
}

// Identified is a version of a scene that was read afresh, in which every node and resource has the identity that it
// has in an older version. They are matched by Godot's unique_id, then by path, then by content.
func Identified(old, fresh *tscn.File) *tscn.File { return scenemerge.Identified(old, fresh) }

// Reidentified is [Identified] for a version that [tscn.Reparse] has made from the older one.
func Reidentified(old, reparsed *tscn.File) *tscn.File { return scenemerge.Reidentified(old, reparsed) }

// MergeText merges three versions of a scene for version control. Our bytes stay wherever they changed nothing, and
// conflict markers go around the two sides of each conflict.
func MergeText(base, ours, theirs *tscn.File) ([]byte, Merged) {
	ours, theirs = Identified(base, ours), Identified(base, theirs)
	merged := MergeFiles(base, ours, theirs, MergeOptions{Text: Ours, Default: Ours})
	if len(merged.Conflicts) == 0 {
		return merged.File.Bytes(), merged
	}
	other := MergeFiles(base, ours, theirs, MergeOptions{Text: Ours, Default: Theirs})
	return []byte(markers.Join(merged.File, other.File)), merged
}

// Words says how the two sides disagree, without the subject.
func (c Conflict) Words() string {
	switch c.Kind {
	case WeDeleted:
		return "we deleted it, and they worked on it"
	case TheyDeleted:
		return "they deleted it, and we worked on it"
	}
	short := func(value tscn.Value) string {
		const longest = 80
		if text := []rune(strings.Join(strings.Fields(value.String()), " ")); len(text) > longest {
			return string(text[:longest]) + "…"
		} else if len(text) > 0 {
			return string(text)
		}
		return "the default"
	}
	return c.Property + " is " + short(c.Ours) + " on our side, and " + short(c.Theirs) + " on theirs"
}
