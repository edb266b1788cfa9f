package propose

import (
	"cmp"
	"math"
	"strings"

	"github.com/deliberate/deliberate"
	"github.com/deliberate/deliberate/decision/table/internal/label"
	"github.com/deliberate/deliberate/decision/table/internal/numeral"
	"github.com/deliberate/deliberate/internal/lazy"
	"github.com/deliberate/deliberate/internal/prose"
)

// totalsLines lists where the totals may stand: nowhere, under a heading that
// means totals, or in the last line of numbers that has any other name. If that may
// hold ranks or the totals by other weights, so may the one before it.
func (v *view) totalsLines() []*line {
	const most = 4
	lines := filter(v.along, func(l *line) bool { return l.stated == 0 && !l.leading })
	if v.isDirected() {
		return []*line{nil}
	}
	named := filter(lines, func(l *line) bool {
		return l.isScored() && !l.isBookkeeping() && !l.is(label.Remarks, label.Ceilings, label.Subtotals, label.Totals)
	})
	headed := filter(lines, func(l *line) bool { return l.is(label.Totals) && !l.own.all(Empty) })
	all := append([]*line{nil}, headed[max(len(headed)-most, 0):]...)
	if n := len(named); n > 2 {
		last := named[n-1].own
		mayRank := last.of(pointed) == 0 && last.bounds().low == 1 && last.top() <= float64(len(last))
		hasSets := count(v.candidates, func(w weighting) bool { return w.firmness == declared }) > 1
		all = append(all, named[n-1-flag(n > 3 && (mayRank || hasSets)):]...)
	}
	return all
}

// totalsHold reports whether the line that was tried for the totals is no criterion.
func (d *draft) totalsHold() bool {
	l, fit, weight := d.totals, d.formula.fit, d.weights.of(d.totals)
	if len(d.criteria) == 0 || fit.right < fit.telling && d.closesGroup(l, d.criteria) {
		return false
	}
	var printed Cells
	for _, a := range sample(d.alternatives) {
		a.products, a.facts = nil, cmp.Or(a.products, a.facts) // any weighted score is unlike the scores, so these come last
		printed = append(printed, d.totalOf(a))
	}
	isUnlike, isLast := printed.isUnlike(d.scores), l.index > d.criteria[len(d.criteria)-1].index
	share := weight.rough() * either[float64](d.weights.Percent && weight.Is(pointed), 100, 1) // 1.00 below percentages
	hasAll := share == 100 || isWhole(share) && resembles(d.weights.sum(d.criteria), share) && len(d.criteria) > 1
	hasSum := hasAll || d.isSumOfWeights(weight) && len(d.criteria) > 1
	switch {
	case l.is(label.Totals) && weight.Is(Numeric):
		isMost := weight.rough() > d.weights.Weights.top() && len(d.criteria) > 1
		return isLast && (hasAll || isMost && (isUnlike || hasSum && fit.isBorneOut() || fit.isProof() && fit.proven == fit.telling))
	case l.is(label.Totals): // among criteria that have no weights, "Rating" is one of them
		return l.isSum() || d.weights.exists() || !some(d.along, func(c *line) bool { return c.index > l.index && c.is(label.Name) && c.isScored() })
	case weight.Is(Numeric) && !hasAll && (!hasSum || !isUnlike || isWhole(2*factor(weight))): // 25%, 25% and 50%
		return false
	}
	// Like the scores and with nothing else to go by, it is a criterion even if it adds up.
	isInTable := d.weights.line != nil || d.weights.Name == namesName // weights nearby were sought only for the criteria
	clues := flag(isUnlike) + flag(isUnlike && d.pugh) +
		flag(l.name == "" || l.MayBeTotal() && !some(d.criteria, (*line).MayBeTotal)) + 2*flag(l.IsWeighted()) +
		flag(hasSum) + flag(hasAll && (isUnlike || weight.rough() > 2)) +
		flag(isInTable && !weight.Is(Numeric) && every(d.criteria, d.hasWeight))
	return 50*clues+fit.points() > 100
}

// ignoresWeights reports whether the totals are called raw, or are plain sums, though there are weights.
func (d *draft) ignoresWeights() bool {
	if d.totals == nil || !d.weights.exists() {
		return false
	}
	plain := fitOf(d.formula.printed, d.plainSums, 1)
	isCalledRaw := d.totals.IsRaw() && len(d.totals.Words()) > 1
	return isCalledRaw || plain.isBorneOut() && plain.proven > d.formula.fit.proven
}

// tally matches counts of marks: "+5 / -1", "5+, 1-" or "3/1/2".
var tally = lazy.Regexp(`^\+?\d+ ?[/,] ?[−–-]\d|^\+\d+(?: ?/ ?|, )\d|^\d+ ?\+[ ,/]|^\+\d+ +[−–-]\d|^\d+ ?/ ?\d+ ?/ ?\d`)

// printedTotal returns the total of a as one number, if it can be, or the second
// one in its cell. It reads "6 + 3 = 9" as 9, but "9 / 25 = 0.36" as 9 out of 25,
// and a tally as words.
func (d *draft) printedTotal(a alternative, second bool) Cell {
	c := d.totalOf(a)
	at := strings.LastIndexByte(c.Text, '=')
	switch inner, bracketed := numeral.Bracketed(c.Text); {
	case c.Is(Empty), d.formula.ownScale, c.Is(Mark) && label.Parse(c.Text).Says(label.Baseline):
		return blank(c.Cell)
	case at >= 0 && (c.Kind == numeral.Text || c.Product != ""):
		if working := d.derive(c.Cell, strings.TrimSpace(c.Text[:at])); working.Is(Fraction) {
			return working
		}
		return d.derive(c.Cell, strings.TrimSpace(c.Text[at+1:]))
	case tally().MatchString(c.Text):
		return Cell{Cell: c.Cell, Form: Sentence | Tally}
	case second && bracketed.Kind == numeral.Number:
		return d.derive(c.Cell, inner)
	case second && d.slashed && c.Is(Fraction):
		return d.derive(c.Cell, string(c.Upper))
	}
	return c
}

// judgeTotals says what is amiss with the totals as a whole.
func (d *draft) judgeTotals() {
	f, l := d.formula, d.totals
	if f.note != "" {
		d.note("%s", f.note)
	}
	if f.second {
		d.note("The totals are taken from the brackets, or from after the slash.")
	}
	switch plain := fitOf(f.printed, d.plainSums, 1); {
	case l == nil:
		return
	case !d.weights.exists() && d.weights.firmness != stated && d.lacksWeights():
		d.refuse(l.heading, deliberate.CodeRequired, "the totals under "+prose.Quote(l.name)+" are neither the sums nor the means of the scores, "+
			`so the weights are missing; add a "Weight" row or column, or write them as in "Cost (25%)"`)
	case !d.weights.exists(), f.Plain:
	case d.roundingExplains():
		d.Excuse = "The weights may have been saved rounded, as 42% is for 5/12, which would explain the totals that are off; save them with more digits."
	case f.fit.right == 0 && plain.right == plain.telling:
		d.Excuse = "The printed totals are the plain sums of the scores: they ignore the weights."
	}
	if !l.is(label.Totals) && !l.IsWeighted() && !d.given {
		d.note("The totals are taken from %s.", l)
	}
}

// lacksWeights reports whether the totals of a table without weights were made
// with some. One that agrees by chance must not get the others called wrong.
func (d *draft) lacksWeights() bool {
	switch fit := d.formula.fit; {
	case fit.right == fit.telling:
		return false
	case d.totals.IsWeighted():
		return d.formula.Scale != "sum" || 2*fit.right <= fit.telling
	case d.totals.Says(label.Sum), d.pugh:
		return fit.right == 0
	default:
		return !fit.isBorneOut()
	}
}

// roundingExplains reports whether the weights are shares that nobody would
// choose, and every total would be right if each were off by half a unit.
func (d *draft) roundingExplains() bool {
	whole, f := whole(d.shares), d.formula
	isChosen := func(share float64) bool {
		return same(20*share/math.Round(whole), math.Round(20*share/math.Round(whole)))
	}
	if !resembles(whole, 1) && !isWhole(whole) || every(d.shares, isChosen) {
		return false
	}
	for j, c := range f.printed {
		slack := 0.005 * whole * math.Abs(d.plainSums[j]) / f.divisor
		if c.Value != nil && math.Abs(c.rough()-d.sums[j]/f.divisor) > c.Value.HalfUnit().InexactFloat64()+slack {
			return false
		}
	}
	return true
}
