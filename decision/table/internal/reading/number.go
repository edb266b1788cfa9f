package reading

import (
	"cmp"
	"math/big"
	"regexp"

	"github.com/shopspring/decimal"

	"github.com/deliberate/deliberate/decision/table/internal/grid"
	"github.com/deliberate/deliberate/decision/table/internal/numeral"
	"github.com/deliberate/deliberate/internal/exact"
	"github.com/deliberate/deliberate/internal/loosejson"
)

// A number is the exact value of some digits, with their trailing zeros. Cells
// that are written alike share one.
type number struct {
	decimal.Decimal
	coefficient *big.Int
	rough       float64 // only to put numbers in order without allocating
	pointed     bool    // written with decimals
	fine        bool    // finer than the halves in which people rate
	flaw        flaw    // unless it is sound, the value is a stand-in
}

type flaw uint8

const (
	sound     flaw = iota
	garbled        // no number with the table's separator
	doubtful       // another number with the other separator
	tooLong        // in characters
	tooRemote      // in its exponent
)

var (
	one     = decimal.New(1, 0)
	two     = decimal.New(2, 0)
	ten     = decimal.New(10, 0)
	five    = decimal.New(5, 0)
	hundred = decimal.New(100, 0)
	nought  = newNumber(decimal.New(0, 0), sound)
	unity   = newNumber(one, sound)
)

// The highest numbers that look like ratings, and like marks out of a hundred.
const (
	topRating = 10
	topMark   = 100
)

func newNumber(d decimal.Decimal, f flaw) *number {
	return &number{d, d.Coefficient(), d.InexactFloat64(), d.Exponent() < 0, !d.Add(d).IsInteger(), f}
}

func (n *number) exceeds(other *number) bool {
	if n == other || n.rough != other.rough {
		return n.rough > other.rough
	}
	return n.GreaterThan(other.Decimal)
}

// A notation is how a table writes its decimals.
type notation struct {
	separator numeral.Separator // Either if nothing tells
	witness   *grid.Cell        // the number that tells, unless an option does
	// doubtsPoint is set where 1.250 is as doubtful as 1,250: in the kind of
	// CSV that is saved where a point groups thousands.
	doubtsPoint bool
	known       map[numeral.Digits]*number
}

// dollars are written with a point for decimals, so the comma groups thousands.
var dollars = regexp.MustCompile(`^[$£]\d+,\d`)

// newNotation follows the option, or else most of the numbers that can be read
// in only one way. The first column has no say, since "1.1" may be an id.
func newNotation(g grid.Grid, given numeral.Separator) *notation {
	n := &notation{separator: given, known: map[numeral.Digits]*number{}}
	if g.Stored {
		n.separator = numeral.Point
	}
	if n.separator != numeral.Either {
		return n
	}
	shows := map[numeral.Digits]numeral.Separator{}
	var points, commas int
	var point, comma *grid.Cell
	for _, row := range g.Rows {
		for _, c := range row[1:] {
			shown, seen := shows[c.Digits]
			if !seen {
				shown = c.Digits.Shows()
				shows[c.Digits] = shown
			}
			if shown == numeral.Either && c.Unit != "" && dollars.MatchString(c.Text) {
				shown = numeral.Point
			}
			switch shown {
			case numeral.Point:
				points, point = points+1, cmp.Or(point, c)
			case numeral.Comma:
				commas, comma = commas+1, cmp.Or(comma, c)
			}
		}
	}
	switch {
	case commas > points:
		n.separator, n.witness = numeral.Comma, comma
	case points > 0:
		n.separator, n.witness = numeral.Point, point
	default:
		n.doubtsPoint = g.Semicolons
	}
	return n
}

// read returns the value of digits, or nil if there are none.
func (n *notation) read(digits numeral.Digits) *number {
	if digits == "" {
		return nil
	}
	if n.known[digits] == nil {
		n.known[digits] = newNumber(n.parse(digits))
	}
	return n.known[digits]
}

func (n *notation) parse(digits numeral.Digits) (decimal.Decimal, flaw) {
	if len(digits) > loosejson.MaxNumberLength {
		return one, tooLong
	}
	f, separator := sound, n.separator
	if separator == numeral.Either {
		separator = digits.Shows()
	}
	plain, ok := digits.Plain(separator)
	other, _ := digits.Plain(numeral.Comma)
	isOpen := separator == numeral.Either && plain != other
	switch {
	case !ok:
		return one, garbled
	case isOpen && (n.doubtsPoint || plain != string(digits)):
		f = doubtful
	}
	value, err := decimal.NewFromString(plain)
	if err != nil || !exact.InBounds(value) {
		return one, tooRemote
	}
	return value, f
}

// A sum adds up products exactly, and unlike a decimal does not allocate for each.
type sum struct {
	total, term, factor big.Int
	exponent            int32
}

func (s *sum) add(a, b *number) {
	const step = 10
	s.factor.SetInt64(step)
	s.term.Mul(a.coefficient, b.coefficient)
	exponent := a.Exponent() + b.Exponent()
	for ; s.exponent > exponent; s.exponent-- {
		s.total.Mul(&s.total, &s.factor)
	}
	for ; exponent > s.exponent; exponent-- {
		s.term.Mul(&s.term, &s.factor)
	}
	s.total.Add(&s.total, &s.term)
}

func (s *sum) value() decimal.Decimal { return decimal.NewFromBigInt(&s.total, s.exponent) }

func plainSum(l *line, crossing []*line) decimal.Decimal {
	var s sum
	for _, other := range crossing {
		if c := l.at(other); c.value != nil {
			s.add(c.value, unity)
		}
	}
	return s.value()
}

// A miss is how far a printed number is from sum / divisor, times the divisor.
type miss struct{ size, printed, sum, divisor decimal.Decimal }

func newMiss(printed, sum, divisor decimal.Decimal) miss {
	return miss{printed.Mul(divisor).Sub(sum).Abs(), printed, sum, divisor}
}

// isRounding reports whether m is at most half a unit of the last printed digit.
func (m miss) isRounding() bool { return m.size.LessThanOrEqual(halfUnit(m.printed).Mul(m.divisor)) }

// isTelling reports false for a lone digit that is not exact: rounded so far, too much would agree.
func (m miss) isTelling() bool {
	return m.size.IsZero() || m.printed.Exponent() < 0 || m.printed.NumDigits() > 1
}

// isSlip reports whether m is at most a fifth, as a slip in adding up is.
func (m miss) isSlip() bool { return m.size.Mul(five).LessThanOrEqual(m.sum.Abs()) }

func halfUnit(printed decimal.Decimal) decimal.Decimal {
	const trusted = 14 // digits; a program that adds floats prints 0.9 as 0.9000000000000001
	noise := int32(max(printed.NumDigits()-trusted, 0))
	return decimal.New(5, printed.Exponent()+noise-1)
}

func agrees(printed, sum, divisor decimal.Decimal) bool {
	return newMiss(printed, sum, divisor).isRounding()
}

// proves is agrees, where that is to count as evidence.
func proves(printed, sum, divisor decimal.Decimal) bool {
	m := newMiss(printed, sum, divisor)
	return m.isTelling() && m.isRounding()
}

func resembles(printed, sum, divisor decimal.Decimal) bool {
	return newMiss(printed, sum, divisor).isSlip()
}

// isWhole reports whether shares add up to 1 or to 100, give or take their rounding.
func isWhole(shares decimal.Decimal) bool {
	isHundred := func(d decimal.Decimal) bool { return d.Sub(hundred).Abs().LessThanOrEqual(one) }
	return isHundred(shares) || isHundred(shares.Shift(2))
}
