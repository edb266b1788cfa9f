package reading

import (
	"strings"

	"github.com/deliberate/deliberate/decision/table/internal/label"
)

// A candidate is a line that may be a criterion or an alternative.
type candidate struct {
	*line
	cells, peers census // its own, and those of the members before it
	// credential is a criterion's weight, or an alternative's total, and
	// isExpected reports whether the others have one.
	credential cell
	isExpected bool
	// isVouched is set for one word over scores that have their weights and
	// their total. That is a name, whatever else the word may mean.
	isVouched bool
}

// isMember reports whether c was meant as a criterion or an alternative, whether
// or not its scores can be read. One model serves for both.
func (r *reading) isMember(c candidate) bool {
	hasCredential := c.credential.is(numeric | span | spoilt)
	evidence := r.cellsEvidence(c) + when(hasCredential, fair)
	if doubt := r.doubt(c.line); doubt > 0 && !c.isVouched {
		evidence -= doubt +
			when(c.isExpected && !hasCredential, fair) +
			when(c.Says(label.Rescaled) && c.cells.isUnlike(c.peers), fair) // a mean, if not of these lines alone
	}
	return evidence > 0
}

func (r *reading) cellsEvidence(c candidate) int {
	switch {
	case c.cells.of(absent) == c.cells.cells && strings.Trim(c.name, ".…-") == "": // a filler
		return -weak
	case c.cells.of(empty) == c.cells.cells: // the heading of a section, or else its scores were forgotten
		top := r.rows[0]
		hasSections := c.isRow && r.weights.line != nil && top.own.of(absent) == top.own.cells
		return weak - when(c.isBold() || hasSections, fair)
	case r.holdsText(c.line, c.cells): // which is common in a column, but in a row only among rows with credentials
		return weak - when(!c.isRow || c.isExpected && c.credential.is(absent), fair)
	}
	return good
}

// holdsText reports whether the cells of l are words, though a few may look like scores.
func (s *sheet) holdsText(l *line, cells census) bool {
	scores := cells.of(rating|span) + when(s.pugh, cells.of(mark)) // elsewhere S and D are grades, as A and B are
	if l.Says(label.Remark | label.Verdict) {
		return 2*scores <= cells.cells-cells.of(absent)
	}
	hasWords := cells.of(sentence|phrase) > scores || scores == 0 && cells.of(text) > 0
	return hasWords && !cells.mostly(rating|quantity|span|spoilt)
}

// doubt returns how much the heading of l speaks against its being anything that is scored.
func (r *reading) doubt(l *line) int {
	namesWeights := l.IsWeight() || l.IsWord() && l.MayBeWeight()
	repeatsWeights := namesWeights && r.weights.line != nil
	switch {
	case l.is(label.Subtotals), l.is(label.Totals) && l.isSum(), l.is(label.Ceilings) && !l.IsWord(), l.isBookkeeping(), repeatsWeights:
		return addedUp
	case l.is(label.Measurements):
		return weak
	case !l.is(label.Name), l.IsWeighted() && r.weights.exists(), l.Says(label.Remark | label.Verdict | label.Change):
		return fair
	}
	return 0
}
