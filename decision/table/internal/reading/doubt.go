package reading

import (
	"slices"

	"github.com/deliberate/deliberate"
	"github.com/deliberate/deliberate/decision/table/internal/grid"
	"github.com/deliberate/deliberate/decision/table/internal/label"
	"github.com/deliberate/deliberate/internal/prose"
)

// doubt is for a table whose sums can be checked, though the highest may not be the best.
func (t *transcript) doubt(at *grid.Cell, reason, cure string) {
	t.warn("The highest total may not be the best: %s.", reason)
	t.faults = append(t.faults, complaint{placeOf(at), cards, deliberate.CodeAmbiguous, "%s; %s", []any{reason, cure}})
}

// doubtUndirectedValues finds a price or the like among ratings.
func (t *transcript) doubtUndirectedValues() {
	if t.AddsUp || t.scores.fractions > 0 || t.scores.highest().rough <= topRating {
		return
	}
	alternatives := t.linesOfAlternatives()
	rated := count(t.criteria, func(c *line) bool {
		cells := c.census(alternatives)
		return cells.of(rating) > 0 && cells.highest().rough <= topRating
	})
	for i, c := range t.criteria {
		top := c.census(alternatives).highest().rough
		isAbove := 2*rated >= len(t.criteria) && top > 2*topRating && !slices.ContainsFunc(alternatives, func(a *line) bool {
			return c.at(a).is(rating) && c.at(a).value.LessThanOrEqual(ten)
		})
		isFarAbove := rated > 0 && top > topMark
		if own := t.Criteria[i]; !own.Reversed && (isAbove || isFarAbove) {
			t.doubt(c.heading, prose.Quote(own.Name)+" has values far above the other criteria's scores, and nothing says whether more is better",
				`add "(lower is better)" to its name, or give it a Worst and a Best value`)
		}
	}
}

// doubtInvertedScale finds a legend such as "1 = best", unless a name says what it applies to.
func (t *transcript) doubtInvertedScale() {
	if slices.ContainsFunc(t.Criteria, func(c Criterion) bool { return c.Reversed }) {
		return
	}
	for _, l := range slices.Concat(t.grid.Before, t.grid.Header[:1], t.grid.After) {
		if label.InvertsScale(l.Text) {
			t.doubt(l, prose.Quote(l.Name())+" says that a low score is a good one",
				`add "(lower is better)" to the name of each criterion that it is about, or reword it`)
			return
		}
	}
}
