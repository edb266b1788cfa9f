package reading

import (
	"slices"
	"strings"

	"github.com/deliberate/deliberate/decision/table/internal/grid"
	"github.com/deliberate/deliberate/decision/table/internal/label"
	"github.com/deliberate/deliberate/decision/table/internal/numeral"
	"github.com/deliberate/deliberate/internal/prose"
)

// isMust reports whether l is a line of yes and no that decides who may win.
// One that records the decision, as "Chosen" does, is not.
func (r *reading) isMust(l *line, cells census) bool {
	w, answers := r.weightOf(l), cells.of(answer)
	switch {
	case cells.of(bare) > 0:
		return false
	case w.is(text) && label.Parse(w.Text).Mentions(label.Must):
		return true
	case l.Mentions(label.Must) && answers > 0:
		return true
	case w.is(numeric), cells.of(empty) == cells.cells:
		return false
	case l.Mentions(label.Must): // "Effort required" says nothing, unless the others have weights
		return !l.Says(label.Must) || r.weights.exists()
	case l.EndsIn(label.Verdict | label.Baseline), l.Says(label.Verdict) && r.followsTotals(l):
		return false
	case l.is(label.Bests, label.Totals), l.is(label.Remarks) && l.IsWord():
		return false
	}
	return answers > 0 && 2*answers >= cells.cells-cells.of(absent)
}

func (t *transcript) copyMusts() {
	seen := map[string]*grid.Cell{}
	for _, l := range t.musts {
		t.checkName("must", l.name, l.heading, seen)
		for _, a := range t.alternatives {
			t.isReadable(l.at(a.line), Subject{"answer", a.name, l.name})
		}
		t.addMust(l, t.linesOfAlternatives(), l.String())
	}
}

// addMust takes the answers where l meets the lines of the alternatives, and says whom they rule out.
func (m *Matrix) addMust(l *line, alternatives []*line, where string) {
	must := Must{Name: l.name}
	// Alone, an x may as well tick a box.
	hasYes := slices.ContainsFunc(alternatives, func(a *line) bool { return label.AnswerOf(l.at(a).Text) == label.Yes })
	for j, a := range alternatives {
		if text := l.at(a).Text; label.AnswerOf(text) == label.No || hasYes && strings.EqualFold(text, "x") {
			must.Failed = append(must.Failed, m.Alternatives[j])
		} else if label.AnswerOf(text) != label.Yes {
			must.Unknown = append(must.Unknown, m.Alternatives[j])
		}
	}
	outcome := "Every alternative meets it."
	switch failed, unknown := listOf(prose.Each(must.Failed, prose.Quote)), listOf(prose.Each(must.Unknown, prose.Quote)); {
	case failed != "" && unknown != "":
		outcome = "It rules out " + failed + ", and is unknown for " + unknown + "."
	case failed != "":
		outcome = "It rules out " + failed + "."
	case unknown != "":
		outcome = "It is unknown for " + unknown + "."
	}
	if len(must.Failed) > 0 && !l.Mentions(label.Must) {
		outcome += " If no is the good answer, word it the other way; if it is no requirement, give it a weight and scores."
	}
	m.Musts = append(m.Musts, must)
	m.warn("Taken as a must, which counts towards no total: %s. %s", where, outcome)
}

// AddMustsFrom takes the lines of yes and no in g, another table, if that has
// every alternative of m, and it or its title says that they are requirements.
func (m *Matrix) AddMustsFrom(g grid.Grid) {
	if !isList(g) || g.Fenced || len(m.Alternatives) > mostListed {
		return
	}
	s := newSheet(g, newNotation(g, numeral.Either))
	isCalledSo := s.corner.Mentions(label.Must|label.Requirement) || len(g.Before) > 0 && label.Parse(g.Before[len(g.Before)-1].Text).Mentions(label.Must)
	for _, v := range []*view{s.view(CriteriaInRows), s.view(CriteriaInColumns)} {
		var alternatives []*line
		for _, name := range m.Alternatives {
			alternatives = append(alternatives, find(v.across, func(l *line) bool { return prose.Fold(l.name) == prose.Fold(name) }))
		}
		if slices.Contains(alternatives, nil) {
			continue
		}
		for _, l := range v.along {
			isNew := !slices.ContainsFunc(m.Musts, func(must Must) bool { return prose.Fold(must.Name) == prose.Fold(l.name) })
			isRequired := isCalledSo || l.Mentions(label.Must)
			if isRequired && isNew && (&reading{view: v}).isMust(l, l.census(alternatives)) {
				m.addMust(l, alternatives, placeIn(g, l))
			}
		}
	}
}
