package model

import (
	"errors"
	"io/fs"
	"strings"

	"github.com/scenescope/scenescope/model/diag"
	"github.com/scenescope/scenescope/model/internal/importer"
	"github.com/scenescope/scenescope/model/internal/obj"
	"github.com/scenescope/scenescope/model/tscn"
)

// importJob prepares to import a model, with the options of its .import file.
func (p *Project) importJob(res string, settings *tscn.File) *importer.Job {
	version, known := p.configVersion()
	job := &importer.Job{
		Name: res, Params: importer.SettingsOf(settings.Section("params")), Godot3: known &&
			version <= lastGodot3Config,
		ReadResource: func(reference tscn.Value) importer.Settings { return p.resourceSettings(res, reference) },
		Inherits:     func(class, base string) bool { return classNamed(class, false).is(base) },
		FindScript: func(reference tscn.Value) (path, base string) {
			path, _ = p.locate(res, reference.Items()) // a scene may have a script that is missing
			return path, p.scriptBase(res, path)
		},
		FindClass: func(name string) (path, base string) {
			if home, ok := p.findClass(name, res); ok {
				return home.file, p.scriptBase(res, name)
			}
			return "", ""
		},
	}
	job.ReadFile = func(relative string) (string, error) { return p.readBeside(job, relative) }
	for _, problem := range settings.Problems { // the model still opens, perhaps with default options
		job.Warn(problem)
	}
	return job
}

func (p *Project) importOBJ(res, data string) (*tscn.File, *diag.Diagnostic) {
	settings := p.config(res + ".import")
	if kind, _ := settings.Section("remap").Property("importer").Text(); kind == "scene" {
		return obj.Scene(p.importJob(res, settings), data)
	}
	return obj.Mesh(p.importJob(res, settings), data)
}

// readBeside gives a file that a model names.
func (p *Project) readBeside(job *importer.Job, written string) (string, error) {
	res, inside := resolvePath(job.Name, written)
	if !inside {
		return "", errors.New("it is outside the project folder")
	}
	if !p.Exists(res) {
		if onDisk, found := p.findLoosely(res); found {
			job.Warn(wrongCase(res, onDisk))
			res = onDisk
		}
	}
	data, err := p.read(res)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return "", errors.New("there is no such file")
	case strings.HasPrefix(data, lfsPointer):
		return "", errors.New("it is a Git LFS pointer; run `git lfs pull`")
	}
	return data, err
}

// resourceSettings gives the properties of a resource that a model's options refer to. It takes no
// model, so that importing cannot lead back to itself.
func (p *Project) resourceSettings(model string, reference tscn.Value) importer.Settings {
	res, found := p.locate(model, reference.Items())
	if !found || homeOf(res) != inHeader {
		return nil
	}
	file, fault := p.parse(res)
	if fault != nil {
		return nil
	}
	return importer.SettingsOf(file.Section("resource"))
}

// unreadableModel is the fault for a format that only Godot's editor can convert.
func unreadableModel(res, format, hint string) *diag.Diagnostic {
	return fileFault(res, "unsupported-model", format+" files cannot be read, so a placeholder stands in", hint)
}
