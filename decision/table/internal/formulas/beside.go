package formulas

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/deliberate/deliberate/decision/table/internal/label"
	"github.com/deliberate/deliberate/internal/prose"
)

// A line has a cell for each alternative, and is no part of their totals.
type line struct {
	cells  []address
	weight address // or the zero address
	doubt  string  // see grid.Doubt
	leader string
}

// otherLines returns what stands in line with the scores and could change the winner:
// answers, remarks that rule someone out, and typed numbers, with a weight or without.
func (m *matrix) otherLines() (lines []line) {
	first, cells := m.alternatives[0], m.scores(0)
	end := cells[0].to(first.scores[len(first.scores)-1]).along(m.down) + 1
	if first.at.sheet == cells[0].sheet {
		end = max(end, cells[0].to(first.at).along(m.down))
	}
	isAnswer := func(at address) bool { return label.AnswerOf(m.text(at)) != label.NoAnswer }
	rulesOut := func(at address) bool { return label.Disqualifies(m.text(at)) }
	isFilled := func(at address) bool { return m.text(at) != "" }
	const gap = 3 // empty lines that end the table
	for steps, empty := m.toName.along(m.down)+1, 0; empty < gap && m.spend(len(cells)+len(first.scores)/16); steps++ {
		way := address{}.plus(m.down, steps)
		l := line{cells: moved(cells, way)}
		filled, answers := count(cells, way, isFilled), count(cells, way, isAnswer)
		if empty++; filled > 0 || steps <= end {
			empty = 0
		}
		weight, score := first.weights[0].plus(way, 1), l.cells[0]
		switch isScored := steps < end+gap && count(cells, way, m.isTyped) == len(cells); {
		case slices.Contains(first.scores, score), isScored && slices.Contains(first.weights, m.origin(weight)), m.cells[score] && slices.ContainsFunc(m.alternatives, hasFailed):
			continue
		case isScored && !m.cells[score] && m.value(weight) > 0 && (steps <= end || m.isTyped(weight)):
			l.weight, l.doubt = weight, " has a weight and scores, but the totals' formulas leave it out"
		case isScored && m.cells[score] && m.text(weight) == "", count(cells, way, rulesOut) > 0:
		case 2*answers <= len(cells), steps > end && answers < filled: // an outcome, such as "Develop" or "No"
			continue
		default:
			l.weight = weight // which may say "must"
		}
		lines = append(lines, l)
	}
	return lines
}

func moved(cells []address, way address) (all []address) {
	for _, at := range cells {
		all = append(all, at.plus(way, 1))
	}
	return all
}

// laterTotals follows each total into the cells that are worked out from it, on any
// sheet, and returns the lines of them that have another leader: by adding a price
// score, say, or as a price for each point, or as a rank that puts the lowest first.
func (m *matrix) laterTotals() (lines []line) {
	type step struct {
		cells []address
		sign  float64 // -1 where less is better
	}
	sound := m.sound()
	if len(sound) < 2 {
		return nil
	}
	var totals []address
	for _, a := range sound {
		totals = append(totals, a.at)
	}
	best := slices.MaxFunc(totals, func(a, b address) int { return cmp.Compare(m.value(a), m.value(b)) })
	leader, seen := slices.Index(totals, best), map[address]bool{}
	queue := []step{{totals, 1}}
	for _, cells := range totalsAgain(sound) {
		seen[cells[0]], queue = true, append(queue, step{cells, 1})
	}
	for ; len(queue) > 0 && m.spend(len(totals)); queue = queue[1:] {
		s := queue[0]
		top := slices.MaxFunc(s.cells, func(a, b address) int { return cmp.Compare(s.sign*m.value(a), s.sign*m.value(b)) })
		if math.Abs(m.value(top)-m.value(s.cells[leader])) > noise {
			name := sound[slices.Index(s.cells, top)].name
			cells := make([]address, len(m.alternatives))
			for j, a := range m.alternatives {
				cells[j] = s.cells[max(slices.Index(totals, a.at), 0)]
			}
			lines = append(lines, line{cells: cells, doubt: " is worked out from the totals and puts " + prose.Quote(name) + " first; give what it adds a weight and scores", leader: name})
			continue
		}
		readers := make([][]address, len(s.cells))
		for j, from := range s.cells {
			readers[j] = m.readersOf(from, s.cells)
		}
		for k, at := range readers[0] {
			next := step{sign: m.sign(at, s.cells[0], s.sign)}
			for j, own := range readers {
				if k < len(own) && m.isNumber(own[k]) && m.sign(own[k], s.cells[j], s.sign) == next.sign {
					next.cells = append(next.cells, own[k])
				}
			}
			if len(next.cells) == len(s.cells) && next.sign != 0 && !seen[at] {
				seen[at], queue = true, append(queue, next)
			}
		}
	}
	return lines
}

// totalsAgain returns the lines of further totals over the same scores, which need not read the first.
func totalsAgain(alternatives []alternative) [][]address {
	fewest := slices.MinFunc(alternatives, func(a, b alternative) int { return len(a.later) - len(b.later) })
	lines := make([][]address, len(fewest.later))
	for k := range lines {
		for _, a := range alternatives {
			lines[k] = append(lines[k], a.later[k].at)
		}
	}
	return lines
}

// readersOf returns the cells whose formulas name one cell, and none of its peers.
func (b *book) readersOf(cell address, peers []address) []address {
	return slices.DeleteFunc(slices.Clone(b.readers[cell]), func(at address) bool {
		return !b.spend(len(peers)) || slices.ContainsFunc(b.formula(at).named, func(read address) bool { return read != cell && slices.Contains(peers, read) })
	})
}

// sign returns 1 if more is better in a cell that is worked out from another with
// the given sign, -1 if less is, and 0 if that is not known.
func (b *book) sign(at, from address, sign float64) float64 {
	f := b.formula(at)
	switch source := strings.ToUpper(strings.TrimLeft(b.source(at), "=+")); {
	case strings.Contains(source, "RANK"):
		return -1
	case strings.HasPrefix(source, "SQRT("), strings.HasPrefix(source, "GEOMEAN("):
		return sign
	}
	if k := slices.IndexFunc(f.sum, func(t term) bool { return slices.Contains(t.cells, from) }); k >= 0 {
		return math.Copysign(1, f.sum[k].scale*sign)
	}
	if b.divisors[from] && f.exact && len(f.sum) == 1 {
		return -sign
	}
	return 0
}
