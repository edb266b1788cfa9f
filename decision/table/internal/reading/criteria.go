package reading

import "github.com/deliberate/deliberate/decision/table/internal/label"

// findCriteria sorts the lines that run their way into criteria, musts and the rest.
func (r *reading) findCriteria() {
	crossing := filter(r.across, func(l *line) bool {
		isAside := l.isBookkeeping() || l.is(label.Remarks) && !l.isScored()
		return !r.isSetting(l) && !l.leading && (!isAside || r.hasTotal(l))
	})
	if scored := filter(crossing, (*line).hasScores); len(scored) >= 2 {
		crossing = scored
	}
	weightsAreUsual := 2*count(r.along, r.hasWeight) >= count(r.along, (*line).mayBeScores)-1 && r.weights.exists()
	var peers census
	for _, l := range r.along {
		c := candidate{l, l.census(crossing), peers, r.weightOf(l), weightsAreUsual, r.hasWeight(l) && l.IsWord()}
		switch {
		case l == r.totals:
		case r.isMust(l, c.cells):
			r.musts = append(r.musts, l)
		case !l.leading && r.isCriterion(c):
			r.criteria = append(r.criteria, l)
			peers.add(c.cells)
		}
	}
	r.dropGroups(crossing)
}

func (r *reading) isCriterion(c candidate) bool {
	hasDirection := r.directions != nil && !c.at(r.directions).is(absent)
	switch {
	case hasDirection, r.worst != nil && c.at(r.worst).is(numeric):
		return true
	case r.hasWeight(c.line) && c.is(label.Totals, label.Subtotals):
		return r.isMember(c) && !r.sumsUpOthers(c)
	case r.hasWeight(c.line):
		return c.isRow || !r.followsTotals(c.line) || c.cells.mostly(attempt)
	case r.followsTotals(c.line), r.weights.exists() && c.IsWeighted():
		return false
	}
	return r.isMember(c)
}

// followsTotals reports whether l comes after totals that close the table.
func (r *reading) followsTotals(l *line) bool {
	return r.totals != nil && len(r.criteria) > 0 && r.criteria[0].index < r.totals.index && r.totals.index < l.index
}
