package propose

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/shopspring/decimal"

	"github.com/deliberate/deliberate/decision/table/internal/grid"
	"github.com/deliberate/deliberate/decision/table/internal/label"
	"github.com/deliberate/deliberate/internal/prose"
)

// A formula is one way in which totals may follow from scores: each is its sum over the divisor.
type formula struct {
	Formula
	divisor  float64
	note     string
	second   bool  // the totals are the second numbers of their cells
	ownScale bool  // they are in proportion to the sums, and cannot be checked further
	printed  Cells // of a sample of the alternatives; with no value where it cannot be checked
	fit      fit
}

// A fit is how well a formula explains the printed totals.
type fit struct {
	// telling leaves out the 0 of a baseline, which agrees with any weights on any scale.
	telling, right, proven int
	near                   int // not proven, but close
}

func fitOf(printed Cells, sums []float64, divisor float64) (s fit) {
	hasBaseline := false
	for j, c := range printed {
		total := sums[j] / divisor
		switch {
		case c.Value == nil:
			continue
		case c.rough() == 0 && same(total, 0):
			hasBaseline = true
			continue
		}
		s.telling, s.right, s.proven = s.telling+1, s.right+flag(c.Value.rounds(total)), s.proven+flag(c.Value.proves(total))
		s.near += flag(!c.Value.proves(total) && resembles(c.rough(), total))
	}
	if hasBaseline && s.right == 1 && divisor != 1 { // most means of Pugh marks round to one digit
		s.right = s.proven
	}
	return s
}

// fitInProportion is fitOf for totals on any scale.
func fitInProportion(printed Cells, sums []float64) fit {
	return fitOf(printed, sums, whole(sums)/printed.sum())
}

// points is 100 if every total is right. One that is close counts half.
func (s fit) points() int { return 50 * (2*s.proven + s.near) / max(s.telling, 2) }

func (s fit) isBorneOut() bool { return s.right > 0 && 2*s.right >= s.telling }

func (s fit) isProof() bool { return s.isBorneOut() && s.points() > 50 }

func (s fit) isClose() bool { return s.telling > 0 && s.proven+s.near == s.telling }

func (s fit) addsUp() bool { return s.isBorneOut() || s.isClose() }

// chooseFormula takes the first of the formulas, unless another gives more of
// the printed totals, and at least half of them.
func (d *draft) chooseFormula() {
	d.formula = formula{Formula: Formula{Scale: "sum"}, divisor: 1}
	if len(d.scores) == 0 {
		return
	}
	d.findScoreForms()
	all := d.formulas()
	chosen := all[0]
	for _, f := range all {
		if f.fit.right > chosen.fit.right && f.fit.isBorneOut() {
			chosen = f
		}
	}
	if at := slices.IndexFunc(all, func(f formula) bool { return f.fit.isClose() }); chosen.fit.right == 0 && at >= 0 && d.weights.exists() {
		if all[at].Scale == "sum" { // the author's way of adding up, with a slip in each total
			chosen = all[at]
		} else { // totals that come close on some scale speak for the reading all the same
			chosen.fit = fit{telling: all[at].fit.telling, near: all[at].fit.telling}
			d.Excuse = "The printed totals look as if meant on the " + all[at].Scale + " scale, where the right ones are " +
				grid.List(prose.Each(d.sums, func(sum float64) string { return trim(math.Round(100*sum/all[at].divisor) / 100) })) + "."
		}
	}
	if !chosen.fit.addsUp() && d.totals != nil && d.totals.tellsScale() && chosen.printed.all(Bare) {
		// As under "Total (out of 10)", if they are in proportion to the sums.
		fit := fitInProportion(chosen.printed, d.sums)
		if chosen.ownScale = fit.telling > 1 && fit.proven == fit.telling; chosen.ownScale {
			chosen.fit, chosen.note = fit, "The printed totals are on a scale of their own, and in proportion to the right ones."
		}
	}
	if d.formula = chosen; d.weights.line != nil && !some(d.criteria, d.hasWeight) { // weights in words explain nothing
		d.formula.fit = fit{}
	}
}

// tellsScale reports whether the heading of some totals may say that they are on a scale of their own.
func (l *line) tellsScale() bool {
	return strings.ContainsAny(l.name, "([0123456789") || l.Says(label.Rescaled)
}

// trim prints x without the noise of its arithmetic.
func trim(x float64) string { return strconv.FormatFloat(math.Round(x*1e9)/1e9, 'f', -1, 64) }

// findScoreForms sees how the scores are written, and adds up a sample of the alternatives.
func (d *draft) findScoreForms() {
	d.pugh = d.scores.isPugh() && !d.isDirected()
	areRelative := d.pugh || d.scores.of(signed) > 0
	for j := range d.alternatives {
		d.alternatives[j].isBaseline = areRelative && d.isBaseline(d.alternatives[j])
	}
	products, seconds := 0, map[float64]bool{}
	for k, c := range d.scores {
		if c.Is(Fraction) {
			products, seconds[c.Value.Upper.rough] = products+flag(d.isProduct(c.Value.Upper, c, d.criterionOf(k))), true
		}
	}
	d.slashed = d.weights.exists() && len(seconds) > 1 && 4*products > 3*d.scores.of(Fraction)
	if d.totals != nil {
		d.sums, d.plainSums = d.addUp(d.shares)
	}
}

// addUp returns the weighted and the plain sums of a sample of the alternatives. The latter is NaN where a score is missing.
func (d *draft) addUp(shares []float64) (sums, plainSums []float64) {
	n := len(sample(d.alternatives))
	sums, plainSums = make([]float64, n), make([]float64, n)
	for i, share := range shares {
		for j := range n {
			c := d.scoreOf(i, &d.alternatives[j])
			sums[j], plainSums[j] = sums[j]+share*c.rough(), plainSums[j]+either(c.Is(Numeric|Mark), c.rough(), math.NaN())
		}
	}
	return sums, plainSums
}

// formulas lists the ways of adding up that could be the author's, the likelier first.
func (d *draft) formulas() (all []formula) {
	var printed, seconds Cells
	for j := range d.sums {
		first, second := d.printedTotal(d.alternatives[j], false), d.printedTotal(d.alternatives[j], true)
		if !first.Is(Numeric) || math.IsNaN(d.plainSums[j]) {
			first.Value, second.Value = nil, nil
		}
		printed, seconds = append(printed, first), append(seconds, second)
	}
	// As in "4 (9)"; then the brackets are meant, right or wrong.
	isSecond := d.weights.exists() && len(seconds) > 0 && seconds.all(Numeric) && !slices.Equal(printed, seconds)
	fitBetter := fitOf(seconds, d.sums, 1).right > fitOf(printed, d.sums, 1).right
	if isSecond = isSecond && (fitBetter || fitOf(printed, d.plainSums, 1).isBorneOut()); isSecond {
		printed = seconds
	}
	add := func(f Formula, divisor float64, note string) {
		if sums := either(f.Plain, d.plainSums, d.sums); divisor > 0 {
			all = append(all, formula{f, divisor, note, isSecond, false, printed, fitOf(printed, sums, divisor)})
		}
	}
	const alreadyWeighted = "The scores are already weighted, and the printed totals are their plain sums, so they are not weighted again."
	whole, w := whole(d.shares), d.weights
	if w.exists() && (d.arePoints() || every(d.alternatives, func(a alternative) bool { return a.IsWeighted() }) && d.lookWeighted()) {
		add(Formula{Scale: "sum", Plain: true}, 1, alreadyWeighted)
		return all
	}
	add(Formula{Scale: "sum"}, 1, "")
	add(Formula{Scale: "mean"}, whole, "")
	for _, top := range d.tops() {
		add(Formula{Scale: "percent", Top: decimal.NewFromFloat(top)}, whole*top/100, "")
	}
	if !w.exists() || d.totals == nil {
		return all
	}
	if w.Percent {
		add(Formula{Scale: "sum", Shift: 2}, 0.01, "The printed totals count each percentage as a whole number, so the weights do too.")
	}
	if w.Name == namesName && !some(d.criteria, (*line).hasMarkedWeight) || d.lookWeighted() { // "Cost (10)" may be the most points to be had
		add(Formula{Scale: "sum", Plain: true}, 1, alreadyWeighted)
	}
	if a := d.alternatives[0]; a.products != nil {
		if multiple, _ := d.productEvidence(a.products, a.line); multiple == 10 || multiple == 100 {
			add(Formula{Scale: "sum", Shift: int32(math.Round(math.Log10(multiple)))}, 1/multiple, "The weighted scores are scaled up, so the weights are too.")
		}
	}
	if n := float64(len(d.criteria)); fitOf(printed, d.sums, n).isProof() { // so rare a habit takes more proof
		add(Formula{Scale: "per-criterion"}, n, "The printed totals are divided by the number of criteria.")
	}
	return all
}

// tops returns what the top score may be: the scores' denominator, or else the
// highest score, or the top of the usual scale that holds it.
func (d *draft) tops() []float64 {
	if c := d.scores.first(Fraction); c.Value != nil && !d.slashed {
		return []float64{c.Value.Upper.rough}
	}
	top := d.scores.top()
	return []float64{top, usualTop(top), max(usualTop(top), 5)}
}

// arePoints reports whether the scores read "16/20" and "4/5", and the weights
// or the totals show each denominator to be its criterion's share of the points.
func (d *draft) arePoints() bool {
	if d.slashed || d.scores.of(Fraction) == 0 || d.scores.of(Fraction) < d.scores.of(Numeric) {
		return false
	}
	whole, areWeights, distinct := 0.0, true, map[float64]bool{}
	for i, c := range d.criteria {
		outOf := d.outOf(c).rough()
		whole, areWeights, distinct[outOf] = whole+outOf, areWeights && outOf == factor(d.weights.Weights[i]), true
	}
	addUp := !d.weights.exists() && some(d.alternatives, func(a alternative) bool {
		return d.totalOf(a).Is(Fraction) && same(d.totalOf(a).Value.Upper.rough, whole)
	})
	return len(distinct) > 1 && (areWeights || addUp)
}

// outOf returns the first denominator among the scores of a criterion, or its weight.
func (d *draft) outOf(criterion *line) Cell {
	if c := criterion.over(d.linesOfAlternatives()).first(Fraction); c.Value != nil {
		return d.derive(c.Cell, string(c.Upper))
	}
	return d.weights.of(criterion)
}

// criterionOf returns the place of the criterion to which d.scores[k] belongs.
func (d *draft) criterionOf(k int) int { return k % len(sample(d.criteria)) }

// lookLikePoints reports whether no score exceeds its weight, and they are no ratings.
func (d *draft) lookLikePoints() bool {
	reached := map[float64]bool{}
	for k, c := range d.scores {
		weight := factor(d.weights.Weights[d.criterionOf(k)])
		if c.rough() > weight {
			return false
		} else if c.rough() == weight {
			reached[weight] = true
		}
	}
	return d.scores.top() > topRating || len(reached) >= 2 && !d.scores.areRatings()
}

// lookWeighted reports whether the scores are points, or each weight times a
// rating. Plain ratings are neither, so totals that merely forget the weights are still wrong.
func (d *draft) lookWeighted() bool {
	const topPughMark = 2
	areProducts := !d.scores.areRatings() || d.scores.of(signed) > 0 && d.scores.top() > topPughMark
	for k, c := range d.scores {
		isRatingTimes := func(weight float64) bool {
			halves := 2 * c.rough() / weight
			return c.rough() == 0 || same(halves, math.Round(halves)) && math.Abs(halves) <= 2*topRating
		}
		i := d.criterionOf(k)
		areProducts = areProducts && (isRatingTimes(d.shares[i]) || isRatingTimes(factor(d.weights.Weights[i])))
	}
	return areProducts || d.lookLikePoints()
}
