package grid

import (
	"cmp"
	"slices"

	"github.com/deliberate/deliberate/internal/prose"
)

// A layout lays out cells that may span rows and columns, as HTML and AsciiDoc
// do. A place that such a cell covers gets an empty cell with that origin.
type layout struct {
	*finder
	rows    []row
	current row
	hanging []overhang // by column
}

// An overhang is a cell that reaches so many rows further down.
type overhang struct {
	origin *Cell
	rows   int
}

// place adds an empty cell at the next free place, and returns it.
func (l *layout) place(line, rows, columns int) *Cell {
	l.skipCovered(line)
	cells := l.newRow(line, columns)
	if cells == nil {
		return Text("", line, 1)
	}
	for j, c := range cells {
		if j > 0 {
			c.origin = cells[0]
		}
		if len(l.hanging) == len(l.current) {
			l.hanging = append(l.hanging, overhang{})
		}
		l.hanging[len(l.current)] = overhang{cells[0], rows - 1}
		l.current = append(l.current, c)
		c.Column = len(l.current)
	}
	return cells[0]
}

// skipCovered passes the places that cells of earlier rows cover.
func (l *layout) skipCovered(line int) {
	for j := len(l.current); j < len(l.hanging) && l.hanging[j].rows > 0 && l.spend(1); j++ {
		l.hanging[j].rows--
		l.current = append(l.current, covered(line, j+1, l.hanging[j].origin))
	}
}

// endRow closes the current row. One that stops short stays so, to be told as a flaw.
func (l *layout) endRow(line int) {
	l.skipCovered(line)
	l.step(len(l.hanging) / 16)
	for j := len(l.current); j < len(l.hanging); j++ {
		l.hanging[j].rows--
	}
	if len(l.current) > 0 {
		l.rows, l.current = append(l.rows, l.current), nil
	}
}

// owner returns the cell whose text shows at c.
func (c *Cell) owner() *Cell { return cmp.Or(c.origin, c) }

// spreadSpans repeats a merged cell of the body at each place that it covers.
// The name of a row is not repeated sideways, nor is a cell below one heading.
func (g *Grid) spreadSpans() {
	inBody := map[*Cell]bool{} // of the rows that have, or lie just above, a covered cell
	var first *Cell            // number that was repeated
	isCovered := func(c *Cell) bool { return c.origin != nil }
	for i, r := range g.Rows {
		if !slices.ContainsFunc(r, isCovered) && !slices.ContainsFunc(g.Rows[min(i+1, len(g.Rows)-1)], isCovered) {
			continue
		}
		name := r[max(slices.IndexFunc(r, func(c *Cell) bool { return isFilled(c.owner()) }), 0)].owner()
		for j, c := range r {
			inBody[c] = isFilled(c)
			sideways := j > 0 && r[j-1].owner() == c.origin
			if !inBody[c.origin] || sideways && (c.origin == name || !isFilled(g.Header[j])) {
				continue
			}
			c.Numeral, c.Source, c.Text = c.origin.Numeral, c.origin.Source, c.origin.Text
			if first == nil && isValue(c) {
				first = c
			}
		}
	}
	if first != nil {
		g.Notes = append(g.Notes, "A merged cell, such as "+prose.Quote(first.Name())+", counts for each row and column that it covers.")
	}
}
