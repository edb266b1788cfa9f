package grid

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// nearLines is how many lines of text are kept on each side of a table.
const nearLines = 24

// A document gathers the tables of a text, and the lines around them.
type document struct {
	*finder
	plain    func(source string) string // removes the markup from a line
	grids    []Grid
	recent   []textLine // the last lines since the last table
	comment  *Cell      // for the next table
	hasProse bool
}

type textLine struct {
	number int
	source string
}

// inDocument returns the tables that are written in some markup.
func (f *finder) inDocument(text string) []Grid {
	d := &document{finder: f, plain: func(line string) string { return f.plainText(cutMark(line)) }}
	hasHTML := indexTag(text, "<table") >= 0 && (indexTag(text, "<td") >= 0 || indexTag(text, "<th") >= 0)
	switch hasPipes := f.hasPipeTable(text); {
	case hasHTML && !hasPipes && isHTML(text):
		d.plain = func(source string) string { return strings.TrimPrefix(source, "# ") }
		d.readHTML(text, 1, false)
	case hasHTML || hasPipes:
		d.readLines(scanner{text: text, kinds: f.blocks(text)}, hasHTML)
	}
	slices.SortStableFunc(d.grids, func(a, b Grid) int { return a.Header[0].Line - b.Header[0].Line })
	if len(d.grids) == 1 {
		d.grids[0].Alone = !d.hasProse
	}
	return d.grids
}

func (f *finder) hasPipeTable(text string) bool {
	if !strings.Contains(text, "|") {
		return false
	}
	for s := (scanner{text: text}); s.more() && f.spend(0); {
		if line := s.next(); isDelimiter(line) || s.isHeader(line) {
			return true
		}
	}
	return false
}

// blocks returns the kind of each line. A text is AsciiDoc if it has such a
// table, other than as a sample in Markdown.
func (f *finder) blocks(text string) []lineKind {
	kinds := f.markdownBlocks(text)
	if !strings.Contains(text, "|===") {
		return kinds
	}
	for s := (scanner{text: text, kinds: kinds}); s.more() && f.spend(0); {
		if isDelimiter(s.next()) && s.kind() == proseLine {
			return asciiDocBlocks(text, kinds)
		}
	}
	return kinds
}

// readLines reads Markdown or AsciiDoc, either of which may hold HTML.
func (d *document) readLines(s scanner, hasHTML bool) {
	attributes := "" // of the next AsciiDoc block
	htmlEnd := 0     // a cell of an HTML table may hold a Markdown table, so its lines are not skipped
	commentEnd, inAdmonition := 0, false
	for s.more() && d.spend(0) {
		start, known := s.offset, len(d.grids)
		line := s.next()
		if line != "" && !isIndented(s.text[start:]) {
			inAdmonition = admonition.MatchString(line)
		}
		fenced := s.kind() == codeLine && !inAdmonition
		if s.kind() != codeLine && start >= max(commentEnd, htmlEnd) {
			commentEnd = start + d.readComment(s.text[start:], s.offset-start, s.number)
		}
		switch {
		case line == "":
			continue
		case isDelimiter(line):
			d.readDelimited(&s, line, attributes)
		case s.isHeader(line):
			d.readPipes(&s, line)
		case start < htmlEnd:
		case hasHTML && opensTable(line) && d.step(parserSteps):
			htmlEnd = start + d.readHTML(s.text[start:], s.number, true)
		default:
			d.addText(s.number, line)
		}
		if line[0] == '[' && d.step(1) {
			attributes += line[:min(len(line), maxText-len(attributes))]
		} else if line[0] != '.' {
			attributes = ""
		}
		for i := known; i < len(d.grids); i++ {
			d.grids[i].Fenced = fenced
		}
	}
}

// admonition opens a box or a tab of MkDocs, whose indented lines are no code.
var admonition = regexp.MustCompile(`^(?:!!!|\?\?\?\+?|===) ["\w]`)

func isIndented(text string) bool { return text[0] == ' ' || text[0] == '\t' }

// readComment takes any comment that opens in the first line of text, which is
// so long, and returns where it ends.
func (d *document) readComment(text string, length, line int) (end int) {
	before, _, ok := strings.Cut(text[:length], "<!--")
	if !ok || strings.Count(before, "`")%2 == 1 {
		return 0
	}
	comment, _, _ := strings.Cut(text[len(before)+len("<!--"):], "-->")
	d.addComment(line, comment)
	return len(before) + len(comment)
}

// addComment keeps a reading for the next table, whatever text comes between,
// since one that is dropped would be overruled in silence.
func (d *document) addComment(line int, comment string) {
	if reading, ok := strings.CutPrefix(strings.TrimSpace(comment), "deliberate:"); ok {
		d.comment = Text(clip(reading, maxSource), line, 1)
	}
}

// addText takes a line that is no part of a table.
func (d *document) addText(number int, source string) {
	// Titles, fences and AsciiDoc's attributes leave a table alone in its text.
	d.hasProse = d.hasProse || !strings.ContainsAny(source[:1], "#`~=.") && !isAttributes(source)
	if len(d.recent) == nearLines {
		d.recent = slices.Delete(d.recent, 0, 1)
	}
	d.recent = append(d.recent, textLine{number, source})
	if n := len(d.grids); n > 0 && len(d.grids[n-1].After) < nearLines {
		d.grids[n-1].After = append(d.grids[n-1].After, d.nearCell(textLine{number, source}))
	}
}

func (d *document) nearCell(line textLine) *Cell {
	const steps = 4 // which bounds their memory as that of other cells
	d.step(steps)
	return &Cell{Numeral: &noNumeral, Source: clip(line.source, maxSource), Text: tidy(d.plain(line.source)), Line: line.number, Column: 1}
}

// addTable takes the rows of a table as they were written.
func (d *document) addTable(rows []row, flaws ...Flaw) {
	rows = joinTiers(cutAddresses(slices.DeleteFunc(rows, func(r row) bool { return len(r) == 0 })))
	if len(rows) == 0 || d.err != nil {
		return
	}
	if left, right := d.cutSides(rows); right != nil {
		d.addTable(left, flaws...)
		d.addTable(right)
		return
	}
	for range countTitles(rows) {
		if rows[0].extent() > 0 {
			d.addText(rows[0].first().Line, "# "+rows[0].first().Name())
		}
		rows = rows[1:]
	}
	struck := struckOut(rows[1:])
	g := d.assemble(rows[0], rows[1:])
	if len(g.Header) == 0 {
		return
	}
	g.Flaws, g.Notes = append(g.Flaws, flaws...), append(g.Notes, struck...)
	for _, line := range d.recent {
		g.Before = append(g.Before, d.nearCell(line))
	}
	g.Comment = d.comment
	d.grids, d.recent, d.comment = append(d.grids, g), d.recent[:0], nil
}

// struckOut returns a note on the first of rows that is struck out in Markdown.
func struckOut(rows []row) []string {
	for _, r := range rows {
		if r.extent() == 0 && r.count(func(c *Cell) bool { return strings.Contains(c.Source, "~~") }) > 0 {
			return []string{"Rows that are struck out are left out, such as line " + strconv.Itoa(r[0].Line) + "."}
		}
	}
	return nil
}

// lineMark is what makes a line a heading or an item of a list.
var lineMark = regexp.MustCompile(`^(?:#{1,6}|={1,6}|[-+*]|\d{1,9}[.)])[ \t]`)

func cutMark(line string) string {
	return strings.TrimLeft(line[len(lineMark.FindString(line)):], " \t")
}

// A lineKind is the kind of block in which a line stands.
type lineKind uint8

const (
	proseLine lineKind = iota
	codeLine
	commentLine
)

// A scanner walks a document line by line. A copy of it can look ahead.
type scanner struct {
	text   string
	kinds  []lineKind // by line, from 0; nil while they are not known
	offset int        // of the next line
	number int        // of the line last taken
}

func (s *scanner) more() bool { return s.offset < len(s.text) }

func (s *scanner) kind() lineKind {
	if s.number > len(s.kinds) {
		return proseLine
	}
	return s.kinds[s.number-1]
}

// nextRaw returns a line as it was written. Comments are blank.
func (s *scanner) nextRaw() string {
	line, _, _ := strings.Cut(s.text[s.offset:], "\n")
	s.offset = min(s.offset+len(line)+1, len(s.text))
	if s.number++; s.kind() == commentLine {
		return ""
	}
	return line
}

// next returns a line without its indentation and quotation marks.
func (s *scanner) next() string {
	line := strings.TrimLeft(s.nextRaw(), "> \t")
	return strings.TrimSpace(strings.TrimPrefix(line, "\ufeff"))
}
