package grid

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/deliberate/deliberate/decision/table/internal/label"
	"github.com/deliberate/deliberate/decision/table/internal/numeral"
)

func isValue(c *Cell) bool {
	return c.Kind == numeral.Number || c.Kind == numeral.Mark || c.Kind == numeral.Dash
}

func isNumber(c *Cell) bool { return c.Kind == numeral.Number }

func isAnswer(c *Cell) bool {
	return c.Kind == numeral.Text && label.AnswerOf(c.Text) != label.NoAnswer
}

func isBareValue(c *Cell) bool { return isValue(c) && c.Unit == "" }

// isData reports whether r holds scores rather than headings.
func (r row) isData() bool { return r.count(isBareValue) >= 2 }

// isHeader reports whether r is a row of headings by its own words.
func (r row) isHeader() bool {
	if r.count(isFilled) < 3 {
		return false
	}
	first := label.Parse(r.first().Text)
	named := first.NamesCriteria() || first.NamesAlternatives()
	weighted := slices.ContainsFunc(r[1:], func(c *Cell) bool { return label.Parse(c.Text).IsWeight() })
	if r.isData() { // alternatives may be called 2025 and 2026, or Baseline and D
		return first.IsCriterion() || named && weighted && !strings.ContainsFunc(r[0].Text, unicode.IsDigit)
	}
	return weighted || named && r.count(isNumber) == 0
}

// isSubheader reports whether r reads "Score, Weighted, Score, Weighted", or says one thing under each name.
func (r row) isSubheader() bool {
	return r.count(isValue) == 0 && (r.count(func(c *Cell) bool { return label.Parse(c.Text).IsScore() }) >= 2 || r.endsAlike() && r.opensHeader())
}

func (r row) endsAlike() bool { return r.extent() > 2 && r.last().Text == r[r.extent()-2].Text }

// headsWeights reports whether r reads "Criterion, Weight".
func (r row) headsWeights() bool {
	return r.hasSeveral() && r.count(isValue) == 0 && label.Parse(r.last().Text).IsWeight()
}

// shifts reports whether r has headings of header in other columns, as a table
// of musts does that lacks the column of weights.
func (r row) shifts(header row) bool {
	const compared = 16
	moved := 0
	for j, c := range r[:min(len(r), compared)] {
		at := slices.IndexFunc(header[:min(len(header), compared)], func(heading *Cell) bool { return heading.Text == c.Text })
		if isFilled(c) && !isNumber(c) && at >= 0 && (j >= len(header) || header[j].Text != c.Text) {
			moved++
		}
	}
	return moved >= 2 && r.count(isNumber) == 0
}

// splitBlocks parts the tables of one sheet: another starts with a header
// after an empty row, or after an empty row and a title.
func splitBlocks(rows []row) [][]row {
	var blocks [][]row
	start, gap, hasData := 0, -1, false
	list := 0     // the width of the list of weights that the block opens with
	var first row // of the block's that could be a header
	for i, r := range rows {
		filled := r.count(isFilled)
		if r == nil && gap < 0 {
			gap = i
		}
		if filled < 2 {
			continue
		}
		endsList := !hasData && list > 0 && filled > list && r.count(isValue) == 0
		if gap >= 0 && (endsList || hasData && (r.isHeader() || r.headsWeights()) || r.shifts(first)) {
			blocks, start, hasData, list, first = append(blocks, rows[start:gap]), gap, false, 0, nil
		} else {
			hasData = hasData || r.isData() || r.count(isAnswer) >= 2
		}
		if first == nil && filled >= 3 {
			first = r
		}
		if gap = -1; !hasData && r.headsWeights() {
			list = filled
		}
	}
	return append(blocks, rows[start:])
}

// cutTitles parts the rows above the header from the rest. The header is the
// likeliest row before the first scores.
func cutTitles(rows []row) (titles, table []row) {
	if len(rows) == 0 {
		return nil, nil
	}
	data := slices.IndexFunc(rows, func(r row) bool { return r.isData() && !r.isHeader() })
	if data < 0 {
		if list := slices.IndexFunc(rows, row.headsWeights); list >= 0 {
			return rows[:list], rows[list:]
		}
		data = len(rows) - 1
	}
	header, best := data, 0
	extent, filled := rows[header].extent(), rows[header].count(isFilled)
	for i, r := range rows[:header] {
		if merit := r.meritAsHeader(extent, filled, rows[i+1] != nil); merit > best {
			header, best = i, merit
		}
	}
	if header > 0 && rows[header].isSubheader() && rows[header-1].hasSeveral() {
		header--
	}
	return rows[:header], rows[header:]
}

// countTitles returns how many rows of a table in a document stand above its
// header. Markdown insists on a header, so a converted sheet often has a title
// or nothing there.
func countTitles(rows []row) int {
	header := slices.IndexFunc(rows, row.hasSeveral)
	if header < 0 || header == len(rows)-1 || rows[header].count(isNumber) > 0 || rows[header].isData() {
		return 0
	}
	return header
}

// cutAddresses takes away the letters of the columns and the numbers of the rows,
// with which a spreadsheet is shown and exported.
func cutAddresses(rows []row) []row {
	if len(rows) < 2 || len(rows[0]) < 3 || isFilled(rows[0][0]) {
		return rows
	}
	for j, c := range rows[0][1:] {
		if c.Text != columnName(j+1) {
			return rows
		}
	}
	var sheet []row
	for i, r := range rows[1:] {
		if r[0].Text != strconv.Itoa(i+1) || len(r) < 2 {
			return rows
		}
		sheet = append(sheet, r[1:])
	}
	if sheet[0].isData() { // then the letters are its only headings
		return rows
	}
	return sheet
}

func (r row) hasSeveral() bool { return r.count(isFilled) >= 2 }

// meritAsHeader is 0 for a row that is too short to head the first row of data.
func (r row) meritAsHeader(dataExtent, dataFilled int, adjoins bool) int {
	filled := r.count(isFilled)
	if filled < 2 || r.extent() < 3 {
		return 0
	}
	merit := 1
	if r.isHeader() {
		merit += 4
	}
	if r.extent() >= dataExtent && filled+1 >= dataFilled {
		merit += 2
	}
	if adjoins {
		merit++
	}
	return merit
}

// cutFooters takes the lines of prose from the end. A lone name stays, since
// it may be a criterion whose scores are missing.
func cutFooters(rows []row) (body []row, footers []*Cell) {
	end := len(rows)
	for i := len(rows) - 1; i > 0 && rows[i].count(isFilled) <= 1; i-- {
		if rows[i].extent() == 0 {
			end = i
		} else if text := rows[i].last().Text; end == i+1 && (strings.ContainsAny(text, ":#`") || strings.Count(text, " ") >= 3 || label.DirectionIn(text) != "") {
			end = i
		}
	}
	for _, r := range rows[end:] {
		if r.extent() > 0 && !strings.HasPrefix(r[0].Text, "```") {
			footers = append(footers, r.last())
		}
	}
	return rows[:end], footers
}
