package grid

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/deliberate/deliberate/decision/table/internal/numeral"
	"github.com/deliberate/deliberate/internal/prose"
)

// Of a longer cell only so many bytes are kept, then "…". That is more than any
// name or number has, and more source than the longest hint in a report.
const (
	maxText   = 2 << 10
	maxSource = 32 << 10
)

// A Cell is one field of a table.
type Cell struct {
	*numeral.Numeral        // never nil, and shared, which halves the size of a table
	Source           string // as written, trimmed
	Text             string // without markup; a break within the cell is "\n"
	Group            string // of a heading: the heading that spans it and its neighbours
	Line, Column     int    // counted from 1
	Bold             bool   // it opens in bold type
	Computed         bool   // by a formula
	Hidden           bool   // of a heading: the sheet hides its row or column
	origin           *Cell  // the merged cell that covers this one
}

// NewCell returns a cell of plain text.
func NewCell(text string, line, column int) *Cell {
	text = tidy(text)
	return &Cell{Numeral: new(numeral.Parse(text)), Source: text, Text: text, Line: line, Column: column}
}

// noNumeral is never written.
var noNumeral numeral.Numeral

// Text returns a cell that is not read as a number, such as a line of prose, or an empty one.
func Text(text string, line, column int) *Cell {
	return &Cell{Numeral: &noNumeral, Source: text, Text: text, Line: line, Column: column}
}

func covered(line, column int, origin *Cell) *Cell {
	return &Cell{Numeral: &noNumeral, Line: line, Column: column, origin: origin}
}

// Name returns the text of the cell on one line.
func (c *Cell) Name() string { return prose.OneLine(c.Text) }

// Path names a cell as "line 4, column 3" or, on a sheet, as a formula would:
// "Sheet2!C4", or "'Round 2'!C4".
func Path(sheet string, line, column int) string {
	if sheet == "" {
		return fmt.Sprintf("line %d, column %d", line, column)
	}
	if strings.ContainsFunc(sheet, func(r rune) bool { return !isWordy(r) }) {
		sheet = "'" + strings.ReplaceAll(prose.Clip(sheet), "'", "''") + "'"
	}
	return sheet + "!" + columnName(column) + strconv.Itoa(line)
}

// mostListed is how many items a sentence names before it counts the rest.
const mostListed = 8

// List joins items, of which there may be too many for one sentence.
func List(items []string) string { return prose.Some(items, mostListed, verbatim) }

// Quoted is List for names.
func Quoted(names []string) string { return prose.Some(names, mostListed, prose.Quote) }

func columnName(column int) (letters string) {
	for ; column > 0; column = (column - 1) / 26 {
		letters = string(rune('A'+(column-1)%26)) + letters
	}
	return letters
}

func isWordy(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }

// fill gives c its content. Scores repeat, so short ones are tidied and parsed only once.
func (f *finder) fill(c *Cell, source, text string) {
	const short, remembered = 16, 1024
	n, known := f.numerals[text]
	if c.Source, c.Text = clip(source, maxSource), text; !known {
		c.Text = withSign(tidy(text))
		n, known = f.numerals[c.Text]
	}
	if !known {
		if n = new(numeral.Parse(c.Text)); len(c.Text) <= short && len(f.numerals) < remembered {
			f.numerals[c.Text] = n
		}
	}
	c.Numeral, c.Bold = n, c.Source != "" && strings.IndexByte("*_<", c.Source[0]) >= 0 && opensBold.MatchString(c.Source)
	f.step(len(c.Source) / bytesPerStep) // a format may repeat one long text in many cells
}

var opensBold = regexp.MustCompile(`^(?:\*\*|__|<b>|<strong>)`)

// clip trims text, and cuts it to about limit bytes.
func clip(text string, limit int) string {
	if text = strings.TrimSpace(text); len(text) <= limit {
		return text
	}
	return strings.ToValidUTF8(text[:limit], "") + "…"
}

// tidy makes every kind of space a plain one, and drops what cannot be seen.
func tidy(text string) string {
	return strings.TrimSpace(strings.Map(func(r rune) rune {
		switch {
		case r < unicode.MaxASCII && r >= ' ':
		case strings.ContainsRune("\u200b\ufeff\u2060\u00ad\u200e\u200f", r):
			return -1
		case r != '\n' && unicode.IsSpace(r):
			return ' '
		}
		return r
	}, clip(text, maxText)))
}

// A row is a line's cells, before they are fitted to a header.
type row []*Cell

// newRow returns so many empty cells, or nil if the search is over.
func (f *finder) newRow(line, width int) row {
	if !f.spend(width) {
		return nil
	}
	cells, r := make([]Cell, width), make(row, width)
	for j := range cells {
		cells[j].Numeral, cells[j].Line, cells[j].Column, r[j] = &noNumeral, line, j+1, &cells[j]
	}
	return r
}

// rowOf returns a cell for each of sources, whose markup plain removes.
func (f *finder) rowOf(line int, sources []string, plain func(string) string) row {
	r := f.newRow(line, len(sources))
	for j, c := range r {
		if f.err == nil {
			f.fill(c, sources[j], plain(sources[j]))
		}
	}
	return r
}

func verbatim(source string) string { return source }

func isFilled(c *Cell) bool { return c.Text != "" }

func (r row) count(holds func(*Cell) bool) (n int) {
	for _, c := range r {
		if holds(c) {
			n++
		}
	}
	return n
}

// extent returns the length of r without its trailing empty cells.
func (r row) extent() int {
	n := len(r)
	for n > 0 && !isFilled(r[n-1]) {
		n--
	}
	return n
}

// first returns the first cell that is filled. There must be one.
func (r row) first() *Cell { return r[slices.IndexFunc(r, isFilled)] }

func (r row) last() *Cell { return r[r.extent()-1] }
