package viewport

import "github.com/scenescope/scenescope/viewport/internal/drawlist"

// GridPreset is the grid on solids that have no grid material of their own. The empty string means GridLight.
type GridPreset string

// The blockout addon's presets. GridNone also takes a scene's own grids off, leaving their colours.
const (
	GridLight  GridPreset = "light"
	GridDark   GridPreset = "dark"
	GridOrange GridPreset = "orange"
	GridNone   GridPreset = "none"
)

// GridPresets lists the presets in menu order.
func GridPresets() []GridPreset { return []GridPreset{GridLight, GridDark, GridOrange, GridNone} }

func (p GridPreset) grid() drawlist.Grid {
	g := drawlist.Grid{Scale: 1, Divisions: 2, LineWidth: 0.02, SubLineWidth: 0.01, Sharpness: 8}
	switch p {
	case GridDark:
		g.A, g.B = [3]float32{0.28, 0.28, 0.28}, [3]float32{0.2, 0.2, 0.2}
		g.Line, g.SubLine = [4]float32{0.6, 0.6, 0.6, 0.8}, [4]float32{0.4, 0.4, 0.4, 0.4}
	case GridOrange:
		g.A, g.B = [3]float32{0.92, 0.52, 0.15}, [3]float32{0.82, 0.44, 0.1}
		g.Line, g.SubLine = [4]float32{0.2, 0.1, 0.05, 0.9}, [4]float32{0.4, 0.2, 0.1, 0.4}
	default:
		g.A, g.B = [3]float32{0.88, 0.88, 0.88}, [3]float32{0.75, 0.75, 0.75}
		g.Line, g.SubLine = [4]float32{0.25, 0.25, 0.25, 0.9}, [4]float32{0.5, 0.5, 0.5, 0.5}
	}
	return g
}
