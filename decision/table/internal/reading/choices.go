package reading

import (
	"context"
	"slices"

	"github.com/deliberate/deliberate/decision/table/internal/label"
)

// mostRivals is how many lines are tried as the weights, and as the totals.
const mostRivals = 4

// readings returns every reading of v that is worth comparing.
func (v *view) readings(ctx context.Context, sources func() []source) (all []*reading) {
	weightings := v.weightings()
	sample := v.sample(weightings)
	for _, w := range weightings {
		for _, totals := range v.totalsLines(w) {
			if ctx.Err() != nil {
				return nil
			}
			r := sample.read(w, totals)
			if all = append(all, r); !w.exists() && len(r.alternatives) > 0 {
				all = append(all, r.withNearbyWeights(sources())...)
			}
		}
	}
	return all
}

// sample returns v with only its first and last alternatives, if it has many.
// They tell as much as all would, and so only the best reading costs a full pass.
// A line that may be the weights is kept wherever it stands.
func (v *view) sample(weightings []weighting) *view {
	const first, last = 32, 8
	if len(v.across) <= first+last {
		return v
	}
	sample := *v
	from, to := v.across[first].index, v.across[len(v.across)-last].index
	sample.across = filter(v.across, func(l *line) bool {
		return l.index < from || l.index >= to || slices.Contains(weightings, weighting{line: l})
	})
	return &sample
}

// weightings lists where the weights may stand. What a table calls its weights
// is no guess, so totals that forget them cannot argue them away.
func (v *view) weightings() (all []weighting) {
	hasNameWeight := func(l *line) bool { return l.named.Weight != "" && l.own.of(attempt) > 0 }
	mostHaveOne := 2*count(v.across, hasNameWeight) > len(v.across)
	for _, l := range v.across {
		// Among "Cost (3)" and "Size (2)", "Weight (5)" is one more criterion.
		isCriterion := hasNameWeight(l) && mostHaveOne
		if l.IsWeight() && l.own.mostly(rating) && !isCriterion {
			all = append(all, weighting{line: l})
		}
	}
	all = all[:min(len(all), mostRivals)]
	isHeaded, named := len(all) > 0, filter(v.along, hasNameWeight)
	marked := count(named, (*line).hasMarkedWeight)
	if marked >= 2 || len(named) > 0 && !isHeaded {
		all = append(all, weighting{inNames: true})
	}
	if isHeaded || marked >= 2 && 2*marked > count(v.along, (*line).mayBeScores) {
		return all
	}
	scored := filter(v.across, func(l *line) bool { return l.mayBeScores() && l != v.worst && l != v.best })
	for i, l := range scored {
		if i == 0 || i == len(scored)-1 && l.MayBeWeight() {
			all = append(all, weighting{line: l})
		}
	}
	if inWords := find(v.across, (*line).IsWeight); inWords != nil {
		all = append(all, weighting{line: inWords})
	}
	return append(all, weighting{})
}

// totalsLines lists where the totals may stand: nowhere, under a heading that
// means totals, or in the last line of numbers that has any other name.
func (v *view) totalsLines(w weighting) []*line {
	all := []*line{nil}
	if v.isMeasured() {
		return all
	}
	scored := filter(v.along, func(l *line) bool {
		return l.isScored() && !l.isBookkeeping() && !l.is(label.Remarks, label.Ceilings, label.Subtotals)
	})
	named := slices.DeleteFunc(scored, func(l *line) bool { return l.is(label.Totals) })
	headed := filter(v.along, func(l *line) bool {
		// Among criteria that have no weights, "Rating" is one of them.
		isLast := len(named) == 0 || l.index > last(named).index
		mayBe := l.isSum() || w.exists() || isLast
		return l.is(label.Totals) && mayBe && l.own.of(empty) < l.own.cells
	})
	all = append(all, headed[max(len(headed)-mostRivals, 0):]...)
	if len(named) > 2 {
		all = append(all, last(named))
	}
	return all
}
