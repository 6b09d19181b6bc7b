// Package theme holds the window's colours, spacing and icons.
package theme

import "image/color"

// The one spacing scale, in device-independent pixels.
const (
	Gap      = 4
	Pad      = 8
	Row      = 24 // a line of a list or of the inspector
	Bar      = 32 // menus, tabs and tool bars
	IconSize = 16
	Radius   = 4

	TextSize  = 13
	SmallSize = 11.5
)

// Palette is a theme's colours.
type Palette struct {
	// The surfaces, from the back to the front.
	Window, Panel, Field, Raised color.NRGBA
	Border, Hover, Selected      color.NRGBA
	Text, Muted, Faint           color.NRGBA
	Accent, OnAccent             color.NRGBA
	Error, Warning, Good         color.NRGBA
	// Axes are X, Y and Z.
	Axes [3]color.NRGBA
}

// RGB is an opaque colour written as 0xRRGGBB.
func RGB(hex uint32) color.NRGBA {
	return color.NRGBA{R: uint8(hex >> 16), G: uint8(hex >> 8), B: uint8(hex), A: 255}
}

// Faded is a colour with another alpha.
func Faded(c color.NRGBA, alpha uint8) color.NRGBA {
	c.A = alpha
	return c
}

// Dark is the default palette.
func Dark() Palette {
	return Palette{
		Window: RGB(0x16181d), Panel: RGB(0x1f2229), Field: RGB(0x14161a), Raised: RGB(0x2c303a),
		Border: RGB(0x333844), Hover: RGB(0x343946), Selected: RGB(0x27436b),
		Text: RGB(0xdde1e8), Muted: RGB(0x9aa3b2), Faint: RGB(0x69717f), Accent: RGB(0x5aa2ff), OnAccent: RGB(0x0b1220),
		Error: RGB(0xff7b72), Warning: RGB(0xe8b84a), Good: RGB(0x62cf8a),
		Axes: [3]color.NRGBA{RGB(0xf0687a), RGB(0x8fd14f), RGB(0x5c9dff)},
	}
}

// Light is the other palette.
func Light() Palette {
	return Palette{
		Window: RGB(0xe6e8ec), Panel: RGB(0xf7f8fa), Field: RGB(0xe9ebef), Raised: RGB(0xffffff),
		Border: RGB(0xc9ced6), Hover: RGB(0xdde1e8), Selected: RGB(0xc6dcfb),
		Text: RGB(0x1b1f27), Muted: RGB(0x505968), Faint: RGB(0x7d8694), Accent: RGB(0x1765d1), OnAccent: RGB(0xffffff),
		Error: RGB(0xc0271d), Warning: RGB(0x8f6200), Good: RGB(0x17793c),
		Axes: [3]color.NRGBA{RGB(0xc62f45), RGB(0x3e8410), RGB(0x1f5fd0)},
	}
}

// For is the light or the dark palette.
func For(light bool) Palette {
	if light {
		return Light()
	}
	return Dark()
}
