package propose

import (
	"math"
	"strings"

	"github.com/deliberate/deliberate"
	"github.com/deliberate/deliberate/decision/table/internal/grid"
	"github.com/deliberate/deliberate/decision/table/internal/label"
	"github.com/deliberate/deliberate/internal/lazy"
)

// readable counts the scores that are numbers, or may be read as such.
func (d *draft) readable() int {
	n := d.scores.of(score | Span)
	if d.isDirected() || d.formula.fit.isBorneOut() || d.weights.firmness >= declared || d.cornerAgrees() {
		n += d.scores.of(Measure)
	}
	return n + flag(d.pugh)*d.scores.of(Dash)
}

func (d *draft) isWeightedAndTotalled() bool {
	totals := count(d.alternatives, func(a alternative) bool { return d.totalOf(a).Is(Rating | Spoilt) })
	return d.weights.firmness >= declared && some(d.criteria, d.hasWeight) && totals >= 2
}

// A certainty is how surely a draft is a decision matrix.
type certainty int

const (
	noMatrix       certainty = iota
	possibleMatrix           // to a user who expects one
	sureMatrix               // whose faults are worth telling
)

func (d *draft) certainty() certainty {
	switch {
	case len(d.alternatives) < 2, len(d.criteria) == 0, d.comparesNothing():
		return noMatrix
	case !d.grid.Fenced && d.isMatrix():
		return sureMatrix
	}
	return either(d.mayBeMatrix(), possibleMatrix, noMatrix)
}

func (d *draft) mayBeMatrix() bool {
	weighted := d.weights.firmness >= declared
	// Things have weights too, and so do the holdings of a fund. Their figures are finer than ratings.
	weighsScores := weighted && (d.scores.areRound() || d.scores.top() <= topRating || d.totals != nil)
	isHeadedSo := d.corner.NamesCriteria() || d.corner.NamesAlternatives() || d.corner.name == "" || d.cornerLeans() || weighted && d.corner.Says(label.Topic)
	isMarked := weighsScores || d.isDirected() || isHeadedSo
	switch {
	case d.isWeightedAndTotalled():
		return true
	case d.readable()+flag(weighted)*d.scores.of(Spoilt) == 0:
		return false
	case d.stated.Layout != "":
		return true
	case some(d.columns, isCounted):
		return isMarked && d.grid.Alone || d.corner.Says(label.Criterion) || d.weightsAreShares() || weighted && count(d.across, isCounted) == 1
	}
	return isMarked || d.grid.Alone || len(d.criteria) > 2 && d.scores.all(score|Dash) && d.scores.areRound() && d.scores.top() <= topRating
}

func (d *draft) isMatrix() bool {
	weighted := d.weights.firmness >= declared
	isScored := len(d.criteria) >= 2 && 2*(d.readable()+d.scores.of(Spoilt)) >= len(d.scores)
	areRatings := d.scores.top() <= topRating && (d.scores.areRound() || weighted || d.cornerAgrees()) || d.scores.mostly(Fraction)
	counted := count(d.alternatives, func(a alternative) bool { return (isCounted(a.line) || a.IsScore()) && !d.isVouched(a) })
	switch {
	case d.given, d.statesAlternatives, d.weights.firmness == stated && d.weights.exists():
		return true
	case !d.cornerAgrees() && d.unitsGoAcross():
		return false
	case d.Refusal != nil && !d.isWeightedAndTotalled(), d.ticks, len(d.alternatives)-counted < 2 && !d.isWeightedAndTotalled():
		return false
	case d.isWeightedAndTotalled() && 2*d.readable() < len(d.scores)-d.scores.of(Absent): // though its scores cannot be read
		return true
	case !isScored:
		return false
	case d.isDirected():
		return d.weights.exists() || d.corner.NamesCriteria() || d.corner.NamesAlternatives()
	case some(d.criteria, d.hasWeight):
		return d.isWeightedMatrix(areRatings, counted > 0)
	}
	return d.isUnweightedMatrix(areRatings, counted > 0 || 3*count(d.criteria, isCounted) >= len(d.criteria))
}

// unitsGoAcross reports a line of percentages beside one of other numbers. In a matrix, a unit goes with a criterion.
func (d *draft) unitsGoAcross() bool {
	alternatives := sample(d.alternatives)
	return some(alternatives, func(a alternative) bool { return a.scores.all(Marked) }) &&
		some(alternatives, func(a alternative) bool { return a.scores.all(Numeric) && a.scores.of(Marked) == 0 })
}

// isWeightedMatrix takes a firm clue and a weak one, or three weak ones.
func (d *draft) isWeightedMatrix(areRatings, hasCounts bool) bool {
	isDeclared, hasTotals := d.weights.firmness >= declared, d.totals != nil && !d.ignoresWeights()
	areSmall := isDeclared && d.weightsAtEdge() && d.weights.Weights.top() <= topRating
	areFew := 2*count(d.criteria, d.hasWeight) <= len(d.criteria)
	firm := flag(d.cornerAgrees()) + flag(hasTotals && d.formula.fit.isBorneOut()) + flag(d.totals != nil && d.totals.IsWeighted()) -
		flag(hasCounts && !d.cornerAgrees() || !hasTotals && d.mayBeMasses()) -
		flag(!areRatings && d.scores.top() > topMark) - flag(!areRatings && areFew)
	weak := flag(isDeclared) + flag(areRatings) + flag(hasTotals) + flag(areSmall || d.weightsAreShares()) - flag(!d.weightsAtEdge())
	return 2*firm+weak >= 3
}

func (d *draft) isUnweightedMatrix(areRatings, hasCounts bool) bool {
	fit := d.formula.fit
	isClean := d.readable() == len(d.scores) && d.scores.of(Span) == 0 && !hasCounts && (d.totals == nil || fit.isBorneOut())
	switch saysCriterion := d.cornerAgrees() && d.corner.Says(label.Criterion); {
	case d.totals == nil && (d.weights.exists() || d.scores.of(Text|Measure|Spoilt) > 0): // "High" and "Low" were never meant to be added up
		return false
	case d.totals != nil && d.totals.IsWeighted() && d.totals.index > d.criteria[0].index && (d.scores.areRound() || d.cornerAgrees()):
		return true
	case saysCriterion:
		return areRatings || isClean && d.scores.top() <= topMark
	}
	arePoints := some(d.across, func(l *line) bool { return l.is(label.Ceilings) })
	allTotalled := fit.telling >= len(sample(d.alternatives))-flag(d.pugh || d.scores.of(signed) > 0) // but for a baseline
	return isClean && (areRatings || arePoints && d.totals != nil) && (d.cornerAgrees() || allTotalled)
}

// isCounted reports whether the heading of l is for what was counted, not judged.
func isCounted(l *line) bool { return l.Is(label.Quantity, 0) || l.is(label.Measurements) }

// comparesNothing knows the tables of numbers that have no alternatives: the
// scorecard of one thing, statistics or targets, a rubric, counts, figures by year, and a pairwise comparison.
func (d *draft) comparesNothing() bool {
	isFigure := func(l *line) bool { return l.Is(label.Bound|label.Statistic|label.Rescaled|label.Score, 0) }
	doubted := filter(d.alternatives, func(a alternative) bool { return a.facts == nil && !d.isVouched(a) })
	describing := count(doubted, func(a alternative) bool { return a.Says(label.Statistic) || a.IsScore() && !a.IsRaw() })
	levels := count(d.alternatives, func(a alternative) bool { return a.name == string(a.heading.Digits) })
	paired := count(sample(d.columns), func(c *line) bool {
		return !c.is(label.Totals) && some(sample(d.rows), func(row *line) bool { return c.name != "" && strings.HasPrefix(row.name+":", c.name+":") })
	})
	isYear := func(a alternative) bool {
		return len(a.name) == 4 && a.name == string(a.heading.Digits) && a.name[0] <= '2'
	}
	switch n := len(d.alternatives); {
	case d.statesAlternatives:
		return false
	case d.given:
		return d.grid.ByFormulas && paired > 2 && paired >= n
	case describing == 1 && (d.weights.firmness < declared || d.totals != nil), count(doubted, func(a alternative) bool { return isFigure(a.line) }) == n:
		return true
	case n == 2 && d.alternatives[0].IsScore() && d.alternatives[0].scores.of(signed) == 0 && d.scores.of(signed) > 0: // and its change
		return true
	case !d.weights.exists() && every(d.criteria, isFigure), levels == n && !d.scores.mostly(score):
		return true
	case d.corner.name != "" && !d.cornerLeans() && d.stated.Layout == "" && (every(d.alternatives, isYear) || d.isToldAsCounts()):
		return true
	}
	return paired > 2 && 2*paired > len(d.rows)
}

// isToldAsCounts reports plain numbers with totals and no weights, of which the text speaks as quantities and never as judgements.
func (d *draft) isToldAsCounts() bool {
	if d.weights.exists() || !d.scores.all(Rating) || d.scores.of(signed) > 0 || d.totals == nil || d.totals.Says(label.Score|label.Weighted) {
		return false
	}
	said := each(d.near.text, func(l *grid.Cell) label.Label { return label.ParseText(l.Text) })
	const judging = label.Criterion | label.Aspect | label.Alternative | label.Score | label.Weight | label.Weighted | label.Verdict | label.Rank
	return some(said, func(l label.Label) bool { return l.Mentions(label.Quantity) }) && !some(said, func(l label.Label) bool { return l.Mentions(judging) })
}

func (d *draft) mayBeOtherScore() bool {
	return d.weights.firmness < declared && !d.formula.fit.isProof() && !d.isDirected() && !d.pugh
}

// refuseOtherScore knows a score that is no weighted sum, such as RICE: the last
// line is a product or a quotient of others, or their sum over one of them.
func (d *draft) refuseOtherScore() bool {
	const most = 6
	lines := filter(d.along, func(l *line) bool { return l.isScored() && !l.isBookkeeping() && !l.isStated(ignored) })
	n := len(lines) - 1
	if n < 2 || !d.mayBeOtherScore() {
		return false
	}
	target, things := lines[n], sample(filter(d.across, (*line).isScored))
	isHeaded := target.is(label.Totals) || target.MayBeTotal() || target.speaksOfWeights()
	explains := func(value func(a *line) float64) bool {
		agreeing := count(things, func(a *line) bool { return target.at(a).Is(Bare) && target.at(a).Value.proves(value(a)) })
		return agreeing >= 3-flag(isHeaded) && 2*agreeing > len(things)
	}
	found := method().MatchString(target.name)
	if n <= most && (isHeaded || target.own.isUnlike(lines[n-1].own)) {
		found = found || isProductOf(lines[:n], nil, explains) ||
			explains(func(a *line) float64 { return a.over(lines[:n-1]).sum() / lines[n-1].at(a).rough() })
	}
	if found {
		d.refuse(target.heading, deliberate.CodeNotApplicable, target.String()+" is a score that is no weighted sum, so the table has no verdict here; rank by that score")
	}
	return found
}

// isProductOf tries each of lines as a factor, as a divisor and as neither. The first have their powers already.
func isProductOf(lines []*line, powers []float64, explains func(func(*line) float64) bool) bool {
	if len(powers) < len(lines) {
		return some([]float64{0, 1, -1}, func(power float64) bool { return isProductOf(lines, append(powers, power), explains) })
	}
	return sum(powers, math.Abs) >= 2 && explains(func(a *line) float64 {
		product := 1.0
		for k, c := range a.over(lines) {
			product *= math.Pow(c.rough()/math.Pow10(2*flag(c.Percent)), powers[k])
		}
		return product
	})
}

var method = lazy.Regexp(`\b(?:RICE|WSJF|RPN|ICE [Ss]core)\b`)
