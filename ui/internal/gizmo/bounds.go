package gizmo

import (
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/geom"
)

// LocalBounds is the box of a node's own shape, in its own space.
func LocalBounds(n model.Node) geom.Box { return n.Bounds() }
