package obj

import (
	"fmt"
	"path"
	"strconv"
	"strings"

	"github.com/scenescope/scenescope/model/diag"
	"github.com/scenescope/scenescope/model/internal/importer"
)

// readLibrary takes the materials from an .mtl file.
func (r *reader) readLibrary(name string) {
	if r.libraries[name] {
		return
	}
	r.libraries[name] = true
	data, err := r.job.ReadFile(name)
	if err != nil {
		r.job.Warn(diag.Diagnostic{
			Code: "missing-asset", Message: fmt.Sprintf("its materials are in %s, which cannot be read: %v", name,
				err), Hint: "put that file beside the model",
		})
		return
	}
	current := &importer.Material{}
	for s := range statements(r.text(r.job.Beside(name), data)) {
		switch s.keyword {
		case "newmtl":
			current = importer.NewMaterial(s.rest)
			r.materials[s.rest] = current
		case "Kd":
			if rgb, _, ok := vector(s.rest); ok {
				copy(current.Albedo[:], rgb[:])
			}
		case "map_Kd":
			current.AlbedoTexture = r.texture(name, s.rest)
		case "d", "Tr":
			alpha, err := strconv.ParseFloat(s.rest, 32)
			if s.keyword == "Tr" {
				alpha = 1 - alpha
			}
			if err == nil && alpha < 0.99 {
				current.Albedo[3], current.Transparency = float32(alpha), importer.Blended
			}
		}
	}
}

// texture finds the picture of a map statement in a library. As in Godot, the whole rest of the line is its path.
func (r *reader) texture(library, written string) *importer.Texture {
	written = strings.ReplaceAll(written, `\`, "/")
	if !path.IsAbs(written) && !strings.Contains(written, ":") {
		written = path.Join(path.Dir(strings.ReplaceAll(library, `\`, "/")), written)
	}
	return r.job.PictureFile(written)
}
