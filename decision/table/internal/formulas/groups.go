package formulas

import (
	"cmp"
	"slices"

	"github.com/deliberate/deliberate/decision/table/internal/numeral"
	"github.com/deliberate/deliberate/internal/prose"
)

// openGroups puts the criteria of a group in the place of its subtotal, where
// that is multiplied by a weight. It returns the group of each criterion, or nil.
func (m *matrix) openGroups(totals map[address][]total) (groups []string) {
	first := m.alternatives[0].total
	subtotals, seen := make([][]total, len(first.scores)), map[string]bool{}
	for i := range subtotals {
		if subtotals[i] = m.subtotals(i, totals); subtotals[i] == nil {
			continue
		}
		key := byWeights(subtotals[i][0]) + byScales(subtotals[i][0])
		if seen[key] { // then they weigh raters
			return nil
		}
		seen[key] = true
	}
	if len(seen) < 2 {
		return nil
	}
	names, _ := m.names(first.scores, m.across, m.down)
	opened := make([]total, len(m.alternatives))
	for i, parts := range subtotals {
		name, scale := names[i], first.scales[i]*m.value(first.weights[i])
		if parts == nil {
			name, scale = "", first.scales[i]
			for _, a := range m.alternatives {
				parts = append(parts, total{weights: first.weights[i : i+1], scores: a.scores[i : i+1], scales: []float64{1}})
			}
		}
		for j, part := range parts {
			t := &opened[j]
			t.weights, t.scores = append(t.weights, part.weights...), append(t.scores, part.scores...)
			for _, own := range part.scales {
				t.scales = append(t.scales, own*scale)
			}
		}
		groups = append(groups, slices.Repeat([]string{name}, len(parts[0].scores))...)
	}
	for j, t := range opened {
		t.at = m.alternatives[j].at
		m.alternatives[j].total = t
	}
	return groups
}

// subtotals returns the totals that are the scores on one criterion, if they have
// the same weights and nothing else goes into them.
func (m *matrix) subtotals(criterion int, totals map[address][]total) []total {
	var found []total
	for _, at := range m.scores(criterion) {
		found = append(found, totals[m.origin(at)]...)
	}
	for _, alike := range groups(found, byWeights) {
		isOff := func(t total) bool { return !near(m.value(t.at), m.sumOf(alike[0], t.scores), rounded) }
		if len(alike) == len(m.alternatives) && len(groups(alike, byScores)) == len(alike) && !slices.ContainsFunc(alike, isOff) {
			return alike
		}
	}
	return nil
}

// groupsBeside returns the text that heads each run of criteria, a little further out than their names, or nil.
func (m *matrix) groupsBeside(toCriterion address) []string {
	const farthest = 4
	for back := 1; back <= farthest; back++ {
		name := ""
		groups := prose.Each(m.alternatives[0].scores, func(at address) string {
			name = cmp.Or(m.heading(at.plus(toCriterion, 1).plus(m.across, -back)), name)
			return name
		})
		if runs := len(slices.Compact(slices.Clone(groups))); runs > 1 && runs < len(groups) && numeral.Parse(groups[0]).Kind == numeral.Text {
			return groups
		}
	}
	return nil
}
