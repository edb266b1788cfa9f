package reading

import "github.com/deliberate/deliberate/decision/table/internal/label"

// findCriteria sorts the lines that run their way into criteria, musts and the rest.
func (r *reading) findCriteria() {
	crossing := filter(r.across, func(l *line) bool { return !r.isSetting(l) && !l.leading })
	if scored := filter(crossing, func(l *line) bool { return l.hasScores() && (!l.isBookkeeping() || r.hasTotal(l)) }); len(scored) >= 2 {
		crossing = scored
	}
	weightsAreUsual := count(r.along, r.hasWeight) >= 2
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
	switch {
	case r.directions != nil && !c.at(r.directions).is(absent):
		return true
	case r.hasWeight(c.line):
		return !c.is(label.Totals, label.Subtotals) || r.isMember(c) && !r.sumsUpOthers(c)
	}
	return !r.followsTotals(c.line) && r.isMember(c)
}

// followsTotals reports whether l comes after totals that close the table.
func (r *reading) followsTotals(l *line) bool {
	closes := r.totals != nil && len(r.criteria) > 0 && r.criteria[0].index < r.totals.index
	return closes && r.totals.index < l.index
}
