// Package memo remembers results from one solve to the next and forgets those that fall out of use,
// so that memory follows the size of the scene and not the number of edits.
package memo

// keptRounds lets a value outlive one round that did without it, which makes toggling and undoing cheap.
const keptRounds = 2

// Table maps keys to values. The zero Table is empty. Only Peek may be called concurrently.
type Table[K comparable, V any] struct {
	entries map[K]*entry[V]
	round   int
}

type entry[V any] struct {
	value V
	used  int
}

// Peek finds a value without counting that as a use.
func (t *Table[K, V]) Peek(key K) (value V, found bool) {
	if e := t.entries[key]; e != nil {
		return e.value, true
	}
	return value, false
}

// Get finds a value and marks it as used.
func (t *Table[K, V]) Get(key K) (value V, found bool) {
	if e := t.entries[key]; e != nil {
		e.used = t.round
		return e.value, true
	}
	return value, false
}

// Keep returns the value stored for key, storing this one if there is none, and marks it as used.
func (t *Table[K, V]) Keep(key K, value V) V {
	if known, found := t.Get(key); found {
		return known
	}
	t.Put(key, value)
	return value
}

// Put stores a value in place of any other, and marks it as used.
func (t *Table[K, V]) Put(key K, value V) {
	if t.entries == nil {
		t.entries = map[K]*entry[V]{}
	}
	t.entries[key] = &entry[V]{value, t.round}
}

// Len is the number of values held.
func (t *Table[K, V]) Len() int { return len(t.entries) }

// EndRound forgets the values that recent rounds have not used.
func (t *Table[K, V]) EndRound() {
	for key, e := range t.entries {
		if t.round-e.used >= keptRounds {
			delete(t.entries, key)
		}
	}
	t.round++
}
