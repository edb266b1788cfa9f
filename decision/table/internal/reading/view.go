package reading

import "github.com/deliberate/deliberate/decision/table/internal/label"

// A Layout is the way round that a matrix lies.
type Layout string

// The layouts.
const (
	CriteriaInRows    Layout = "criteria-in-rows"
	CriteriaInColumns Layout = "criteria-in-columns"
)

// A view is a sheet that lies one way round.
type view struct {
	*sheet
	layout Layout
	// along are the lines that run the way of criteria, musts and totals, and
	// across those that run the way of alternatives and weights.
	along, across           []*line
	directions, worst, best *line // or nil
}

func (s *sheet) view(layout Layout) *view {
	v := &view{sheet: s, layout: layout, along: s.rows, across: s.columns}
	if layout == CriteriaInColumns {
		v.along, v.across = s.columns, s.rows
	}
	v.directions = find(v.across, v.holdsDirections)
	v.worst, v.best = v.ends()
	return v
}

// isMeasured reports whether each criterion is in a unit of its own, so that nothing adds up.
func (v *view) isMeasured() bool { return v.directions != nil || v.worst != nil }

// holdsDirections takes words such as "cost" and "max" under any heading but a
// category's. Under one that speaks of directions, some may be other words.
func (v *view) holdsDirections(l *line) bool {
	if l.own.of(numeric) > 0 || l.is(label.Groups) && !l.MayBeDirections() {
		return false
	}
	directions := count(v.along, func(c *line) bool { return c.at(l).is(text) && label.Parse(c.at(l).Text).Direction() != 0 })
	others := l.own.of(text|attempt) - directions
	if l.MayBeDirections() {
		return directions >= max(others, 1) || others > 0 && l.Subject() == "direction"
	}
	return directions > 1 && others == 0
}

// ends returns the lines of each criterion's worst and best value, or neither.
// With a total of its own, or with nothing left to compare, "Best" is an alternative.
func (v *view) ends() (worst, best *line) {
	totals := find(v.along, func(l *line) bool { return l.is(label.Totals) && l.isSum() })
	untotalled := filter(v.across, func(l *line) bool { return l.isScored() && (totals == nil || !l.at(totals).is(numeric)) })
	worst = find(untotalled, func(l *line) bool { return l.is(label.Worsts) })
	best = find(untotalled, func(l *line) bool { return l.is(label.Bests) })
	others := count(v.across, func(l *line) bool { return l.isScored() && !l.is(label.Weights, label.Worsts, label.Bests) })
	if worst == nil || best == nil || others < 2 {
		return nil, nil
	}
	return worst, best
}
