package rng

import (
	"encoding/json"
	"os"
	"testing"
)

type recordedRange[T any] struct {
	From, To T
	Values   []T
	Next     *uint32 `json:"next_randi"`
}

func expectDraws[T comparable](t *testing.T, seed int64, want recordedRange[T], draw func(*Stream, T, T) T) {
	t.Helper()
	s := New(seed)
	for i, value := range want.Values {
		if got := draw(s, want.From, want.To); got != value {
			t.Fatalf("seed %d, %v to %v: draw %d = %v, want %v", seed, want.From, want.To, i, got, value)
		}
	}
	if want.Next != nil && s.Uint32() != *want.Next {
		t.Errorf("seed %d, %v to %v: used a different number of outputs", seed, want.From, want.To)
	}
}

func TestStreamMatchesGodot(t *testing.T) {
	var recorded struct {
		Seeds []struct {
			Seed        int64 `json:",string"`
			Randi       []uint32
			Randf       []float32
			FloatRanges []recordedRange[float32] `json:"randf_range"`
			IntRanges   []recordedRange[int32]   `json:"randi_range"`
		}
	}
	text, err := os.ReadFile("testdata/rng.json")
	if err != nil {
		t.Fatal(err)
	}
	if err := json.Unmarshal(text, &recorded); err != nil || len(recorded.Seeds) == 0 {
		t.Fatal("no seeds:", err)
	}
	for _, want := range recorded.Seeds {
		expectDraws(t, want.Seed, recordedRange[uint32]{Values: want.Randi}, func(s *Stream, _, _ uint32) uint32 {
			return s.Uint32()
		})
		expectDraws(t, want.Seed, recordedRange[float32]{Values: want.Randf}, func(s *Stream, _, _ float32) float32 {
			return s.Unit()
		})
		for _, r := range want.FloatRanges {
			expectDraws(t, want.Seed, r, (*Stream).Between)
		}
		for _, r := range want.IntRanges {
			expectDraws(t, want.Seed, r, (*Stream).IntBetween)
		}
	}
}
