package table_test

import (
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/deliberate/deliberate/decision/scorecard"
	"github.com/deliberate/deliberate/decision/table"
	"github.com/deliberate/deliberate/internal/prose"
	"github.com/deliberate/deliberate/internal/testkit"
)

// inEachFormat writes cells either way round, in three formats. A cell "^" is
// merged with the one above it, or empty where the format has no merges.
func inEachFormat(rows string) (texts []string) {
	var cells [][]string
	for row := range strings.SplitSeq(rows, " // ") {
		cells = append(cells, strings.Split(row, "|"))
	}
	for attribute, cells := range map[string][][]string{"rowspan": cells, "colspan": transpose(cells)} {
		page := "<table>"
		for i, row := range cells {
			page += "\n<tr>"
			for j, text := range row {
				span := 1
				for attribute == "rowspan" && i+span < len(cells) && cells[i+span][j] == "^" || attribute == "colspan" && j+span < len(row) && row[j+span] == "^" {
					span++
				}
				if text != "^" {
					page += fmt.Sprintf("<td %s=%d>%s", attribute, span, text)
				}
			}
		}
		lines := prose.Each(cells, func(row []string) string { return strings.ReplaceAll(strings.Join(row, "|"), "^", "") })
		texts = append(texts, page, pipes(strings.Join(lines, " // ")), strings.ReplaceAll(strings.Join(lines, "\n"), "|", ","))
	}
	return texts
}

func TestGroupsAndIDsReadAlikeEitherWayRound(t *testing.T) {
	t.Parallel()
	const plain = "Oak=2.9 Ash=3.1 Buy Keep Shade Fruit" // with the groups alike, Oak would win
	const grouped = plain + " Money Use"
	for _, c := range []struct{ name, rows, want string }{
		{"a line of their weights", "Group|Group weight|Criterion|Weight|Oak|Ash // Money|30%|Buy|50%|5|1 // ^|^|Keep|50%|5|1 // Use|70%|Shade|50%|2|4 // ^|^|Fruit|50%|2|4", grouped},
		{"with no heading", "|||Weight|Oak|Ash // Money|0.3|Buy|0.5|5|1 // ^|^|Keep|0.5|5|1 // Use|0.7|Shade|0.5|2|4 // ^|^|Fruit|0.5|2|4", grouped},
		{"and no other weights", "Group|Group weight||Oak|Ash // Money|3|Buy|5|1 // ^|^|Keep|5|1 // Use|7|Shade|2|4 // ^|^|Fruit|2|4", grouped},
		{"weights in their names", "Category|Criterion|Weight|Oak|Ash // Money (30%)|Buy|50%|5|1 // ^|Keep|50%|5|1 // Use (70%)|Shade|50%|2|4 // ^|Fruit|50%|2|4", grouped},
		{"and nowhere else", "||Oak|Ash // Money (30%)|Buy|5|1 // ^|Keep|5|1 // Use (70%)|Shade|2|4 // ^|Fruit|2|4 // Total||2.9|3.1", grouped},
		{"and in every name", "||Oak|Ash // Money (30%)|Buy (50%)|5|1 // ^|Keep (50%)|5|1 // Use (70%)|Shade (50%)|2|4 // ^|Fruit (50%)|2|4", grouped},
		{"a name beside each", "Category||Weight|Oak|Ash // Money|Buy|15|5|1 // Money|Keep|15|5|1 // Use|Shade|35|2|4 // Use|Fruit|35|2|4", grouped},
		{"lines that head them", "|Weight|Oak|Ash // Money|30%|| // Buy|50%|5|1 // Keep|50%|5|1 // Use|70%|| // Shade|50%|2|4 // Fruit|50%|2|4", grouped},
		{"with the only weights", "|Weight|Oak|Ash // Money|30%|| // Buy||5|1 // Keep||5|1 // Use|70%|| // Shade||2|4 // Fruit||2|4", grouped},
		{"or have them in their names", "|Oak|Ash // Money (30%)|| // Buy|5|1 // Keep|5|1 // Use (70%)|| // Shade|2|4 // Fruit|2|4", grouped},
		{
			"subtotals", "||Weight|Oak|Ash // Money|Buy|15%|5|1 // ^|Keep|15%|5|1 // ^|Subtotal|30%|1.5|0.3 // Use|Shade|35%|2|4 // ^|Fruit|35%|2|4 // ^|Subtotal|70%|1.4|2.8",
			grouped,
		},
		{"numbers before the names", "#||Weight|Oak|Ash // 1|Buy|15|5|1 // 2|Keep|15|5|1 // 3|Shade|35|2|4 // 4|Fruit|35|2|4", plain},
		{"weights before the names", "Weight||Oak|Ash // 15|Buy|5|1 // 15|Keep|5|1 // 35|Shade|2|4 // 35|Fruit|2|4", plain},
	} {
		for _, text := range inEachFormat(c.rows) {
			evaluation, err := testkit.Must(table.ReadAll([]byte(text), table.Options{})).Evaluate(t.Context())
			if err != nil {
				t.Errorf("%s: %v\n%s", c.name, err, text)
				continue
			}
			got := evaluation.Tables[0]
			card := got.Result.Card()
			parts := prose.Each(got.Result.Standings(), func(s scorecard.Standing) string { return fmt.Sprint(s.Alternative, "=", s.Low) })
			parts = append(parts, prose.Each(card.Spec().Criteria, func(c scorecard.Criterion) string { return c.Name })...)
			parts = append(parts, prose.Each(card.Spec().Groups, func(g scorecard.Group) string { return g.Name })...)
			testkit.Equal(t, c.name+"\n"+text, c.want, strings.Join(parts, " "))
			again, err := testkit.Must(table.ReadAll([]byte(text), table.Options{Reading: got.Reading})).Evaluate(t.Context())
			if err != nil || !again.Tables[0].Result.Card().Equal(card) {
				t.Errorf("%s: its reading gives another card, or %v\n%s", c.name, err, text)
			}
		}
	}
}

// Rows of words are told from the rows of a tall header by their shape alone.
func TestWordsOfALegendReadAsTheirNumbers(t *testing.T) {
	t.Parallel()
	const legend = "Key: Good = 3, Fair = 2, Poor = 1"
	numbers := strings.NewReplacer("Good", "3", "Fair", "2", "Poor", "1")
	testkit.Property(t, func(t *rapid.T) {
		alternatives, isGrouped := rapid.IntRange(2, 3).Draw(t, "alternatives"), rapid.Bool().Draw(t, "grouped")
		cells := [][]string{append([]string{"Group", "Criterion"}, []string{"Oak", "Ash", "Elm"}[:alternatives]...)}
		for i, name := range rapid.Permutation([]string{"Shade", "Quality", "Bark", "Code quality"}).Draw(t, "criteria") {
			row := []string{[]string{"Money", "", "Use", ""}[i], name}
			for range alternatives {
				row = append(row, rapid.SampledFrom([]string{"Good", "Fair", "Poor"}).Draw(t, "score"))
			}
			cells = append(cells, row)
		}
		rows := strings.Join(prose.Each(cells, func(row []string) string {
			if !isGrouped {
				row = row[1:]
			}
			return strings.Join(row, " | ")
		}), " // ")
		standings := func(rows string) string {
			o, err := outcomeWith(legend+"\n"+rows, table.Options{})
			return fmt.Sprint(err, prose.Each(o.Result.Standings(), func(s scorecard.Standing) string { return fmt.Sprint(s.Alternative, s.Low) }))
		}
		if want, got := standings(numbers.Replace(rows)), standings(rows); got != want && !strings.Contains(want+got, "ranks") {
			t.Fatalf("want %s, got %s\n%s", want, got, pipes(rows))
		}
	})
}
