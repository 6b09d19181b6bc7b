package command

import (
	"slices"
	"strings"

	"github.com/scenescope/scenescope/app/edit"
	"github.com/scenescope/scenescope/ui/internal/session"
)

// clipboardCommands take nodes from one place or scene to another.
func (e editor) clipboardCommands() []session.Command {
	has, canPaste := e.HasEditableNodes, func() bool { return e.HasScene() && e.Clipboard != nil }
	one := func() bool { return len(e.TopNodes()) == 1 && e.TopNodes()[0].ID() != 0 }
	cut := func() {
		if e.copyNodes() {
			e.delete()
		}
	}
	return []session.Command{
		{ID: "edit.cut", Title: e.Tr("Cut"), Keys: "Ctrl+X", Enabled: has, Run: cut},
		{ID: "edit.copy", Title: e.Tr("Copy"), Keys: "Ctrl+C", Enabled: has, Run: func() { e.copyNodes() }},
		{ID: "edit.paste", Title: e.Tr("Paste"), Keys: "Ctrl+V", Enabled: canPaste, Run: e.paste},
		{ID: "edit.branch", Title: e.Tr("Save the branch as a scene…"), Enabled: one, Run: e.saveBranch},
	}
}

func (e editor) copyNodes() bool {
	refs := session.Refs(e.TopNodes())
	copied, err := edit.Copy(e.Result().Saved, refs...)
	if err != nil {
		e.Report(err)
		return false
	}
	e.Clipboard = &session.Clipboard{Nodes: copied, From: refs}
	return true
}

// paste adds the nodes under the selected one, as Godot does. While the node that was copied is still the selected
// one, they go beside it.
func (e editor) paste() {
	clipboard, parent := e.Clipboard, e.parent().Ref()
	e.Edit(e.Tr("Paste"), func(tx *edit.Tx) error {
		place := edit.Place{Parent: parent}
		if slices.Contains(clipboard.From, parent) || slices.Contains(clipboard.Pasted(), parent) {
			place = tx.After(parent)
		}
		pasted, err := tx.Paste(place, clipboard.Nodes)
		clipboard.SetPasted(pasted)
		return err
	})
}

func (e editor) saveBranch() {
	n, label := e.TopNodes()[0], e.Tr("Save the branch as a scene…")
	e.Do(session.ChooseFile{
		Save: true, Title: label, Name: strings.ToLower(n.Name()) + ".tscn", Filter: e.Tr("Godot scenes"),
		Extensions: []string{"tscn"}, Chosen: func(file string) { e.Document().SaveBranch(label, n.Ref(), file) },
	})
}
