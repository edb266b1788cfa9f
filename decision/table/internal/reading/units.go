package reading

import (
	"strings"

	"github.com/deliberate/deliberate"
	"github.com/deliberate/deliberate/decision/table/internal/label"
	"github.com/deliberate/deliberate/decision/table/internal/numeral"
)

// takesUnit reports whether the cells of c may be values in a unit, and not only scores.
func (t *transcript) takesUnit(c *Criterion) bool { return t.isMeasured() || c.Reversed }

// copyUnit takes the one unit of c, in brackets or not. A value may go without
// only where the others have theirs in brackets, or where it is an end of the range.
func (t *transcript) copyUnit(c *line, own *Criterion) {
	lines := t.linesOfAlternatives()
	if own.Worst != nil {
		lines = append(lines, t.worst, t.best)
	}
	var first cell
	for j, l := range lines {
		given := c.at(l)
		if !given.is(numeric) || given.is(measure) && !t.takesUnit(own) {
			continue
		}
		unit := given.Unit
		if inner, _ := numeral.Bracketed(given.Text); inner != "" && unit == "" && label.IsUnit(inner) {
			unit = inner
		}
		switch isOptional := j >= len(t.alternatives) || first.Cell != nil && first.Unit == ""; {
		case first.Cell == nil, own.Unit == "" && unit != "" && given.Unit == "":
			first, own.Unit = given, unit
		case singular(unit) != singular(own.Unit) && (unit != "" || !isOptional):
			t.complain(given.Cell, deliberate.CodeAmbiguous, "%s is %s, but the one at %s is %s; use one unit",
				Subject{"score", l.name, own.Name}, given, t.pathOf(first.Cell), first)
		}
	}
}

// singular makes "days" and "day" one unit, but not "ms" and "m".
func singular(unit string) string {
	if len(unit) > len("day") {
		return strings.TrimSuffix(unit, "s")
	}
	return unit
}

// refuseMixedPercentages complains of the rarer kind, where 25% stands beside 3.
func (t *transcript) refuseMixedPercentages(cells []cell, noun string) {
	usual := filter(cells, func(c cell) bool { return c.is(bare) && c.Percent })
	odd := filter(cells, func(c cell) bool { return c.is(bare) && !c.Percent })
	if len(odd) > len(usual) {
		usual, odd = odd, usual
	}
	for _, c := range odd {
		t.complain(c.Cell, deliberate.CodeAmbiguous, "this %s is %s, but the one at %s is %s; write all of them as percentages, or none",
			noun, c, t.pathOf(usual[0].Cell), usual[0])
	}
}

func (t *transcript) checkDenominator(given cell, what Subject) {
	switch outOf := t.notation.read(given.OutOf); {
	case given.value.exceeds(outOf) || outOf.IsZero():
		t.complain(given.Cell, deliberate.CodeAmbiguous, "%s is %s, which is neither one number nor a part of a whole; write one number", what, given)
	case t.fraction.Cell == nil:
		if t.fraction = given; !t.isMeasured() && !t.points {
			t.OutOf = outOf.Decimal
		}
	case !outOf.Equal(t.notation.read(t.fraction.OutOf).Decimal):
		t.complain(given.Cell, deliberate.CodeAmbiguous, "%s is %s, but the one at %s is %s; put all scores on one scale",
			what, given, t.pathOf(t.fraction.Cell), t.fraction)
	}
}
