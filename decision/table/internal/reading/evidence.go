package reading

import (
	"slices"

	"github.com/deliberate/deliberate/decision/table/internal/label"
)

// What the clues count for, or against. Totals that all add up outweigh any one
// heading. A "Weight" column ties with a first heading of "Option", since
// laptops have a weight too.
const (
	slight   = 5
	weak     = 10
	fair     = 20
	good     = 30
	strong   = 40
	addedUp  = 60 // every printed total is right; one that is close counts half
	certain  = 70
	excluded = -1000
)

// when returns what a clue counts for if it holds, and otherwise 0.
func when(holds bool, evidence int) int { return flag(holds) * evidence }

// weigh returns the evidence for r. It is all that readings are compared by.
func (r *reading) weigh() int {
	hasProducts := count(r.alternatives, func(a alternative) bool { return a.products != nil }) >= 2
	hasRawTotals := some(r.along, func(l *line) bool { return l.isRawTotal() && l != r.totals })
	return r.cornerEvidence() + r.weightsEvidence() + r.totalsEvidence() +
		when(r.isMeasured(), certain) +
		when(r.weights.exists() && hasProducts, good) +
		when(r.weights.exists() && hasRawTotals, addedUp) + // which there would not be without weights
		when(r.explained > 0, addedUp-slight) // which the other layout would take for totals
}

func (r *reading) cornerEvidence() int {
	agrees := r.corner.NamesCriteria()
	if r.layout == CriteriaInColumns {
		agrees = r.corner.NamesAlternatives()
	}
	namesBoth := r.corner.Says(label.Criterion) && r.corner.Says(label.Alternative)
	return when(agrees, strong-when(namesBoth, good))
}

func (r *reading) weightsEvidence() int {
	switch w := r.weights; {
	case w.nearby != nil:
		return w.nearby.evidence(r.fit)
	case w.inNames:
		return r.namesEvidence()
	case w.line != nil:
		return r.lineEvidence(w.line)
	}
	return 0
}

// namesEvidence tells "Cost (25%)" from "Uptime 99%" by the other names.
func (r *reading) namesEvidence() int {
	named, marked := filter(r.criteria, r.hasWeight), count(r.criteria, (*line).hasMarkedWeight)
	areShares := len(named) > 1 && r.sumOfWeights(named).LessThanOrEqual(hundred.Add(ten))
	switch {
	case marked >= 2 && 2*marked > len(r.criteria):
		return certain
	case marked > 0 && r.restCountOnce():
		return weak
	case marked == 0 && r.percentWeights && !areShares, marked < 2 && 2*len(named) < len(r.criteria):
		return -fair
	case len(named) == 1:
		return slight
	}
	return good
}

func (r *reading) lineEvidence(l *line) int {
	cells := l.census(r.criteria)
	isComplete := cells.of(numeric) == cells.cells && cells.signed == 0
	areShares := isComplete && cells.of(bare) >= 2 && isWhole(r.whole)
	hasOwnTotal := r.hasTotal(l) && !r.isSumOfWeights(r.totals.at(l))
	isFirst := !some(r.alternatives, func(a alternative) bool { return a.index < l.index })
	if l.IsWeight() {
		first := find(r.across, (*line).IsWeight)
		repeatsFirst := first != l && first.own.mostly(rating) && r.isProportional(first)
		isAmongScores := !isFirst && l.index < last(r.alternatives).index
		return strong +
			when(areShares || cells.isMarked(), good) -
			when(isAmongScores, weak) -
			when(hasOwnTotal, slight) -
			when(repeatsFirst, certain)
	}
	isUnnamed := len(l.Words()) <= flag(l.Says(label.Percent))
	isTelling := areShares || cells.isMarked() && (isUnnamed || l.MayBeWeight())
	return -fair +
		when(l.MayBeWeight(), good) +
		when(isTelling, weak+when(cells.isUnlike(r.scores), good)) -
		when(!isFirst && !isTelling, good) -
		when(hasOwnTotal, strong) -
		when(!isComplete && !l.MayBeWeight(), strong) -
		when(l.is(label.Measurements, label.Ceilings) && !isTelling, addedUp)
}

// totalsEvidence is for the line of totals, and for how well it adds up.
func (r *reading) totalsEvidence() int {
	unweighted := count(r.criteria, func(c *line) bool { return !r.hasWeight(c) })
	hasStray := 0 < unweighted && 2*unweighted < len(r.criteria) && !r.restCountOnce()
	evidence := -when(hasStray, fair) // it may be the totals
	l := r.totals
	if l == nil {
		return evidence
	}
	var printed census
	for _, a := range r.alternatives {
		if own := l.at(a.line); own.is(numeric) {
			printed.count(own)
		} else {
			printed.count(r.totalOf(a))
		}
	}
	w, isUnlike := r.weightOf(l), printed.isUnlike(r.scores)
	isWholeWeight := w.is(numeric) && (w.value.Equal(hundred) || isWhole(w.value.Decimal) && resembles(r.whole, w.value.Decimal, one))
	sumsWeights := isWholeWeight || (isUnlike || l.isSum()) && r.isSumOfWeights(w)
	hasOwnWeight := w.is(numeric) && !sumsWeights
	inWords := r.weights.exists() && unweighted == len(r.criteria)
	if !hasOwnWeight && !inWords {
		evidence += r.fit.points()
	}
	if n := printed.of(numeric); n >= 2 && printed.cells > n { // one with no total may be the weights
		evidence -= fair
	}
	if l.is(label.Totals) {
		return evidence + r.headingEvidence(l) - when(hasOwnWeight, fair+slight) - when(printed.of(numeric) == 0, slight)
	}
	return evidence - addedUp - slight +
		when(isUnlike, good) +
		when(r.pughMarks && printed.of(bare) > r.scores.of(bare), good) +
		when(l.name == "" || l.MayBeTotal() && !some(r.criteria, (*line).MayBeTotal), good) +
		when(l.IsWeighted(), strong) +
		when(sumsWeights && r.weightsEvidence() > 0, good+when(isWholeWeight, good))
}

// headingEvidence is for a line that is headed as totals. Of several it favours
// the weighted ones, right or wrong: to take whichever add up would hide the
// very mistakes that are looked for.
func (r *reading) headingEvidence(l *line) int {
	headed := filter(r.along, func(other *line) bool { return other.is(label.Totals) && !other.isRawTotal() })
	isSubtotal := l.isRow && some(r.criteria, func(c *line) bool { return c.index > l.index && r.hasWeight(c) })
	return fair +
		when(l.isSum(), weak) +
		when(r.weights.exists() && l.IsWeighted(), fair-slight) -
		when(r.ignoresWeights(), fair-slight+r.fit.points()) -
		when(l.isRawTotal(), weak+when(r.weights.exists(), good)) -
		when(l.Says(label.Rescaled) && len(headed) > 1, good+slight) -
		when(l.repeats, fair) -
		when(isSubtotal, fair)
}

// compare returns the best of readings, and another that does as well and gives
// a different result, if there is one.
func compare(readings []*reading) (best, rival *reading) {
	for _, r := range readings {
		switch {
		case best == nil || r.evidence > best.evidence:
			best, rival = r, nil
		case r.evidence == best.evidence && rival == nil && !r.resultsLike(best):
			rival = r
		}
	}
	return best, rival
}

func (r *reading) resultsLike(other *reading) bool {
	return slices.Equal(r.criteria, other.criteria) && slices.Equal(r.linesOfAlternatives(), other.linesOfAlternatives()) &&
		every(r.criteria, func(c *line) bool { return r.factor(c).Mul(other.whole).Equal(other.factor(c).Mul(r.whole)) })
}
