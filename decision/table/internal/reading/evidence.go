package reading

import (
	"cmp"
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
	if r.layout == CriteriaInColumns {
		return when(r.corner.NamesAlternatives(), strong-when(r.corner.Says(label.Criterion), good))
	}
	return when(r.corner.NamesCriteria(), strong-when(r.corner.Says(label.Alternative), good)) // "Criteria \ Option" may be meant either way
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
	case marked >= 2:
		return certain - when(2*marked <= len(r.criteria), strong)
	case marked == 1 && r.restCountOnce():
		return weak
	case marked == 0 && r.percentWeights && !areShares, 2*len(named) < len(r.criteria):
		return -fair
	}
	return good - when(len(named) == 1, fair+slight)
}

func (r *reading) lineEvidence(l *line) int {
	cells := l.census(r.criteria)
	areShares := cells.of(rating) == cells.cells && cells.signed == 0 && isWhole(r.whole.Decimal)
	hasOwnTotal := r.hasTotal(l) && !r.isSumOfWeights(r.totals.at(l))
	if l.IsWeight() {
		first := find(r.across, (*line).IsWeight)
		return strong +
			when(areShares || cells.isMarked(), good) -
			when(r.isAmongAlternatives(l), weak) - // it may be one of them
			when(hasOwnTotal, slight) -
			when(first != l && first.own.mostly(rating) && r.isProportional(first), certain) // they only repeat the first
	}
	hasNoOtherName := l.MayBeWeight() || len(l.Words()) <= flag(l.Says(label.Percent))
	isTelling := areShares || cells.isMarked() && hasNoOtherName
	return -fair +
		when(l.MayBeWeight(), good) +
		when(isTelling, weak+when(cells.isUnlike(r.scores), good)) -
		when(!isTelling && l != find(r.across, (*line).mayBeScores), good) -
		when(hasOwnTotal, strong) -
		when(l.is(label.Measurements, label.Ceilings), addedUp) // prices times quantities are no decision
}

func (r *reading) isAmongAlternatives(l *line) bool {
	return len(r.alternatives) > 0 && r.alternatives[0].index < l.index && l.index < last(r.alternatives).index
}

// totalsEvidence is for the line of totals, and for how well it adds up.
func (r *reading) totalsEvidence() int {
	l, weighted := r.totals, count(r.criteria, r.hasWeight)
	evidence := -when(weighted < len(r.criteria) && 2*weighted > len(r.criteria), fair) // a criterion with no weight may be the totals
	if l == nil {
		return evidence
	}
	var printed census
	for _, a := range r.alternatives {
		a.products, a.facts = nil, cmp.Or(a.products, a.facts) // any weighted score is unlike the scores, so these come last
		printed.count(r.totalOf(a))
	}
	isUnlike := printed.isUnlike(r.scores)
	// A line with a weight is a criterion, unless that is the weight of all the others.
	w := r.weightOf(l)
	isWholeWeight := w.is(numeric) && r.isWholeWeight(w.value)
	isShown := isUnlike || l.is(label.Totals) && r.fit.isBorneOut()
	isSum := isWholeWeight || r.isSumOfWeights(w) && isShown
	sumsWeights := isSum && weighted >= 2
	hasOwnWeight := w.is(numeric) && !sumsWeights
	areWeightsWords := r.weights.exists() && weighted == 0
	evidence += when(!hasOwnWeight && !areWeightsWords && !r.ignoresWeights, r.fit.points()) -
		when(printed.of(numeric) >= 2 && printed.of(numeric) < printed.cells, fair) // an alternative with no total may be the weights
	if l.is(label.Totals) {
		return evidence + r.headingEvidence(l, hasOwnWeight) - when(printed.of(numeric) == 0, slight)
	}
	// Like the scores and with nothing else to go by, it is a criterion even if it adds up.
	return evidence - addedUp - slight +
		when(isUnlike, good+when(r.pughMarks, good)) +
		when(l.name == "" || l.MayBeTotal() && !some(r.criteria, (*line).MayBeTotal), good) +
		when(l.IsWeighted(), strong) +
		when(sumsWeights && r.weightsEvidence() > 0, good+when(isWholeWeight, good))
}

// headingEvidence is for a line that is headed as totals. Of several it favours
// the weighted ones, right or wrong: to take whichever add up would hide the
// very mistakes that are looked for.
func (r *reading) headingEvidence(l *line, hasOwnWeight bool) int {
	hasRival := some(r.along, func(other *line) bool { return other != l && other.is(label.Totals) && !other.isRawTotal() })
	isFollowed := some(r.criteria, func(c *line) bool { return c.index > l.index && r.hasWeight(c) })
	return fair +
		when(l.isSum(), weak) +
		when(l.IsWeighted() && r.weights.exists(), fair-slight) -
		when(r.ignoresWeights, fair-slight) -
		when(l.isRawTotal(), weak+when(r.weights.exists(), good)) -
		when(l.Says(label.Rescaled) && hasRival, good+slight) -
		when(hasOwnWeight, fair+slight+when(hasRival, fair)) -
		when(l.repeats, fair) -
		when(isFollowed && (l.isRow || r.hasWeight(l)), fair) // only a column of totals may come first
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
		every(r.criteria, func(c *line) bool {
			return r.factor(c).Mul(other.whole.Decimal).Equal(other.factor(c).Mul(r.whole.Decimal))
		})
}
