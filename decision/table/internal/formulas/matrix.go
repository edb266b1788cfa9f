package formulas

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/deliberate/deliberate/decision/table/internal/grid"
	"github.com/deliberate/deliberate/decision/table/internal/label"
	"github.com/deliberate/deliberate/decision/table/internal/numeral"
	"github.com/deliberate/deliberate/internal/prose"
)

// A matrix is alternatives whose totals have the same weights.
type matrix struct {
	*book
	alternatives []alternative
	down, across address          // the step to the next criterion, and to the next alternative
	cells        map[address]bool // its totals, and all on which they depend
	uncounted    []address        // the first scores of the lines that the totals leave out
	grid         grid.Grid
}

type alternative struct {
	total
	later    []total // of the same scores, such as a percentage
	mistaken bool    // its formula is unlike the others'
	failed   bool    // a condition in it gives a text or 0 in place of the sum
	name     string
}

// isApart reports whether the saved total of a says nothing about the layout.
func (a alternative) isApart() bool { return a.mistaken || a.failed }

func hasFailed(a alternative) bool { return a.failed }

// newMatrix takes the totals of each alternative. It returns nil unless there
// are two with scores of their own.
func (b *book) newMatrix(alternatives [][]total) *matrix {
	if len(alternatives) < 2 {
		return nil
	}
	m := &matrix{book: b, down: address{row: 1}, across: address{column: 1}, cells: map[address]bool{}}
	scored := map[address]bool{}
	for _, totals := range alternatives {
		// The first is the one that does not merely copy another.
		slices.SortStableFunc(totals, func(s, t total) int {
			return cmp.Compare(min(len(b.formula(t.at).sum), 2), min(len(b.formula(s.at).sum), 2))
		})
		for _, at := range totals[0].scores {
			if scored[at] {
				return nil
			}
			scored[at] = true
		}
		m.alternatives = append(m.alternatives, alternative{total: totals[0], later: totals[1:]})
		b.addPrecedents(m.cells, totals[0].at)
	}
	if scores := m.alternatives[0].scores; scores[0].row == scores[1].row && scores[0].sheet == scores[1].sheet {
		m.down, m.across = m.across, m.down
	}
	return m
}

func near(a, b, tolerance float64) bool { return math.Abs(a-b) <= tolerance*math.Abs(b) }

// hasShares reports whether the weights add up to 1 or 100.
func (m *matrix) hasShares() bool {
	const rounding = 0.011
	return near(m.sumOfWeights(), 1, rounding) || near(m.sumOfWeights(), 100, rounding)
}

func (m *matrix) sumOfWeights() (sum float64) {
	for _, at := range m.alternatives[0].weights {
		sum += m.value(at)
	}
	return sum
}

// count returns for how many of cells something holds, after a move.
func count(cells []address, way address, holds func(address) bool) (n int) {
	for _, at := range cells {
		if holds(at.plus(way, 1)) {
			n++
		}
	}
	return n
}

// addMistaken adds the alternatives whose totals stand in line with the others',
// but skip a criterion or use a wrong cell.
func (m *matrix) addMistaken(totals []total, used map[address]bool) {
	first, second := m.alternatives[0].total, m.alternatives[1].total
	line := first.at.to(second.at)
	for _, t := range totals {
		way := first.at.to(t.at)
		isInLine := way.sheet == 0 && line.sheet == 0 && way.row*line.column == way.column*line.row
		isScore := func(at address) bool {
			return !m.cells[at] && m.isNumber(at) && (!used[at] || slices.Contains(t.weights, first.weights[0]))
		}
		if !isInLine || m.cells[t.at] || !m.spend(len(first.scores)) || 2*count(first.scores, way, isScore) <= len(first.scores) {
			continue
		}
		t = total{t.at, first.weights, slices.Clone(first.scores), first.scales}
		for i := range t.scores {
			t.scores[i] = t.scores[i].plus(way, 1)
			used[t.scores[i]], m.cells[t.scores[i]] = true, true
		}
		m.alternatives, m.cells[t.at] = append(m.alternatives, alternative{total: t, mistaken: true}), true
		m.note("The formula in " + m.path(t.at) + " is unlike those of the other totals, and theirs was followed.")
	}
	slices.SortFunc(m.alternatives, func(a, b alternative) int { return compare(a.scores[0], b.scores[0]) })
}

func (m *matrix) note(text string) { m.grid.Notes = append(m.grid.Notes, text) }

func (m *matrix) path(at address) string {
	return grid.Path(m.sheets[at.sheet].Name, at.row, at.column)
}

// scores returns those of all alternatives on one criterion.
func (m *matrix) scores(criterion int) (cells []address) {
	for _, a := range m.alternatives {
		cells = append(cells, a.scores[criterion])
	}
	return cells
}

// weighted returns the total of a by the first alternative's formula.
func (m *matrix) weighted(a alternative) float64 { return m.sumOf(m.alternatives[0].total, a.scores) }

// sumOf returns the total of scores by the formula of t.
func (b *book) sumOf(t total, scores []address) (sum float64) {
	for i, at := range scores {
		sum += t.scales[i] * b.value(t.weights[i]) * b.value(at)
	}
	return sum
}

// layOut makes the grid, and reports whether it can be trusted.
func (m *matrix) layOut(used map[address]bool, totals map[address][]total) bool {
	isSpare := func(a alternative) bool { return !slices.ContainsFunc(a.scores, m.isNumber) }
	if m.alternatives = slices.DeleteFunc(m.alternatives, isSpare); len(m.alternatives) < 2 {
		return false
	}
	names, toName := m.names(m.scores(0), m.down, m.across)
	for j, name := range names {
		a := &m.alternatives[j]
		isScored := count(a.scores, address{}, m.isNumber) == len(a.scores)
		hasCondition := strings.Contains(m.source(a.at), "IF(") && numeral.Parse(m.text(a.at)).Kind != numeral.Error
		a.name, a.failed = name, isScored && hasCondition && m.value(a.at) == 0 && m.weighted(*a) != 0
	}
	if m.hasOtherScores(toName, used) || !m.hasRatings() {
		return false
	}
	if j := slices.IndexFunc(m.alternatives, m.isFullMarks); j >= 0 && len(m.alternatives) > 2 {
		m.note("Left out, as the full marks: " + prose.Quote(m.alternatives[j].name) + ".")
		m.alternatives = slices.Delete(m.alternatives, j, j+1)
	}
	if !m.explainsTotals() {
		return false
	}
	isExact := !slices.ContainsFunc(m.alternatives, func(a alternative) bool { return !a.isApart() && !near(m.value(a.at), m.weighted(a), noise) })
	m.addOtherLines(toName)
	m.fill(toName, m.openGroups(totals), isExact)
	return len(m.grid.Rows) > 2
}

// hasOtherScores reports whether a named line of numbers that no formula reads
// stands among the alternatives, or next after them.
func (m *matrix) hasOtherScores(toName address, used map[address]bool) bool {
	first, cells := m.alternatives[0].scores, m.scores(0)
	stride, last := cells[0].to(cells[1]).along(m.across), cells[0].to(cells[len(cells)-1]).along(m.across)
	isTyped := func(at address) bool { return !used[at] && m.source(at) == "" && m.isNumber(at) }
	for steps := 1; steps <= last+stride && m.spend(len(first)); steps++ {
		way := address{}.plus(m.across, steps)
		isNamed := m.text(first[0].plus(way, 1).plus(toName, 1)) != ""
		if isInStep := steps%stride == 0 || 2*steps == stride; isInStep && isNamed && 2*count(first, way, isTyped) > len(first) {
			return true
		}
	}
	return false
}

// hasRatings tells a matrix from a bill, which multiplies quantities by prices.
func (m *matrix) hasRatings() bool {
	const topScore = 100
	isAmount := func(at address) bool {
		return numeral.Parse(m.text(at)).Unit != "" || m.source(m.origin(at)) == "" && m.value(at) > topScore
	}
	first := m.alternatives[0]
	return 2*count(first.scores, address{}, isAmount) < len(first.scores) && numeral.Parse(m.text(first.weights[0])).Unit == ""
}

// isFullMarks reports whether a is only there for the others to be measured by.
func (m *matrix) isFullMarks(a alternative) bool {
	top := m.value(a.scores[0])
	isLevel := count(a.scores, address{}, func(at address) bool { return m.isNumber(at) && m.value(at) != top }) == 0
	role := label.Parse(a.name).Role
	isSaidTo := m.divisors[a.at] || len(a.scores) > 2 && (role == label.Ceilings || role == label.Bests)
	return isLevel && isSaidTo && !slices.ContainsFunc(m.alternatives, func(b alternative) bool { return m.weighted(b) > m.weighted(a) })
}

// explainsTotals reports whether the totals in the workbook are in proportion to
// those of the layout, and whether they and all later ones have its winner.
func (m *matrix) explainsTotals() bool {
	const rounding = 0.03
	sound := slices.DeleteFunc(slices.Clone(m.alternatives), alternative.isApart)
	if len(sound) == 0 {
		return false
	}
	best := slices.MaxFunc(sound, func(a, b alternative) int { return cmp.Compare(m.weighted(a), m.weighted(b)) })
	top, saved := m.weighted(best), m.value(best.at)
	for _, a := range sound {
		isInProportion := math.Abs(m.value(a.at)*top-m.weighted(a)*saved) <= rounding*math.Abs(top*saved)
		if !isInProportion || m.value(a.at) > saved && !near(m.value(a.at), saved, noise) || saved == 0 && top != 0 {
			return false
		}
		for k, t := range a.later[:min(len(a.later), len(best.later))] {
			if v, w := m.value(t.at), m.value(best.later[k].at); math.IsNaN(v) || v > w && !near(v, w, noise) {
				return false
			}
		}
	}
	return true
}

// noise is the relative error of binary fractions, with room to spare.
const noise = 1e-9

// addOtherLines adds what stands among the criteria and is in no formula: a
// line of yes and no, or one with a weight and scores that the totals forget.
func (m *matrix) addOtherLines(toName address) {
	first, cells := m.alternatives[0], m.scores(0)
	end := cells[0].to(first.scores[len(first.scores)-1]).along(m.down) + 1
	if first.at.sheet == cells[0].sheet {
		end = max(end, cells[0].to(first.at).along(m.down))
	}
	isAnswer := func(at address) bool { return label.AnswerOf(m.text(at)) != label.NoAnswer }
	isTyped := func(at address) bool { return m.source(at) == "" && m.isNumber(at) }
	isFilled := func(at address) bool { return m.text(at) != "" }
	for steps := toName.along(m.down) + 1; m.spend(len(cells) + len(first.scores)/16); steps++ {
		way := address{}.plus(m.down, steps)
		if steps > end && count(cells, way, isFilled) == 0 {
			return
		}
		weight, score := first.weights[0].plus(way, 1), cells[0].plus(way, 1)
		switch isScored := steps <= end && count(cells, way, isTyped) == len(cells); {
		case slices.Contains(first.scores, score):
			continue
		case isScored && !m.cells[score] && m.value(weight) > 0:
			m.note("The totals' formulas leave out the line of " + m.path(score) + ", which was counted like the rest.")
			m.uncounted = append(m.uncounted, score)
		case isScored && m.cells[score] && m.text(weight) == "":
			m.note("Left out, as it has no weight: the line of " + m.path(score) + ".")
			continue
		case steps > end && count(cells, way, isAnswer) < count(cells, way, isFilled): // an outcome, such as "Develop" or "No"
			continue
		case 2*count(cells, way, isAnswer) <= len(cells), m.cells[score] && slices.ContainsFunc(m.alternatives, hasFailed):
			continue
		}
		for j := range m.alternatives {
			a := &m.alternatives[j]
			a.weights, a.scores, a.scales = append(slices.Clip(a.weights), weight), append(a.scores, cells[j].plus(way, 1)), append(slices.Clip(a.scales), a.scales[0])
		}
	}
}
