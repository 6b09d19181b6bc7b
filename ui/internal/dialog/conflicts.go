package dialog

import (
	"github.com/scenescope/scenescope/ui/internal/scenewidget"
	"github.com/scenescope/scenescope/ui/internal/session"
)

// NewConflicts asks about conflicts.
func NewConflicts(s *session.Session) *Question {
	lines := func() (lines []string) {
		for _, clash := range s.State().Clashes {
			line := s.Trf("%s: removed on one side", clash.Subject)
			if clash.Property != "" {
				line = s.Trf("%s: yours is %s, the file's is %s", clash.Subject+":"+clash.Property,
					scenewidget.ValueText(s, clash.Ours), scenewidget.ValueText(s, clash.Theirs))
			}
			lines = append(lines, line)
		}
		return lines
	}
	return &Question{
		Text:  s.Tr("Your other changes are kept either way. These were changed on both sides:"),
		Lines: lines,
		Title: s.Trf("%s has changed on disk", s.State().Origin.Name()),
		Answers: NewAnswers(
			Answer{"mine", s.Tr("Keep mine"), func() { s.Document().ResolveClashes(true) }},
			Answer{"theirs", s.Tr("Take the file's"), func() { s.Document().ResolveClashes(false) }},
		),
	}
}
