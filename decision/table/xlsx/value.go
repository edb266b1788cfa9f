package xlsx

import (
	"bytes"
	"cmp"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/shopspring/decimal"
	"github.com/xuri/excelize/v2"

	"github.com/deliberate/deliberate/decision/table/internal/grid"
)

// A format is what a cell's style says about its meaning.
type format struct {
	isPercent, isDate bool
	isStruck          bool
	places            int32 // that it always shows
	currency          string
}

// readCell returns a value and a formula as [grid.Sheet] takes them.
func (w *workbook) readCell(sheet string, row, column int) (text, formula string, err error) {
	name, errName := excelize.CoordinatesToCellName(column, row)
	text, errValue := w.GetCellValue(sheet, name)
	formula, errFormula := w.GetCellFormula(sheet, name)
	kind, errKind := w.GetCellType(sheet, name)
	style, errStyle := w.GetCellStyle(sheet, name)
	switch {
	case text == "" && formula != "" && kind != excelize.CellTypeFormula: // which is a text, and may well be empty
		text = grid.Unsaved
	case text == "":
	case kind == excelize.CellTypeBool:
		text = strings.ToUpper(strconv.FormatBool(text == "1" || text == "true"))
	case kind == excelize.CellTypeUnset || kind == excelize.CellTypeNumber:
		text = w.numberText(text, w.formatOf(style))
	case w.formatOf(style).isStruck:
		text = "~~" + text + "~~"
	}
	formula = word.ReplaceAllStringFunc(w.references.Replace(formula), func(word string) string { return cmp.Or(w.names[strings.ToUpper(word)], word) })
	return strings.TrimSpace(strings.ReplaceAll(text, "_x000D_", "")), formula, cmp.Or(errName, errValue, errFormula, errKind, errStyle)
}

var (
	// word matches a name, and whatever holds one that is none: a sheet, a function or a text.
	word          = regexp.MustCompile(`'[^']*'|"[^"]*"|[\pL\d_.$]+[!(]?`)
	sharedFormula = regexp.MustCompile(`<f [^>]*t="shared"[^>]*>[^<]+`)
)

// prepareFormulas gathers the named ranges, and mends shared formulas. As it
// copies one to a cell, excelize moves a reference only after a colon, and drops
// the quotes around a sheet's name. So "Scores!B2" goes in as "Scores!:B2".
func (w *workbook) prepareFormulas() {
	for name, part := range w.Pkg.Range {
		if content, ok := part.([]byte); ok {
			w.Pkg.Store(name, sharedFormula.ReplaceAllFunc(content, func(f []byte) []byte { return bytes.ReplaceAll(f, []byte("!"), []byte("!:")) }))
		}
	}
	var pairs []string
	for _, sheet := range w.GetSheetList() {
		pairs = append(pairs, sheet+"!:", "'"+strings.ReplaceAll(sheet, "'", "''")+"'!")
	}
	const longest = 128
	w.references, w.names = strings.NewReplacer(pairs...), map[string]string{}
	for _, name := range w.GetDefinedName() {
		if len(name.RefersTo) <= longest {
			w.names[strings.ToUpper(name.Name)] = name.RefersTo
		}
	}
}

func (w *workbook) numberText(stored string, f format) string {
	number, err := strconv.ParseFloat(stored, 64)
	if err != nil {
		return stored
	}
	if f.isDate {
		if date, err := excelize.ExcelDateToTime(number, w.is1904); err == nil {
			return date.Format(time.DateOnly)
		}
	}
	// Past 15 digits there is only the noise of binary fractions.
	const digits, plainExponents = 15, 30
	rounded := strconv.FormatFloat(number, 'g', digits, 64)
	value, err := decimal.NewFromString(rounded)
	if err != nil || max(value.Exponent(), -value.Exponent()) > plainExponents {
		return rounded
	}
	sign := f.currency
	if f.isPercent {
		value, sign = value.Shift(2), "%"
	}
	// A total that shows as 4.00 claims more than one that shows as 4.
	return value.StringFixed(max(f.places, -value.Exponent())) + sign
}

func (w *workbook) formatOf(style int) format {
	f, known := w.formats[style]
	if known {
		return f
	}
	if s, err := w.GetStyle(style); err == nil {
		if f = builtInFormat(s.NumFmt); s.CustomNumFmt != nil {
			f = parseFormat(*s.CustomNumFmt)
		}
		f.isStruck = s.Font != nil && s.Font.Strike
	}
	w.formats[style] = f
	return f
}

// builtInFormat knows the formats that a workbook gives by number alone.
func builtInFormat(id int) format {
	switch id {
	case 2, 4, 39, 40:
		return format{places: 2}
	case 5, 6, 7, 8, 42, 44: // in the reader's own currency
		return format{currency: "¤"}
	case 9:
		return format{isPercent: true}
	case 10:
		return format{isPercent: true, places: 2}
	case 14, 15, 16, 17, 22, 27, 28, 29, 30, 31, 36, 50, 51, 54, 57, 58: // from 27 on, East Asian
		return format{isDate: true}
	}
	return format{}
}

// literal is what a format code only prints, or says of colour and language.
var literal = regexp.MustCompile(`"[^"]*"|[\\_*].|\[[^\]]*\]|(?i:general|standard)`)

var currency = regexp.MustCompile(`\p{Sc}`)

// parseFormat reads a code such as "0.0%" or "d-mmm", by its part for positive numbers.
func parseFormat(code string) format {
	const longest, mostPlaces = 255, 14
	money := currency.FindString(strings.ReplaceAll(code, "[$", "["))
	code, _, _ = strings.Cut(literal.ReplaceAllString(code[:min(len(code), longest)], ""), ";")
	_, decimals, _ := strings.Cut(code, ".")
	f := format{isPercent: strings.Contains(code, "%"), isDate: strings.ContainsAny(code, "dDyY"), currency: money}
	for f.places < mostPlaces && strings.HasPrefix(decimals[f.places:], "0") {
		f.places++
	}
	return f
}
