package model

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/scenescope/scenescope/model/diag"
	"github.com/scenescope/scenescope/model/internal/binres"
	"github.com/scenescope/scenescope/model/tscn"
)

// source is one file with its references looked up. Making one reads no other scene or resource,
// so files that refer to each other cannot deadlock.
type source struct {
	// cached is the file on disk that this was read from, or an unsaved one.
	cached *cachedFile
	path   string
	file   *tscn.File       // nil if fault is set
	fault  *diag.Diagnostic // why nothing could be read
	godot3 bool
	// lineage is shared with the versions of the file that [Scene.Update] has made from this one.
	lineage *byte

	externals   map[string]*external // by id
	declared    []*external          // in file order
	subs        map[string]*Resource // by id
	main        *Resource            // what an ExtResource to this file stands for
	diagnostics []diag.Diagnostic
	geometry    map[*tscn.Section]*geometry // of the resources that have their own

	tree atomic.Pointer[tree] // of a scene, once it has been resolved
}

// external is an ext_resource.
type external struct {
	kind, path string // path is where the file really is, if it was found
	found      bool
	section    int
	file       *cachedFile
}

// project is the newest in which the file's references mean what they did.
func (s *source) project() *Project { return s.cached.cache.newest.Load() }

// use gives another file, along with which this one is outdated.
func (s *source) use(res string) *cachedFile { return s.cached.cache.file(res, s.cached) }

func readSource(cached *cachedFile, res string) *source {
	parsed := cached.parsedSoFar()
	if parsed.file == nil {
		var fault *diag.Diagnostic
		parsed.file, fault = cached.cache.newest.Load().parse(res, nil)
		if fault != nil {
			src := &source{cached: cached, path: res, fault: fault}
			src.main = absentResource(src, res)
			return src
		}
	}
	src := newSource(cached, parsed.file, parsed.geometry)
	cached.setParsed(parsedFile{src.file, src.geometry})
	return src
}

// newSource indexes a file. decoded has the meshes of an earlier version of it, so that an edit elsewhere in the file
// neither decodes one again nor looks like a change to it.
func newSource(cached *cachedFile, file *tscn.File, decoded map[*tscn.Section]*geometry) *source {
	src := &source{
		cached: cached, path: file.Name, file: file, geometry: map[*tscn.Section]*geometry{}, lineage: new(byte),
		externals: map[string]*external{}, subs: map[string]*Resource{}, diagnostics: slices.Clone(file.Problems),
	}
	src.main, src.godot3 = absentResource(src, src.path), src.project().godot3(file)
	for i, section := range file.Sections {
		switch section.Tag {
		case "gd_scene":
			src.main.class = classNamed("PackedScene", false)
		case "ext_resource":
			ext := src.findExternal(i)
			ext.file = cached.declare(ext.path)
			if first := src.externals[section.Word("id")]; first != nil && first.path != ext.path {
				src.report(src.header(i), diag.Warning, "duplicate-id",
					fmt.Sprintf("%s on line %d has this id too, so Godot uses %s in its place", first.path,
						src.header(first.section).Line, ext.path), repeatedIDHint)
			}
			src.externals[section.Word("id")], src.declared = ext, append(src.declared, ext)
		case "sub_resource":
			id := section.Word("id")
			if first := src.subs[id]; first != nil {
				src.reportRepeatedID(i, first)
				continue
			}
			src.subs[id] = src.validate(src.newResource(i, section.Word("type"), src.path+"::"+id), decoded)
		case "resource":
			// Which has nodes in place of this section.
			if class := file.Sections[0].Word("type"); class != "PackedScene" {
				src.main = src.validate(src.newResource(i, class, src.path), decoded)
			}
		}
	}
	return src
}

func (s *source) reportRepeatedID(section int, first *Resource) {
	s.report(s.header(section), diag.Warning, "duplicate-id",
		fmt.Sprintf("the sub-resource on line %d has this id too; a game uses that one and ignores this, and so "+
			"does Scenescope, though Godot's editor may show this one", first.Location().Line),
		repeatedIDHint)
}

const repeatedIDHint = "give one of them another id, and correct the references to it; a merge is the usual cause"

// validate looks into the resources that can be damaged within.
func (s *source) validate(r *Resource, decoded map[*tscn.Section]*geometry) *Resource {
	if section := r.top.section; r.hasOwnGeometry() {
		r.geometry = cmp.Or(decoded[section], r.geometry)
		s.geometry[section] = r.geometry
	}
	switch r.Class() {
	case "ArrayMesh":
		r.checkSurfaces()
	case "MultiMesh":
		r.readMultiMesh()
	case "PackedScene":
		r.builtIn = s.builtInScene(r)
	}
	return r
}

// builtInScene gives a PackedScene that is a sub-resource as a file of its own, which shares the ids
// of the one around it.
func (s *source) builtInScene(r *Resource) *source {
	nodes, fault := binres.Unbundle(r.Value("_bundled"))
	inner := &source{
		cached: s.cached, path: r.path, fault: fault, godot3: s.godot3, externals: s.externals, subs: s.subs, main: r,
	}
	if fault != nil {
		fault.Location = r.Location()
		s.diagnostics = append(s.diagnostics, *fault)
	} else {
		inner.file = &tscn.File{Name: s.path, Sections: append([]*tscn.Section{{Tag: "gd_scene"}}, nodes...)}
	}
	return inner
}

// sameFile reports whether two sources are versions of one file. other may be nil.
func (s *source) sameFile(other *source) bool { return other != nil && s.lineage == other.lineage }

func (s *source) isScene() bool { return s.main.Class() == "PackedScene" }

func (s *source) report(at diag.Location, severity diag.Severity, code, message, hint string) {
	s.diagnostics = append(s.diagnostics, diag.Diagnostic{
		Location: at, Severity: severity, Code: code, Message: message, Hint: hint,
	})
}

func (s *source) header(section int) diag.Location { return s.file.Locate(section, tscn.Field{}) }

// findExternal looks for the file of the ext_resource in section i. A known uid beats the path.
func (s *source) findExternal(i int) *external {
	section := s.file.Sections[i]
	written, id := section.Word("path"), parseUID(section.Word("uid"))
	if id == 0 {
		id = parseUID(written)
	}
	res, inside := resolvePath(s.path, written)
	ext := &external{kind: section.Word("type"), path: res, section: i}
	if inside {
		ext.path, ext.found = s.project().findFile(res)
	}
	if ext.path != res {
		if id != 0 && s.project().uidOf(ext.path) == id { // Godot never looks at the path
			s.reportStalePath(i, res, ext.path)
		} else {
			warning := wrongCase(res, ext.path)
			warning.Location = s.header(i)
			s.diagnostics = append(s.diagnostics, warning)
		}
	}
	if id != 0 && !s.pathIsCurrent(ext, id) {
		s.followUID(ext, id)
	}
	switch {
	case ext.found:
	case !inside && id == 0:
		s.report(s.header(i), diag.Error, "outside-project",
			fmt.Sprintf("%s is outside the project folder, so it was not read", written),
			"move the file into the project, or name the right folder with --project")
	case ext.affectsGeometry():
		s.report(s.header(i), diag.Error, "missing-file",
			fmt.Sprintf("%s %s is missing, so the scene opens without it", ext.kind, res),
			"restore the file, or point this line at its new place")
	default:
		s.report(s.header(i), diag.Warning, "missing-asset", fmt.Sprintf("%s %s is missing", ext.kind, res), "")
	}
	return ext
}

// pathIsCurrent reports whether the file at the written path can be taken with no search for its uid.
func (s *source) pathIsCurrent(ext *external, id uid) bool {
	if !ext.found {
		return false
	}
	own := s.project().uidOf(ext.path)
	return own == id || own == 0 && !ext.affectsGeometry()
}

func (s *source) followUID(ext *external, id uid) {
	owners := s.project().filesWithUID(id, ext.path)
	if len(owners) == 0 && ext.found {
		owners = s.project().anyFilesWithUID(id)
	}
	if len(owners) == 0 {
		return
	}
	moved := owners[len(owners)-1] // Godot keeps the one it scans last
	if len(owners) > 1 {
		s.report(s.header(ext.section), diag.Warning, "duplicate-uid",
			fmt.Sprintf("%s all claim this uid; the last was taken", strings.Join(owners, ", ")),
			"delete the uid from the copies, and let Godot give them new ones")
	}
	if ext.found && !slices.Contains(relatedExtensions(extension(ext.path)), extension(moved)) {
		s.report(s.header(ext.section), diag.Warning, "wrong-type",
			fmt.Sprintf("the uid is that of %s, so Godot loads that in place of %s", moved, ext.path),
			"delete the uid from this line, and save the scene in Godot")
	} else if strings.HasPrefix(ext.path, resPrefix) {
		s.reportStalePath(ext.section, ext.path, moved)
	}
	ext.path, ext.found = moved, s.project().Exists(moved)
}

func (s *source) reportStalePath(section int, written, moved string) {
	s.report(s.header(section), diag.Note, "stale-path",
		fmt.Sprintf("the uid leads to %s, and not to %s as written", moved, written),
		"save the scene in Godot to bring the path up to date")
}

// affectsGeometry reports whether the file decides what is in the scene, or how large it is.
func (e *external) affectsGeometry() bool {
	return e.kind == "PackedScene" || e.kind == "MeshLibrary" ||
		strings.HasSuffix(e.kind, "Mesh") && e.kind != "NavigationMesh" ||
		strings.HasSuffix(strings.TrimSuffix(e.kind, "3D"), "Shape")
}

// accepts reports whether a resource can stand where the line asks for a mesh or a shape.
func (e *external) accepts(r *Resource) bool {
	switch {
	case !e.affectsGeometry():
		return true
	case !r.class.is("Resource"):
		return true // a class that is not in the list may be an extension's
	case e.kind == "MeshLibrary", e.kind == "MultiMesh":
		return r.Class() == e.kind
	case strings.HasSuffix(e.kind, "Mesh"):
		return r.class.is("Mesh")
	}
	return r.class.is("Shape3D")
}

// needsReading reports whether faults inside the file can change the snapshot or the picture.
// Scenes are read when they are instanced.
func (e *external) needsReading() bool {
	if !e.found || e.kind == "PackedScene" {
		return false
	}
	return e.affectsGeometry() || uidStorageOf(e.path) == inHeader &&
		(e.kind == "Resource" || strings.HasPrefix(e.kind, "Curve") || strings.Contains(e.kind, "Material") ||
			strings.Contains(e.kind, "Occluder"))
}

// resource follows a reference written in this file. It gives nil for any other value.
func (s *source) resource(value tscn.Value) *Resource {
	switch value.Type() {
	case tscn.SubResource:
		return s.subs[value.ID()]
	case tscn.ExtResource:
		if ext := s.externals[value.ID()]; ext != nil {
			return s.fileResource(ext.path, ext.found, ext.file)
		}
	case tscn.ResourcePath:
		res, found := s.project().locate(s.path, value.Items())
		return s.fileResource(res, found, s.use(res))
	}
	return nil
}

func (s *source) fileResource(res string, found bool, file *cachedFile) *Resource {
	if !found || !holdsResource(res) {
		return absentResource(s, res)
	}
	return file.source().main
}

// holdsResource tells scenes, resources and models from scripts, pictures and sound.
func holdsResource(res string) bool {
	switch extension(res) {
	case ".escn", ".glb", ".gltf", ".obj", ".fbx", ".blend", ".dae":
		return true
	}
	return uidStorageOf(res) == inHeader
}

// locate finds the file of a Resource("uid", "path"), where either may be left out.
func (p *Project) locate(from string, arguments []tscn.Value) (res string, found bool) {
	var id uid
	inside := false
	for _, argument := range arguments {
		if text, _ := argument.Text(); parseUID(text) != 0 {
			id = parseUID(text)
		} else {
			res, inside = resolvePath(from, text)
		}
	}
	if id != 0 && (!inside || p.uidOf(res) != id) {
		if owners := p.filesWithUID(id, res); len(owners) > 0 {
			res, inside = owners[len(owners)-1], true
		}
	}
	return res, inside && p.Exists(res)
}
