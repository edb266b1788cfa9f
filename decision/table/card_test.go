package table_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/deliberate/deliberate/decision/scorecard"
	"github.com/deliberate/deliberate/decision/table"
	"github.com/deliberate/deliberate/internal/testkit"
)

func cards(rows string) ([]table.CardSpec, error) {
	return testkit.Must(table.ReadAll([]byte(pipes(rows)), table.Options{})).Cards()
}

// sketch gives a card as "1..5; Hardy [yes no]; Cost×2 [3 4]".
func sketch(spec scorecard.Spec) string {
	parts := []string{"no scale"}
	if spec.Scale != nil {
		parts[0] = fmt.Sprint(spec.Scale.Min, "..", spec.Scale.Max)
	}
	for _, must := range spec.Musts {
		parts = append(parts, fmt.Sprint(must.Name, " ", must.Met))
	}
	for _, c := range spec.Criteria {
		text := fmt.Sprint(strings.Fields(c.Name)[0], "×", c.Weight, " ", c.Direction, " ", c.Unit)
		if c.Worst != nil {
			text += fmt.Sprint(" ", c.Worst, "→", c.Best)
		}
		for _, rating := range c.Ratings {
			text += fmt.Sprint(" ", rating.Rater, rating.Scores)
		}
		if c.Scores != nil {
			text += fmt.Sprint(" ", c.Scores)
		}
		parts = append(parts, strings.Join(strings.Fields(text), " "))
	}
	return strings.Join(parts, "; ")
}

func TestCards(t *testing.T) {
	const head, shade, sketched = "Criterion | Weight | Oak | Ash // ", " // Shade | 3 | 1 | 2", "; Shade×3 [1 2]"
	const pooled = "1..5; Cost×2 Parks[5 3] Roads[3 ?]; Shade×1 Parks[2 4] Roads[1 5]"
	for _, c := range []struct{ name, rows, want, noted string }{
		{"out of 5", head + "Cost | 2 | 3 | 4" + shade, "1..5; Cost×2 [3 4]" + sketched, "1 to 5"},
		{"from 0", head + "Cost | 2 | 0 | 7" + shade, "0..10; Cost×2 [0 7]" + sketched, "0 to 10"},
		{"hundreds", head + "Cost | 2 | 101 | 7 // Shade | 3 | 90 | 2 // Total | | 472 | 20", "1..1000; Cost×2 [101 7]; Shade×3 [90 2]", ""},
		{"ones, with no weights", "Criterion | Oak | Ash // Cost | 1 | 1 // Shade | 1 | 1", "0..1; Cost×1 [1 1]; Shade×1 [1 1]", ""},
		{"a denominator", head + "Cost | 2 | 3/20 | 4/20" + shade, "0..20; Cost×2 [3 4]" + sketched, "0 to 20"},
		{"points out of their weights", head + "Cost | 60% | 41/60 | ? // Shade | 40% | 33/40 | 12/40", "0..100; Cost×60 0→60 [41 ?]; Shade×40 0→40 [33 12]", "0 to 100"},
		{"points with no weights", "Criterion | Oak | Ash // Cost | 16/20 | 9/20 // Shade | 4/5 | 5/5 // Total | 20/25 | 14/25", "0..25; Cost×20 0→20 [16 9]; Shade×5 0→5 [4 5]", ""},
		{"products", head + "Cost | 40% | 1.2 | 1.6 // Shade | 60% | 0.6 | 3 // Total | | 1.8 | 4.6", "0..5; Cost×0.4 0→2 [1.2 1.6]; Shade×0.6 0→3 [0.6 3]", ""},
		{"products of Pugh marks", head + "Cost | 5 | -5 | 0 // Shade | 4 | +4 | -4 // Total | | -1 | -4", "-9..9; Cost×5 -5→5 [-5 0]; Shade×4 -4→4 [4 -4]", "already weighted"},
		{"negative scores", head + "Cost | 2 | -1 | 3" + shade, "-3..3; Cost×2 [-1 3]" + sketched, ""},
		{"Pugh marks", head + "Cost | 2 | + | - // Shade | 3 | S | ?", "-2..2; Cost×2 [1 -1]; Shade×3 [0 ?]", "-2 to 2"},
		{"unknowns", head + "Cost | 2 | | n/a // Sap | 1 | TBD | -" + shade, "1..5; Cost×2 [? ?]; Sap×1 [? ?]" + sketched, ""},
		{"ranges", head + "Cost | 2 | 3-4 | 4..6" + shade, "1..10; Cost×2 [3..4 4..6]" + sketched, ""},
		{"a wrong total beside an unknown", head + "Cost | 2 | 3 | ?" + shade + " // Total | | 10 | 6", "1..5; Cost×2 [3 ?]" + sketched, `"Oak" is 9, not 10`},
		{"musts", head + "Hardy | must | ✅ | ❌ // Native | required | Pass | partly // Cost | 2 | 3 | 4" + shade, "1..5; Hardy [yes no]; Native [yes unknown]; Cost×2 [3 4]" + sketched, `rules out "Ash"`},
		{"lower is better", head + "Risk (lower is better) | 2 | 5 | 1" + shade, "1..5; Risk×2 5→1 [5 1]" + sketched, ""},
		{"and off the scale", head + "Price (lower is better) | 2 | 50 | 40" + shade, "1..5; Price×2 cost [50 40]" + sketched, ""},
		{"and in a unit", head + "Price (lower is better) | 2 | $5 | $4" + shade, "1..5; Price×2 cost $ [5 4]" + sketched, ""},
		{"and in dollars", head + "Price (lower is better) | 2 | $1,200 | $900" + shade, "1..5; Price×2 cost $ [1200 900]" + sketched, ""},
		{"nothing but ranges", head + "Cost | 2 | 1-2 | 3-4 // Shade | 3 | 1..2 | 4..5", "1..5; Cost×2 [1..2 3..4]; Shade×3 [1..2 4..5]", ""},
		{"and reversed already", head + "Risk (lower is better) | 2 | 3 | 4" + shade + " // Total | | 9 | 14", "1..5; Risk×2 [3 4]" + sketched, "reversed already"},
		{"directions", "Criterion | Goal | Oak | Ash // Price | min | 9 € | 4 € // Height | max | 20 | 30", "no scale; Price×1 cost € [9 4]; Height×1 benefit [20 30]", ""},
		{"worst and best", "Criterion | Weight | Worst | Best | Oak | Ash // Price | 2 | 90 | 40 | 52 | ? // Shade | 3 | | | 1 | 2", "1..5; Price×2 90→40 [52 ?]" + sketched, ""},
		{"a rater on each row", "Rater | " + head + "Parks | Cost | 2 | 5 | 3 // Parks | Shade | 1 | 2 | 4 // Roads | Cost | 2 | 3 | ? // Roads | Shade | 1 | 1 | 5", pooled, ""},
		{"each rater once", "Reviewer | " + head + "Parks | Cost | 2 | 5 | 3 // | Shade | 1 | 2 | 4 // Roads | Cost | 2 | 3 | // | Shade | 1 | 1 | 5", pooled, ""},
		{
			"each criterion once", "Criterion | Weight | Rater | Oak | Ash // Cost | 2 | Parks | 5 | 3 // | | Roads | 3 | ? // Shade | 1 | Parks | 2 | 4 // | | Roads | 1 | 5 // Total | | | 9 | 9",
			pooled, `row "Total"`,
		},
		{"raters of each option", "Option | Rater | Cost | Shade // Weight | | 2 | 1 // Oak | Parks | 5 | 2 // Ash | Parks | 3 | 4 // Oak | Roads | 3 | 1 // Ash | Roads | ? | 5", pooled, ""},
		{"a reviewer for each criterion", "Criterion | Reviewer | Weight | Oak | Ash // Cost | Parks | 2 | 3 | 4 // Shade | Roads | 3 | 1 | 2", "1..5; Cost×2 [3 4]" + sketched, `column "Reviewer"`},
	} {
		t.Run(c.name, func(t *testing.T) {
			got, err := cards(c.rows)
			if err != nil {
				t.Fatal(err)
			}
			testkit.Equal(t, "card", c.want, sketch(got[0].Spec))
			if notes := strings.Join(got[0].Spec.Notes, "\n"); !strings.Contains(notes, c.noted) {
				t.Errorf("want notes with %q, got %q", c.noted, notes)
			}
		})
	}
}

func TestCardFaults(t *testing.T) {
	for rows, want := range map[string]string{
		"Owner | Date // Parks | May": "required",
		"Criterion | Weight | Oak | Ash // Cost | 2 | 4-3 | ? // Shade | 3 | 1 | 2":                                                        "malformed line 3, column 3",
		"Criterion | Weight | Oak | Ash // Cost | -2 | 4 | 3 // Shade | 3 | 1 | 2":                                                         "out-of-range line 3, column 2",
		"Criterion | Polarity | Oak | Ash // Cost | -1 | 4 | 3 // Shade | 1 | 1 | 2":                                                       "not-allowed line 3, column 2; not-allowed line 4, column 2",
		"Criterion | Worst | Best | Oak | Ash // Cost | 9 | 1 | 4 | 30 // Shade | 1 | 5 | 1 | 2":                                           "out-of-range line 3, column 5",
		"Rater | Criterion | Goal | Oak | Ash // A | a | min | 1 | 2 // A | b | max | 1 | 2 // B | a | max | 1 | 2 // B | b | max | 1 | 2": "not-allowed line 1, column 1",
	} {
		_, err := cards(rows)
		testkit.Equal(t, rows, want, strings.Join(testkit.Faults(t, err), "; "))
	}
}

func TestMustsAndWarnings(t *testing.T) {
	got := read(t, pipes("Criterion | Weight | Oak | Ash | Elm | Notes // Hardy (must) | | yes | no | ? | // Cost | 2 | 3 | 4 | 1 | dear // "+
		"Shade | 3 | 1 | 2 | 1 | // Total | | 9 | 14 | 5 | // Bonus | | 9 | 1 | 1 | // Rank | | 2 | 1 | 3 |"), table.Options{})
	testkit.Equal(t, "musts", []table.Must{{Name: "Hardy (must)", Failed: []string{"Ash"}, Unknown: []string{"Elm"}}}, got.Musts())
	warnings := got.Warnings()
	if len(warnings) != 2 || !strings.Contains(warnings[0], `counted: row "Bonus".`) || !strings.Contains(warnings[1], `rules out "Ash", and is unknown for "Elm"`) {
		t.Errorf("got the warnings %q", warnings)
	}
}

func TestEachRatersTotalsAreChecked(t *testing.T) {
	const text = "Rater,Option,Cost,Shade,Total\nParks,Oak,1,2,3\nParks,Ash,2,2,4\nRoads,Oak,3,3,6\nRoads,Ash,1,1,5\n"
	var got []string
	for _, one := range testkit.Must(table.ReadAll([]byte(text), table.Options{})).Tables() {
		got = append(got, one.Rater()+": "+totals(one))
	}
	testkit.Equal(t, "tables", []string{"Parks: Oak=3✓ Ash=4✓", "Roads: Oak=6✓ Ash=2✗"}, got)
}

func TestOnlyASizeInfersTheScale(t *testing.T) {
	for score, want := range map[string]bool{"3": true, "-1": true, "3/5": false, "+": false} {
		got := testkit.Must(cards(strings.ReplaceAll("Criterion | Weight | Oak | Ash // a | 2 | S | S // b | 3 | S | S", "S", score)))
		testkit.Equal(t, score, want, got[0].ScaleInferred)
	}
}

func TestADenominatorFarDownStatesTheScale(t *testing.T) {
	rows := "Criterion | Weight | Oak | Ash"
	for i := range 70 {
		rows += fmt.Sprintf(" // Need %d | 1 | 4 | 3", i)
	}
	got := testkit.Must(cards(rows + " // Sap | 1 | 4/20 | 3/20"))
	testkit.Equal(t, "top of the scale", "20", got[0].Spec.Scale.Max.String())
}

func TestAScorecardsOwnReportIsNoFault(t *testing.T) {
	got := testkit.Must(cards("Criterion | Weight | Oak | Ash // Cost | 50% | 5 | 1 // Shade | 40% | 5 | 2 // Sap | 10% | 3 | ?"))
	report := testkit.Must(scorecard.New(got[0].Spec)).Evaluate().Markdown()
	document := testkit.Must(table.ReadAll([]byte(report), table.Options{}))
	if err := document.Err(); err != nil {
		t.Errorf("%v\n%s", err, report)
	}
}

func TestNoVerdictWhereMoreMayNotBeBetter(t *testing.T) {
	const head, rated = "Criterion,Weight,Oak,Ash\n", "Shade,3,4,4\nSap,1,3,4\n"
	for text, want := range map[string][]string{
		head + "Price,2,30000,12000\n" + rated:                         {"ambiguous line 2, column 1"},
		head + rated + "Weeks,2,30,12\n":                               {"ambiguous line 4, column 1"},
		"Scores: 1 = best; 5 = worst\n" + head + rated:                 {"ambiguous line 1, column 1"},
		head + rated + "\n1,excellent\n2,fair\n3,poor\n":               {"ambiguous line 5, column 1"},
		head + "Price (lower is better),2,30000,12000\n" + rated:       nil,
		head + "Points,2,30,40\n" + rated + "Total,,75,96\n":           nil,
		"Rank 1 = best\n" + head + rated:                               nil,
		"From 0 to 1 where 1 is best\n" + head + rated:                 nil,
		"1 = best\n" + head + "Risk (lower is better),2,1,2\n" + rated: nil,
	} {
		_, err := testkit.Must(table.ReadAll([]byte(text), table.Options{})).Cards()
		testkit.Equal(t, text, want, testkit.Faults(t, err))
		warnings := strings.Join(read(t, text, table.Options{}).Warnings(), " ")
		testkit.Equal(t, "warned of "+text, want != nil, strings.Contains(warnings, "may not be the best"))
	}
}
