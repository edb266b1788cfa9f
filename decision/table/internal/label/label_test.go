package label

import (
	"testing"

	"github.com/deliberate/deliberate"
	"github.com/deliberate/deliberate/internal/testkit"
)

func TestRoles(t *testing.T) {
	for role, headings := range map[Role][]string{
		Name: {
			"Oak", "Code quality", "Weight (kg)", "Dry weight", "Search ranking", "Delta", "High availability", "Tier 3",
			"Total cost", "Total cost of ownership", "Plus", "S", "Sub-pixel", "Apple Notes",
		},
		Weights:      {"Weight (1-5)", "Wt.", "Gewichtung", "weight %"},
		Totals:       {"Total", "TOTAL:", "Weighted score out of 5", "Σ", "Score / 100", "weighted_sum", "Net (+ minus −)", "Total max 50"},
		Subtotals:    {"Sum of +", "Total (−)", "Subtotal", "Sub-total", "Better than datum"},
		Ranks:        {"Final rank"},
		Differences:  {"Δ", "Diff (B-A)"},
		Ceilings:     {"Max points"},
		Worsts:       {"Worst value"},
		Bests:        {"Best"},
		IDs:          {"#", "No.", "criterion_id", "Code"},
		Groups:       {"Area"},
		Raters:       {"Reviewer"},
		Remarks:      {"Evidence", "Winner"},
		Measurements: {"Qty", "# of files"},
	} {
		for _, heading := range headings {
			testkit.Equal(t, heading, role, Parse(heading).Role)
		}
	}
}

func TestHints(t *testing.T) {
	for name, c := range map[string]struct {
		holds    func(Label) bool
		yes, not []string
	}{
		"NamesCriteria":     {Label.NamesCriteria, []string{"CRITERIA", "Decision driver", `Criteria \ Option`}, []string{"Option", `Option \ Criteria`, "Name"}},
		"NamesAlternatives": {Label.NamesAlternatives, []string{"Option", "Vendors"}, []string{"Factor"}},
		"IsCriterion":       {Label.IsCriterion, []string{"Kriterium"}, []string{"Criterion 1"}},
		"IsWeight":          {Label.IsWeight, []string{"Weight"}, []string{"Weighted"}},
		"IsWord":            {Label.IsWord, []string{"Max", "Tier 3 (new)"}, []string{"Max points"}},
		"MayBeWeight":       {Label.MayBeWeight, []string{"W", "Importance", "Team weight"}, []string{"Lightweight", "Weight (kg)"}},
		"MayBeDirections":   {Label.MayBeDirections, []string{"Goal", "Min/Max"}, []string{"Cost"}},
		"IsWeighted":        {Label.IsWeighted, []string{"Oak (wtd)", "A×W", "Score x Weight"}, []string{"Total (unweighted)", "Weight"}},
		"IsScore":           {Label.IsScore, []string{"Score (1-5)"}, []string{"Oak score", "Final score"}},
	} {
		for _, heading := range c.yes {
			testkit.Equal(t, name+" of "+heading, true, c.holds(Parse(heading)))
		}
		for _, heading := range c.not {
			testkit.Equal(t, name+" of "+heading, false, c.holds(Parse(heading)))
		}
	}
}

func TestAnswers(t *testing.T) {
	for want, texts := range map[Answer][]string{
		Yes:      {"yes", "PASS", "✅", "✔️ since May", "Yes (audited)", "Y", "🟢 Pass"},
		No:       {"No.", "fail", "❌", "✗", "Not met", "no – planned", "FALSE"},
		NoAnswer: {"", "partly", "No SQL", "Node", "Pass/Fail", "yesterday", "Go"},
	} {
		for _, text := range texts {
			testkit.Equal(t, text, want, AnswerOf(text))
		}
	}
}

func TestNamesAndUnits(t *testing.T) {
	for name, want := range map[string]bool{"Risk (lower is better)": true, "Cost, less = better": true, "Risk (minimize)": true, "Wait ↓": true, "Minimize risk": false, "Risk (higher is better)": false} {
		testkit.Equal(t, name, want, DirectionIn(name) == deliberate.DirectionCost)
	}
	for text, want := range map[string]bool{"GB": true, "ms": true, "Days": true, "€": true, "M": false, "estimated": false} {
		testkit.Equal(t, text, want, IsUnit(text))
	}
}

func TestDirection(t *testing.T) {
	for text, want := range map[string]deliberate.Direction{"MAX": "benefit", "higher is better": "benefit", "↓": "cost", "Cost": "cost", "min/max": "", "low cost": ""} {
		testkit.Equal(t, text, want, Parse(text).Direction())
	}
}

func TestSubject(t *testing.T) {
	testkit.Equal(t, "subject", Parse("Oak (score)").Subject(), Parse("Weighted Oak").Subject())
}

func TestCutWeight(t *testing.T) {
	for heading, want := range map[string]Named{
		"Cost (25%)":                 {"Cost", "25%", false},
		"Cost (2,5 %) (per year)":    {"Cost (per year)", "2,5 %", false},
		"Uptime (99.9%) (25%)":       {"Uptime (99.9%)", "25%", false},
		"Cost [w=3]":                 {"Cost", "3", false},
		"Cost (weight: 0.3)":         {"Cost", "0.3", false},
		"Cost (1-5, ×2)":             {"Cost", "×2", false},
		"Cost (x-1)":                 {"Cost", "x-1", false},
		"Cost ×2":                    {"Cost", "×2", false},
		"Cost: 25%":                  {"Cost", "25%", true},
		"Cost (3, lower is better)":  {"Cost", "3", true},
		"Cost (0-5 ×3)":              {"Cost", "×3", false},
		"成本40%":                      {"成本", "40%", true},
		"Cost (2.5) — to buy":        {"Cost — to buy", "2.5", true},
		"Cost (2025)":                {},
		"Cost (1-5)":                 {},
		"Uptime (over 99% each day)": {},
	} {
		got, ok := CutWeight(heading)
		testkit.Equal(t, heading, want, got)
		testkit.Equal(t, heading+" has a weight", want != Named{}, ok)
	}
}

func TestHasUnit(t *testing.T) {
	for name, want := range map[string]bool{
		"Cost ($/month)": true, "Price (EUR)": true, "latency_ms": true, "Effort (person-days)": true, "Wait in days": true, "Load (req/s)": true,
		"Cost (under $10)": false, "Uptime (%)": false, "Lock in": false, "Plan B": false, "Fit (1-5)": false, "Days": false,
	} {
		testkit.Equal(t, name, want, HasUnit(name))
	}
}

func TestOnlyATestsResultSaysThatYesIsGood(t *testing.T) {
	for answer, want := range map[string]bool{"Pass": true, "❌ Fails": true, "Not met": true, "yes": false, "✅": false} {
		testkit.Equal(t, answer, want, IsPassOrFail(answer))
	}
}
