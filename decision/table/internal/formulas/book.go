package formulas

import (
	"cmp"
	"context"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/deliberate/deliberate/decision/table/internal/grid"
	"github.com/deliberate/deliberate/decision/table/internal/numeral"
)

// maxSteps bounds the work on a workbook's formulas. A step is one cell or token.
const maxSteps = 2_000_000

// An address is a cell's sheet, counted from 0, and its row and column, counted
// from 1. It also serves as the way from one cell to another.
type address struct{ sheet, row, column int }

func (a address) plus(way address, times int) address {
	return address{a.sheet + times*way.sheet, a.row + times*way.row, a.column + times*way.column}
}

func (a address) to(b address) address { return b.plus(a, -1) }

// along returns how far a lies in the direction of a unit step.
func (a address) along(step address) int { return a.row*step.row + a.column*step.column }

func compare(a, b address) int { return cmp.Or(a.sheet-b.sheet, a.row-b.row, a.column-b.column) }

// typed stands for a weight that is written into a formula. It holds 1, and its term has the number.
var typed address

// A book is the sheets of a workbook, and what has been worked out about them.
type book struct {
	ctx      context.Context
	sheets   []grid.Sheet
	formulas map[address]formula
	values   map[address]float64
	divisors map[address]bool      // the cells by which something is divided
	counted  map[address]string    // what a formula makes of a score before it is weighted
	readers  map[address][]address // the formulas that name a cell
	steps    int
}

func newBook(ctx context.Context, sheets []grid.Sheet) *book {
	return &book{ctx: ctx, sheets: sheets, formulas: map[address]formula{}, values: map[address]float64{}, divisors: map[address]bool{},
		counted: map[address]string{typed: "1"}, readers: map[address][]address{}}
}

// spend reports whether the search goes on.
func (b *book) spend(steps int) bool {
	b.steps += steps
	return b.steps <= maxSteps && b.ctx.Err() == nil
}

func entry(rows [][]string, at address) string {
	if at.row < 1 || at.row > len(rows) || at.column < 1 || at.column > len(rows[at.row-1]) {
		return ""
	}
	return strings.TrimSpace(rows[at.row-1][at.column-1])
}

func (b *book) source(at address) string { return entry(b.sheets[at.sheet].Formulas, at) }

// origin follows formulas such as =B4 to the cell that they copy.
func (b *book) origin(at address) address {
	for b.spend(1) {
		s := b.formula(at).sum
		if len(s) != 1 || len(s[0].cells) != 1 || s[0].scale != 1 || !b.formula(at).exact {
			break
		}
		at = s[0].cells[0]
	}
	return at
}

// text returns what a cell holds. A copy of an empty cell is empty, though it shows 0.
func (b *book) text(at address) string {
	at = b.origin(at)
	return cmp.Or(b.counted[at], entry(b.sheets[at.sheet].Rows, at))
}

func (b *book) isNumber(at address) bool {
	text := b.text(at)
	return text == grid.Unsaved || numeral.Parse(text).Kind == numeral.Number
}

func (b *book) isTyped(at address) bool { return b.source(at) == "" && b.isNumber(at) }

// value returns what a cell counts for: 0 if it is no number, and NaN if its
// result was not saved and cannot be worked out.
func (b *book) value(at address) float64 {
	v, known := b.values[at]
	if known {
		return v
	}
	b.values[at] = math.NaN() // for a formula that needs itself
	switch text, f := b.text(at), b.formula(b.origin(at)); {
	case text != grid.Unsaved:
		if n := numeral.Parse(text); n.Kind == numeral.Number {
			v, _ = strconv.ParseFloat(string(n.Digits), 64) // a number typed as text counts for 0
			if n.Percent {
				v /= 100
			}
		}
	case f.exact:
		v = b.evaluate(f.sum)
	default:
		v = math.NaN()
	}
	b.values[at] = v
	return v
}

func (b *book) evaluate(s sum) (total float64) {
	for _, t := range s {
		for _, at := range t.cells {
			t.scale *= b.value(at)
		}
		total += t.scale
	}
	return total
}

// addPrecedents adds a cell to set, and all on which it depends.
func (b *book) addPrecedents(set map[address]bool, at address) {
	if b.spend(1) && !set[at] {
		set[at] = true
		for _, read := range b.formula(at).reads {
			b.addPrecedents(set, read)
		}
	}
}

var reference = regexp.MustCompile(`^(?:(.+)!)?(\$?[A-Z]{1,3}\$?\d{1,7})(?::(?:.+!)?(\$?[A-Z]{1,3}\$?\d{1,7}))?$`)

// cells returns those of a range such as "Scores!$B$2:B9", or nil.
func (b *book) cells(sheet int, text string) (cells []address) {
	parts := reference.FindStringSubmatch(strings.ToUpper(text))
	if parts == nil {
		return nil
	}
	if parts[1] != "" {
		b.spend(len(b.sheets))
		sheet = slices.IndexFunc(b.sheets, func(s grid.Sheet) bool { return strings.ToUpper(s.Name) == parts[1] })
	}
	left, top, errFirst := excelize.CellNameToCoordinates(parts[2])
	right, bottom, errLast := excelize.CellNameToCoordinates(cmp.Or(parts[3], parts[2]))
	const longest = 4096 // more is a lookup's range, and no list of criteria
	if sheet < 0 || errFirst != nil || errLast != nil || max(right-left, 0) > longest/max(bottom-top+1, 1) {
		return nil
	}
	for row := top; row <= min(bottom, top+longest); row++ {
		for column := left; column <= right && b.spend(1); column++ {
			cells = append(cells, address{sheet, row, column})
		}
	}
	return cells
}
