package tscn

import (
	"strings"
	"testing"
)

func TestSlipsOfTypingAreNamedAtTheirLine(t *testing.T) {
	const head = "[gd_scene format=3]\n[node name=\"A\" type=\"Node3D\"]\n"
	for body, want := range map[string]string{
		"position = Vector3(1,\u00a02, 3)\n":                 "U+00A0",
		"visible =\u3000false\n":                             "U+3000",
		"visible = \u200bfalse\n":                            "U+200B",
		"visible =\ntop_level = true\n":                      "no value after the =",
		"visible = \r\n\r\n[node name=\"B\" parent=\".\"]\n": "no value after the =",
	} {
		problems := Parse("a.tscn", head+body).Problems
		if len(problems) != 1 || problems[0].Line != 3 || !strings.Contains(problems[0].Message, want) {
			t.Errorf("%q gives %v, want %q at line 3", body, problems, want)
		}
	}
	if problems := Parse("a.tscn", head+"position =\nVector3(1, 2, 3)\n").Problems; len(problems) > 0 {
		t.Errorf("a value on the next line gives %v", problems)
	}
}
