package model

import (
	"path"
	"regexp"
	"strings"

	"github.com/scenescope/scenescope/model/internal/binres"
)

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

// uidHome is the kind of place in which a file keeps its uid.
type uidHome uint8

const (
	inHeader     uidHome = iota // scenes and resources
	inUIDFile                   // scripts and shaders: X.uid
	inImportFile                // everything imported: X.import
)

func homeOf(res string) uidHome {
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
	const headBytes = 1024
	return p.uids.own.get(res, func() uid {
		home := homeOf(res)
		head, _ := p.head(res+[...]string{"", ".uid", ".import"}[home], headBytes) // no file, no uid
		if home != inHeader {
			return parseUID(sidecarUID.FindString(head))
		}
		if binres.Recognise(head) {
			return p.binaryUID(res)
		}
		if match := headerUID.FindStringSubmatch(strings.ReplaceAll(head, "\x00", "")); match != nil {
			return parseUID(match[1])
		}
		return 0
	})
}

func (p *Project) binaryUID(res string) uid {
	file, err := p.fsys.Open(fsPath(res))
	if err != nil {
		return 0
	}
	defer func() { _ = file.Close() }() // nothing was written
	return uid(binres.UID(file))
}

// claimants lists the files with a uid. The file was last seen at the path hint.
func (p *Project) claimants(id uid, hint string) []string {
	// A moved file nearly always keeps its name, and a renamed one its extension.
	var found []string
	for _, res := range p.filesNamed(path.Base(hint)) {
		if p.uidOf(res) == id {
			found = append(found, res)
		}
	}
	for _, ext := range kindredExtensions(extension(hint)) {
		if len(found) == 0 {
			found = p.uidTable(ext)[id]
		}
	}
	return found
}

// kindredExtensions lists the endings that a file may have been saved under since it had ext.
func kindredExtensions(ext string) []string {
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
