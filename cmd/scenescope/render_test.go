package main

import (
	"bytes"
	"image"
	"image/png"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
)

func runRender(t *testing.T, flags ...string) (code int, stdout, stderr string) {
	t.Helper()
	var out, errs strings.Builder
	code = run(t.Context(), append([]string{"render", "../../viewport/testdata/vault.tscn"}, flags...),
		strings.NewReader(""), &out, &errs)
	return code, out.String(), errs.String()
}

func TestRenderWritesAPictureAndTimesFrames(t *testing.T) {
	name := filepath.Join(t.TempDir(), "vault.png")
	code, stdout, stderr := runRender(t, "-o", name, "--size", "200x120", "--frames", "3")
	if code != exitDone || !regexp.MustCompile(`^frame_ms=\d+\.\d\d\n$`).MatchString(stdout) {
		t.Fatalf("exit %d, output %q: %s", code, stdout, stderr)
	}
	written, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	picture, err := png.Decode(bytes.NewReader(written))
	if err != nil || picture.Bounds().Size() != image.Pt(200, 120) {
		t.Fatalf("not a picture of 200x120: %v", err)
	}
	if _, piped, _ := runRender(t, "-o", "-", "--size", "200x120"); piped != string(written) {
		t.Error("the picture changed with --frames, or on standard output")
	}
}

func TestEachRenderFlagChangesThePicture(t *testing.T) {
	_, plain, _ := runRender(t, "-o", "-", "--size=160x100")
	for _, flag := range []string{
		"--view=top", "--layers=solids", "--grid=orange", "--theme=light", "--scale=2", "--select=Vault/Prize",
		"--keep-walls",
	} {
		code, picture, stderr := runRender(t, "-o", "-", "--size=160x100", flag)
		if code != exitDone || picture == plain {
			t.Errorf("%s: exit %d, changed: %v: %s", flag, code, picture != plain, stderr)
		}
	}
}

func TestRenderRefusesWrongFlags(t *testing.T) {
	name := filepath.Join(t.TempDir(), "vault.png")
	for flag, want := range map[string]string{
		"--output=": "-o FILE.png", "--size=big": "1280x720", "--size=0x10": "1280x720", "--size=99999x99999": "16384",
		"--view=side": "front", "--layers=walls": "field-boxes", "--frames=-1": "negative", "--scale=NaN": "0.25",
		"--select=Prize": `"Prize"`,
	} {
		if code, _, stderr := runRender(t, "-o", name, flag); code != exitUnusable || !strings.Contains(stderr, want) {
			t.Errorf("%s: exit %d with %q, want a mention of %q", flag, code, stderr, want)
		}
	}
	if _, err := os.Stat(name); err == nil {
		t.Error("a refused command wrote a file")
	}
}

func TestADragEndsWithThePictureOfTheMovedNode(t *testing.T) {
	t.Chdir(t.TempDir())
	// Enough nodes for the document to take the incremental way.
	text := "[gd_scene format=3]\n[sub_resource type=\"BoxMesh\" id=\"1\"]\n[node name=\"Level\" type=\"Node3D\"]\n" +
		"[node name=\"Box\" type=\"MeshInstance3D\" parent=\".\"]\nmesh = SubResource(\"1\")\n"
	for i := range 4000 {
		text += "[node name=\"N" + strconv.Itoa(i) + "\" type=\"Node3D\" parent=\".\"]\n"
	}
	put(t, "level.tscn", text)
	const render = "render level.tscn --size 160x90 --eye=2,2,3 --target=0,0,0 "
	expect(t, "", render+"--frames 50 --drag Level/Box -o dragged.png", exitDone, "frame_ms=")
	dragged, err := os.ReadFile("dragged.png")
	for place, same := range map[string]bool{"0.5": true, "0": false} {
		var set strings.Builder
		run(t.Context(), strings.Fields(render+"-o - --set Level/Box:position=Vector3("+place+",0,0)"), nil, &set,
			io.Discard)
		if err != nil || (string(dragged) == set.String()) != same {
			t.Errorf("the picture is wrong about x = %s: %v", place, err)
		}
	}
	expect(t, "", render+"--drag Level/Box -o a.png", exitUnusable, "--frames")
	expect(t, "", render+"--frames 2 --drag Level/Bax -o a.png", exitUnusable, "Level/Box")
}
