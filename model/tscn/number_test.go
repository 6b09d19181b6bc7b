package tscn

import (
	"flag"
	"math"
	"os"
	"strconv"
	"testing"

	"pgregory.net/rapid"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1") // the flag exists; the command line may still override it
	os.Exit(m.Run())
}

func TestNumbersAreReadAsStrconvReadsThem(t *testing.T) {
	number := rapid.StringMatching(`-?[0-9]{1,22}(\.[0-9]{0,22})?(e-?[0-9]{1,2})?`)
	rapid.Check(t, func(t *rapid.T) {
		for _, text := range append(rapid.SliceOfN(number, 50, 50).Draw(t, "numbers"), "-0", "-0.0", "999999999999999",
			"9007199254740993") {
			want, _ := strconv.ParseFloat(text, 64)
			if got := parseNumber(text); math.Float64bits(got) != math.Float64bits(want) {
				t.Fatalf("%s is read as %v, want %v", text, got, want)
			}
			pair := Value{text: "Vector2( " + text + " ,; a note\n" + text + ")"}.AppendFloats(nil)
			if len(pair) != 2 || pair[0] != float32(want) || pair[1] != pair[0] {
				t.Fatalf("a pair of %s is read as %v", text, pair)
			}
		}
	})
}
