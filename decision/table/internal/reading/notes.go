package reading

import (
	"fmt"
	"slices"

	"github.com/deliberate/deliberate/decision/table/internal/label"
	"github.com/deliberate/deliberate/internal/exact"
	"github.com/deliberate/deliberate/internal/prose"
)

func (m *Matrix) note(format string, args ...any) {
	m.Notes = append(m.Notes, Note{Text: fmt.Sprintf(format, args...)})
}

func (m *Matrix) warn(format string, args ...any) {
	m.Notes = append(m.Notes, Note{fmt.Sprintf(format, args...), true})
}

// listOf is prose.And for a list that may be too long for one sentence.
func listOf(items []string) string {
	const listed = 8
	if len(items) > listed+1 {
		items = append(slices.Clone(items[:listed]), prose.Number(len(items)-listed)+" more")
	}
	return prose.And(items)
}

// noteRoles says what was left out, and what was inferred.
func (t *transcript) noteRoles() {
	t.noteLeftOut()
	switch w := t.weights; {
	case w.nearby != nil, w.line != nil && !w.line.IsWeight():
		t.note("The weights are taken from %s.", w)
	case t.restCountOnce() && count(t.criteria, t.hasWeight) < len(t.criteria):
		t.note("The criteria with no factor in their names count once.")
	}
	if t.totals != nil && !t.totals.is(label.Totals) && !t.totals.IsWeighted() {
		t.note("The totals are taken from %s.", t.totals)
	}
	t.noteSumOfWeights()
}

func (t *transcript) noteLeftOut() {
	alternatives := t.linesOfAlternatives()
	used := setOf(slices.Concat(t.criteria, t.musts, alternatives, []*line{t.totals, t.weights.line, t.directions, t.worst, t.best}))
	explained := map[*line]bool{}
	for _, a := range t.alternatives {
		explained[a.products], explained[a.facts] = t.weights.exists(), true
	}
	var all, weighty []string
	for _, l := range slices.Concat(t.columns, t.rows) {
		if used[l] {
			continue
		}
		all = append(all, l.String())
		crossing := t.criteria
		if l.isRow == (t.layout == CriteriaInRows) {
			crossing = alternatives
			// Ranks and further totals follow from the totals, which are checked.
			explained[l] = t.totals != nil && (l.is(label.Ranks, label.Totals, label.Subtotals) || l.IsWeighted()) && (!t.hasWeight(l) || t.fit.isBorneOut())
		} else if l.MayBeWeight() && t.weights.line != nil {
			explained[l] = t.isProportional(l)
		}
		cells := l.census(crossing)
		isScored := cells.of(numeric) > 0 && cells.of(numeric|mark|dash) == cells.cells || t.pughMarks && cells.of(mark|dash) == cells.cells && cells.of(mark) > 0
		isPassOrFail := 2*cells.of(answer) > cells.cells && !l.Says(label.Verdict) && len(crossing) == len(alternatives) && crossing[0] == alternatives[0]
		if !explained[l] && !l.leading && (isScored || isPassOrFail) {
			weighty = append(weighty, l.String())
		}
	}
	for _, c := range t.grid.Footers {
		all = append(all, "row "+prose.Quote(c.Name()))
	}
	if len(all) > 0 {
		t.note("Left out, as no part of the matrix: %s.", listOf(slices.Compact(all)))
	}
	if len(weighty) > 0 {
		t.warn("Filled in throughout, but not counted: %s. If that is wrong, rename or move it, and give it a weight or a total like the others.", listOf(slices.Compact(weighty)))
	}
}

func (t *transcript) noteSumOfWeights() {
	if !t.weights.exists() {
		return
	}
	unit := ""
	if t.percentWeights {
		unit = "%"
	}
	var printed cell
	if t.totals != nil && t.weights.line != nil {
		printed = t.weightOf(t.totals)
	}
	switch {
	case printed.is(bare) && !slices.ContainsFunc([]int32{0, 2, -2}, func(places int32) bool { return proves(printed.value.Decimal, t.whole.Shift(places), one) }):
		t.warn("The weights add up to %s%s, not to the %s that is printed.", exact.String(t.whole), unit, printed.Name())
	case t.percentWeights && !t.whole.Equal(hundred):
		t.note("The weights add up to %s%%, not 100%%.", exact.String(t.whole))
	}
}
