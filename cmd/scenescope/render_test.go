package main

import (
	"bytes"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"regexp"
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
