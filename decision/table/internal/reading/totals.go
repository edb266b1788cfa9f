package reading

import (
	"math/big"
	"slices"
	"strings"

	"github.com/shopspring/decimal"

	"github.com/deliberate/deliberate"
	"github.com/deliberate/deliberate/decision/table/internal/label"
	"github.com/deliberate/deliberate/internal/exact"
	"github.com/deliberate/deliberate/internal/prose"
	"github.com/deliberate/deliberate/internal/ranking"
)

// value returns the total of alternative j. Only a sum is sure to be exact.
func (f formula) value(j int) decimal.Decimal {
	const places = 12
	if f.scale == ScaleSum { // the divisor is a power of ten
		return f.sums[j].Mul(one.DivRound(f.divisor, 2))
	}
	return f.sums[j].DivRound(f.divisor, places)
}

// copyTotals works out the totals, and holds the printed ones against them.
func (t *transcript) copyTotals() {
	totals := make([]Total, len(t.alternatives))
	for j := range t.alternatives {
		if totals[j].Alternative = t.Alternatives[j]; t.totals != nil {
			t.checkPrinted(j)
		}
	}
	if !t.isSound() {
		return
	}
	f := t.formula
	if t.totals != nil && !t.weights.exists() && t.lacksWeights() {
		t.complain(t.totals.heading, deliberate.CodeRequired, "the totals under %s are neither the sums nor the means of the scores, "+
			`so the weights are missing; add a "Weight" row or column, or write them as in "Cost (25%%)"`, prose.Quote(t.totals.name))
		return
	}
	for i, c := range t.criteria {
		if t.Criteria[i].Worth = t.worthOf(c, t.Criteria[i].Weight, f); f.plain {
			t.Criteria[i].Weight = one
		} else if f.scale == ScaleSum {
			t.Criteria[i].Weight = formula{scale: ScaleSum, sums: []decimal.Decimal{t.factor(c).Decimal}, divisor: f.divisor}.value(0)
		}
	}
	for j, rank := range ranks(f.sums) {
		totals[j].Rank, totals[j].Value = rank, f.value(j)
		if printed := f.printed[j]; printed != nil {
			at := t.totalOf(t.alternatives[j])
			totals[j].Printed, totals[j].Wrong = decimal.NewNullDecimal(printed.Decimal), !agrees(printed.Decimal, f.sums[j], f.divisor)
			totals[j].Line, totals[j].Column = at.Line, at.Column
		}
	}
	fit := f.fit()
	t.Totals, t.Scale, t.AddsUp = totals, f.scale, fit.addsUp()
	if f.note != "" {
		t.note("%s", f.note)
	}
	if fit.right < fit.telling {
		t.diagnose(fit)
		t.noteChangedOrder()
	}
}

func (t *transcript) worthOf(c *line, weight decimal.Decimal, f formula) decimal.Decimal {
	if t.points {
		for _, a := range t.alternatives {
			if outOf := c.at(a.line).OutOf; outOf != "" {
				return t.notation.read(outOf).Decimal
			}
		}
	}
	switch {
	case f.plain && t.points: // as written, it is the denominator
		return t.factor(c).Decimal
	case f.plain:
		return weight
	}
	return decimal.Decimal{}
}

func ranks(values []decimal.Decimal) []int {
	return ranking.Of(values, func(a, b decimal.Decimal) int { return b.Cmp(a) })
}

func (t *transcript) checkPrinted(j int) {
	c, what := t.printedTotal(t.alternatives[j]), Subject{Noun: "total", Of: t.Alternatives[j]}
	switch {
	case c.is(absent), !t.isReadable(c, what):
	case c.is(sentence) && tally.MatchString(c.Text) || !strings.ContainsAny(c.Text, "0123456789"):
		t.note("No total is printed for %s: %s is not one.", prose.Quote(what.Of), c)
	case !t.isKnown(t.alternatives[j]): // it may be a range, or "15 + ?"
	case !c.is(numeric) || c.IsWorked():
		t.complain(c.Cell, deliberate.CodeMalformed, "%s is %s; write one number, or leave it empty", what, t.totalOf(t.alternatives[j]))
	}
}

// lacksWeights reports whether the totals of a table without weights were made
// with some. One that agrees by chance must not get the others called wrong.
func (r *reading) lacksWeights() bool {
	switch fit := r.formula.fit(); {
	case fit.right == fit.telling:
		return false
	case r.totals.IsWeighted():
		return r.formula.scale != ScaleSum || 2*fit.right <= fit.telling
	case r.totals.Says(label.Sum):
		return fit.right == 0
	default:
		return !fit.isBorneOut()
	}
}

// diagnose says what would explain the totals that are wrong.
func (t *transcript) diagnose(chosen fit) {
	if !t.weights.exists() || t.formula.plain {
		return
	}
	if t.roundingExplains() {
		t.note("The weights may have been saved rounded, as 42%% is for 5/12, which would explain the totals that are off; save them with more digits.")
	}
	if chosen.right > 0 || chosen.isClose() {
		return
	}
	if plain := (formula{ScaleSum, t.sums(false), one, true, "", t.formula.printed}).fit(); plain.right == plain.telling {
		t.note("The printed totals are the plain sums of the scores: they ignore the weights.")
		return
	}
	for _, f := range t.formulas() {
		if (f.scale == ScaleMean || f.scale == ScalePercent) && f.fit().isClose() {
			values := make([]string, len(f.sums))
			for j := range values {
				values[j] = exact.String(f.value(j).Round(2))
			}
			t.note("The printed totals look as if meant on the %s scale, where the right ones are %s.", f.scale, listOf(values))
			return
		}
	}
}

// roundingExplains reports whether the weights are shares that nobody would
// choose, and every total would be right if each were off by half a unit.
func (r *reading) roundingExplains() bool {
	isChosen := func(c *line) bool { return new(big.Int).Rem(r.factor(c).coefficient, big.NewInt(5)).Sign() == 0 }
	areShares := r.percentWeights || r.whole.LessThan(decimal.New(2, 0)) || isWhole(r.whole.Decimal)
	if !areShares || count(r.criteria, isChosen) == len(r.criteria) {
		return false
	}
	finest := halfUnit(decimal.New(1, min(r.whole.Exponent(), 0)))
	if r.whole.Exponent() == -1 && r.whole.LessThan(decimal.New(2, 0)) { // tenths are chosen too
		return false
	}
	f, plain := r.formula, r.sums(false)
	for j, printed := range f.printed {
		if printed != nil {
			slack := halfUnit(printed.Decimal).Mul(f.divisor).Add(plain[j].Abs().Mul(finest))
			if printed.Mul(f.divisor).Sub(f.sums[j]).Abs().GreaterThan(slack) {
				return false
			}
		}
	}
	return true
}

// noteChangedOrder compares the order of the printed totals with their order once corrected.
func (t *transcript) noteChangedOrder() {
	totals := slices.DeleteFunc(slices.Clone(t.Totals), func(total Total) bool { return !total.Printed.Valid })
	printed, right := make([]decimal.Decimal, len(totals)), make([]decimal.Decimal, len(totals))
	for j, total := range totals {
		printed[j], right[j] = total.Printed.Decimal, total.Value
	}
	before, after := ranks(printed), ranks(right)
	leaders := func(ranks []int) string {
		var names []string
		for j, rank := range ranks {
			if rank == 1 {
				names = append(names, prose.Quote(totals[j].Alternative))
			}
		}
		if len(names) > 1 {
			return "a tie of " + listOf(names)
		}
		return names[0]
	}
	switch {
	case leaders(before) != leaders(after):
		t.note("The corrected totals change the order and the winner, from %s to %s.", leaders(before), leaders(after))
	case !slices.Equal(before, after):
		t.note("The corrected totals change the order, though not the first place.")
	}
}
