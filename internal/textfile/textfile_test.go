package textfile

import (
	"strings"
	"testing"
)

func TestEveryEncodingReadsAndWritesBack(t *testing.T) {
	for _, c := range []struct {
		data, text string
		encoding   Encoding
		faultAt    int
	}{
		{"", "", UTF8, -1},
		{"café", "café", UTF8, -1},
		{"caf\xE9", "caf\xE9", UTF8, 3},
		{"\xEF\xBB\xBFcaf\xE9", "caf\xE9", UTF8WithBOM, 3},
		{"\xFF\xFEa\x00\xE9\x00", "aé", UTF16LE, 0},
		{"\xFE\xFF\x00a\xD8\x3D\xDE\x00", "a😀", UTF16BE, 0},
	} {
		text, encoding := Decode(c.data), EncodingOf(c.data)
		if text != c.text || encoding != c.encoding {
			t.Errorf("%q reads as %q in encoding %d", c.data, text, encoding)
		}
		if back := string(encoding.Encode([]byte(text))); back != c.data {
			t.Errorf("%q is written back as %q", c.data, back)
		}
		if message, at := Problem(encoding, text); (message == "") != (c.faultAt < 0) || at != max(c.faultAt, 0) {
			t.Errorf("%q: problem %q at %d", c.data, message, at)
		}
		var streamed strings.Builder
		writer := NewWriter(&streamed)
		for i := range len(c.data) {
			_, _ = writer.Write([]byte{c.data[i]})
		}
		if err := writer.Close(); err != nil || streamed.String() != c.text {
			t.Errorf("%q streams as %q: %v", c.data, streamed.String(), err)
		}
	}
}
