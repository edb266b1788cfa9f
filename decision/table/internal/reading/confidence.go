package reading

import (
	"strings"

	"github.com/deliberate/deliberate/decision/table/internal/label"
	"github.com/deliberate/deliberate/decision/table/internal/numeral"
)

// Confidence is how surely a grid is a decision matrix rather than an ordinary table.
type Confidence int

// The degrees of confidence.
const (
	// None is a grid that is no matrix.
	None Confidence = iota
	// Possible is a grid of numbers: a matrix only if the user says that there is one.
	Possible
	// likely is a matrix if it reads without a fault, and adds up more often than not.
	likely
	// Sure is a matrix, whose faults are worth telling.
	Sure
)

func (r *reading) confidence(layoutGiven bool) Confidence {
	readable := r.scores.of(score|span) + when(r.pughMarks, r.scores.of(dash)) +
		when(r.isMeasured() || r.fit.isBorneOut(), r.scores.of(measure))
	switch {
	case len(r.alternatives) < 2, r.comparesNothing():
		return None
	case r.isWeightedAndTotalled() && 2*readable < r.scores.cells-r.scores.of(absent) && !r.grid.Fenced: // a matrix, though its scores cannot be read
		return Sure
	case readable+when(r.weights.areDeclared(), r.scores.of(spoilt)) == 0:
		return None
	}
	isScored := len(r.criteria) >= 2 && 2*(readable+r.scores.of(spoilt)) >= r.scores.cells
	switch evidence := when(isScored && !r.grid.Fenced, r.matrixEvidence()); {
	case evidence >= strong:
		return Sure
	case evidence >= good:
		return likely
	case layoutGiven, r.mayBeMeant(r.weights.areDeclared() || r.isMeasured()):
		return Possible
	}
	return None
}

func (r *reading) isWeightedAndTotalled() bool {
	totals := count(r.alternatives, func(a alternative) bool { return r.totalOf(a).is(rating) || r.totalOf(a).Kind == numeral.Error })
	return r.weights.areDeclared() && some(r.criteria, r.hasWeight) && totals >= 2
}

// matrixEvidence is for r being a decision matrix at all.
func (r *reading) matrixEvidence() int {
	if r.isMeasured() {
		return when(r.weights.exists() || r.hasNamedCorner(), strong)
	}
	isWeighted, hasTotals := some(r.criteria, r.hasWeight), r.totals != nil
	isOutOf := 2*r.scores.fractions > r.scores.of(numeric)
	arePoints := hasTotals && some(r.across, func(l *line) bool { return l.is(label.Ceilings) })
	endsWeighted := hasTotals && r.totals.IsWeighted() && r.totals.index > r.criteria[0].index
	areRound := r.scores.fine == 0 || isWeighted || r.hasNamedCorner()
	areLow := r.scores.highest().rough <= topRating && areRound
	areRatings := areLow || isOutOf || arePoints
	measurements := count(r.alternatives, func(a alternative) bool { return isMeasurements(a.line) && (r.ignoresWeights || !r.isVouched(a)) })
	isCounted := measurements > 0 || !isWeighted && some(r.criteria, isMeasurements)
	evidence := when(r.cornerEvidence() > 0, fair+when(r.cornerSaysCriterion(), weak)) +
		when(endsWeighted && areRound, strong) +
		when(areRatings, weak) -
		when(r.scores.highest().rough > topMark && !isOutOf, fair) -
		when(isCounted && !r.cornerSaysCriterion(), fair) -
		when(len(r.alternatives)-measurements < 2 && !r.isWeightedAndTotalled(), fair)
	if isWeighted {
		return evidence + r.weightedEvidence()
	}
	allTotalled := r.fit.telling >= len(r.alternatives)-flag(r.pughMarks || r.scores.signed > 0) // but for a baseline
	isMixed := r.scores.of(text|measure|spoilt) > 0 || len(r.musts) > len(r.criteria)
	return evidence +
		when(areRatings && allTotalled && r.cornerEvidence() == 0, fair) -
		when(isMixed && !hasTotals, fair) -
		when(r.weights.exists() && !hasTotals, strong) // "High" and "Low" were never meant to be added up
}

func (r *reading) weightedEvidence() int {
	l, isDeclared := r.weights.line, r.weights.areDeclared()
	areShares := resembles(r.whole.Decimal, one, one) || resembles(r.whole.Decimal, hundred, one)
	areSmall := l != nil && 2*count(r.criteria, func(c *line) bool { return r.factor(c).rough <= topRating }) > len(r.criteria)
	return weak +
		when(isDeclared, weak) +
		when(areShares || areSmall && isDeclared, weak) +
		when(r.totals != nil && !r.ignoresWeights, weak) +
		when(r.fit.isBorneOut() && !r.ignoresWeights, fair) -
		when(l != nil && !areShares && r.isAmongAlternatives(l), fair) // as in a list of properties
}

// comparesNothing knows the tables of numbers that have no alternatives: the
// scorecard of one thing, statistics or targets, a rubric, and a pairwise comparison.
func (r *reading) comparesNothing() bool {
	isFigure := func(l *line) bool { return l.Is(label.Bound|label.Statistic|label.Rescaled, label.Score) }
	doubted := filter(r.alternatives, func(a alternative) bool { return a.facts == nil && !r.isVouched(a) })
	describing := count(doubted, func(a alternative) bool { return a.Says(label.Statistic) || a.IsScore() && !a.IsRaw() })
	figures := count(doubted, func(a alternative) bool { return isFigure(a.line) })
	levels := count(r.alternatives, func(a alternative) bool { return a.name == string(a.heading.Digits) })
	names := map[string]bool{}
	for _, row := range r.rows {
		id, _, _ := strings.Cut(row.name, ":")
		names[id] = id != ""
	}
	same := count(r.columns, func(c *line) bool { return names[c.name] && !c.is(label.Totals) })
	switch n := len(r.alternatives); {
	case describing == 1, figures == n, !r.weights.exists() && every(r.criteria, isFigure):
		return true
	case levels == n && !r.scores.mostly(score):
		return true
	}
	return same > 2 && 2*same > len(r.rows)
}

// mayBeMeant reports whether a user who expects a matrix may well mean this grid.
func (s *sheet) mayBeMeant(hasWeights bool) bool {
	isMarked := hasWeights || s.hasNamedCorner() || s.corner.name == ""
	if some(s.columns, isMeasurements) {
		return isMarked && s.grid.Alone || s.cornerSaysCriterion()
	}
	return isMarked || s.grid.Alone
}

func isMeasurements(l *line) bool { return l.Is(label.Quantity, 0) || l.is(label.Measurements) }
