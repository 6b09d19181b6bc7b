package film

import (
	"bufio"
	"io"
	"strconv"

	"github.com/scenescope/scenescope/app/dump"
	"github.com/scenescope/scenescope/model"
	"github.com/scenescope/scenescope/model/diag"
)

// WriteJSON writes the picture in the format scenescope.film.
func (p *Picture) WriteJSON(to io.Writer) error {
	out := bufio.NewWriterSize(to, 1<<16)
	text := strconv.AppendInt([]byte(`{"format":"scenescope.film","version":1,"width":`), int64(p.Size.X), 10)
	text = strconv.AppendInt(append(text, `,"height":`...), int64(p.Size.Y), 10)
	text = p.Film.appendPaths(append(text, ",\n\"bodies\":"...), p.Film.Bodies)
	column := func(name string, appendValue func([]byte, *Pixel) []byte) {
		text = append(append(append(text, ",\n\""...), name...), `":[`...)
		for i := range p.Pixels {
			if i > 0 {
				text = append(text, ',')
			}
			text = appendValue(text, &p.Pixels[i])
			if len(text) >= 1<<16 {
				_, _ = out.Write(text) // Flush reports the first failure
				text = text[:0]
			}
		}
		text = append(text, ']')
	}
	column("end", func(to []byte, p *Pixel) []byte { return append(append(append(to, '"'), p.End.String()...), '"') })
	column("distance", func(to []byte, p *Pixel) []byte {
		if p.End != Hit {
			return append(to, "null"...)
		}
		return dump.AppendNumber(to, p.Distance)
	})
	column("body", func(to []byte, p *Pixel) []byte { return strconv.AppendInt(to, int64(p.Body), 10) })
	column("jumps", func(to []byte, p *Pixel) []byte { return strconv.AppendInt(to, int64(p.Jumps), 10) })
	_, _ = out.Write(p.Film.appendNotices(text))
	return out.Flush()
}

func appendList[T any](to []byte, list []T, appendItem func([]byte, T) []byte) []byte {
	to = append(to, '[')
	for i, item := range list {
		if i > 0 {
			to = append(to, ',')
		}
		to = appendItem(to, item)
	}
	return append(to, ']')
}

func (f *Film) appendPath(to []byte, id model.NodeID) []byte {
	if id == model.NoNode {
		return append(to, "null"...)
	}
	return dump.AppendString(to, f.node(id).Path())
}

func (f *Film) appendPaths(to []byte, ids []model.NodeID) []byte {
	return appendList(to, ids, f.appendPath)
}

// appendNotices ends an object with the film's notices.
func (f *Film) appendNotices(to []byte) []byte {
	return append(appendList(append(to, ",\n\"notices\":"...), f.Notices, func(to []byte, d diag.Diagnostic) []byte {
		return dump.AppendDiagnostic(to, &d)
	}), "}\n"...)
}

// WriteRayJSON writes one of the film's rays in the format scenescope.ray.
func (f *Film) WriteRayJSON(out io.Writer, ray *Ray) error {
	text := dump.AppendString([]byte(`{"format":"scenescope.ray","version":1,"end":`), ray.End.String())
	text = f.appendPath(append(text, `,"body":`...), ray.Hit)
	text = dump.AppendNumber(append(text, `,"travelled":`...), ray.Distance)
	text = dump.AppendNumber(append(text, `,"deflection":`...), ray.Deflection)
	text = strconv.AppendInt(append(text, `,"jumps":`...), int64(ray.Jumps), 10)
	text = appendList(append(text, ",\n\"fields\":"...), ray.Fields, func(to []byte, b Bend) []byte {
		to = f.appendPath(append(to, `{"path":`...), b.Field)
		to = strconv.AppendInt(append(to, `,"steps":`...), int64(b.Steps), 10)
		return append(dump.AppendNumber(append(to, `,"turn":`...), b.Turn), '}')
	})
	text = appendList(append(text, ",\n\"steps\":"...), ray.Path, func(to []byte, s Step) []byte {
		to = dump.AppendNumbers(append(to, "\n{\"from\":"...), s.From[:]...)
		to = dump.AppendNumbers(append(to, `,"to":`...), s.To[:]...)
		to = dump.AppendNumbers(append(to, `,"accel":`...), s.Accel[:]...)
		to = dump.AppendNumber(append(to, `,"length":`...), s.Length)
		to = f.appendPaths(append(to, `,"fields":`...), s.Fields)
		return append(f.appendPaths(append(to, `,"layers":`...), s.Layers), '}')
	})
	_, err := out.Write(f.appendNotices(text))
	return err
}
