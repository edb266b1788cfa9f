package table_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/deliberate/deliberate/decision/scorecard"
	"github.com/deliberate/deliberate/decision/table"
	"github.com/deliberate/deliberate/internal/prose"
	"github.com/deliberate/deliberate/internal/testkit"
)

// checkAnyInput requires violations, or else a whole table that can be written and converted.
func checkAnyInput(t testkit.Reporter, data []byte) {
	for _, layout := range []table.Layout{"", table.LayoutCriteriaInRows, table.LayoutCriteriaInColumns} {
		document, err := table.ReadAll(data, table.Options{Layout: layout})
		if testkit.Faults(t, err) != nil {
			continue
		}
		cards, err := document.Cards()
		testkit.Faults(t, err)
		for _, card := range cards {
			if _, err := scorecard.New(card.Spec); err != nil {
				t.Errorf("the card is not sound: %v", err)
			}
		}
		got, err := document.Table()
		if testkit.Faults(t, err) != nil {
			continue
		}
		for _, c := range got.Criteria() {
			if len(c.Scores) != len(got.Alternatives()) || len(c.Scores) < 2 {
				t.Errorf("%q has %d scores for %q", c.Name, len(c.Scores), got.Alternatives())
			}
		}
		if _, err := json.Marshal(got); err != nil || got.Markdown() == "" {
			t.Errorf("the table cannot be written: %v", err)
		}
		_, err = got.Spec()
		testkit.Faults(t, err)
	}
}

func FuzzRead(f *testing.F) {
	f.Add([]byte(document))
	f.Add([]byte("sep=;\nPlan\n\nCriterion;Weight;Oak;Weighted;Ash;Weighted\nCost;0,5;4;2;+;1\nTotal;;;2;;1,0\n"))
	f.Add([]byte(",2,3\nOption,Cost (25%),\"Shade\",Score\nDirection,min,max,\nOak,9/10,★★,1\nAsh,-,S,2\n"))
	f.Add([]byte("|⚑ A|⚖|\n|-|-|\n|⚑ **a**|USP: b|\n\n|⦿|⚖|⚑ **a**|⚑ **b**|\n|-|-|-|-|\n|c|1|+1|0|\n|**RATING**||1|0|"))
	f.Add([]byte("Weights: a 40%, b 60%\n\n|Rater|Option|a|b|c|\n|-|-|-|-|-|\n|A|Oak|1|2-3|yes|\n||Ash|?|2|no|\n|B|Oak|2|2|yes|\n"))
	f.Add([]byte("⦿|⚖|⚑|⚑\n|-"))
	f.Fuzz(func(t *testing.T, data []byte) { checkAnyInput(t, data) })
}

// Random bytes seldom make a table, so this jumbles cells that mean something.
func TestJumbledCells(t *testing.T) {
	cell := rapid.SampledFrom([]string{
		"", "1", "2", "3", "0", "-1", "0.5", "50%", "100%", "2x", "4/5", "+", "-", "S", "?", "a", "b", "**c**", "d (50%)", "e (2)", "2 → 4",
		"Criterion", "Option", "Weight", "Total", "Weighted", "Score", "Mean", "Max", "Delta", "Notes", "#", "Direction", "min", "Subtotal",
		"Rater", "Worst", "Best", "yes", "no", "must", "3-4", "#REF!", "f (lower is better)", "5 ms", "4 (9)", "Datum",
	})
	testkit.Property(t, func(t *rapid.T) {
		for range 10 {
			width := rapid.IntRange(1, 6).Draw(t, "width")
			row := rapid.Map(rapid.SliceOfN(cell, width, width), func(cells []string) string { return strings.Join(cells, "|") })
			rows := rapid.SliceOfN(row, 2, 6).Draw(t, "rows")
			checkAnyInput(t, []byte(pipes(strings.Join(rows, " // "))))
			checkAnyInput(t, []byte(strings.ReplaceAll(strings.Join(rows, "\n"), "|", ",")))
		}
		// A long table is read by a sample, so any row must do in the part that is skipped.
		width := rapid.IntRange(3, 5).Draw(t, "width of the long one")
		rows := rapid.SliceOfN(rapid.SliceOfN(cell, width, width), 4, 4).Draw(t, "header, two rows, and filler")
		filler := slices.Repeat(rows[3:], 40)
		long := prose.Each(slices.Concat(rows[:1], filler, rows[1:3], filler), func(row []string) string { return strings.Join(row, "|") })
		checkAnyInput(t, []byte(pipes(strings.Join(long, " // "))))
	})
}
