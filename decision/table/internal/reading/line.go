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
	return l.is(label.Ranks, label.Differences) || l.is(label.Remarks, label.IDs) && l.Says(label.Verdict|label.Serial)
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
