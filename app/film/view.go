package film

import (
	"cmp"
	"fmt"
	"image"
	"image/color"
	"math"
	"slices"

	"github.com/scenescope/scenescope/model"
)

// Show is what the colours of a picture stand for.
type Show string

// The views.
const (
	ShowHits       Show = "hits"
	ShowBody       Show = "body"
	ShowDistance   Show = "distance"
	ShowDeflection Show = "deflection"
	ShowSteps      Show = "steps"
	ShowEnd        Show = "end"
)

// Shows lists the views in menu order.
func Shows() []Show {
	return []Show{ShowHits, ShowBody, ShowDistance, ShowDeflection, ShowSteps, ShowEnd}
}

// Legend says what the colours of a view mean.
type Legend struct {
	// Ramp, if there is one, runs evenly from Low to High, which are in Unit.
	Ramp      []color.NRGBA
	Low, High float32
	Unit      string
	// Swatches are the other colours that the picture has: why rays ended, and then bodies by their number of pixels.
	Swatches []Swatch
}

// Swatch is the colour of a body, or else of the rays with an End.
type Swatch struct {
	Colour color.NRGBA
	// Label is the body's name, or the end in a few English words.
	Label  string
	Body   model.NodeID // or model.NoNode
	End    End
	Pixels int
}

// String is the ramp's range, or "" if there is no ramp.
func (l *Legend) String() string {
	if l.Ramp == nil {
		return ""
	}
	return fmt.Sprintf("%.4g (dark) to %.4g (bright) %s", l.Low, l.High, l.Unit)
}

// Description is the end in a few English words.
func (e End) Description() string {
	return [...]string{"", "hit a body", "ran out of steps", "went the whole distance", "absorbed"}[e]
}

// endColour is muted, but in the view that is about ends.
func endColour(e End, show Show) color.NRGBA {
	if show == ShowEnd {
		return [...]color.NRGBA{{}, {0, 158, 115, 255}, {230, 159, 0, 255}, {0, 94, 168, 255}, {0, 0, 0, 255}}[e]
	}
	return [...]color.NRGBA{{}, {}, {58, 46, 40, 255}, {28, 34, 48, 255}, {0, 0, 0, 255}}[e]
}

// bodyColour goes round the hues by the golden angle, so that neighbours in the list differ most.
func bodyColour(body int32, show Show) color.NRGBA {
	depth := 0.3
	if show == ShowHits {
		depth = 0.17
	}
	channel := func(phase float64) uint8 {
		return uint8(255 * (0.97 - depth + depth*math.Cos(2*math.Pi*(float64(body)*0.381966+phase))))
	}
	return color.NRGBA{channel(0.4), channel(0.07), channel(0.73), 255}
}

// ramp gets steadily lighter, so that it reads without colour vision too.
func ramp() []color.NRGBA {
	return []color.NRGBA{
		{62, 18, 104, 255}, {54, 88, 160, 255}, {30, 148, 150, 255}, {104, 200, 96, 255}, {250, 232, 60, 255},
	}
}

func (l *Legend) colourAt(value float32) color.NRGBA {
	at := (value - l.Low) / (l.High - l.Low) * float32(len(l.Ramp)-1)
	if !(at > 0) {
		return l.Ramp[0]
	}
	i := min(int(min(at, MaxSide)), len(l.Ramp)-2)
	from, to, t := l.Ramp[i], l.Ramp[i+1], min(at-float32(i), 1)
	mix := func(a, b uint8) uint8 { return uint8(float32(a) + float32((float32(b)-float32(a))*t) + 0.5) }
	return color.NRGBA{mix(from.R, to.R), mix(from.G, to.G), mix(from.B, to.B), 255}
}

// value is a pixel's number in a view with a ramp, if it has one.
func (p *Pixel) value(show Show) (float32, bool) {
	switch show {
	case ShowDistance:
		return p.Distance, p.End == Hit
	case ShowDeflection:
		return p.Deflection * (180 / math.Pi), true
	case ShowSteps:
		return float32(p.Steps), true
	}
	return 0, false
}

// LegendOf gives one legend for pictures of the same film that are shown together, such as the bent and the straight.
// The swatches count the pixels of the first.
func LegendOf(show Show, pictures ...*Picture) Legend {
	legend := Legend{Low: math.MaxFloat32, Unit: map[Show]string{
		ShowDistance: "m", ShowDeflection: "degrees", ShowSteps: "steps",
	}[show]}
	f := pictures[0].Film
	swatches := make([]Swatch, int(Absorbed)+1+len(f.Bodies))
	for number, p := range pictures {
		for i := range p.Pixels {
			pixel := &p.Pixels[i]
			if value, ok := pixel.value(show); ok {
				legend.Low, legend.High = min(legend.Low, value), max(legend.High, value)
				continue
			}
			s := &swatches[pixel.End]
			if pixel.End == Hit && show != ShowEnd {
				s = &swatches[int32(Absorbed)+1+pixel.Body]
			}
			s.End = pixel.End
			s.Pixels += 1 - min(number, 1)
		}
	}
	if legend.Unit != "" {
		legend.Ramp = ramp()
	}
	legend.Low = min(legend.Low, legend.High)
	for i, s := range swatches {
		s.Colour, s.Label, s.Body = endColour(s.End, show), s.End.Description(), model.NoNode
		if body := int32(i) - int32(Absorbed) - 1; body >= 0 && s.End != 0 {
			s.Colour, s.Label, s.Body = bodyColour(body, show), f.node(f.Bodies[body]).Name(), f.Bodies[body]
		}
		if s.End != 0 {
			legend.Swatches = append(legend.Swatches, s)
		}
	}
	slices.SortStableFunc(legend.Swatches, func(a, b Swatch) int {
		return cmp.Or(int(min(a.Body, 0)-min(b.Body, 0)), b.Pixels-a.Pixels)
	})
	return legend
}

// Image colours the picture for a view, by a legend that [LegendOf] has given for it.
func (p *Picture) Image(show Show, legend Legend) *image.RGBA {
	pixels, bodies := image.NewRGBA(image.Rectangle{Max: p.Size}), make([]color.NRGBA, len(p.Film.Bodies))
	for i := range p.Pixels {
		pixel := &p.Pixels[i]
		value, onRamp := pixel.value(show)
		c := endColour(pixel.End, show)
		switch {
		case onRamp && legend.Ramp != nil:
			c = legend.colourAt(value)
		case pixel.End == Hit && show != ShowEnd:
			if bodies[pixel.Body].A == 0 {
				bodies[pixel.Body] = bodyColour(pixel.Body, show)
			}
			c = bodies[pixel.Body]
		}
		if pixel.End == Hit && show == ShowHits {
			shade := func(channel uint8) uint8 { return uint8(int(channel) * int(pixel.Light) / 255) }
			c = color.NRGBA{shade(c.R), shade(c.G), shade(c.B), 255}
		}
		*(*[4]uint8)(pixels.Pix[4*i:]) = [4]uint8{c.R, c.G, c.B, 255}
	}
	return pixels
}
