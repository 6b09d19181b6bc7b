// Package srgb converts between sRGB, in which colours are written and shown, and linear light, in which they add up.
package srgb

import "math"

// Decode gives the linear value of one channel.
func Decode(encoded float32) float32 {
	if encoded < 0.04045 {
		return encoded / 12.92
	}
	return float32(math.Pow((float64(encoded)+0.055)/1.055, 2.4))
}

// Encode is the inverse of [Decode].
func Encode(linear float32) float32 {
	if linear < 0.0031308 {
		return 12.92 * linear
	}
	return float32(1.055*math.Pow(float64(linear), 1/2.4) - 0.055)
}

// DecodeColor converts red, green and blue. Alpha is always linear.
func DecodeColor(c [4]float32) [4]float32 {
	return [4]float32{Decode(c[0]), Decode(c[1]), Decode(c[2]), c[3]}
}

// EncodeColor is the inverse of [DecodeColor].
func EncodeColor(c [4]float32) [4]float32 {
	return [4]float32{Encode(c[0]), Encode(c[1]), Encode(c[2]), c[3]}
}
