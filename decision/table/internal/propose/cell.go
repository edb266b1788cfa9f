package propose

import (
	"cmp"
	"fmt"
	"math"
	"math/big"
	"strings"
	"unicode"

	"github.com/shopspring/decimal"

	"github.com/deliberate/deliberate"
	"github.com/deliberate/deliberate/decision/table/internal/grid"
	"github.com/deliberate/deliberate/decision/table/internal/label"
	"github.com/deliberate/deliberate/decision/table/internal/numeral"
	"github.com/deliberate/deliberate/internal/exact"
	"github.com/deliberate/deliberate/internal/lazy"
	"github.com/deliberate/deliberate/internal/loosejson"
	"github.com/deliberate/deliberate/internal/prose"
)

// A Form is a set of things that a cell can be.
type Form uint32

// A cell has one of the forms up to Sentence, and any of those that follow.
const (
	Empty    Form = 1 << iota
	StandIn       // "?", "n/a"
	Dash          // a Pugh mark among Pugh marks, and otherwise a stand-in
	Mark          // "+", "S"
	Zero          // which is at home among marks too
	Bare          // any other number with no unit
	Quantity      // a number with a currency or a word
	Phrase        // and with several
	Span          // "3-4"
	Spoilt        // "#REF!", or text that starts like a number
	Answer        // "yes", "❌"
	Word          // text of one or two words
	Sentence      // and of more

	Fraction // "4/5"
	Worked   // "4 × 3 = 12", until it is seen to hold its weight
	Mixed    // a mark among numbers, or a number among marks
	Tally    // "+5 / -1", for a total
	united   // with a unit, in brackets or not
	signed   // "+1"
	Marked   // "25%", "2×"
	pointed  // "2.5"
	graded   // "High", by a legend or as in "High (3)"

	Absent  = Empty | StandIn | Dash
	Rating  = Zero | Bare
	Measure = Quantity | Phrase
	Numeric = Rating | Measure
	Text    = Answer | Word | Sentence
	score   = Rating | Mark
	// attempt is what was meant as a score, though it may not read as one.
	attempt = score | Measure | Span | Spoilt
)

// A Cell is a grid's cell with its value, which is nil unless it has one.
type Cell struct {
	*grid.Cell
	Value *Number
	Form  Form
}

// Is reports whether c has one of the forms f.
func (c Cell) Is(f Form) bool { return c.Form&f != 0 }

// IsPlain reports whether c is a sound number or mark, with nothing more to it.
func (c Cell) IsPlain() bool { return c.Form&^(score|signed|pointed) == 0 && c.Value.Fault == "" }

// String returns c as a message repeats it.
func (c Cell) String() string {
	if c.Is(Empty) {
		return "empty"
	}
	return prose.Quote(c.Name())
}

// UnitText returns the unit of c, with one that stands in brackets.
func (c Cell) UnitText() string {
	if !c.Is(united) {
		return ""
	}
	return strings.TrimSpace(c.Unit + " " + bracketedUnit(c.Text))
}

func bracketedUnit(text string) string {
	if inner, _ := numeral.Bracketed(text); inner != "" && label.IsUnit(inner) {
		return inner
	}
	return ""
}

func blank(at *grid.Cell) Cell { return Cell{Cell: at, Form: Empty} }

func (c Cell) rough() float64 {
	if c.Value == nil {
		return 0
	}
	return c.Value.rough
}

// A Number is the exact value of some digits, with their trailing zeros. Cells
// that are written alike share one.
type Number struct {
	decimal.Decimal
	Digits *big.Int // its coefficient
	// Upper is its denominator, or the top of its range, or nil.
	Upper *Number
	// Fault ends a sentence on a cell that cannot be read, whose value is a stand-in.
	Fault string
	Code  deliberate.Code
	// grouped is what 1.250 is if the point groups thousands, and nobody has said.
	grouped string
	rough   float64
}

func newNumber(d decimal.Decimal) *Number {
	return &Number{Decimal: d, Digits: d.Coefficient(), rough: d.InexactFloat64()}
}

var nought, unity = newNumber(decimal.New(0, 0)), newNumber(decimal.New(1, 0))

// HalfUnit returns half a unit of the last digit of n.
func (n *Number) HalfUnit() decimal.Decimal {
	const trusted = 14 // digits; a program that adds floats prints 0.9 as 0.9000000000000001
	return decimal.New(5, n.Exponent()+int32(max(n.NumDigits()-trusted, 0))-1)
}

const noise = 1e-9

// rounds reports whether n is x, rounded.
func (n *Number) rounds(x float64) bool {
	return math.Abs(n.rough-x) <= math.Pow10(int(n.Exponent()))/2+noise*math.Abs(x)
}

// proves is rounds, but false for a lone digit that is not exact: rounded so far, too much would agree.
func (n *Number) proves(x float64) bool {
	return n.rounds(x) && (n.Exponent() < 0 || math.Abs(n.rough) >= 10 || same(n.rough, x))
}

func same(a, b float64) bool { return math.Abs(a-b) <= noise*max(math.Abs(b), 1) }

// resembles reports whether a is within a fifth of b, as a slip in adding up is.
func resembles(a, b float64) bool { return 5*math.Abs(a-b) <= math.Abs(b) }

// isWhole reports whether shares add up to 1 or to 100, give or take their rounding.
func isWhole(shares float64) bool {
	return math.Abs(shares-100) <= 1+noise || math.Abs(shares-1) <= 0.01+noise
}

// Cells are those of a line, or any others that are judged together.
type Cells []Cell

func (s Cells) of(f Form) (n int) {
	for i := range s {
		n += flag(s[i].Form&f != 0)
	}
	return n
}

func (s Cells) all(f Form) bool { return s.of(f) == len(s) }

// first returns the first of s that has one of the forms f, or else the zero Cell.
func (s Cells) first(f Form) Cell { return find(s, func(c Cell) bool { return c.Is(f) }) }

// FirstWithUnit returns the first of s that has a unit, or else the zero Cell.
func (s Cells) FirstWithUnit() Cell { return s.first(united) }

// mostly reports whether more than half of the cells that say anything have one of the forms f.
func (s Cells) mostly(f Form) bool { return 2*s.of(f) > len(s)-s.of(Absent) }

func (s Cells) isPugh() bool { return s.of(Mark) > s.of(Bare|Measure) }

func (s Cells) sum() float64 { return sum(s, Cell.rough) }

func (s Cells) top() (top float64) {
	for _, c := range s {
		top = max(top, c.rough())
	}
	return top
}

// areRound reports whether the numbers are no finer than the halves in which people rate.
func (s Cells) areRound() bool {
	return every(s, func(c Cell) bool { return 2*c.rough() == math.Round(2*c.rough()) })
}

func (s Cells) areRatings() bool { return s.top() <= 5 && s.areRound() }

// isUnlike reports whether s is off the scale of others, or has a kind of number that they lack.
func (s Cells) isUnlike(others Cells) bool {
	isNew := func(f Form) bool { return s.of(f) > 0 && others.of(f) == 0 }
	return s.top() > max(usualTop(others.top()), topRating) || some([]Form{signed, Marked, pointed, Bare}, isNew)
}

// The highest numbers that look like ratings, and like marks out of a hundred.
const topRating, topMark = 10, 100

// usualTop returns the first of 1, 5, 10, 100, … that holds high.
func usualTop(high float64) float64 {
	if high > 1+noise && high <= 5+noise {
		return 5
	}
	return math.Pow10(int(math.Ceil(math.Log10(max(high, 1)) - noise)))
}

// A notation is how a table writes its decimals.
type notation struct {
	separator numeral.Separator // Either if nothing tells
	witness   *grid.Cell        // the number that tells, unless an option does
	sheet     string
	known     map[string]Cell // by text
}

// dollars are written with a point for decimals, so the comma groups thousands.
var dollars = lazy.Regexp(`^[$£]\d+,\d`)

// newNotation follows the option, or else most of the numbers that can be read
// in only one way. The first column has no say, since "1.1" may be an id.
func newNotation(g grid.Grid, given string) *notation {
	n := &notation{separator: numeral.Separator(given), sheet: g.Sheet, known: map[string]Cell{}}
	if g.Stored {
		n.separator = numeral.Point
	}
	if n.separator != numeral.Either {
		return n
	}
	votes, seen := map[numeral.Separator]int{}, map[numeral.Digits]bool{}
	for _, row := range g.Rows {
		for _, c := range row[1:] {
			if len(c.Digits) < 2 || seen[c.Digits] {
				continue
			}
			shown := c.Digits.Shows()
			if seen[c.Digits] = true; shown == numeral.Either && dollars().MatchString(c.Text) {
				shown = numeral.Point
			}
			if votes[shown] += flag(shown != numeral.Either); votes[shown] > votes[n.separator] {
				n.separator, n.witness = shown, c
			}
		}
	}
	return n
}

func (n *notation) cell(at *grid.Cell) Cell {
	c, ok := n.known[at.Text]
	if !ok {
		c = Cell{Value: n.number(at.Digits), Form: formOf(at)}
		if c.Value != nil {
			if c.Value.Upper = n.number(at.Upper); at.Upper != "" && c.Value.Fault == "" {
				c.Value.Code, c.Value.Fault = c.Value.Upper.Code, c.Value.Upper.Fault
			}
			c.Form |= pointed.when(c.Value.Exponent() < 0) | united.when(c.Is(Numeric|Span) && at.Unit+bracketedUnit(at.Text) != "")
		}
		n.known[at.Text] = c
	}
	c.Cell = at
	return c
}

// derive returns a cell that says text, in the place of at.
func (n *notation) derive(at *grid.Cell, text string) Cell {
	return n.cell(grid.NewCell(text, at.Line, at.Column))
}

func formOf(c *grid.Cell) Form {
	switch start := strings.TrimLeft(c.Text, "+-−~"); {
	case c.Kind == numeral.Number:
		return formOfNumber(c.Numeral)
	case c.Kind == numeral.Mark:
		return Mark
	case c.Kind == numeral.Dash:
		return Dash
	case c.Kind == numeral.Range:
		return Span
	case c.Text == "":
		return Empty
	case c.Kind == numeral.Missing:
		return StandIn
	case c.Kind == numeral.Error, start != "" && unicode.IsDigit(rune(start[0])):
		return Spoilt
	case label.AnswerOf(c.Text) != label.NoAnswer:
		return Answer
	case strings.Count(c.Text, " ") < 2:
		return Word
	}
	return Sentence
}

func formOfNumber(n *numeral.Numeral) Form {
	extra := signed.when(n.Signed) | Marked.when(n.Percent || n.Times) | Fraction.when(n.Upper != "") | Worked.when(n.IsWorked())
	switch {
	case strings.Contains(n.Unit, " "):
		return Phrase | extra
	case n.Unit != "":
		return Quantity | extra
	case strings.Trim(string(n.Digits), "0.,-") == "":
		return Zero | extra
	}
	return Bare | extra
}

func (f Form) when(holds bool) Form { return f * Form(flag(holds)) }

// number returns the value of digits, or nil if there are none.
func (n *notation) number(digits numeral.Digits) *Number {
	if digits == "" {
		return nil
	}
	faulty := func(code deliberate.Code, format string, args ...any) *Number {
		return &Number{Decimal: unity.Decimal, Digits: unity.Digits, rough: 1, Code: code, Fault: fmt.Sprintf(format, args...)}
	}
	if len(digits) > loosejson.MaxNumberLength {
		return faulty(deliberate.CodeTooLarge, ", which has more than %d characters; round it", loosejson.MaxNumberLength)
	}
	shown := digits.Shows()
	plain, ok := digits.Plain(cmp.Or(n.separator, shown))
	other, readsAsOther := digits.Plain(numeral.Comma)
	isOpen := ok && readsAsOther && plain != other
	value, err := decimal.NewFromString(plain)
	switch {
	case !ok && shown == numeral.Either:
		return faulty(deliberate.CodeMalformed, "; write one number")
	case !ok && n.witness != nil:
		return faulty(deliberate.CodeAmbiguous, ", but %s has %s; write all decimals with a point or all with a comma",
			grid.Path(n.sheet, n.witness.Line, n.witness.Column), prose.Quote(n.witness.Name()))
	case !ok:
		return faulty(deliberate.CodeMalformed, ", but decimals follow a %s here; write it so, or change any decimal option", n.separator)
	case err != nil || !exact.InBounds(value):
		return faulty(deliberate.CodeOutOfRange, "; keep its exponent within ±%d", exact.MaxExponent)
	case isOpen && n.separator == numeral.Either && plain != string(digits):
		return faulty(deliberate.CodeAmbiguous, twoWays, plain, other)
	}
	number := newNumber(value)
	if isOpen && plain == string(digits) && (n.separator == numeral.Either || n.witness != nil) {
		number.grouped = other
	}
	return number
}

const twoWays = ", which may be %s or %s; set decimal to point or comma"

// doubtPoints gives a fault to each of s that may have a point between its
// thousands, unless another of them shows that the point is for decimals.
func (s Cells) doubtPoints() {
	isOpen := func(c Cell) bool { return c.Value != nil && c.Value.grouped != "" }
	if !some(s, isOpen) || some(s, func(c Cell) bool { return c.Is(pointed) && !isOpen(c) }) {
		return
	}
	for j, c := range s {
		if isOpen(c) {
			s[j].Value = new(*c.Value)
			s[j].Value.Code, s[j].Value.Fault = deliberate.CodeAmbiguous, fmt.Sprintf(twoWays, c.Digits, c.Value.grouped)
		}
	}
}
