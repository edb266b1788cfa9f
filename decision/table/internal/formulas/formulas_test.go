package formulas

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"github.com/deliberate/deliberate/decision/table/internal/grid"
	"github.com/deliberate/deliberate/internal/prose"
	"github.com/deliberate/deliberate/internal/testkit"
)

// unsaved returns sheets named S1, S2, … with no results. " // " parts their
// rows, and "|" their cells. A cell "<" is merged with the one to its left.
func unsaved(texts ...string) (sheets []grid.Sheet) {
	for s, text := range texts {
		sheet := grid.Sheet{Name: fmt.Sprint("S", s+1)}
		for i, line := range strings.Split(text, " // ") {
			row := strings.Split(line, "|")
			formulas := make([]string, len(row))
			for j, cell := range row {
				if strings.HasPrefix(cell, "=") {
					row[j], formulas[j] = grid.Unsaved, cell
				} else if cell == "<" {
					row[j], sheet.Merges = "", append(sheet.Merges, grid.Merge{Row: i + 1, Column: j, Rows: 1, Columns: 2})
				}
			}
			sheet.Rows, sheet.Formulas = append(sheet.Rows, row), append(sheet.Formulas, formulas)
		}
		sheets = append(sheets, sheet)
	}
	return sheets
}

// saved is unsaved, with the results that excelize works out.
func saved(t *testing.T, texts ...string) []grid.Sheet {
	sheets, file := unsaved(texts...), excelize.NewFile()
	b := newBook(t.Context(), sheets)
	name := func(at address) string { return testkit.Must(excelize.CoordinatesToCellName(at.column, at.row)) }
	var err error
	for s, sheet := range sheets {
		testkit.Must(file.NewSheet(sheet.Name))
		for i, row := range sheet.Rows {
			for j, text := range row {
				if at := (address{s, i + 1, j + 1}); b.source(at) != "" {
					err = errors.Join(err, file.SetCellFormula(sheet.Name, name(at), b.source(at)[1:]))
				} else if text != "" {
					err = errors.Join(err, file.SetCellDefault(sheet.Name, name(at), text))
				}
			}
		}
	}
	if err != nil {
		t.Fatal(err)
	}
	for at := range b.withFormulas {
		sheet := sheets[at.sheet]
		if sheet.Rows[at.row-1][at.column-1], err = file.CalcCellValue(sheet.Name, name(at)); err != nil {
			t.Errorf("%s: %v", b.source(at), err)
		}
	}
	return sheets
}

// sketch gives the grids that formulas laid out, without the headings that all have.
func sketch(t *testing.T, sheets []grid.Sheet) string {
	t.Helper()
	grids, err := Find(t.Context(), sheets)
	if err != nil {
		return strings.Join(testkit.Faults(t, err), "; ")
	}
	return strings.Join(prose.Each(grids, func(g grid.Grid) string {
		if !g.ByFormulas {
			return "by headings"
		}
		rows := prose.Each(append([][]*grid.Cell{g.Header[2:]}, g.Rows...), func(r []*grid.Cell) string {
			text := strings.TrimRight(strings.Join(prose.Each(r, (*grid.Cell).Name), ","), ",")
			if r[0].Group != "" && r[0] != g.Header[2] {
				text = r[0].Group + ": " + text
			}
			return text
		})
		return strings.Join(rows, " / ") + strings.Repeat(" noted", len(g.Notes)) + strings.Repeat(" doubted", len(g.Doubts))
	}), "; ")
}

const (
	trees     = "Was|Wie sehr|Oak|Ash // Cost|3|4|2 // Shade|2|1|5"
	laterRead = "Oak,Ash / Cost,3,4,2 / Shade,2,1,5 / "
	treesRead = laterRead + "Total"
	treesSum  = treesRead + ",,14,16"
	sums      = " // Summe||=SUMPRODUCT($B2:$B3,C2:C3)|=SUMPRODUCT($B2:$B3,D2:D3)"
	three     = "Was|Wie sehr|Oak|Elm|Ash // Cost|3|4|5|2 // Shade|2|1|5|5"
)

// totals returns trees with one formula for both, in which # is the column.
func totals(formula string) string {
	return trees + " // Summe|=SUM(B2:B3)|" + strings.ReplaceAll(formula, "#", "C") + "|" + strings.ReplaceAll(formula, "#", "D")
}

var layouts = []struct {
	name   string
	sheets []string
	want   string
}{
	{"SUMPRODUCT", []string{trees + sums}, treesSum},
	{
		"an owner before the names",
		[]string{"Owner|Option|Cost|Shade // |Weight|3|2 // Parks|Oak|4|1|=SUMPRODUCT(C2:D2,C3:D3) // Roads|Ash|2|5|=SUMPRODUCT(C2:D2,C4:D4)"}, treesSum,
	},
	{"products in any order", []string{totals("=$B$2*#2+(#3*$B$3)")}, treesSum},
	{"PRODUCT", []string{totals("=SUM(PRODUCT(B2,#2),PRODUCT(B3,#3))")}, treesSum},
	{"a mean", []string{totals("=IFERROR(SUMPRODUCT(B2:B3,#2:#3)/SUM($B$2:$B$3),0)")}, treesRead + ",,2.8,3.2"},
	{"a percentage", []string{totals("=SUMPRODUCT(B2:B3,#2:#3)/(5*B4)/1%")}, treesRead},
	{"guarded and rounded", []string{totals(`=IF(COUNT(#2:#3)=0,"",ROUND(SUMPRODUCT(B2:B3,#2:#3)/COUNT(B2:B3),1))`)}, treesRead},
	{"a weight that counts against", []string{totals("=B2*#2-B3*#3")}, "Oak,Ash / Cost,3,4,2 / Shade,-2,1,5 / Total"},
	{
		"helper columns under merged names, with remarks",
		[]string{"Plan // ||Oak|<||Ash|< // No.|W|Mark|Points|Why|Mark|Points|Why|| // Cost|3|4|=B4*C4|cheap|2|=B4*F4|dear // Shade|2|1|=B5*C5|thin|5|=B5*F5|thick" +
			" // |||=B6*C6|||=B6*F6 // ||=SUM(C4:C6)|=SUM(D4:D6)||=SUM(F4:F6)|=SUM(G4:G6) // |||=D7/MAX(D7,G7)|||=G7/MAX(D7,G7)"},
		treesSum,
	},
	{
		"names over the helper columns", []string{"Was|W|Mark|Oak|Mark|Ash // Cost|3|4|=B2*C2|2|=B2*E2 // Shade|2|1|=B3*C3|5|=B3*E3 // |||=D2+D3||=F2+F3"}, treesSum,
	},
	{
		"names between serials and descriptions",
		[]string{"||Option 1|Option 2 // ||Oak|Ash // Price||900|400 // Kind||a slow and broad tree|a quick one // Cost|3|4|2 // Shade|2|1|5 // ||=B5*C5+B6*C6|=B5*D5+B6*D6"},
		treesSum,
	},
	{"a word for scores in the names", []string{strings.Replace(trees, "Oak|Ash", "Oak (score)|Ash (score)", 1) + sums}, treesSum},
	{
		"alternatives in rows, weights below",
		[]string{"#|Tree|Cost|Shade| // 1|Oak|4|1|=SUMPRODUCT(C2:D2,C$5:D$5) // 2|Ash|2|5|=SUMPRODUCT(C3:D3,C$5:D$5) //  // ||3|2"}, treesSum,
	},
	{
		"scores, weights and totals on three sheets",
		[]string{"Tree|Sum // =S2!A2|=S2!B2*S3!B1+S2!C2*S3!B2 // =S2!A3|=S2!B3*S3!B1+S2!C3*S3!B2", "Tree|Cost|Shade // Oak|4|1 // Ash|2|5", "Cost|3 // Shade|2"}, treesSum,
	},
	{
		"blocks with their own weights",
		[]string{"Oak // Was|W|Mark // Cost|3|4 // Shade|2|1 // ||=B3*C3+B4*C4 //  // Ash // Was|W|Mark // Cost|3|2 // Shade|2|5 // ||=B9*C9+B10*C10"}, treesSum,
	},
	{
		"a list, with the name on each line",
		[]string{"Tree|Was|W|Mark // Oak|Cost|3|4|=C2*D2 // Oak|Shade|2|1|=C3*D3|=E2+E3 // Ash|Cost|=C2|2|=C4*D4 // Ash|Shade|=C3|5|=C5*D5|=E4+E5"}, treesSum,
	},
	{
		"a sheet for each", []string{"Cost|3|4 // Shade|2|1 // ||=B1*C1+B2*C2", "Cost|3|2 // Shade|2|5 // ||=B1*C1+B2*C2"},
		strings.Replace(treesSum, "Oak,Ash", "S1,S2", 1),
	},
	{"a sheet for each rater", []string{trees + sums, trees + sums}, treesSum + "; " + treesSum},
	{
		"groups with weights", []string{"||Oak|Ash // Money|0.75|=B3*C3+B4*C4|=B3*D3+B4*D4 // Buy|0.5|4|2 // Keep|0.5|2|2 // Use|0.25|=B6*C6+B7*C7|=B6*D6+B7*D7" +
			" // Shade|0.5|1|5 // Fruit|0.5|1|3 // ||=B2*C2+B5*C5|=B2*D2+B5*D5"},
		"Oak,Ash / Money: Buy,0.375,4,2 / Money: Keep,0.375,2,2 / Use: Shade,0.125,1,5 / Use: Fruit,0.125,1,3 / Total",
	},
	{
		"a group that a condition cuts", []string{"||Oak|Ash // Money|0.75|=IF(C3>3,1,B3*C3+B4*C4)|=IF(D3>3,1,B3*D3+B4*D4) // Buy|0.5|4|2 // Keep|0.5|2|2" +
			" // Use|0.25|=B6*C6+B7*C7|=B6*D6+B7*D7 // Shade|0.5|1|5 // Fruit|0.5|1|3 // ||=B2*C2+B5*C5|=B2*D2+B5*D5"},
		"Oak,Ash / Money,0.75,1,2 / Use,0.25,1,4 / Total,,1,2.5",
	},
	{
		"groups beside the names", []string{"||W|Oak|Ash // Money|Buy|1|4|2 // |Keep|2|2|2 // Use|Shade|3|1|5 // |||=SUMPRODUCT(C2:C4,D2:D4)|=SUMPRODUCT(C2:C4,E2:E4)"},
		"Oak,Ash / Money: Buy,1,4,2 / Money: Keep,2,2,2 / Use: Shade,3,1,5 / Total,,11,21",
	},
	{"weights typed into the formula", []string{"|Oak|Ash // Cost|4|2 // Shade|1|5 // |=3*B2+B3|=3*C2+C3"}, "Oak,Ash / Cost,3,4,2 / Shade,1,1,5 / Total"},
	{"and into helper cells", []string{"|Oak|Ash // Cost|4|2|=B2*0.6|=C2*0.6 // Shade|1|5|=B3*0.4|=C3*0.4 // |||=SUM(D2:D3)|=SUM(E2:E3)"}, "Oak,Ash / Cost,0.6,4,2 / Shade,0.4,1,5 / Total"},
	{
		"a score turned round in a helper cell", []string{"Was|W|Oak|Ash // Cost|3|2|4|=B2*(6-C2)|=B2*(6-D2) // Shade|2|1|5|=B3*C3|=B3*D3 // ||||=E2+E3|=F2+F3"}, treesSum + " noted",
	},
	{
		"words that are looked up", []string{"Was|W|Oak|Ash // Cost|3|good|fair|=B2*VLOOKUP(C2,A6:B7,2,FALSE)|=B2*VLOOKUP(D2,A6:B7,2,FALSE) // Shade|2|1|5|=B3*C3|=B3*D3" +
			" // ||||=E2+E3|=F2+F3 //  // good|4 // fair|2"}, treesSum + " noted",
	},
	{
		"groups within one formula", []string{trees + " // Fruit|1|2|3 // Roots|1|1|1 // Groups|2|1|| // ||=B6*(B2*C2+B3*C3)+C6*(B4*C4+B5*C5)|=B6*(B2*D2+B3*D3)+C6*(B4*D4+B5*D5)"},
		"Oak,Ash / Cost,6,4,2 / Shade,4,1,5 / Fruit,1,2,3 / Roots,1,1,1 / Total",
	},
	{
		"two sets of weights", []string{"|Now|Later|Oak|Ash // Cost|0.6|0.1|4|2 // Shade|0.4|0.9|1|5 // |||=B2*D2+B3*D3|=B2*E2+B3*E3 // |||=C2*D2+C3*D3|=C2*E2+C3*E3"},
		"Later,Oak,Ash / Cost,0.6,0.1,4,2 / Shade,0.4,0.9,1,5 / Total",
	},
	{
		"full marks", []string{three + " // ||=B2*C2+B3*C3|=B2*D2+B3*D3|=B2*E2+B3*E3 // ||=C4/D4||=E4/D4"}, treesSum + " noted",
	},
	{
		"spare places", []string{"Was|W|Oak|Ash|Third // Cost|3|4|2 // Shade|2|1|5 // Fruit|1 // ||=SUMPRODUCT(B2:B4,C2:C4)|=SUMPRODUCT(B2:B4,D2:D4)|=SUMPRODUCT(B2:B4,E2:E4)"},
		treesSum + " noted",
	},
	{"a must", []string{trees + " // Hardy||yes|no" + sums}, "Oak,Ash / Cost,3,4,2 / Shade,2,1,5 / Hardy,,yes,no / Total,,14,16"},
	{"what was decided", []string{trees + sums + " // Go on?||no|plant"}, treesSum},
	{"what was decided for most", []string{three + " // ||=B2*C2+B3*C3|=B2*D2+B3*D3|=B2*E2+B3*E3 // Go on?||no|plant|no"}, "Oak,Elm,Ash / Cost,3,4,5,2 / Shade,2,1,5,5 / Total,,14,25,16"},
	{"a forgotten criterion", []string{trees + " // Fruit|4|5|1" + sums}, "Oak,Ash / Cost,3,4,2 / Shade,2,1,5 / Fruit,4,5,1 / Total,,14,16 doubted"},
	{
		"a slip in one formula", []string{three + " // ||=B2*C2+B3*C3|=B2*D2+C3*D3|=B2*E2+B3*E3"},
		"Oak,Elm,Ash / Cost,3,4,5,2 / Shade,2,1,5,5 / Total,,14,20,16 noted",
	},
	{
		"a slip in half of the formulas",
		[]string{"Was|W|Oak|Elm|Ash|Yew // Cost|3|4|5|2|1 // Shade|2|1|5|5|1 // Fruit|1|1|1|1|1 // ||=B2*C2+B3*C3+B4*C4|=B2*D2+B3*D3+B4*D4|=B2*E2+B3*E3|=B2*F2+B3*F3"},
		"Oak,Elm,Ash,Yew / Cost,3,4,5,2,1 / Shade,2,1,5,5,1 / Fruit,1,1,1,1,1 / Total,,15,26,16,5 noted noted",
	},
	{"scores with no weight", []string{trees + " // Fruit||5|1 // ||=SUMPRODUCT(B2:B4,C2:C4)|=SUMPRODUCT(B2:B4,D2:D4)"}, "Oak,Ash / Cost,3,4,2 / Shade,2,1,5 / Fruit,,5,1 / Total,,14,16"},
	{"a legend right above", []string{"||poor|fair // " + trees + " // ||=B3*C3+B4*C4|=B3*D3+B4*D4"}, treesSum},
	{"an alternative with no total", []string{three + " // ||=B2*C2+B3*C3||=B2*E2+B3*E3"}, "by headings"},
	{"a later total with another winner", []string{trees + sums + " // Price||1|8 // Worth||=C4/C5|=D4/D5"}, laterRead + "Worth,,14,2 / Total,,14,16 doubted"},
	{"a price for each point", []string{trees + sums + " // Price||14|32 // Each||=C5/C4|=D5/D4"}, laterRead + "Each,,1,2 / Total,,14,16 doubted"},
	{"one that agrees", []string{trees + sums + " // Price||28|16 // Each||=C5/C4|=D5/D4 // Gap||=MAX(C4:D4)-C4|=MAX(C4:D4)-D4"}, treesSum},
	{"one on another sheet", []string{trees + sums, "|Marks|Bonus|Final // Oak|=S1!C4|5|=B2+C2 // Ash|=S1!D4|1|=B3+C3"}, laterRead + "Final,,19,17 / Total,,14,16 doubted; by headings"},
	{"a rank that puts the lowest first", []string{trees + sums + " // Place||=RANK(C4,C4:D4,1)|=RANK(D4,C4:D4,1)"}, laterRead + "Place,,1,2 / Total,,14,16 doubted"},
	{"a must after an empty row", []string{trees + sums + " //  // Hardy||pass|fail"}, laterRead + "Hardy,,pass,fail / Total,,14,16"},
	{"a criterion after the totals", []string{trees + sums + " // Fruit|4|5|1"}, laterRead + "Fruit,4,5,1 / Total,,14,16 doubted"},
	{"totals copied without their anchors", []string{three + " // ||=SUMPRODUCT(B2:B3,C2:C3)|=SUMPRODUCT(C2:C3,D2:D3)|=SUMPRODUCT(D2:D3,E2:E3)"}, "by headings"},
	{"a weight from another row", []string{trees + " // Fruit|1|2|2 // ||=B4*C2+B3*C3+B4*C4|=B4*D2+B3*D3+B4*D4"}, "by headings"},
	{"a late alternative, set apart", []string{"Was|W|Oak|Ash||Elm // Cost|3|4|2||5 // Shade|2|1|5||5 // ||=B2*C2+B3*C3|=B2*D2+B3*D3||25"}, "by headings"},
	{
		"a datum with no formula", []string{"Was|W|Elm|Oak|Ash // Cost|3|datum|-1|0 // Shade|2||1|-1 // |||=B2*D2+B3*D3|=B2*E2+B3*E3"},
		"Elm,Oak,Ash / Cost,3,0,-1,0 / Shade,2,0,1,-1 / Total,,,-1,-2",
	},
	{
		"the best of each", []string{"Was|W|Oak|Ash|Top // Cost|3|4|2|=MAX(C2:D2) // Shade|2|1|5|=MAX(C3:D3) // ||=B2*C2+B3*C3|=B2*D2+B3*D3|=B2*E2+B3*E3"}, treesSum + " noted",
	},
	{"a total of the weights themselves", []string{trees + " // |=B2*B2+B3*B3|=B2*C2+B3*C3|=B2*D2+B3*D3"}, treesSum},
	{
		"subtotals by SUMIF", []string{"||W|Oak|Ash // Money|Buy|1|4|2|=C2*D2|=C2*E2 // Money|Keep|2|2|2|=C3*D3|=C3*E3 // Use|Shade|3|1|5|=C4*D4|=C4*E4" +
			` // |||||=SUMIF(A2:A4,"Money",F2:F4)+F4|=SUMIF(A2:A4,"Money",G2:G4)+G4`},
		"Oak,Ash / Money: Buy,1,4,2 / Money: Keep,2,2,2 / Use: Shade,3,1,5 / Total,,11,21",
	},
	{
		"a form for each, with its name on top", []string{"Tree:|Oak //  // Was|W|Mark // Cost|3|4 // Shade|2|1 // ||=B4*C4+B5*C5", "Tree:|Ash //  // Was|W|Mark // Cost|3|2 // Shade|2|5 // ||=B4*C4+B5*C5"},
		treesSum,
	},
	{"a check of the weights", []string{trees + sums + " //  // Sum|2|3|=B6*B2+C6*B3"}, treesSum},
	{"a mean with another mark", []string{trees + sums + " // Price||14|4 // Both||=SQRT(C4*C5)|=SQRT(D4*D5)"}, laterRead + "Both,,14,8 / Total,,14,16 doubted"},
	{"facts beside a weight that counts", []string{"Was|W|Oak|Ash // Cost|3|90|40 // Cost||4|2 // Shade|2|70|80 // Shade||1|5 // ||=B2*C3+B4*C5|=B2*D3+B4*D5"}, treesSum},
	{
		"a final total that adds up the scores again", []string{trees + sums + " // Bonus||5|0 // Final||=SUMPRODUCT(B2:B3,C2:C3)+C5|=SUMPRODUCT(B2:B3,D2:D3)+D5"},
		laterRead + "Final,,19,16 / Total,,14,16 doubted",
	},
	{"a spare place of zeros", []string{"Was|W|Oak|Ash|Third // Cost|3|4|2|0 // Shade|2|1|5|0 // ||=B2*C2+B3*C3|=B2*D2+B3*D3|=B2*E2+B3*E3"}, treesSum},
	{
		"a trial on a copy of the scores", []string{"|Weight|Oak|Ash // Cost|3|4|2 // Shade|2|1|5" + sums, "|Weight|Oak|Ash // Cost|4|=S1!C2|=S1!D2 // Shade|1|=S1!C3|=S1!D3" + sums},
		treesSum + "; Oak,Ash / Cost,4,4,2 / Shade,1,1,5 / Total,,17,13",
	},
	{"quantities times small prices", []string{"Item|Qty|Oak|Ash // Trees|3|40|20 // Stakes|2|15|50" + sums}, "by headings"},
	{"a later total that a must makes 0", []string{trees + sums + " // Hardy||1|0 // Final||=C4*C5|=D4*D5"}, laterRead + "Final,,14,0 / Total,,14,16 doubted"},
	{
		"a condition that rules one out", []string{totals(`=IF(#2<3,"out",B2*#2+B3*#3)`)},
		"Oak,Ash / Cost,3,4,2 / Shade,2,1,5 / Meets the condition in S1!D4,must,true,false / Total,,14",
	},
	{"a condition that changes a total", []string{totals("=IF(#2<3,1,B2*#2+B3*#3)")}, "by headings"},
	{"shares that do not end", []string{"Was|W|Oak|Ash // Cost|=1/3|4|2 // Shade|=2/3|1|2" + sums}, "Oak,Ash / Cost,1/3,4,2 / Shade,2/3,1,2 / Total,,2,2"},
	{"scores turned round within the formula", []string{totals("=B2*(6-#2)+B3*#3")}, "Oak,Ash / Cost,-3,4,2 / Shade,2,1,5 / Total"},
	{"plain sums", []string{totals("=SUM(#2:#3)")}, "by headings"},
	{"a bill", []string{"Item|Number|Oak|Ash // Trees|3|400|200 // Stakes|2|150|500" + sums}, "by headings"},
}

func TestLayouts(t *testing.T) {
	for _, c := range layouts {
		testkit.Equal(t, c.name, c.want, sketch(t, saved(t, c.sheets...)))
	}
}

func TestResultsThatWereNeverSaved(t *testing.T) {
	shares := "Was|W|Oak|Ash // Cost|=E2/SUM(E2:E3)|4|2|3 // Shade|=E3/SUM(E2:E3)|1|5|2" + sums
	for _, placeholder := range []string{grid.Unsaved, "0", "0.00", ""} {
		for text, want := range map[string]string{
			trees + sums:                                                treesRead,
			totals("=+ROUND(SUM(B2:B3*#2:#3),2)"):                       treesRead,
			totals("=MMULT(TRANSPOSE(B2:B3),#2:#3)"):                    treesRead,
			trees + " // ||=ROUND(B2*C2+B3*C3,0)|=ROUND(B2*D2+B3*D3,0)": "required S1!C4; required S1!D4",
			shares:                                "Oak,Ash / Cost,0.6,4,2 / Shade,0.4,1,5 / Total",
			totals("=IF(#2<3,0,B2*#2+B3*#3)"):     "required S1!B4; required S1!C4; required S1!D4",
			totals("=SUMPRODUCT(B2:B4,#2:#4)+#4"): "required S1!B4; required S1!C4; required S1!D4",
		} {
			sheets := unsaved(text)
			for at := range newBook(t.Context(), sheets).withFormulas {
				sheets[0].Rows[at.row-1][at.column-1] = placeholder
			}
			testkit.Equal(t, text, want, sketch(t, sheets))
		}
	}
	testkit.Equal(t, "an empty template", "by headings", sketch(t, saved(t, "Was|Wie sehr|Oak|Ash // Cost|3 // Shade|2"+sums)))
}

func TestAConditionPicksTheCriteriaOfAGroup(t *testing.T) {
	const subtotal = "=SUMPRODUCT((A2:A4=KEY)*C2:C4*D2:D4)|=SUMPRODUCT((A2:A4=KEY)*C2:C4*E2:E4)"
	sheets := unsaved("||W|Oak|Ash // Money|Buy|1|4|2 // Money|Keep|2|2|2 // Use|Shade|3|1|5 //  // Money|||" + strings.ReplaceAll(subtotal, "KEY", "A6") +
		" // Use|||" + strings.ReplaceAll(subtotal, "KEY", `"use"`) + " // |||=D6+D7|=E6+E7")
	testkit.Equal(t, "layout", "Oak,Ash / Money: Buy,1,4,2 / Money: Keep,2,2,2 / Use: Shade,3,1,5 / Total", sketch(t, sheets))
}

func TestAHiddenAlternativeIsNamed(t *testing.T) {
	sheets := unsaved("|Cost|Shade // Oak|4|1|=B2*B4+C2*C4 // Ash|2|5|=B3*B4+C3*C4 // |3|2")
	sheets[0].HiddenRows = []int{3}
	testkit.Equal(t, "notes", []string{`Hidden in the workbook, but read like the rest: row "Ash". Delete what should not count.`},
		testkit.Must(Find(t.Context(), sheets))[0].Notes)
}

func TestWorkIsBounded(t *testing.T) {
	doubling := "1|1|=A1*B1+A1*B1"
	for i := 1; i < 100; i++ {
		doubling += fmt.Sprintf(" // ||=C%d+C%[1]d", i)
	}
	if _, err := Find(t.Context(), unsaved(doubling)); err == nil {
		t.Error("2^100 products were laid out")
	}
	left := 20
	if _, err := Find(testkit.EndsAfter(t.Context(), &left), unsaved(trees+sums)); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func FuzzFind(f *testing.F) {
	for _, c := range layouts {
		f.Add(strings.Join(c.sheets, "\n"))
	}
	f.Fuzz(func(t *testing.T, text string) {
		grids, err := Find(t.Context(), unsaved(strings.Split(text, "\n")...))
		testkit.Faults(t, err)
		for _, g := range grids {
			for _, row := range g.Rows {
				testkit.Equal(t, "cells in a row", len(g.Header), len(row))
			}
		}
	})
}
