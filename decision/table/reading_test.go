package table_test

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/shopspring/decimal"

	"github.com/deliberate/deliberate/decision/scorecard"
	"github.com/deliberate/deliberate/decision/table"
	"github.com/deliberate/deliberate/internal/testkit"
)

// page turns each line of text that has " // " into a table, and sets the lines apart.
func page(text string) []byte {
	var blocks []string
	for line := range strings.SplitSeq(text, "\n") {
		if strings.Contains(line, " // ") {
			line = pipes(line)
		}
		blocks = append(blocks, line)
	}
	return []byte(strings.ReplaceAll(strings.Join(blocks, "\n\n"), "-->\n\n", "-->\n"))
}

func outcomeOf(t testkit.Reporter, text, reading string) (table.Outcome, error) {
	var options table.Options
	if err := json.Unmarshal([]byte("{"+reading+"}"), &options.Reading); err != nil {
		t.Errorf("%s: %v", reading, err)
	}
	return outcomeWith(text, options)
}

func outcomeWith(text string, options table.Options) (table.Outcome, error) {
	document, err := table.ReadAll(page(text), options)
	if err != nil {
		return table.Outcome{}, err
	}
	evaluation, err := document.Evaluate(context.Background())
	if err != nil {
		return table.Outcome{}, err
	}
	return evaluation.Tables[0], nil
}

func verdictOf(o table.Outcome) string {
	return fmt.Sprint(o.Result.Verdict().Kind(), o.Result.Verdict().Best())
}

const twoTrees = "Criterion | Weight | Oak | Ash // "

func TestLayoutsAndTheirReadingsSentBack(t *testing.T) {
	t.Parallel()
	const (
		cost, use = "a | 50% | 5 | 1 // b | 50% | 5 | 1", "c | 50% | 2 | 4 // d | 50% | 2 | 4"
		grouped   = "Oak=2.9 Ash=3.1" // and with the groups alike, Oak would win
	)
	for _, c := range []struct{ name, text, want string }{
		{"groups in heading rows", twoTrees + "Cost | 30% | | // " + cost + " // Use | 70% | | // " + use, grouped},
		{"with factors", twoTrees + "Cost | 3 | | // " + cost + " // Use | 7 | | // " + use, grouped},
		{"with weights in their names", twoTrees + "Cost (30%) | | | // " + cost + " // Use (70%) | | | // " + use, grouped},
		{"with their means", twoTrees + "**Cost** | 30% | 5 | 1 // " + cost + " // **Use** | 70% | 2 | 4 // " + use, grouped},
		{"with subtotals below", twoTrees + cost + " // Cost subtotal | 30% | 5 | 1 // " + use + " // Use subtotal | 70% | 2 | 4", grouped},
		{"with the whole card's weights", twoTrees + "Cost | 30% | | // a | 30% | 5 | 1 // Use | 70% | | // c | 35% | 2 | 4 // d | 35% | 2 | 4", grouped},
		{"groups in a column", "Area | " + twoTrees + "Cost (30%) | a | 50% | 5 | 1 // | b | 50% | 5 | 1 // Use (70%) | c | 100% | 2 | 4", grouped},
		{"that is not sorted", "Area | Weight | " + twoTrees + "Cost | 30% | a | 50% | 5 | 1 // Use | 70% | c | 100% | 2 | 4 // Cost | 30% | b | 50% | 5 | 1", grouped},
		{"with no other weights", "Area | Area weight | Criterion | Oak | Ash // Cost | 30% | a | 5 | 1 // Cost | 30% | b | 5 | 1 // Use | 70% | c | 2 | 4", grouped},
		{"with their weights nearby", "Area | " + twoTrees + "Cost | a | 50% | 5 | 1 // Cost | b | 50% | 5 | 1 // Use | c | 100% | 2 | 4\nWeights: Cost 30%, Use 70%", grouped},
		{"one unscored criterion", twoTrees + "Sap | 50% | | // a | 30% | 4 | 2 // b | 20% | 4 | 3", "Oak=2.5..4.5 Ash=1.7..3.7"},
		{"a last weight that is the sum of the others", twoTrees + "a | 25% | 1 | 5 // b | 25% | 1 | 5 // c | 50% | 2 | 10", "Oak=1.5 Ash=7.5"},
		{"two people's weights", "Criterion | Parks | Roads | Oak | Ash // a | 60% | 20% | 4 | 3 // b | 40% | 80% | 3 | 5", "Oak=3.2..3.6 Ash=3.8..4.6"},
		{"two scenarios", "Criterion | Weight (town) | Weight (park) | Oak | Ash // a | 3 | 1 | 5 | 1 // b | 1 | 3 | 1 | 5", "Oak=2..4 Ash=2..4"},
		{
			"each with its totals", "Criterion | Town weight | Park weight | Oak | Ash // a | 3 | 1 | 5 | 1 // b | 1 | 3 | 1 | 5 // c | 1 | 1 | 3 | 3 // Town | | | 19 | 11 // Park | | | 11 | 19",
			"Oak=2.2..3.8 Ash=2.2..3.8",
		},
		{"places after the totals", "Ağaç | a (×1) | b (×3) | c (×1) | Toplam | Sıra // Oak | 5 | 1 | 2 | 10 | 2 // Ash | 1 | 5 | 4 | 20 | 1", "Oak=2 Ash=4"},
		{"a price for information", "Option | Price | a (×1) | b (×3) // Oak | £90 | 5 | 1 // Ash | £40 | 1 | 5", "Oak=2 Ash=4"},
		{"an empty column after the totals", "Option | a | b | Total | Seen by // Oak | 5 | 1 | 6 | // Ash | 3 | 5 | 8 | ", "Oak=3 Ash=4"},
		{"one heading under each name", " | | Oak | Ash // Kriterium | Gewicht | Note | Note // a | 1 | 5 | 1 // b | 3 | 1 | 5", "Oak=2 Ash=4"},
		{"a legend in wide letters", twoTrees + "a | 1 | ◎ | △ // b | 3 | ○ | ◎\n基準：◎ ＝ ５点、○ ＝ ３点、△ ＝ １点", "Oak=3.5 Ash=4"},
		{"a legend of factors", twoTrees + "a | 🟡 | 5 | 1 // b | 🔴 | 1 | 5\nWeights: 🔴 ×3, 🟡 ×1", "Oak=2 Ash=4"},
		{"one criterion that sounds counted", "Design | a | Open-closed | c | d | Total // Oak | 1 | 2 | 1 | 2 | 6 // Ash | 4 | 2 | 5 | 5 | 16", "Oak=1.5 Ash=4"},
		{"marks that multiply by chance", "Criterion | Oak | Ash | Elm // a | 0 | -- | 0 // b | 0 | + | - // c | 0 | - | - // Total | 0 | -2 | 0", "Oak=0 Ash=-0.666667 Elm=-0.666667"},
		{"marks for neither", "Criterion | Oak | Ash | Elm // a | REF | o | + // b | REF | +/- | ++", "Oak=0 Ash=0 Elm=1.5"},
		{"ten stars", twoTrees + "a | 1 | ★★★★★★★★★★ | ★★☆☆☆☆☆☆☆☆ // b | 1 | ★★ | ★★", "Oak=6 Ash=2"},
		{"miscounted marks", "Criterion | Oak | Ash | Elm // a | + | - | + // b | + | S | S // Net | +2 | +1 | +2", "Oak=1 Ash=-0.5 Elm=0.5"},
		{"groups with their means and no bold type", twoTrees + "Cost | 30% | 4.5 | 1.5 // a | 50% | 5 | 1 // b | 50% | 4 | 2 // Use | 70% | 2 | 4 // " + use, "Oak=2.75 Ash=3.25"},
		{"groups with a dash before their weights", twoTrees + "Cost - 30% | | | // " + cost + " // Use - 70% | | | // " + use, grouped},
		{"each group's total and no other", twoTrees + "a | 4 | 5 | 4 // b | 4 | 4 | 3 // Crown total | | 36 | 28 // c | 1 | 2 | 4 // d | 1 | 2 | 4 // Root total | | 4 | 8", "Oak=4 Ash=3.6"},
		{"a last weight that is 1, as is the sum before it", twoTrees + "a | 0.5 | 4 | 2 // b | 0.5 | 2 | 2 // c | 1 | 3 | 5", "Oak=3 Ash=3.5"},
		{"points in the names", "Criterion | Oak | Ash // a (25 pts) | 5 | 1 // b (75 pts) | 1 | 5", "Oak=2 Ash=4"},
		{"shares before the names", "Criterion | Oak | Ash // 25% a | 5 | 1 // 75% b | 1 | 5", "Oak=2 Ash=4"},
		{"ditto marks", "Criterion\tWeight\tOak\tAsh\tNotes\na\t1\t5\t1\t\"\nb\t3\t1\t5\t\"", "Oak=2 Ash=4"},
		{"inches and a nickname", "Criterion\tWeight\t9\" Oak\t\"Big\" Ash\na\t1\t5\t1\nb\t3\t1\t5", `9" Oak=2 "Big" Ash=4`},
		{"a struck name with a remark", "Criterion | Weight | ~~Elm~~ (dropped) | Oak | Ash // a | 1 | 5 | 5 | 1 // b | 3 | 5 | 1 | 5", "Oak=2 Ash=4"},
		{
			"a row that its class strikes out",
			"<style>.s2{text-decoration:line-through}</style><table><tr><td>Criterion<td>Weight<td>Oak<td>Ash<tr class='x s2'><td>c<td>9<td>5<td>1<tr><td>a<td>1<td>5<td>1<tr><td>b<td>3<td>1<td>5</table>",
			"Oak=2 Ash=4",
		},
		{"a top score in the text", "Max score: 10\n" + twoTrees + "a | 1 | 5 | 3 // b | 1 | 4 | ?", "Oak=4.5 Ash=1.5..6.5"},
		{"lower is better under each name", "Criterion | Oak ↓ | Ash ↓ // a | 1 | 4 // b | 2 | 3", "Oak ↓=4.5 Ash ↓=2.5"},
		{"what matters", "What matters | Weight | Oak | Ash // a | 1 | 5 | 1 // b | 3 | 1 | 5", "Oak=2 Ash=4"},
		{"scenarios under their own names", "Criterion | Weight | Thrifty | Oak | Ash // a | 25 | 75 | 5 | 1 // b | 75 | 25 | 1 | 5", "Oak=2..4 Ash=2..4"},
		{"each parent's weights", "Tree | a | b // Parks' weights | 3 | 1 // Roads' weights | 1 | 3 // Oak | 5 | 1 // Ash | 1 | 5", "Oak=2..4 Ash=2..4"},
		{"a price beside weights that are complete", twoTrees + "a | 25% | 5 | 1 // b | 75% | 1 | 5 // Lease | | €89 | €104", "Oak=2 Ash=4"},
		{"facts after each score", "Criterion | Weight | Oak | Data | Ash | Data // a | 1 | 5 | 22 m | 1 | 9 m // b | 3 | 1 | €90 | 5 | €40", "Oak=2 Ash=4"},
		{"a legend with long meanings", twoTrees + "a | 1 | ✅ | ❌ // b | 3 | ❌ | ✅\n✅ fully meets it = 2, ❌ does not meet it = 0", "Oak=0.5 Ash=1.5"},
		{"a legend of definitions", "Strong:: 5\nWeak:: 1\n" + twoTrees + "a | 1 | Strong | Weak // b | 3 | Weak | Strong", "Oak=2 Ash=4"},
		{"numbers above the names", " | | | 1 | 2 // No. | Criterion | Weight | Oak | Ash // 1 | a | 1 | 5 | 1 // 2 | b | 3 | 1 | 5", "Oak=2 Ash=4"},
		{"a cost that says which end is good", twoTrees + "Cost (1 = dear, 5 = best) | 1 | 5 | 1 // b | 1 | 2 | 3", "Oak=3.5 Ash=2"},
		{"a price with a dash for its weight", twoTrees + "Lease | – | €89 | €104 // a | 1 | 5 | 1 // b | 3 | 1 | 5", "Oak=2 Ash=4"},
		{"a limit that all keep", "The price must be under £20k.\nOption | Price | a (×1) | b (×3) // Oak | £18,400 | 5 | 1 // Ash | £19,900 | 1 | 5", "Oak=2 Ash=4"},
		{"a bonus that changes nothing", twoTrees + "a | 1 | 5 | 1 // b | 3 | 1 | 5 // Total | | 8 | 16 // Bonus | | 2 | 0", "Oak=2 Ash=4"},
		{"a weight that the totals subtract", "Option | a (x3) | b (x-1) | Total // Oak | 4 | 5 | 7 // Ash | 3 | 1 | 8", "Oak=3.25 Ash=3.5"},
		{"factors under any heading", "Ölçüt | Ağırlık | Oak | Ash // a | ×1 | 5 | 1 // b | ×3 | 1 | 5", "Oak=2 Ash=4"},
		{"weights in TeX", twoTrees + `a | $25\%$ | 5 | 1 // b | $75\%$ | 1 | 5`, "Oak=2 Ash=4"},
		{"points out of each weight", twoTrees + "a | 25 | 5 → 25 | 1 → 5 // b | 75 | 1 → 15 | 5 → 75", "Oak=2 Ash=4"},
		{"a scale after each name", "Criterion | Weight | Oak rating (/5) | Oak weighted | Ash rating (/5) | Ash weighted // a | 2 | 3 | 6 | 4 | 8 // b | 3 | 1 | 3 | 2 | 6", "Oak=1.8 Ash=2.8"},
		{"a datum shows which way round", " | Oak (datum) | Ash | Elm // a | S | + | - // b | S | + | +", "Oak (datum)=0 Ash=1 Elm=0"},
		{"an id is no legend", "Criterion | C1 | C2 // a | datum | + // b | datum | S\nC1 (datum) is the oak, and C2 (new) the ash.", "C1=0 C2=0.5"},
		{"marks under an unknown first heading", "Forces | Weight | Oak | Ash // a | 1 | ++ | - // b | 3 | - | ++", "Oak=-0.25 Ash=1.25"},
		{"an alternative named W", "Criterion | Oak | Ash | W // a | S | + | + // b | S | + | - // Net | 0 | +2 | 0", "Oak=0 Ash=1 W=0"},
		{"the most possible on any scale", "Criterion | Weight | Oak | Ash | Max possible // a | 1 | 3 | 1 | 3 // b | 3 | 1 | 3 | 3", "Oak=1.5 Ash=2.5"},
		{"a minimum that the winner meets", "Any tree that scores below 2 is rejected.\n" + twoTrees + "a | 3 | 5 | 1 // b | 1 | 2 | 2", "Oak=4.25 Ash=1.25"},
		{"a legend after that of the weights", "Weights: High = 3, Low = 1.\nFit: Full = 2, Part = 1.\n" + twoTrees + "a | High | Full | Part // b | Low | Part | Full", "Oak=1.75 Ash=1.25"},
		{"shares of the best", "Scores run 0..1, where 1 is best.\n" + twoTrees + "a | 1 | 1 | 0.2 // b | 3 | 0.2 | 1", "Oak=0.4 Ash=0.8"},
		{"thirds", twoTrees + "a | 1/3 | 5 | 2 // b | 2/3 | 2 | 4", "Oak=3 Ash=3.333333"},
		{"a legend of marks", twoTrees + "a | 1 | 🟢 | 🔴 thin // b | 3 | 🟡 | 🟢\nKey: 🟢 = good (3) · 🟡 = fair (2) · 🔴 = poor (1)", "Oak=2.25 Ash=2.5"},
		{"a legend in a table", "Score | Meaning // 3 | Strong // 2 | Fair // 1 | Weak\n" + twoTrees + "a | 1 | Strong | Weak // b | 3 | Fair | Strong", "Oak=2.25 Ash=2.5"},
		{"one legend for each", "Weights: High = 3, Low = 1. Scores: 5 = High, 2 = Low.\n" + twoTrees + "a | High | High | Low // b | Low | Low | High", "Oak=4.25 Ash=2.75"},
		{"results that are no legend", "Criterion | Weight | Oak | Ash | Leader // a | 1 | 1 | 2 | Ash // b | 1 | 3 | 1 | Oak\nOak: 4, Ash: 3", "Oak=2 Ash=1.5"},
		{"ticks under weights", twoTrees + "a | 3 | ✓ | ✗ // b | 1 | ✗ | ✓", "Oak=0.75 Ash=0.25"},
		{"a scale in the text", "Scores are out of 10.\n" + twoTrees + "a | 1 | 5 | 3 // b | 1 | 4 | ?", "Oak=4.5 Ash=1.5..6.5"},
		{"and in a heading", "Criterion | Weight | Oak (0-10) | Ash // a | 1 | 5 | 3 // b | 1 | 4 | ?", "Oak (0-10)=4.5 Ash=1.5..6.5"},
		{"the weights' scale", "Weights run from 1 to 10, scores from 1 to 5.\n" + twoTrees + "a | 1 | 5 | 3 // b | 1 | 4 | ?", "Oak=4.5 Ash=2..4"},
		{"a scale for each criterion", twoTrees + "a (1-5) | 1 | 5 | 1 // b (0-100) | 1 | 50 | 75", "Oak=4 Ash=2.5"},
		{"lower is better throughout", "Lower is better for all scores.\n" + twoTrees + "a | 1 | 1 | 4 // b | 1 | 2 | 3 // Total | | 3 | 7", "Oak=4.5 Ash=2.5"},
		{"a remark is no unit", twoTrees + "Cost | 1 | 5 ($10 a month) | 2 ($40 a month) // Uptime (%) | 1 | 3 | 4", "Oak=4 Ash=3"},
		{"a rating on a stated scale", "Scores are 1 to 5.\n" + twoTrees + "Wait (ms) | 1 | 5 | 2 // b | 1 | 3 | 4", "Oak=4 Ash=3"},
		{"totals that show the counting", twoTrees + "Cost (USD) | 3 | 5 | 9 // b | 1 | 7 | 6 // Total | | 22 | 33", "Oak=5.5 Ash=8.25"},
		{"a direction that cannot matter", twoTrees + "Cost (USD) | 1 | 5 | 6 // b | 3 | 9 | 1", "Oak=8 Ash=2.25"},
		{"a must that cannot matter", twoTrees + "Native | | yes | no // a | 1 | 5 | 1 // b | 1 | 3 | 1", "Oak=4 Ash=1"},
		{"a title above the totals", twoTrees + "a | 1 | 5 | 1 // b | 1 | 3 | 1 // from 1 up to 5 | | | // Total | | 8 | 2", "Oak=4 Ash=1"},
		{"weights in a line nearby", "Weights: a 25%, b 75%\nOption | a | b // Oak | 5 | 1 // Ash | 1 | 5", "Oak=2 Ash=4"},
		{"scores beside their products", "Criterion | Weight | Oak score | Weighted | Ash score | Weighted // a | 2 | 3 | 6 | 4 | 8 // b | 3 | 1 | 3 | 2 | 6 // Total | | | 9 | | 14", "Oak=1.8 Ash=2.8"},
		{"dates beside the scores", "Option | Seen | a (×1) | b (×3) // Oak | 2026-05-13 | 5 | 1 // Ash | 2026-05-14 | 1 | 5", "Oak=2 Ash=4"},
		{"signed points", twoTrees + "a | 5 | -5 | 0 // b | 0 | 0 | 0 // c | 4 | +4 | -4 // Total | | -1 | -4", "Oak=-1 Ash=-4"},
		{"lower totals are better", twoTrees + "a | 1 | 1 | 4 // b | 1 | 2 | 3 // Total (lower is better) | | 3 | 7", "Oak=4.5 Ash=2.5"},
		{"a scale in words", "Rated on a ten-point scale.\n" + twoTrees + "a | 1 | 5 | 3 // b | 1 | 4 | ?", "Oak=4.5 Ash=1.5..6.5"},
		{"a legend in points", twoTrees + "a | 1 | 🟢 | 🔴 // b | 3 | 🟡 | 🟢\nKey: 🟢 3 points, 🟡 2 points, 🔴 1 point", "Oak=2.25 Ash=2.5"},
		{"a second row of weights", "Option | a | b // Weight | 3 | 1 // Our weight | 1 | 3 // Oak | 5 | 1 // Ash | 1 | 5", "Oak=2..4 Ash=2..4"},
		{"a loser that is ruled out", "Option | a | b | Status // Oak | 5 | 5 | // Ash | 4 | 3 | Disqualified", "Oak=5 Ash=3.5"},
		{"names that are struck out", "Criterion | Weight | Oak | ~~Elm~~ | Ash // a | 1 | 5 | 5 | 3 // ~~b~~ | 9 | 1 | 5 | 5 // c | 1 | 4 | 5 | 3", "Oak=4.5 Ash=3"},
		{"a section of CSV", "Criterion,Weight,Oak,Ash\na,1,5,3\nMore,,,\nb,1,4,3", "Oak=4.5 Ash=3"},
		{"a comment", `<!-- deliberate: {"weights": "Stakes"} -->` + "\nNeed | Stakes | Oak | Ash // a | 3 | 4 | 2 // b | 1 | 1 | 4", "Oak=3.25 Ash=2.5"},
	} {
		t.Run(c.name, func(t *testing.T) {
			got, err := outcomeOf(t, c.text, "")
			if err != nil {
				t.Fatal(err)
			}
			var standings []string
			for _, s := range got.Result.Standings() {
				standings = append(standings, s.Alternative+"="+strings.TrimPrefix(s.Low.String()+".."+s.High.String(), s.High.String()+".."))
			}
			testkit.Equal(t, "standings", c.want, strings.Join(standings, " "))
			again, err := outcomeWith(c.text, table.Options{Reading: got.Reading})
			if err != nil {
				t.Fatal(err)
			}
			testkit.Equal(t, "card", string(testkit.Must(json.Marshal(got.Result.Card()))), string(testkit.Must(json.Marshal(again.Result.Card()))))
			testkit.Equal(t, "basis", table.BasisStated, again.Reading.Basis)
		})
	}
}

func TestQuestionsAndTheirAnswers(t *testing.T) {
	t.Parallel()
	const oak, ash = "winner[Oak]", "winner[Ash]"
	for _, c := range []struct{ name, text, asks, reading, want string }{
		{"a unit in a name", twoTrees + "Cost ($/month) | 3 | 5 | 9 // b | 1 | 7 | 6", `(-lower-is-better 'Cost ($/month)'), "Oak" wins`, `"lowerIsBetter": ["cost ($/month)"]`, oak},
		{"a unit on the numbers", twoTrees + "Cost | 3 | $5 | $9 // b | 1 | 3 | 3", "measurement", `"lowerIsBetter": ["Cost"]`, oak},
		{"values off the scale", twoTrees + "Seats | 3 | 12 | 8 // b | 1 | 3 | 3", "measurement", `"higherIsBetter": ["Seats"]`, oak},
		{"two that matter only together", twoTrees + "a (kg) | 1 | 9 | 1 // b (kg) | 1 | 9 | 1 // c | 1 | 9 | 8", `-lower-is-better 'b (kg),a (kg)'`, `"lowerIsBetter": ["a (kg)", "b (kg)"]`, ash},
		{"a low risk", twoTrees + "Risk | 3 | High (3) | Low (1) // b | 1 | 2 | 1", "low to high", `"lowerIsBetter": ["Risk"]`, ash},
		{"ranks by name", twoTrees + "Fit (rank) | 3 | 1 | 2 // b | 1 | 2 | 2", "ranks", `"lowerIsBetter": ["Fit (rank)"]`, oak},
		{"ranks by their form", "Criterion | Oak | Ash | Elm // a | 1 | 2 | 3 // b | 1 | 3 | 2 // c | 2 | 1 | 3", "ranks", `"lowerIsBetter": ["a", "b", "c"]`, oak},
		{"a remark on one criterion", "For Sap, lower is better.\n" + twoTrees + "Sap | 3 | 1 | 5 // b | 1 | 2 | 2", `-lower-is-better 'Sap'`, `"lowerIsBetter": ["Sap"]`, oak},
		{"the lowest total", "The option with the lowest total is preferred.\n" + twoTrees + "a | 3 | 1 | 5 // b | 1 | 2 | 2 // Total | | 5 | 17", "a low score", `"lowerIsBetter": ["a", "b"]`, oak},
		{"a scale that ends badly", "From 1 (none) to 5 (severe).\n" + twoTrees + "Sap | 3 | 1 | 5 // Bark | 1 | 2 | 2", "a low score", `"lowerIsBetter": ["Sap", "Bark"]`, oak},
		{"a total of risks", twoTrees + "a | 3 | 1 | 5 // b | 1 | 2 | 2 // Weighted risk | | 5 | 17", "a low score", `"lowerIsBetter": ["a", "b"]`, oak},
		{"yes is the bad answer", twoTrees + "Breaches | | yes | no // a | 2 | 3 | 5 // b | 1 | 4 | 4", "-musts 'Breaches'", `"musts": ["Breaches"], "lowerIsBetter": ["Breaches"]`, ash},
		{"weights under a phrase", "Criterion | How much we care | Oak | Ash // a | 5 | 2 | 4 // b | 5 | 3 | 3", `"How much we care" wins`, `"weights": "How much we care"`, ash},
		{"shares under any heading", "Criterion | Stakes | Oak | Ash // a | 60 | 4 | 3 // b | 40 | 3 | 4", "-weights 'none'", `"weights": "Stakes"`, oak},
		{"an order for weights", "Criterion | Priority | Oak | Ash // a | 1 | 5 | 4 // b | 2 | 5 | 4 // c | 3 | 4 | 5", "1 counts most", `"weights": "Priority"`, "tie[Oak Ash]"},
		{"weights in words", "Option | Cost | Shade // Oak | 5 | 1 // Ash | 2 | 3\nShade counts double.", "could not be read", `"weights": "none"`, oak},
		{"weights under short names", "Option | Cost | Deep shade // Oak | 5 | 1 // Ash | 2 | 3\nWeights: costs 20%, shade 80%", "line 7", `"weights": "line 7"`, ash},
		{"an overall mark", "Option | a | b | overall_fit_score // Oak | 4 | 4 | 5 // Ash | 5 | 4 | 1", "may sum up", `"ignore": ["overall_fit_score"]`, ash},
		{"products with no totals", twoTrees + "a | 0.6 | 2.4 | 3.0 // b | 0.3 | 1.5 | 0.9 // c | 0.1 | 0.5 | 0.2", "points", `"weights": "none"`, oak},
		{"a top for each criterion", "Criterion | Weight | Out of | Oak | Ash // a | 1 | 5 | 5 | 2 // b | 1 | 10 | 4 | 8", "a scale of its own", `"ignore": ["Out of"]`, ash},
		{"a must in the negative", twoTrees + "Toxic (must not be) | | yes | no // a | 2 | 5 | 3 // b | 1 | 4 | 4", "no may be the answer", `"musts": ["Toxic (must not be)"], "lowerIsBetter": ["Toxic (must not be)"]`, ash},
		{"a yes that rules out", twoTrees + "Ruled out | | yes | no // a | 2 | 5 | 3 // b | 1 | 4 | 4", "-lower-is-better 'Ruled out'", `"ignore": ["Ruled out"]`, oak},
		{"a no-go among words", twoTrees + "Hardy | | No-go | Go // a | 2 | 5 | 3 // b | 1 | 4 | 4", "rules an alternative out", `"musts": ["Hardy"]`, "open[Ash]"},
		{"a total with a bonus for one", twoTrees + "a | 3 | 4 | 3 // b | 1 | 3 | 4 // Total | | 15 | 13 // With extras | | 15 | 23", `puts "Ash" first`, `"ignore": ["With extras"]`, oak},
		{"a risk from low to high", "1 = low, 5 = high\n" + twoTrees + "Risk | 3 | 5 | 1 // b | 1 | 2 | 1", "low to high", `"lowerIsBetter": ["Risk"]`, ash},
		{"higher is not better", "Criterion | Weight | Higher is better | Oak | Ash // Sap | 3 | no | 1 | 5 // b | 1 | yes | 2 | 2", "better when low", `"lowerIsBetter": ["Sap"]`, oak},
		{"a legend that starts with the best", twoTrees + "a | 3 | 1 | 5 // b | 1 | 2 | 2\nScore | Meaning // 1 | Excellent // 5 | Poor", "a low score", `"lowerIsBetter": ["a", "b"]`, oak},
		{"numbers for the rows", "Option | Slot | a | b // Oak | 1 | 4 | 4 // Ash | 2 | 4 | 3 // Elm | 3 | 4 | 3", "number the rows", `"ignore": ["Slot"]`, oak},
		{"a remark in Spanish", "En Savia menos es mejor.\n" + twoTrees + "Savia | 3 | 1 | 5 // b | 1 | 2 | 2", "-lower-is-better 'Savia'", `"lowerIsBetter": ["Savia"]`, oak},
		{"and in a Chinese name", twoTrees + "成本（越低越好） | 3 | 1 | 5 // b | 1 | 2 | 2", "better when low", `"lowerIsBetter": ["成本（越低越好）"]`, oak},
		{"scores to be turned round", "For Sap, flip them before weighting.\n" + twoTrees + "Sap | 3 | 1 | 5 // b | 1 | 2 | 2", "-lower-is-better 'Sap'", `"lowerIsBetter": ["Sap"]`, oak},
		{"the ends of an effort", twoTrees + "Effort (1 = simple, 5 = hard) | 3 | 5 | 1 // b | 1 | 2 | 1", "low to high", `"lowerIsBetter": ["Effort (1 = simple, 5 = hard)"]`, ash},
		{"points or ratings", twoTrees + "a | 30 | 25 | 10 // b | 20 | 2 | 20 // c | 50 | 30 | 28", "points", `"weights": "none"`, ash},
		{"a tent's weight", "Tent | Price | Weight | Room // Oak | 4 | 2 | 3 // Ash | 3 | 5 | 4", "-layout criteria-in-columns", `"alternatives": ["Oak", "Ash"], "weights": "none"`, ash},
		{"an alternative named Max", "Criterion | Weight | Oak | Ash | Max // a | 3 | 2 | 4 | 5 // b | 2 | 1 | 3 | 5", "-alternatives 'Oak,Ash,Max'", `"alternatives": ["Oak", "Ash", "Max"]`, "winner[Max]"},
		{"a target", "Criterion | Weight | Oak | Ash | Target // a | 3 | 2 | 4 | 5 // b | 2 | 1 | 3 | 4", "-ignore 'Target'", `"ignore": ["Target"]`, ash},
		{"one under any name", twoTrees + "a | 3 | 4 | 3 // b | 1 | 3 | 4 // Total | | 15 | 13 // Fines | | 9 | 0 // Left | | 6 | 13", `puts "Ash" first`, `"ignore": ["Left"]`, oak},
		{"a direction in the notes", "Criterion | Weight | Oak | Ash | Notes // Sap | 3 | 1 | 5 | lower is better // b | 1 | 2 | 2 | so so", "better when low", `"lowerIsBetter": ["Sap"]`, oak},
		{"in a column of answers", "Criterion | Weight | Lower is better? | Oak | Ash // Sap | 3 | yes | 1 | 5 // b | 1 | no | 2 | 2", "better when low", `"lowerIsBetter": ["Sap"]`, oak},
		{"in a name", twoTrees + "Sap (1 = best) | 3 | 1 | 5 // b | 1 | 2 | 2", "better when low", `"lowerIsBetter": ["Sap (1 = best)"]`, oak},
		{"as an exception", twoTrees + "Sap | 3 | 1 | 5 // b | 1 | 2 | 2\nHigher is better, except for Sap.", `-lower-is-better 'Sap'`, `"lowerIsBetter": ["Sap"]`, oak},
		{"penalty points", twoTrees + "Sap | 3 | 1 | 5 // Bark | 1 | 2 | 2\nThese are penalty points.", "a low score", `"lowerIsBetter": ["Sap", "Bark"]`, oak},
		{"a column of units", "Criterion | Unit | Weight | Oak | Ash // Wait | days | 3 | 1 | 5 // b | 1-5 | 1 | 2 | 2 // c | 1-5 | 1 | 2 | 2", "measurement", `"lowerIsBetter": ["Wait"]`, oak},
		{"an unknown unit of a cost", twoTrees + "Effort (spades) | 3 | 1 | 5 // b | 1 | 2 | 2", "measurement", `"lowerIsBetter": ["Effort (spades)"]`, oak},
		{"a unit that opens a name", twoTrees + "Years to fruit | 3 | 1 | 5 // b | 1 | 2 | 2", "measurement", `"lowerIsBetter": ["Years to fruit"]`, oak},
		{"a fact that says required", twoTrees + "Stake required | | no | yes // a | 2 | 5 | 3 // b | 1 | 4 | 4", "-musts 'Stake required'", `"ignore": ["Stake required"]`, oak},
		{"priorities in words", "Criterion | Priority | Oak | Ash // a | P1 | 2 | 5 // b | P2 | 5 | 1", "could not be read", `"weights": "none"`, oak},
		{"weights of groups that have no names", twoTrees + "a | 60% | 5 | 3 // b | 40% | 4 | 3 // c | 100% | 2 | 5", "add up to 200%", `"weights": "Weight"`, ash},
		{"a leader that is ruled out", "Option | a | b | Status // Oak | 5 | 5 | Disqualified // Ash | 4 | 3 | ", "rules an alternative out", `"ignore": ["Status"]`, oak},
		{"weights last", "Concern | Oak | Ash | How much we care // a | +2 | -2 | 1 // b | -1 | +1 | 5", `"How much we care" wins`, `"weights": "How much we care"`, ash},
		{"and under any heading, beside signs", "Concern | Oak | Ash | Stakes // a | +2 | -2 | 1 // b | -1 | +1 | 5", `"Stakes" wins`, `"weights": "Stakes"`, ash},
		{"a penalty after the totals", twoTrees + "a | 3 | 4 | 3 // b | 1 | 3 | 4 // Total | | 15 | 13 // Late | | -5 | 0", `puts "Ash" first`, `"ignore": ["Late"]`, oak},
		{"with no sign", twoTrees + "a | 3 | 4 | 3 // b | 1 | 3 | 4 // Total | | 15 | 13 // Late | | 5 | 0", `puts "Ash" first`, `"ignore": ["Late"]`, oak},
		{"a limit for a weight", twoTrees + "Height | cap | 14 m | 6 m // a | 60% | 4 | 3 // b | 40% | 3 | 4", "against a limit", `"ignore": ["Height"]`, oak},
		{"in a name", twoTrees + "Height (≤ 8 m) | | 14 m | 6 m // a | 60% | 4 | 3 // b | 40% | 3 | 4", "against a limit", `"ignore": ["Height (≤ 8 m)"]`, oak},
		{"in the text", "The price must be under £19k.\nOption | Price | a (×1) | b (×3) // Oak | £18,400 | 5 | 1 // Ash | £19,900 | 1 | 5", "against a limit", `"ignore": ["Price"]`, ash},
		{"in any language", "Budżet to 60 000 zł.\n" + twoTrees + "Czynsz | – | 72 000 zł | 55 000 zł // a | 3 | 4 | 3 // b | 1 | 3 | 4", "against a limit", `"ignore": ["Czynsz"]`, oak},
		{"a minimum", "Criterion | Weight | Minimum | Oak | Ash // a | 5 | 2 | 5 | 3 // b | 1 | 3 | 2 | 4", "rule out what scores too little", `"ignore": ["Minimum"]`, oak},
		{"a minimum in the text", "Any tree that scores below 2 is rejected.\n" + twoTrees + "a | 5 | 5 | 3 // b | 1 | 1 | 2", "rule out what scores too little", `"ignore": ["line 1"]`, oak},
		{
			"two people's scores of each", "Criterion | Weight | Oak (Parks) | Oak (Roads) | Ash (Parks) | Ash (Roads) // a | 2 | 5 | 1 | 4 | 4 // b | 1 | 5 | 1 | 4 | 3",
			"several people's scores", `"alternatives": ["Oak (Parks)", "Oak (Roads)", "Ash (Parks)", "Ash (Roads)"]`, "winner[Oak (Parks)]",
		},
		{"a note that starts with a number", "Criterion | Weight | Oak | Ash | Notes // Sap | 3 | 1 | 5 | 1 is best // b | 1 | 2 | 2 | ", "better when low", `"lowerIsBetter": ["Sap"]`, oak},
		{"a later total", twoTrees + "a | 3 | 4 | 3 // b | 1 | 3 | 4 // Total | | 15 | 13 // Bonus | | 0 | 5 // Final score | | 15 | 18", `puts "Ash" first`, `"ignore": ["Final score"]`, oak},
	} {
		t.Run(c.name, func(t *testing.T) {
			_, err := outcomeOf(t, c.text, "")
			if err == nil || !strings.HasPrefix(testkit.Faults(t, err)[0], "ambiguous") || !strings.Contains(err.Error(), c.asks) {
				t.Errorf("want a question with %q, got %v", c.asks, err)
			}
			if err := testkit.Must(table.ReadAll(page(c.text), table.Options{})).Err(); err != nil {
				t.Errorf("a check fails on the question: %v", err)
			}
			got, err := outcomeOf(t, c.text, c.reading)
			if err != nil {
				t.Fatal(err)
			}
			testkit.Equal(t, "verdict", c.want, verdictOf(got))
		})
	}
}

func TestNoVerdictAndNoAccusation(t *testing.T) {
	for text, want := range map[string]string{
		"Feature | Reach | Impact | Confidence | Effort | Score // a | 400 | 2 | 50% | 4 | 100 // b | 90 | 1 | 100% | 3 | 30": "not-applicable line 1, column 6",
		"Epic | Value | Urgency | Size | Priority // a | 8 | 5 | 2 | 6.5 // b | 3 | 2 | 1 | 5 // c | 13 | 8 | 3 | 7":          "not-applicable line 1, column 5",
		"Option | Value | Size | WSJF // a | 8 | 5 | 99 // b | 3 | 2 | 7":                                                     "not-applicable line 1, column 4",
		"Part | Weight | North | South // bolts | 2 | 4 | 9 // nuts | 3 | 7 | 3 // Total | | 11 | 12":                         "ambiguous line 1, column 2",
		"Held.\nAsset | Weight | Return | Swing // gold | 60% | 23.2% | 29.3% // bonds | 40% | 2.1% | 4.6%":                   "required",
		"Fund | Weight | 2023 | 2024 // a | 60% | 5% | 7% // b | 40% | 3% | 2% // Total | 100% | 4.2% | 5%":                   "required",
		"Stock count\nItem | Shed | Van | Yard | Total // spades | 6 | 2 | 3 | 11 // rakes | 9 | 4 | 4 | 17":                  "required",
		"Test | Weight | Due week | Max marks // essay | 25% | 4 | 50 // lab | 25% | 8 | 40 // exam | 50% | 12 | 100":         "required",
	} {
		_, err := outcomeOf(t, text, "")
		testkit.Equal(t, text, []string{want}, testkit.Faults(t, err))
		testkit.Equal(t, "a check of "+text, table.Document{}, testkit.Must(table.ReadAll(page(text), table.Options{})))
	}
}

// Each case rests on one narrow condition, which few real tables meet.
func TestRareFormsAreNeverMisread(t *testing.T) {
	const scored = twoTrees + "a | 3 | 4 | 3 // b | 1 | 3 | 4 // "
	for _, c := range []struct{ name, text, reading, want string }{
		{"Best and Worst with totals", "Criterion | Weight | Worst | Best | Oak | Ash // a | 2 | 1 | 5 | 3 | 4 // b | 3 | 2 | 5 | 1 | 2 // Total | | 8 | 25 | 9 | 14", "", "winner[Best]"},
		{"unknown directions", "Criterion | Direction | Weight | Oak | Ash // a | down | 3 | 1 | 5 // b | up | 1 | 2 | 2", "", "not-allowed"},
		{"a hundred points", "Criterion | Weight | Max | Oak | Ash // a | 1 | 50 | 30 | 40 // b | 1 | 30 | 20 | 10 // c | 1 | 20 | 10 | 20 // Total | | 100 | 60 | 70", "", "winner[Ash]"},
		{"a criterion in words", scored + "c | High | poor | good", "", "malformed"},
		{"marks with no name", twoTrees + "a | 1 | + | S // b | 1 | S | S // | | - | ++", "", "required"},
		{"a direction with no weight", "Criterion | Goal | Weight | Oak | Ash // a | max | 60% | 4 | 3 // b | max | 40% | 3 | 4 // Price | min | | $900 | $200", "", "required"},
		{"an unscored criterion above totals", "Criterion | Oak | Ash // a | 4 | 3 // b | | // c | 4 | 4 // Total | 8 | 7", "", "open[Oak Ash]"},
		{"a half among marks", "Criterion | Oak | Ash // a | + | +0.5 // b | + | -", "", "ambiguous"},
		{"a name with no weight counts once", "Criterion | Oak | Ash // a (3) | 4 | 3 // b (2) | 1 | 2 // c | 2 | 5 // Total | 16 | 18", "", "winner[Ash]"},
		{"ids with and without a letter", "ID | Name | Weight // 1 | Shade | 25% // 2 | Sap | 75%\nOption | C1 | C2 // Oak | 5 | 1 // Ash | 1 | 5", "", "winner[Ash]"},
		{"facts beside weighted scores", "Criterion | Weight | Oak | Oak weighted score | Ash | Ash weighted score // a | 3 | tall | 12 | low | 9 // b | 1 | thin | 1 | thick | 5", "", "required"},
		{"a count below the alternatives", "Tree | a (×1) | b (×3) // Oak | 5 | 1 // Ash | 1 | 4 // Count | 5 | 5", "", "ambiguous"},
		{"totals times a factor", scored + "Total | | 15 | 13 // Factor | | 2 | 4 // Adjusted score | | 30 | 52", "", "ambiguous"},
		{"ticks with no weight", "✅ = 2, ❌ = 0\n" + twoTrees + "a | 3 | ✅ | ❌ // b | 1 | ❌ | ✅ // Native | | ✅ | ❌", "", "winner[Oak]"},
		{"bold subtotals", twoTrees + "a | 2 | 4 | 3 // b | 1 | 3 | 4 // **Crown** | 3 | 11 | 10 // c | 2 | 1 | 4 // d | 2 | 1 | 2 // **Root** | 4 | 4 | 12", "", "winner[Ash]"},
		{"points named after their scores", "Criterion | Weight | Oak | Ash | Oak points | Ash points // a | 2 | 1 | 2 | 2 | 4 // b | 2 | 2 | 2 | 4 | 4", "", "winner[Ash]"},
		{"answers before the names", "Hardy | Option | a (×2) | b (×3) // yes | Oak | 3 | 1 // no | Ash | 4 | 2", "", "ambiguous"},
		{"a mark for a total", scored + "Total | | 15 | +", "", "malformed"},
		{"a mark for a weight", twoTrees + "a | 2 | 3 | 4 // b | S | 1 | 2", "", "malformed"},
		{
			"the legend of stated weights", "Weights: High = 3, Low = 1. Scores: 1 = High, 5 = Low.\nNeed | Stakes | Oak | Ash // a | High | 5 | 1 // b | Low | 1 | 5",
			`"weights": "Stakes"`, "winner[Oak]",
		},
		{
			"the groups' weights, stated", "Group | Group weight | " + twoTrees + "M | 30% | a | 90% | 5 | 1 // M | 30% | b | 10% | 1 | 5 // U | 70% | c | 50% | 2 | 4 // U | 70% | d | 50% | 2 | 2",
			`"weights": "Group weight"`, "winner[Ash]",
		},
	} {
		o, err := outcomeOf(t, c.text, c.reading)
		got := verdictOf(o)
		if err != nil {
			got = strings.Fields(testkit.Faults(t, err)[0])[0]
		}
		testkit.Equal(t, c.name, c.want, got)
	}
}

func TestEitherWayRoundShowsBothWinners(t *testing.T) {
	_, err := outcomeOf(t, "Ideas for the yard.\nIdea | Fun | Ease | Use // Pond | 5 | 1 | 4 // Swing | 5 | 4 | 2", "")
	testkit.Equal(t, "faults", []string{"ambiguous line 3, column 1"}, testkit.Faults(t, err))
	for _, want := range []string{`(-layout criteria-in-rows), "Fun" wins`, `(-layout criteria-in-columns), "Swing" wins`} {
		if !strings.Contains(err.Error(), want) {
			t.Errorf("want %s, got %v", want, err)
		}
	}
}

func TestACriterionThatLooksLikeTheMeanIsNoTotal(t *testing.T) {
	const text = "Deep shade (weight 5), fruit (5), sap (3).\nOption | Shade | Fruit | Sap // Oak | 5 | 5 | 5 // Ash | 5 | 5 | 3 // Elm | 1 | 5 | 3"
	testkit.Equal(t, "verdict", "winner[Oak]", verdictOf(testkit.Must(outcomeOf(t, text, ""))))
}

func TestWordsAndRemarksInCSV(t *testing.T) {
	for text, want := range map[string]string{
		"\"High = 3, Low = 1\",,\n,,\nOption,a,b\nWeight,High,Low\nOak,High,Low\nAsh,Low,High\n":                        "winner[Oak]",
		"Feature,Oak,Ash\na,yes,yes\nb,no,yes\n":                                                                        "winner[Ash]",
		"Criterion,Weight,Oak,Ash\na,3,1,4\nb,1,2,3\nLower is better,,,\n":                                              "winner[Oak]",
		"Must criteria,,Oak,Ash\nHardy,,GO,NO GO\nNative,,GO,GO\n,,,\nWant criteria,Weight,Oak,Ash\na,3,1,4\nb,1,2,3\n": "winner[Oak]",
	} {
		evaluation := testkit.Must(testkit.Must(table.ReadAll([]byte(text), table.Options{})).Evaluate(t.Context()))
		testkit.Equal(t, text, want, verdictOf(evaluation.Tables[0]))
	}
}

func TestTooManyLinesLeftOutAreAQuestion(t *testing.T) {
	_, err := outcomeOf(t, twoTrees+"a | 3 | 4 | 3 // b | 1 | 3 | 4 // Total | | 15 | 13"+strings.Repeat(" // Seen | | May | June", 65), "")
	testkit.Equal(t, "faults", []string{"ambiguous line 70, column 1"}, testkit.Faults(t, err))
}

func TestTicksAreNotSummed(t *testing.T) {
	got := testkit.Must(outcomeOf(t, "Feature | Oak | Ash | Elm // a | ✅ | ✅ | ❌ // b | yes | no | no // c | ❌ | partly | ❌", ""))
	testkit.Equal(t, "card", "0..1; a×<nil> [1 1 0]; b×<nil> [1 0 0]; c×<nil> [0 ? 0]", sketch(got.Result.Card().Spec()))
	testkit.Equal(t, "verdict", "open[Oak Ash]", verdictOf(got))
	got = testkit.Must(outcomeOf(t, "Feature | Oak | Ash // a | ✅ | ✅ // b | ❌ | ✅ // c | ✅ | ✅", ""))
	testkit.Equal(t, "ticks that add up by chance", "winner[Ash]", verdictOf(got))
}

func TestUnreadWeightsCannotBeatTheTopRatingThroughout(t *testing.T) {
	got := testkit.Must(outcomeOf(t, "Criterion | Priority | Oak | Ash // a | P1 | 5 | 5 // b | P2 | 4 | 1", ""))
	testkit.Equal(t, "verdict", "winner[Oak]", verdictOf(got))
}

func TestFaultsOfAReading(t *testing.T) {
	const text = twoTrees + "Cost | 2 | 3 | 4 // Shade | 3 | 1 | 2"
	for _, c := range []struct{ text, reading, want string }{
		{text, `"weights": "Wait", "ignore": ["Shade", "Sap"]`, "not-allowed reading.weights; not-allowed reading.ignore[1]"},
		{text, `"alternatives": ["Oak", "Elm"]`, "not-allowed reading.alternatives[1]"},
		{text, `"alternatives": ["Oak", "Ash"], "musts": ["Oak"]`, "not-allowed reading.musts[0]"},
		{text, `"alternatives": ["Oak"]`, "insufficient-alternatives reading.alternatives"},
		{text, `"lowerIsBetter": ["Cost"], "higherIsBetter": ["COST"]`, "not-allowed reading.higherIsBetter[0]"},
		{text, `"scale": {"min": 5, "max": 1}`, "out-of-range reading.scale.max"},
		{text + "\nOption | Sap (×2) | Bark (×1) // Elm | 1 | 2 // Yew | 2 | 2", `"lowerIsBetter": ["Sap"]`, ""},
		{`<!-- deliberate: {"wieghts": "Weight"} -->` + "\n" + text, "", "unknown-field line 1, column 1"},
		{`<!-- deliberate: {"weights": "Wait"} -->` + "\n" + text, "", "not-allowed line 1, column 1"},
		{twoTrees + "Cost ↓ | 3 | 1.200 € | 950 € // b | 0.5 | 4 | 4", "", "ambiguous line 3, column 3"},
		{twoTrees + "Cost ↓ | 3 | $100/month | $900/year // b | 1 | 4 | 4", "", "ambiguous line 3, column 4"},
	} {
		_, err := outcomeOf(t, c.text, c.reading)
		testkit.Equal(t, c.text+c.reading, c.want, strings.Join(testkit.Faults(t, err), "; "))
	}
}

func TestTheCallerOverrulesTheComment(t *testing.T) {
	const text = `<!-- deliberate: {"lowerIsBetter": ["Cost", "Sap"]} -->` + "\n" + twoTrees + "Cost | 3 | 1 | 4 // Sap | 1 | 1 | 2 // Notes | | dear | thin"
	got := testkit.Must(outcomeOf(t, text, `"higherIsBetter": ["Cost"], "scale": {"min": 0, "max": 4}`))
	testkit.Equal(t, "reading", table.Reading{
		Alternatives: []string{"Oak", "Ash"}, Weights: "Weight", LowerIsBetter: []string{"Sap"}, HigherIsBetter: []string{"Cost"},
		Scale: &scorecard.Scale{Min: decimal.New(0, 0), Max: decimal.New(4, 0)}, Basis: table.BasisStated,
	}, got.Reading)
	testkit.Equal(t, "summary", `Read as stated: "Oak" and "Ash" on 2 criteria; weights from column "Weight"; scores from 0 to 4; `+
		`lower is better for "Sap"; left out: row "Notes".`, got.Summary)
}
