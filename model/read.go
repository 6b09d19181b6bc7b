package model

import (
	"errors"
	"io/fs"
	"strings"

	"github.com/scenescope/scenescope/model/diag"
	"github.com/scenescope/scenescope/model/internal/binres"
	"github.com/scenescope/scenescope/model/internal/gltf"
	"github.com/scenescope/scenescope/model/tscn"
)

const lfsPointer = "version https://git-lfs"

// Read parses the scene, resource or model at a res:// path. Every format comes out as sections.
// The error is a *[diag.Diagnostic], and is given only if nothing at all can be read.
func (p *Project) Read(res string) (*tscn.File, error) {
	file, fault := p.parse(res)
	if fault != nil {
		return nil, fault
	}
	return file, nil
}

func (p *Project) parse(res string) (*tscn.File, *diag.Diagnostic) {
	if p.spellsTooManyNodes(res) {
		return nil, fileFault(res, "limit", "the file has more than the limit of 5 million nodes",
			"split it into smaller scenes")
	}
	data, err := p.read(res)
	var pathErr *fs.PathError
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, fileFault(res, "missing-file", "there is no such file", "check the path")
	case errors.Is(err, errTooLarge):
		return nil, fileFault(res, "limit", "the file cannot be read: "+err.Error(), "split it into smaller files")
	case errors.As(err, &pathErr):
		return nil, fileFault(res, "unreadable", "the file cannot be read: "+pathErr.Err.Error(),
			"check its path and permissions")
	case err != nil:
		return nil, fileFault(res, "unreadable", "this cannot be opened: "+err.Error(), "choose a .tscn file")
	case strings.TrimLeft(data, " \t\r\n\uFEFF\x00") == "":
		return nil, fileFault(res, "empty-file", "the file is empty",
			"save it again from Godot, or restore it from version control")
	case strings.HasPrefix(data, lfsPointer):
		return nil, fileFault(res, "lfs-pointer", "this is a Git LFS pointer, and not the file itself",
			"run `git lfs install` and `git lfs pull`")
	}
	file, fault := p.decode(res, data)
	if fault != nil {
		fault.File = res
	}
	return file, fault
}

// decode picks a reader: by the first bytes where a format has a magic number, and else by the ending.
func (p *Project) decode(res, data string) (*tscn.File, *diag.Diagnostic) {
	const viaGodot = "open it in Godot and choose Scene > Export As > glTF 2.0 Scene, then use the .glb"
	switch ext := extension(res); {
	case binres.Recognise(data):
		return binres.Parse(res, data)
	case ext == ".gltf", ext == ".glb", strings.HasPrefix(data, gltf.Magic) && homeOf(res) != inHeader:
		return gltf.Import(p.importJob(res, p.config(res+".import")), data)
	case ext == ".obj":
		return p.importOBJ(res, data)
	case ext == ".blend":
		return nil, unreadableModel(res, "Blender", "in Blender choose File > Export > glTF 2.0, and use the .glb")
	case ext == ".fbx":
		return nil, unreadableModel(res, "FBX", viaGodot)
	case ext == ".dae":
		return nil, unreadableModel(res, "Collada", viaGodot)
	}
	file := tscn.Parse(res, data)
	if len(file.Sections) == 0 {
		return nil, file.FirstError()
	}
	return file, nil
}

// fileFault is an error about a whole file.
func fileFault(res, code, message, hint string) *diag.Diagnostic {
	return &diag.Diagnostic{
		Location: diag.Location{File: res}, Code: code, Severity: diag.Error, Message: message, Hint: hint,
	}
}
