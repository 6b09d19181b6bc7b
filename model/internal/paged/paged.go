// Package paged is an array whose versions share the pages that they have in common, so that a new version costs
// only as much as it changes.
package paged

import (
	"iter"
	"slices"
)

const (
	pageBits   = 7
	pageLength = 1 << pageBits
)

// Array is a list of values in copy-on-write pages. The zero Array is empty. To change a copy, make it with
// [Array.Fork], and leave the original alone from then on.
type Array[T any] struct {
	pages [][]T
	// owned marks the pages that may be written to. It is nil while the list of pages itself is shared.
	owned  []bool
	length int
	spare  []T // reserved for the pages to come
}

// Len is the number of values.
func (a *Array[T]) Len() int { return a.length }

// At gives a value, which must not be changed.
func (a *Array[T]) At(i int) *T { return &a.pages[i>>pageBits][i&(pageLength-1)] }

// Fork is a copy that can be changed.
func (a *Array[T]) Fork() Array[T] { return Array[T]{pages: a.pages, length: a.length} }

// Edit gives a value that may be changed, until the next call of Append.
func (a *Array[T]) Edit(i int) *T {
	if page := i >> pageBits; page >= len(a.owned) || !a.owned[page] {
		a.ownList()
		a.pages[page], a.owned[page] = slices.Clone(a.pages[page]), true
	}
	return a.At(i)
}

func (a *Array[T]) ownList() {
	if a.owned == nil {
		a.pages, a.owned = slices.Clone(a.pages), make([]bool, len(a.pages))
	}
}

// Reserve makes room for more values with one allocation.
func (a *Array[T]) Reserve(count int) {
	if count > len(a.spare) && (a.length == 0 || count >= pageLength) {
		a.spare = make([]T, count)
	}
}

// Append adds a value at the end.
func (a *Array[T]) Append(value T) {
	page := a.length >> pageBits
	switch {
	case page == len(a.pages):
		a.ownList()
		if len(a.spare) < pageLength && page > 0 {
			a.spare = make([]T, pageLength)
		}
		room := min(len(a.spare), pageLength)
		a.pages, a.owned, a.spare = append(a.pages, a.spare[:0:room]), append(a.owned, true), a.spare[room:]
	case page >= len(a.owned) || !a.owned[page]:
		a.Edit(a.length - 1)
	}
	a.pages[page] = append(a.pages[page], value)
	a.length++
}

// Differences visits, in rising order, the indices at which a differs from an earlier version, and then those that only
// a has. It skips the pages that the two share.
func (a *Array[T]) Differences(earlier *Array[T], same func(a, b *T) bool) iter.Seq[int] {
	return func(yield func(int) bool) {
		for page, values := range a.pages {
			var old []T
			if page < len(earlier.pages) {
				old = earlier.pages[page]
			}
			if len(old) == len(values) && &old[0] == &values[0] {
				continue
			}
			for i := range values {
				if (i >= len(old) || !same(&values[i], &old[i])) && !yield(page<<pageBits+i) {
					return
				}
			}
		}
	}
}
