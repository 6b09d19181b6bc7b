package session

import (
	"cmp"
	"slices"

	"github.com/scenescope/scenescope/app/document"
	"github.com/scenescope/scenescope/model/diag"
)

// Problems are the diagnostics and findings of the newest result.
type Problems struct {
	// List leaves out the muted codes, and has the most severe first.
	List []diag.Diagnostic
	// Counts is by code, muted ones too. Serious counts the errors and warnings in List.
	Counts  map[string]int
	Serious int

	// What the list was made from.
	result          *document.Result
	findings        []diag.Diagnostic
	muted, textures int
}

// Problems needs a result.
func (s *Session) Problems() *Problems {
	p, findings, muted := &s.problems, s.state.Findings, s.Settings.Muted
	sameFindings := len(p.findings) == len(findings) && (len(findings) == 0 || &p.findings[0] == &findings[0])
	textures := s.View.Shown.TextureProblems
	if p.result == s.Result() && p.textures == len(textures) && p.muted == len(muted) && sameFindings {
		return p
	}
	*p = Problems{
		Counts: map[string]int{}, result: s.Result(), findings: findings, muted: len(muted), textures: len(textures),
	}
	for _, d := range slices.Concat(p.result.Diagnostics, findings, textures) {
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
	return p
}
