package csg

// state says where a solid is, around a patch of the plane of the face being cut.
type state uint8

const (
	behind state = 1 << iota
	inFront
	// mine marks a boundary that comes from the face being cut, and not from another in its plane.
	mine
	// unknown is the state of a solid whose boundary still crosses the patch.
	unknown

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

// term is one step of a formula in postfix order: an operator, a known state, or a brush whose state is unknown.
type term struct {
	brush    int32
	state    state
	operator bool
	op       Operation
}

// operand describes a finished part of a formula under construction.
type operand struct {
	start int
	// state is unknown unless the part is a single known term.
	state   state
	hasMine bool
}

// simplifier substitutes states into formulas. Formulas are stacked in terms, and the caller pops them.
type simplifier struct {
	terms []term
	stack []operand
}

// simplify pushes what is left of formula, given the brushes' states. It gives nil if the face can no longer show.
func (s *simplifier) simplify(formula []term, states []state) []term {
	start := len(s.terms)
	s.stack = s.stack[:0]
	for _, t := range formula {
		if t.operator {
			top := len(s.stack) - 1
			s.stack[top-1] = s.apply(s.stack[top-1], s.stack[top], t)
			s.stack = s.stack[:top]
			continue
		}
		if t.state == unknown {
			t.state = states[t.brush]
		}
		s.stack = append(s.stack, operand{len(s.terms), t.state, t.state&mine != 0})
		s.terms = append(s.terms, t)
	}
	if len(s.stack) == 0 || !s.stack[0].hasMine {
		return nil
	}
	return s.terms[start:]
}

func (s *simplifier) apply(a, b operand, operator term) operand {
	// For each side, the state that leaves the other as it is, and the state that decides alone.
	neutralA, neutralB, decisiveA, decisiveB := outside, outside, inside, inside
	switch operator.op {
	case Intersection:
		neutralA, neutralB, decisiveA, decisiveB = inside, inside, outside, outside
	case Subtraction:
		neutralA, decisiveA = mine, outside // no state is just mine: nothing leaves a cutter as it is
	}
	switch {
	case a.state != unknown && b.state != unknown, a.state == decisiveA, b.state == decisiveB:
		result := combine(a.state&^unknown, b.state&^unknown, operator.op)
		s.terms = append(s.terms[:a.start], term{state: result})
		return operand{a.start, result, result&mine != 0}
	case b.state == neutralB:
		s.terms = s.terms[:b.start]
		return a
	case a.state == neutralA:
		s.terms = append(s.terms[:a.start], s.terms[b.start:]...)
		return operand{a.start, b.state, b.hasMine}
	}
	s.terms = append(s.terms, operator)
	return operand{a.start, unknown, a.hasMine || b.hasMine}
}
