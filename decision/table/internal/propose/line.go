package propose

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/deliberate/deliberate/decision/table/internal/grid"
	"github.com/deliberate/deliberate/decision/table/internal/label"
	"github.com/deliberate/deliberate/internal/lazy"
	"github.com/deliberate/deliberate/internal/prose"
)

// A line is a row or a column, so that one set of rules serves both layouts.
type line struct {
	label.Label
	heading *grid.Cell
	name    string
	isRow   bool
	index   int
	cells   Cells // one for each line that crosses it
	own     Cells // a sample of those that say what it is
	leading bool  // ids or text, to the left of the names
	repeats bool  // another line has the same name
	stated  role

	named      label.Named // the weight in its name, if it has one
	nameWeight Cell
}

// A role is a set of things that a Statement calls a line.
type role uint8

const (
	anAlternative role = 1 << iota
	theWeights
	lowerIsBetter
	higherIsBetter
	aMust
	ignored

	aCriterion = lowerIsBetter | higherIsBetter
)

func (l *line) at(crossing *line) Cell { return l.cells[crossing.index] }

// setting is at, but returns the zero Cell where there is no such line.
func (l *line) setting(crossing *line) Cell {
	if crossing == nil {
		return Cell{}
	}
	return l.at(crossing)
}

// over returns a sample of the cells where l meets lines.
func (l *line) over(lines []*line) Cells { return each(sample(lines), l.at) }

func (l *line) is(roles ...label.Role) bool { return slices.Contains(roles, l.Role) }

func (l *line) isStated(r role) bool { return l.stated&r != 0 }

// isSum reports whether the heading of l has a word for adding up, and not merely for a score.
func (l *line) isSum() bool { return l.Says(label.Sum | label.Weighted) }

// isScored reports whether most of what l says was meant as scores.
func (l *line) isScored() bool { return !l.leading && l.own.mostly(attempt) }

// hasScores reports whether any of it was, and is no sentence that starts with a number.
func (l *line) hasScores() bool { return !l.leading && l.own.of(attempt&^Phrase) > 0 }

func (l *line) mayBeScores() bool { return !l.leading && l.own.mostly(score) && !l.isBookkeeping() }

// isBookkeeping reports whether the heading of l would be an odd name for anything that is scored.
func (l *line) isBookkeeping() bool {
	return l.is(label.Ranks, label.Differences) || l.is(label.Remarks, label.IDs) && l.Says(label.Verdict|label.Serial)
}

// isHidden reports whether a sheet hides l, and nobody has said what it is.
func (l *line) isHidden() bool { return l.heading.Hidden && l.stated == 0 }

func (l *line) isBold() bool { return l.isRow && l.heading.Bold }

// place names l by where it stands.
func (l *line) place() string {
	if l.isRow {
		return fmt.Sprintf("line %d", l.heading.Line)
	}
	return fmt.Sprintf("column %d", l.heading.Column)
}

// id is the name by which a Statement means l and no other line.
func (l *line) id() string {
	if l.name == "" || l.repeats {
		return l.place()
	}
	return l.name
}

// asCriterion, asIgnored and asMust are the statements that give l those roles.
func (l *line) asCriterion() Statement { return Statement{HigherIsBetter: []string{l.id()}} }
func (l *line) asIgnored() Statement   { return Statement{Ignore: []string{l.id()}} }
func (l *line) asMust() Statement      { return Statement{Musts: []string{l.id()}} }

func (l *line) asReversedMust() Statement {
	return Statement{Musts: []string{l.id()}, LowerIsBetter: []string{l.id()}}
}

// isFiller reports whether l has only such a name as "...".
func (l *line) isFiller() bool { return strings.Trim(l.name, ".…-") == "" }

func (l *line) String() string {
	switch {
	case l.name == "":
		return l.place()
	case l.isRow:
		return "row " + prose.Quote(l.name)
	}
	return "column " + prose.Quote(l.name)
}

// scoreWord is what a heading such as "Oak score" adds to a name.
var scoreWord = lazy.Regexp(`(?i)^score[ :]+|[ :_-]+(?:raw )?(?:score|rating|raw|pts|points)(?: ?\([^\pL]*\))?$| ?\((?:score|rating|raw)\)$`)

// keys returns the folded names that l answers to.
func (l *line) keys() []string {
	return prose.Each([]string{l.name, l.place(), cmp.Or(l.named.Name, l.name), scoreWord().ReplaceAllString(l.name, "")}, prose.Fold)
}

// A namedGrid is a grid as named rows and named columns.
type namedGrid struct {
	*notation
	grid          grid.Grid
	corner        *line // the column of the rows' names
	rows, columns []*line
	stated        Statement
	roles         map[string]role // that it gives, by folded name
	given         bool            // formulas or the library's own report give the layout
	ticks         bool            // its scores are yes and no
	lists         []source        // of weights, for the tables near it
}

// newNamedGrid needs a grid with at least one row.
func newNamedGrid(g grid.Grid, n *notation) *namedGrid {
	s := &namedGrid{notation: n, grid: g, given: g.ByFormulas || IsReport(g)}
	width, height := len(g.Header), len(g.Rows)
	byRow, byColumn := make(Cells, width*height), make(Cells, width*height)
	for i, row := range g.Rows {
		for j, source := range row {
			byRow[i*width+j] = n.cell(source)
			byColumn[j*height+i] = byRow[i*width+j]
		}
		s.rows = append(s.rows, &line{isRow: true, index: i, cells: byRow[i*width:][:width]})
	}
	for j, heading := range g.Header {
		c := &line{index: j, cells: byColumn[j*height:][:height]}
		c.own, s.columns = c.cells.telling(), append(s.columns, c)
		s.head(c, heading)
	}
	names := s.namesColumn()
	for _, c := range s.columns[:names] {
		isSerial := c.name == "" || c.is(label.IDs, label.Ranks)
		isLoneName := names == 1 && c.is(label.Name) && c.named.Weight == "" && !c.MayBeWeight()
		c.leading = isSerial || isLoneName || !c.isScored()
	}
	s.corner = s.columns[names]
	s.columns = slices.Delete(s.columns, names, names+1)
	first := map[string]*line{}
	previous := s.corner
	for _, l := range s.lines() {
		if l.isRow {
			s.head(l, s.headingOf(l))
		}
		if previous.is(label.Subtotals) && len(previous.name) == 1 && len(l.name) == 1 { // the counts of "+", "0" and "-"
			l.Role = label.Subtotals
		}
		previous = l
		if other := first[prose.Fold(l.name)]; other != nil {
			other.repeats, l.repeats = true, true
		}
		first[prose.Fold(l.name)] = l
	}
	s.sampleRows()
	return s
}

func (s *namedGrid) lines() []*line { return slices.Concat(s.columns, s.rows) }

// telling returns a sample of s that skips a long run of empty cells.
func (s Cells) telling() Cells {
	if len(s) > mostSampled {
		s = s[max(slices.IndexFunc(s, func(c Cell) bool { return !c.Is(Empty) }), 0):]
	}
	return sample(s)
}

// sampleRows passes over columns of notes, which would make a row of scores look like text.
func (s *namedGrid) sampleRows() {
	scored := filter(s.columns, (*line).hasScores)
	for _, row := range s.rows {
		row.own = row.over(scored)
	}
}

func (s *namedGrid) head(l *line, heading *grid.Cell) {
	l.heading, l.name, l.nameWeight = heading, heading.Name(), blank(heading)
	if strings.HasPrefix(heading.Source, "~~") && (l.name == "" || l.name == heading.Source || l.name[0] == '(') { // struck out, but for a remark
		l.name, l.stated = heading.Source, ignored
	}
	if s.given && !s.grid.ByFormulas {
		l.name = ReportName(heading.Source, !l.isRow)
	}
	if s.given && !s.isBesideFormulas(l) { // its heading means nothing
		return
	}
	l.Label = label.Parse(heading.Text)
	if named, ok := label.CutWeight(heading.Text); ok {
		l.named, l.nameWeight = named, s.derive(heading, named.Weight)
	}
}

// headingOf finds "Total" or a section's title even where it stands in the column of ids or categories.
func (s *namedGrid) headingOf(row *line) *grid.Cell {
	for _, column := range s.columns {
		if !row.at(s.corner).Is(Absent) {
			break
		}
		if c := row.at(column); c.Is(Text) {
			role := label.Parse(c.Text).Role
			if isTitle := column.leading && row.cells.of(Text) == 1; isTitle || label.Weights <= role && role <= label.Ranks {
				return c.Cell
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
func (s *namedGrid) namesColumn() (best int) {
	if s.given {
		return 0
	}
	most := unfit
	for j, c := range s.columns[:len(s.columns)-1] {
		if j > 0 && c.own.mostly(score) && !c.is(label.Ranks, label.IDs) && !c.IsWeight() && !c.isGroupWeight() && !c.weighsTier(s.columns[j-1]) {
			break
		}
		if fitness := c.fitness(); fitness > most {
			best, most = j, fitness
		}
	}
	if headed := find(s.columns, func(c *line) bool { return !c.own.mostly(score) && c.fitness() >= headedSo }); headed != nil && most < distinct {
		return headed.index
	}
	return best
}

func (l *line) fitness() int {
	isFirst, isNumeric, texts := l.index == 0, l.own.mostly(score), map[string]bool{"": true}
	for _, c := range l.own {
		texts[c.Text] = true
	}
	switch {
	case l.is(label.Weights, label.Ranks), l.own.mostly(Answer), !isFirst && (l.MayBeDirections() || isNumeric):
		return unfit
	case l.is(label.IDs):
		return serial
	case l.is(label.Groups), l.Says(label.Remark | label.Verdict):
		return repetitive
	case 3*(len(texts)-1) < 2*len(l.own) && (!l.Says(label.Criterion) || l.own.of(Empty) > 0):
		return repetitive
	case l.Says(label.Criterion) && l.NamesCriteria():
		return headedCriterion
	// Further on, "Option A" heads a description and not the names.
	case l.NamesCriteria(), l.NamesAlternatives() && (isFirst || len(l.Words()) == 1):
		return headedSo
	case isNumeric:
		return serial
	}
	return distinct
}

// Lists returns the lists of names in s, by their fields in table.Reading.
func (s *Statement) Lists() []NameList {
	return []NameList{
		{"alternatives", s.Alternatives, anAlternative}, {"weights", filter([]string{s.Weights}, func(name string) bool { return name != "" }), theWeights},
		{"lowerIsBetter", s.LowerIsBetter, lowerIsBetter}, {"higherIsBetter", s.HigherIsBetter, higherIsBetter},
		{"musts", s.Musts, aMust}, {"ignore", s.Ignore, ignored},
	}
}

// A NameList is one part of a Statement.
type NameList struct {
	Field string
	Names []string
	role  role
}

// apply gives each line the roles that a statement gives its name.
func (s *namedGrid) apply(stated Statement) {
	roles := map[string]role{}
	for _, list := range stated.Lists() {
		for _, name := range list.Names {
			roles[prose.Fold(name)] |= list.role
		}
	}
	if s.stated, s.roles = stated, roles; len(roles) > 0 {
		for _, l := range s.lines() {
			for _, key := range l.keys() {
				l.stated |= roles[key]
			}
		}
	}
}
