package dump

// The JSON is appended by hand because encoding/json needs seconds and gigabytes for a scene of a
// million nodes. These functions spell the values, for the other commands too.

import (
	"encoding/json"
	"math"
	"strconv"

	"github.com/scenescope/scenescope/model/diag"
	"github.com/scenescope/scenescope/model/geom"
)

// AppendNumber appends the shortest text that gives back f, or null if it is not finite.
func AppendNumber(to []byte, f float32) []byte {
	switch size := math.Abs(float64(f)); {
	case !(size <= math.MaxFloat32):
		return append(to, "null"...)
	case size == 0:
		return append(to, '0')
	case size < 1e-6 || size >= 1e21:
		return strconv.AppendFloat(to, float64(f), 'e', -1, 32)
	}
	return strconv.AppendFloat(to, float64(f), 'f', -1, 32)
}

// AppendNumbers appends a list of numbers.
func AppendNumbers(to []byte, numbers ...float32) []byte {
	to = append(to, '[')
	for i, f := range numbers {
		if i > 0 {
			to = append(to, ',')
		}
		to = AppendNumber(to, f)
	}
	return append(to, ']')
}

// AppendTransform appends twelve numbers: the X, Y and Z axes, then the origin.
func AppendTransform(to []byte, t geom.Transform) []byte {
	return AppendNumbers(to, t.X[0], t.X[1], t.X[2], t.Y[0], t.Y[1], t.Y[2], t.Z[0], t.Z[1], t.Z[2], t.Origin[0],
		t.Origin[1], t.Origin[2])
}

// AppendBox appends {"min":…,"max":…}.
func AppendBox(to []byte, b geom.Box) []byte { return append(appendCorners(to, b), '}') }

func appendCorners(to []byte, b geom.Box) []byte {
	to = AppendNumbers(append(to, `{"min":`...), b.Min[:]...)
	return AppendNumbers(append(to, `,"max":`...), b.Max[:]...)
}

// AppendString appends a string. Nothing in it can steer a terminal.
func AppendString(to []byte, text string) []byte {
	plain := true
	for i := 0; plain && i < len(text); i++ {
		plain = text[i] >= ' ' && text[i] <= '~' && text[i] != '"' && text[i] != '\\'
	}
	if plain {
		return append(append(append(to, '"'), text...), '"')
	}
	quoted, _ := json.Marshal(text) // a string always can be
	for _, r := range string(quoted) {
		if 0x7F <= r && r <= 0x9F {
			to = strconv.AppendInt(append(to, `\u00`...), int64(r), 16)
		} else {
			to = append(to, string(r)...)
		}
	}
	return to
}

// AppendDiagnostic appends a diagnostic as an object.
func AppendDiagnostic(to []byte, d *diag.Diagnostic) []byte {
	to = AppendString(append(to, `{"code":`...), d.Code)
	to = AppendString(append(to, `,"severity":`...), d.Severity.String())
	to = AppendString(append(to, `,"message":`...), d.Message)
	to = AppendString(append(to, `,"file":`...), d.File)
	to = appendInt(to, `,"line":`, d.Line)
	to = appendInt(to, `,"column":`, d.Column)
	to = AppendString(append(to, `,"path":`...), d.Path)
	to = AppendString(append(to, `,"hint":`...), d.Hint)
	return append(to, '}')
}

func appendInt[N ~int | ~int32 | ~uint32](to []byte, prefix string, n N) []byte {
	return strconv.AppendInt(append(to, prefix...), int64(n), 10)
}
