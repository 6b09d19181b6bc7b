package ui

import (
	"cmp"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/scenescope/scenescope/app/atomicfile"
	"github.com/scenescope/scenescope/app/document"
	"github.com/scenescope/scenescope/app/dump"
	"github.com/scenescope/scenescope/assets"
	"github.com/scenescope/scenescope/model"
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
)

// choose shows a dialog. It calls chosen on the event loop, unless the user cancelled or the open scene
// has changed meanwhile.
func (w *Window) choose(request FileRequest, chosen func(path string)) {
	if recent := w.prefs.Recent(); w.session != nil && w.state.Origin.File != "" {
		request.Dir = filepath.Dir(w.state.Origin.File)
	} else if len(recent) > 0 {
		request.Dir = filepath.Dir(recent[0].File)
	}
	asker := w.session
	w.host.Choose(request, func(path string, err error) {
		w.later(func() {
			w.Report(err)
			if w.session != asker {
				return
			}
			if path != "" {
				chosen(path)
			} else if asker != nil {
				asker.afterSave = nil
			}
		})
	})
}

// chooseInProject asks for a file of the open scene's project, and gives its res:// path.
func (w *Window) chooseInProject(filter string, extensions []string, chosen func(res string)) {
	w.choose(FileRequest{Kind: OpenFile, Title: filter, Filter: filter, Extensions: extensions}, func(path string) {
		res, err := model.ResPath(w.state.Origin.Dir, path)
		if err != nil || w.state.Origin.Dir == "" {
			w.Report(
				fmt.Errorf(
					"%s is not in this scene's project; save the scene there first, or copy the file into the project",
					path))
			return
		}
		chosen(res)
	})
}

func sceneExtensions() []string { return []string{"tscn", "escn", "scn", "glb", "gltf"} }

func (w *Window) chooseScene() {
	w.choose(FileRequest{
		Kind: OpenFile, Title: w.tr("Open…"), Filter: w.tr("Scenes and dumps"), Extensions: append(sceneExtensions(),
			"json"),
	}, w.openFile)
}

func (w *Window) openFile(path string) {
	origin, err := document.Locate(path, "")
	w.Report(err)
	if err == nil {
		w.afterUnsaved(func() { w.Open(origin, document.Options{}) })
	}
}

// OpenSample shows a bundled sample in place of whatever is open, without asking.
func (w *Window) OpenSample(sample assets.Sample, options document.Options) {
	options.Feed = cmp.Or(options.Feed, sample.Feed)
	w.Open(document.SampleOrigin(sample.Scene), options)
	if sample.Feed != "" && options.Feed == sample.Feed {
		w.playSample()
	}
}

func (w *Window) sampleCommands() (commands []command) {
	for _, sample := range assets.SampleList() {
		commands = append(commands, command{id: "sample." + sample.Name,
			title: w.trf("Sample: %s", w.sampleText(sample.Title)), run: func() {
				w.afterUnsaved(func() { w.OpenSample(sample, document.Options{}) })
			}})
	}
	return commands
}

// sampleText translates a title or blurb from package assets. The catalogue test lists those too.
func (w *Window) sampleText(english string) string { return w.translator.Text(english) }

func (w *Window) newScene() {
	var project string
	if w.session != nil {
		project = w.state.Origin.Dir
	}
	w.afterUnsaved(func() { w.Open(document.NewOrigin(project), document.Options{}) })
}

func (w *Window) save() {
	if w.state.Origin.File == "" {
		w.saveAs()
	} else {
		w.document.Save()
	}
}

func (w *Window) saveAs() {
	if w.state.Origin.Sample() {
		w.say(w.tr("Choose a folder for a copy of the samples' project."))
		// The user names the folder as if it were a file: GTK's folder dialog starts on a list of recent ones.
		w.choose(FileRequest{Kind: SaveFile, Title: w.tr("Save as…"), Name: "scenescope-samples"},
			w.document.SaveSample)
		return
	}
	w.choose(FileRequest{
		Kind: SaveFile, Title: w.tr("Save as…"), Name: w.state.Origin.Name(), Filter: w.tr("Godot scenes"),
		Extensions: []string{"tscn"},
	}, w.document.SaveAs)
}

// export asks for a file, and writes it in the background. It never writes over a scene.
func (w *Window) export(title, ending string, extensions []string, write func(path string, out io.Writer) error) {
	name := w.state.Origin.Name()
	name = strings.TrimSuffix(name, filepath.Ext(name)) + ending
	w.choose(FileRequest{
		Kind: SaveFile, Title: title, Name: name, Filter: strings.ToUpper(strings.Join(extensions, ", ")),
		Extensions: extensions,
	}, func(path string) {
		if slices.Contains([]string{".tscn", ".escn", ".scn", ".tres", ".res"}, strings.ToLower(filepath.Ext(path))) {
			w.Report(fmt.Errorf("not exported, because %s is the name of a Godot file", filepath.Base(path)))
			return
		}
		w.inBackground(w.trf("Exported %s", path), func() error {
			return atomicfile.Write(path, func(out io.Writer) error { return write(path, out) })
		})
	})
}

func (w *Window) exportSnapshot() {
	result := w.result()
	w.export(w.tr("Export snapshot…"), ".snapshot.json", []string{"json", "csv", "txt"},
		func(path string, out io.Writer) error {
			return result.Dump().Write(out, dump.FormatOf(path))
		})
}

func (w *Window) exportBlockout() {
	solved := w.result().Blockout
	w.export(w.tr("Export blockout as GLB…"), ".glb", []string{"glb"}, func(_ string, out io.Writer) error {
		return solved.WriteGLB(out)
	})
}
