package csg

import "math/bits"

// state says where a solid is, around a patch of the plane of the face being cut.
type state uint8

const (
	behind state = 1 << iota
	inFront
	// mine marks a boundary that comes from the face being cut, and not from another in its plane.
	mine

	outside state = 0
	inside        = behind | inFront
)

// combine applies an operation to two known states. Where both have the resulting boundary, the earlier owns it.
func combine(a, b state, op Operation) state {
	var result state
	switch op {
	case Intersection:
		result = a & b & inside
	case Subtraction:
		result = a &^ b & inside
	default:
		result = (a | b) & inside
	}
	switch result {
	case outside, inside:
		return result
	case a & inside:
		return a
	}
	return result | b&mine
}

// states is the set of states that a solid may have within a patch, a bit for each.
type states uint8

const (
	anyOther states = 1<<outside | 1<<behind | 1<<inFront | 1<<inside
	anyMine  states = 1<<(behind|mine) | 1<<(inFront|mine)
	// Not every bit is a state, but this many sets cover them all.
	setCount = 128
)

func just(s state) states { return 1 << s }

func (s states) settled() bool { return s&(s-1) == 0 }

func (s states) faceless() bool { return s == just(outside) || s == just(inside) }

// only is the state of a settled set.
func (s states) only() state { return state(bits.TrailingZeros8(uint8(s))) }

// outcome is what an operation makes of two sets of states.
type outcome struct {
	states states
	// notA and notB say that the result can differ from that operand. If not, the other need not be known.
	notA, notB bool
}

func (o outcome) or(p outcome) outcome {
	return outcome{o.states | p.states, o.notA || p.notA, o.notB || p.notB}
}

// outcomes is indexed by operation and operands, and never changes. Reasoning with sets is what keeps
// hundreds of flush, overlapping faces from splitting one another along every edge.
var outcomes = tabulateOutcomes()

func tabulateOutcomes() *[3][setCount][setCount]outcome {
	var all [3][setCount][setCount]outcome
	for op := range all {
		table := &all[op]
		for a := states(1); a < setCount; a++ {
			for b := states(1); b < setCount; b++ {
				switch {
				case !a.settled():
					table[a][b] = table[a&-a][b].or(table[a&(a-1)][b])
				case !b.settled():
					table[a][b] = table[a][b&-b].or(table[a][b&(b-1)])
				default:
					x, y := a.only(), b.only()
					result := combine(x, y, Operation(op))
					table[a][b] = outcome{just(result), result != x, result != y}
				}
			}
		}
	}
	return &all
}

// term is one step of a formula in postfix order: an operator, a settled state, or a brush that is not settled.
type term struct {
	brush int32
	// states is empty for an operator.
	states states
	op     Operation
}

func (t term) isOperator() bool { return t.states == 0 }
func (t term) isOpen() bool     { return !t.states.settled() }

// operand describes a finished part of a formula under construction.
type operand struct {
	start  int
	states states
	// inverted says that a part of it is inside out. Then states still tells which operands matter, but not
	// whose face shows, so holdsMine says whether the face being cut is anywhere in it.
	inverted, holdsMine bool
}

func (o operand) mayBeMine() bool { return o.states&anyMine != 0 || o.inverted && o.holdsMine }

// simplifier substitutes states into formulas. Formulas are stacked in terms, and the caller pops them.
type simplifier struct {
	terms []term
	stack []operand
}

// simplify pushes what is left of formula, given what is known of each brush.
// It gives nil if the face can no longer show.
func (s *simplifier) simplify(formula []term, known []states) []term {
	start := len(s.terms)
	s.stack = s.stack[:0]
	for _, t := range formula {
		if t.isOperator() {
			top := len(s.stack) - 1
			if t.op != invert {
				s.stack[top-1] = s.apply(s.stack[top-1], s.stack[top], t)
				s.stack = s.stack[:top]
			} else if s.stack[top].states != just(outside) {
				s.stack[top].states, s.stack[top].inverted, s.terms = anyOther, true, append(s.terms, t)
			}
			continue
		}
		if t.isOpen() {
			t.states = known[t.brush]
		}
		s.stack = append(s.stack, operand{start: len(s.terms), states: t.states, holdsMine: t.states&anyMine != 0})
		s.terms = append(s.terms, t)
	}
	if len(s.stack) == 0 || !s.stack[0].mayBeMine() {
		return nil
	}
	return s.terms[start:]
}

func (s *simplifier) apply(a, b operand, operator term) operand {
	result := outcomes[operator.op][a.states][b.states]
	plain := !a.inverted && !b.inverted
	switch {
	case result.states.settled() && (plain || result.states.faceless()):
		s.terms = append(s.terms[:a.start], term{states: result.states})
		return operand{start: a.start, states: result.states, holdsMine: result.states&anyMine != 0}
	case !result.notA:
		s.terms = s.terms[:b.start]
		return a
	case !result.notB && (plain || a.states.faceless()):
		s.terms = append(s.terms[:a.start], s.terms[b.start:]...)
		b.start = a.start
		return b
	}
	s.terms = append(s.terms, operator)
	return operand{a.start, result.states, !plain, a.holdsMine || b.holdsMine}
}
