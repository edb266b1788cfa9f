package formulas

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"regexp"
	"slices"
	"strconv"

	"github.com/deliberate/deliberate/decision/table/internal/grid"
	"github.com/deliberate/deliberate/decision/table/internal/numeral"
	"github.com/deliberate/deliberate/internal/prose"
)

// fill writes the header, a row for each criterion that has a score and for each of
// others, and the totals. It reports whether there are two criteria.
func (m *matrix) fill(groups []string, others []line, isExact bool) bool {
	first, g, toName := m.alternatives[0], &m.grid, m.toName
	names, toCriterion := m.names(first.scores, m.across, m.down)
	if groups == nil {
		groups = m.groupsBeside(toCriterion)
	}
	g.Sheet, g.Stored, g.ByFormulas = m.sheets[first.at.sheet].Name, true, true
	g.Header = m.row("Criterion", first.scores[0].plus(toName, 1).plus(toCriterion, 1), cmp.Or(m.headingOfWeights(), "Weight"), first.weights[0],
		func(_ int, a alternative) (string, address) { return a.name, a.scores[0].plus(toName, 1) })

	isEven := first.scales[0] > 0 && near(slices.Min(first.scales), slices.Max(first.scales), noise)
	// The formulas take 93% for 0.93, which may stand beside a score of 3.
	isPercent := func(at address) bool { return numeral.Parse(m.text(at)).Percent }
	show := func(at address) string {
		if isPercent(at) && count(first.scores, address{}, isPercent) < count(first.scores, address{}, m.isNumber) {
			return format(m.value(at))
		}
		return m.shown(at)
	}
	var unscored, counted []string
	for i, weight := range m.weights(isEven) {
		scores := prose.Each(m.scores(i), show)
		if cmp.Or(scores...) == "" {
			unscored = append(unscored, prose.Quote(names[i]))
			continue
		}
		isExact = isExact && !isEndless(weight) && !slices.ContainsFunc(scores, isEndless)
		g.Rows = append(g.Rows, m.row(names[i], first.scores[i].plus(toCriterion, 1), weight, first.weights[i],
			func(_ int, a alternative) (string, address) { return show(a.scores[i]), a.scores[i] }))
		if groups != nil {
			g.Rows[len(g.Rows)-1][0].Group = groups[i]
		}
		if at := m.alternatives[1].scores[i]; m.counted[m.origin(at)] != "" && m.counted[m.origin(first.scores[i])] != "" {
			counted = append(counted, prose.Quote(names[i]))
		}
	}
	hasCriteria := len(g.Rows) > 1
	for _, l := range others {
		m.addLine(l, isEven)
	}
	for _, j := range []int{0, len(m.alternatives) - 1} {
		if a := m.alternatives[j]; len(m.alternatives) > 2 && len(a.scores) > 3 && m.hasFullMarks(a) {
			g.Doubts = append(g.Doubts, grid.Doubt{Heading: g.Header[2+j], Reason: " has full marks throughout, and may be no alternative"})
		}
	}
	if len(unscored) > 0 {
		m.note("Left out, as they have no scores: " + prose.And(unscored) + ".")
	}
	if len(counted) > 0 {
		m.note("Scored as the formulas count the cells, and not as they show: " + grid.List(counted) + ".")
	}
	if j := slices.IndexFunc(m.alternatives, hasFailed); j >= 0 {
		g.Rows = append(g.Rows, m.row("Meets the condition in "+m.path(m.alternatives[j].at), first.at, "must", first.at,
			func(_ int, a alternative) (string, address) { return strconv.FormatBool(!a.failed), a.at }))
	}

	// The totals are handed on to be checked if they are sums or means of what the grid shows.
	isMean := len(unscored) == 0 && near(first.scales[0]*m.sumOfWeights(), 1, noise)
	isPlain := isExact && isEven && (first.scales[0] == 1 || isMean)
	g.Rows = append(g.Rows, m.row("Total", first.at, "", first.at, func(_ int, a alternative) (string, address) {
		if text := m.text(a.at); isPlain && !a.failed && m.source(a.at) != "" && text != grid.Unsaved && !numeral.Parse(text).Percent {
			return text, a.at
		}
		return "", a.at
	}))
	g.NoteHidden(m.sheets[first.at.sheet])
	return hasCriteria
}

// addLine names l by the nearest words before it.
func (m *matrix) addLine(l line, isEven bool) {
	back, name, weight := m.across, "", ""
	if l.cells[0].along(m.across) == l.cells[len(l.cells)-1].along(m.across) { // it is turned, as on a summary
		back = m.down
	}
	at := l.cells[0]
	for at.along(back) > 1 && name == "" && m.spend(1) {
		at = at.plus(back, -1)
		if text := m.heading(at); at != l.weight && numeral.Parse(text).Kind == numeral.Text {
			name = text
		}
	}
	if l.weight != typed {
		if weight = m.shown(l.weight); !isEven && m.isNumber(l.weight) {
			weight = format(m.value(l.weight) * m.alternatives[0].scales[0])
		}
	}
	row := m.row(cmp.Or(name, m.path(l.cells[0])), at, weight, l.weight,
		func(j int, _ alternative) (string, address) { return m.shown(l.cells[j]), l.cells[j] })
	if m.grid.Rows = append(m.grid.Rows, row); l.doubt != "" {
		m.grid.Doubts = append(m.grid.Doubts, grid.Doubt{Heading: row[0], Reason: l.doubt, Leader: l.leader})
	}
}

func (m *matrix) hasWeightsInLine() bool {
	way := m.alternatives[0].scores[0].to(m.alternatives[0].weights[0])
	return way.sheet == 0 && way.along(m.down) == 0
}

// addWeights takes the weights of other as one more set, if they are for the same cells.
// Where only one set stands beside the scores, the other is a trial, and a table of its own.
func (m *matrix) addWeights(other *matrix) bool {
	g := &m.grid
	isSame := func(a, b alternative) bool { return byScores(a.total) == byScores(b.total) && a.failed == b.failed }
	if !slices.EqualFunc(m.alternatives, other.alternatives, isSame) || m.hasWeightsInLine() != other.hasWeightsInLine() || len(g.Rows) != len(other.grid.Rows) {
		return false
	}
	at, heading := len(g.Header)-len(m.alternatives), other.grid.Header[1]
	if slices.ContainsFunc(g.Header, func(c *grid.Cell) bool { return c.Text == heading.Text }) {
		heading.Text += " " + other.path(other.alternatives[0].weights[0])
	}
	heading.Group, g.Header = "Weight", slices.Insert(g.Header, at, heading)
	for i, row := range g.Rows {
		g.Rows[i] = slices.Insert(row, at, other.grid.Rows[i][1])
	}
	for _, c := range g.Rows[len(g.Rows)-1][1:] { // each set has totals of its own
		*c = *grid.NewCell("", c.Line, c.Column)
	}
	maps.Copy(m.cells, other.cells)
	g.Notes = slices.Compact(append(g.Notes, other.grid.Notes...))
	return true
}

// row returns a name, a weight, and a cell for each alternative.
func (m *matrix) row(name string, nameAt address, weight string, weightAt address, of func(int, alternative) (string, address)) []*grid.Cell {
	cell := func(text string, at address) *grid.Cell {
		if total := m.alternatives[0].at; at.sheet != total.sheet { // a path has the grid's sheet, so it names what reads the cell
			at = total
		}
		m.cells[at] = true
		return grid.NewCell(text, max(at.row, 1), max(at.column, 1))
	}
	row := []*grid.Cell{cell(name, nameAt), cell(weight, weightAt)}
	for j, a := range m.alternatives {
		row = append(row, cell(of(j, a)))
	}
	return row
}

// headingOfWeights returns the text right before the first weight, if there is any.
func (m *matrix) headingOfWeights() string {
	if m.alternatives[0].weights[0] == typed {
		return "Factors in the formulas"
	}
	if at := m.alternatives[0].weights[0].plus(m.down, -1); !m.isNumber(at) && m.text(at) != "" {
		return m.text(at)
	}
	return ""
}

// weights returns them as the totals count them. Shares such as 0.333333333333
// become fractions again, or their last digit would break a tie.
func (m *matrix) weights(isEven bool) []string {
	const largest, lastDigits = 10_000, 1e-9
	first := m.alternatives[0]
	texts, values := prose.Each(first.weights, m.shown), map[int]float64{}
	for i, at := range first.weights {
		if !m.isNumber(at) {
			continue
		}
		if values[i] = m.value(at); !isEven {
			values[i] *= first.scales[i]
			texts[i] = format(values[i])
		}
	}
	for n, fits := 1.0, !slices.ContainsFunc(texts, isEndless); n <= largest && !fits && m.spend(len(texts)/16); n++ {
		fits = true
		for _, v := range values {
			fits = fits && math.Abs(v-math.Round(v*n)/n) < lastDigits
		}
		for i, v := range values {
			if fits {
				texts[i] = fmt.Sprintf("%.0f/%.0f", v*n, n)
			}
		}
	}
	return texts
}

// isEndless reports whether a number has so many decimals that more were cut off.
var isEndless = regexp.MustCompile(`\.\d{8}`).MatchString

// shown returns the text of a cell, worked out if need be.
func (b *book) shown(at address) string {
	if b.text(at) == grid.Unsaved {
		return format(b.value(at))
	}
	return b.text(at)
}

func format(x float64) string {
	const digits = 15
	x, _ = strconv.ParseFloat(strconv.FormatFloat(x, 'g', digits, 64), 64) // it is a number
	return strconv.FormatFloat(x, 'f', -1, 64)
}

// overlaps reports whether g, on the given sheet, holds scores or totals of m, or what leads to them.
func (m *matrix) overlaps(sheet int, g grid.Grid) bool {
	isOurs := func(c *grid.Cell) bool { return c.Kind == numeral.Number && m.cells[address{sheet, c.Line, c.Column}] }
	return slices.ContainsFunc(g.Rows, func(row []*grid.Cell) bool { return slices.ContainsFunc(row, isOurs) })
}
