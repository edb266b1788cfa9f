package table

import (
	"cmp"
	"fmt"
	"math/big"
	"slices"
	"strings"

	"github.com/shopspring/decimal"

	"github.com/deliberate/deliberate"
	"github.com/deliberate/deliberate/decision/table/internal/grid"
	"github.com/deliberate/deliberate/decision/table/internal/propose"
	"github.com/deliberate/deliberate/internal/exact"
	"github.com/deliberate/deliberate/internal/prose"
	"github.com/deliberate/deliberate/internal/ranking"
)

// shares returns each criterion's weight in a sum.
func shares(r propose.Reading, w propose.Weighting) []*big.Rat {
	all, within := make([]*big.Rat, len(r.Criteria)), map[string]*big.Rat{}
	for i, c := range r.Criteria {
		if all[i] = big.NewRat(1, 1); w.Weights != nil {
			all[i] = ratio(w.Weights[i], w.Percent)
		}
		if w.Relative {
			within[c.Group] = new(big.Rat).Add(cmp.Or(within[c.Group], new(big.Rat)), all[i])
		}
	}
	if !w.Relative {
		return all
	}
	for _, g := range r.Groups {
		for i, c := range r.Criteria {
			if c.Group == g.Name && within[g.Name].Sign() != 0 {
				all[i].Mul(all[i], ratio(g.Weight, g.Weight.Percent)).Quo(all[i], within[g.Name])
			}
		}
	}
	return all
}

func (t Table) shares() []*big.Rat {
	if len(t.reading.Weightings) == 0 {
		return shares(t.reading, propose.Weighting{})
	}
	return shares(t.reading, t.reading.Weightings[0])
}

// overOne returns ratios as whole numbers over their least common denominator.
func overOne(ratios []*big.Rat) (numerators []*big.Int, denominator *big.Int) {
	denominator = big.NewInt(1)
	for _, r := range ratios {
		var gcd big.Int
		denominator.Mul(denominator, gcd.Quo(r.Denom(), gcd.GCD(nil, nil, denominator, r.Denom())))
	}
	for _, r := range ratios {
		n := new(big.Int).Quo(denominator, r.Denom())
		numerators = append(numerators, n.Mul(n, r.Num()))
	}
	return numerators, denominator
}

// sums returns Σ weight × score for each alternative. Unlike decimals, it does not allocate for each cell.
func sums(criteria []propose.Criterion, weights []*big.Rat) []*big.Rat {
	numerators, denominator := overOne(weights)
	totals, exponents := make([]big.Int, len(criteria[0].Scores)), make([]int32, len(criteria[0].Scores))
	var term big.Int
	ten := big.NewInt(10)
	for i, c := range criteria {
		for j, score := range c.Scores {
			if score.Value == nil {
				continue
			}
			term.Mul(numerators[i], score.Value.Digits)
			for ; exponents[j] > score.Value.Exponent(); exponents[j]-- {
				totals[j].Mul(&totals[j], ten)
			}
			for e := score.Value.Exponent(); e > exponents[j]; e-- {
				term.Mul(&term, ten)
			}
			totals[j].Add(&totals[j], &term)
		}
	}
	all := make([]*big.Rat, len(totals))
	for j := range totals {
		all[j] = decimal.NewFromBigInt(&totals[j], exponents[j]).Rat()
		all[j].Quo(all[j], new(big.Rat).SetInt(denominator))
	}
	return all
}

// decimalOf is exact if r is a decimal and may be as long, and otherwise rounds it to twelve places.
func decimalOf(r *big.Rat, mayBeLong bool) decimal.Decimal {
	const rounded = 12
	places, isExact := r.FloatPrec()
	if !isExact || !mayBeLong && places > rounded {
		places = rounded
	}
	return exact.Round(r, int32(places))
}

// isKnown reports whether every score of alternative j is one number.
func (r *reader) isKnown(j int) bool {
	return !slices.ContainsFunc(r.reading.Criteria, func(c propose.Criterion) bool { return c.Scores[j].Value == nil || c.Scores[j].Is(propose.Span) })
}

func (r *reader) checkPrinted() {
	for j, a := range r.reading.Alternatives {
		switch c, what := a.Total, (subject{"total", a.Name.Text, ""}); {
		case c.Is(propose.Absent), !r.isReadable(c, what), c.Is(propose.Numeric) && !c.Is(propose.Worked):
		case c.Is(propose.Text) && (c.Is(propose.Tally) || !strings.ContainsAny(c.Text, "0123456789")):
			r.notes = append(r.notes, propose.Note{Text: fmt.Sprintf("No total is printed for %s: %s is not one.", prose.Quote(what.of), c)})
		case r.isKnown(j): // or else it may be a range, or "15 + ?"
			r.complain(c.Cell, deliberate.CodeMalformed, "%s is %s; write one number, or leave it empty", what, c)
		}
	}
}

// addUp works out the weights and the totals, and holds the printed ones against them.
func (r *reader) addUp() {
	f, weights, whole := r.reading.Formula, r.shares(), new(big.Rat)
	for i, w := range weights {
		if w.Mul(w, decimal.New(1, f.Shift).Rat()); f.Plain {
			w.SetInt64(1)
		}
		r.criteria[i].Weight = decimalOf(w, true)
		whole.Add(whole, w)
	}
	if r.reading.Unsummed {
		return
	}
	divisor := map[Scale]*big.Rat{
		ScaleMean: whole, ScalePercent: new(big.Rat).Mul(whole, f.Top.Shift(-2).Rat()), ScalePerCriterion: big.NewRat(int64(len(weights)), 1),
	}[Scale(f.Scale)]
	values := sums(r.reading.Criteria, weights)
	for j, rank := range ranking.Of(values, func(a, b *big.Rat) int { return b.Cmp(a) }) {
		if divisor != nil && divisor.Sign() > 0 {
			values[j].Quo(values[j], divisor)
		}
		a := r.reading.Alternatives[j]
		total := Total{Alternative: a.Name.Text, Value: decimalOf(values[j], divisor == nil), Rank: rank}
		if c := a.Total; c.Is(propose.Numeric) && (len(r.complaints) == 0 || r.isKnown(j)) {
			miss := new(big.Rat).Sub(c.Value.Rat(), values[j])
			total.Printed, total.Line, total.Column = decimal.NewNullDecimal(c.Value.Decimal), c.Line, c.Column
			total.Wrong = miss.Abs(miss).Cmp(c.Value.HalfUnit().Rat()) > 0
		}
		r.totals = append(r.totals, total)
	}
	if slices.ContainsFunc(r.totals, func(t Total) bool { return t.Wrong }) {
		for _, text := range []string{r.reading.Excuse, changedOrder(r.totals)} {
			if text != "" {
				r.notes = append(r.notes, propose.Note{Text: text})
			}
		}
	}
}

// changedOrder says how the order of the printed totals changes once they are corrected, if it does.
func changedOrder(totals []Total) string {
	totals = slices.DeleteFunc(slices.Clone(totals), func(total Total) bool { return !total.Printed.Valid })
	before := ranking.Of(totals, func(a, b Total) int { return b.Printed.Decimal.Cmp(a.Printed.Decimal) })
	after := ranking.Of(totals, func(a, b Total) int { return a.Rank - b.Rank })
	leaders := func(ranks []int) string {
		var names []string
		for j, rank := range ranks {
			if rank == 1 {
				names = append(names, prose.Quote(totals[j].Alternative))
			}
		}
		if len(names) > 1 {
			return "a tie of " + grid.List(names)
		}
		return names[0]
	}
	switch {
	case leaders(before) != leaders(after):
		return fmt.Sprintf("The corrected totals change the order and the winner, from %s to %s.", leaders(before), leaders(after))
	case !slices.Equal(before, after):
		return "The corrected totals change the order, though not the first place."
	}
	return ""
}
