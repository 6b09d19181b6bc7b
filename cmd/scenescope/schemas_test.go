package main

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
)

const (
	observatory = checkout + "assets/samples/observatory.tscn"
	courtyard   = checkout + "assets/samples/courtyard.tscn"
	patrol      = checkout + "assets/samples/patrol.tscn"
	patrolFeed  = checkout + "assets/samples/patrol.jsonl"
)

// schemaLoader reads the schemas in docs. If closed, they refuse every key that they do not describe, which
// holds them complete. The published ones are open, since keys may be added within a version.
type schemaLoader struct{ closed bool }

func (l schemaLoader) Load(url string) (any, error) {
	data, err := os.ReadFile(checkout + "docs/" + filepath.Base(url))
	if l.closed {
		data = bytes.ReplaceAll(data, []byte(`"type": "object",`),
			[]byte(`"type": "object", "additionalProperties": false,`))
	}
	schema, syntaxErr := jsonschema.UnmarshalJSON(bytes.NewReader(data))
	return schema, errors.Join(err, syntaxErr)
}

// validator gives a function that holds a JSON text against a format's schema.
func (l schemaLoader) validator(t *testing.T, format string) func(text string) error {
	compiler := jsonschema.NewCompiler()
	compiler.UseLoader(l)
	schema, err := compiler.Compile(format + ".schema.json")
	if err != nil {
		t.Fatal(err)
	}
	return func(text string) error {
		document, err := jsonschema.UnmarshalJSON(strings.NewReader(text))
		if err != nil {
			t.Fatalf("%v in %s", err, text)
		}
		return schema.Validate(document)
	}
}

func formatOf(command string) string {
	if strings.Contains(command, "--pixel") {
		return "ray"
	}
	if strings.HasPrefix(command, "diff") && !strings.Contains(command, ".tscn") {
		return "folder-diff"
	}
	return strings.Fields(command)[0]
}

func TestOutputFitsItsSchema(t *testing.T) {
	const feed = `{"op":"present","id":7,"scene":"res://patrol_guard.tscn","position":[0,0,0],"visible":false}` +
		"\nnonsense\n"
	const changes = " --set Observatory/Crate:collision_layer=1 --set Observatory/Slab:Enabled=false --set " +
		"Observatory/Optics/Converging:ROuter=3"
	sign := filepath.Join(t.TempDir(), "sign.tscn")
	if err := os.WriteFile(sign,
		[]byte("[gd_scene format=3]\n[node name=\"Sign\" type=\"Label3D\"]\ntext = \"Exit\"\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		command string
		code    int
		holds   string // so that each case tests what it is here for
	}{
		{"snapshot " + observatory, 0, `"atomic_orbital_v1"`},
		{"snapshot " + courtyard, 0, `"root":-1`},
		{"snapshot " + patrol + " --entities " + patrolFeed, 0, "Entities/warden"},
		{"snapshot " + sign, 0, `"estimated":true`},
		{"probe " + observatory + " --at=-2,2.2,2.5 --at=0,9,0", 0, "0.8"},
		{"film " + observatory + " --size 16x9", 0, `"hit"`},
		{"film " + observatory + " --pixel 150,80", 0, "Converging"},
		{"blockout " + courtyard, 0, "CSGSpreader3D"},
		{"blockout " + sign, 0, `"solids":[]`},
		{"explain " + observatory + " Crate/Mesh", 0, `"cause":"Observatory/Crate"`},
		{"explain " + observatory + " Slab", 0, `"in_snapshot":true`},
		{"check " + checkout + "assets/samples --notes", 0, `"severity":"note"`},
		{"diff " + observatory + " " + observatory + changes, 1, `"removed"`},
		{"diff " + courtyard + " " + courtyard, 0, `"changes":[]`},
		{"diff --nodes " + observatory + " " + observatory + changes, 1, `"property":"ROuter"`},
		{"diff --nodes " + filepath.Dir(sign) + " " + filepath.Dir(patrol), 1, `"status":"removed"`},
		{"deps " + observatory, 0, `"missing":true`},
		{"entities " + patrolFeed, 0, `"entity_count":4`},
		{"entities - --project " + checkout + "assets/samples", 1, "invalid_command"},
	} {
		output := expect(t, feed, c.command+" --format json", c.code, c.holds)
		if err := (schemaLoader{closed: true}).validator(t, formatOf(c.command))(output); err != nil {
			t.Errorf("%s: %v", c.command, err)
		}
	}
}

func TestSchemasRejectBrokenOutputAndAllowNewKeys(t *testing.T) {
	for command, breakages := range map[string][][2]string{
		"snapshot " + observatory: {
			{`"version":1`, `"version":2`}, {`scenescope.snapshot`, `scenescope.probe`}, {`"geometry_tlas"`, `"tlas"`},
			{`"params":[0,`, `"params":[`}, {
				`"world_from_local":[1,`, `"world_from_local":["1",`,
			}, {`"kind":"visual"`, `"kind":"mesh"`},
			{`"bounds":{"min"`, `"bounds":{"low"`}, {`"leaf_ids":[`, `"leaf_ids":[-1,`},
			{`"severity":"warning"`, `"severity":"bad"`},
		},
		"probe " + observatory + " --at=0,9,0": {{`"accel":[0,`, `"accel":[`}},
		"blockout " + courtyard: {
			{`"instances":[`, `"instances":[[1,2,3],`}, {`"triangles":`, `"triangles":-`},
		},
		"explain " + observatory + " Slab": {{`"fate":"set"`, `"fate":"lost"`}},
		"check " + observatory:             {{`"line":3`, `"line":"3"`}},
		"diff " + observatory + " " + observatory + " --set Observatory/Slab:Amp=1": {
			{`["changed"]`, `[]`}, {`"new":"1"`, `"new":1`},
		},
		"entities " + patrolFeed: {{`"code":""`, `"code":"fine"`}, {`"contract_version"`, `"version"`}},
	} {
		code := exitDone
		if formatOf(command) == "diff" {
			code = exitFindings
		}
		output := expect(t, "", command+" --format json", code)
		validate := schemaLoader{}.validator(t, formatOf(command))
		for _, breakage := range breakages {
			if validate(strings.Replace(output, breakage[0], breakage[1], 1)) == nil {
				t.Errorf("%s: the schema allows %s in place of %s", command, breakage[1], breakage[0])
			}
		}
		grown := strings.ReplaceAll(output, `{"`, `{"added_later":1,"`)
		if err := validate(grown); err != nil {
			t.Errorf("%s: a new key is refused: %v", command, err)
		}
		if (schemaLoader{closed: true}).validator(t, formatOf(command))(grown) == nil {
			t.Errorf("%s: the closed schema allows a key that it does not describe", command)
		}
	}
}

func TestTheBundledAndDocumentedFeedsFitTheSchema(t *testing.T) {
	data, err := os.ReadFile(patrolFeed)
	if err != nil {
		t.Fatal(err)
	}
	feed, validate := string(data), schemaLoader{closed: true}.validator(t, "feed")
	for _, block := range readPage(t, "docs/formats.md").blocks {
		if block.language == "jsonl" {
			feed += block.text
		}
	}
	for line := range strings.Lines(feed) {
		if err := validate(line); err != nil {
			t.Errorf("%s%v", line, err)
		}
	}
}

func TestTheFeedSchemaAndTheReaderAgree(t *testing.T) {
	const guard = `{"op":"present","scene":"res://patrol_guard.tscn",`
	validate := schemaLoader{}.validator(t, "feed")
	for line, code := range map[string]int{
		guard + `"id":7.0,"position":[1,0,2e1]}`:                    exitDone,
		guard + `"id":"a","position":[1,0,2],"health":3}`:           exitDone,
		guard + `"id":"a","position":[1,0,2],"scale":0.5,"yaw":-9}`: exitDone,
		guard + `"id":"a"}`:                                           exitFindings,
		guard + `"id":" ","position":[1,0,2]}`:                        exitFindings,
		guard + `"id":null,"position":[1,0,2]}`:                       exitFindings,
		guard + `"id":"a","position":[1,0]}`:                          exitFindings,
		guard + `"id":"a","position":"(1, 0, 2)"}`:                    exitFindings,
		guard + `"id":"a","position":[1,0,2],"scale":0}`:              exitFindings,
		guard + `"id":"a","position":[1,0,2],"yaw":"north"}`:          exitFindings,
		guard + `"id":"a","position":[1,0,2],"visible":1}`:            exitFindings,
		`{"op":"present","id":"a","position":[1,0,2]}`:                exitFindings,
		`{"op":"spawn","id":"a","scene":"a.tscn","position":[1,0,2]}`: exitFindings,
		`{"op":"remove"}`:                                             exitFindings,
		`["remove","a"]`:                                              exitFindings,
	} {
		expect(t, line+"\n", "entities - --project "+checkout+"assets/samples", code)
		if err := validate(line); (err == nil) != (code == exitDone) {
			t.Errorf("%s exits with %d, but the schema says %v", line, code, err)
		}
	}
}
