package grid

import (
	"bufio"
	"encoding/csv"
	"errors"
	"iter"
	"regexp"
	"slices"
	"strings"

	"github.com/deliberate/deliberate"
)

func (f *finder) inCSV(text string) []Grid {
	var delimiter byte
	if found := sepLine.FindStringSubmatch(text); found != nil {
		delimiter, text = found[1][0], text[len(found[0]):]
	} else if delimiter = f.sniff(text); delimiter == 0 {
		return nil
	}
	if countDelimiters(text, delimiter) > MaxCells {
		if hasFigures(text, delimiter) { // long prose has commas too
			f.spend(MaxCells + 1)
		}
		return nil
	}
	flaws, areText := f.checkQuotes(text, delimiter)
	plain := verbatim
	if areText { // then the reader must not see them
		text = strings.ReplaceAll(text, `"`, "\x00")
		plain = func(source string) string { return strings.ReplaceAll(source, "\x00", `"`) }
	}
	rows := f.readRecords(text, delimiter, plain)
	if f.cells > MaxCells && !hasFigures(text, delimiter) {
		f.err = f.ctx.Err()
		return nil
	}
	grids := f.inRows(rows)
	for i := range grids {
		grids[i].Semicolons = delimiter == ';'
	}
	if n := len(grids); n > 0 {
		grids[n-1].Flaws = append(grids[n-1].Flaws, flaws...)
	}
	return grids
}

// sepLine is how a spreadsheet is told the delimiter: "sep=;".
var sepLine = regexp.MustCompile(`^"?(?i:sep)=([,;\t|])[",;\t ]*(?m:$)`)

// countDelimiters tells a text that is too large before the reader holds all the fields
// of a record, at 40 bytes each. It passes over the empty rows with which a sheet may end.
func countDelimiters(text string, delimiter byte) (n int) {
	for line := range strings.Lines(text) {
		if len(line) > MaxCells || strings.Trim(line, ",;|\t\n ") != "" {
			n += strings.Count(line, string(delimiter))
		}
	}
	return n
}

// sniff returns the delimiter that sets the most numbers free in the first
// rows, or 0 if none makes a table. Counting the delimiters themselves would be
// fooled by decimal commas.
func (f *finder) sniff(text string) (best byte) {
	const sampleBytes, sampleRows, sampleFields = 1 << 20, 100, 64
	const number = sampleRows * sampleFields // which outweighs any words
	most := 0
	for _, delimiter := range []byte("\t;,") {
		sample := text[:min(len(text), sampleBytes)]
		if delimiter == '\t' { // among which a quotation mark may be text
			sample = strings.ReplaceAll(sample, `"`, "")
		}
		if strings.IndexByte(sample, delimiter) < 0 {
			continue
		}
		numbers, rows := 0, 0
		for record := range f.records(newReader(sample, delimiter)) {
			if rows++; rows > sampleRows {
				break
			}
			for j := 0; len(record) > 1 && j < min(len(record), sampleFields); j++ {
				var c Cell
				if f.fill(&c, "", record[j]); isBareValue(&c) {
					numbers += 3 * number
				} else if isValue(&c) {
					numbers += number
				} else if len(record) > 2 && !strings.Contains(c.Text, " ") { // a tick, or a word of a legend
					numbers++
				}
			}
		}
		if numbers > most {
			best, most = delimiter, numbers
		}
		if isCutShort := rows < sampleRows && len(text) > sampleBytes; best == 0 && isCutShort && hasFigures(text, delimiter) {
			best = delimiter
		}
	}
	return best
}

// hasFigures reports whether a line below the first has two or more numbers or
// marks, which are a third of its fields. It makes no cells, so it suits a text
// of any size.
func hasFigures(text string, delimiter byte) bool {
	_, text, _ = strings.Cut(text, "\n")
	for line := range strings.Lines(text) {
		var fields, figures int
		for field := range strings.SplitSeq(line, string(delimiter)) {
			if field = strings.TrimLeft(field, "\n \".,%/"); field == "" {
				continue
			}
			if fields++; strings.TrimLeft(field, "0123456789+-\n \".,%/") == "" {
				figures++
			}
		}
		if figures >= 2 && 3*figures >= fields {
			return true
		}
	}
	return false
}

// readRecords returns the rows that are not empty. Each run of empty rows or
// lines between them is one nil row.
func (f *finder) readRecords(text string, delimiter byte, plain func(string) string) (rows []row) {
	reader, previous := newReader(text, delimiter), 0
	for record := range f.records(reader) {
		line, _ := reader.FieldPos(0)
		if len(rows) > 0 && line > previous+1 {
			rows = append(rows, nil)
		}
		rows = append(rows, f.rowOf(line, record, plain))
		previous, _ = reader.FieldPos(len(record) - 1)
		previous += strings.Count(record[len(record)-1], "\n")
	}
	return rows
}

// checkQuotes finds a quotation mark that opens a cell and does not close it. The
// lenient reader would let it swallow the cells after it. In TSV such marks are text.
func (f *finder) checkQuotes(text string, delimiter byte) (flaws []Flaw, areText bool) {
	if !strings.Contains(text, `"`) {
		return nil, false
	}
	reader := newReader(text, delimiter)
	for reader.LazyQuotes = false; f.spend(0); {
		record, err := reader.Read()
		broken, ok := errors.AsType[*csv.ParseError](err)
		if delimiter == '\t' && (ok || slices.ContainsFunc(record, func(field string) bool { return strings.Contains(field, "\t") })) {
			return nil, true // ditto marks, or inches
		}
		if ok && errors.Is(err, csv.ErrQuote) && broken.Line > broken.StartLine {
			return []Flaw{{
				broken.StartLine, len(record) + 1, deliberate.CodeMalformed,
				`a cell opens with " and is not closed; close it, and double each " inside it`,
			}}, false
		}
		if err != nil && !ok {
			break
		}
	}
	return nil, false
}

func newReader(text string, delimiter byte) *csv.Reader {
	// A buffer that holds any line spares the reader growing one by copies.
	reader := csv.NewReader(bufio.NewReaderSize(strings.NewReader(text), max(len(text)+1, 4<<10)))
	reader.Comma, reader.FieldsPerRecord, reader.ReuseRecord = rune(delimiter), -1, true
	reader.TrimLeadingSpace, reader.LazyQuotes = delimiter != '\t', true
	return reader
}

// records yields those that are not empty.
func (f *finder) records(reader *csv.Reader) iter.Seq[[]string] {
	return func(yield func([]string) bool) {
		for f.spend(0) {
			record, err := reader.Read() // with lazy quotes, it fails only at the end of the text
			if err != nil || slices.ContainsFunc(record, isNotBlank) && !yield(record) {
				return
			}
		}
	}
}

func isNotBlank(text string) bool { return strings.TrimSpace(text) != "" }
