package reading

import (
	"regexp"
	"strings"
	"unicode"

	"github.com/deliberate/deliberate/decision/table/internal/grid"
	"github.com/deliberate/deliberate/decision/table/internal/label"
	"github.com/deliberate/deliberate/decision/table/internal/numeral"
)

// A form is a set of things that a cell can be.
type form uint16

const (
	empty    form = 1 << iota
	standIn       // "?", "n/a"
	dash          // a Pugh mark among Pugh marks, and otherwise a stand-in
	mark          // "+", "S"
	zero          // which is at home among marks too
	bare          // any other number with no unit
	quantity      // a number with a currency or a word
	phrase        // and with several
	span          // "3-4"
	spoilt        // "#REF!", or text that starts like a number
	answer        // "yes", "❌"
	word          // text of one or two words
	sentence      // and of more

	absent  = empty | standIn | dash
	rating  = zero | bare
	measure = quantity | phrase
	numeric = rating | measure
	score   = rating | mark
	// attempt is what was meant as a score, though it may not read as one.
	attempt = score | measure | span | spoilt
	text    = answer | word | sentence
)

// A cell is a grid's cell with its value, which is nil unless it has one.
type cell struct {
	*grid.Cell
	value *number
	form  form
	// Every reading asks these of every cell, and is the faster for not fetching the grid's.
	signed, marked, fraction, worked bool
}

func (c cell) is(f form) bool { return c.form&f != 0 }

// blank returns an empty cell in the place of c.
func blank(c *grid.Cell) cell {
	return cell{Cell: c, form: empty}
}

func (n *notation) cell(c *grid.Cell) cell {
	return cell{c, n.read(c.Digits), n.formOf(c), c.Signed, c.Percent || c.Times, c.OutOf != "", c.Second != ""}
}

// derive returns a cell that says text, in the place of c.
func (n *notation) derive(c *grid.Cell, text string) cell {
	return n.cell(&grid.Cell{Numeral: numeral.Parse(text), Text: text, Line: c.Line, Column: c.Column})
}

func (n *notation) formOf(c *grid.Cell) form {
	switch c.Kind {
	case numeral.Number:
		switch {
		case strings.Contains(c.Unit, " "):
			return phrase
		case c.Unit != "":
			return quantity
		case strings.Trim(string(c.Digits), "0.,-") == "":
			return zero
		}
		return bare
	case numeral.Mark:
		return mark
	case numeral.Dash:
		return dash
	case numeral.Range:
		return span
	case numeral.Error:
		return spoilt
	}
	switch start := strings.TrimLeft(c.Text, "+-−~"); {
	case c.Text == "":
		return empty
	case c.Kind == numeral.Missing:
		return standIn
	case start != "" && unicode.IsDigit(rune(start[0])):
		return spoilt
	case label.AnswerOf(c.Text) != label.NoAnswer:
		return answer
	case strings.Count(c.Text, " ") < 2:
		return word
	}
	return sentence
}

var grade = regexp.MustCompile(`^[\pL ,-]+\([^()]+\)$`)

// ungraded returns a cell such as "High (3)" read as its number, and any other as it is.
func (n *notation) ungraded(c cell) cell {
	if c.is(text) && grade.MatchString(c.Text) {
		graded := *c.Cell
		if _, graded.Numeral = numeral.Bracketed(c.Text); n.formOf(&graded)&rating != 0 {
			return n.cell(&graded)
		}
	}
	return c
}
