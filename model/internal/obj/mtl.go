package obj

import (
	"fmt"
	"strconv"

	"github.com/scenescope/scenescope/model/diag"
	"github.com/scenescope/scenescope/model/internal/importer"
)

// readLibrary takes the colours from an .mtl file.
func (r *reader) readLibrary(name string) {
	if r.libraries[name] {
		return
	}
	r.libraries[name] = true
	data, err := r.job.ReadFile(name)
	if err != nil {
		r.job.Warn(diag.Diagnostic{
			Code: "missing-asset", Message: fmt.Sprintf("its colours are in %s, which cannot be read: %v", name,
				err), Hint: "put that file beside the model",
		})
		return
	}
	current := &importer.Material{}
	for s := range statements(r.job.Text(r.job.Beside(name), data)) {
		switch s.keyword {
		case "newmtl":
			current = &importer.Material{Name: s.rest, Albedo: [4]float32{1, 1, 1, 1}}
			r.materials[s.rest] = current
		case "Kd":
			if rgb, ok := vector(s.rest); ok {
				copy(current.Albedo[:], rgb[:])
			}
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
