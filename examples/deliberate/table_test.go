package main

import (
	"encoding/json"
	"errors"
	"strings"
	"testing"

	"github.com/deliberate/deliberate/examples/internal/expect"
)

const (
	workbooks = "../../decision/table/xlsx/testdata/"
	small     = "Criterion,Weight,Oak,Ash\nCost,3,5,1\nShade,1,1,2\n"
	trees     = "Criterion;Weight;Oak;Ash\nShade;4;2;1\nCost;2;0;1\nRoots;2;1;1\nAge;1;2;0\nLeaves;1;0;0\nPests;1;1;-2\nFruit;0,5;1;0\nBark;0,25;0;1\n"
)

func TestOwnReportGivesTheSameReport(t *testing.T) {
	_, report := evaluate(t, "", orders)
	expect.Equal(t, "report", report, printOf(t, report, "-strict"))
	expect.Equal(t, "report, with no flag", report, printOf(t, report, "-"))
	edited := strings.Replace(report, "4.00", "9.00", 1)
	runOn(t, edited, "evaluate -").want(t, "a report with a weight that no matrix has", 0, "**PostgreSQL** wins")
}

func TestATableHasTheVerdictOfTheTool(t *testing.T) {
	for _, text := range []string{small, trees} {
		arguments, _ := json.Marshal(map[string]string{"text": text})
		var byTool struct{ Tables []any }
		var byCommand any
		err := errors.Join(
			json.Unmarshal([]byte(runOn(t, string(arguments), "call evaluate_table").Out), &byTool),
			json.Unmarshal([]byte(printOf(t, text, "-json -")), &byCommand))
		if err != nil {
			t.Fatal(err)
		}
		expect.Equal(t, "result", byTool.Tables, []any{byCommand})
	}
}

func TestTables(t *testing.T) {
	commas := strings.NewReplacer(",", ".", ";", ",").Replace(trees)
	for _, c := range []struct {
		input, args string
		status      int
		want        []string
	}{
		{trees, "-", 0, []string{"**Oak** wins"}},
		{trees, "-strict", 0, []string{"**13.50**", "**BEST ALTERNATIVE**: ⚑ **Oak**"}},
		{trees + "Total;;13,5;16\n", "-strict", 0, []string{`line 10: the total of "Ash" is 6.25, not 16`, "change the order"}},
		{strings.Replace(trees, "Cost;2", "Cost;1", 1), "-", 0, []string{"**Oak** wins"}},
		{strings.Replace(trees, "Cost;2", "Cost;1", 1), "-exhaustive -", 1, []string{"(weight-quota)", "leave out -strict"}},
		{strings.Replace(trees, "Cost;2", "Cost;1", 1), "-fit -", 0, []string{"weight 1 → 2"}},
		{strings.Replace(trees, "Bark;0,25;0", "Bark;0,25;?", 1), "-", 0, []string{"**Oak** wins"}},
		{trees + "Hardy;must;no;yes\n", "-", 0, []string{"**Ash** wins", "Hardy"}},
		{trees + "Hardy;must;no;yes\n", "-fit -", 1, []string{"has a must"}},
		{small, "-", 0, []string{"**Oak** wins"}},
		{small, "-fit -", 1, []string{"use 4, 2, 1", "use -2, -1", "(criteria-count)"}},
		{small, "-fit -json -", 1, []string{`"path": "line 2, column 2"`}},
		{small + "Roots,1,good,2\n", "-json -", 1, []string{`"path": "line 4, column 3"`}},
		{",Oak,Ash\nCost,1,0\nShade,1,1\n", "-", 1, []string{"-layout criteria-in-columns"}},
		{",Oak,Ash\nCost,1,0\nShade,1,1\n", "-layout criteria-in-rows -", 0, []string{"**Oak** wins"}},
		{"{% include head.html %}\n\n|" + strings.NewReplacer(",", "|", "\n", "|\n|").Replace(small), "-", 0, []string{"**Oak** wins"}},
		{"Only prose.", "-", 1, []string{"no decision matrix"}},
		{"", workbooks + "trees.xlsx", 0, []string{"Lawn", "**Ash** wins", "**Yew** wins", "not 4.00"}},
		{"", "-table lawn " + workbooks + "trees.xlsx", 0, []string{"**Ash** wins"}},
		{small + "\n" + commas, "-html page.html -", 1, []string{"at line 1 and at line 5; pick one with -table"}},
		{small + "\n" + commas, "-", 0, []string{"at line 1", "at line 5"}},
		{small + "\n" + commas, "-exhaustive -table 5 -", 0, []string{"weightings"}},
		{small + "\n" + small + "Roots,1,good,2\n", "-", 1, []string{"**Oak** wins", "line 8, column 3"}},
		{small + "\n" + small + "Roots,1,good,2\n", "-json -", 1, []string{`"line": 1`, `"violations"`}},
		{small + "\n" + small + "Roots,1,good,2\n", "-table 1 -", 0, []string{"**Oak** wins"}},
		{small, "-table 9 -", 1, []string{`no matrix at "9"`}},
		{small, "-fit -table 9 -", 1, []string{`no matrix at "9"`}},
		{"\ufeff {\"criteria\": [", "-", 1, []string{"(malformed)"}},
	} {
		status, output := evaluate(t, c.input, c.args)
		for _, want := range c.want {
			if status != c.status || !strings.Contains(output, want) {
				t.Errorf("evaluate %s: want status %d and %q, got %d and:\n%s", c.args, c.status, want, status, output)
			}
		}
	}
}

func TestWhatIsLeftOutIsSaidEverywhere(t *testing.T) {
	for name, c := range map[string]struct{ table, said string }{
		"a must of a card":              {small + "Hardy,must,no,yes\n", "Hardy"},
		"a wrong total of a card":       {small + "Total,,16,55\n", "not 55"},
		"a line after a matrix's total": {trees + "Total;;13,5;6,25\nVotes;1;0;2\n", "Votes"},
	} {
		t.Chdir(t.TempDir())
		saved := printOf(t, c.table, "-json -")
		outputs := []string{saved, printOf(t, saved, "-"), printOf(t, c.table, "-html page.html -adr record.md -"), expect.File(t, "page.html"), expect.File(t, "record.md")}
		for i, output := range outputs {
			if !strings.Contains(output, c.said) {
				t.Errorf("%s: output %d does not say %q:\n%s", name, i, c.said, output)
			}
		}
	}
}

func TestAWrongTotalChangesNothingThatAMatrixPrints(t *testing.T) {
	t.Chdir(t.TempDir())
	wrong := trees + "Total;;13,5;7\n"
	expect.Equal(t, "report", printOf(t, trees, "-strict"), printOf(t, wrong, "-strict -html page.html -adr record.md -"))
	for _, file := range []string{"page.html", "record.md"} {
		if !strings.Contains(expect.File(t, file), "6.25, not 7") {
			t.Errorf("%s does not say that the total is wrong", file)
		}
	}
}
