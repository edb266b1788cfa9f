package reading

import (
	"github.com/shopspring/decimal"

	"github.com/deliberate/deliberate/decision/table/internal/label"
)

// isDerived reports whether c is worked out from the alternatives before it: their
// sum, mean, best or difference. Scores can be so by chance, so it also takes
// cells that are unlike scores or, where nothing vouches for c, a sign such as its heading.
func (r *reading) isDerived(c candidate, later []alternative) bool {
	const many = 5
	n := len(r.alternatives)
	if n < 2 || c.index > mostRelated {
		return false
	}
	follows, hasSign := isGap, c.Says(label.Change)
	switch {
	case c.is(label.Bests):
		follows, hasSign = isHighest, true
	case c.is(label.Totals):
		follows, hasSign = isSumOver(1+when(!c.Says(label.Sum), n-1)), true
	case hasSign: // headed as a difference
	case some(later, func(a alternative) bool { return a.scores.mostly(score) }):
		return false // with no heading to say so, a difference comes last
	case n == 2: // among more lines, some pair differs by any amount
		hasSign = len(r.criteria) >= many && c.peers.of(bare) == c.peers.cells // beside a 0, any copy is a difference
	}
	isUnlike := c.cells.isUnlike(c.peers) && (hasSign || len(r.criteria) > 2)
	isSuspect := isUnlike || hasSign && !c.isVouched
	return isSuspect && every(r.tried(), func(criterion *line) bool {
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
	return some(others[1:], func(other decimal.Decimal) bool { return own.Abs().Equal(others[0].Sub(other).Abs()) })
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
// is vouched for it takes full marks, on three or more criteria.
func (r *reading) isBound(c candidate, all []alternative) bool {
	mayBeBound := !c.isVouched && (c.Is(label.Bound, 0) || c.IsScore())
	isHeadedSo := c.is(label.Ceilings) || mayBeBound
	if !isHeadedSo {
		return false
	}
	top, given := c.cells.highest(), filter(r.tried(), func(l *line) bool { return l.at(c.line).is(numeric) })
	isFlat := len(given) > 0 && every(given, func(l *line) bool { return !top.exceeds(l.at(c.line).value) })
	isUnbeaten := !c.is(label.Measurements) && every(given, func(l *line) bool {
		return !some(all[:min(len(all), mostRelated)], func(a alternative) bool {
			return a.is(label.Name) && l.at(a.line).is(numeric) && l.at(a.line).value.exceeds(l.at(c.line).value)
		})
	})
	switch {
	case c.isVouched:
		hasFullMarks := isFlat && top.rough == c.cells.usualTop() || c.credential.value.Equal(hundred)
		return isUnbeaten && hasFullMarks && len(given) >= 3
	case isFlat:
		return isUnbeaten || len(given) >= 3
	}
	return isUnbeaten && !c.cells.areRatings()
}
