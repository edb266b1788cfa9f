package grid

import (
	"slices"
	"strconv"
	"strings"

	"github.com/deliberate/deliberate/decision/table/internal/label"
)

// joinTiers makes one row of each header that has several. The first rule that fits decides.
func joinTiers(rows []row) []row {
	joined, inBody := rows[:0], false
	for i, r := range rows {
		n := len(joined) - 1
		// Under a header, rows of words are scores.
		isTop := !inBody && (n < 1 || joined[n-1].count(isFilled) < 3)
		switch {
		case n < 0 || inBody || len(joined[n]) != len(r):
		case isTop && i+1 < len(rows) && joined[n].isWeighedBy(r) && joined[n].groups(rows[i+1]):
			joined[n].weigh(r)
			continue
		case joined[n].isTierOver(r):
			joined[n].take(r)
			continue
		case isTop && joined[n].groups(r):
			joined[n] = joined[n].spreadOver(r)
		case r.isNames() && joined[n].isSerial() && r.opensHeader():
			joined = joined[:n]
		case r.isNames() && joined[n].isWeights() && !slices.ContainsFunc(joined[:n], row.isNames):
			joined[n], r = r, joined[n]
		}
		// Numbers are scores only once there are names above them.
		inBody = r != nil && (inBody || r.isData() && (len(joined) > 0 && joined[len(joined)-1].hasSeveral() || !r.isWeights() && !r.isSerial()))
		joined = append(joined, r)
	}
	return joined
}

// isNames reports whether r is words that differ, but for those of subtotals.
func (r row) isNames() bool {
	if r.count(isFilled) < 3 || r.count(isNumber) > 0 || r.isData() {
		return false
	}
	seen := map[string]bool{}
	for _, c := range r {
		if isFilled(c) && seen[c.Text] && label.Parse(c.Text).Role != label.Subtotals {
			return false
		}
		seen[c.Text] = true
	}
	return true
}

// opensHeader reports whether r starts as no row of the body does.
func (r row) opensHeader() bool {
	first := label.Parse(r[0].Text)
	return !isFilled(r[0]) || len(first.Words()) == 1 && first.Says(label.Criterion|label.Alternative) || first.Role == label.IDs && r.isHeader()
}

// isSerial reports whether r numbers its columns from 1.
func (r row) isSerial() bool {
	if !r.isData() {
		return false
	}
	numbers := slices.DeleteFunc(slices.Clone(r[1:]), func(c *Cell) bool { return !isFilled(c) })
	for k, c := range numbers {
		if c.Text != strconv.Itoa(k+1) {
			return false
		}
	}
	return !label.Parse(r[0].Text).IsWeight()
}

func (r row) isWeights() bool {
	return r.isData() && (!isFilled(r[0]) || label.Parse(r[0].Text).IsWeight())
}

// groups reports whether r has two or more headings for the names in lower, though
// no cell may be merged: one is written once for several columns, or over each.
func (r row) groups(lower row) bool {
	if len(r) != len(lower) || r.count(isValue) > 0 || !lower.isNames() {
		return false
	}
	headings, gathered := 0, 0
	for j := 1; j < len(r); j++ {
		switch {
		case !isFilled(lower[j]):
		case isFilled(r[j]) && r[j].Text != r[j-1].Text:
			headings++
		case headings > 0 && isFilled(lower[j-1]):
			gathered++
		}
	}
	return headings >= 2 && 2*gathered >= headings && (lower.opensHeader() || !isFilled(r[0]) || label.Parse(r[0].Text).Role == label.Groups)
}

// spreadOver gives each name in lower its group, or the heading above it if it has
// no name. It returns r as a title, in case that is all it is.
func (r row) spreadOver(lower row) row {
	group, title := "", asLines([]row{r})
	for j, c := range lower {
		if isFilled(r[j]) {
			group = r[j].Name()
		}
		if !isFilled(c) {
			lower[j], group = r[j], ""
		} else if j > 0 {
			c.Group = group
		}
	}
	return title
}

// isWeighedBy reports whether lower has a number under two or more headings of r, and nothing else.
func (r row) isWeighedBy(lower row) bool {
	for j := 1; j < len(r); j++ {
		if isFilled(lower[j]) && (!isNumber(lower[j]) || !isFilled(r[j])) {
			return false
		}
	}
	return lower.count(isNumber) >= 2
}

// weigh writes the numbers in lower into the headings above them: "Money (30%)".
func (r row) weigh(lower row) {
	for j, c := range lower {
		if isNumber(c) {
			r[j].Text += " (" + c.Text + ")"
		}
	}
}

// isWideAt reports whether the cell that shows at column j spans columns.
func (r row) isWideAt(j int) bool {
	return j > 0 && r[j-1].owner() == r[j].owner() || j+1 < len(r) && r[j+1].owner() == r[j].owner()
}

// isTierOver reports whether r and lower, of one length, are one header, whose upper tier
// gathers columns: "Vendors" over "Acme" and "Birch".
func (r row) isTierOver(lower row) bool {
	if r.count(isFilled) < 2 || r.count(isValue) > 0 || lower.isSubheader() {
		return false
	}
	var gathers, reachesDown, stacked bool
	for j, upper := range r {
		reachesDown = reachesDown || isFilled(upper) && lower[j].origin == upper
		if isFilled(lower[j]) && isFilled(upper.owner()) {
			gathers = gathers || upper.origin != nil
			stacked = stacked || !r.isWideAt(j)
		}
	}
	return gathers && (reachesDown || !stacked && lower.count(isValue) == 0)
}

// take moves the headings of lower into r. One that repeats, such as "Points",
// needs the name above it. Any other stands by itself.
func (r row) take(lower row) {
	repeats := map[string]int{}
	for _, c := range lower {
		repeats[c.Text]++
	}
	upper := slices.Clone(r)
	for j, c := range lower {
		if !isFilled(c) {
			if isFilled(c.owner()) && c.origin != upper[j].owner() {
				r[j] = c // it goes on from its left
			}
			continue
		}
		r[j] = c
		if above := upper[j].owner(); repeats[c.Text] > 1 || !upper.isWideAt(j) || isValue(c) && c.Percent {
			*c = Cell{Numeral: above.Numeral, Source: c.Source, Text: tidy(above.Text + " " + c.Text), Line: c.Line, Column: c.Column}
		} else if isFilled(above) {
			c.Group = above.Name()
		}
	}
}

// mergeSubheader joins a header in two rows, whose upper names each span a
// score and a weighted score.
func (g *Grid) mergeSubheader() {
	if len(g.Rows) == 0 || !row(g.Rows[0]).isSubheader() {
		return
	}
	r := row(g.Rows[0])
	for j, lower := range r {
		upper := g.Header[j]
		saysNothing := label.Parse(lower.Text).IsScore() || r.endsAlike() && lower.Text == r.last().Text
		if !isFilled(upper) || !saysNothing {
			upper.Text = strings.TrimSpace(upper.Text + " " + lower.Text)
		}
	}
	g.Rows = g.Rows[1:]
}
