package reading

import (
	"slices"
	"strings"

	"github.com/shopspring/decimal"

	"github.com/deliberate/deliberate/decision/table/internal/label"
)

// scoreOf returns the score of a for c, or nil if the cell has no one number.
func (r *reading) scoreOf(c *line, a alternative) *number {
	switch given := c.at(a.line); {
	case given.is(numeric) && given.worked:
		// In "3 × 4 = 12", the score is the factor that is not the weight.
		if second := r.notation.read(given.Second); !r.isWeight(second, c) && r.isWeight(given.value, c) {
			return second
		}
		return given.value
	case given.is(numeric | mark):
		return given.value
	case a.isBaseline:
		return nought
	case given.is(dash) && r.pughMarks:
		return given.value
	}
	return nil
}

func (r *reading) isKnown(a alternative) bool {
	return r.scores.of(numeric|mark) == r.scores.cells || !slices.ContainsFunc(r.criteria, func(c *line) bool { return r.scoreOf(c, a) == nil })
}

// isWeight reports whether n is the weight of c, as a percentage or as its fraction.
func (r *reading) isWeight(n *number, c *line) bool {
	weight := r.factor(c)
	return n.Equal(weight.Decimal) || r.percentWeights && n.Shift(2).Equal(weight.Decimal)
}

// isProduct reports whether n is the score in a cell of c times its weight.
func (r *reading) isProduct(n *number, given cell, c *line) bool {
	product := given.value.Mul(r.factor(c).Decimal)
	return agrees(n.Decimal, product, one) || r.percentWeights && agrees(n.Decimal, product, hundred)
}

// isBaseline reports whether a is what the others are held against, and has
// nothing but dashes or blanks for its zeros.
func (r *reading) isBaseline(a alternative) bool {
	if !r.pughMarks && r.scores.signed == 0 {
		return false
	}
	first := r.criteria[0].at(a.line)
	isMarkedSo := first.is(mark) && (label.Parse(first.Text).Says(label.Baseline) || first.Text == "D")
	isNamedSo := a.Mentions(label.Baseline) && !slices.Contains(a.Words(), "vs")
	isSaidSo := isMarkedSo || isNamedSo || r.totalOf(a).is(zero)
	return isSaidSo && a.scores.of(mark) <= 1 && every(r.criteria, func(c *line) bool {
		given := c.at(a.line)
		isSpelledOut := len(given.Text) == 1 && strings.ContainsAny(given.Text, "DATUM")
		isBlank := given.is(empty|dash) || given.Text == "—" || isSpelledOut
		return isBlank || given.is(mark) && given.value.IsZero()
	})
}

// fractions returns the scores that are written as "4/5", each with its criterion.
func (r *reading) fractions(yield func(*line, cell) bool) {
	if r.scores.fractions == 0 {
		return
	}
	for _, c := range r.criteria {
		for _, a := range r.alternatives {
			if given := c.at(a.line); given.OutOf != "" && !yield(c, given) {
				return
			}
		}
	}
}

// slashesHoldProducts reports whether "3 / 0.3" is a score and its weighted score.
func (r *reading) slashesHoldProducts() bool {
	products, others := 0, map[*number]bool{}
	for c, given := range r.fractions {
		second := r.notation.read(given.OutOf)
		products, others[second] = products+flag(r.isProduct(second, given, c)), true
	}
	return r.weights.exists() && len(others) > 1 && 4*products > 3*r.scores.fractions
}

// denominator returns that of the first score that has one, or nil.
func (r *reading) denominator() *number {
	for _, given := range r.fractions {
		if !r.slashedProducts {
			return r.notation.read(given.OutOf)
		}
	}
	return nil
}

// arePoints reports whether the scores read "16/20" and "4/5", and the weights
// or the totals show each denominator to be its criterion's share of the points.
func (r *reading) arePoints() bool {
	if r.scores.fractions < r.scores.of(numeric) || r.scores.fractions == 0 || r.slashedProducts {
		return false
	}
	var whole decimal.Decimal
	outOf, areWeights, differ := map[*line]*number{}, r.weights.exists(), false
	first := r.denominator()
	for c, given := range r.fractions {
		own := r.notation.read(given.OutOf)
		if outOf[c] == nil {
			outOf[c], whole = own, whole.Add(own.Decimal)
		}
		if outOf[c] != own {
			return false
		}
		areWeights, differ = areWeights && own.Equal(r.factor(c).Decimal), differ || own != first
	}
	addUp := !r.weights.exists() && some(r.alternatives, func(a alternative) bool {
		own := r.notation.read(r.totalOf(a).OutOf)
		return own != nil && own.Equal(whole)
	})
	return differ && (areWeights || addUp)
}

// lookWeighted reports whether the scores are points out of each weight, or
// each weight times a rating. Plain ratings are neither, so totals that merely
// forget the weights are still called wrong.
func (r *reading) lookWeighted() bool {
	const topPughMark = 2
	points, products := true, !r.scores.areRatings() || r.scores.signed > 0 && r.scores.highest().rough > topPughMark
	reached := map[*number]bool{}
	for _, c := range r.criteria {
		weight := r.factor(c)
		for _, a := range r.alternatives {
			value := r.scoreOf(c, a)
			if value == nil {
				continue
			}
			points = points && !value.exceeds(weight)
			products = products && r.isRatingTimes(value, weight)
			if !points && !products {
				return false
			}
			if !weight.exceeds(value) {
				reached[weight] = true
			}
		}
	}
	haveFullMarks := len(reached) >= 2 && !r.scores.areRatings()
	return products || r.scores.highest().rough > topRating || haveFullMarks
}

// isRatingTimes reports whether product is weight times a whole or half number up to 10.
func (r *reading) isRatingTimes(product, weight *number) bool {
	return weight.IsPositive() && some([]int32{0, -int32(when(r.percentWeights, 2))}, func(places int32) bool {
		halves, rest := product.Mul(two).QuoRem(weight.Shift(places), 0)
		return rest.IsZero() && halves.Abs().LessThanOrEqual(ten.Mul(two))
	})
}
