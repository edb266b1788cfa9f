package reading

import (
	"slices"

	"github.com/deliberate/deliberate/decision/table/internal/grid"
	"github.com/deliberate/deliberate/decision/table/internal/label"
)

// A sheet is a grid as named rows and named columns.
type sheet struct {
	*notation
	grid          grid.Grid
	corner        *line // the column of the rows' names
	rows, columns []*line
	pugh          bool // its cells are marks more than numbers
}

// newSheet needs a grid with at least one row.
func newSheet(g grid.Grid, n *notation) *sheet {
	s := &sheet{notation: n, grid: g}
	cells, width := s.readCells(), len(g.Header)
	for i := range g.Rows {
		s.rows = append(s.rows, &line{isRow: true, index: i, cells: cells[i*width:], stride: 1})
	}
	for j, heading := range g.Header {
		s.columns = append(s.columns, &line{index: j, cells: cells[j:], stride: width})
		s.head(s.columns[j], heading, s.rows)
	}
	names := s.namesColumn()
	for _, c := range s.columns[:names] {
		isSerial := c.name == "" || c.is(label.IDs, label.Ranks)
		isLoneName := names == 1 && c.is(label.Name) && c.named.Weight == ""
		c.leading = isSerial || isLoneName || !c.isScored()
	}
	s.corner = s.columns[names]
	s.columns = slices.Delete(s.columns, names, names+1)
	scored := filter(s.columns, (*line).hasScores) // lest columns of notes make a row of scores look like text
	for _, row := range s.rows {
		s.head(row, s.headingOf(row), scored)
	}
	for _, lines := range [][]*line{s.rows, s.columns} {
		named := make(map[string]*line, len(lines))
		for _, l := range lines {
			if first := named[l.name]; first != nil {
				first.repeats, l.repeats = true, true
			}
			named[l.name] = l
		}
	}
	s.pugh = count(s.columns, func(c *line) bool { return c.own.isPugh() }) >= 2
	return s
}

// readCells takes "Good (4)" for 4 in a table where that is how scores are
// written. The first column is spared, since "Node (22)" is a name.
func (s *sheet) readCells() []cell {
	width := len(s.grid.Header)
	cells := make([]cell, 0, len(s.grid.Rows)*width)
	var graded []int
	scores := 0
	for _, row := range s.grid.Rows {
		for j, source := range row {
			c := s.cell(source)
			if j > 0 && s.ungraded(c) != c {
				graded = append(graded, len(cells))
			}
			cells, scores = append(cells, c), scores+flag(j > 0 && c.is(score))
		}
	}
	if len(graded) > len(s.grid.Rows) && len(graded) >= scores {
		for _, i := range graded {
			cells[i] = s.ungraded(cells[i])
		}
	}
	return cells
}

func (s *sheet) head(l *line, heading *grid.Cell, crossing []*line) {
	l.heading, l.name, l.Label, l.own = heading, heading.Name(), label.Parse(heading.Text), l.census(crossing)
	l.nameWeight = blank(heading)
	if named, ok := label.CutWeight(heading.Text); ok {
		l.named, l.nameWeight = named, s.derive(heading, named.Weight)
	}
}

// headingOf finds "Total" even where it stands in the column of ids or categories.
func (s *sheet) headingOf(row *line) *grid.Cell {
	if row.at(s.corner).is(absent) {
		for _, column := range s.columns {
			if c := row.at(column); c.is(text) {
				if role := label.Parse(c.Text).Role; label.Weights <= role && role <= label.Ranks {
					return c.Cell
				}
			}
		}
	}
	return row.at(s.corner).Cell
}
