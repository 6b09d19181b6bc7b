package ui

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/scenescope/scenescope/app/atomicfile"
	"github.com/scenescope/scenescope/app/document"
	"github.com/scenescope/scenescope/app/dump"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/ui/internal/dialog"
	"github.com/scenescope/scenescope/ui/internal/session"
)

// FileRequest describes a file dialog.
type FileRequest struct {
	Kind FileKind
	// Dir is the folder to start in, and Name the name to propose.
	Title, Dir, Name string
	// Filter names the files with these Extensions, which have no dots.
	Filter     string
	Extensions []string
}

// FileKind is what a dialog chooses.
type FileKind uint8

// The kinds.
const (
	OpenFile FileKind = iota
	SaveFile
	OpenFolder
)

// chooseFile shows a file dialog. Nothing follows if the user cancels, or closes the tab meanwhile.
func (w *Window) chooseFile(t *tab, choice session.ChooseFile) {
	request := FileRequest{Title: choice.Title, Name: choice.Name, Filter: choice.Filter, Extensions: choice.Extensions}
	if choice.Save {
		request.Kind = SaveFile
	} else if choice.Folder {
		request.Kind = OpenFolder
	}
	if origin, recent := t.State().Origin, t.Settings.Recent(); origin.File != "" {
		request.Dir = filepath.Dir(origin.File)
	} else if origin.Dir != "" {
		request.Dir = origin.Dir
	} else if len(recent) > 0 {
		request.Dir = filepath.Dir(recent[0].File)
	}
	w.host.Choose(request, func(path string, err error) {
		t.Post(func() {
			w.Report(err)
			if w.tabOf(t.Session) != nil {
				t.fileChosen(choice, path)
			}
		})
	})
}

func (t *tab) fileChosen(choice session.ChooseFile, path string) {
	switch dir := t.State().Origin.Dir; {
	case path == "":
		t.afterSave = nil
	case choice.Save && lacksExtension(path, choice.Extensions):
		t.saveWithExtension(choice, path+"."+choice.Extensions[0])
	case !choice.InProject:
		choice.Chosen(path)
	default:
		if res, err := model.ResPath(dir, path); err == nil && dir != "" {
			choice.Chosen(res)
			return
		}
		t.Report(fmt.Errorf("%s is not in this scene's project; "+
			"save the scene there first, or copy the file into the project", path))
	}
}

// lacksExtension reports whether a name ends in none of some extensions, nor in another that means something to Godot.
func lacksExtension(path string, extensions []string) bool {
	own := strings.ToLower(strings.TrimPrefix(filepath.Ext(path), "."))
	return len(extensions) > 0 && !slices.Contains(extensions, own) && !document.IsGodotName(path)
}

// saveWithExtension asks before replacing a file, since the system's dialog has only seen the name without it.
func (t *tab) saveWithExtension(choice session.ChooseFile, path string) {
	if _, err := os.Lstat(path); err != nil {
		choice.Chosen(path)
		return
	}
	t.Do(session.ShowDialog{Dialog: &dialog.Question{
		Title: t.Trf("%s exists already. Replace it?", filepath.Base(path)),
		Answers: dialog.NewAnswers(
			dialog.Answer{ID: "replace", Label: t.Tr("Replace"), Run: func() { choice.Chosen(path) }},
			dialog.Answer{ID: "cancel", Label: t.Tr("Cancel"), Run: func() { t.afterSave = nil }},
		),
	}})
}

func (t *tab) chooseScene() {
	t.Do(session.ChooseFile{
		Title: t.Tr("Open…"), Filter: t.Tr("Scenes and dumps"), Extensions: append(session.SceneExtensions(), "json"),
		Chosen: func(path string) { t.Do(session.OpenScene{Path: path}) },
	})
}

// chooseFolder opens a project: an empty scene in it, with the Project pane to go on from.
func (w *Window) chooseFolder(t *tab) {
	t.Do(session.ChooseFile{Folder: true, Title: t.Tr("Open a project folder…"), Chosen: func(path string) {
		dir, err := model.FindProject(path)
		w.Report(err)
		if err == nil {
			w.Open(document.NewOrigin(dir), document.Options{})
		}
	}})
}

// openFile opens a scene. The project's folder is looked for if it is "".
func (w *Window) openFile(path, projectDir string) {
	origin, err := document.Locate(path, projectDir)
	if err != nil {
		w.Report(err)
		return
	}
	w.Open(origin, document.Options{})
}

func (t *tab) save() {
	t.conflictsPostponed = false
	if t.State().Origin.File == "" {
		t.saveAs()
	} else {
		t.Document().Save()
	}
}

func (t *tab) saveAs() {
	choice := session.ChooseFile{Save: true, Title: t.Tr("Save as…")}
	if origin := t.State().Origin; origin.Sample() {
		// The user names the folder as if it were a file: GTK's folder dialog starts on a list of recent ones.
		t.Do(session.ShowNote{Text: t.Tr("Choose a folder for a copy of the samples' project.")})
		choice.Name, choice.Chosen = "scenescope-samples", t.Document().SaveSample
	} else {
		choice.Name, choice.Chosen = origin.Name(), t.Document().SaveAs
		choice.Filter, choice.Extensions = t.Tr("Godot scenes"), []string{"tscn"}
	}
	t.Do(choice)
}

func (t *tab) export(export session.Export) {
	name, source := t.State().Origin.Name(), t.State().Origin.File
	chosen := func(path string) {
		if err := document.CheckExport(path, source); err != nil {
			t.Report(err)
			return
		}
		session.InBackground(t.Session, func(ctx context.Context) error {
			return atomicfile.Write(path, func(out io.Writer) error { return export.Write(ctx, path, out) })
		}, func(err error) {
			t.Report(err)
			if err == nil {
				t.Do(session.ShowNote{Text: t.Trf("Exported %s", path)})
			}
		})
	}
	t.Do(session.ChooseFile{
		Save: true, Title: export.Title, Name: strings.TrimSuffix(name, filepath.Ext(name)) + export.Ending,
		Filter: strings.ToUpper(strings.Join(export.Extensions, ", ")), Extensions: export.Extensions, Chosen: chosen,
	})
}

func (t *tab) exportSnapshot() {
	result := t.Result()
	t.export(session.Export{
		Title: t.Tr("Export snapshot…"), Ending: ".snapshot.json", Extensions: []string{"json", "csv", "txt"},
		Write: func(_ context.Context, path string, out io.Writer) error {
			return result.Dump().Write(out, dump.FormatOf(path))
		},
	})
}

func (t *tab) exportBlockout() {
	solved := t.Result().Blockout
	t.export(session.Export{
		Title: t.Tr("Export blockout as GLB…"), Ending: ".glb", Extensions: []string{"glb"},
		Write: func(_ context.Context, _ string, out io.Writer) error { return solved.WriteGLB(out) },
	})
}
