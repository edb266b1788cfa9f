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
	// With a total of its own, or with nothing left to compare, "Best" is an alternative.
	totals := find(v.along, func(l *line) bool { return l.is(label.Totals) && l.isSum() })
	untotalled := filter(lines, func(l *line) bool {
		return l.is(label.Worsts, label.Bests) && l.isScored() && (totals == nil || !l.at(totals).Is(Numeric))
	})
	worst, best := find(untotalled, func(l *line) bool { return l.is(label.Worsts) }), find(untotalled, func(l *line) bool { return l.is(label.Bests) })
	if worst != nil && best != nil && count(v.across, func(l *line) bool { return l.isScored() && !l.IsWeight() }) >= 4 {
		v.worst, v.best = worst, best
	}
}

// holdsDirections takes words such as "cost" and "max" under any heading but a
// category's. Under one that speaks of directions, some may be other words.
func holdsDirections(l *line) bool {
	words := sample(l.cells)
	if l.MayBeDirections() && l.own.bounds() == (bounds{-1, 1}) && l.own.all(Bare|Empty) { // which is refused, and so not taken for scores
		return true
	}
	if l.own.of(Numeric) > 0 || l.is(label.Groups) && !l.MayBeDirections() {
		return false
	}
	directions := count(words, func(c Cell) bool { return c.Cell != l.heading && c.Is(Text) && label.Parse(c.Text).Direction() != "" })
	others := words.of(Text|attempt) - directions - flag(l.isRow && l.name != "")
	if l.MayBeDirections() {
		return directions >= max(others, 1) || others > 0 && l.Subject() == "direction"
	}
	return directions > 1 && others <= 0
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
	if scored := filter(d.crossing, func(l *line) bool { return l.hasScores() && (!l.isBookkeeping() || d.hasTotal(l)) }); len(scored) >= 2 {
		d.crossing = scored
	}
	weightsAreUsual := count(d.along, d.hasWeight) >= 2
	var section string // the last title, until scores follow
	var lines []*line  // criteria, and what heads or sums up their groups
	for _, l := range d.along {
		if d.isTotalAgain(l, lines) {
			continue
		}
		if l != d.totals && l.stated == 0 && d.hasWeight(l) && l.own.of(Answer|Text) == 0 && l.own.of(Bare) > 1 { // as most are
			lines, section = append(lines, l), ""
			continue
		}
		own := l.over(d.crossing)
		isDirected := d.directions != nil && !l.at(d.directions).Is(Absent) && own.of(attempt) > 0
		mayBeTitle := own.all(Empty) && !l.isFiller() && !l.leading && !d.closes(lines, l)
		if mayBeTitle || own.mostly(score) && own.of(Answer) == 0 {
			section = either(mayBeTitle, l.name, "")
		}
		switch {
		case l == d.totals, l.isStated(ignored):
		case d.isMust(l, own, section):
			d.musts = append(d.musts, l)
		case l.isStated(aCriterion), d.hasWeight(l), isDirected, mayBeTitle, l.is(label.Subtotals):
			lines = append(lines, l)
		case weightsAreUsual && len(lines) > 1 && some(sample(lines[1:]), d.hasWeight) && (d.follows(l, lines) || d.closesGroup(l, lines)): // their sums, under any name
		case !l.leading && !d.closes(lines, l) && d.isUnweightedCriterion(l, own, weightsAreUsual):
			lines = append(lines, l)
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
	isOdd := !l.is(label.Name, label.Measurements) || d.isRemarkOrProduct(l)
	switch {
	case l.isFiller() && every(own, addsNothing), l.sumsUp(), l.isBookkeeping():
		return false
	case weightsAreUsual && own.all(Spoilt|Absent) && own.of(Spoilt) > 0 && own[0].Kind != numeral.Error: // such as dates
		return false
	case weightsAreUsual && (own.mostly(Measure) || own.top() > topMark) && (d.lacksNoWeight() || d.weights.of(l).Is(Dash)): // a price, for information
		return false
	case own.mostly(Answer) && (!own.mostly(graded) || weightsAreUsual || recordsChoice(l)):
		return false
	case d.holdsText(l, own): // which is common in a column, but in a row only among rows with weights
		return l.isRow && !isOdd && (!weightsAreUsual || !d.weights.of(l).Is(Absent))
	}
	isMean := l.Says(label.Rescaled) && l.is(label.Totals)
	return !isOdd || !weightsAreUsual && !isMean
}

func addsNothing(c Cell) bool { return c.Is(Absent) || c.Is(score) && c.rough() == 0 }

// lacksNoWeight reports whether there is no place for one more weight, or the totals or the other weights would show its lack.
func (d *draft) lacksNoWeight() bool {
	return d.weights.line == nil || d.totals != nil || isWhole(d.weights.sum(filter(sample(d.along), d.hasWeight)))
}

// sumsUp reports whether the heading of l is for a sum of other lines, or for the most that can be had.
func (l *line) sumsUp() bool {
	return l.is(label.Subtotals) || l.is(label.Totals) && l.isSum() || l.is(label.Ceilings) && !l.IsWord()
}

// holdsText reports whether the cells of l are words, though a few may look like scores.
func (s *namedGrid) holdsText(l *line, own Cells) bool {
	scores := own.of(Rating | Span)
	hasMarks := func(row *line) bool {
		return row.own.of(Mark|Dash) > max(row.own.of(Bare), 1) || row.own.isPugh() && sample(row.cells).of(Bare) < 2
	}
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
