package reading

import (
	"slices"

	"github.com/shopspring/decimal"

	"github.com/deliberate/deliberate"
	"github.com/deliberate/deliberate/decision/table/internal/label"
	"github.com/deliberate/deliberate/internal/prose"
)

// copyWeights gives each criterion its weight as it is written, or a percentage as its fraction.
func (t *transcript) copyWeights() {
	var cells []cell
	restCountOnce := t.restCountOnce()
	for i, c := range t.criteria {
		w, own := t.weightOf(c), &t.Criteria[i]
		if own.Weight, own.WeightAt = t.factor(c).Decimal, placeOf(w.Cell); t.percentWeights {
			own.Weight = own.Weight.Shift(-2)
		}
		switch what := (Subject{Noun: "weight", Of: own.Name}); {
		case !t.weights.exists(), w.is(empty) && restCountOnce:
		case w.is(absent):
			t.complain(w.Cell, deliberate.CodeRequired, "%s is missing; give every criterion a weight, or none", what)
		case !t.isReadable(w, what):
		case !w.is(rating) || w.OutOf != "" || w.IsWorked():
			t.complain(w.Cell, deliberate.CodeMalformed, "%s is %s; write it as a number, such as 25%%, 0.25, 3 or 2×", what, w)
		default:
			cells = append(cells, w)
		}
	}
	if !t.weights.isHeadedPercent() {
		t.refuseMixedPercentages(cells, "weight")
	}
	if len(cells) == len(t.criteria) && !slices.ContainsFunc(cells, func(c cell) bool { return c.is(bare) }) {
		t.complain(cells[0].Cell, deliberate.CodeOutOfRange, "every weight is 0; give at least one criterion a weight")
	}
}

func (t *transcript) copyDirection(c *line, own *Criterion) {
	own.Reversed = label.SaysLowerIsBetter(c.name)
	if t.worst != nil {
		own.Direction = 1 - 2*flag(own.Reversed)
		if !c.at(t.worst).is(absent) || !c.at(t.best).is(absent) {
			own.Worst, own.Best = t.end(c.at(t.worst), "worst", own.Name), t.end(c.at(t.best), "best", own.Name)
			if own.Direction = own.Best.Cmp(*own.Worst); own.Direction == 0 && t.isSound() {
				t.complain(c.at(t.best).Cell, deliberate.CodeOutOfRange, "the worst and the best value of %s are the same; make them differ", prose.Quote(own.Name))
			}
		}
	}
	if t.directions == nil {
		return
	}
	given, what := c.at(t.directions), Subject{Noun: "direction", Of: own.Name}
	switch direction := label.Parse(given.Text).Direction(); {
	case given.is(absent) && own.Direction != 0:
	case given.is(absent):
		t.complain(given.Cell, deliberate.CodeRequired, "%s is %s; use benefit, max, cost or min", what, given)
	case direction == 0:
		t.complain(given.Cell, deliberate.CodeNotAllowed, "%s is %s; use benefit, max, cost or min", what, given)
	case own.Worst != nil && direction == -own.Direction:
		t.complain(given.Cell, deliberate.CodeNotAllowed, "%s is %s, but its worst and best values say otherwise; change one of them", what, given)
	default:
		own.Direction, own.Reversed = direction, false
	}
}

func (t *transcript) end(c cell, noun, criterion string) *decimal.Decimal {
	switch what := (Subject{Noun: noun + " value", Of: criterion}); {
	case c.is(absent):
		t.complain(c.Cell, deliberate.CodeRequired, "%s is %s; give both the worst and the best, or neither", what, c)
	case !t.isReadable(c, what):
	case !c.is(numeric):
		t.complain(c.Cell, deliberate.CodeMalformed, "%s is %s; write one number", what, c)
	default:
		return new(c.value.Decimal)
	}
	return new(decimal.Decimal)
}
