package propose

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/deliberate/deliberate/decision/table/internal/grid"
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

// weightings lists where the weights may stand. What a table calls its weights
// is no guess, so totals that forget them cannot argue them away.
func (v *view) weightings() (all []weighting) {
	const most = 8
	names, given := v.inNames(), prose.Fold(v.stated.Weights)
	lines := filter(v.across, func(l *line) bool {
		return !l.leading && !v.isSetting(l) && !l.own.mostly(Answer) && !l.isStated(ignored|anAlternative)
	})
	switch l := find(v.across, func(l *line) bool { return l.isStated(theWeights) }); {
	case given == noneName:
		return []weighting{{Weighting: Weighting{Name: noneName}, firmness: stated}}
	case given == namesName && names.exists():
		names.firmness = stated
		return []weighting{names}
	case l != nil && l != v.groupWeights:
		return []weighting{inLine(l, stated)}
	case v.fixed:
		return each(filter(v.across, v.holdsFixedWeights), func(l *line) weighting { return inLine(l, declared) })
	}
	// Among "Cost (3)" and "Size (2)", "Weight (5)" is one more criterion.
	areCriteria := 2*count(v.across, func(l *line) bool { return l.named.Weight != "" }) > len(v.across)
	for _, l := range lines {
		isHeaded := l.headsWeights() || len(all) > 0 && (l.MayBeWeight() || v.sharesAgain(l, all[len(all)-1].line))
		if isHeaded && l.own.of(Rating) > l.own.of(Measure) && len(all) < most && (!areCriteria || l.named.Weight == "") {
			all = append(all, inLine(l, declared))
		}
	}
	if len(all) > 0 {
		names.firmness = guessed
	} else if names.firmness < declared {
		if w := v.ofGroups(); w.exists() {
			return []weighting{w}
		}
	}
	if names.exists() {
		all = append(all, names)
	}
	if some(all, func(w weighting) bool { return w.firmness == declared }) {
		return all
	}
	first := find(lines, (*line).mayBeScores)
	for _, l := range lines {
		f := v.firmnessOf(l, l == first)
		if (f != guessed || l == first && !l.is(label.Measurements, label.Ceilings)) && len(all) < most {
			all = append(all, inLine(l, f))
		}
		if l == first && f == declared && len(all) < most { // another person's may follow
			first = find(lines, func(next *line) bool { return next.index > l.index && next.own.mostly(Marked) })
		}
	}
	return append(all, weighting{})
}

func (v *view) holdsFixedWeights(l *line) bool { return l == v.across[0] || l.heading.Group != "" }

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

// sharesAgain reports whether l comes next after shares and adds up as they do, in numbers unlike the last alternative's.
func (v *view) sharesAgain(l, shares *line) bool {
	if l.index != shares.index+1 {
		return false
	}
	criteria := filter(sample(v.along), func(c *line) bool { return c.at(shares).Is(Bare) && !c.is(label.Totals, label.Subtotals) })
	own, others := l.over(criteria), filter(v.across, (*line).mayBeScores)
	return len(others) > 3 && isWhole(own.sum()) && same(own.sum(), shares.over(criteria).sum()) && own.isUnlike(others[len(others)-1].over(criteria))
}

// firmnessOf is for a line that is not headed as weights, or does not hold numbers.
func (v *view) firmnessOf(l *line, isFirst bool) firmness {
	if !isFirst && !l.speaksOfWeights() {
		return guessed
	}
	own := l.over(filter(v.along, func(c *line) bool { return c.isScored() && !c.is(label.Totals, label.Subtotals) }))
	if n := len(own) - 1; n > 1 && isWhole(own[n].rough()) && isWhole(own[:n].sum()) { // their sum, beside totals under any name
		own = own[:n]
	}
	areShares := len(own) > 1 && own.all(Bare) && own.of(signed) == 0 && isWhole(own.sum())
	others := filter(v.across, func(other *line) bool { return other != l && other.mayBeScores() })
	isMarked := own.mostly(Marked) && count(others, func(other *line) bool { return other.own.of(Marked) == 0 }) >= min(len(others), 2)
	standsOut := len(others) > 1 && own.isUnlike(others[0].own[:max(len(others[0].own)-1, 0)]) // whose last may be a total
	switch {
	case l.IsWeight() && l.own.of(Text) > 0: // in words, with no legend
		return likely
	case !l.mayBeScores(), l.is(label.Measurements, label.Ceilings):
		return guessed
	case isMarked && (areShares || l.name == ""), l.speaksOfWeights() && (isMarked || areShares || own.mostly(graded)):
		return declared
	case l.speaksOfWeights() && (isFirst || l.IsWord()), areShares && standsOut:
		return likely
	case areShares:
		return plausible
	}
	return guessed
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
	return w.firmness == likely || fit.addsUp() && fit.right > 0
}

// isSumOfWeights reports whether c is that, as a number, a percentage or its fraction.
func (d *draft) isSumOfWeights(c Cell) bool {
	sum := d.weights.sum(d.criteria)
	return c.Is(Numeric) && (c.Value.proves(sum) || c.Value.proves(100*sum) || c.Value.proves(sum/100))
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
	if w.exists() && w.Name != namesName && !d.fixed && (w.line == nil || !w.line.IsWeight()) {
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

// doubtWeights is for weights that no totals confirm.
func (d *draft) doubtWeights() {
	w, taken := d.weights, Statement{Weights: cmp.Or(d.weights.Name, noneName)}
	wholes := w.sum(d.criteria) / 100
	tops := d.unevenTops()
	switch told := cmp.Or(d.weightsInWords(), d.near.tellingWeights(d.criteria)); {
	case d.formula.fit.addsUp(), w.firmness == stated:
	case !w.exists() && told != nil && len(w.others) == 0:
		d.doubtUnless(d.unbeaten(), told, prose.Quote(told.Name())+` speaks of weights that could not be read; give them as numbers, under "Weight"`, taken)
	case w.Percent && d.groups == nil && wholes >= 2 && same(wholes, math.Round(wholes)):
		d.doubtUnless(d.unbeaten(), d.corner.heading, "the weights add up to "+trim(100*wholes)+`%, so they may count within groups; name those under "Category"`, taken)
	case w.line != nil && w.line.Says(label.Priority) && !w.line.IsWeight() && w.Weights.areRanks():
		d.doubt(w.line.heading, w.Where+" could be an order, in which 1 counts most; write weights in its place", taken, nil)
	case tops != nil && !d.formula.Plain:
		d.doubtUnless(d.unbeaten(), tops.heading, tops.String()+` gives each criterion a scale of its own; write the scores as in "4/10", on one scale`, tops.asIgnored())
	case w.Relative && d.totals != nil:
		d.doubt(d.totals.heading, "the totals do not show that the weights count within each group", taken, nil)
	case w.exists() && !d.formula.Plain && (d.lookLikePoints() || !d.fixed && !d.scores.areRound() && d.lookWeighted()):
		d.doubt(d.corner.heading, "the scores could be points that hold their weights already", taken, &Statement{Weights: noneName})
	}
}

// unevenTops returns a line such as "Out of" that is left out, though it differs from the weights and between the criteria, or nil.
func (d *draft) unevenTops() *line {
	return find(d.across, func(l *line) bool {
		if !d.weights.exists() || !l.is(label.Ceilings) || d.used[l] || l.stated != 0 {
			return false
		}
		own := l.over(d.criteria)
		return own.all(Bare) && own.bounds().low < own.top() && !isProportional(each(own, Cell.rough), sample(d.shares))
	})
}

// weightsInWords returns the heading of a line such as "Priority" that tells the criteria apart by words, or nil.
func (d *draft) weightsInWords() *grid.Cell {
	for _, l := range d.across {
		isHeaded := l.headsWeights() || l.Says(label.Priority) && l.IsWord()
		if own := l.over(d.criteria); isHeaded && !l.isStated(ignored) && own.mostly(Word) && some(own, func(c Cell) bool { return c.Text != own[0].Text }) {
			return l.heading
		}
	}
	return nil
}

// unbeaten returns the alternatives that have the top rating on every criterion, and so win under any weights.
func (d *draft) unbeaten() (leaders []alternative) {
	tops := each(d.Criteria, func(c Criterion) float64 { return either(isCost(c) || c.Measured, math.NaN(), c.Scores.bounds().high) })
	for j, a := range d.alternatives {
		if slices.EqualFunc(d.Criteria, tops, func(c Criterion, top float64) bool { return c.Scores[j].rough() == top }) {
			leaders = append(leaders, a)
		}
	}
	return leaders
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
