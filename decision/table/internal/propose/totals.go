package propose

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/shopspring/decimal"

	"github.com/deliberate/deliberate"
	"github.com/deliberate/deliberate/decision/table/internal/grid"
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
	if last := v.along[len(v.along)-1]; v.fixed {
		return []*line{either(v.grid.ByFormulas || last.heading.Source == "**RATING**", last, nil)}
	}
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
	if d.fixed || len(d.criteria) == 0 {
		return d.fixed
	}
	var printed Cells
	for _, a := range sample(d.alternatives) {
		a.products, a.facts = nil, cmp.Or(a.products, a.facts) // any weighted score is unlike the scores, so these come last
		printed = append(printed, d.totalOf(a))
	}
	isUnlike, isLast := printed.isUnlike(d.scores), l.index > d.criteria[len(d.criteria)-1].index
	isWholeWeight := weight.rough() == 100 || isWhole(weight.rough()) && resembles(d.weights.sum(d.criteria), weight.rough()) && len(d.criteria) > 1
	isSum := isWholeWeight || d.isSumOfWeights(weight) && len(d.criteria) > 1
	switch {
	case fit.right < fit.telling && d.closesGroup(l, d.criteria):
		return false
	case l.is(label.Totals) && weight.Is(Numeric):
		isMost := weight.rough() > d.weights.Weights.top() && len(d.criteria) > 1
		return isLast && (isWholeWeight || isMost && (isUnlike || isSum && fit.isBorneOut() || fit.isProof() && fit.proven == fit.telling))
	case l.is(label.Totals): // among criteria that have no weights, "Rating" is one of them
		return l.isSum() || d.weights.exists() || !some(d.along, func(c *line) bool { return c.index > l.index && c.is(label.Name) && c.isScored() })
	case weight.Is(Numeric) && !isWholeWeight && (!isSum || !isUnlike || isWhole(2*factor(weight))): // 25%, 25% and 50%
		return false
	}
	// Like the scores and with nothing else to go by, it is a criterion even if it adds up.
	isHinted := l.name == "" || l.MayBeTotal() && !some(d.criteria, (*line).MayBeTotal)
	isInTable := d.weights.line != nil || d.weights.Name == namesName // weights nearby were sought only for the criteria
	lacksWeight := isInTable && !weight.Is(Numeric) && count(d.criteria, d.hasWeight) == len(d.criteria)
	clues := flag(isUnlike) + flag(isUnlike && d.pugh) + flag(isHinted) + 2*flag(l.IsWeighted()) + flag(isSum) + flag(isWholeWeight && (isUnlike || weight.rough() > 2)) + flag(lacksWeight)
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
		fit := fitOf(chosen.printed, d.sums, whole(d.sums)/chosen.printed.sum())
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

// tally matches counts of marks: "+5 / -1", "5+, 1-" or "3/1/2".
var tally = lazy.Regexp(`^\+?\d+ ?[/,] ?[−–-]\d|^\+\d+(?: ?/ ?|, )\d|^\d+ ?\+[ ,/]|^\+\d+ +[−–-]\d|^\d+ ?/ ?\d+ ?/ ?\d`)

// printedTotal returns the total of a as one number, if it can be, or the second
// one in its cell. It reads "6 + 3 = 9" as 9, but "9 / 25 = 0.36" as 9 out of 25,
// and a tally as words.
func (d *draft) printedTotal(a alternative, second bool) Cell {
	c := d.totalOf(a)
	at := strings.LastIndexByte(c.Text, '=')
	switch inner, bracketed := numeral.Bracketed(c.Text); {
	case c.Is(Empty), d.formula.ownScale:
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
	// A line with a weight and scores like the others' may be a criterion, whatever it is called.
	isOpen := func(c *line) bool { return c != nil && d.hasWeight(c) && c.stated == 0 }
	for _, c := range d.criteria {
		isOverall := !d.weights.exists() && c.stated == 0 && c.Says(label.Summary|label.Sum) && c.MayBeTotal()
		if (c.sumsUp() && isOpen(c) || isOverall) && !f.fit.addsUp() {
			d.doubt(c.heading, c.String()+" may sum up other criteria", c.asCriterion(), new(c.asIgnored()))
		} else if own := d.Criteria[0].Scores; c == d.criteria[0] && !c.isRow && c.stated == 0 && l == nil && !d.hasWeight(c) && own.areRanks() && own.ascend() {
			d.doubt(c.heading, c.String()+" may only number the rows", c.asCriterion(), new(c.asIgnored()))
		}
	}
	if isOpen(l) && f.fit.right < f.fit.telling && !isWhole(d.weights.of(l).rough()) && !f.printed.isUnlike(d.scores) {
		d.doubt(l.heading, l.String()+" may be a criterion", l.asIgnored(), new(l.asCriterion()))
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
	// A spreadsheet makes no slips in adding up, so it may count in a way that was not understood.
	computed := each(f.printed, func(c Cell) Cell { return either(c.Computed, c, Cell{}) })
	if fit := fitOf(computed, either(f.Plain, d.plainSums, d.sums), f.divisor); fit.right < fit.telling && !f.ownScale && d.weights.firmness != stated {
		leaders := filter(sample(d.alternatives), func(a alternative) bool { return d.totalOf(a).rough() == f.printed.top() })
		d.doubtUnless(leaders, l.heading, "the formulas of "+l.String()+" are not the weights times the scores, and put "+grid.Quoted(each(leaders, alternative.title))+
			" first; mend them or any number that is stored as text, or state what they reverse or skip", l.asIgnored())
	}
	if !l.is(label.Totals) && !l.IsWeighted() && !d.fixed {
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

// doubtLaterTotal is for a line such as "Final score", after bonuses, that has another leader than the totals.
func (d *draft) doubtLaterTotal(l *line) {
	alternatives := sample(d.alternatives)
	printed := Cells(each(alternatives, func(a alternative) Cell { return l.over([]*line{a.line, cmp.Or(a.products, a.line)}).first(Numeric) }))
	leader := func(s Cells) int { return slices.IndexFunc(s, func(c Cell) bool { return c.rough() >= s.top() }) }
	isTotal := l.is(label.Totals) || l.Says(label.Summary|label.Sum) && !l.Says(label.Burden) || l.MayBeTotal() && l.index > d.totals.index+1
	between := filter(d.along, func(c *line) bool { return d.totals.index < c.index && c.index < l.index })
	isAdjusted := every(alternatives, func(a alternative) bool { // by a little, or by the lines between
		later, total := l.at(a.line).rough(), d.totalOf(a).rough()
		return resembles(later, total) || same(math.Abs(later-total), math.Abs(a.over(between).sum()))
	})
	unchanged := count(alternatives, func(a alternative) bool {
		return l.at(a.line).rough() > topRating && l.at(a.line).rough() == d.totalOf(a).rough()
	})
	if isAdjusted = isAdjusted || unchanged > 0; !isTotal && (!isAdjusted || l.isBookkeeping()) || !printed.all(Numeric) || l.IsRaw() || fitOf(printed, d.plainSums, 1).isProof() && d.weights.exists() {
		return
	}
	if j, first := leader(printed), leader(d.formula.printed); j >= 0 && first >= 0 && printed[first].rough() < printed[j].rough() {
		reason := l.String() + " puts " + prose.Quote(alternatives[j].title()) + " first; give what it adds a weight and scores"
		d.doubtUnless(alternatives[j:j+1], l.heading, reason, l.asIgnored())
	}
}
