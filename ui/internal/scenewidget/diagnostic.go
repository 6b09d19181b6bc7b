package scenewidget

import (
	"errors"
	"image/color"
	"strconv"

	"golang.org/x/exp/shiny/materialdesign/icons"

	"github.com/scenescope/scenescope/app/document"
	"github.com/scenescope/scenescope/model/diag"
	"github.com/scenescope/scenescope/ui/internal/format"
	"github.com/scenescope/scenescope/ui/internal/session"
	"github.com/scenescope/scenescope/ui/internal/theme"
	"github.com/scenescope/scenescope/ui/internal/widget"
)

// SeverityIcon is the icon and colour of a severity.
func SeverityIcon(f widget.Frame, severity diag.Severity) (widget.Icon, color.NRGBA) {
	switch severity {
	case diag.Error:
		return icons.AlertError, f.Error
	case diag.Warning:
		return icons.AlertWarning, f.Warning
	}
	return icons.ActionInfoOutline, f.Accent
}

// AsDiagnostic gives any error the form of a diagnostic.
func AsDiagnostic(err error) diag.Diagnostic {
	if fault := (*diag.Diagnostic)(nil); errors.As(err, &fault) {
		return *fault
	}
	return diag.Diagnostic{Severity: diag.Error, Message: err.Error()}
}

// DiagnosticKey tells one diagnostic from the others, also after an edit.
func DiagnosticKey(d diag.Diagnostic) string { return d.Code + d.Path + d.File + strconv.Itoa(d.Line) }

// Diagnostic shows all that a diagnostic says.
func Diagnostic(f widget.Frame, s *session.Session, column *widget.Rect, d diag.Diagnostic) {
	top := *column
	f.Paragraph(column, format.Sentence(d.Message), widget.Style{})
	if d.Hint != "" {
		column.Top(theme.Gap)
		f.Paragraph(column, format.Sentence(d.Hint), widget.Style{Colour: f.Good})
	}
	column.Top(theme.Gap)
	small := widget.Style{Colour: f.Muted, Size: theme.SmallSize}
	if d.Quote != "" {
		f.Paragraph(column, d.Quote, widget.Style{Colour: f.Muted, Size: theme.SmallSize, Mono: true})
	}
	if d.Code != "" {
		f.Paragraph(column, d.String()+"  ["+d.Code+"]", small)
	}
	for _, link := range d.Chain {
		f.Paragraph(column, s.Trf("used by %s", link), small)
	}
	top.Y1 = column.Y0
	if f.HitArea("diagnostic."+DiagnosticKey(d), top).RightClicked {
		f.Copy(d.Long())
	}
}

// StageName says how far loading has got.
func StageName(s *session.Session) string {
	return [...]string{
		s.Tr("Reading the file"), s.Tr("Building the tree"), s.Tr("Solving the blockout"),
		s.Tr("Extracting the snapshot"),
	}[min(s.State().Stage, document.Extracting)]
}
