package table_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/deliberate/deliberate/decision/table"
	"github.com/deliberate/deliberate/internal/prose"
	"github.com/deliberate/deliberate/internal/testkit"
)

func TestStructure(t *testing.T) {
	const plain, checked = "Oak=9 Ash=14", "Oak=9✓ Ash=14✓"
	for _, c := range []struct{ name, rows, want, noted string }{
		{"weights first", "Weight | Criterion | Oak | Ash // 2 | Cost | 3 | 4 // 3 | Shade | 1 | 2 // | Total | 9 | 14", checked, ""},
		{"weights last", "Need | Oak | Ash | Weight // Cost | 3 | 4 | 2 // Shade | 1 | 2 | 3", plain, ""},
		{"names last", "Total | Shade (×3) | Cost (×2) | Option // 9 | 1 | 3 | Oak // 14 | 2 | 4 | Ash", checked, ""},
		{"totals first", "Tree | Total | Cost (×2) | Shade (×3) // Oak | 9 | 3 | 1 // Ash | 14 | 4 | 2", checked, ""},
		{"a row of weights", " | Cost | Shade // Weight | 2 | 3 // Oak | 3 | 1 // Ash | 4 | 2", plain, ""},
		{"bare weights in names", "Criterion | Oak | Ash // Cost (2) | 3 | 4 // Shade (3, in June) | 1 | 2", plain, ""},
		{"graded weights", "Criterion | Weight | Oak | Ash // Cost | Low (2) | 3 | 4 // Shade | High (3) | 1 | 2", plain, ""},
		{"weights twice", "Criterion | Weight | Weight % | Oak | Ash // Cost | 2 | 40 | 3 | 4 // Shade | 3 | 60 | 1 | 2", plain, `"Weight %"`},
		{"importance", "Criterion | Importance | Oak | Ash // Cost | 2 | 3 | 4 // Shade | 3 | 1 | 2", plain, `from column "Importance"`},
		{"a negative weight", "Option | Cost (x-1) | Shade (x3) // Oak | 3 | 4 // Ash | 1 | 5", plain, ""},
		{"percent in the heading", "Criterion | Weight (%) | Oak | Ash // Cost | 40 | 3 | 4 // Shade | 60 | 1 | 2", "Oak=1.8 Ash=2.8", ""},
		{"another language", "Ölçüt | Ağırlık | Oak | Ash // a | 25 | 4 | 2 // b | 45 | 1 | 2 // c | 30 | 1 | 2 // Toplam | 100 | 175 | 200", "Oak=175✓ Ash=200✓", `from row "Toplam"`},
		{"ids and categories", "# | Category | Criterion | Weight | Oak | Ash // 1 | Money | Cost | 2 | 3 | 4 // 2 | Use | Shade | 3 | 1 | 2 // Total | | | | 9 | 14", checked, `column "#" and column "Category"`},
		{"a description", "Category | Description | Weight | Oak | Ash // Cost | to buy | 2 | 3 | 4 // Shade | in June | 3 | 1 | 2", plain, `"Description"`},
		{"sections", "Criterion | Weight | Oak | Ash // **Money** | | | // Cost | 2 | 3 | 4 // Subtotal | 2 | 6 | 8 // Shade | 3 | 1 | 2", plain, `row "Money" and row "Subtotal"`},
		{"notes with numbers", "Criterion | Weight | Oak | Ash | Why | Winner // Cost | 2 | 3 | 4 | 3 (a guess) | 2 // Shade | 3 | 1 | 2 | it is tall | 2", plain, `column "Why" and column "Winner"`},
		{"a last criterion near the sums", "Criterion | Oak | Ash // Cost | 1 | 2 // Shade | 1 | 1 // Sap | 1 | 1 // Wood | 3 | 3", "Oak=6 Ash=7", ""},
		{"a difference", "Criterion | Weight | Oak | Ash | Gap // Cost | 2 | 3 | 4 | 1 // Shade | 3 | 1 | 2 | 1", plain, `"Gap"`},
		{"the most possible", "Criterion | Weight | Max | Oak | Ash // Cost | 2 | 5 | 3 | 4 // Shade | 3 | 5 | 1 | 2", plain, `"Max"`},
		{"after the totals", "Option | Cost (×2) | Shade (×3) | Total | Votes // Oak | 3 | 1 | 9 | 7 // Ash | 4 | 2 | 14 | 1 // Average | 3.5 | 1.5 | | ", checked, `column "Votes" and row "Average"`},
		{"three kinds of total", "Criterion | Weight | Oak | Ash // Cost | 2 | 3 | 4 // Shade | 3 | 1 | 2 // Total | | 4 | 6 // Score | | 9 | 14 // Average | | 1.8 | 2.8 // Rank | | 2 | 1", checked, `row "Total", row "Average" and row "Rank"`},
		{"weighted beside each", "Criterion | Weight | Oak score | Oak weighted | Ash score | Ash weighted // Cost | 2 | 3 | 6 | 4 | 8 // Shade | 3 | 1 | 3 | 2 | 6 // Total | 5 | 4 | 9 | 6 | 14", checked, `"Oak weighted"`},
		{"a mean below the weighted scores", "Criterion | Weight | Oak | Weighted | Ash | Weighted // Cost | 2 | 3 | 6 | 4 | 8 // Shade | 3 | 1 | 3 | 2 | 6 // Total | | | 9 | | 14 // Score | | | 1.8 | | 2.8", checked, `row "Score"`},
		{"weighted after all", "Criterion | Weight | Oak | Ash | Oak×W | Ash×W // Cost | 2 | 3 | 4 | 6 | 8 // Shade | 3 | 1 | 2 | 3 | 6 // Total | | | | 9 | 14", checked, `"Ash×W"`},
		{"weighted with no heading", "Criterion | Weight | Oak | | Ash | // Cost | 2 | 3 | 6 | 4 | 8 // Shade | 3 | 1 | 3 | 2 | 6 // Total | | | 9 | | 14", checked, "column 4 and column 6"},
		{"weighted beside each criterion", "Option | Cost (×2) | Weighted | Shade (×3) | Weighted | Total // Oak | 3 | 6 | 1 | 3 | 9 // Ash | 4 | 8 | 2 | 6 | 14", checked, `"Weighted"`},
		{"facts before each score", "Criterion | Weight | Oak | Score | Ash | Score // Cost | 2 | $90 | 3 | $40 | 4 // Shade | 3 | thin | 1 | 5 m | 2 // Total | | 9 | | | 14", checked, `column "Oak"`},
		{"worked cells", "Criterion | Weight | Oak | Ash // Cost | 2 | 3 × 2 = 6 | 2 × 4 = 8 // Shade | 3 | 1 → 3 | 2 (6) // Total | | 6 + 3 = 9 | 14 points", checked, ""},
		{"Pugh marks", "Criterion | Oak | Ash // Cost | S | ++ // Shade | - | + // Roots | -- | 0 // Sum of + | 0 | 3 // Net | −3 | +3", "Oak=-3✓ Ash=3✓", `"Sum of +"`},
		{"numbers below marks", "Criterion | Oak | Ash // Cost | D | + // Shade | D | + // Roots | D | S // + / − | 0 / 0 | 2 / 0 // + minus - | 0 | +2", "Oak=0✓ Ash=2✓", `from row "+ minus -"`},
		{"an unnamed sum", "Option | Cost | Shade | Roots | Razem // Oak | 3 | 1 | 5 | 9 // Ash | 4 | 5 | 5 | 13", "Oak=9✓ Ash=14✗", `from column "Razem"`},
		{"a named mean", "Option | Cost | Shade | Fit score // Oak | 3 | 1 | 2 // Ash | 4 | 5 | 4.5", "Oak=2✓ Ash=4.5✓", `from column "Fit score"`},
		{"grades", "Option | Grade | Cost (×2) | Shade (×3) // Oak | D | 3 | 1 // Ash | A | 4 | 2", plain, `"Grade"`},
		{
			"an unnamed difference", "Criterion | Oak | Ash | Écart // a | 4 | 5 | 1 // b | 3 | 3 | 0 // c | 5 | 3 | 2 // d | 4 | 4 | 0 // e | 3 | 4 | 1",
			"Oak=19 Ash=19", `"Écart"`,
		},
		{"weights known by the totals", "Criterion | Ağırlık | Oak | Ash // Cost | 2 | 3 | 4 // Shade | 3 | 1 | 2 // Total | 5 | 9 | 15", "Oak=9✓ Ash=14✗", `from column "Ağırlık"`},
		{"factors with no heading", "Option | Cost | Shade // | ×2 | ×3 // Oak | 3 | 1 // Ash | 4 | 2", plain, "from line 3"},
		{"a remark after the weight", "Criterion | Oak | Ash // Cost ×2 (to buy) | 3 | 4 // Shade ×3 (in June) | 1 | 2", plain, ""},
		{"a mass that is added up", "Tent | Price | Weight | Room | Total // Oak | 3 | 1 | 5 | 9 // Ash | 4 | 5 | 5 | 14", checked, ""},
		{"graded scores", "Criterion | Weight | Oak | Ash // Cost | 2 | Fair (3) | Good (4) // Shade | 3 | Very poor (1) | Poor (2)", plain, ""},
		{"weights in words that are not counted", "Criterion | Weight | Oak | Ash // Cost | High | 5 | 9 // Shade | Low | 4 | 5 // Total | | 9 | 14", checked, `column "Weight"`},
		{"a title for a header", "Trees | | | // Criterion | Weight | Oak | Ash // Cost | 2 | 3 | 4 // Shade | 3 | 1 | 2", plain, ""},
		{"fillers", "Criterion | Weight | Oak | Ash // | - | - | - // Cost | 2 | 3 | 4 // Shade | 3 | 1 | 2 // ... | | | ", plain, `line 3 and row "..."`},
		{"a gate", "Criterion | Weight | Oak | Ash // Native | must | yes | yes // Cost | 2 | 3 | 4 // Shade | 3 | 1 | 2", plain, `row "Native"`},
		{"a plain section", "Criterion | Weight | Oak | Ash // Money | | | // Cost | 2 | 3 | 4 // Shade | 3 | 1 | 2", plain, `row "Money"`},
		{
			"groups with weights", "Criterion | Weight | Oak | Ash // Money | 2 | | // Cost | 2 | 3 | 4 // Use | 3 | | // Shade | 1 | 1 | 2 // Fruit | 2 | 1 | 2",
			plain, "",
		},
		{
			"groups with sums", "Criterion | Weight | Oak | Ash // a | 30% | 3 | 4 // b | 10% | 2 | 5 // Money | 40% | 1.1 | 1.7 // c | 60% | 1 | 2 // Use | 60% | 0.6 | 1.2",
			"Oak=1.7 Ash=2.9", "",
		},
		{"groups by chance", "Criterion | Weight | Oak | Ash // a | 2 | 1 | 1 // b | 1 | 1 | 2 // c | 1 | 1 | 2 // d | 3 | 1 | 1 // e | 2 | 1 | 2 // f | 1 | 0 | 1", plain, ""},
		{"a target", "Criterion | Weight | Target | Oak | Ash // Cost | 2 | 3 | 3 | 4 // Shade | 3 | 2 | 1 | 2 // Total | | | 9 | 14", checked, `"Target"`},
		{"numbers before each score", "Criterion | Weight | Oak | Score | Ash | Score // Cost | 2 | 90 | 3 | 40 | 4 // Shade | 3 | 7 | 1 | 8 | 2 // Total | | | 9 | | 14", checked, `column "Oak"`},
		{"weighted under short names", "Criterion | Weight | Oak | Ash | O wtd | A wtd // Cost | 2 | 3 | 4 | 6 | 8 // Shade | 3 | 1 | 2 | 3 | 6 // Total | | | | 9 | 14", checked, `"A wtd"`},
		{
			"rounded products under any name", "Criterion | Weight | Oak | P | Ash | Q // a | 15 | 3 | 0.5 | 5 | 0.8 // b | 25 | 1 | 0.3 | 3 | 0.8 // c | 60 | 2 | 1.2 | 1 | 0.6 // Total | | | 1.9 | | 2.1",
			"Oak=1.9✓ Ash=2.1✓", `column "P" and column "Q"`,
		},
		{"twice as good by chance", "Criterion | Weight | Oak | Ash // a | 2 | 1 | 2 // b | 2 | 2 | 4 // c | 2 | 2 | 4", "Oak=10 Ash=20", ""},
		{"a slip in the plain sums", "Criterion | Weight | Oak | Ash | Elm // Cost | 2 | 3 | 4 | 1 // Shade | 3 | 1 | 2 | 1 // Total | | 4 | 7 | 2 // Average | | 1.8 | 2.8 | 1", "Oak=1.8✓ Ash=2.8✓ Elm=1✓", `row "Total"`},
		{"wrong totals under any name", "Criterion | Weight | Oak | Ash // a | 2 | 3 | 4 // b | 2 | 1 | 2 // c | 1 | 1 | 2 // Fit | 5 | 10 | 15", "Oak=9✗ Ash=14✗", `from row "Fit"`},
		{"counts of each mark", "Criterion | Oak | Ash // Cost | 0 | + // Shade | 0 | + // Better than datum | 0 | 2 // Sum 0's | 2 | 0 // Net | 0 | 2", "Oak=0✓ Ash=2✓", `"Sum 0's"`},
		{"tallies", "Criterion | Oak | Ash // Cost | + | + // Shade | - | + // Total | +1 / -1 | +2 / 0", "Oak=0 Ash=2", `"+1 / -1" is not one`},
		{"criteria with telling names", "Criterion | Oak | Ash // Evidence | 1 | 2 // Weight | 2 | 3 // Rating | 3 | 4 // Total cost | 3 | 5", plain, ""},
		{"a mean of the alternatives", "Criterion | Weight | Oak | Ash | Mean // Cost | 2 | 3 | 4 | 3.5 // Shade | 3 | 1 | 2 | 1.5", plain, `"Mean"`},
		{"names like summaries", "Criterion | Raw | .NET 8 | Diff sync | MEAN // Code quality | 1 | 2 | 4 | 5 // Utility | 1 | 3 | 4 | 1", "Raw=2 .NET 8=5 Diff sync=8 MEAN=6", `"MEAN" may or may not be an alternative`},
		{"a score and its product", " | | Oak | Ash // Criteria | Weight factor | Score/Rating | Score/Rating // Cost | 2 | 3 / 6 | 4 / 8 // Shade | 3 | 1 / 3 | 2 / 6 // Total | 5 | 9 | 14", checked, ""},
		{"a code after each score", "Criterion | Weight | Oak | Ash // Cost | 2 | 3 E1 | 4 E2 // Shade | 3 | 1 E1/E3 | 2 E1", plain, ""},
		{"a word after each score", "Criterion | Weight | Oak | Ash // Cost | 2 | 3 seen | 4 told // Shade | 3 | 1 seen | 2 guessed // Total | | 9 | 14", checked, ""},
		{"tenfold products under no heading", "Wahl | Wichtigkeit | Oak | | Ash | // a | 0,2 | 3 | 6 | 4 | 8 // b | 0,3 | 1 | 3 | 2 | 6 // Fazit | | | 9 | | 14", checked, "scaled up"},
		{"a slip in the products", "Criterion | Weight | Oak | Pts | Ash | Pts // a | 2 | 3 | 6 | 4 | 8 // b | 2 | 1 | 3 | 2 | 4 // c | 1 | 1 | 1 | 2 | 2 // d | 3 | 2 | 6 | 1 | 3", "Oak=15 Ash=17", `"Pts"`},
		{"products of the shares", "Criterion | Weight | Oak | P | Ash | Q // a | 1 | 3 | 0.38 | 5 | 0.63 // b | 3 | 1 | 0.38 | 3 | 1.13 // c | 4 | 2 | 1 | 1 | 0.5", "Oak=14 Ash=18", `"P" and column "Q"`},
		{
			"points with subtotals", "Criterion | Weight | Oak level | Oak pts | Ash level | Ash pts // a | 8 | good | 8 | fair | 6 // b | 4 | good | 4 | poor | 1 // " +
				"Crown subtotal | 12 | | 12 | | 7 // c | 6 | fair | 4.5 | good | 6 // Total | 18 | | 16.5 | | 13", "Oak=16.5✓ Ash=13✓", "already weighted",
		},
		{"a subtotal in one word", "Criterion | Weight | Oak | Ash // a | 1 | 3 | 4 // b | 1 | 3 | 4 // Subtotal | 2 | 6 | 8 // c | 3 | 1 | 2 // Total | | 9 | 14", checked, `"Subtotal"`},
		{"subtotals that are means", "Criterion | Weight | Oak | Ash // a | 1 | 3 | 4 // b | 1 | 3 | 4 // Subtotal | 2 | 3 | 4 // c | 3 | 1 | 2 // Subtotal | 3 | 1 | 2 // Total | | 9 | 14", checked, ""},
		{"points to be had", "Part | Oak | Ash | Max // a | 6 | 12 | 20 // b | 3 | 2 | 5 // Raw total | 9 | 14 | 25 // Final score | 9 | 10 | 25", checked, `column "Max"`},
		{"a datum of dashes", "Criterion | Oak (datum) | Ash | Elm // Cost | — | + | − // Shade | — | S | + // Sum of + | — | 1 | 1", "Oak (datum)=0 Ash=1 Elm=0", `"Sum of +"`},
		{"one doubled criterion", "Tree | Cost | Sap | Shade (×2) | Total // Oak | 3 | 4 | 1×2 = 2 | 9 // Ash | 5 | 5 | 2 | 14", checked, "count once"},
		{"a percentage in a name", "Criterion | Oak | Ash // Uptime 99% | 5 | 9 // Shade | 4 | 5", plain, ""},
		{"two of them", "Criterion | Oak | Ash // Uptime 99% | 5 | 9 // Coverage 80% | 4 | 5", plain, ""},
		{"one in brackets", "Criterion | Oak | Ash // Uptime (99%) | 4 | 5 // Shade | 4 | 5 // Sap | 1 | 4", plain, ""},
		{"the best of three", "Criterion | Weight | Good | Better | Best // Cost | 2 | 3 | 4 | 5 // Shade | 3 | 1 | 2 | 3", "Good=9 Better=14 Best=19", `"Best" may or may not be an alternative`},
		{"the best of each", "Criterion | Weight | Oak | Ash | Best // Cost | 2 | 3 | 4 | 4 // Shade | 3 | 1 | 2 | 2", plain, `not counted: column "Best"`},
		{"tiers", "Criterion | Free | Pro | Tier 3 // Cost | 3 | 4 | 1 // Shade | 1 | 2 | 1", "Free=4 Pro=6 Tier 3=2", ""},
		{"a record of the choice", "Option | Cost (×2) | Shade (×3) | Chosen // Oak | 3 | 1 | no // Ash | 4 | 2 | yes", plain, `Left out, as no part of the matrix: column "Chosen"`},
		{"weights that the totals pick", "Criterion | Weight | Final weight | Oak | Ash // Cost | 1 | 2 | 3 | 4 // Shade | 1 | 3 | 1 | 2 // Total | | | 9 | 14", checked, `not counted: column "Weight"`},
		{"importance last", "Need | Oak | Ash | Importance // Cost | 3 | 4 | ×2 // Shade | 1 | 2 | ×3", plain, `from column "Importance"`},
		{"a remark that starts with a number", "Criterion | Weight | Oak | Ash // Cost | 2 | 3: 40 a year | 4 // Shade | 3 | 1 | 2", plain, ""},
		{"factors with no product", "Criterion | Weight | Oak | Ash // Cost | 2 | 3×2 | 4×2 // Shade | 3 | 1×3 | 3×2", plain, ""},
		{"two totals at a slash", "Criterion | Weight | Oak | Ash // Cost | 2 | 3/6 | 4/8 // Shade | 3 | 1/3 | 2/6 // Total | | 4/9 | 6/14", checked, "slash"},
		{"one weight that the totals bear out", "Criterion | Oak | Ash // Cost | 3 | 5 // Sap | 4 | 5 // Shade (weight 2) | 1 | 2 // Total | 9 | 14", checked, "count once"},
		{"a datum written once", "Criterion | Oak | Ash | Elm // Cost | DATUM | + | - // Shade | | + | S // Sap | | + | S", "Oak=0 Ash=3 Elm=-1", ""},
		{"out of", "Part | Oak | Ash | Out of // a | 6 | 12 | 20 // b | 3 | 2 | 5 // Total | 9 | 14 | 25", checked, `"Out of"`},
		{"a hundred points", "Part | Points | Oak | Ash // a | 70 | 6 | 12 // b | 30 | 3 | 2 // Total | 100 | 9 | 14", checked, `"Points"`},
		{"a ceiling with a total", "Criterion | Weight | Max | Oak | Ash // a | 1 | 5 | 3 | 4 // b | 1 | 5 | 3 | 4 // c | 3 | 5 | 1 | 2 // Total | | 25 | 9 | 14", checked, `not counted: column "Max"`},
		{"a mean that could be totals", "Criterion | Oak | Ash | Average // Cost (2) | 3 | 4 | 3.5 // Shade (3) | 1 | 2 | 1.5", plain, `"Average"`},
		{"sums of the columns", "Option | Cost (×2) | Shade (×3) | Total // Oak | 3 | 1 | 9 // Ash | 4 | 2 | 14 // Total | 7 | 3 | 23", checked, `row "Total"`},
		{"a difference with a total", "Criterion | Weight | Oak | Ash | Change // Cost | 2 | 3 | 4 | +1 // Shade | 3 | 1 | 2 | +1 // Total | | 9 | 14 | +5", checked, `"Change"`},
		{"unnamed totals below raw ones", "Criterion | Oak | Ash // Cost (2) | 3 | 4 // Shade (3) | 1 | 2 // Raw total | 4 | 6 // Toplam | 9 | 14", checked, `from row "Toplam"`},
		{"unnamed totals above rescaled ones", "Criterion | Weight | Oak | Ash // a | 1 | 3 | 4 // b | 1 | 3 | 4 // c | 3 | 1 | 2 // Toplam | 5 | 9 | 14 // Normalized | | 36% | 56%", checked, `from row "Toplam"`},
		{"products for an alternative named Best", "Criterion | Weight | Oak | | Best | // Cost | 2 | 3 | 6 | 4 | 8 // Shade | 3 | 1 | 3 | 2 | 6 // Total | | | 9 | | 14", "Oak=9✓ Best=14✓", "column 6"},
		{"an alternative named Weight", "Need | Weight | Weight | Ash // a | 2 | 5 | 1 // b | 5 | 10 | 1 // c | 4 | 10 | 1 // Total | | 100 | 11", "Weight=100✓ Ash=11✓", ""},
		{"a datum spelled out", "Criterion | Oak | Ash | Elm // a | D | + | - // b | A | + | S // c | T | + | S", "Oak=0 Ash=3 Elm=-1", ""},
		{
			"points under the sums of their groups", "Criterion | Oak | Ash // **Crown** | 5 | 8 // a | 2 | 4 // b | 3 | 4 // **Trunk** | 4 | 6 // c | 1 | 3 // d | 3 | 3 // Total | 9 | 14",
			checked, "",
		},
		{"a flat target", "Criterion | Weight | Target | Oak | Ash // a | 1 | 4 | 3 | 4 // b | 1 | 4 | 3 | 4 // c | 3 | 4 | 1 | 2", plain, `not counted: column "Target"`},
		{"a criterion named Weight", "Feature | Oak | Ash // Weight (2) | 3 | 4 // Shade (3) | 1 | 2 // Unweighted total | 4 | 6 // | 9 | 14", checked, "from line 6"},
		{"weights repeated beside the names", "Option | Weight | Cost (2) | Shade (3) | Total // Oak | 2/3/1 | 3 | 1 | 9 // Ash | 2/3/1 | 4 | 2 | 14", checked, `column "Weight"`},
		{"products of two criteria", "Criterion | Weight | Oak | Punkty | Ash | Razem // Cost | 2 | 3 | 6 | 4 | 8 // Shade | 3 | 1 | 3 | 2 | 6", plain, `column "Punkty" and column "Razem"`},
		{"both products in one column", "Criterion | Weight | Oak | Ash | Weighted // Cost | 2 | 3 | 4 | 6 vs 8 // Shade | 3 | 1 | 2 | 3 vs 6 // Total | | 9 | 14 | Ash wins", checked, `column "Weighted"`},
		{"notes that start with numbers", "Criterion | Weight | Oak | Ash | Basis // Cost | 2 | 3 | 4 | 3 shops asked // Shade | 3 | 1 | 2 | 2 sites seen", plain, `column "Basis"`},
		{"as many notes as scores", "Criterion | Use | Oak | Ash | Leader // a | dig | 3 | 5 | Ash // b | sit | 4 | 5 | Ash // c | eat | 2 | 4 | Ash // Fit | all | 9 | 14 | Ash", checked, `from row "Fit"`},
		{"a section of one cell", "Criterion | Weight | Oak | Ash // **Money** // Cost | 2 | 3 | 4 // Shade | 3 | 1 | 2", plain, `row "Money"`},
		{"products that are all wrong", "Criterion | Weight | Oak | Oak weighted | Ash | Ash weighted // Cost | 2 | 3 | 7 | 4 | 9 // Shade | 3 | 1 | 4 | 2 | 5", plain, `column "Oak weighted"`},
		{"a weighted namesake", "Criterion | Weight | Queue | Weighted fair queue // Cost | 2 | 3 | 4 // Shade | 3 | 1 | 2", "Queue=9 Weighted fair queue=14", ""},
		{"shares among the alternatives", " | Cost | Shade // Oak | 3 | 1 // Weight | 40% | 60% // Ash | 4 | 2", "Oak=1.8 Ash=2.8", ""},
		{
			"a difference by chance",
			"Criterion | Oak | Ash | Elm | Yew // a | 3 | 1 | 2 | 2 // b | 3 | 1 | 2 | 1 // c | 1 | 3 | 2 | 1 // d | 1 | 2 | 3 | 2 // e | 2 | 3 | 3 | 1",
			"Oak=10 Ash=10 Elm=12 Yew=7", "",
		},
		{
			"the first negative score",
			"Option | a | b | c // Oak | 1 | 1 | 1 // Ash | 0 | 2 | 1 // Elm | 1 | -1 | 0 // Yew | -2 | 2 | 1",
			"Oak=3 Ash=3 Elm=0 Yew=1", "",
		},
		{
			"a difference under any heading",
			"Criterion | Oak | Ash | Elm | Fark // a | 3 | 1 | 2 | 2 // b | 1 | 4 | 2 | -3 // c | 5 | 1 | 2 | 4",
			"Oak=9 Ash=6 Elm=6", `column "Fark"`,
		},
		{"ones and zeros that are no shares", "Criterion | Oak | Ash // a | 1 | 0 // b | 1 | 1", "Oak=2 Ash=1", ""},
		{"plain sums under any name", "Criterion | Weight | Oak | Ash // Cost | 2 | 3 | 4 // Shade | 3 | 1 | 2 // Rough | | 4 | 6 // Total | | 9 | 14", checked, `row "Rough"`},
		{"totals on a scale of their own", "Criterion | Weight | Oak | Ash // Cost | 2 | 3 | 4 // Shade | 3 | 1 | 2 // Total (of the best) | | 64% | 100%", plain, "in proportion"},
		{"and out of ten", "Criterion | Weight | Oak | Ash // Cost | 2 | 3 | 4 // Shade | 3 | 1 | 2 // Score out of 10 | | 3.6 | 5.6", plain, "in proportion"},
		{"counts under bare marks", "Criterion | Weight | Oak | Ash // a | 2 | 0 | +1 // b | 1 | 0 | -1 // + | | 0 | 2 // 0 | | 2 | 0 // - | | 0 | -1 // Net | | 0 | 1", "Oak=0✓ Ash=1✓", `row "0"`},
		{"spare rows under a merged datum", "Criterion | Weight | Oak | Ash // a | 2 | DATUM | + // b | 1 | DATUM | + // | | DATUM | ", "Oak=0 Ash=3", "line 5"},
		{"a count of zeros", "Criterion | Oak | Ash // a | 0 | + // b | 0 | + // Total + | 0 | 2 // Total 0 | 2 | 0 // Net score | 0 | 2", "Oak=0✓ Ash=2✓", `row "Total 0"`},
		{"scores of the marks", "Criterion | Weight | Oak | Ash // a | 2 | + | ++ // b | 1 | - | - // + score | | 2 | 4 // - score | | 1 | 1 // Total | | 1 | 3", "Oak=1✓ Ash=3✓", `row "+ score" and row "- score"`},
		{"a datum for a total", "Criterion | Oak | Ash // a | Datum | + // b | Datum | + // Total | Datum | 2", "Oak=0 Ash=2✓", ""},
		{"notes with a scale for a total", "Criterion | Weight | Oak | Ash | Basis // Cost | 2 | 3 | 4 | shops // Shade | 3 | 1 | 2 | sites // Total | | 9 | 14 | 1-5 each", checked, `column "Basis"`},
		{"one total that adds up the other way round", "Item | Weight | Oak | Total | Elm // a | 2 | 2 | 12 | 1 // b | 2 | 16 | 45 | 10 // Total | | 37 | 115 | 23", "Oak=36✗ Total=114✗ Elm=22✗", ""},
		{
			"weights known by totals that are all a little off", "Ölçüt | Ağırlık | Oak | Ash // a | 3 | 5 | 4 // b | 2 | 2 | 4 // c | 2 | 5 | 3 // d | 1 | 5 | 3 // Toplam | | 33 | 30",
			"Oak=34✗ Ash=29✗", `from column "Ağırlık"`,
		},
		{"a whole below percentages", "Criterion | Weight | Oak | Ash // a | 40% | 3 | 4 // b | 60% | 1 | 2 // Total | 1.00 | 1.8 | 2.8", "Oak=1.8✓ Ash=2.8✓", ""},
		{"two totals with all the weight", "Criterion | Weight | Oak | Ash // a | 40 | 3 | 4 // b | 60 | 1 | 2 // Toplam | 100 | 180 | 280 // Puan | 100 | 36 | 56", "Oak=36✓ Ash=56✓", `row "Toplam"`},
		{"a weighted Rating", "Option | Cost (×2) | Rating (×3) // Oak | 3 | 1 // Ash | 4 | 2", plain, ""},
		{
			"alternatives with telling names",
			"Criterion | Weight | Max | Apple Notes | Weighted round robin | Delta // Cost | 2 | 1 | 2 | 3 | 5 // Shade | 3 | 1 | 1 | 4 | 1",
			"Max=5 Apple Notes=7 Weighted round robin=18 Delta=13", `"Max" may or may not be an alternative`,
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			got := read(t, pipes(c.rows), table.Options{})
			testkit.Equal(t, "totals", c.want, totals(got))
			if notes := strings.Join(got.Notes(), "\n"); !strings.Contains(notes, c.noted) || c.noted == "" && notes != "" {
				t.Errorf("want notes with %q, got %q", c.noted, notes)
			}
		})
	}
}

func TestWeightsStandAnywhereInALongTable(t *testing.T) {
	const alternatives = 60
	for _, turned := range []bool{false, true} {
		for at := range alternatives + 1 {
			cells, want := [][]string{{"", "Cost", "Shade"}}, []string{}
			for j := range alternatives {
				name, cost, shade := fmt.Sprint("Tree ", j), 1+j%5, 1+j%3
				cells, want = append(cells, []string{name, fmt.Sprint(cost), fmt.Sprint(shade)}), append(want, fmt.Sprint(name, "=", 2*cost+3*shade))
			}
			if cells = slices.Insert(cells, 1+at, []string{"Weight", "2", "3"}); turned {
				cells = transpose(cells)
			}
			text := pipes(strings.Join(prose.Each(cells, func(row []string) string { return strings.Join(row, " | ") }), " // "))
			testkit.Equal(t, fmt.Sprint("weights at ", at, ", turned ", turned), strings.Join(want, " "), totals(read(t, text, table.Options{})))
		}
	}
}

func TestOrdinaryTablesArePassedOver(t *testing.T) {
	for _, rows := range []string{
		"Owner | Date // Parks | May",
		"Axis | Weight | Score | Since May // Cost | 40% | 96 | +2 // Shade | 60% | 90 | -1 // Total | 100% | 92.4 | -2",
		"Asset | Amount | Weight | Return // gold | $6,000 | 0.6 | 14% // bonds | $4,000 | 0.4 | 7% // Total | $10,000 | 1.0 | 11.2%",
		"Release | Downloads | Stars // 1.0 | 4 | 2 // 1.1 | 9 | ?",
		"Item | Q1 | Q2 // Seeds | 200 | 300 // Tools | 100 | 50 // Total | 300 | 999",
		"Package | Tests | Coverage // a | 8 | 90% // b | 4 | 70% // Total | 12 | 83%",
		"Parcel | Weight | Qty | Price // a | 2 | 3 | 4 // b | 3 | 1 | 2 // Total | 5 | 4 | 6",
		"Server | Weight | Port | Retries // a | 2 | 80 | 4 // b | 3 | 81 | n/a",
		"Option | Default | Min | Max // depth | 1 | 0 | 4 // width | 2 | - | 8",
		"Risk | Likelihood | Impact | Score // fire | 2 | 2 | 4 // flood | 3 | 4 | 12",
		"Task | Priority | Estimate | Spent // dig | 1 | 3 | 4 // plant | 2 | 5 | 2 // Total | | 8 | 6",
		"Criterion | Weight | Evidence // Cost | 40% | the invoice // Shade | 60% | a visit",
		"Criterion | Weight | Score | Weighted // Cost | 40% | 3 | 1.2 // Shade | 60% | 4 | 2.4 // Total | | | 9",
		"Criterion | Weight | Oak | Ash // Cost | 40% | | // Shade | 60% | | // Total | | X.X | X.X",
		"Criterion | Oak | Ash // Height | 9 | 7 // Leaves | lobed | pinnate",
		"Criterion | Weight | Rating | Share // Cost | 40% | 3 | 1.2 // Shade | 35% | 4 | 1.4 // Roots | 25% | 1 | 0.25 // Total | | | 2.85",
		"Class | Train (70%) | Test (30%) | Total // oak | 98 | 42 | 140 // ash | 56 | 24 | 80",
		"Option | Price | Tax (20%) | Total // oak | 50 | 10 | 60 // ash | 30 | 6 | 36",
		"Item | Qty | Shop A | Shop B // bolts | 4 | 3 | 2 // nuts | 10 | 1 | 2 // Total | | 22 | 29",
		"Run | Loss A | Loss B | Weighted total // first | 0.891 | 0.943 | 5.64 // last | 0.702 | 0.671 | 4.05",
		"Job | Weighted sum | Guess | Error // dig | 57 | 45 | -12 // plant | 42 | 50 | +8",
		"Property | Old | New // power | 6 | 6 // weight | 4 | 4 // speed | 2 | 3 // saved | no | no",
		"Area | Total | Done | Open // Login | 4 | 4 | 0 // Weight | 3 | 0 | 3 // Diary | 6 | 1 | 5 // Total | 13 | 5 | 8",
		"Criterion | Cost | Shade | Roots | Total // Cost | x | 1 | 3 | 4 // Shade | 1 | x | 1 | 2 // Roots | 0.33 | 1 | x | 1.33",
		"Criterion | Avg score | Std dev // Cost | 1.5 | 0.5 // Shade | 2.0 | 0.8 // Overall | 1.75 | -",
		"Criterion | Weight | Mean | Median | Max // Cost | 50% | 3.2 | 3 | 5 // Shade | 50% | 2.5 | 2 | 4",
		"Criterion | Min | Max | Average // Cost | 1 | 5 | 3.2 // Shade | 1 | 4 | 2.5",
		"Criterion | Weight | Target | Threshold // Cost | 50% | 0.9 | 0.8 // Shade | 50% | 0.95 | 0.9",
		"Criterion | Score | Target // Cost | 3 | 4 // Shade | 2 | 4",
		"Criterion | Weight | 5 | 3 | 1 // Cost | 40% | 0-9 | 10-19 | more // Shade | 60% | 7-9 | 4-6 | 1-3",
		"Criterion | C1 | C2 | C3 // C1: Cost | 1 | 3 | 1 // C2: Shade | 1/3 | 1 | 1/3 // C3: Roots | 1 | 3 | 1",
		"Criterion | Current | Target | Gap // Cost | 2 | 4 | 2 // Shade | 3 | 4 | 1",
		"Factor | Weight | Oak | Ash // Cost | High | ★★ | ★ // Shade | Low | ★ | ★★",
	} {
		document, err := table.ReadAll([]byte("Some prose.\n\n"+pipes(rows)), table.Options{})
		if err != nil || !document.Equal(table.Document{}) {
			t.Errorf("%s: got %v and\n%s", rows, err, document.Markdown())
		}
	}
}

func TestUnreadableScoresUnderWeightsAndTotalsAreFaults(t *testing.T) {
	for score, want := range map[string]string{"Good": "write one number", "#N/A": "spreadsheet", "2026-04-05": "a date", "yes": `write "must"`} {
		text := pipes(strings.ReplaceAll("Need | Weight | Oak | Ash // Cost | 2 | S | S // Light | 3 | S | S // Total | | 9 | 14", "S", score))
		if err := testkit.Must(table.ReadAll([]byte(text), table.Options{})).Err(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: want a fault with %q, got %v", score, want, err)
		}
	}
}
