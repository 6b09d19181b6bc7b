package raster

import "github.com/scenescope/scenescope/model/geom"

// Cut takes a wall away. From each solid that touches Box it removes the triangles
// that lie within the box's range on Axis, however far they reach on the other two.
type Cut struct {
	Box  geom.Box
	Axis int
}

// itemCuts is the cuts that touch one item, as many as fit the bits of a byte.
type itemCuts struct {
	cuts  [8]*Cut
	count int
}

func (c *itemCuts) choose(cuts []Cut, item *Item) {
	c.count = 0
	for i := range cuts {
		if c.count < len(c.cuts) && cuts[i].Box.Overlaps(item.Bounds) {
			c.cuts[c.count] = &cuts[i]
			c.count++
		}
	}
}

// holding has a bit for each cut whose range p is in. A triangle goes if its corners share one.
func (c *itemCuts) holding(p vec) (bits uint8) {
	for i, cut := range c.cuts[:c.count] {
		if v := float32([3]float64{p.x, p.y, p.z}[cut.Axis]); v >= cut.Box.Min[cut.Axis] && v <= cut.Box.Max[cut.Axis] {
			bits |= 1 << i
		}
	}
	return bits
}
