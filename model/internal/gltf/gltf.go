// Package gltf reads glTF 2.0 and GLB into the tree that Godot makes of them, with the same names.
package gltf

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/scenescope/scenescope/model/diag"
	"github.com/scenescope/scenescope/model/internal/importer"
	"github.com/scenescope/scenescope/model/internal/limit"
	"github.com/scenescope/scenescope/model/tscn"
)

// Magic starts a GLB file.
const Magic = "glTF"

// reader holds one document. After the first fault its methods give empty results, so callers look
// at fault only where going on would be costly or unsafe.
type reader struct {
	document
	job     *importer.Job
	version int64 // gltf/naming_version
	fault   *diag.Diagnostic

	embedded  string // the binary chunk of a GLB
	buffers   map[int]string
	meshes    map[int]*importer.Mesh
	surfaces  map[surfaceKey]importer.Surface
	materials map[int]*importer.Material
	textures  map[int]*importer.Texture // by image
	skins     map[int]*importer.Skin
	budget    int // how many more elements may be scanned

	places []place // by node
	order  []int   // parents first
	roots  []int
	names  importer.Names
}

// Import reads a .gltf or .glb file.
func Import(job *importer.Job, data string) (*tscn.File, *diag.Diagnostic) {
	r := &reader{
		job: job, version: job.Params.Int("gltf/naming_version", 2), budget: baseBudget + scansPerByte*len(data),
		buffers: map[int]string{}, meshes: map[int]*importer.Mesh{}, surfaces: map[surfaceKey]importer.Surface{},
		materials: map[int]*importer.Material{}, textures: map[int]*importer.Texture{}, skins: map[int]*importer.Skin{},
	}
	if job.Godot3 {
		r.version = 0
	}
	if strings.HasPrefix(data, Magic) {
		data = r.unwrap(data)
	}
	r.decode(data)
	r.checkExtensions()
	r.link()
	if r.fault != nil {
		return nil, r.fault
	}
	root := r.tree()
	if r.fault != nil {
		return nil, r.fault
	}
	return job.Scene(root)
}

func (r *reader) fail(fault *diag.Diagnostic) {
	if r.fault == nil {
		r.fault = fault
	}
}

// optional reads a part that the tree and its boxes can do without. A fault in it is only a warning.
func (r *reader) optional(what string, read func()) (ok bool) {
	if r.fault != nil {
		return false
	}
	read()
	fault := r.fault
	if fault != nil && r.budget >= 0 {
		r.fault = nil
		r.job.Warn(diag.Diagnostic{
			Code: fault.Code, Message: what + " left out, because " + fault.Message, Hint: fault.Hint,
		})
	}
	return fault == nil
}

func (r *reader) damaged(cause string) { r.fail(limit.Damaged(cause)) }

// has reports whether there is an element i among count, and records a fault if not.
func (r *reader) has(what string, i, count int) bool {
	if i < 0 || i >= count {
		r.damaged(fmt.Sprintf("it refers to %s %d, but has %d", what, i, count))
	}
	return r.fault == nil
}

func uint32At(data string, at int) uint32 { return binary.LittleEndian.Uint32([]byte(data[at : at+4])) }

// unwrap gives the JSON of a GLB, and keeps its binary chunk.
func (r *reader) unwrap(data string) (text string) {
	const fileHeader, chunkHeader = 12, 8
	for rest := data[min(len(data), fileHeader):]; len(rest) >= chunkHeader && r.embedded == ""; {
		size, kind := uint32At(rest, 0), rest[4:chunkHeader]
		rest = rest[chunkHeader:]
		if int64(size) > int64(len(rest)) {
			r.damaged("it was cut short, or is still being written")
			break
		}
		switch kind {
		case "JSON":
			text = rest[:size]
		case "BIN\x00":
			r.embedded = rest[:size]
		}
		rest = rest[size:]
	}
	return text
}

func (r *reader) decode(text string) {
	text = strings.TrimRight(r.job.Text(r.job.Name, text), "\x00")
	if strings.Count(text, "{") > limit.Nodes {
		r.fail(limit.Exceeded("the model has more than the limit of 5 million nodes and other objects"))
		return
	}
	var mistyped *json.UnmarshalTypeError
	err := json.Unmarshal([]byte(text), &r.document)
	if errors.As(err, &mistyped) && strings.HasPrefix(mistyped.Value, "number ") {
		r.document = document{}
		err = json.Unmarshal([]byte(withPlainIntegers(text)), &r.document)
	}
	switch {
	case strings.HasPrefix(r.Asset.Version, "1."):
		r.fail(unsupported("glTF 1 cannot be read, by Godot either", "export the model as glTF 2.0"))
	case errors.As(err, &mistyped):
		r.damaged(fmt.Sprintf("%q cannot be a JSON %s", mistyped.Field, mistyped.Value))
	case err != nil:
		r.damaged("it is not glTF: " + err.Error())
	}
}

var stringOrNumber = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|-?[0-9][0-9.eE+-]*`)

// withPlainIntegers respells 3.0 and 3e0 as 3. glTF allows them for any integer, and encoding/json does not.
func withPlainIntegers(text string) string {
	return stringOrNumber.ReplaceAllStringFunc(text, func(token string) string {
		if f, err := strconv.ParseFloat(token, 64); err == nil && f == math.Trunc(f) && math.Abs(f) < 1<<53 {
			return strconv.FormatInt(int64(f), 10)
		}
		return token
	})
}

func unsupported(message, hint string) *diag.Diagnostic {
	return &diag.Diagnostic{Severity: diag.Error, Code: "unsupported-model", Message: message, Hint: hint}
}

func (r *reader) checkExtensions() {
	for _, name := range r.ExtensionsRequired {
		switch name {
		case "KHR_draco_mesh_compression", "EXT_meshopt_compression", "KHR_meshopt_compression":
			r.fail(unsupported("its meshes are compressed with "+name+", which Godot cannot read either",
				"export the model again without mesh compression"))
		}
	}
	for _, name := range r.ExtensionsRequired {
		if !slices.Contains(strings.Fields(godotsExtensions), name) {
			r.job.Warn(diag.Diagnostic{
				Code:    "model-extension",
				Message: "the model requires " + name + "; it is shown here, but Godot refuses to import it",
				Hint:    "export the model again without that extension, or install an addon that imports it",
			})
		}
	}
}

// godotsExtensions is what GLTFDocument.get_supported_gltf_extensions gives in Godot 4.6.
const godotsExtensions = `EXT_texture_webp GODOT_single_root KHR_animation_pointer KHR_lights_punctual
	KHR_materials_emissive_strength KHR_materials_pbrSpecularGlossiness KHR_materials_unlit KHR_node_visibility
	KHR_texture_basisu KHR_texture_transform OMI_collider OMI_physics_body OMI_physics_shape`
