package raster

import "math"

// lineSoftness is how many filter widths a grid line's edge reaches past its true width,
// so that a line thinner than a pixel still shows.
const lineSoftness = 0.8

// shade colours a run of samples that starts at column x of row y. shadeVectors does the same.
func (f *face) shade(colours []uint32, x, y float32) {
	m := f.material
	for i := range colours {
		scale := 1 / f.divisor.at(x, y)
		albedo := m.mean
		for k := range f.projections[:f.count] {
			p := &f.projections[k]
			checkerU, lineU, subU := f.stripes(&p.u, x, y, scale)
			checkerV, lineV, subV := f.stripes(&p.v, x, y, scale)
			line, sub := max(lineU, lineV)*m.lineOpacity, max(subU, subV)*m.subLineOpacity
			weight := p.weight.at(x, y) * scale
			for c := range albedo {
				shift := m.checker[c] * checkerU * checkerV
				shift += (m.subLine[c] - shift) * sub
				shift += (m.line[c] - shift) * line
				albedo[c] += shift * weight
			}
		}
		colours[i] = litColour(albedo[0], albedo[1], albedo[2], f.light.at(x, y)*scale)
		x++
	}
}

// stripes is the grid along one coordinate, filtered by how fast that changes on screen:
// the checker from -1 to 1, and the cover of the lines and of the lines between them.
func (f *face) stripes(p *plane, x, y, scale float32) (checker, line, subLine float32) {
	m := f.material
	u := p.at(x, y) * scale
	width := max((abs(p.perX-u*f.divisor.perX)+abs(p.perY-u*f.divisor.perY))*scale*f.blur, 1e-6)
	sharp, fade := 1/width, clamp(1-smallestCell*width, 0, 1)

	whole := nearestWhole(u)
	offset := u - whole
	checker = clamp(2*offset*sharp, -1, 1) * fade
	if int64(whole)&1 == 1 {
		checker = -checker
	}
	line = clamp((m.halfLine-abs(offset))*sharp+lineSoftness, 0, 1) * fade * fade

	u *= m.divisions
	offset = abs(u-nearestWhole(u)) * m.perDivision
	fade = clamp(1-smallestCell*width*m.divisions, 0, 1)
	return checker, line, clamp((m.halfSubLine-offset)*sharp+lineSoftness, 0, 1) * fade * fade
}

func nearestWhole(v float32) float32 { return float32(math.RoundToEven(float64(v))) }

func abs(v float32) float32 { return math.Float32frombits(math.Float32bits(v) &^ (1 << 31)) }
