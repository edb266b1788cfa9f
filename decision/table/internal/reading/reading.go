package reading

import "slices"

// A reading is a view with its weights and totals chosen, and what follows from that.
type reading struct {
	*view
	weights weighting
	totals  *line // or nil

	criteria, musts []*line
	alternatives    []alternative
	explained       int // lines that follow from the alternatives

	scores census
	whole  *number // the sum of the weights, as written
	// How the numbers are written.
	pughMarks, percentWeights, slashedProducts, points bool

	formula        formula
	fit            fit
	ignoresWeights bool
	evidence       int
}

func (v *view) read(weights weighting, totals *line) *reading {
	r := &reading{view: v, weights: weights, totals: totals}
	r.findCriteria()
	r.whole = newNumber(r.sumOfWeights(r.criteria), sound)
	r.findAlternatives()
	r.settle()
	return r
}

// settle works out what follows from the roles.
func (r *reading) settle() {
	for _, a := range r.alternatives {
		r.scores.add(a.scores)
	}
	r.pughMarks, r.percentWeights = r.scores.isPugh() && !r.isMeasured(), r.weightsArePercent()
	r.slashedProducts = r.slashesHoldProducts()
	r.points = r.arePoints()
	for j, a := range r.alternatives {
		r.alternatives[j].isBaseline = r.isBaseline(a)
	}
	if r.scores.cells > 0 {
		r.formula, r.fit = r.chooseFormula()
	}
	r.ignoresWeights = r.totalsArePlainSums()
	r.evidence = r.weigh()
}

// isSetting reports whether l says something of each criterion, and so is no alternative.
func (r *reading) isSetting(l *line) bool {
	return slices.Contains([]*line{r.weights.line, r.directions, r.worst, r.best}, l)
}

// totalOf prefers the total under the weighted scores: where there are two,
// the other is the plain sum. Without totals it is an empty cell.
func (r *reading) totalOf(a alternative) cell {
	for _, l := range [...]*line{a.products, a.line, a.facts} {
		if r.totals != nil && l != nil && !r.totals.at(l).is(absent) {
			return r.totals.at(l)
		}
	}
	return blank(a.heading)
}

func (r *reading) hasTotal(l *line) bool { return r.totalOf(alternative{line: l}).is(numeric) }
