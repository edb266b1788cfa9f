// Package grid finds the tables in a document or a workbook, as rectangles of
// cells that remember where they stood. It knows formats, and leaves what a
// table means to its caller.
package grid

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/yuin/goldmark/parser"

	"github.com/deliberate/deliberate"
	"github.com/deliberate/deliberate/decision/table/internal/numeral"
	"github.com/deliberate/deliberate/internal/fault"
	"github.com/deliberate/deliberate/internal/loosejson"
	"github.com/deliberate/deliberate/internal/prose"
)

// A Grid is a table whose rows are all as long as its header.
type Grid struct {
	Header []*Cell
	Rows   [][]*Cell
	// Flaws are the rows that had to be padded or cut, and the like. They
	// matter only if the grid turns out to be a matrix.
	Flaws []Flaw
	// Notes say, in sentences, what was assumed in reading the format.
	Notes []string
	// Before and After are the nearest lines of text on each side, as far as the
	// next table. The Source of a heading starts with "#" or "=".
	Before, After []*Cell
	// Comment is what follows "deliberate:" in a comment above the table,
	// as written, or nil.
	Comment *Cell
	// Footers are the lines of text below a CSV table.
	Footers    []*Cell
	Sheet      string // its name, in a workbook
	Fenced     bool   // it stands in a code block
	Alone      bool   // the text or sheet holds nothing else, but for a title
	Semicolons bool   // it is CSV as it is saved where decimals follow a comma
	Stored     bool   // its numbers are a workbook's own, so decimals follow a point
	// ByFormulas marks a grid that was put together from a sheet's formulas: a row
	// for each line with its name, any weight and its cells, then one of totals,
	// which may be empty. The heading of a further set of weights has a Group.
	ByFormulas bool
	Doubts     []Doubt // that the formulas leave
}

// A Doubt is why a row or a column may count otherwise than it is laid out.
type Doubt struct {
	Heading *Cell
	Reason  string // a clause that follows its name
	Leader  string // the alternative that it puts first, if it is a later total
}

// A Flaw is a fault in the form of one line.
type Flaw struct {
	Line, Column int
	Code         deliberate.Code
	Message      string
}

// assemble fits rows to their header, and leaves out empty rows and columns.
func (f *finder) assemble(header row, rows []row) Grid {
	markSections(header, rows)
	rows = slices.DeleteFunc(rows, func(r row) bool { return r.extent() == 0 })
	named := header.extent()
	width := named
	for _, r := range rows {
		width = max(width, min(r.extent(), len(header)))
	}
	g := Grid{Header: header[:width], Rows: make([][]*Cell, len(rows))}
	for i, r := range rows {
		isSection := r.extent() == 1 && r[0].Bold // whose empty cells people leave out
		if len(r) < named && !isSection || r.extent() > width {
			g.Flaws = append(g.Flaws, mismatch(r, width))
		}
		if !f.spend(max(width-len(r), 0)) {
			return Grid{}
		}
		for len(r) < width {
			r = append(r, Text("", r[0].Line, len(r)+1))
		}
		g.Rows[i] = r[:width]
	}
	g.dropEmptyColumns()
	g.spreadSpans()
	g.mergeSubheader()
	return g
}

// markSections makes a bold title of each name that opens a section as CSV can
// show it: alone after an empty row, or with the header's other headings again.
func markSections(header row, rows []row) {
	isSame := func(a, b *Cell) bool { return a.Text == b.Text && !isValue(a) }
	for i, r := range rows[:max(len(rows)-1, 0)] {
		isAlone := i > 0 && rows[i-1] == nil && r.extent() == 1
		if isAlone || r.extent() > 2 && isFilled(r[0]) && slices.EqualFunc(r[1:], header[1:], isSame) {
			rows[i], r[0].Bold = r[:1:1], true
		}
	}
}

func mismatch(r row, width int) Flaw {
	cells, cure := len(r), "add what is missing"
	if cells > width {
		cells, cure = r.extent(), "remove what is extra, or escape a separator that is part of a cell"
	}
	return Flaw{r[0].Line, min(cells, width) + 1, deliberate.CodeLengthMismatch, fmt.Sprintf(
		"row %s has %s, but the header has %d; %s", prose.Quote(r.first().Name()), prose.Count(cells, "cell", "cells"), width, cure)}
}

func (g *Grid) dropEmptyColumns() {
	var used []int
	for j, heading := range g.Header {
		if isFilled(heading) || slices.ContainsFunc(g.Rows, func(r []*Cell) bool { return isFilled(r[j]) }) {
			used = append(used, j)
		}
	}
	keep := func(r []*Cell) []*Cell {
		for to, from := range used {
			r[to] = r[from]
		}
		return r[:len(used)]
	}
	g.Header = keep(g.Header)
	for i := range g.Rows {
		g.Rows[i] = keep(g.Rows[i])
	}
}

// MaxCells is the most cells that one text or workbook may hold.
const MaxCells = loosejson.MaxValues

// maxSteps bounds the work on the markup around a document's tables. A step is
// about what one short line costs.
const maxSteps, bytesPerStep = 1_000_000, 64

// Find returns the Markdown, HTML and AsciiDoc tables in data or, if it has
// none, the CSV tables. It fails if data is not text or is too large, and if ctx
// ends.
func Find(ctx context.Context, data []byte) ([]Grid, error) {
	if len(data) > deliberate.MaxInputSize {
		return nil, fault.One("", deliberate.CodeTooLarge, "the text is larger than %d MiB; split it", deliberate.MaxInputSize>>20)
	}
	decoded, legacy, err := deliberate.Text(data)
	if err != nil {
		return nil, fault.One("", deliberate.CodeMalformed,
			"the input is not text in UTF-8, UTF-16 or Windows-1252; save it as CSV or Markdown in UTF-8, or open an .xlsx workbook with package xlsx")
	}
	text := string(decoded)
	for _, end := range []string{"\r\r\n", "\r\n", "\r"} {
		text = strings.ReplaceAll(text, end, "\n")
	}
	f := newFinder(ctx, "text")
	grids := f.inDocument(text)
	if len(grids) == 0 && f.err == nil {
		grids = f.inCSV(text)
	}
	for i := 0; legacy && i < len(grids); i++ {
		grids[i].Notes = append(grids[i].Notes, "The text is not Unicode, so it was read as Windows-1252; if names look wrong, save it as UTF-8.")
	}
	return f.result(grids)
}

// A finder is one search, which ends at its limits or with its context.
type finder struct {
	ctx          context.Context
	subject      string // what a message calls the input
	cells, steps int    // spent so far
	calls        int
	err          error         // why it ended
	inline       parser.Parser // made when it is first needed
	numerals     map[string]*numeral.Numeral
}

func newFinder(ctx context.Context, subject string) *finder {
	return &finder{ctx: ctx, subject: subject, err: ctx.Err(), numerals: map[string]*numeral.Numeral{}}
}

// spend counts cells that are about to be made, and reports whether the search
// goes on. Every long loop calls it, if only with 0.
func (f *finder) spend(cells int) bool {
	if f.err != nil {
		return false
	}
	const watchEvery = 64
	if f.calls++; f.calls%watchEvery == 0 {
		f.err = f.ctx.Err()
	}
	if f.cells += cells; f.cells > MaxCells {
		f.refuse("more than " + prose.Number(MaxCells) + " cells")
	}
	return f.err == nil
}

// step is spend for work on markup.
func (f *finder) step(steps int) bool {
	if f.steps += steps; f.steps > maxSteps {
		f.refuse("more markup than " + prose.Number(maxSteps) + " plain lines have")
	}
	return f.spend(0)
}

func (f *finder) refuse(excess string) {
	if f.err == nil {
		f.err = fault.One("", deliberate.CodeTooLarge, "the %s has %s; split it", f.subject, excess)
	}
}

func (f *finder) result(grids []Grid) ([]Grid, error) {
	if f.err != nil {
		return nil, f.err
	}
	return slices.DeleteFunc(grids, func(g Grid) bool { return len(g.Header) == 0 }), nil
}
