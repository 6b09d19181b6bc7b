// Package format turns numbers and messages into the short texts that the window shows.
package format

import (
	"strconv"
	"strings"
	"time"

	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"github.com/scenescope/scenescope/model/geom"
)

// Count is a whole number with its thousands set apart.
func Count(n int) string {
	if n < 1000 {
		return strconv.Itoa(n)
	}
	return message.NewPrinter(language.English).Sprint(n)
}

// Number is a number to four digits, for a table.
func Number(f float32) string {
	if f >= 1000 || f <= -1000 {
		return strconv.FormatFloat(float64(f), 'f', 0, 32)
	}
	if f < 1e-6 && f > -1e-6 {
		return "0"
	}
	return strconv.FormatFloat(float64(f), 'g', 4, 32)
}

// Vector is a point or a direction, to four digits.
func Vector(v geom.Vec3) string {
	return "(" + Number(v[0]) + ", " + Number(v[1]) + ", " + Number(v[2]) + ")"
}

// Size is the sides of a box.
func Size(v geom.Vec3) string { return Number(v[0]) + " × " + Number(v[1]) + " × " + Number(v[2]) }

// Percent is a share of 1.
func Percent(share float64) string { return strconv.FormatFloat(100*share, 'f', 0, 64) + "%" }

// Milliseconds is a duration without its unit, and at least 1.
func Milliseconds(d time.Duration) string {
	return Count(int(max(1, d.Round(time.Millisecond).Milliseconds())))
}

// Sentence starts a Go error's text with a capital, unless it starts with a path or a name.
func Sentence(words string) string {
	if first, _, _ := strings.Cut(words, " "); first != "" && strings.Trim(first, "abcdefghijklmnopqrstuvwxyz,") == "" {
		return strings.ToUpper(words[:1]) + words[1:]
	}
	return words
}
