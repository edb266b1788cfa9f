package grid

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/deliberate/deliberate/internal/prose"
)

// A Sheet is the values on one sheet of a workbook.
type Sheet struct {
	Name     string
	Rows     [][]string // from A1; a row may stop after its last value
	Formulas [][]string // in the same places
	Merges   []Merge

	HiddenRows, HiddenColumns []int // in order
}

// Found holds grids that need no more finding.
type Found struct{ Grids []Grid }

// Unsaved stands for the result of a formula that the workbook does not hold.
// In a grid it is an empty cell.
const Unsaved = "\x00"

// A Merge is a range of cells that shows the value of its first.
type Merge struct {
	Row, Column   int // of the first, counted from 1
	Rows, Columns int
}

// FindInSheets returns the tables on each of sheets. It fails if they have too
// many cells, and if ctx ends.
func FindInSheets(ctx context.Context, sheets []Sheet) ([]Grid, error) {
	f := newFinder(ctx, "workbook")
	var grids []Grid
	var instructions []*Cell // on sheets of nothing but text
	for _, sheet := range sheets {
		rows := f.rowsOf(sheet)
		if !slices.ContainsFunc(rows, row.hasSeveral) {
			instructions = append(instructions, asLines(rows)...)
		}
		for _, g := range f.inRows(rows) {
			g.NoteHidden(sheet)
			g.Sheet, g.Stored = sheet.Name, true
			grids = append(grids, g)
		}
	}
	for i, g := range grids {
		for _, c := range instructions[:min(len(instructions), nearLines-len(g.After))] {
			if len(g.Header) > 0 && f.spend(1) { // a path has the grid's sheet, so it names the header
				grids[i].After = append(grids[i].After, Text(c.Text, g.Header[0].Line, g.Header[0].Column))
			}
		}
	}
	return f.result(grids)
}

// NoteHidden marks and names the rows and columns of g that sheet hides.
func (g *Grid) NoteHidden(sheet Sheet) {
	var hidden []string
	add := func(c *Cell, isColumn bool) {
		if _, ok := slices.BinarySearch(sheet.HiddenColumns, c.Column); ok && isColumn {
			c.Hidden, hidden = true, append(hidden, "column "+prose.Quote(c.Name()))
		} else if _, ok := slices.BinarySearch(sheet.HiddenRows, c.Line); ok && !isColumn {
			c.Hidden, hidden = true, append(hidden, "row "+prose.Quote(c.Name()))
		}
	}
	n := len(g.Header)
	isTurned := g.ByFormulas && g.Header[n-1].Column == g.Header[n-2].Column // its alternatives are the sheet's rows
	for _, heading := range g.Header {
		add(heading, !isTurned)
	}
	for _, r := range g.Rows {
		add(r[0], isTurned)
	}
	if len(hidden) > 0 {
		g.Notes = append(g.Notes, "Hidden in the workbook, but read like the rest: "+List(hidden)+". Delete what should not count.")
	}
}

// rowsOf returns the rows as readRecords would. Only the rows and columns that
// hold a value get cells, so that a stray one far away costs little.
func (f *finder) rowsOf(sheet Sheet) []row {
	lines, columns := usedRange(sheet.Rows)
	filled := make([]row, len(lines))
	for i, line := range lines {
		values := sheet.Rows[line-1]
		filled[i] = f.newRow(line, len(columns))
		for j, c := range filled[i] {
			if c.Column = columns[j]; c.Column <= len(values) && values[c.Column-1] != Unsaved && f.err == nil {
				f.fill(c, values[c.Column-1], values[c.Column-1])
				c.Computed = line <= len(sheet.Formulas) && sheet.Formulas[line-1][c.Column-1] != ""
			}
		}
	}
	for _, m := range sheet.Merges {
		top, bottom, hasRow := within(lines, m.Row, m.Rows)
		left, right, hasColumn := within(columns, m.Column, m.Columns)
		if hasRow && hasColumn && f.step((bottom-top)*(right-left)) {
			cover(filled[top:bottom], left, right)
		}
	}
	var rows []row
	for i, r := range filled {
		if i > 0 && lines[i] > lines[i-1]+1 {
			rows = append(rows, nil)
		}
		rows = append(rows, r)
	}
	return rows
}

// usedRange returns the numbers of the rows and the columns that hold a value.
func usedRange(values [][]string) (lines, columns []int) {
	used := map[int]bool{}
	for i, r := range values {
		for j, value := range r {
			if isNotBlank(value) {
				lines, used[j+1] = append(lines, i+1), true
			}
		}
	}
	return slices.Compact(lines), slices.Sorted(maps.Keys(used))
}

// within returns the part of numbers that a span takes in, if its first is one of them.
func within(numbers []int, first, span int) (from, to int, ok bool) {
	from, ok = slices.BinarySearch(numbers, first)
	to, _ = slices.BinarySearch(numbers, first+span)
	return from, to, ok && to > from
}

// cover merges the given columns of rows. A value that the merge hides is not read.
func cover(rows []row, left, right int) {
	origin := rows[0][left]
	for _, r := range rows {
		for _, c := range r[left:right] {
			if c != origin {
				*c = *covered(c.Line, c.Column, origin)
			}
		}
	}
}

// inRows returns the tables among the rows of a sheet, be it saved as CSV or not.
func (f *finder) inRows(rows []row) []Grid {
	if f.err != nil {
		return nil
	}
	blocks := splitBlocks(joinTiers(rows))
	var grids []Grid
	for _, block := range blocks {
		if left, right := f.cutSides(block); right != nil {
			grids = slices.Concat(grids, f.inRows(left), f.inRows(right))
			continue
		}
		block, legend, notes := cutLegend(block)
		titles, rest := cutTitles(block)
		body, footers := cutFooters(rest)
		if len(body) < 2 || len(body[0]) == 0 || !f.spend(0) {
			continue
		}
		g := f.assemble(body[0], body[1:])
		g.Before, g.After = asLines(titles), asLines(slices.Concat(rest[len(body):], legend))
		g.Before, g.After = g.Before[max(len(g.Before)-nearLines, 0):], g.After[:min(len(g.After), nearLines)]
		g.Notes = append(g.Notes, notes...)
		g.Footers, g.Alone = footers, len(blocks) == 1
		grids = append(grids, g)
	}
	return grids
}

// asLines returns each row that is not empty as one line of text.
func asLines(rows []row) []*Cell {
	var lines []*Cell
	for _, r := range rows {
		if r.extent() == 0 {
			continue
		}
		first := r.first()
		if r.count(isFilled) > 1 {
			text := clip(prose.OneLine(strings.Join(prose.Each(r, (*Cell).Name), " ")), maxText)
			first = Text(text, first.Line, first.Column)
		}
		lines = append(lines, first)
	}
	return lines
}
