package paged

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestEveryVersionKeepsItsOwnValues(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	versions, plain := []Array[int]{{}}, [][]int{nil}
	for range 200 {
		from := random.IntN(len(versions))
		a, want := versions[from].Fork(), slices.Clone(plain[from])
		a.Reserve(random.IntN(2000))
		for range random.IntN(3) * random.IntN(400) {
			a.Append(len(want))
			want = append(want, len(want))
		}
		for range min(len(want), random.IntN(5)) {
			i := random.IntN(len(want))
			*a.Edit(i), want[i] = -len(versions), -len(versions)
		}
		var differing []int
		for i, value := range want {
			if i >= len(plain[from]) || plain[from][i] != value {
				differing = append(differing, i)
			}
		}
		got := slices.Collect(a.Differences(&versions[from], func(a, b *int) bool { return *a == *b }))
		if !slices.Equal(got, differing) {
			t.Fatalf("the differences are %v, and not %v", got, differing)
		}
		versions, plain = append(versions, a), append(plain, want)
	}
	for v, a := range versions {
		for i, want := range plain[v] {
			if a.Len() != len(plain[v]) || *a.At(i) != want {
				t.Fatalf("version %d has %d at %d, and not %d", v, *a.At(i), i, want)
			}
		}
	}
}
