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
	toName       address          // the way from an alternative's first score to its name
	grid         grid.Grid
}

type alternative struct {
	total
	later    []total // of the same scores, such as a percentage
	mistaken bool    // its formula is unlike the others', or it has none
	failed   bool    // a condition in it gives a text or 0 in place of the sum
	name     string
}

// isApart reports whether the saved total of a says nothing about the layout.
func (a alternative) isApart() bool { return a.mistaken || a.failed }

// sound returns the alternatives that are not apart.
func (m *matrix) sound() []alternative {
	return slices.DeleteFunc(slices.Clone(m.alternatives), alternative.isApart)
}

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
	if m.alternatives[0].runsAlongRow() {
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

func (b *book) path(at address) string {
	return grid.Path(b.sheets[at.sheet].Name, at.row, at.column)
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
	isRelative := slices.ContainsFunc(m.alternatives, func(a alternative) bool {
		return slices.ContainsFunc(a.scores, func(at address) bool { return m.value(at) < 0 })
	})
	isSpare := func(a alternative) bool {
		return !slices.ContainsFunc(a.scores, func(at address) bool { return m.isNumber(at) && (m.value(at) != 0 || isRelative) })
	}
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
	if m.toName = toName; m.hasOtherScores(used) || m.hasStrayWeights() || !m.hasRatings() {
		return false
	}
	m.dropYardsticks()
	if isRelative {
		m.addDatum()
	}
	if !m.explainsTotals() {
		return false
	}
	isExact := !slices.ContainsFunc(m.alternatives, func(a alternative) bool { return !a.isApart() && !near(m.value(a.at), m.weighted(a), noise) })
	others := slices.Concat(m.otherLines(), m.laterTotals())
	return m.fill(m.openGroups(totals), others, isExact)
}

// stride returns how many steps lie between two alternatives.
func (m *matrix) stride() int {
	return m.alternatives[0].scores[0].to(m.alternatives[1].scores[0]).along(m.across)
}

// hasOtherScores reports whether a named line of numbers that no formula reads
// stands among the alternatives or next after them, or with a total a little further.
func (m *matrix) hasOtherScores(used map[address]bool) bool {
	first, cells := m.alternatives[0], m.scores(0)
	stride, last := m.stride(), cells[0].to(cells[len(cells)-1]).along(m.across)
	isTyped := func(at address) bool { return !used[at] && m.isTyped(at) }
	for steps := 1; stride > 0 && steps <= last+2*stride && m.spend(len(first.scores)); steps++ {
		way := address{}.plus(m.across, steps)
		isNamed := m.text(first.scores[0].plus(way, 1).plus(m.toName, 1)) != ""
		isInStep := steps <= last+stride && (steps%stride == 0 || 2*steps == stride) || steps > last && isTyped(first.at.plus(way, 1))
		if isInStep && isNamed && 2*count(first.scores, way, isTyped) > len(first.scores) {
			return true
		}
	}
	return false
}

// hasStrayWeights knows formulas that were copied without their anchors, or with
// too many: the weights are an alternative's scores, or a criterion has another's weight.
func (m *matrix) hasStrayWeights() bool {
	first, second := m.alternatives[0], m.alternatives[1]
	for i, weight := range first.weights {
		way := first.scores[i].to(weight)
		own := weight.plus(m.down, -way.along(m.down))
		isBetween := way.along(m.down) == 0 && 0 < way.along(m.across) && way.along(m.across) < m.stride() && weight == second.weights[i]
		isShared := slices.Contains(first.weights[:i], weight) || slices.Contains(first.weights[i+1:], weight)
		isBorrowed := isShared && !m.cells[own] && m.value(own) > 0 && m.value(own) != m.value(weight)
		if weight != typed && way.sheet == 0 && (isBetween || isBorrowed) || !m.spend(len(first.weights)/16) {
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
	amounts, isCounted := count(first.scores, address{}, isAmount), label.Parse(m.headingOfWeights()).Role == label.Measurements
	return 2*amounts < len(first.scores) && !isCounted && numeral.Parse(m.text(first.weights[0])).Unit == ""
}

// dropYardsticks leaves out what is only there to measure the others by: the
// full marks, and lines that are worked out from the others' scores.
func (m *matrix) dropYardsticks() {
	cells := m.scores(0)
	isYardstick := func(a alternative) bool {
		role := label.Parse(a.name).Role
		isSaidTo := m.divisors[a.at] || len(a.scores) > 2 && (role == label.Ceilings || role == label.Bests)
		return isSaidTo && m.hasFullMarks(a) || count(m.formula(a.scores[0]).reads, address{}, func(at address) bool { return slices.Contains(cells, at) }) > 1
	}
	for j := len(cells) - 1; j >= 0 && len(m.alternatives) > 2 && m.spend(len(cells)); j-- {
		if isYardstick(m.alternatives[j]) {
			m.note("Left out, as a yardstick for the others: " + prose.Quote(m.alternatives[j].name) + ".")
			m.alternatives = slices.Delete(m.alternatives, j, j+1)
		}
	}
}

// hasFullMarks reports whether a has one score throughout, and nobody has more.
func (m *matrix) hasFullMarks(a alternative) bool {
	top := m.value(a.scores[0])
	return !slices.ContainsFunc(a.scores, func(at address) bool { return m.isNumber(at) && m.value(at) != top }) &&
		!slices.ContainsFunc(m.alternatives, func(b alternative) bool {
			return slices.ContainsFunc(b.scores, func(at address) bool { return m.value(at) > top })
		})
}

// addDatum adds what the others are better or worse than, which needs no formula.
// It stands after the last of them, or before the first.
func (m *matrix) addDatum() {
	n := len(m.alternatives)
	after, before := m.beside(m.alternatives[n-1], m.stride()), m.beside(m.alternatives[0], -m.stride())
	if before.name == "" { // it needs no column of products
		before = m.beside(m.alternatives[0], -1)
		before.at = before.scores[0]
	}
	var datum alternative
	if word, ok := m.datumWord(after); ok && word != "" {
		datum, m.alternatives = after, append(m.alternatives, after)
	} else if word, ok := m.datumWord(before); ok && (word != "" || m.text(before.at) != "") {
		datum, m.alternatives = before, slices.Insert(m.alternatives, 0, before)
	}
	for _, at := range datum.scores {
		m.counted[at] = "0"
	}
}

// beside returns what stands so many steps across from a, as an alternative with no formula.
func (m *matrix) beside(a alternative, steps int) alternative {
	way := address{}.plus(m.across, steps)
	own := total{a.at.plus(way, 1), a.weights, moved(a.scores, way), a.scales}
	return alternative{total: own, mistaken: true, name: m.heading(own.scores[0].plus(m.toName, 1))}
}

// datumWord returns the first text among the scores of a, and whether a has a name
// and nothing but zeros, that word or single letters.
func (m *matrix) datumWord(a alternative) (word string, ok bool) {
	word = cmp.Or(prose.Each(a.scores, m.text)...)
	isScore := func(at address) bool { return m.value(at) != 0 || len(m.text(at)) > 1 && m.text(at) != word }
	return word, a.name != "" && !slices.ContainsFunc(a.scores, isScore)
}

// explainsTotals reports whether the totals in the workbook follow from those of
// the layout, by a factor or by a constant, and have its winner.
func (m *matrix) explainsTotals() bool {
	sound := m.sound()
	if len(sound) == 0 {
		return false
	}
	best := slices.MaxFunc(sound, func(a, b alternative) int { return cmp.Compare(m.weighted(a), m.weighted(b)) })
	top, saved := m.weighted(best), m.value(best.at)
	return !slices.ContainsFunc(sound, func(a alternative) bool {
		isInProportion := math.Abs(m.value(a.at)*top-m.weighted(a)*saved) <= rounded*math.Abs(top*saved) && (saved != 0 || top == 0)
		isShifted := near(m.value(a.at)-m.weighted(a), saved-top, noise)
		hasUnknown := slices.ContainsFunc(a.later, func(t total) bool { return math.IsNaN(m.value(t.at)) })
		return hasUnknown || !isInProportion && !isShifted || m.value(a.at) > saved && !near(m.value(a.at), saved, noise)
	})
}

// rounded is the relative error that a saved total may have from ROUND.
const rounded = 0.03

// noise is the relative error of binary fractions, with room to spare.
const noise = 1e-9
