package table

import (
	"fmt"
	"slices"
	"strings"

	"github.com/shopspring/decimal"

	"github.com/deliberate/deliberate"
	"github.com/deliberate/deliberate/decision"
	"github.com/deliberate/deliberate/decision/table/internal/grid"
	"github.com/deliberate/deliberate/decision/table/internal/propose"
	"github.com/deliberate/deliberate/internal/exact"
	"github.com/deliberate/deliberate/internal/fault"
	"github.com/deliberate/deliberate/internal/markdown"
	"github.com/deliberate/deliberate/internal/prose"
)

// A report is what the report of package decision says around its matrix.
type report struct {
	reason, class string
	hints         []string // one for each alternative, or none
	wrongVerdict  Mistake  // if its Text is not empty
}

// readReport takes the hints from the table before the matrix, which is the
// last of grids, and the reason and the class from the lines before that.
func readReport(grids []grid.Grid, alternatives []string) (r report) {
	before := grids[len(grids)-1].Before
	if n := len(grids) - 2; n >= 0 && len(grids[n].Header) == 2 && strings.HasPrefix(grids[n].Header[0].Source, propose.AlternativeMark) {
		before = slices.Concat(grids[n].Before, before)
		hints := map[string]string{}
		for _, row := range grids[n].Rows {
			hints[propose.ReportName(row[0].Source, true)] = markdown.Unescape(row[1].Source)
		}
		r.hints = prose.Each(alternatives, func(name string) string { return hints[name] })
	}
	for _, line := range before {
		if text, ok := strings.CutPrefix(line.Source, "⚪ **REASON**:"); ok {
			r.reason = unwrapItalic(text)
		} else if text, ok := strings.CutPrefix(line.Source, "🔵 **ALTERNATIVES**:"); ok {
			r.class = unwrapItalic(text)
		}
	}
	return r
}

// unwrapItalic takes both kinds of italics, since formatters turn one into the other.
func unwrapItalic(source string) string {
	if source = strings.TrimSpace(source); strings.IndexAny(source, "_*") == 0 {
		source = strings.TrimSuffix(source[1:], source[:1])
	}
	return markdown.Unescape(source)
}

// checkVerdict holds the BEST ALTERNATIVE line among the lines after t against its totals.
func (t *Table) checkVerdict(after []*grid.Cell) {
	const words = "BEST ALTERNATIVE"
	at := slices.IndexFunc(after, func(line *grid.Cell) bool {
		return strings.HasPrefix(strings.TrimLeft(line.Text, "🟠 "), words+":")
	})
	if at < 0 || len(t.totals) == 0 || t.err != nil {
		return
	}
	_, claim, _ := strings.Cut(after[at].Text, ":")
	_, source, _ := strings.Cut(after[at].Source, ":")
	claim = prose.OneLine(strings.NewReplacer(propose.AlternativeMark, "", "\ufe0f", "").Replace(claim))
	// The line names the longest name that it starts with, so that a remark may follow.
	named, best := -1, []string{}
	first, _, _ := strings.Cut(strings.TrimSpace(source), ", "+propose.AlternativeMark)
	for j, total := range t.totals {
		isNamed := total.Alternative == propose.ReportName(first, true) || strings.HasPrefix(prose.Fold(claim), prose.Fold(total.Alternative))
		if isNamed && (named < 0 || len(total.Alternative) > len(t.totals[named].Alternative)) {
			named = j
		}
		if total.Rank == 1 {
			best = append(best, prose.Quote(total.Alternative))
		}
	}
	namesTie := strings.Count(source, propose.AlternativeMark) >= len(best) && len(best) > 1 // as the line for the least bad does
	if named >= 0 && t.totals[named].Rank == 1 && (len(best) == 1 || namesTie) || len(t.reading.Musts) > 0 {
		return
	}
	verdict := best[0] + " has the highest total"
	if len(best) > 1 {
		verdict = prose.And(best[:min(len(best), 8)]) + " tie for the highest total"
	}
	text := fmt.Sprintf("the %s line names %s, but %s", words, prose.Quote(claim), verdict)
	t.report.wrongVerdict = Mistake{after[at].Line, 1, text}
	t.notes = append(t.notes, propose.Note{Text: sentence(text)})
}

// isOpenCard reports whether t is the card in a report of package scorecard, with
// nothing amiss but its unknowns. It has no totals to check, so that is no fault.
func (t Table) isOpenCard(g grid.Grid) bool {
	n := len(g.Before)
	return t.err != nil && t.cardErr == nil && n > 0 && strings.HasPrefix(g.Before[n-1].Text, "The card")
}

func sentence(clause string) string { return strings.ToUpper(clause[:1]) + clause[1:] + "." }

// Spec returns the table as input for package decision. From that package's own
// report it also takes the reason, the class and the hints.
//
// Nothing is rescaled or rounded. So it fails, with a
// [*deliberate.ValidationError] that points at the cells, if a weight or a
// score is not one that the package allows, if the table has directions
// or a criterion where lower is better, or if not every alternative meets its musts.
// A broken count or quota alone is left to [decision.New], so that the criteria
// can be fitted first.
func (t Table) Spec() (decision.Spec, error) {
	if reason := t.beyondDecision(); reason != "" {
		return decision.Spec{}, fault.One(t.header(), deliberate.CodeNotApplicable, "%s", reason)
	}
	spec := decision.Spec{Reason: t.report.reason, Class: t.report.class}
	for j, name := range t.Alternatives() {
		alternative := decision.Alternative{Name: name}
		if j < len(t.report.hints) {
			if err := alternative.Hint.UnmarshalText([]byte(t.report.hints[j])); err != nil {
				return decision.Spec{}, err
			}
		}
		spec.Alternatives = append(spec.Alternatives, alternative)
	}
	var faults fault.List
	for i, c := range t.Criteria() {
		spec.Criteria = append(spec.Criteria, t.row(i, c, &faults))
	}
	if faults.Len() == 0 {
		return spec, nil
	}
	// Whoever mends the cells should hear of the count and the quotas now too.
	_, err := decision.New(spec)
	broken, _ := fault.Violations(err)
	for _, v := range broken {
		if v.Code == deliberate.CodeCriteriaCount || v.Code == deliberate.CodeWeightQuota {
			faults.Add(t.header(), v.Code, "%s", v.Message)
		}
	}
	return decision.Spec{}, faults.Err()
}

// beyondDecision says what t has that package decision would get wrong, if anything.
func (t Table) beyondDecision() string {
	switch {
	case t.reading.Unsummed:
		return "the table holds measurements or ticks, and not scores; evaluate it as a scorecard"
	case slices.ContainsFunc(t.Musts(), func(m Must) bool { return len(m.Failed)+len(m.Unknown) > 0 }):
		return "the table has a must that not every alternative meets; evaluate it as a scorecard"
	case slices.ContainsFunc(t.reading.Criteria, func(c propose.Criterion) bool { return c.Direction == DirectionCost }):
		return "the table has a criterion on which lower is better; reverse its scores, or evaluate it as a scorecard"
	case len(t.reading.Doubts) > 0:
		return t.reading.Doubts[0].Reason + "; state the reading, or evaluate it as a scorecard"
	case t.reading.Equals:
		return "the table has several sets of weights; state which to take, or evaluate it as a scorecard"
	}
	return ""
}

func (t Table) row(i int, c Criterion, faults *fault.List) decision.Row {
	row := decision.Row{Name: c.Name, Weight: decision.Weight(c.Weight.InexactFloat64())}
	if !slices.Contains([]string{"4", "2", "1", "0.5", "0.25"}, exact.String(c.Weight)) {
		faults.Add(t.path(t.weightAt(i)), deliberate.CodeNotAllowed,
			"%s is %s; use 4, 2, 1, 0.5 or 0.25", subject{"weight", c.Name, ""}, exact.String(c.Weight))
	}
	// One violation for a criterion is enough to show that the scale is another.
	var others []int
	for j, score := range c.Scores {
		if !score.IsInteger() || score.Abs().GreaterThan(decimal.New(2, 0)) {
			others = append(others, j)
		}
		row.Scores = append(row.Scores, decision.Score(score.IntPart()))
	}
	if len(others) > 0 {
		j, more := others[0], ""
		if len(others) > 1 {
			more = ", here and for " + prose.Count(len(others)-1, "more alternative", "more alternatives")
		}
		faults.Add(t.path(t.reading.Criteria[i].Scores[j].Cell), deliberate.CodeNotAllowed,
			"%s is %s; use -2, -1, 0, +1 or +2%s", subject{"score", t.reading.Alternatives[j].Name.Text, c.Name}, exact.String(c.Scores[j]), more)
	}
	return row
}
