package model

import (
	"io/fs"
	"maps"
	"os"
	"path"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"sync"

	"golang.org/x/text/unicode/norm"

	"github.com/scenescope/scenescope/internal/textfile"
	"github.com/scenescope/scenescope/model/diag"
	"github.com/scenescope/scenescope/model/internal/binres"
)

// resolvePath turns a path written in the file from into a clean res:// path. It reports false for
// one that would lead outside the project.
func resolvePath(from, written string) (string, bool) {
	name := strings.ReplaceAll(written, `\`, "/")
	if rest, ok := strings.CutPrefix(name, resPrefix); ok {
		name = strings.TrimLeft(rest, "/")
	} else if strings.HasPrefix(name, "/") || strings.Contains(name, ":/") {
		return written, false
	} else {
		name = path.Join(path.Dir(fsPath(from)), name)
	}
	name = path.Clean(name)
	return resPrefix + name, fs.ValidPath(name)
}

// validPath reports whether a path that resolvePath gave is inside the project.
func validPath(res string) bool {
	return strings.HasPrefix(res, resPrefix) && fs.ValidPath(fsPath(res))
}

// folder lists a folder of the file system; an unreadable one is empty.
func (p *Project) folder(dir string) []fs.DirEntry {
	return p.folders.get(dir, func() []fs.DirEntry { return p.readFolder(dir) })
}

// findFile gives the path of a file as it is spelled on disk, which may differ from res in its letter case.
func (p *Project) findFile(res string) (onDisk string, found bool) {
	exists := p.Exists(res)
	if exists && !p.ignoresCase(res) {
		return res, true
	}
	onDisk, found = p.findIgnoringCase(res)
	return onDisk, found || exists
}

// ignoresCase reports whether the file system also finds a file in another letter case, as on Windows and macOS.
func (p *Project) ignoresCase(res string) bool {
	other := strings.ToUpper(fsPath(res))
	if other == fsPath(res) {
		other = strings.ToLower(other)
	}
	_, err := fs.Stat(p.fsys, other)
	return err == nil
}

// findIgnoringCase finds the file that Windows or macOS would open for a path: in any letter case, and
// with accents composed or not.
func (p *Project) findIgnoringCase(res string) (string, bool) {
	found := "."
	for part := range strings.SplitSeq(fsPath(res), "/") {
		entries, wanted := p.folder(found), norm.NFC.String(part)
		i := slices.IndexFunc(entries, func(e fs.DirEntry) bool { return e.Name() == part })
		if i < 0 {
			i = slices.IndexFunc(entries, func(e fs.DirEntry) bool {
				return strings.EqualFold(norm.NFC.String(e.Name()), wanted)
			})
		}
		if i < 0 {
			return res, false
		}
		found = path.Join(found, entries[i].Name())
	}
	return resPrefix + found, true
}

func wrongCase(written, onDisk string) diag.Diagnostic {
	return diag.Diagnostic{
		Severity: diag.Warning, Code: "path-case", Hint: "make the path match the file's name exactly",
		Message: written + " is spelled " + onDisk +
			" on disk, so Godot finds it on Windows but not on Linux or in an exported game",
	}
}

// Files lists the res:// paths of the files that Godot's editor would scan.
func (p *Project) Files() []string { return slices.Clone(p.listing()) }

// list appends the files below dir. Links are followed, since addons are often linked in; entered
// holds the folders above, so that a link to one of them does not loop.
func (p *Project) list(dir string, entered []fs.FileInfo, files []string) []string {
	info, err := fs.Stat(p.fsys, dir)
	if err != nil || slices.ContainsFunc(entered, func(above fs.FileInfo) bool { return os.SameFile(above, info) }) {
		return files
	}
	entries := p.folder(dir)
	if dir != "." && slices.ContainsFunc(entries,
		func(e fs.DirEntry) bool { return e.Name() == ".gdignore" || e.Name() == projectFile }) {
		return files
	}
	for _, entry := range entries {
		name, kind := path.Join(dir, entry.Name()), entry.Type()
		if kind&fs.ModeSymlink != 0 {
			if target, err := fs.Stat(p.fsys, name); err == nil {
				kind = target.Mode()
			}
		}
		switch {
		case strings.HasPrefix(entry.Name(), "."):
		case kind.IsDir():
			files = p.list(name, append(entered, info), files)
		case kind.IsRegular():
			files = append(files, resPrefix+name)
		}
	}
	return files
}

func (p *Project) filesEnding(ext string) (files []string) {
	for _, res := range p.listing() {
		if extension(res) == ext {
			files = append(files, res)
		}
	}
	return files
}

// readEach gives read of each file, using every core.
func readEach[T any](files []string, read func(string) T) []T {
	results := make([]T, len(files))
	var readers sync.WaitGroup
	for first, cores := 0, runtime.GOMAXPROCS(0); first < cores; first++ {
		readers.Go(func() {
			for i := first; i < len(files); i += cores {
				results[i] = read(files[i])
			}
		})
	}
	readers.Wait()
	return results
}

// extension is a path's ending in lower case, with its dot.
func extension(res string) string { return strings.ToLower(path.Ext(res)) }

// uid is Godot's number for a file, which survives moving it. Zero is none.
type uid uint64

// parseUID reads "uid://" and base-34 digits. Different texts can give one number.
func parseUID(text string) uid {
	digits, ok := strings.CutPrefix(text, "uid://")
	if !ok {
		return 0
	}
	var id uid
	for _, c := range []byte(digits) {
		switch {
		case 'a' <= c && c <= 'z':
			id = id*34 + uid(c-'a')
		case '0' <= c && c <= '9':
			id = id*34 + uid(c-'0') + 25
		default:
			return 0
		}
	}
	return id &^ (1 << 63)
}

// uidStorage is the kind of place in which a file keeps its uid.
type uidStorage uint8

const (
	inHeader     uidStorage = iota // scenes and resources
	inUIDFile                      // scripts and shaders: X.uid
	inImportFile                   // everything imported: X.import
)

func uidStorageOf(res string) uidStorage {
	switch extension(res) {
	case ".tscn", ".tres", ".scn", ".res", ".mesh", ".shape", ".meshlib", ".material", ".multimesh", ".occ",
		".atlastex":
		return inHeader
	case ".gd", ".cs", ".gdshader", ".gdshaderinc", ".gdextension":
		return inUIDFile
	}
	return inImportFile
}

// uidIndex finds files by uid, reading as few as it can.
type uidIndex struct {
	own    memo[string, uid]
	tables memo[string, map[uid][]string] // by file extension
	named  memo[struct{}, map[string][]string]
}

var (
	headerUID  = regexp.MustCompile(`^[^\]]*\[gd_[^\]]*\buid\s*=\s*"(uid://\w+)"`)
	sidecarUID = regexp.MustCompile(`uid://\w+`)
)

// uidOf gives the uid that a file claims.
func (p *Project) uidOf(res string) uid {
	return p.uids.own.get(res, func() uid {
		id := p.readUID(res)
		p.cache.mu.Lock()
		defer p.cache.mu.Unlock()
		if _, known := p.cache.uids[res]; !known {
			p.cache.uids[res] = id
		}
		return id
	})
}

func (p *Project) readUID(res string) uid {
	const headBytes = 1024
	home := uidStorageOf(res)
	head, _ := p.head(res+[...]string{"", ".uid", ".import"}[home], headBytes) // no file, no uid
	if home != inHeader {
		return parseUID(sidecarUID.FindString(head))
	}
	if binres.Recognise(head) {
		return p.binaryUID(res)
	}
	if match := headerUID.FindStringSubmatch(textfile.Decode(head)); match != nil {
		return parseUID(match[1])
	}
	return 0
}

func (p *Project) binaryUID(res string) uid {
	file, err := p.fsys.Open(fsPath(res))
	if err != nil {
		return 0
	}
	defer func() { _ = file.Close() }() // nothing was written
	return uid(binres.UID(file))
}

// filesWithUID lists the files with a uid. The file was last seen at the path hint.
func (p *Project) filesWithUID(id uid, hint string) []string {
	// A moved file nearly always keeps its name, and a renamed one its extension.
	var found []string
	for _, res := range p.filesNamed(path.Base(hint)) {
		if p.uidOf(res) == id {
			found = append(found, res)
		}
	}
	for _, ext := range relatedExtensions(extension(hint)) {
		if len(found) == 0 {
			found = p.uidTable(ext)[id]
		}
	}
	return found
}

// anyFilesWithUID is [Project.filesWithUID] for a uid that may belong to a file of any kind.
func (p *Project) anyFilesWithUID(id uid) []string {
	extensions := map[string]bool{}
	for _, res := range p.listing() {
		if owner, isSidecar := strings.CutSuffix(res, ".import"); isSidecar {
			extensions[extension(owner)] = true
		} else if uidStorageOf(res) != inImportFile {
			extensions[extension(res)] = true
		}
	}
	for _, ext := range slices.Sorted(maps.Keys(extensions)) {
		if found := p.uidTable(ext)[id]; len(found) > 0 {
			return found
		}
	}
	return nil
}

// relatedExtensions lists the endings that a file may have been saved under since it had ext.
func relatedExtensions(ext string) []string {
	switch ext {
	case ".tscn", ".scn":
		return []string{ext, ".tscn", ".scn"}
	case ".tres", ".res":
		return []string{ext, ".tres", ".res"}
	case ".glb", ".gltf":
		return []string{ext, ".glb", ".gltf"}
	case "":
		return []string{".tscn", ".tres", ".scn", ".res", ".glb", ".gltf", ".obj", ".gd", ".cs"}
	}
	return []string{ext}
}

func (p *Project) filesNamed(base string) []string {
	return p.uids.named.get(struct{}{}, func() map[string][]string {
		byName := map[string][]string{}
		for _, res := range p.listing() {
			byName[path.Base(res)] = append(byName[path.Base(res)], res)
		}
		return byName
	})[base]
}

// uidTable reads the uid of every file with an extension.
func (p *Project) uidTable(ext string) map[uid][]string {
	return p.uids.tables.get(ext, func() map[uid][]string {
		files, table := p.filesEnding(ext), map[uid][]string{}
		for i, id := range readEach(files, p.uidOf) {
			table[id] = append(table[id], files[i])
		}
		return table
	})
}

// SameUID lists the other files that claim the uid of the file at a res:// path.
func (p *Project) SameUID(res string) (others []string) {
	if id := p.uidOf(res); id != 0 {
		for _, other := range p.uidTable(extension(res))[id] {
			if other != res {
				others = append(others, other)
			}
		}
	}
	return others
}
