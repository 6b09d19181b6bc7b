package model

import (
	"regexp"
	"slices"
	"strings"

	"github.com/scenescope/scenescope/internal/textfile"
	"github.com/scenescope/scenescope/model/diag"
	"github.com/scenescope/scenescope/model/tscn"
)

// Use is one file's need of another.
type Use struct {
	// Path is where the file is, or would be. Type is the class that is asked of it, and may be empty.
	Path, Type string
	Missing    bool
	// Location is the line that names it.
	Location diag.Location
}

var (
	// firstOwnSection ends the part of a text scene or resource that declares other files.
	firstOwnSection = regexp.MustCompile(`\n\[(?:sub_resource|node|resource)\b`)
	// pathInScript is a file that a script or a shader needs before it can run.
	pathInScript = regexp.MustCompile(
		`(?m)^[^#\n]*?\b(?:preload\(\s*|extends\s+)["']([^"'\n]+)["']|^#include\s+"([^"\n]+)"`)
	// pathInConfig is a file that project.godot or an .import file names. An autoload's starts with "*".
	pathInConfig = regexp.MustCompile(`"\*?((?:res|uid)://[^"\n]+)"`)
)

// Uses lists the files that a file itself names, in its order. A file that cannot be read names none.
func (p *Project) Uses(res string) (uses []Use) {
	switch ext := extension(res); {
	case res == resPrefix+projectFile:
		uses = p.usesInText(res, pathInConfig)
	case ext == ".cs" || ext == ".gd":
		uses = p.usesInText(res, pathInScript)
		if base := p.scripts.script(res).base(); base != nil {
			uses = append(uses, Use{base.home, "Script", !p.Exists(base.home), diag.Location{File: res}})
		}
	case uidStorageOf(res) == inUIDFile:
		uses = p.usesInText(res, pathInScript)
	case ext == ".escn" || uidStorageOf(res) == inHeader:
		uses = slices.Clone(p.loadedBy(res))
	case holdsResource(res):
		uses = p.usesOfModel(res)
	}
	seen := map[string]bool{res: true}
	return slices.DeleteFunc(uses, func(use Use) (again bool) {
		again, seen[use.Path] = seen[use.Path], true
		return again || strings.HasPrefix(use.Path, resPrefix+".godot/")
	})
}

// declarations is a scene or resource file, or at least its ext_resource lines. It may be nil.
func (p *Project) declarations(res string) *tscn.File {
	head, _ := p.head(res, smallHead) // parse gives the reason
	text := textfile.Decode(head)
	if end := firstOwnSection.FindStringIndex(text); end != nil && strings.HasPrefix(text, "[gd_") {
		return tscn.Parse(res, text[:end[0]+1])
	}
	file, _ := p.parse(res, nil)
	return file
}

// DeclaredIn gives a Use for each ext_resource of a file, in order. The file may be nil.
func (p *Project) DeclaredIn(file *tscn.File) (uses []Use) {
	if file == nil {
		return nil
	}
	src := &source{cached: p.cache.unsavedFile(), path: file.Name, file: file}
	for i, section := range file.Sections {
		if section.Tag == "ext_resource" {
			ext := src.findExternal(i)
			uses = append(uses, Use{ext.path, ext.kind, !ext.found, src.header(i)})
		}
	}
	return uses
}

// usesOfModel imports the model, and notes which files that takes.
func (p *Project) usesOfModel(res string) []Use {
	alone := NewProject(p.fsys)
	file, _ := alone.parse(res, nil)
	uses := append(p.DeclaredIn(file), p.usesInText(res+".import", pathInConfig)...)
	for _, other := range alone.Consulted() {
		if other != resPrefix+projectFile && extension(other) != ".import" && p.Exists(other) {
			uses = append(uses, Use{Path: other, Location: diag.Location{File: res}})
		}
	}
	return uses
}

func (p *Project) usesInText(res string, pattern *regexp.Regexp) (uses []Use) {
	data, _ := p.read(res) // a file that cannot be read names none
	for i, line := range strings.Split(textfile.Decode(data), "\n") {
		for _, match := range pattern.FindAllStringSubmatch(line, -1) {
			written := strings.Join(match[1:], "")
			used, found := p.locate(res, []tscn.Value{tscn.MakeString(written)})
			if used == "" {
				used = written
			}
			uses = append(uses, Use{Path: used, Missing: !found, Location: diag.Location{File: res, Line: i + 1}})
		}
	}
	return uses
}

// Loads lists the scenes and resources that Godot loads along with one, through any number of others. The file
// itself is among them only if it is in a loop.
func (p *Project) Loads(res string) (files []string) {
	seen := map[string]bool{}
	for queue := []string{res}; len(queue) > 0; queue = queue[1:] {
		for _, use := range p.loadedBy(queue[0]) {
			if !seen[use.Path] && !use.Missing && uidStorageOf(use.Path) == inHeader {
				seen[use.Path], files, queue = true, append(files, use.Path), append(queue, use.Path)
			}
		}
	}
	return files
}

func (p *Project) loadedBy(res string) []Use {
	return p.loads.get(res, func() []Use { return p.DeclaredIn(p.declarations(res)) })
}
