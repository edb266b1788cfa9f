// Package formulas lays out a workbook's matrices by their formulas, with no
// need to understand a heading.
//
// A total is a cell whose formula, followed through helper cells and subtotals,
// adds up products of two cells. Totals that have one factor of each product in
// common are one matrix: the common factors are its weights, and the others its
// scores. The names are the text that stands in line with the scores.
//
// Where the saved results do not bear that out, or there are scores that it does
// not explain, the cells are left to be read by their headings.
package formulas

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"math"
	"regexp"
	"slices"

	"github.com/deliberate/deliberate"
	"github.com/deliberate/deliberate/decision/table/internal/grid"
	"github.com/deliberate/deliberate/decision/table/internal/label"
	"github.com/deliberate/deliberate/internal/fault"
	"github.com/deliberate/deliberate/internal/prose"
)

// Find is [grid.FindInSheets], with the matrices that formulas lay out in place of
// the grids that hold their cells. If there is none, a formula whose result was
// not saved is a fault. It takes over sheets.
func Find(ctx context.Context, sheets []grid.Sheet) ([]grid.Grid, error) {
	b := newBook(ctx, sheets)
	if b.hasPlaceholders() {
		for at := range b.withFormulas {
			sheets[at.sheet].Rows[at.row-1][at.column-1] = grid.Unsaved
		}
		b = newBook(ctx, sheets)
	}
	grids, err := grid.FindInSheets(ctx, b.sheets)
	if err != nil {
		return nil, err
	}
	matrices := b.matrices()
	if !b.spend(0) || len(matrices) == 0 {
		return grids, cmp.Or(ctx.Err(), b.unsaved())
	}
	index := map[string]int{}
	for i, sheet := range sheets {
		index[sheet.Name] = i
	}
	var found []grid.Grid
	for _, g := range grids {
		replaced := false
		for _, m := range matrices {
			if m.overlaps(index[g.Sheet], g) {
				if replaced = true; g.Sheet == m.grid.Sheet && m.grid.Before == nil {
					m.grid.Before, m.grid.After = g.Before, g.After
				}
			}
		}
		if !replaced {
			found = append(found, g)
		}
	}
	for _, m := range matrices {
		found = append(found, m.grid)
	}
	slices.SortStableFunc(found, func(a, b grid.Grid) int {
		return cmp.Or(index[a.Sheet]-index[b.Sheet], a.Header[0].Line-b.Header[0].Line)
	})
	return found, ctx.Err()
}

// withFormulas yields the cells that have one, in order.
func (b *book) withFormulas(yield func(address) bool) {
	for s, sheet := range b.sheets {
		for i, row := range sheet.Formulas {
			for j, source := range row {
				if source != "" && !yield(address{s, i + 1, j + 1}) {
					return
				}
			}
		}
	}
}

var zero = regexp.MustCompile(`^[0.]*[%\p{Sc}]?$`)

// hasPlaceholders reports whether all results are 0 or empty, as scripts save
// them, though one cannot be.
func (b *book) hasPlaceholders() (found bool) {
	for at := range b.withFormulas {
		if text := entry(b.sheets[at.sheet].Rows, at); text != grid.Unsaved && !zero.MatchString(text) {
			return false
		}
		f := b.formula(at)
		found = found || (f.exact || slices.ContainsFunc(f.sum, term.isProduct)) && math.Abs(b.evaluate(f.sum)) > 0
	}
	return found
}

func (b *book) unsaved() error {
	var faults fault.List
	for at := range b.withFormulas {
		if sheet := b.sheets[at.sheet]; entry(sheet.Rows, at) == grid.Unsaved {
			faults.Add(grid.Path(sheet.Name, at.row, at.column), deliberate.CodeRequired,
				"the formula has no saved value; open the file in a spreadsheet program and save it again")
		}
	}
	return faults.Err()
}

// groups returns the totals that have a key in common, in order.
func groups(totals []total, key func(total) string) (groups [][]total) {
	index := map[string]int{}
	for _, t := range totals {
		k := key(t)
		if _, ok := index[k]; !ok {
			index[k], groups = len(groups), append(groups, nil)
		}
		groups[index[k]] = append(groups[index[k]], t)
	}
	return groups
}

func byWeights(t total) string { return fmt.Sprint(t.weights) }

func byScales(t total) string { return fmt.Sprint(t.scales) }

func byScores(t total) string { return fmt.Sprint(t.scores) }

// candidates returns the sets of two or more alternatives that have the same
// weights: in the same cells, or each in a block of its own.
func (b *book) candidates(totals []total) (candidates []*matrix) {
	// The check of pairwise weights multiplies by them too, but along other lines.
	byValues := func(t total) string { return fmt.Sprint(prose.Each(t.weights, b.text), t.runsAlongRow()) }
	for _, alike := range groups(totals, byValues) {
		sets := groups(alike, byWeights)
		if 2*len(sets) > len(groups(alike, byScores)) {
			sets = [][]total{alike}
		}
		for _, set := range sets {
			if m := b.newMatrix(groups(set, byScores)); m != nil {
				candidates = append(candidates, m)
			}
		}
	}
	return candidates
}

// matrices lays out the candidates, but for those that are part of a larger one,
// as a group's subtotals are.
func (b *book) matrices() (matrices []*matrix) {
	totals := b.totals()
	candidates := b.candidates(totals)
	slices.SortStableFunc(candidates, func(m, n *matrix) int { return len(n.cells) - len(m.cells) })
	used, weights := map[address]bool{}, map[string]bool{}
	for _, m := range candidates {
		maps.Copy(used, m.cells)
		if key := byWeights(m.alternatives[0].total); key == byWeights(m.alternatives[1].total) {
			weights[key] = true
		}
	}
	taken, byScore := map[address]bool{}, map[string]*matrix{}
	byPlace := map[address][]total{}
	for _, t := range totals {
		byPlace[t.at] = append(byPlace[t.at], t)
	}
	for _, m := range candidates {
		first := m.alternatives[0].total
		origins := slices.Clone(first.scores) // a trial with other weights may copy the scores
		for i, at := range origins {
			origins[i] = b.origin(at)
		}
		key := fmt.Sprint(origins)
		other := byScore[key]
		// Under several sets of weights, the scores are common factors too.
		isDoubtful := weights[key] && !m.hasShares() && !label.Parse(m.headingOfWeights()).MayBeWeight()
		if isDoubtful || taken[first.scores[0]] && other == nil || !b.spend(len(totals)) {
			continue
		}
		m.addMistaken(totals, used)
		if m.layOut(used, byPlace) && (other == nil || !other.addWeights(m)) {
			matrices, byScore[key] = append(matrices, m), m
		}
		maps.Copy(taken, m.cells)
	}
	return matrices
}
