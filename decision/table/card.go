package table

import (
	"cmp"
	"context"
	"fmt"
	"math/big"

	"github.com/shopspring/decimal"

	"github.com/deliberate/deliberate/decision/scorecard"
	"github.com/deliberate/deliberate/decision/table/internal/propose"
	"github.com/deliberate/deliberate/internal/exact"
	"github.com/deliberate/deliberate/internal/fault"
	"github.com/deliberate/deliberate/internal/prose"
)

// evaluate gives the verdict on a table, or on those of one grid's raters.
func evaluate(ctx context.Context, raters []Table) (scorecard.Result, error) {
	if err := refusal(raters, func(t Table) error { return t.cardErr }); err != nil {
		return scorecard.Result{}, err
	}
	var cards []scorecard.RaterCard
	top := topRating(raters)
	for _, t := range raters {
		card, err := scorecard.New(t.cardSpec(top))
		if err != nil {
			return scorecard.Result{}, t.relocate(err)
		}
		cards = append(cards, scorecard.RaterCard{Rater: t.Rater(), Card: card})
	}
	card, err := cards[0].Card, error(nil)
	if len(cards) > 1 {
		card, err = scorecard.Pool(cards)
	}
	if err != nil {
		return scorecard.Result{}, raters[0].relocate(err)
	}
	return card.EvaluateContext(ctx)
}

// relocate gives the faults of a card the paths of the table, since its JSON is nothing that the user wrote.
func (t Table) relocate(err error) error {
	var faults fault.List
	listed, omitted := fault.Violations(err)
	for _, v := range listed {
		path := t.header()
		var i, j int
		if n, _ := fmt.Sscanf(v.Path, "criteria[%d].scores[%d]", &i, &j); n == 2 {
			path = t.path(t.reading.Criteria[i].Scores[j].Cell)
		} else if n == 1 && i < len(t.criteria) {
			path = t.path(t.weightAt(i))
		}
		faults.Add(path, v.Code, "%s", v.Message)
	}
	faults.AddUnlisted(omitted)
	return faults.Err()
}

func (t Table) cardSpec(top decimal.Decimal) scorecard.Spec {
	r := t.reading
	spec := scorecard.Spec{Reason: t.report.reason, Scale: r.Scale}
	for _, a := range r.Alternatives {
		spec.Alternatives = append(spec.Alternatives, scorecard.Alternative{Name: a.Name.Text})
	}
	for _, m := range r.Musts {
		spec.Musts = append(spec.Musts, scorecard.Must{Name: m.Name.Text, Met: m.Met})
	}
	for i, c := range r.Criteria {
		own := scorecard.Criterion{Name: c.Name.Text, Group: c.Group, Scores: cellsOf(c.Scores)}
		if c.Measured {
			own.Unit = c.Scores.FirstWithUnit().UnitText()
		}
		switch direction := t.criteria[i].Direction; {
		case c.Worst.Value != nil:
			own.Worst, own.Best = &c.Worst.Value.Decimal, &c.Best.Value.Decimal
		case c.Measured:
			own.Direction = cmp.Or(direction, DirectionBenefit)
		case direction == DirectionCost:
			own.Worst, own.Best = &r.Scale.Max, &r.Scale.Min
		}
		spec.Criteria = append(spec.Criteria, own)
	}
	t.weigh(&spec)
	if r.Formula.Plain {
		t.rangePoints(&spec, top)
	}
	for i := range spec.Criteria {
		if c := &spec.Criteria[i]; r.Subtracts && c.Weight != nil && c.Weight.IsNegative() {
			if c.Weight = new(c.Weight.Neg()); t.criteria[i].Direction == "" && c.Direction == "" && c.Worst == nil {
				c.Worst, c.Best = &r.Scale.Max, &r.Scale.Min
				spec.Notes = append(spec.Notes, "Lower is better for "+prose.Quote(c.Name)+", since the totals subtract it.")
			}
		}
	}
	for _, total := range t.totals {
		if total.Wrong {
			spec.Notes = append(spec.Notes, sentence(total.String()+" as printed"))
		}
	}
	spec.Notes = append(spec.Notes, t.Notes()[:len(t.notes)]...)
	for _, doubt := range r.Doubts { // a card is given out only if they make no difference
		spec.Notes = append(spec.Notes, "It makes no difference to the verdict that "+doubt.Reason+".")
	}
	if s := spec.Scale; s != nil {
		spec.Notes = append(spec.Notes, "The scale is taken to be "+exact.String(s.Min)+" to "+exact.String(s.Max)+".")
	}
	return spec
}

// weigh gives spec its groups, and its weights or its weightings.
func (t Table) weigh(spec *scorecard.Spec) {
	r := t.reading
	isRelative := len(r.Weightings) == 1 && r.Weightings[0].Relative && !r.Formula.Plain
	var own []*big.Rat // of the criteria, and then of any groups
	switch {
	case r.Equals:
		for _, w := range r.Weightings {
			spec.Weightings = append(spec.Weightings, scorecard.Weighting{Name: w.Name, Weights: inProportion(shares(r, w))})
		}
	case isRelative:
		for _, c := range r.Weightings[0].Weights {
			own = append(own, ratio(c, r.Weightings[0].Percent))
		}
		for _, g := range r.Groups {
			own = append(own, ratio(g.Weight, g.Weight.Percent))
		}
	case !r.Ticks:
		own = t.shares()
	}
	weights := inProportion(own)
	for i := range weights[:min(len(weights), len(spec.Criteria))] {
		spec.Criteria[i].Weight = &weights[i]
	}
	for k, g := range r.Groups {
		if spec.Groups = append(spec.Groups, scorecard.Group{Name: g.Name}); isRelative {
			spec.Groups[k].Weight = &weights[len(spec.Criteria)+k]
		}
	}
}

// inProportion returns ratios as decimals or, if some are such as 1/3, all over one denominator.
func inProportion(ratios []*big.Rat) []decimal.Decimal {
	numerators, denominator := overOne(ratios)
	places, isDecimal := new(big.Rat).SetFrac(big.NewInt(1), denominator).FloatPrec()
	weights := make([]decimal.Decimal, len(ratios))
	for i, n := range numerators {
		if weights[i] = decimal.NewFromBigInt(n, 0); isDecimal {
			weights[i] = exact.Round(ratios[i], int32(places))
		}
	}
	return weights
}

// topRating is for scores that hold their weights already: the first of 1, 5, 10, 100, …
// that, times its weight, holds each. It is negative if a score is.
func topRating(raters []Table) decimal.Decimal {
	top, sign := decimal.New(1, 0), decimal.New(1, 0)
	for _, t := range raters {
		if !t.reading.Formula.Plain {
			continue
		}
		for i, worth := range inProportion(t.shares()) {
			for _, c := range t.reading.Criteria[i].Scores {
				for c.Value != nil && worth.IsPositive() && c.Value.Abs().GreaterThan(top.Mul(worth)) {
					top = top.Mul(decimal.New(cmp.Or(map[string]int64{"1": 5, "5": 2}[top.String()], 10), 0))
				}
				if c.Value != nil && c.Value.IsNegative() {
					sign = decimal.New(-1, 0)
				}
			}
		}
	}
	return top.Mul(sign)
}

// rangePoints lets each criterion run up to its weight times the top rating, and the
// scale up to all of them, so that a card's totals are the table's and its shares the real weights.
func (t Table) rangePoints(spec *scorecard.Spec, top decimal.Decimal) {
	spec.Scale = new(scorecard.Scale)
	for i, worth := range inProportion(t.shares()) {
		c := &spec.Criteria[i]
		least, most := decimal.Min(worth.Mul(top), decimal.Decimal{}), worth.Mul(top.Abs())
		spec.Scale.Min, spec.Scale.Max = spec.Scale.Min.Add(least), spec.Scale.Max.Add(most)
		if !worth.IsPositive() { // it counts for nothing, on any range
			most = decimal.New(1, 0)
		}
		if c.Worst, c.Best, c.Direction = &least, &most, ""; t.criteria[i].Direction == DirectionCost {
			c.Worst, c.Best = c.Best, c.Worst
		}
	}
}

func cellsOf(scores []propose.Cell) []scorecard.Cell {
	cells := make([]scorecard.Cell, len(scores))
	for j, c := range scores {
		switch {
		case c.Value == nil:
			cells[j] = scorecard.Unknown
		case c.Is(propose.Span) && !c.Value.Equal(c.Value.Upper.Decimal):
			cells[j] = scorecard.Between(c.Value.Decimal, c.Value.Upper.Decimal)
		default:
			cells[j] = scorecard.Exactly(c.Value.Decimal)
		}
	}
	return cells
}
