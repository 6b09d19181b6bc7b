package model

import (
	"bufio"
	"bytes"
	"crypto/md5"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strings"

	"github.com/scenescope/scenescope/internal/textfile"
	"github.com/scenescope/scenescope/model/diag"
	"github.com/scenescope/scenescope/model/internal/binres"
	"github.com/scenescope/scenescope/model/internal/fbx"
	"github.com/scenescope/scenescope/model/internal/gltf"
	"github.com/scenescope/scenescope/model/internal/importer"
	"github.com/scenescope/scenescope/model/internal/obj"
	"github.com/scenescope/scenescope/model/tscn"
)

const lfsPointer = "version https://git-lfs"

// Read parses the scene, resource or model at a res:// path. Every format comes out as sections.
// The error is a *[diag.Diagnostic], and is given only if nothing at all can be read.
func (p *Project) Read(res string) (*tscn.File, error) { return p.Reread(res, nil) }

// Reread is [Project.Read] for a file of which there is an earlier version, or nil; see [tscn.Reparse].
func (p *Project) Reread(res string, earlier *tscn.File) (*tscn.File, error) {
	file, fault := p.parse(res, earlier)
	if fault != nil {
		return nil, fault
	}
	return file, nil
}

// ReadFile gives the bytes of any file of the project, such as a picture.
func (p *Project) ReadFile(res string) (string, error) {
	if !validPath(res) {
		return "", fs.ErrNotExist
	}
	return p.read(res)
}

// Stat describes a file of the project, and makes it one to watch.
func (p *Project) Stat(res string) (fs.FileInfo, error) {
	if !validPath(res) {
		return nil, fs.ErrNotExist
	}
	return p.stat(res)
}

func (p *Project) parse(res string, earlier *tscn.File) (*tscn.File, *diag.Diagnostic) {
	if p.exceedsNodeLimit(res) {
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
	case len(data) < smallHead && strings.TrimLeft(textfile.Decode(data), " \t\r\n\x00") == "":
		return nil, fileFault(res, "empty-file", "the file is empty",
			"save it again from Godot, or restore it from version control")
	case strings.HasPrefix(data, lfsPointer):
		return nil, fileFault(res, "lfs-pointer", "this is a Git LFS pointer, and not the file itself",
			"run `git lfs install` and `git lfs pull`")
	}
	file, fault := p.decode(res, data, earlier)
	if fault != nil {
		fault.File = res
	}
	return file, fault
}

// decode picks a reader: by the first bytes where a format has a magic number, and else by the ending.
func (p *Project) decode(res, data string, earlier *tscn.File) (*tscn.File, *diag.Diagnostic) {
	switch ext := extension(res); {
	case binres.Recognise(data):
		return binres.Parse(res, data)
	case ext == ".gltf", ext == ".glb", strings.HasPrefix(data, gltf.Magic) && uidStorageOf(res) != inHeader:
		return gltf.Import(p.importJob(res, p.config(res+".import")), data)
	case ext == ".obj":
		return p.importOBJ(res, data)
	case ext == ".fbx":
		return p.importFBX(res, data)
	case ext == ".blend", ext == ".dae":
		return p.importedByGodot(res, data)
	}
	file := tscn.Reparse(res, data, earlier)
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

const nodeHeader = `[node name="`

// exceedsNodeLimit counts the nodes of a huge text scene without keeping it in memory. It leaves every
// other fault for the reading proper to find.
func (p *Project) exceedsNodeLimit(res string) bool {
	if info, err := p.stat(res); err != nil || info.Size() <= int64(MaxNodes*len(nodeHeader)) ||
		info.Size() > MaxFileBytes {
		return false
	}
	file, err := p.fsys.Open(fsPath(res))
	if err != nil {
		return false
	}
	defer func() { _ = file.Close() }() // nothing was written
	lines, nodes := bufio.NewReaderSize(file, 1<<20), 0
	for nodes <= MaxNodes {
		line, err := lines.ReadSlice('\n')
		if bytes.HasPrefix(line, []byte(nodeHeader)) {
			nodes++
		}
		if err != nil && !errors.Is(err, bufio.ErrBufferFull) {
			break
		}
	}
	return nodes > MaxNodes
}

// importJob prepares to import a model, with the options of its .import file.
func (p *Project) importJob(res string, settings *tscn.File) *importer.Job {
	version, known := p.configVersion()
	job := &importer.Job{
		Name: res, Params: importer.SettingsOf(settings.Section("params")), Godot3: known &&
			version <= lastGodot3Config,
		Exists: func(other string) bool {
			p.cache.noteInput(res, other)
			return validPath(other) && p.Exists(other)
		},
		ReadResource: func(reference tscn.Value) importer.Settings {
			p.cache.noteInput(res, anyFile)
			return p.resourceSettings(res, reference)
		},
		Inherits: func(class, base string) bool { return classNamed(class, false).is(base) },
		FindScript: func(reference tscn.Value) (path, base string) {
			p.cache.noteInput(res, anyFile)
			path, _ = p.locate(res, reference.Items()) // a scene may have a script that is missing
			return path, p.scripts.scriptBase(res, path)
		},
		FindClass: func(name string) (path, base string) {
			p.cache.noteInput(res, anyFile)
			if home, ok := p.scripts.findClass(name, res); ok {
				return home.file, p.scripts.scriptBase(res, name)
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
	p.cache.noteInput(job.Name, res)
	if onDisk, _ := p.findFile(res); onDisk != res {
		p.cache.noteInput(job.Name, anyFile)
		job.Warn(wrongCase(res, onDisk))
		res = onDisk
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
	if !found || uidStorageOf(res) != inHeader {
		return nil
	}
	file, fault := p.parse(res, nil)
	if fault != nil {
		return nil
	}
	return importer.SettingsOf(file.Section("resource"))
}

// importFBX prefers Godot's own result for a model that FBX2glTF converts, since that gives another tree.
func (p *Project) importFBX(res, data string) (*tscn.File, *diag.Diagnostic) {
	job := p.importJob(res, p.config(res+".import"))
	if fbx.UsesConverter(job) {
		if file, fault := p.importedByGodot(res, data); fault == nil && len(file.Problems) == 0 {
			return file, nil
		}
	}
	return fbx.Import(job, data)
}

// importedByGodot reads the scene that Godot's editor has made of a model and keeps under .godot/imported.
func (p *Project) importedByGodot(res, data string) (*tscn.File, *diag.Diagnostic) {
	const hint = "open the project in Godot once, so that it imports the model"
	stem := fmt.Sprintf("%s.godot/imported/%s-%x", resPrefix, path.Base(res), md5.Sum([]byte(res)))
	if written, _ := p.config(res + ".import").Section("remap").Property("path").Text(); validPath(written) {
		stem = strings.TrimSuffix(written, ".scn")
	}
	p.cache.noteInput(res, stem+".scn", stem+".md5")
	scene, err := p.read(stem + ".scn")
	if err != nil || !binres.Recognise(scene) {
		format := map[string]string{".blend": "Blender", ".dae": "Collada", ".fbx": "FBX"}[extension(res)]
		return nil, &diag.Diagnostic{
			Severity: diag.Warning, Code: "unsupported-model", Hint: hint,
			Message: "Godot has not imported this " + format + " file yet, so a placeholder stands in",
		}
	}
	file, fault := binres.Parse(res, scene)
	if fault != nil {
		fault.Severity, fault.Hint = diag.Warning, "delete "+stem+".scn, and "+hint
		fault.Message = "the scene that Godot made of it cannot be read: " + fault.Message
		return nil, fault
	}
	imported, _ := p.config(stem + ".md5").Section("").Property("source_md5").Text()
	if imported != fmt.Sprintf("%x", md5.Sum([]byte(data))) {
		file.Problems = append(file.Problems, diag.Diagnostic{
			Location: diag.Location{File: res}, Severity: diag.Warning, Code: "stale-import", Hint: hint,
			Message: "the model has changed since Godot imported it, and is shown as it was then",
		})
	}
	return file, nil
}
