package widget

import (
	"encoding/hex"
	"fmt"
	"image/color"
	"math"
	"slices"
	"strings"

	"github.com/scenescope/scenescope/ui/internal/theme"
)

// ColourPicker chooses a colour by its hue, saturation, value and alpha. Its channels go from 0 to 1.
type ColourPicker struct {
	// hsv outlasts a drag through grey or black, where a colour has no hue.
	hsv   [3]float32
	shown [3]float32 // the colour that hsv was last made from or into
}

// ColourPickerHeight is the room that it needs.
const ColourPickerHeight = 4 * (theme.Row - theme.Gap)

// Opaque is a colour as the window paints it.
func Opaque(rgb [3]float32) color.NRGBA {
	channel := func(i int) uint8 { return uint8(max(0, min(rgb[i], 1))*255 + 0.5) }
	return color.NRGBA{R: channel(0), G: channel(1), B: channel(2), A: 255}
}

// Hex spells a colour as Godot's picker does, with its alpha only if that is not 1.
func Hex(rgba [4]float32) string {
	c := Opaque([3]float32(rgba[:3]))
	if rgba[3] < 1 {
		return fmt.Sprintf("#%02x%02x%02x%02x", c.R, c.G, c.B, Opaque([3]float32{rgba[3]}).R)
	}
	return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B)
}

// ParseHex reads three or four pairs of hexadecimal digits, with or without a # before them.
func ParseHex(text string) (rgba [4]float32, ok bool) {
	channels, err := hex.DecodeString(strings.TrimPrefix(strings.TrimSpace(text), "#"))
	if err != nil || len(channels) < 3 || len(channels) > 4 {
		return rgba, false
	}
	rgba[3] = 1
	for i, channel := range channels {
		rgba[i] = float32(channel) / 255
	}
	return rgba, true
}

func rgbOf(hsv [3]float32) (rgb [3]float32) {
	for i, turn := range []float64{5, 3, 1} {
		k := float32(math.Mod(turn+float64(hsv[0])*6, 6))
		rgb[i] = hsv[2] * (1 - hsv[1]*max(0, min(k, 4-k, 1)))
	}
	return rgb
}

func hsvOf(rgb [3]float32) [3]float32 {
	high := slices.Index(rgb[:], slices.Max(rgb[:]))
	span := slices.Max(rgb[:]) - slices.Min(rgb[:])
	if high < 0 || span == 0 {
		return [3]float32{0, 0, rgb[0]}
	}
	sixths := float32(2*high) + (rgb[(high+1)%3]-rgb[(high+2)%3])/span
	return [3]float32{float32(math.Mod(float64(sixths)/6+1, 1)), span / rgb[high], rgb[high]}
}

// Layout draws a bar for each of the four, and calls change as one is clicked or dragged.
func (p *ColourPicker) Layout(f Frame, id string, area Rect, rgba [4]float32, change func([4]float32, Phase)) {
	const bands = 48
	if rgb := [3]float32(rgba[:3]); Opaque(rgb) != Opaque(p.shown) && !f.Dragging() && !f.EditPending {
		p.hsv, p.shown = hsvOf(rgb), rgb
	}
	for i, name := range []string{"H", "S", "V", "A"} {
		bar := area.Top(ColourPickerHeight/4).Inset(0, 3)
		f.Label(bar.Left(theme.IconSize), name, Style{Colour: f.Muted, Size: theme.SmallSize})
		channels := [4]float32{p.hsv[0], p.hsv[1], p.hsv[2], rgba[3]}
		for band := range bands {
			along := channels
			along[i] = (float32(band) + 0.5) / bands
			if i == 0 {
				along[1], along[2] = 1, 1
			}
			colour := Opaque(rgbOf([3]float32(along[:3])))
			if i == 3 {
				colour.A = uint8(255 * along[3])
			}
			f.Fill(bar.Column(band, bands, 0), colour)
		}
		mouse := f.HitArea(id+"."+name, bar)
		phase := mouse.Phase()
		if mouse.Clicked {
			phase = Done
		}
		if phase != Unchanged {
			channels[i] = max(0, min((mouse.At.X-bar.X0)/bar.W(), 1))
			p.hsv, p.shown = [3]float32(channels[:3]), rgbOf([3]float32(channels[:3]))
			change([4]float32{p.shown[0], p.shown[1], p.shown[2], channels[3]}, phase)
		}
		knob := At(bar.X0+min(channels[i], 1)*bar.W()-2, bar.Y0-2, 4, bar.H()+4)
		f.Fill(knob, f.Palette.Window)
		f.Fill(knob.Inset(1, 1), f.Text)
	}
}
