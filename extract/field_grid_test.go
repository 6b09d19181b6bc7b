package extract_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/scenescope/scenescope/model/geom"
)

func TestManyFieldsAreSummedInTheOrderOfTheTLAS(t *testing.T) {
	for name, c := range map[string]struct {
		spread geom.Vec3
		extra  string
	}{
		"a cloud": {spread: geom.Vec3{60, 60, 60}},
		"a plain": {spread: geom.Vec3{200, 0, 200}},
		"a pile":  {},
		"a giant": {geom.Vec3{60, 60, 60}, field("Giant", "ROuter = 90.0")},
		"a stray": {geom.Vec3{60, 60, 60}, field("Stray", "position = Vector3(1e30, 0, 0)")},
	} {
		random := rand.New(rand.NewPCG(1, 1))
		somewhere := func() geom.Vec3 {
			return geom.Vec3{
				c.spread[0] * random.Float32(), c.spread[1] * random.Float32(), c.spread[2] * random.Float32(),
			}
		}
		var nodes strings.Builder
		for i := range 1000 {
			at := somewhere()
			nodes.WriteString(field(fmt.Sprint("F", i),
				fmt.Sprintf("position = Vector3(%v, %v, %v)\nROuter = %d.0", at[0], at[1], at[2], 1+i%5)))
		}
		s, met := build(t, nodes.String()+c.extra), 0
		points := []geom.Vec3{{float32(math.NaN()), 0, 0}, {float32(math.Inf(1)), 0, 0}, {-1000, 0, 0}}
		for range 200 {
			points = append(points, somewhere().Add(geom.Vec3{0, 0.5, 0}))
		}
		for _, p := range points {
			want := slices.DeleteFunc(s.FieldTLAS.QueryPoint(p, nil), func(id int32) bool {
				return !(geom.Length(s.Fields.LocalFromWorld[id].Point(p)) <= s.Block(int(id))[1])
			})
			var got []int32
			for _, share := range s.SharesAt(p) {
				got = append(got, int32(share.Field))
			}
			met += len(got)
			if !slices.Equal(got, want) {
				t.Fatalf("%s: at %v the fields are %v, want %v", name, p, got, want)
			}
		}
		if met < 50 {
			t.Errorf("%s: the points met only %d fields", name, met)
		}
	}
}
