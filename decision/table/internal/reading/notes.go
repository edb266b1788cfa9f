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
	isPaired := map[*line]bool{}
	for _, a := range t.alternatives {
		isPaired[a.products], isPaired[a.facts] = t.weights.exists(), true
	}
	var all, weighty []string
	for _, l := range slices.Concat(t.columns, t.rows) {
		if used[l] {
			continue
		}
		if all = append(all, l.String()); !isPaired[l] && !l.leading && t.couldCount(l, alternatives) {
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

// couldCount reports whether l, which was left out, is filled in like a criterion,
// a must or an alternative, and does not merely repeat the totals or the weights.
func (r *reading) couldCount(l *line, alternatives []*line) bool {
	isFilled := func(cells census) bool {
		return cells.of(numeric)+when(r.pughMarks, cells.of(mark)) > 0 && cells.of(numeric|mark|dash) == cells.cells
	}
	if l.isRow != (r.layout == CriteriaInRows) {
		repeatsWeights := l.MayBeWeight() && r.weights.line != nil && r.isProportional(l)
		return isFilled(l.census(r.criteria)) && !repeatsWeights
	}
	cells := l.census(alternatives)
	isPassOrFail := 2*cells.of(answer) > cells.cells && !l.Says(label.Verdict)
	// Ranks and further totals follow from the totals, which are checked.
	isSummary := l.is(label.Ranks, label.Totals, label.Subtotals) || l.IsWeighted()
	isChecked := r.totals != nil && (!r.hasWeight(l) || r.fit.isBorneOut())
	if isSummary && isChecked {
		return false
	}
	return isFilled(cells) || isPassOrFail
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
	case printed.is(bare) && !t.isSumOfWeights(printed):
		t.warn("The weights add up to %s%s, not to the %s that is printed.", exact.String(t.whole.Decimal), unit, printed.Name())
	case t.percentWeights && !t.whole.Equal(hundred):
		t.note("The weights add up to %s%%, not 100%%.", exact.String(t.whole.Decimal))
	}
}
