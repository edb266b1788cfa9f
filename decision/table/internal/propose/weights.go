package propose

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/deliberate/deliberate/decision/table/internal/label"
	"github.com/deliberate/deliberate/internal/prose"
)

// A firmness is how surely something is the weights.
type firmness int

const (
	guessed   firmness = iota - 2 // only printed totals can show it
	plausible                     // they can, and otherwise it is a rival
	noWeights
	likely // it is taken, and having none is a rival
	declared
	stated
)

// What a Statement calls no weights, and those in the names of the criteria.
const noneName, namesName = "none", "names"

// A weighting is one place where the weights may stand. The zero weighting is none.
type weighting struct {
	Weighting
	firmness firmness
	line     *line // or nil
	cells    map[*line]Cell
	// others are the sets that stand near the table, and table tells those of one table.
	others []weighting
	table  *namedGrid
}

func (w weighting) exists() bool { return w.line != nil || w.cells != nil }

// of returns the cell that holds the weight of c, which may be empty.
func (w weighting) of(c *line) Cell {
	if w.line != nil {
		return c.at(w.line)
	}
	return cmp.Or(w.cells[c], blank(c.heading))
}

func (w weighting) over(criteria []*line) Cells { return each(criteria, w.of) }

func (d *draft) hasWeight(c *line) bool { return d.weights.of(c).Is(Numeric) }

// factor returns a weight as it is written, or 1.
func factor(w Cell) float64 {
	switch {
	case !w.Is(Numeric):
		return 1
	case w.Is(Fraction) && w.Value.Upper.rough > 0:
		return w.rough() / w.Value.Upper.rough
	}
	return w.rough()
}

func (w weighting) sum(criteria []*line) float64 {
	return sum(criteria, func(c *line) float64 { return factor(w.of(c)) })
}

// headsWeights reports whether l is called the weights, in so many words.
func (l *line) headsWeights() bool {
	isOwn := l.MayBeWeight() && (l.Says(label.Importance) || !l.isRow || l.own.of(Marked) > 0 || strings.HasSuffix(l.name, "weights"))
	return l.IsWeight() || isOwn || l.heading.Group != "" && label.Parse(l.heading.Group).IsWeight()
}

func (l *line) speaksOfWeights() bool {
	return l.IsWeight() || l.MayBeWeight() || l.Says(label.Priority|label.Importance) || strings.HasSuffix(l.name, "?") || l.isStated(theWeights)
}

func (l *line) isGroupWeight() bool { return l.MayBeWeight() && l.Says(label.Group) }

// hasMarkedWeight reports whether the name of l has a weight that can be nothing else.
func (l *line) hasMarkedWeight() bool { return l.named.Weight != "" && !l.named.Plain }

func inLine(l *line, f firmness) weighting {
	return weighting{Weighting: Weighting{Name: l.id(), Where: l.String(), Headed: l.Mentions(label.Percent)}, firmness: f, line: l}
}

// statedWeights returns those that the user has named, if the table has them.
func (v *view) statedWeights() (w weighting, ok bool) {
	switch l, name := find(v.across, func(l *line) bool { return l.isStated(theWeights) }), prose.Fold(v.stated.Weights); {
	case name == noneName:
		w, ok = weighting{Weighting: Weighting{Name: noneName}}, true
	case name == namesName && v.inNames().exists():
		w, ok = v.inNames(), true
	case l != nil && l != v.groupWeights:
		w, ok = inLine(l, stated), true
	}
	w.firmness = either(ok, stated, noWeights)
	return w, ok
}

// weightings lists where the weights may stand. What a table calls its weights
// is no guess, so totals that forget them cannot argue them away.
func (v *view) weightings() (all []weighting) {
	const most = 8
	if w, ok := v.statedWeights(); ok {
		return []weighting{w}
	}
	names := v.inNames()
	lines := filter(v.across, func(l *line) bool { return !l.leading && !v.isSetting(l) && !l.own.mostly(Answer) && l.stated == 0 })
	if all = v.headedWeights(lines); len(all) > 0 {
		names.firmness = guessed
	} else if w := v.ofGroups(); w.exists() && names.firmness < declared {
		return []weighting{w}
	}
	if names.exists() {
		all = append(all, names)
	}
	if !some(all, func(w weighting) bool { return w.firmness == declared }) {
		all = append(v.unheadedWeights(lines), all...)
		return append(all[:min(len(all), most)], weighting{})
	}
	return all[:min(len(all), most)]
}

// headedWeights returns the lines that are called weights, and the further sets that follow them.
func (v *view) headedWeights(lines []*line) (all []weighting) {
	// Among "Cost (3)" and "Size (2)", "Weight (5)" is one more criterion.
	areCriteria := 2*count(v.across, func(l *line) bool { return l.named.Weight != "" }) > len(v.across)
	for _, l := range filter(lines, func(l *line) bool { return !areCriteria || l.named.Weight == "" }) {
		isFurther := len(all) > 0 && (l.MayBeWeight() || v.sharesAgain(l, all[len(all)-1].line))
		if (l.headsWeights() || isFurther) && l.own.of(Rating) > l.own.of(Measure) && !l.own.isPugh() {
			all = append(all, inLine(l, declared))
		}
	}
	return all
}

// sharesAgain reports whether l comes next after shares and adds up as they do, in numbers unlike the last alternative's.
func (v *view) sharesAgain(l, shares *line) bool {
	if l.index != shares.index+1 {
		return false
	}
	criteria := filter(sample(v.along), func(c *line) bool { return c.at(shares).Is(Bare) && !c.is(label.Totals, label.Subtotals) })
	own, others := l.over(criteria), filter(v.across, (*line).mayBeScores)
	return len(others) > 3 && isWhole(own.sum()) && same(own.sum(), shares.over(criteria).sum()) && own.isUnlike(others[len(others)-1].over(criteria))
}

func (v *view) likelyCriteria() []*line {
	return filter(sample(v.along), func(c *line) bool { return c.isScored() && !c.is(label.Totals, label.Subtotals) })
}

// unheadedWeights returns the lines that could be weights under another name: the first
// of the numbers, the last, those that speak of importance, and each of a run of percentages.
func (v *view) unheadedWeights(lines []*line) (all []weighting) {
	first, scored := find(lines, (*line).mayBeScores), filter(v.across, (*line).mayBeScores)
	for _, l := range lines {
		isFirst, isLast := l == first, len(scored) > 2 && l == scored[len(scored)-1]
		isFurther := len(all) > 0 && all[len(all)-1].firmness == declared && l.own.mostly(Marked)
		if !isFirst && !isLast && !isFurther && !l.speaksOfWeights() || len(all) > mostSampled {
			continue
		}
		others := filter(sample(scored), func(other *line) bool { return other != l })
		if f := v.firmnessOf(l, others, isFirst || isFurther); f > guessed || isFirst && !l.is(label.Measurements, label.Ceilings) {
			all = append(all, inLine(l, f))
		}
	}
	return all
}

// firmnessOf weighs three signs: the heading of l speaks of weights, its numbers add up to the
// whole, and they are written otherwise than those of the other lines.
func (v *view) firmnessOf(l *line, others []*line, isFirst bool) firmness {
	criteria := v.likelyCriteria()
	own, scores := l.over(criteria), slices.Concat(each(others, func(other *line) Cells { return other.over(criteria) })...)
	if n := len(own) - 1; n > 1 && isWhole(own[n].rough()) && isWhole(own[:n].sum()) { // their sum, beside totals under any name
		own = own[:n]
	}
	arePlain := len(own) > 1 && own.all(Bare) && own.of(signed) == 0
	areShares, isHeaded := arePlain && isWhole(own.sum()), l.speaksOfWeights()
	isMarked := own.mostly(Marked) && count(others, func(other *line) bool { return other.own.of(Marked) == 0 }) >= min(len(others), 2)
	areFactors := isFirst && own.areRatings() && every(own, func(c Cell) bool { return c.Times })
	standsOut := arePlain && len(others) > 1 && (areShares && own.isUnlike(scores[:len(own)]) || scores.of(Mark|signed) > scores.of(Bare)-scores.of(signed))
	switch {
	case l.IsWeight() && l.own.of(Text) > 0: // in words, with no legend
		return likely
	case !l.mayBeScores(), l.is(label.Measurements, label.Ceilings):
		return guessed
	case isMarked && (areShares || areFactors || l.name == ""), isHeaded && (isMarked || areShares || own.mostly(graded)):
		return declared
	case isHeaded && (isFirst || l.IsWord() || standsOut), isFirst && standsOut:
		return likely
	case isHeaded, standsOut && !areShares, isFirst && areShares:
		return plausible
	}
	return guessed
}

// ofGroups returns the weights of groups whose criteria have none, and so count alike.
func (v *view) ofGroups() weighting {
	w := weighting{Weighting: Weighting{Name: namesName, Where: "the names of the groups"}, firmness: declared, cells: map[*line]Cell{}}
	if v.groupWeights != nil {
		w.Weighting = inLine(v.groupWeights, declared).Weighting
		return w
	}
	weighted := map[string]bool{}
	for _, l := range sample(v.along) {
		if name, weight := v.groupOf(l); weight.Is(Numeric) {
			weighted[name] = true
		} else if l.hasMarkedWeight() && l.own.all(Empty) {
			weighted[l.name] = true
		}
	}
	return either(len(weighted) < 2, weighting{}, w)
}

// inNames tells "Cost (25%)" from "Uptime 99%" by the other names.
func (v *view) inNames() weighting {
	w := weighting{Weighting: Weighting{Name: namesName, Where: "the names of the criteria"}, firmness: guessed, cells: map[*line]Cell{}}
	named := filter(v.along, func(l *line) bool {
		return l.named.Weight != "" && !l.is(label.Totals) || l.hasMarkedWeight() && !l.isSum()
	})
	for _, l := range named {
		w.cells[l] = l.nameWeight
	}
	named = filter(named, func(l *line) bool { return l.own.of(attempt|Dash) > 0 })
	marks, weights := count(named, (*line).hasMarkedWeight), w.over(named)
	isPercent := some(weights, func(c Cell) bool { return c.Percent })
	areMost := 2*len(named) >= count(v.along, func(l *line) bool { return l.mayBeScores() && !l.is(label.Totals) })
	switch {
	case len(named) == 0:
		return weighting{}
	case marks >= 2, marks == 1 && (areMost || !isPercent), areMost && len(named) > 1 && (!isPercent || weights.sum() <= 110):
		w.firmness = declared
	}
	return w
}

// weightsHold reports whether the draft bears out weights that nothing else does.
func (d *draft) weightsHold() bool {
	w, fit := d.weights, d.formula.fit
	isAlternative := w.line != nil && d.totals != nil && d.totals.at(w.line).Is(Numeric) && !d.isSumOfWeights(d.totals.at(w.line))
	switch {
	case !w.exists(), w.firmness >= declared && (!isAlternative || w.line == d.candidates[0].line):
		return true
	case isAlternative, w.Weights.of(signed) > 0:
		return false
	}
	// Totals that are all a little off show it too, if it is the one line that has none.
	standsApart := w.line != nil && d.totals != nil && d.totals.at(w.line).Is(Absent) && w.Weights.areRatings() && len(d.criteria) > 3
	return w.firmness == likely || fit.addsUp() && (fit.right > 0 || standsApart)
}

// isSumOfWeights reports whether c is that, as a number, a percentage or its fraction.
func (d *draft) isSumOfWeights(c Cell) bool {
	sum := d.weights.sum(d.criteria)
	return c.Is(Numeric) && some([]float64{sum, 100 * sum, sum / 100}, c.Value.proves)
}

func (d *draft) weightsAreShares() bool {
	weights := d.weights.over(d.criteria)
	return weights.all(Rating) && weights.of(signed) == 0 && (isWhole(d.weights.sum(d.criteria)) || d.weights.Relative || weights.mostly(Marked|Fraction))
}

// weightsAtEdge is false for weights that stand among the alternatives, as in a list of properties.
func (d *draft) weightsAtEdge() bool {
	l, n := d.weights.line, len(d.alternatives)
	return l == nil || n == 0 || l.index < d.alternatives[0].index || l.index > d.alternatives[n-1].index
}

// restCountOnce reports whether a criterion with no weight counts once, as it does beside "Shade (×2)".
func (d *draft) restCountOnce() bool {
	weighted := d.weights.over(filter(d.criteria, d.hasWeight))
	areFactors := every(weighted, func(c Cell) bool { return c.Times })
	if d.weights.Name == namesName {
		return areFactors || !d.weights.Percent && (len(weighted) == 1 || d.formula.fit.isProof())
	}
	return len(weighted) > 0 && areFactors && d.formula.fit.isProof()
}

// settle says how w is written, and returns each criterion's weight in a sum.
func (d *draft) settle(w *weighting) []float64 {
	w.Weights = w.over(d.criteria)
	// Under "Weight (%)", 0.25 and 0.75 are fractions all the same.
	w.Percent = w.Headed && w.sum(d.criteria) > 2 || some(w.Weights, func(c Cell) bool { return c.Is(Numeric) && c.Percent })
	isWeighted := len(d.groups) > 0 && every(d.groups, func(g group) bool { return g.Weight.Is(Numeric) })
	addUpToGroups := every(d.groups, func(g group) bool { return same(w.sum(g.members), factor(g.Weight)) })
	w.Relative = isWeighted && !isWhole(w.sum(d.criteria)) && !addUpToGroups
	within := map[*line]float64{} // what one unit of a relative weight is worth
	for _, g := range d.groups {
		unit := factor(g.Weight) / w.sum(g.members) / math.Pow10(2*flag(g.Weight.Is(Numeric) && g.Weight.Percent))
		for _, c := range g.members {
			within[c] = unit
		}
	}
	return each(d.criteria, func(c *line) float64 {
		if unit, ok := within[c]; ok && w.Relative {
			return factor(w.of(c)) * unit
		}
		return factor(w.of(c)) / math.Pow10(2*flag(w.Percent))
	})
}

// whole returns the sum of shares.
func whole(shares []float64) float64 {
	return sum(shares, func(share float64) float64 { return share })
}

// isSecondSet reports whether l is headed as weights, beside those in use. One
// word after them may as well be the name of an alternative.
func (d *draft) isSecondSet(l *line) bool {
	at := slices.IndexFunc(d.candidates, func(w weighting) bool { return w.line == l && w.firmness == declared })
	return at == 0 || at > 0 && (len(l.Words()) > 1 || l.heading.Group != "" || l.own.mostly(Marked) || !l.MayBeWeight())
}

// repeatsWeights reports whether w is the weights in use, on another scale.
func (d *draft) repeatsWeights(w weighting) bool {
	return d.weights.exists() && isProportional(d.settle(&w), d.shares)
}

// isProportional reports whether two sets of weights are one on different scales, rounding aside.
func isProportional(a, b []float64) bool {
	sumA, sumB := whole(a), whole(b)
	for i := range a {
		if math.Abs(a[i]/sumA-b[i]/sumB) > 0.0051 {
			return false
		}
	}
	return true
}

// copyWeights takes the weights in use and any further sets, and doubts the rest.
func (d *draft) copyWeights() {
	w, addsUp := d.weights, d.formula.fit.addsUp()
	if d.Statement.Weights = cmp.Or(w.Name, noneName); w.exists() {
		d.Weightings = []Weighting{w.Weighting}
	}
	if w.Weights.of(Empty) > 0 && (d.restCountOnce() || w.Relative && w.Weights.all(Empty)) {
		d.note("The criteria with no weight of their own count once.")
		for i, c := range w.Weights {
			if c.Is(Empty) {
				w.Weights[i] = d.derive(c.Cell, "1")
			}
		}
	}
	if w.exists() && w.Name != namesName && !d.given && (w.line == nil || !w.line.IsWeight()) {
		d.note("The weights are taken from %s.", w.Where)
	}
	taken := Statement{Weights: d.Statement.Weights}
	for _, other := range slices.Concat(d.candidates, w.others) {
		isSet := other.firmness == declared && (other.line != nil && d.isSecondSet(other.line) || other.table != nil && other.table == w.table)
		switch {
		case other.Name == w.Name, w.firmness == stated:
		case other.exists() && isProportional(d.settle(&other), d.shares):
		case isSet && w.firmness == declared && other.over(d.criteria).all(Rating) && (!addsUp || d.takeTotalsOf(other)):
			d.Weightings, d.Equals, d.Statement.Weights, d.used[other.line] = append(d.Weightings, other.Weighting), true, "", true
		case !addsUp && other.firmness != guessed && (other.firmness != noWeights || w.firmness == likely):
			name := cmp.Or(other.Name, noneName)
			d.doubt(d.corner.heading, cmp.Or(other.Where, w.Where)+" may or may not hold the weights", taken, &Statement{Weights: name})
		}
	}
	if d.Equals {
		d.warn("There are %d sets of weights. A verdict holds for each, and a check uses %s.", len(d.Weightings), w.Where)
	}
}

// takeTotalsOf reports whether w has a line of totals too, so that those in use do not single out their weights.
func (d *draft) takeTotalsOf(w weighting) bool {
	sums, _ := d.addUp(d.settle(&w))
	alternatives := d.linesOfAlternatives()
	l := find(filter(d.along, func(l *line) bool { return l != d.totals && !d.hasWeight(l) }), func(l *line) bool {
		printed := l.over(alternatives)
		return printed.all(Bare) && fitInProportion(printed, sums).proven == len(sums)
	})
	d.used[l] = true
	return l != nil
}

// noteSumOfWeights tells of weights that miss 100%, or their own printed sum.
func (d *draft) noteSumOfWeights() {
	w := d.weights
	sum, unit := trim(w.sum(d.criteria)), strings.Repeat("%", flag(w.Percent))
	switch {
	case !w.exists(), w.Relative:
	case d.totals != nil && w.line != nil && w.of(d.totals).Is(Bare) && !d.isSumOfWeights(w.of(d.totals)):
		d.warn("The weights add up to %s%s, not to the %s that is printed.", sum, unit, w.of(d.totals).Name())
	case w.Percent && sum != "100":
		d.note("The weights add up to %s%%, not 100%%.", sum)
	}
}
