package reading

import (
	"strings"

	"github.com/deliberate/deliberate/decision/table/internal/label"
	"github.com/deliberate/deliberate/internal/markdown"
)

// The marks by which the report of package decision is known.
const (
	criteriaMark    = "⦿"
	AlternativeMark = "⚑"
	weightMark      = "⚖"
)

// ReadReport reads g as the library's own report, if it is one. Its form is
// fixed, so there is nothing to weigh, and a criterion may be called "Total (25%)".
func (rd *Reader) ReadReport(i int) (Matrix, bool) {
	g := rd.grids[i]
	const first = 2 // the column of the first alternative
	for j, heading := range g.Header {
		if mark := [...]string{criteriaMark, weightMark, AlternativeMark}[min(j, first)]; !strings.HasPrefix(heading.Source, mark) {
			return Matrix{}, false
		}
	}
	if len(g.Header) < first+2 || len(g.Rows) == 0 {
		return Matrix{}, false
	}
	s := newSheet(g, newNotation(g, rd.separator))
	if s.corner.index != 0 {
		return Matrix{}, false
	}
	r := &reading{view: &view{sheet: s, layout: CriteriaInRows, along: s.rows, across: s.columns}}
	r.weights.line = s.columns[0]
	for _, l := range s.rows {
		if l.heading = l.at(s.corner).Cell; l.heading.Source == "**RATING**" {
			r.totals = l
		} else {
			l.name, r.criteria = Unwrap(l.heading.Source, "**"), append(r.criteria, l)
		}
	}
	if len(r.criteria) == 0 {
		return Matrix{}, false
	}
	for _, l := range s.columns[1:] {
		l.name, l.Label = AlternativeName(l.heading.Source), label.Label{}
		r.alternatives = append(r.alternatives, alternative{line: l, scores: l.census(r.criteria)})
	}
	r.whole = newNumber(r.sumOfWeights(r.criteria), sound)
	r.settle()
	t := r.newTranscript()
	if t.copyOut(); g.Fenced {
		return t.finish(Possible), true
	}
	return t.finish(Sure), true
}

// AlternativeName returns the name in "⚑ **Oak**".
func AlternativeName(source string) string {
	return Unwrap(strings.TrimLeft(strings.TrimPrefix(source, AlternativeMark), "\ufe0f \u00a0"), "**")
}

// Unwrap returns the text between two marks of emphasis, as its author wrote it.
func Unwrap(source, emphasis string) string {
	if inner, ok := strings.CutPrefix(source, emphasis); ok {
		source = strings.TrimSuffix(inner, emphasis)
	}
	return markdown.Unescape(source)
}
