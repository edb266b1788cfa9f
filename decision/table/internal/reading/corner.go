package reading

import (
	"slices"

	"github.com/deliberate/deliberate/decision/table/internal/label"
)

// How fit a column is to name the rows.
const (
	unfit = iota
	serial
	repetitive
	distinct
	headedSo
	headedCriterion
)

// namesColumn picks the column that names the rows: the fittest before the
// scores, or for want of a good one, a column further on that is headed so.
func (s *sheet) namesColumn() (best int) {
	most := unfit
	for j, c := range s.columns[:len(s.columns)-1] {
		if j > 0 && c.own.mostly(score) && !c.is(label.Weights, label.Ranks, label.IDs) {
			break
		}
		if fitness := s.fitness(c); fitness > most {
			best, most = j, fitness
		}
	}
	if most < distinct {
		if j := slices.IndexFunc(s.columns, func(c *line) bool { return !c.own.mostly(score) && s.fitness(c) >= headedSo }); j >= 0 {
			return j
		}
	}
	return best
}

func (s *sheet) fitness(c *line) int {
	isFirst, isNumeric := c.index == 0, c.own.mostly(score)
	switch {
	case c.is(label.Weights, label.Ranks), c.own.mostly(answer), !isFirst && (c.MayBeDirections() || isNumeric):
		return unfit
	case c.is(label.IDs):
		return serial
	case c.is(label.Groups), c.Says(label.Remark | label.Verdict):
		return repetitive
	case c.Says(label.Criterion) && c.NamesCriteria():
		return headedCriterion
	case 3*s.distinctCells(c) < 2*len(s.rows):
		return repetitive
	// Further on, "Option A" heads a description and not the names.
	case c.NamesCriteria(), c.NamesAlternatives() && (isFirst || len(c.Words()) == 1):
		return headedSo
	case isNumeric:
		return serial
	}
	return distinct
}

func (s *sheet) distinctCells(column *line) int {
	seen := map[string]bool{"": true}
	for _, row := range s.rows {
		seen[column.at(row).Text] = true
	}
	return len(seen) - 1
}

func (s *sheet) hasNamedCorner() bool {
	return s.corner.NamesCriteria() || s.corner.NamesAlternatives()
}

func (s *sheet) cornerSaysCriterion() bool {
	return s.corner.Says(label.Criterion) && s.corner.NamesCriteria()
}
