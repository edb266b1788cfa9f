package reading

import (
	"slices"

	"github.com/deliberate/deliberate"
	"github.com/deliberate/deliberate/decision/table/internal/grid"
	"github.com/deliberate/deliberate/decision/table/internal/numeral"
	"github.com/deliberate/deliberate/internal/exact"
	"github.com/deliberate/deliberate/internal/fault"
	"github.com/deliberate/deliberate/internal/loosejson"
	"github.com/deliberate/deliberate/internal/prose"
)

// An audience is whom a complaint stops.
type audience uint8

const (
	tables audience = 1 << iota // which need one number in each cell
	cards                       // which need to know which way is better
	both   = tables | cards
)

// A complaint is a violation that is worded only if it will be listed.
type complaint struct {
	at     Place
	stops  audience
	code   deliberate.Code
	format string
	args   []any
}

// A Subject is what a message calls a cell: `the score of "Ash" for "Cost"`.
type Subject struct{ Noun, Of, Criterion string }

func (s Subject) String() string {
	text := "the " + s.Noun + " of " + prose.Quote(s.Of)
	if s.Criterion != "" {
		text += " for " + prose.Quote(s.Criterion)
	}
	return text
}

// String returns c as a message repeats it.
func (c cell) String() string {
	if c.is(empty) {
		return "empty"
	}
	return prose.Quote(c.Name())
}

func (t *transcript) pathOf(c *grid.Cell) string { return t.Path(placeOf(c)) }

func (t *transcript) complain(c *grid.Cell, code deliberate.Code, format string, args ...any) {
	t.faults = append(t.faults, complaint{placeOf(c), both, code, format, args})
}

// isSound reports whether nothing is wrong that a scorecard could not take.
func (t *transcript) isSound() bool {
	return len(t.grid.Flaws) == 0 && !slices.ContainsFunc(t.faults, func(c complaint) bool { return c.stops == both })
}

func (t *transcript) list(of audience) error {
	const worded = 100
	complaints := filter(t.faults, func(c complaint) bool { return c.stops&of != 0 })
	var faults fault.List
	for _, c := range complaints[:min(len(complaints), worded)] {
		faults.Add(t.Path(c.at), c.code, c.format, c.args...)
	}
	faults.AddUnlisted(len(complaints) - faults.Len())
	return faults.Err()
}

// isReadable complains if c is a spreadsheet's error, or has a number that is not sound.
func (t *transcript) isReadable(c cell, what any) bool {
	if c.Kind == numeral.Error {
		t.complain(c.Cell, deliberate.CodeMalformed, "%s is %s, an error of the spreadsheet; mend its formula", what, c)
		return false
	}
	for _, digits := range [...]numeral.Digits{c.Digits, c.Second, c.OutOf, c.Product} {
		if n := t.notation.read(digits); n != nil && n.flaw != sound {
			t.refuseDigits(c, digits, n.flaw, what)
			return false
		}
	}
	return true
}

func (t *transcript) refuseDigits(c cell, digits numeral.Digits, f flaw, what any) {
	switch fitsOther := f == garbled && digits.Shows() != numeral.Either; {
	case f == tooLong:
		t.complain(c.Cell, deliberate.CodeTooLarge, "%s has more than %d characters; round it", what, loosejson.MaxNumberLength)
	case f == tooRemote:
		t.complain(c.Cell, deliberate.CodeOutOfRange, "%s is %s; keep its exponent within ±%d", what, c, exact.MaxExponent)
	case f == doubtful:
		plain, _ := digits.Plain(numeral.Point)
		other, _ := digits.Plain(numeral.Comma)
		t.complain(c.Cell, deliberate.CodeAmbiguous, "%s is %s, which may be %s or %s; set decimal to point or comma", what, c, plain, other)
	case fitsOther && t.witness != nil:
		t.complain(c.Cell, deliberate.CodeAmbiguous, "%s is %s, but %s has %s; write all decimals with a point or all with a comma",
			what, c, t.pathOf(t.witness), t.cell(t.witness))
	case fitsOther:
		t.complain(c.Cell, deliberate.CodeMalformed, "%s is %s, which does not fit the decimal option; change one of them", what, c)
	default:
		t.complain(c.Cell, deliberate.CodeMalformed, "%s is %s; write one number", what, c)
	}
}
