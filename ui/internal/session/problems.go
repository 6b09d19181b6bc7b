package session

import (
	"cmp"
	"slices"

	"github.com/scenescope/scenescope/model/diag"
)

// Problems are diagnostics and findings, ready to be listed.
type Problems struct {
	// List leaves out the muted codes, and has the most severe first.
	List []diag.Diagnostic
	// Counts is by code, muted ones too. Serious counts the errors and warnings in List.
	Counts  map[string]int
	Serious int

	// ByPath has those of List that are about a node.
	ByPath map[string][]*diag.Diagnostic

	// What the list was made from.
	source          []diag.Diagnostic
	muted, textures int
}

// Problems needs a result. Those of a scene come a little after it.
func (s *Session) Problems() *Problems {
	source, textures := s.state.Problems, s.View.Shown.TextureProblems
	if !s.HasScene() {
		source = s.Result().Diagnostics
	}
	s.problems.Update(source, textures, s.Settings.Muted)
	return &s.problems
}

// Update makes the list again, unless it is of the same diagnostics already.
func (p *Problems) Update(source, textures []diag.Diagnostic, muted []string) {
	same := len(p.source) == len(source) && (len(source) == 0 || &p.source[0] == &source[0])
	if same && p.textures == len(textures) && p.muted == len(muted) {
		return
	}
	*p = Problems{Counts: map[string]int{}, source: source, muted: len(muted), textures: len(textures)}
	for _, d := range slices.Concat(source, textures) {
		p.Counts[d.Code]++
		if slices.Contains(muted, d.Code) {
			continue
		}
		p.List = append(p.List, d)
		if d.Severity > diag.Note {
			p.Serious++
		}
	}
	slices.SortStableFunc(p.List, func(a, b diag.Diagnostic) int { return cmp.Compare(b.Severity, a.Severity) })
	p.ByPath = map[string][]*diag.Diagnostic{}
	for i, d := range p.List {
		p.ByPath[d.Path] = append(p.ByPath[d.Path], &p.List[i])
	}
}
