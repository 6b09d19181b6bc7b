package dump

import (
	"bytes"
	"fmt"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/scenescope/scenescope/extract"
	"github.com/scenescope/scenescope/model"
)

func written(t *testing.T, d Dump, format Format) string {
	t.Helper()
	var text bytes.Buffer
	if err := d.Write(&text, format); err != nil {
		t.Fatal(err)
	}
	return text.String()
}

func golden(t *testing.T, name string) []byte {
	t.Helper()
	data, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestGoldenDumps(t *testing.T) {
	scene, err := model.Open(t.Context(), "testdata/scene.tscn")
	if err != nil {
		t.Fatal(err)
	}
	snapshot := extract.Build(scene)
	d := Dump{scene.Path(), snapshot, slices.Concat(scene.Diagnostics(), snapshot.Diagnostics)}
	for _, name := range []string{"scene.txt", "scene.json", "scene.csv"} {
		got := written(t, d, FormatOf(name))
		if os.Getenv("UPDATE_GOLDEN") != "" && os.WriteFile("testdata/"+name, []byte(got), 0o644) != nil {
			t.Fatal("cannot write", name)
		}
		if got != string(golden(t, name)) || strings.Contains(got, "\x1b") {
			t.Errorf("%s differs, or holds an escape code:\n%s", name, got)
		}
	}
}

// version1.json stands for the dumps that users keep. It is never to be rewritten.
func TestAVersion1DumpOpensWhole(t *testing.T) {
	stored := golden(t, "version1.json")
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes(stored)
	for _, data := range [][]byte{stored, wide, append([]byte("\uFEFF"), stored...)} {
		d, err := Read("old.json", data)
		if err != nil {
			t.Fatal(err)
		}
		if got := written(t, d, JSON); got != string(stored) {
			t.Errorf("it came back as:\n%s", got)
		}
	}
}

func TestReadNamesTheFault(t *testing.T) {
	for text, want := range map[string]string{
		"{\n\"format\":": "old.json:2:1: error: this is not whole JSON",
		`{"format":"scenescope.snapshot","version":1,"fields":[]}`: `the lists "fields" and "geometry"`,
		`{"format":"other"}`:                                                  "not a snapshot dump",
		`{"format":"scenescope.snapshot","version":2}`:                        "version 2",
		"{\"format\":\"scenescope.snapshot\",\"version\":1,\n\n\"fields\":3}": "old.json:3:",
	} {
		if _, err := Read("old.json", []byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}

func TestADamagedDumpIsNeverReadAsZeros(t *testing.T) {
	stored := string(golden(t, "version1.json"))
	for _, c := range []struct{ old, damaged, want string }{
		{`"version":1`, `"version":1.0`, "version must be a whole number"},
		{`"version":1`, `"version":"1"`, "version must be a whole number"},
		{`"version":1`, `"edition":1`, `needs a "version"`},
		{`"params":[`, `"params":[1,`, `8 numbers in "params"`},
		{`"params":[`, `"params":["n/a",`, "params cannot be a JSON string"},
		{`"local_from_world"`, `"inverse"`, "12 numbers"},
		{`"bounds"`, `"box"`, `needs "bounds"`},
		{`"max":[`, `"max":[null,0,0],"was":[`, `needs "bounds"`},
		{`"kind":"visual"`, `"kind":"mesh"`, `needs a "kind"`},
		{`"kind":"visual"`, `"kind":null`, `needs a "kind"`},
	} {
		before, _, _ := strings.Cut(stored, c.old)
		place := fmt.Sprintf("old.json:%d:", 1+strings.Count(before, "\n"))
		_, err := Read("old.json", []byte(strings.Replace(stored, c.old, c.damaged, 1)))
		if err == nil || !strings.HasPrefix(err.Error(), place) || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %s and %q", c.damaged, err, place, c.want)
		}
	}
}

func TestNullComesBackAsNull(t *testing.T) {
	stored := strings.Replace(string(golden(t, "version1.json")), `0,0],"source"`, `0,null],"source"`, 1)
	d, err := Read("old.json", []byte(stored))
	if err != nil {
		t.Fatal(err)
	}
	if got := written(t, d, JSON); got != stored || !strings.Contains(got, "null]") {
		t.Errorf("it came back as:\n%s", got)
	}
}

func TestNumbersAreShortAndLegalJSON(t *testing.T) {
	got := AppendNumbers(nil, 0.1, 1e-7, 3e22, 16777216, float32(math.Inf(1)), float32(math.NaN()),
		float32(math.Copysign(0, -1)))
	if string(got) != "[0.1,1e-07,3e+22,16777216,null,null,0]" {
		t.Errorf("%s", got)
	}
}
