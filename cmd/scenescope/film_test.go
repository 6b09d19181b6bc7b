package main

import (
	"image"
	"image/png"
	"strings"
	"testing"
)

func TestFilmWritesWhatItsFlagsAsk(t *testing.T) {
	film := "film " + observatory + " --size 48x27"
	expect(t, "", film, exitDone, "film 48x27", "camera Observatory/Camera", "Observatory/Floor", "film-unverified")
	expect(t, "", film+" --pixel 22,12", exitDone, "pixel 22,12 of 48x27", "Optics/Converging turned it by")
	expect(t, "", film+" --pixel 22,12 --straight", exitDone, "turned by 0.000 degrees", "!Converging")
	seen := map[string]string{}
	for _, flags := range []string{
		"", "--straight", "--show body", "--show distance", "--show deflection", "--show steps", "--show end",
		"--set Observatory/Optics/Converging:Amp=2",
	} {
		var out, errs strings.Builder
		run(t.Context(), strings.Fields(film+" -o - "+flags), nil, &out, &errs)
		picture, err := png.Decode(strings.NewReader(out.String()))
		if err != nil || picture.Bounds().Size() != image.Pt(48, 27) {
			t.Fatalf("%q: %v, %s", flags, err, &errs)
		}
		if other, same := seen[out.String()]; same {
			t.Errorf("%q and %q give the same picture", other, flags)
		}
		seen[out.String()] = flags
	}
}

func TestFilmRefusesWhatItCannotTrace(t *testing.T) {
	for flags, want := range map[string]string{
		"--pixel 4":                  "two whole numbers",
		"--pixel 320,0":              "320x180",
		"--size 16385x9":             "16384",
		"--size 16384x16384":         "limit",
		"--camera Observatory/Floor": "no Camera3D",
		"-o - --format json":         "-o needs a file",
	} {
		var out, errs strings.Builder
		code := run(t.Context(), strings.Fields("film "+observatory+" "+flags), nil, &out, &errs)
		if code != exitUnusable || out.Len() > 0 || !strings.Contains(errs.String(), want) {
			t.Errorf("%s: exit %d, with %q", flags, code, &errs)
		}
	}
}
