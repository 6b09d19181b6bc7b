package scenemerge

// This file has the usual merge, of values that one side changed in nodes that the other left alone. It needs no tree,
// so it costs little in a scene of any size.

import (
	"cmp"
	"slices"
	"strings"

	"github.com/scenescope/scenescope/model/tscn"
)

// withPlainValues is into with the changes from base to other. It is nil unless those are all to values that refer to
// nothing, in sections that into shares with base.
func withPlainValues(base, into, other *tscn.File) *tscn.File {
	if len(other.Sections) != len(base.Sections) {
		return nil
	}
	changed := map[*tscn.Section]*tscn.Section{}
	for i, was := range base.Sections {
		if now := other.Sections[i]; now != was {
			if at := into.Index(was.ID()); at < 0 || into.Sections[at] != was || !differInPlainValues(was, now) {
				return nil
			}
			changed[was] = now
		}
	}
	replace := func(_ int, section *tscn.Section) *tscn.Section { return cmp.Or(changed[section], section) }
	if !base.Rewrite(replace).Equal(other) { // their encodings may differ
		return nil
	}
	return into.Rewrite(replace)
}

func differInPlainValues(a, b *tscn.Section) bool {
	refers := func(field tscn.Field) bool {
		text := field.Value.String()
		return a.Property(field.Key) != b.Property(field.Key) &&
			(strings.Contains(text, "Resource") || strings.Contains(text, "NodePath"))
	}
	return a.Tag == "node" && a.ID() == b.ID() && a.SameHeader(b) &&
		!slices.ContainsFunc(a.Properties, refers) && !slices.ContainsFunc(b.Properties, refers)
}
