package xlsx

import (
	"archive/zip"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"github.com/deliberate/deliberate"
	"github.com/deliberate/deliberate/decision/table"
	"github.com/deliberate/deliberate/decision/table/internal/grid"
	"github.com/deliberate/deliberate/internal/prose"
	"github.com/deliberate/deliberate/internal/testkit"
)

// saved returns a workbook that LibreOffice 7.4 saved from the source beside it:
//
//	soffice --headless --convert-to xlsx trees.fods
func saved(t testing.TB, name string) []byte {
	data, err := os.ReadFile("testdata/" + name + ".xlsx")
	if err != nil {
		t.Fatal(err)
	}
	return data
}

const secondSheet, links = "xl/worksheets/sheet2.xml", "xl/_rels/workbook.xml.rels"

// withPart returns the workbook of faults with one part replaced, or gone if content is empty.
func withPart(t testing.TB, name, content string) []byte {
	data, parts := saved(t, "faults"), map[string][]byte{}
	files, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		t.Fatal(err)
	}
	for _, file := range files.File {
		parts[file.Name] = testkit.Must(io.ReadAll(testkit.Must(file.Open())))
	}
	parts[name] = []byte(content)
	var out bytes.Buffer
	w := zip.NewWriter(&out)
	for name, content := range parts {
		if len(content) > 0 {
			part, errCreate := w.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Store})
			_, errWrite := part.Write(content)
			err = errors.Join(err, errCreate, errWrite)
		}
	}
	if err := errors.Join(err, w.Close()); err != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

func withRows(t testing.TB, rows string) []byte {
	return withPart(t, secondSheet, `<worksheet xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"><sheetData>`+rows+"</sheetData></worksheet>")
}

func sketch(t *testing.T, data []byte) []string {
	t.Helper()
	sheets, err := readSheets(t.Context(), data)
	if err != nil {
		t.Fatal(err)
	}
	return prose.Each(sheets, func(s grid.Sheet) string {
		return s.Name + ": " + strings.Join(prose.Each(s.Rows, func(r []string) string { return strings.Join(r, ",") }), " / ")
	})
}

func TestStoredValuesOfVisibleSheets(t *testing.T) {
	testkit.Equal(t, "trees", []string{
		"Read me: Scores are 1 to 5.",
		"Lawn:  / ,Trees for the lawn / ,Criterion,Weight,Saplings / ,,,Oak,Ash / ,Cost,41.6666666666667%,5,2 / " +
			",Shade,33.3333333333333%,3,5 / ,Roots,25%,1,4 / ,Total,100%,3.33333333333333,3.50",
		"North gate: Criterion,Weight,Elm,,Yew / ,,Score,Weighted,Score,Weighted / Cost,0.7,3,2.1,4,2.8 / Shade,0.3,5,1.5,3,0.9 / Total,,,4.00,,3.70",
	}, sketch(t, saved(t, "trees")))
	testkit.Equal(t, "raters", "Finance: Criterion,Weight,Oak,Ash / Hardy (must),,TRUE,TRUE / Cost,2,5,3 / Shade,1,2,4", sketch(t, saved(t, "raters"))[0])
}

func TestADateOrAnErrorIsNoScore(t *testing.T) {
	document, err := ReadAll(t.Context(), saved(t, "faults"), table.Options{})
	if err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{`"2026-04-05"`, `"#DIV/0!"`} {
		if err := document.Err(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want a fault with %s, got %v", want, err)
		}
	}
}

func TestCellsAsOtherProgramsWriteThem(t *testing.T) {
	for rows, want := range map[string]string{
		`<row><c><v>0.30000000000000004</v></c><c/><c><v>1E-3</v></c></row><row><c t="b"><v>0</v></c></row>`:                   "0.3,,0.001 / FALSE",
		`<row r="2"><c r="B2" t="inlineStr"><is><r><t>O</t></r><r><t>ak_x000D_</t></r><rPh><t>oh</t></rPh></is></c></row>`:     " / ,Oak",
		`<row><c t="str"><f>""</f><v></v></c><c><v>1e300</v></c><c><v>NaN</v></c><c s="999"><v>2</v></c><c><v>x</v></c></row>`: ",1e+300,NaN,2,x",
		`<row><c><v>1</v></c></row><row r="1048576"><c r="XFD1048576" s="1"/></row>`:                                           "1",
	} {
		testkit.Equal(t, rows, "Sheet2: "+want, sketch(t, withRows(t, rows))[1])
	}
}

func TestNumberFormats(t *testing.T) {
	file := excelize.NewFile()
	styles := []excelize.Style{{NumFmt: 9}, {NumFmt: 10}, {NumFmt: 4}, {NumFmt: 16}, {NumFmt: 1}}
	for _, code := range []string{`0.0%;[Red]-0.0%`, `0"%"`, `0.00\ \d`, `[$-407]d\.mmm`, `0.0#_y" days"`, `0.00\ [$€-407]`, `"$"0`} {
		styles = append(styles, excelize.Style{CustomNumFmt: &code})
	}
	for i, style := range styles {
		id, errStyle := file.NewStyle(&style)
		name, errName := excelize.CoordinatesToCellName(i+1, 1)
		if err := errors.Join(errStyle, errName, file.SetCellValue("Sheet1", name, 100.5), file.SetCellStyle("Sheet1", name, name, id)); err != nil {
			t.Fatal(err)
		}
	}
	chart := &excelize.Chart{Type: excelize.Col, Series: []excelize.ChartSeries{{Values: "Sheet1!$A$1:$B$1"}}}
	var out bytes.Buffer
	if err := errors.Join(file.AddChartSheet("Chart", chart), file.Write(&out)); err != nil {
		t.Fatal(err)
	}
	testkit.Equal(t, "values", []string{"Sheet1: 10050%,10050.00%,100.50,1900-04-09,100.5,10050.0%,100.5,100.50,1900-04-09,100.5,100.50€,100.5$", "Chart: "}, sketch(t, out.Bytes()))
}

func TestSharedFormulasAndNamesAcrossSheets(t *testing.T) {
	file, shared, cells := excelize.NewFile(), excelize.STCellFormulaTypeShared, "B2:C2"
	testkit.Must(file.NewSheet("Kim's marks"))
	err := errors.Join(
		file.SetSheetRow("Kim's marks", "A1", &[]any{"Was", "Oak", "Ash", nil, "Wie sehr"}),
		file.SetSheetRow("Kim's marks", "A2", &[]any{"Cost", 4, 2, nil, 3}),
		file.SetSheetRow("Kim's marks", "A3", &[]any{"Shade", 1, 5, nil, 2}),
		file.SetDefinedName(&excelize.DefinedName{Name: "Gewichte", RefersTo: "'Kim''s marks'!$E$2:$E$3"}),
		file.SetCellFormula("Sheet1", "B2", "+SUMPRODUCT(gewichte,'Kim''s marks'!B2:B3)", excelize.FormulaOpts{Type: &shared, Ref: &cells}))
	if err != nil {
		t.Fatal(err)
	}
	document := testkit.Must(ReadAll(t.Context(), testkit.Must(file.WriteToBuffer()).Bytes(), table.Options{}))
	testkit.Equal(t, "totals", `[the total of "Oak" is 14 the total of "Ash" is 16]`, fmt.Sprint(testkit.Must(document.Table()).Totals()))
}

// verdictOf returns who is best in a sheet whose totals have a formula, with # for the column, or else the faults.
func verdictOf(t *testing.T, formula string, reading table.Reading, rows ...[]any) string {
	t.Helper()
	file := excelize.NewFile()
	var err error
	for i, row := range append([][]any{{"Was", "Wie sehr", "Oak", "Ash"}}, rows...) {
		err = errors.Join(err, file.SetSheetRow("Sheet1", fmt.Sprint("A", i+1), &row))
	}
	for _, column := range []string{"C", "D"} {
		err = errors.Join(err, file.SetCellFormula("Sheet1", fmt.Sprint(column, len(rows)+2), strings.ReplaceAll(formula, "#", column)))
	}
	if err != nil {
		t.Fatal(err)
	}
	return bestOf(t, testkit.Must(file.WriteToBuffer()).Bytes(), reading)
}

func bestOf(t *testing.T, data []byte, reading table.Reading) string {
	t.Helper()
	document := testkit.Must(ReadAll(t.Context(), data, table.Options{Reading: reading}))
	evaluation, err := document.Evaluate(t.Context())
	if err != nil {
		return strings.Join(testkit.Faults(t, err), "; ")
	}
	return strings.Join(evaluation.Tables[0].Result.Verdict().Best(), ", ")
}

func TestALineThatTheFormulasSkipIsAskedAboutIfItDecides(t *testing.T) {
	const skipping = "SUMPRODUCT($B3:$B4,#3:#4)"
	example, cost, shade := []any{"Looks", 4, 5, 1}, []any{"Cost", 3, 4, 2}, []any{"Shade", 2, 1, 5}
	testkit.Equal(t, "it decides", "ambiguous Sheet1!A2", verdictOf(t, skipping, table.Reading{}, example, cost, shade))
	testkit.Equal(t, "ignored", "Ash", verdictOf(t, skipping, table.Reading{Ignore: []string{"Looks"}}, example, cost, shade))
	testkit.Equal(t, "counted", "Oak", verdictOf(t, skipping, table.Reading{HigherIsBetter: []string{"Looks"}}, example, cost, shade))
	testkit.Equal(t, "it does not", "Ash", verdictOf(t, skipping, table.Reading{}, []any{"Looks", 4, 1, 5}, cost, shade))
}

func TestDigitsThatWereCutOffBreakNoTie(t *testing.T) {
	got := verdictOf(t, "SUMPRODUCT($B2:$B3,#2:#3)", table.Reading{}, []any{"Cost", 3, 11.0 / 3, 4}, []any{"Shade", 1, 3, 2})
	testkit.Equal(t, "verdict", "ambiguous Sheet1!A1", got)
}

func TestAPercentageCountsAsTheFormulaCountsIt(t *testing.T) {
	got := verdictOf(t, "B2*#2/5+B3*#3", table.Reading{}, []any{"Quality", 0.6, 3, 4}, []any{"Price", 0.4, "100%", "80%"})
	testkit.Equal(t, "verdict", "Ash", got)
}

// withResults returns a workbook of rows that "|" parts into cells. A cell "9=A1*3" has a formula and its result.
func withResults(t *testing.T, rows ...string) []byte {
	var sheet string
	for i, row := range rows {
		sheet += fmt.Sprintf(`<row r="%d">`, i+1)
		for j, text := range strings.Split(row, "|") {
			value, formula, isFormula := strings.Cut(text, "=")
			content := `t="inlineStr"><is><t>` + text + `</t></is>`
			if isFormula {
				content = `><f>` + formula + `</f><v>` + value + `</v>`
			}
			sheet += fmt.Sprintf(`<c r="%c%d" %s</c>`, 'A'+j, i+1, content)
		}
		sheet += "</row>"
	}
	return withRows(t, sheet)
}

func TestSeveralSetsOfWeightsAreOneCard(t *testing.T) {
	data := withResults(t, "Was|Now|Later|Oak|Ash", "Cost|0.9|0.1|4|2", "Shade|0.1|0.9|1|5",
		"|||3.7=B2*D2+B3*D3|2.3=B2*E2+B3*E3", "|||1.3=C2*D2+C3*D3|4.7=C2*E2+C3*E3")
	for weights, want := range map[string]string{"": "Oak, Ash", "Now": "Oak", "Later": "Ash", "none": "Ash"} {
		testkit.Equal(t, "with the weights "+weights, want, bestOf(t, data, table.Reading{Weights: weights}))
	}
}

func TestAFormulaThatIsNotUnderstoodIsNoSlip(t *testing.T) {
	data := withResults(t, "Criterion|Weight|Oak|Ash", "Sap|3|1|5", "Shade|1|2|3", "Total||17=B2*ABS(6-C2)+B3*C3|6=B2*ABS(6-D2)+B3*D3")
	testkit.Equal(t, "unasked", "ambiguous Sheet2!A4", bestOf(t, data, table.Reading{}))
	testkit.Equal(t, "stated", "Oak", bestOf(t, data, table.Reading{LowerIsBetter: []string{"Sap"}}))
}

func TestWhatTheFormulasSubtractIsBetterWhenLow(t *testing.T) {
	data := withResults(t, "Was|Wie sehr|Oak|Ash", "Sap|3|1|5", "Shade|1|2|3", "||-1=B3*C3-B2*C2|-12=B3*D3-B2*D2")
	testkit.Equal(t, "unasked", "Oak", bestOf(t, data, table.Reading{}))
	testkit.Equal(t, "said again", "Oak", bestOf(t, data, table.Reading{LowerIsBetter: []string{"Sap"}}))
	testkit.Equal(t, "overruled", "Ash", bestOf(t, data, table.Reading{HigherIsBetter: []string{"Sap"}}))
}

func TestWhatStandsBesideTheFormulasCounts(t *testing.T) {
	matrix := []string{"Was|Wie sehr|Oak|Ash", "Sap|3|1|5", "Shade|1|2|3", "||5=B2*C2+B3*C3|18=B2*D2+B3*D3"}
	for row, want := range map[string]string{
		"Hardy||pass|fail":            "Oak",
		"Status|||Disqualified":       "ambiguous Sheet2!A5",
		"Chosen||yes|no":              "Ash",
		"Final||25=C4+20|18=D4+0":     "ambiguous Sheet2!A5",
		"Share||0.25=C4/20|0.9=D4/20": "Ash",
	} {
		testkit.Equal(t, row, want, bestOf(t, withResults(t, append(matrix, row)...), table.Reading{}))
	}
	testkit.Equal(t, "ignored", "Ash", bestOf(t, withResults(t, append(matrix, "Final||25=C4+20|18=D4+0")...), table.Reading{Ignore: []string{"Final"}}))
}

func TestATemplatesSparePlaceIsNoAlternative(t *testing.T) {
	data := withResults(t, "Criterion|Weight|Oak|Ash|Tree 3", "Sap|3|-|-|", "Shade|1|+|S|", "Roots|1|S|+|", "Bark|1|+|S|", "Total||-1=X(C2:C5)|-2=X(D2:D5)|0=X(E2:E5)")
	testkit.Equal(t, "best", "Oak", bestOf(t, data, table.Reading{}))
	data = withResults(t, "Criterion|Weight|Oak|x|Ash|x|Tree 3|x", "Sap|3|4|12|2|6||", "Shade|2|3|6|2|4||", "Total|||18=X(D2:D3)||10=X(F2:F3)||0=X(H2:H3)")
	testkit.Equal(t, "with columns of products", "Oak", bestOf(t, data, table.Reading{}))
}

func TestStruckNamesAndInstructions(t *testing.T) {
	file := excelize.NewFile()
	testkit.Must(file.NewSheet("Read me"))
	err := errors.Join(
		file.SetSheetRow("Sheet1", "A1", &[]any{"Criterion", "Weight", "Oak", "Ash", "Elm"}),
		file.SetSheetRow("Sheet1", "A2", &[]any{"Sap", 3, 1, 4, 5}), file.SetSheetRow("Sheet1", "A3", &[]any{"Shade", 1, 2, 3, 5}),
		file.SetCellStyle("Sheet1", "E1", "E1", testkit.Must(file.NewStyle(&excelize.Style{Font: &excelize.Font{Strike: true}}))))
	testkit.Equal(t, "struck out", "Ash", bestOf(t, testkit.Must(file.WriteToBuffer()).Bytes(), table.Reading{}))
	if err = errors.Join(err, file.SetCellStr("Read me", "A9", "The lowest total wins.")); err != nil {
		t.Fatal(err)
	}
	testkit.Equal(t, "told on another sheet", "ambiguous Sheet1!A1", bestOf(t, testkit.Must(file.WriteToBuffer()).Bytes(), table.Reading{}))
}

// claiming returns an archive with one part that claims a size, and has other content.
func claiming(t testing.TB, size uint64) []byte {
	var out bytes.Buffer
	w := zip.NewWriter(&out)
	part, errCreate := w.CreateRaw(&zip.FileHeader{Name: links, CompressedSize64: 4, UncompressedSize64: size, CRC32: 1})
	_, errWrite := io.WriteString(part, "<a/>")
	if err := errors.Join(errCreate, errWrite, w.Close()); err != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

func TestRefusals(t *testing.T) {
	const isDamaged, isOther = "damaged", "not an .xlsx"
	sound := saved(t, "faults")
	for name, c := range map[string]struct {
		data       []byte
		want, says string
	}{
		"nothing":              {nil, "malformed", isOther},
		"an old workbook":      {[]byte("\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"), "malformed", isOther},
		"another archive":      {withPart(t, links, ""), "malformed", isOther},
		"no list of sheets":    {withPart(t, "xl/workbook.xml", "<workbook/>"), "malformed", isDamaged},
		"cut short":            {sound[:len(sound)/2], "malformed", isDamaged},
		"a wrong checksum":     {claiming(t, 4), "malformed", isDamaged},
		"larger than it says":  {claiming(t, 2), "malformed", isDamaged},
		"a lost sheet":         {withPart(t, secondSheet, ""), "malformed", isDamaged},
		"broken links":         {withPart(t, links, "<a"), "malformed", isDamaged},
		"broken styles":        {withPart(t, "xl/styles.xml", "<styleSheet><"), "malformed", isDamaged},
		"broken texts":         {withPart(t, "xl/sharedStrings.xml", "<sst><"), "malformed", isDamaged},
		"broken XML":           {withRows(t, "<row><c>"), "malformed", isDamaged},
		"a lost text":          {withRows(t, `<row><c t="s"><v>99</v></c><c><v>1</v></c></row>`), "malformed", isDamaged},
		"rows out of order":    {withRows(t, `<row r="2"/><row r="1"/>`), "malformed", isDamaged},
		"a cell twice":         {withRows(t, `<row><c r="A1"/><c r="A1"/></row>`), "malformed", isDamaged},
		"a broken merge":       {withRows(t, `</sheetData><mergeCells><mergeCell ref="A1"/><mergeCell ref="A1:?"/></mergeCells><sheetData>`), "malformed", isDamaged},
		"unsaved formulas":     {withRows(t, `<row r="4"><c r="C4"><f>1</f><v/></c><c r="D4" t="str"><f>1</f></c></row>`), "required Sheet2!C4; required Sheet2!D4", "save it again"},
		"a large file":         {make([]byte, deliberate.MaxInputSize+1), "too-large", "16 MiB"},
		"large once unzipped":  {claiming(t, 1<<40), "too-large", "32 MiB"},
		"a long tag":           {withRows(t, "<row"+strings.Repeat(` a=""`, maxTagSize/4)+"/>"), "too-large", "more XML"},
		"rows with no numbers": {withRows(t, strings.Repeat("<row/>", 10_000)), "too-large", "spread"},
		"many merges":          {withRows(t, strings.Repeat(`<mergeCell ref="A1:B1"/>`, maxMerges+1)), "too-large", "merged"},
		"spread thin":          {withRows(t, farRows()), "too-large", "spread"},
	} {
		_, err := ReadAll(t.Context(), c.data, table.Options{})
		testkit.Equal(t, name, c.want, strings.Join(testkit.Faults(t, err), "; "))
		if err != nil && !strings.Contains(err.Error(), c.says) {
			t.Errorf("%s: want a message with %q, got %v", name, c.says, err)
		}
	}
}

// farRows have one value each, in the last column.
func farRows() (rows string) {
	for i := 1; i <= maxPlaces/excelize.MaxColumns+1; i++ {
		rows += fmt.Sprintf(`<row><c r="XFD%d"><v>1</v></c></row>`, i)
	}
	return rows
}

func TestFloods(t *testing.T) {
	if testing.Short() {
		t.Skip("each is megabytes of XML")
	}
	for name, data := range map[string][]byte{
		"cells": withRows(t, strings.Repeat("<row>"+strings.Repeat(`<c t="s"><v>1</v></c>`, 1000)+"</row>", grid.MaxCells/1000+1)),
		"texts": withPart(t, "xl/sharedStrings.xml", "<sst>"+strings.Repeat("<si/>", maxTagsParsedWhole)+"</sst>"),
	} {
		_, err := ReadAll(t.Context(), data, table.Options{})
		testkit.Equal(t, name, []string{"too-large"}, testkit.Faults(t, err))
	}
}

func TestReadingEndsWithItsContext(t *testing.T) {
	for _, left := range []int{0, 20} { // while unzipping, and within a sheet
		if _, err := readSheets(testkit.EndsAfter(t.Context(), &left), saved(t, "trees")); !errors.Is(err, context.Canceled) {
			t.Errorf("got %v", err)
		}
	}
}

// FuzzReadAll changes one part, since a changed archive seldom passes its checksums.
func FuzzReadAll(f *testing.F) {
	parts := [][2]string{
		{secondSheet, `<w><row r="2"><c r="B2" s="1"><f>1</f><v>4</v></c><c t="s"><v>1</v></c></row><mergeCell ref="B2:C2"/></w>`},
		{"xl/workbook.xml", `<workbook xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"><sheets><sheet name="a"/></sheets></workbook>`},
		{"xl/styles.xml", `<styleSheet xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"><cellXfs><xf numFmtId="9"/></cellXfs></styleSheet>`},
		{"xl/sharedStrings.xml", `<sst xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"><si><t>a</t></si></sst>`},
		{links, `<r><Relationship Id="rId2" Type="worksheet" Target="/xl/worksheets/sheet2.xml"/></r>`},
	}
	for i, part := range parts {
		f.Add(uint8(i), part[1])
	}
	f.Fuzz(func(t *testing.T, part uint8, content string) {
		for _, data := range [][]byte{withPart(t, parts[int(part)%len(parts)][0], content), []byte(content)} {
			document, err := ReadAll(t.Context(), data, table.Options{})
			testkit.Faults(t, err)
			testkit.Faults(t, document.Err())
		}
	})
}

func TestAHiddenWinnerIsAQuestion(t *testing.T) {
	file := excelize.NewFile()
	err := errors.Join(
		file.SetSheetRow("Sheet1", "A1", &[]any{"Criterion", "Weight", "Oak", "Ash", "Elm"}),
		file.SetSheetRow("Sheet1", "A2", &[]any{"Cost", 2, 3, 4, 5}),
		file.SetSheetRow("Sheet1", "A3", &[]any{"Shade", 3, 1, 2, 5}),
		file.SetColVisible("Sheet1", "E:G", false), file.SetRowVisible("Sheet1", 3, false))
	if err != nil {
		t.Fatal(err)
	}
	document := testkit.Must(ReadAll(t.Context(), testkit.Must(file.WriteToBuffer()).Bytes(), table.Options{}))
	testkit.Equal(t, "warnings", []string{`Hidden in the workbook, but read like the rest: column "Elm" and row "Shade". Delete what should not count.`,
		`The highest total may not be the best: column "Elm" may or may not be an alternative.`},
		testkit.Must(document.Table()).Warnings())
	_, err = document.Evaluate(t.Context())
	testkit.Equal(t, "faults", []string{"ambiguous Sheet1!E1"}, testkit.Faults(t, err))
}
