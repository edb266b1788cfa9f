package reading

import (
	"slices"

	"github.com/shopspring/decimal"

	"github.com/deliberate/deliberate/decision/table/internal/label"
)

// A weighting is one place where the weights may stand. The zero weighting is none.
type weighting struct {
	line    *line
	inNames bool
	nearby  *nearby
}

func (w weighting) exists() bool { return w != weighting{} }

// areDeclared reports whether the weights are called so, or stand in the names.
func (w weighting) areDeclared() bool { return w.exists() && (w.line == nil || w.line.IsWeight()) }

// isHeadedPercent reports a heading such as "Weight (%)".
func (w weighting) isHeadedPercent() bool {
	if w.nearby != nil {
		return w.nearby.percent
	}
	return w.line != nil && w.line.Mentions(label.Percent)
}

func (w weighting) String() string {
	switch {
	case w.line != nil:
		return w.line.String()
	case w.nearby != nil:
		return w.nearby.where
	case w.inNames:
		return "the names of the criteria"
	}
	return "nowhere"
}

// weightOf returns the cell that holds the weight of c, which may be empty.
func (r *reading) weightOf(c *line) cell {
	switch w := r.weights; {
	case w.line != nil:
		return r.ungraded(c.at(w.line))
	case w.inNames:
		return c.nameWeight
	case w.nearby != nil && w.nearby.cells[c].Cell != nil:
		return w.nearby.cells[c]
	}
	return blank(c.heading)
}

func (r *reading) hasWeight(c *line) bool { return r.weightOf(c).is(numeric) }

// factor returns the weight of c as it is written, or 1.
func (r *reading) factor(c *line) *number {
	if w := r.weightOf(c); w.is(numeric) {
		return w.value
	}
	return unity
}

func (r *reading) sumOfWeights(criteria []*line) decimal.Decimal {
	var whole sum
	for _, c := range criteria {
		whole.add(r.factor(c), unity)
	}
	return whole.value()
}

// isSumOfWeights reports whether c is that, as a number, a percentage or its fraction.
func (r *reading) isSumOfWeights(c cell) bool {
	return c.is(numeric) && slices.ContainsFunc([]int32{0, 2, -2}, func(places int32) bool {
		return proves(c.value.Decimal, r.whole.Shift(places), one)
	})
}

// isWholeWeight reports whether n is 100, or the 1 that the weights roughly add up to.
func (r *reading) isWholeWeight(n *number) bool {
	return n.Equal(hundred) || isWhole(n.Decimal) && resembles(r.whole.Decimal, n.Decimal, one)
}

func (r *reading) weightsArePercent() bool {
	if r.weights.isHeadedPercent() && r.whole.GreaterThan(two) { // 0.25 and 0.75 are fractions all the same
		return true
	}
	return some(r.criteria, func(c *line) bool { return r.hasWeight(c) && r.weightOf(c).Percent })
}

// weightsMayBePoints reports whether they are bare numbers in the names, as in
// "Cost (10)", which may as well be the most points to be had.
func (r *reading) weightsMayBePoints() bool {
	return r.weights.inNames && !some(r.criteria, (*line).hasMarkedWeight)
}

// restCountOnce reports whether a criterion with no weight counts once: the
// others have factors such as ×2 in their names, or weights that give every total.
func (r *reading) restCountOnce() bool {
	weighted := filter(r.criteria, r.hasWeight)
	areFactors := len(weighted) > 0 && every(weighted, func(c *line) bool { return r.weightOf(c).Times })
	if r.weights.inNames {
		return areFactors || r.fit.isProven() && !r.percentWeights
	}
	return areFactors && r.fit.isProven()
}

// isProportional reports whether the numbers in l are the weights on another scale, rounding aside.
func (r *reading) isProportional(l *line) bool {
	shared := filter(r.criteria, func(c *line) bool { return c.at(l).is(numeric) })
	own, whole := plainSum(l, shared), r.sumOfWeights(shared)
	return whole.IsPositive() && every(shared, func(c *line) bool { return resembles(c.at(l).value.Decimal, r.factor(c).Mul(own), whole) })
}
