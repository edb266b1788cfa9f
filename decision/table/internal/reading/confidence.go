package reading

import (
	"strings"

	"github.com/deliberate/deliberate/decision/table/internal/grid"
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
	isWeighted := r.weights.areDeclared() && count(r.criteria, r.hasWeight) >= 2 && r.scores.of(absent) < r.scores.cells
	isTotalled := count(r.alternatives, func(a alternative) bool { return r.totalOf(a).is(rating) || r.totalOf(a).Kind == numeral.Error }) >= 2
	switch {
	case len(r.alternatives) < 2, r.comparesNothing(isTotalled):
		return None
	case isWeighted && isTotalled && 2*readable < r.scores.cells && !r.grid.Fenced: // a matrix, though its scores cannot be read
		return Sure
	case readable+when(isWeighted, r.scores.of(spoilt)) == 0:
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

// matrixEvidence is for r being a decision matrix at all.
func (r *reading) matrixEvidence() int {
	if r.isMeasured() {
		return when(r.weights.exists() || r.hasNamedCorner(), strong)
	}
	weighted := filter(r.criteria, r.hasWeight)
	isWeighted, hasTotals := len(weighted) > 0, r.totals != nil
	areShares := isWeighted && (isWhole(r.whole) || r.percentWeights && resembles(r.whole, hundred, one) || r.whole.Exponent() < 0 && resembles(r.whole, one, one))
	areSmall := r.weights.line != nil && 2*count(weighted, func(c *line) bool { return r.factor(c).rough <= topRating }) > len(r.criteria)
	fitsUnder := func(top float64) bool {
		return r.scores.highest().rough <= top || 2*r.scores.fractions > r.scores.of(numeric)
	}
	arePoints := hasTotals && some(r.across, func(l *line) bool { return l.is(label.Ceilings) }) && fitsUnder(topMark)
	areRatings := arePoints || fitsUnder(topRating) && (isWeighted || r.scores.fine == 0 || r.hasNamedCorner())
	allTotalled := r.fit.telling >= len(r.alternatives)-flag(r.pughMarks || r.scores.signed > 0) // but for a baseline
	measurements := filter(r.alternatives, func(a alternative) bool { return isMeasurements(a.line) })
	isCounted := len(measurements) > 0 || !isWeighted && some(r.criteria, isMeasurements)
	isMixed := r.scores.of(text|measure|spoilt) > 0 || len(r.musts) > len(r.criteria)
	isAmongRows := r.weights.line != nil && r.weights.line.isRow && r.weightsEvidence() == good
	return when(r.cornerEvidence() > 0, fair+when(r.cornerSaysCriterion(), weak)) +
		when(isWeighted, weak+when(r.weights.areDeclared(), weak)) +
		when(areShares || areSmall && r.weights.areDeclared(), weak) +
		when(hasTotals && isWeighted && !r.ignoresWeights(), weak+when(r.fit.isBorneOut(), fair)) +
		when(hasTotals && r.totals.IsWeighted(), good) +
		when(areRatings, weak+when(allTotalled && !isWeighted && r.cornerEvidence() == 0, fair)) -
		when(!fitsUnder(topMark), fair) -
		when(isCounted && !r.cornerSaysCriterion(), fair) -
		when(len(r.alternatives)-len(measurements) < 2 && !some(measurements, r.isVouched), fair) -
		when(isMixed && !isWeighted && !hasTotals, fair) -
		when(r.weights.exists() && !isWeighted && !hasTotals, strong) - // "High" and "Low" were never meant to be added up
		when(isAmongRows && !r.fit.isBorneOut(), fair) // as in a list of properties
}

// confidenceOfTie is for a grid that reads equally well either way round. Unless
// it has weights and totals, that is worth telling only to one who expects a matrix.
func confidenceOfTie(readings ...*reading) Confidence {
	isScored := func(l *line) bool { return !l.leading && !l.isBookkeeping() && l.own.of(score) >= 2 }
	switch s := readings[0].sheet; {
	case some(readings, func(r *reading) bool {
		return r.weights.areDeclared() && r.totals != nil && r.confidence(false) == Sure
	}):
		return Sure
	case count(s.rows, isScored) >= 2 && count(s.columns, isScored) >= 2 && s.mayBeMeant(false):
		return Possible
	}
	return None
}

// comparesNothing knows the tables of numbers that have no alternatives: the
// scorecard of one thing, statistics or targets, a pairwise comparison, and a table with no header.
func (r *reading) comparesNothing(isTotalled bool) bool {
	const figures = label.Bound | label.Statistic | label.Rescaled
	isFigure := func(l *line) bool { return l.Is(figures, label.Score) }
	doubted := filter(r.alternatives, func(a alternative) bool { return a.facts == nil && (!isTotalled || !r.isVouched(a)) })
	describing := count(doubted, func(a alternative) bool { return a.Says(label.Statistic) || a.IsScore() && !a.IsRaw() })
	areFigures := count(doubted, func(a alternative) bool { return isFigure(a.line) }) == len(r.alternatives) ||
		!r.weights.exists() && every(r.criteria, isFigure)

	names := map[string]bool{}
	for _, row := range r.rows {
		id, _, _ := strings.Cut(row.name, ":")
		names[id] = id != ""
	}
	same := count(r.columns, func(c *line) bool { return names[c.name] && !c.is(label.Totals) })
	isPairwise := same > 2 && 2*same > len(r.rows)

	isNumber := func(c *grid.Cell) bool { return c.Text == string(c.Digits) || c.Percent }
	isHeadless := every(r.grid.Header[1:], isNumber) && r.corner.name != "" && !r.hasNamedCorner()
	isRubric := !r.scores.mostly(score) && every(r.alternatives, func(a alternative) bool { return isNumber(a.heading) })
	return describing == 1 || isRubric || areFigures || isPairwise || isHeadless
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
