package propose

import (
	"slices"

	"github.com/deliberate/deliberate/decision/table/internal/label"
	"github.com/deliberate/deliberate/decision/table/internal/numeral"
)

// findSettings finds the lines that give each criterion its direction, its range or its group.
func (v *view) findSettings() {
	lines := filter(v.across, func(l *line) bool { return !l.isStated(ignored | anAlternative | theWeights) })
	v.directions = find(lines, holdsDirections)
	v.findGroupLines(lines)
	worst, best := find(lines, func(l *line) bool { return l.is(label.Worsts) }), find(lines, func(l *line) bool { return l.is(label.Bests) })
	// With nothing left to compare, they are alternatives.
	if worst != nil && best != nil && count(lines, func(l *line) bool { return l.isScored() && !l.IsWeight() }) >= 4 {
		v.worst, v.best = worst, best
	}
}

// holdsDirections takes words such as "cost" and "max" under any heading but a
// category's. Under one that speaks of directions, some may be other words.
func holdsDirections(l *line) bool {
	words := filter(sample(l.cells), func(c Cell) bool { return c.Cell != l.heading && c.Is(Text|attempt) })
	directions := count(words, func(c Cell) bool { return c.Is(Text) && label.Parse(c.Text).Direction() != "" })
	if l.MayBeDirections() { // 1 and -1 are refused, and so not taken for scores
		return 2*directions >= max(len(words), 1) || l.own.bounds() == bounds{-1, 1}
	}
	return directions > 1 && directions == len(words) && !l.is(label.Groups)
}

// isDirected reports whether each criterion is in a unit of its own, so that nothing adds up.
func (v *view) isDirected() bool { return v.directions != nil || v.worst != nil }

func (v *view) isSetting(l *line) bool {
	return slices.Contains([]*line{v.directions, v.worst, v.best, v.groupNames, v.groupWeights}, l)
}

// mayBeAlternatives returns the lines that are left, once weights and settings are set aside.
func (d *draft) mayBeAlternatives() []*line {
	return filter(d.across, func(l *line) bool { return !l.leading && !d.isSetting(l) && l != d.weights.line && !d.isSecondSet(l) })
}

// findCriteria sorts the lines that run their way into criteria, musts, groups and the rest.
func (d *draft) findCriteria() {
	d.crossing = d.mayBeAlternatives()
	if scored := filter(d.crossing, (*line).hasScores); len(scored) >= 2 {
		d.crossing = scored
	}
	weightsAreUsual := count(d.along, d.hasWeight) >= 2
	var section string // the last title, until scores follow
	var lines []*line  // criteria, and what heads or sums up their groups
	for _, l := range d.along {
		if l == d.totals || l.isStated(ignored) || d.isTotalAgain(l, lines) {
			continue
		}
		if l.stated == 0 && d.hasWeight(l) && l.own.of(Text) == 0 && l.own.of(Bare) > 1 { // as most are
			lines, section = append(lines, l), ""
			continue
		}
		own := l.over(d.crossing)
		isTitle := own.all(Empty) && !l.isFiller() && !d.closes(lines, l)
		switch {
		case d.isMust(l, own, section):
			d.musts = append(d.musts, l)
		case isTitle:
			lines, section = append(lines, l), l.name
		case l.isStated(aCriterion), d.hasWeight(l), l.is(label.Subtotals):
			lines = append(lines, l)
		case d.closes(lines, l), weightsAreUsual && d.sumsUpSome(l, lines):
		case d.isUnweightedCriterion(l, own, weightsAreUsual):
			lines, section = append(lines, l), ""
		}
	}
	heads, tails := d.headsIn(lines)
	d.gather(lines, heads, tails)
}

// closes reports whether the totals stand between the criteria and l.
func (d *draft) closes(criteria []*line, l *line) bool {
	return d.totals != nil && len(criteria) > 0 && criteria[0].index < d.totals.index && d.totals.index < l.index
}

// isUnweightedCriterion is for a line with no weight. Where the others have one, any odd heading rules it out.
func (d *draft) isUnweightedCriterion(l *line, own Cells, weightsAreUsual bool) bool {
	isPlain := l.is(label.Name, label.Measurements)
	switch {
	case l.leading, l.isFiller() && own.all(Absent|Zero|Mark), l.sumsUp(), l.isBookkeeping():
		return false
	case weightsAreUsual && d.isForInformation(l, own):
		return false
	case own.mostly(Answer) && !own.mostly(graded):
		return false
	case d.holdsText(l, own): // which is common in a column, but in a row only among rows with weights
		return l.isRow && isPlain && !weightsAreUsual
	}
	return isPlain || !weightsAreUsual && !l.Says(label.Rescaled)
}

// isForInformation reports dates, or prices where a weight is not merely forgotten: there
// is no place for one, a dash stands in it, or the totals or the other weights would show its lack.
func (d *draft) isForInformation(l *line, own Cells) bool {
	w := d.weights
	lacksNoWeight := w.line == nil || w.of(l).Is(Dash|StandIn) || d.totals != nil || isWhole(w.sum(filter(sample(d.along), d.hasWeight)))
	return own.mostly(Spoilt) && own[0].Kind != numeral.Error || (own.mostly(Measure) || own.top() > topMark) && lacksNoWeight
}

// sumsUp reports whether the heading of l is for a sum of other lines, or for the most that can be had.
func (l *line) sumsUp() bool {
	return l.is(label.Subtotals) || l.is(label.Totals) && l.isSum() || l.is(label.Ceilings) && !l.IsWord()
}

// holdsText reports whether the cells of l are words, though a few may look like scores.
func (s *namedGrid) holdsText(l *line, own Cells) bool {
	scores := own.of(Rating | Span)
	hasMarks := func(row *line) bool { return row.own.of(Mark|Dash) > max(row.own.of(Bare)-1, 1) }
	if own.of(Mark) > 0 && some(sample(s.rows), hasMarks) { // elsewhere S and D are grades, as A and B are
		scores += own.of(Mark)
	}
	if l.Says(label.Remark | label.Verdict) { // under which "1-5" is a scale
		return 2*(scores-own.of(Span)) <= len(own)-own.of(Absent)
	}
	hasWords := own.of(Sentence|Phrase) > scores || scores == 0 && own.of(Text) > 0
	hasLongUnits := own.mostly(Phrase) && label.IsUnit(own[0].Unit) // "9 € per month"
	return hasWords && !own.mostly(Rating|Quantity|Span|Spoilt) && !hasLongUnits
}
