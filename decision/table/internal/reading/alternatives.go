package reading

import "github.com/deliberate/deliberate/decision/table/internal/label"

// Arithmetic is looked for between so many lines, and tried on so many criteria.
// Nobody lays out more by hand, and it keeps the work linear.
const (
	mostRelated = 256
	mostTried   = 32
)

// An alternative is a line of scores, with the lines that go with it.
type alternative struct {
	*line
	scores   census
	facts    *line // what was scored, if the name stands over that
	products *line // its weighted scores
	// isBaseline is set where its blanks and dashes are zeros.
	isBaseline bool
}

func (r *reading) linesOfAlternatives() []*line {
	lines := make([]*line, len(r.alternatives))
	for j, a := range r.alternatives {
		lines[j] = a.line
	}
	return lines
}

// findAlternatives sorts the lines that run their way into alternatives, the
// lines that go with them, and the rest.
func (r *reading) findAlternatives() {
	all := r.pair(filter(r.across, func(l *line) bool { return !r.isSetting(l) && !l.leading }))
	totalsAreUsual := count(all, func(a alternative) bool { return r.totalOf(a).is(numeric) }) >= 2
	var peers census
	for i, a := range all {
		c := candidate{a.line, a.scores, peers, r.totalOf(a), totalsAreUsual, r.isVouched(a)}
		switch {
		case a.facts == nil && (r.isBound(c, all) || r.isDerived(c, all[i+1:])):
			r.explained += flag(c.Says(label.Rescaled))
		case a.facts != nil, r.isMember(c):
			r.alternatives = append(r.alternatives, a)
			peers.add(a.scores)
		}
	}
}

func (r *reading) isVouched(a alternative) bool {
	return r.weights.exists() && a.IsWord() && r.totalOf(a).is(numeric)
}

func (r *reading) tried() []*line { return r.criteria[:min(len(r.criteria), mostTried)] }
