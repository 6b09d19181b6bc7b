package model_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/scenescope/scenescope/model/tscn"
)

func flatScene(nodes int) string {
	var text strings.Builder
	text.WriteString(header + resource("BoxMesh", "m", "") + root)
	for i := range nodes {
		fmt.Fprintf(&text, "\n[node name=\"Box%d\" type=\"MeshInstance3D\" parent=\".\"]\ntransform = Transform3D(1, 0, 0, 0, 1, 0, 0, 0, 1, %d.5, 0, -3.25)\n%s\n", i, i, useMesh)
	}
	return text.String()
}

func BenchmarkParse(b *testing.B) {
	text := flatScene(100_000)
	b.SetBytes(int64(len(text)))
	b.ReportAllocs()
	for b.Loop() {
		tscn.Parse(mainScene, text)
	}
}

func BenchmarkResolve(b *testing.B) {
	for _, c := range []struct {
		name, text string
		others     files
	}{{"flat_100k", flatScene(100_000), nil}, {"instanced_100k", instancing("0.tscn"), fan(5, 10)}} {
		b.Run(c.name, func(b *testing.B) {
			file := tscn.Parse(mainScene, c.text)
			b.ReportAllocs()
			for b.Loop() {
				if _, err := c.others.project().Build(b.Context(), file); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
