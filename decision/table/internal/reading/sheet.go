package reading

import (
	"fmt"
	"slices"
	"strings"

	"github.com/deliberate/deliberate/decision/table/internal/grid"
	"github.com/deliberate/deliberate/decision/table/internal/label"
	"github.com/deliberate/deliberate/internal/prose"
)

// A line is a row or a column, so that one set of rules serves both layouts.
// No reading changes it.
type line struct {
	label.Label
	heading *grid.Cell
	name    string
	isRow   bool
	index   int  // among the lines that run its way
	leading bool // ids or text, to the left of the names
	repeats bool // another line that runs its way has the same name
	own     census
	cells   []cell // the sheet's, from the line's first on
	stride  int

	named      label.Named // the weight in its name, if it has one
	nameWeight cell
}

func (l *line) at(crossing *line) cell { return l.cells[crossing.index*l.stride] }

func (l *line) census(crossing []*line) census {
	var s census
	for _, other := range crossing {
		s.count(l.at(other))
	}
	return s
}

func (l *line) is(roles ...label.Role) bool { return slices.Contains(roles, l.Role) }

// isSum reports whether the heading of l has a word for adding up, and not merely for a score.
func (l *line) isSum() bool { return l.Says(label.Sum | label.Weighted) }

// isScored reports whether most of what l says was meant as scores.
func (l *line) isScored() bool { return !l.leading && l.own.mostly(attempt) }

// hasScores reports whether any of it was, and is no sentence that starts with a number.
func (l *line) hasScores() bool { return !l.leading && l.own.of(attempt&^phrase) > 0 }

// isRawTotal reports whether the heading of l says that it adds up without the weights.
func (l *line) isRawTotal() bool {
	return l.is(label.Totals) && l.IsRaw() && len(l.Words()) > 1
}

// hasMarkedWeight reports whether the name of l has a weight that can be nothing else.
func (l *line) hasMarkedWeight() bool { return l.named.Weight != "" && !l.named.Plain }

func (l *line) mayBeScores() bool { return !l.leading && l.own.mostly(score) && !l.isBookkeeping() }

// isBookkeeping reports whether the heading of l would be an odd name for anything that is scored.
func (l *line) isBookkeeping() bool {
	return l.is(label.Ranks, label.Differences) || l.is(label.Remarks) && l.Says(label.Verdict) ||
		l.is(label.IDs) && l.Says(label.Serial)
}

// isBold reports whether the name of l is set off as the heading of a section is.
func (l *line) isBold() bool { return l.isRow && strings.HasPrefix(l.heading.Source, "**") }

func (l *line) String() string {
	switch {
	case l.name == "" && l.isRow:
		return fmt.Sprintf("line %d", l.heading.Line)
	case l.name == "":
		return fmt.Sprintf("column %d", l.heading.Column)
	case l.isRow:
		return "row " + prose.Quote(l.name)
	}
	return "column " + prose.Quote(l.name)
}

// A sheet is a grid as named rows and named columns.
type sheet struct {
	*notation
	grid          grid.Grid
	corner        *line // the column of the rows' names
	rows, columns []*line
	pugh          bool // its cells are marks more than numbers
}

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
		isSerial := c.name == "" || c.is(label.IDs, label.Ranks) || names == 1 && c.is(label.Name) && c.named.Weight == ""
		c.leading = isSerial || !c.isScored()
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

// How fit a column is to name the rows.
const (
	unfit = iota
	serial
	repetitive
	distinct
	headedSo
	headedCriterion
)

// namesColumn picks the column that names the rows: the fittest before the
// scores, or for want of a good one, a column further on that is headed so.
func (s *sheet) namesColumn() (best int) {
	most := unfit
	for j, c := range s.columns[:len(s.columns)-1] {
		if j > 0 && c.own.mostly(score) && !c.is(label.Weights, label.Ranks, label.IDs) {
			break
		}
		if fitness := s.fitness(c); fitness > most {
			best, most = j, fitness
		}
	}
	if most < distinct {
		if j := slices.IndexFunc(s.columns, func(c *line) bool { return !c.own.mostly(score) && s.fitness(c) >= headedSo }); j >= 0 {
			return j
		}
	}
	return best
}

func (s *sheet) fitness(c *line) int {
	isFirst, isNumeric := c.index == 0, c.own.mostly(score)
	switch {
	case c.is(label.Weights, label.Ranks), c.own.mostly(answer), !isFirst && (c.MayBeDirections() || isNumeric):
		return unfit
	case c.is(label.IDs):
		return serial
	case c.is(label.Groups), c.Says(label.Remark | label.Verdict):
		return repetitive
	case c.Says(label.Criterion) && c.NamesCriteria():
		return headedCriterion
	case 3*s.distinctCells(c) < 2*len(s.rows):
		return repetitive
	// Further on, "Option A" heads a description and not the names.
	case c.NamesCriteria() && !isNumeric, c.NamesAlternatives() && (isFirst || !strings.Contains(c.name, " ")):
		return headedSo
	case isNumeric:
		return serial
	}
	return distinct
}

func (s *sheet) distinctCells(column *line) int {
	seen := map[string]bool{"": true}
	for _, row := range s.rows {
		seen[column.at(row).Text] = true
	}
	return len(seen) - 1
}

func (s *sheet) hasNamedCorner() bool {
	return s.corner.NamesCriteria() || s.corner.NamesAlternatives()
}

func (s *sheet) cornerSaysCriterion() bool {
	return s.corner.Says(label.Criterion) && s.corner.NamesCriteria()
}
