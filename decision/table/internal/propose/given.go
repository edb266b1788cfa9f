package propose

import (
	"strings"

	"github.com/deliberate/deliberate/decision/table/internal/grid"
	"github.com/deliberate/deliberate/internal/markdown"
)

// givenDraft returns the draft of a grid that formulas or the library's own report lay out: a
// column of names, one or more of weights, the alternatives, and totals last. It guesses nothing.
func (s *namedGrid) givenDraft(near *surroundings) *draft {
	d := &draft{view: s.view(inRows, near), used: map[*line]bool{}}
	if last := s.rows[len(s.rows)-1]; s.grid.ByFormulas || last.heading.Source == "**RATING**" {
		d.totals = last
	}
	for _, l := range s.columns {
		switch {
		case l.isStated(ignored), d.statesAlternatives && !l.isStated(anAlternative) && !s.holdsWeights(l):
		case s.holdsWeights(l) && !l.isStated(anAlternative):
			d.candidates = append(d.candidates, inLine(l, declared))
		case !l.isStated(theWeights):
			d.crossing = append(d.crossing, l)
		}
	}
	if w, ok := d.statedWeights(); ok || len(d.candidates) == 0 {
		d.candidates = []weighting{w}
	}
	d.weights = d.candidates[0]
	var criteria []*line
	for _, l := range s.rows {
		switch {
		case l == d.totals, l.isStated(ignored):
		case d.isMust(l, l.over(d.crossing), ""):
			d.musts = append(d.musts, l)
		case l.isStated(aCriterion), !s.isBesideFormulas(l):
			criteria = append(criteria, l)
		}
	}
	d.gather(criteria, nil, nil)
	d.alternatives = each(d.crossing, d.alternativeOf)
	d.doubted = filter(d.crossing, (*line).isHidden)
	d.scores = d.sampleScores()
	d.chooseFormula()
	return d
}

func (s *namedGrid) holdsWeights(l *line) bool { return l == s.columns[0] || l.heading.Group != "" }

// isBesideFormulas reports a line with no weight in a grid that formulas lay out. Only its heading tells what it is.
func (s *namedGrid) isBesideFormulas(l *line) bool {
	return s.grid.ByFormulas && l.isRow && l.index < len(s.grid.Rows)-1 && !l.cells[1].Is(Numeric)
}

// AlternativeMark stands before each alternative in the report of package decision.
const AlternativeMark = "⚑"

// IsReport reports whether g is the matrix in that report.
func IsReport(g grid.Grid) bool {
	marks := [...]string{"⦿", "⚖", AlternativeMark}
	for j, heading := range g.Header {
		if !strings.HasPrefix(heading.Source, marks[min(j, len(marks)-1)]) {
			return false
		}
	}
	return len(g.Header) > len(marks)
}

// ReportName returns the name in "**Cost**" or "⚑ **Oak**", as its author wrote it.
func ReportName(source string, isAlternative bool) string {
	if rest, ok := strings.CutPrefix(source, AlternativeMark); ok && isAlternative {
		source = strings.TrimLeft(rest, "\ufe0f \u00a0")
	}
	if inner, ok := strings.CutPrefix(source, "**"); ok {
		source = strings.TrimSuffix(inner, "**")
	}
	return markdown.Unescape(source)
}
