package diff

// This file puts values into words that a reviewer can read.

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/scenescope/scenescope/app/edit"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/geom"
	"github.com/scenescope/scenescope/model/tscn"
)

// numberWords rounds off what composing a transform adds.
func numberWords(number float64) string {
	return strconv.FormatFloat(math.Round(number*1e4)/1e4+0, 'f', -1, 32)
}

func vectorWords(v geom.Vec3) string {
	x, y, z := numberWords(float64(v[0])), numberWords(float64(v[1])), numberWords(float64(v[2]))
	return "(" + x + ", " + y + ", " + z + ")"
}

func angleWords(t geom.Transform) string {
	var degrees []string
	for _, radians := range t.Rotation().Euler(geom.YXZ) {
		degrees = append(degrees, numberWords(math.Round(float64(radians)/edit.RadiansPerDegree*1e3)/1e3)+"°")
	}
	return "(" + strings.Join(degrees, ", ") + ")"
}

func basisWords(t geom.Transform) string {
	return "x " + vectorWords(t.X) + " y " + vectorWords(t.Y) + " z " + vectorWords(t.Z)
}

func listWords(items []string) string {
	if len(items) == 0 {
		return "none"
	}
	return strings.Join(items, ", ")
}

func resourceWords(h held) string {
	if !h.isResource() {
		return valueWords(model.Property{}, h.value)
	}
	resource := h.setting.Resource(h.value)
	switch {
	case resource == nil:
		return "none"
	case fileOf(resource) == "":
		return "a built-in " + resource.Class()
	}
	return fileOf(resource)
}

// longestValue is the number of bytes from which a value is described and not quoted.
const longestValue = 100

func valueWords(known model.Property, value tscn.Value) string {
	if isNothing(value) {
		return "none"
	}
	if number, ok := value.Int(); ok && value.Type() == tscn.Int && known.Hint == model.NoHint {
		choice := int(number)
		if known.Numbers != nil {
			choice = slices.Index(known.Numbers, number)
		}
		if choice >= 0 && choice < len(known.Choices) {
			return known.Choices[choice]
		}
	}
	if count, ok := value.ByteCount(); ok && value.Type() == tscn.PackedBytes {
		return fmt.Sprint(count, " bytes")
	}
	text := strings.Join(strings.Fields(value.String()), " ")
	if content, isText := value.Text(); isText && len(content) > longestValue {
		return fmt.Sprintf("text of %d lines", 1+strings.Count(content, "\n"))
	} else if isText {
		return strconv.Quote(content)
	}
	switch count := value.FloatCount(); {
	case len(text) <= longestValue && !strings.Contains(text, "Resource("):
		if start := strings.Index(text, "("); start > 0 && strings.HasPrefix(text, "Vector") {
			return text[start:]
		}
		return text
	case value.Type() == tscn.Array:
		return fmt.Sprint(len(value.Items()), " items")
	case value.Type() == tscn.Dictionary:
		return fmt.Sprint(len(value.Entries()), " entries")
	case count > 0:
		return fmt.Sprint(count, " numbers")
	}
	return fmt.Sprint("values in a ", value.Type())
}
