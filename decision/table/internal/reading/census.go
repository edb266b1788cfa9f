package reading

import (
	"cmp"
	"math/bits"
)

// A census counts cells by their form.
type census struct {
	forms            [13]int
	cells, fractions int
	// Of the numbers: with + or -, as 25% or 2×, with decimals, finer than halves.
	signed, marked, pointed, fine int
	top                           *number // the highest of them
}

func (s *census) count(c cell) {
	s.cells++
	s.forms[bits.TrailingZeros16(uint16(c.form))]++
	if c.is(numeric) {
		s.signed, s.marked, s.fractions = s.signed+flag(c.signed), s.marked+flag(c.marked), s.fractions+flag(c.fraction)
		s.pointed, s.fine = s.pointed+flag(c.value.pointed), s.fine+flag(c.value.fine)
		if s.top == nil || c.value.exceeds(s.top) {
			s.top = c.value
		}
	}
}

func (s *census) add(other census) {
	for i, n := range other.forms {
		s.forms[i] += n
	}
	s.signed, s.marked, s.fractions = s.signed+other.signed, s.marked+other.marked, s.fractions+other.fractions
	s.cells, s.pointed, s.fine = s.cells+other.cells, s.pointed+other.pointed, s.fine+other.fine
	if other.highest().exceeds(s.highest()) {
		s.top = other.top
	}
}

func (s census) highest() *number { return cmp.Or(s.top, nought) }

// of returns how many cells have one of the forms f.
func (s census) of(f form) (n int) {
	for i, cells := range s.forms {
		n += cells * int(f>>i&1)
	}
	return n
}

// mostly reports whether more than half of the cells that say anything have one of the forms f.
func (s census) mostly(f form) bool { return 2*s.of(f) > s.cells-s.of(absent) }

func (s census) isMarked() bool { return 2*s.marked > s.of(numeric) }

func (s census) isPugh() bool { return s.of(mark) > s.of(bare|measure) }

// areRatings reports whether the numbers are small and round enough to be ratings.
func (s census) areRatings() bool { return s.highest().rough <= 5 && s.fine == 0 }

// usualTop returns the top of the first usual scale that holds the numbers.
func (s census) usualTop() float64 {
	for _, top := range []float64{5, topRating, topMark} {
		if s.highest().rough <= top {
			return top
		}
	}
	return s.highest().rough
}

// isUnlike reports whether s is off the scale of others, or has a kind of number that they lack.
func (s census) isUnlike(others census) bool {
	isNew := func(own, theirs int) bool { return own > 0 && theirs == 0 }
	isNewKind := isNew(s.signed, others.signed) || isNew(s.marked, others.marked) || isNew(s.pointed, others.pointed)
	return s.highest().rough > others.usualTop() || isNewKind || isNew(s.of(bare), others.of(bare))
}
