package reading

import (
	"slices"

	"github.com/shopspring/decimal"

	"github.com/deliberate/deliberate/decision/table/internal/label"
)

// isDerived reports whether c is worked out from the alternatives before it: their
// sum, mean, best or difference. Scores can be so by chance, so it also takes
// cells that are unlike scores or, where nothing vouches for c, its heading.
func (r *reading) isDerived(c candidate, all []alternative) bool {
	n := len(r.alternatives)
	if n > mostRelated || c.cells.of(numeric) == 0 {
		return false
	}
	if c.is(label.Ceilings) || c.Is(label.Bound, 0) || c.IsScore() && !c.isVouched {
		return r.isBound(c, all)
	}
	const many = 5
	follows, isSaidSo := isGap, c.Says(label.Change) || c.is(label.Differences)
	switch {
	case c.is(label.Bests):
		follows, isSaidSo = isHighest, true
	case c.is(label.Totals):
		follows, isSaidSo = isSumOver(1+when(!c.Says(label.Sum), n-1)), true
	case n == 2 && len(r.criteria) >= many && !r.pugh: // so many differences need no heading, unless they are mostly a score less nothing
		isSaidSo = isSaidSo || c.peers.of(zero) == 0 && c.peers.signed == 0
	}
	isUnlike := c.cells.isUnlike(c.peers) && (isSaidSo || len(r.criteria) > 2)
	return n >= 2 && (isUnlike || isSaidSo && !c.isVouched) && every(r.tried(), func(criterion *line) bool {
		var others []decimal.Decimal
		for _, a := range r.alternatives {
			if given := criterion.at(a.line).value; given != nil {
				others = append(others, given.Decimal)
			}
		}
		own := criterion.at(c.line).value
		return own != nil && len(others) == n && follows(own.Decimal, others)
	})
}

func isGap(own decimal.Decimal, others []decimal.Decimal) bool {
	between := func(i, j int) bool { return own.Abs().Equal(others[i].Sub(others[j]).Abs()) }
	n := len(others)
	return between(0, 1) || between(0, n-1) || between(n-2, n-1)
}

func isHighest(own decimal.Decimal, others []decimal.Decimal) bool {
	return own.Equal(decimal.Max(others[0], others...))
}

func isSumOver(divisor int) func(decimal.Decimal, []decimal.Decimal) bool {
	return func(own decimal.Decimal, others []decimal.Decimal) bool {
		return proves(own, decimal.Sum(others[0], others[1:]...), decimal.New(int64(divisor), 0))
	}
}

// isBound tells what could or should be scored from a candidate called Max or
// Target: it is the same throughout, or points that no score exceeds. Where c
// is vouched for it takes the very top of a scale, or the weights, three times.
func (r *reading) isBound(c candidate, all []alternative) bool {
	throughout := func(holds func(criterion *line, own *number) bool) bool {
		return every(r.tried(), func(l *line) bool { return l.at(c.line).value == nil || holds(l, l.at(c.line).value) })
	}
	isFlat := throughout(func(_ *line, own *number) bool { return own.rough == c.cells.highest().rough })
	isTop := isFlat && slices.Contains([]float64{5, topRating, topMark}, c.cells.highest().rough)
	areWeights := r.weights.exists() && throughout(func(l *line, own *number) bool { return own.Equal(r.factor(l).Decimal) })
	isUnbeaten := !c.is(label.Measurements) && throughout(func(l *line, own *number) bool {
		return !some(all, func(a alternative) bool {
			return a.is(label.Name) && l.at(a.line).is(numeric) && l.at(a.line).value.exceeds(own)
		})
	})
	isLong := len(r.criteria) >= 3
	if c.isVouched {
		return isUnbeaten && isLong && (isTop || areWeights && isWhole(r.sumOfWeights(r.criteria)))
	}
	return isFlat && isLong || isUnbeaten && (isFlat || areWeights || !c.cells.areRatings())
}
