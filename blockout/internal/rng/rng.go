// Package rng reproduces Godot's RandomNumberGenerator, a PCG32 (XSH-RR), draw for draw.
package rng

import (
	"math"
	"math/bits"
)

const (
	multiplier = 6364136223846793005
	increment  = 2885390081777926815
)

// Stream is a sequence of random numbers.
type Stream struct{ state uint64 }

// New starts the stream that Godot gives for a seed.
func New(seed int64) *Stream {
	return &Stream{(increment+uint64(seed))*multiplier + increment}
}

// Uint32 is randi.
func (s *Stream) Uint32() uint32 {
	old := s.state
	s.state = old*multiplier + increment
	return bits.RotateLeft32(uint32((old>>18^old)>>27), -int(old>>59))
}

// Unit is randf: a number from 0 to 1, both included. One output picks the exponent and the next the digits.
func (s *Stream) Unit() float32 {
	exponent := s.Uint32()
	if exponent == 0 {
		return 0
	}
	scale := math.Float32frombits(uint32(127-32-bits.LeadingZeros32(exponent)) << 23)
	return float32(float32(s.Uint32()|0x80000001) * scale)
}

// Between is randf_range. It draws even when the ends are equal.
func (s *Stream) Between(from, to float32) float32 {
	return float32(s.Unit()*(to-from)) + from
}

// IntBetween is randi_range, both ends included. It draws nothing when they are equal.
func (s *Stream) IntBetween(from, to int32) int32 {
	if from == to {
		return from
	}
	low := int64(min(from, to))
	count := int64(max(from, to)) - low + 1
	for {
		if drawn := int64(s.Uint32()); drawn >= 1<<32%count {
			return int32(low + drawn%count)
		}
	}
}
