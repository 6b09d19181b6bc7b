// Package fbx reads binary and ASCII FBX files, of version 6100 and later, into the tree that Godot makes of them
// with its built-in importer, with the same names, units, axes and pivots.
package fbx

import (
	"encoding/binary"
	"fmt"
	"strings"

	"github.com/scenescope/scenescope/model/diag"
	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/model/internal/importer"
	"github.com/scenescope/scenescope/model/internal/limit"
	"github.com/scenescope/scenescope/model/tscn"
)

// reader holds one document. After the first fault its methods give empty results.
type reader struct {
	job     *importer.Job
	version int64 // fbx/naming_version
	helpers bool  // fbx/allow_geometry_helper_nodes
	fault   *diag.Diagnostic
	budget  int64 // how many more bytes may be decoded

	fileVersion int64
	ascii       bool
	order       binary.ByteOrder
	objects     []*object

	metres        float32        // in one unit of the file
	godotFromFile geom.Transform // turns the axes

	nodes     []*node // by depth
	tops      []*node
	nodeOf    map[*object]*node
	names     importer.Names
	users     map[*object]int // how many nodes have each geometry or attribute
	meshes    map[*object]*importer.Mesh
	materials map[*object]*importer.Material
	textures  map[string]*importer.Texture // by file name
	contents  map[string]*record           // embedded pictures, by file name
	skins     map[*object]*importer.Skin
}

// Import reads an .fbx file.
func Import(job *importer.Job, data string) (*tscn.File, *diag.Diagnostic) {
	r := &reader{
		job: job, version: job.Params.Int("fbx/naming_version", 2), budget: limit.FileBytes,
		helpers: job.Params.Bool("fbx/allow_geometry_helper_nodes", false),
		nodeOf:  map[*object]*node{}, users: map[*object]int{}, meshes: map[*object]*importer.Mesh{},
		materials: map[*object]*importer.Material{}, textures: map[string]*importer.Texture{},
		skins: map[*object]*importer.Skin{},
	}
	document := r.parse(data)
	if r.fault == nil {
		r.readObjects(&document)
		r.readNodes()
	}
	if r.fault != nil {
		return nil, r.fault
	}
	r.warnOfConverter()
	job.Animated = job.Params.Bool("animation/import", true) && r.hasAnimation(&document)
	root := r.tree()
	if r.fault != nil {
		return nil, r.fault
	}
	return job.Scene(root)
}

func (r *reader) parse(data string) (document record) {
	const oldestVersion = 6000
	if strings.HasPrefix(data, magic) {
		document = r.parseBinary(data)
	} else {
		document = r.parseASCII(data)
	}
	if r.fileVersion > 0 && r.fileVersion < oldestVersion {
		r.fault = &diag.Diagnostic{
			Severity: diag.Warning, Code: "unsupported-model", Hint: "export the model again, as FBX 2011 or later",
			Message: fmt.Sprintf("FBX of version %d is too old to be read, so a placeholder stands in", r.fileVersion),
		}
	} else if document.child("Objects") == nil {
		r.damaged("it has no Objects, as every FBX file does")
	}
	return document
}

func (r *reader) fail(fault *diag.Diagnostic) {
	if r.fault == nil {
		r.fault = fault
	}
}

func (r *reader) damaged(cause string) { r.fail(limit.Damaged(cause)) }

// spend reports whether so many more bytes may be decoded.
func (r *reader) spend(bytes int64) bool {
	r.budget -= bytes
	if r.budget < 0 {
		r.fail(limit.Exceeded("the model is larger than the limit of 1 GiB once it is unpacked"))
	}
	return r.fault == nil
}

func (r *reader) hasAnimation(document *record) bool {
	for _, o := range r.objects {
		if o.is("AnimationStack") {
			return true
		}
	}
	return r.fileVersion < 7000 && document.child("Takes").child("Take") != nil
}

// UsesConverter reports whether a model's .import file asks for the program FBX2glTF, as all did before Godot 4.3.
func UsesConverter(job *importer.Job) bool {
	const builtIn, converter = 0, 1
	return len(job.Params) > 0 && !job.Godot3 && job.Params.Int("fbx/importer", converter) != builtIn
}

func (r *reader) warnOfConverter() {
	if UsesConverter(r.job) {
		r.job.Warn(diag.Diagnostic{
			Code: "fbx-converter", Hint: "set FBX > Importer to ufbx in Godot's Import dock, and reimport the model",
			Message: "Godot imports this model with FBX2glTF, which names and nests its nodes otherwise than " +
				"the built-in importer that Scenescope follows",
		})
	}
}
