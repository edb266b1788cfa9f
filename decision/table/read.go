package table

import (
	"cmp"
	"fmt"
	"math/big"
	"regexp"
	"slices"
	"strings"

	"github.com/shopspring/decimal"

	"github.com/deliberate/deliberate"
	"github.com/deliberate/deliberate/decision/table/internal/grid"
	"github.com/deliberate/deliberate/decision/table/internal/numeral"
	"github.com/deliberate/deliberate/decision/table/internal/propose"
	"github.com/deliberate/deliberate/internal/fault"
	"github.com/deliberate/deliberate/internal/prose"
	"github.com/deliberate/deliberate/internal/rules"
)

// A reader makes a Table of a reading, or complains of the cells that do not fit it. It guesses nothing.
type reader struct {
	Table
	complaints []complaint
	fraction   propose.Cell // the first score with a denominator
}

// A complaint is a violation that is worded only if it will be listed.
type complaint struct {
	at     *grid.Cell
	isGap  bool // a scorecard takes it
	code   deliberate.Code
	format string
	args   []any
}

// A subject is what a message calls a cell: `the score of "Ash" for "Cost"`.
type subject struct{ noun, of, criterion string }

func (s subject) String() string {
	text := "the " + s.noun + " of " + prose.Quote(s.of)
	if s.criterion != "" {
		text += " for " + prose.Quote(s.criterion)
	}
	return text
}

func read(reading propose.Reading) Table {
	r := &reader{Table: Table{reading: reading, notes: reading.Notes}}
	r.checkNames()
	r.checkWeights()
	hasPercents := slices.ContainsFunc(reading.Criteria, func(c propose.Criterion) bool {
		return slices.ContainsFunc(c.Scores, func(score propose.Cell) bool { return score.Is(propose.Marked) })
	})
	var percents []propose.Cell
	for _, c := range reading.Criteria {
		r.criteria = append(r.criteria, Criterion{Name: c.Name.Text, Direction: r.direction(c)})
		r.checkScores(c)
		if c.Measured {
			r.checkUnit(c)
			r.checkPercents(c.Scores, "score")
		} else if hasPercents {
			percents = append(percents, c.Scores...)
		}
	}
	r.checkPercents(percents, "score")
	r.checkPrinted()
	r.noteMusts()
	flaws, isSound := reading.Flaws, !slices.ContainsFunc(r.complaints, func(c complaint) bool { return !c.isGap })
	if reading.Refusal != nil && isSound {
		flaws = append(slices.Clone(flaws), *reading.Refusal)
	}
	if isSound && len(flaws) == 0 {
		r.addUp()
	}
	r.err, r.cardErr = r.list(flaws, true), r.list(flaws, false)
	return r.Table
}

func (t Table) path(c *grid.Cell) string { return grid.Path(t.Sheet(), c.Line, c.Column) }

func (t Table) header() string { return grid.Path(t.Sheet(), t.Line(), 1) }

// weightAt returns where the weight of criterion i stands, or else its name.
func (t Table) weightAt(i int) *grid.Cell {
	if len(t.reading.Weightings) == 0 {
		return t.reading.Criteria[i].Name.At
	}
	return t.reading.Weightings[0].Weights[i].Cell
}

func (r *reader) complain(at *grid.Cell, code deliberate.Code, format string, args ...any) {
	r.complaints = append(r.complaints, complaint{at, false, code, format, args})
}

// list words the complaints in the order of the text. The cells of a line that is
// out of shape may have shifted, so its flaw stands for their faults.
func (r *reader) list(flaws []grid.Flaw, withGaps bool) error {
	const worded = 100
	var all []complaint
	flawed := map[int]bool{}
	for _, flaw := range flaws {
		all, flawed[flaw.Line] = append(all, complaint{grid.Text("", flaw.Line, flaw.Column), false, flaw.Code, "%s", []any{flaw.Message}}), true
	}
	for _, c := range r.complaints {
		if !flawed[c.at.Line] && (withGaps || !c.isGap) {
			all = append(all, c)
		}
	}
	slices.SortStableFunc(all, func(a, b complaint) int { return cmp.Or(a.at.Line-b.at.Line, a.at.Column-b.at.Column) })
	var faults fault.List
	for _, c := range all[:min(len(all), worded)] {
		faults.Add(r.path(c.at), c.code, c.format, c.args...)
	}
	faults.AddUnlisted(len(all) - faults.Len())
	return faults.Err()
}

// isReadable complains if c is a spreadsheet's error, or has a number that is not sound.
func (r *reader) isReadable(c propose.Cell, what subject) bool {
	switch {
	case c.Kind == numeral.Error:
		r.complain(c.Cell, deliberate.CodeMalformed, "%s is %s, an error of the spreadsheet; mend its formula", what, c)
	case c.Value != nil && c.Value.Fault != "":
		r.complain(c.Cell, c.Value.Code, "%s is %s%s", what, c, c.Value.Fault)
	default:
		return true
	}
	return false
}

func (r *reader) checkNames() {
	seen := map[[2]string]*grid.Cell{}
	check := func(noun string, name propose.Name) {
		var faults fault.List
		key := [2]string{noun, prose.Fold(name.Text)}
		switch {
		case name.At.Kind == numeral.Error:
			r.complain(name.At, deliberate.CodeMalformed, "the name of this %s is %s, an error of the spreadsheet; mend its formula", noun, prose.Quote(name.Text))
		case len(name.Text) > 2000 && strings.HasSuffix(name.Text, "…"): // it was cut, so its length is not known
			r.complain(name.At, deliberate.CodeTooLarge, "the name of this %s has more than 2,000 bytes; shorten it to 200 characters", noun)
		case !rules.CheckText(&faults, "", "the name of this "+noun, name.Text, "nonblank,name"):
			broken, _ := fault.Violations(faults.Err())
			r.complain(name.At, broken[0].Code, "%s", broken[0].Message)
		case seen[key] != nil:
			r.complain(name.At, deliberate.CodeDuplicate, "%s %s has the same name as the one at %s; rename or remove one", noun, prose.Quote(name.Text), r.path(seen[key]))
		default:
			seen[key] = name.At
		}
	}
	for _, c := range r.reading.Criteria {
		check("criterion", c.Name)
	}
	for _, a := range r.reading.Alternatives {
		check("alternative", a.Name)
	}
	for _, m := range r.reading.Musts {
		check("must", m.Name)
	}
}

func (r *reader) checkWeights() {
	for _, w := range r.reading.Weightings {
		var sound []propose.Cell
		for i, c := range w.Weights {
			if r.isWeight(c, r.reading.Criteria[i].Name.Text) {
				sound = append(sound, c)
			}
		}
		for _, g := range r.reading.Groups {
			if w.Relative {
				r.isWeight(g.Weight, g.Name)
			}
		}
		if !w.Headed {
			r.checkPercents(sound, "weight")
		}
		if len(sound) == len(w.Weights) && !slices.ContainsFunc(sound, func(c propose.Cell) bool { return c.Is(propose.Bare) }) {
			r.complain(sound[0].Cell, deliberate.CodeOutOfRange, "every weight is 0; give at least one criterion a weight")
		}
	}
}

func (r *reader) isWeight(c propose.Cell, of string) bool {
	const finest = 1000 // denominator, so that a common one stays small
	switch what := (subject{"weight", of, ""}); {
	case c.Is(propose.Absent):
		r.complain(c.Cell, deliberate.CodeRequired, "%s is missing; give every criterion a weight, or none, or state that a line is to be ignored", what)
	case !r.isReadable(c, what):
	case !c.Is(propose.Rating), c.Is(propose.Worked),
		c.Is(propose.Fraction) && (!c.Value.Upper.IsPositive() || !c.Value.Upper.IsInteger() || c.Value.Upper.GreaterThan(decimal.New(finest, 0))):
		r.complain(c.Cell, deliberate.CodeMalformed, "%s is %s; write it as a number, such as 25%%, 0.25, 1/4, 3 or 2×, or give a legend such as High = 3", what, c)
	default:
		return true
	}
	return false
}

// checkPercents complains of the rarer kind, where 25% stands beside 3.
func (r *reader) checkPercents(cells []propose.Cell, noun string) {
	var usual, odd []propose.Cell
	for _, c := range cells {
		if c.Is(propose.Bare) && c.Percent {
			usual = append(usual, c)
		} else if c.Is(propose.Bare) && !c.Is(propose.Fraction) {
			odd = append(odd, c)
		}
	}
	if len(odd) > len(usual) {
		usual, odd = odd, usual
	}
	for _, c := range odd {
		r.complain(c.Cell, deliberate.CodeAmbiguous, "this %s is %s, but the one at %s is %s; write all of them as percentages, or none", noun, c, r.path(usual[0].Cell), usual[0])
	}
}

// direction returns that of c, which its range may give.
func (r *reader) direction(c propose.Criterion) Direction {
	var ranged Direction
	if isGiven := func(end propose.Cell) bool { return end.Cell != nil && !end.Is(propose.Absent) }; isGiven(c.Worst) || isGiven(c.Best) {
		if isSound := r.isEnd(c.Worst, "worst", c); r.isEnd(c.Best, "best", c) && isSound {
			if ranged = [...]Direction{DirectionCost, "", DirectionBenefit}[c.Best.Value.Cmp(c.Worst.Value.Decimal)+1]; ranged == "" {
				r.complain(c.Best.Cell, deliberate.CodeOutOfRange, "the worst and the best value of %s are the same; make them differ", prose.Quote(c.Name.Text))
			}
		}
	}
	switch what := (subject{"direction", c.Name.Text, ""}); {
	case ranged != "" && c.Direction != "" && ranged != c.Direction:
		r.complain(cmp.Or(c.Goal.Cell, c.Name.At), deliberate.CodeNotAllowed, "%s is %s, but its worst and best values say otherwise; change one of them", what, c.Direction)
	case c.Goal.Cell == nil && c.Worst.Cell != nil:
		return cmp.Or(ranged, c.Direction, DirectionBenefit)
	case c.Goal.Cell == nil, c.Direction != "", c.Goal.Is(propose.Absent) && ranged != "":
	case c.Goal.Is(propose.Absent):
		r.complain(c.Goal.Cell, deliberate.CodeRequired, "%s is %s; use benefit, max, cost or min", what, c.Goal)
	default:
		r.complain(c.Goal.Cell, deliberate.CodeNotAllowed, "%s is %s; use benefit, max, cost or min", what, c.Goal)
	}
	return cmp.Or(ranged, c.Direction)
}

func (r *reader) isEnd(end propose.Cell, noun string, c propose.Criterion) bool {
	switch what := (subject{noun + " value", c.Name.Text, ""}); {
	case end.Is(propose.Absent):
		r.complain(end.Cell, deliberate.CodeRequired, "%s is %s; give both the worst and the best, or neither", what, end)
	case !r.isReadable(end, what):
	case !end.Is(propose.Numeric):
		r.complain(end.Cell, deliberate.CodeMalformed, "%s is %s; write one number", what, end)
	default:
		return true
	}
	return false
}

var date = regexp.MustCompile(`^\d{4}-\d\d-\d\d`)

func (r *reader) checkScores(c propose.Criterion) {
	const oneNumber = "%s is %s; write one number, with any remark after it in brackets"
	if c.Measured || r.reading.Formula.Plain { // its denominator is its own
		r.fraction = propose.Cell{}
		defer func() { r.fraction = propose.Cell{} }()
	}
	for j, given := range c.Scores {
		if given.IsPlain() {
			continue
		}
		what := subject{"score", r.reading.Alternatives[j].Name.Text, c.Name.Text}
		gap := func(code deliberate.Code, format string) {
			r.complaints = append(r.complaints, complaint{given.Cell, true, code, format, []any{what, given}})
		}
		hasUnit := given.Is(propose.Measure) || given.Times
		switch {
		case !r.isReadable(given, what):
		case given.Is(propose.Span) && given.Value.LessThanOrEqual(given.Value.Upper.Decimal):
			gap(deliberate.CodeMalformed, oneNumber)
		case given.Is(propose.Absent):
			gap(deliberate.CodeRequired, "%s is %s; give a number")
		case given.Is(propose.Answer) && given.Value == nil:
			r.complain(given.Cell, deliberate.CodeMalformed, `%s is %s; write one number or give a legend, or for a requirement write "must" as its weight`, what, given)
		case date.MatchString(given.Text):
			r.complain(given.Cell, deliberate.CodeMalformed, "%s is %s, a date such as a spreadsheet makes of 4/5 or 3-4; write one number, or format the cell as text", what, given)
		case given.Value == nil, given.Is(propose.Span), hasUnit && !c.Measured:
			r.complain(given.Cell, deliberate.CodeMalformed, oneNumber, what, given)
		case hasUnit && !r.reading.Unsummed:
			gap(deliberate.CodeMalformed, oneNumber)
		case given.Is(propose.Mixed):
			r.complain(given.Cell, deliberate.CodeAmbiguous, "%s is %s in a table that mixes numbers and Pugh marks; use one kind", what, given)
		case given.Is(propose.Worked):
			r.complain(given.Cell, deliberate.CodeAmbiguous, "%s is %s, which is not a score times its weight; write the score alone", what, given)
		case !given.Is(propose.Fraction):
		case given.Value.GreaterThan(given.Value.Upper.Decimal) || given.Value.Upper.IsZero():
			r.complain(given.Cell, deliberate.CodeAmbiguous, "%s is %s, which is neither one number nor a part of a whole; write one number", what, given)
		case r.fraction.Cell == nil:
			r.fraction = given
		case !given.Value.Upper.Equal(r.fraction.Value.Upper.Decimal):
			r.complain(given.Cell, deliberate.CodeAmbiguous, "%s is %s, but the one at %s is %s; put all scores on one scale", what, given, r.path(r.fraction.Cell), r.fraction)
		}
	}
}

// checkUnit wants one unit for a measurement. A value may go without only where
// the others have theirs in brackets, or where it is an end of the range.
func (r *reader) checkUnit(c propose.Criterion) {
	singular := func(unit string) string { // "days" and "day" are one unit, but not "ms" and "m"
		if len(unit) > len("day") {
			return strings.TrimSuffix(unit, "s")
		}
		return unit
	}
	first := c.Scores.FirstWithUnit()
	for j, given := range slices.Concat(c.Scores, []propose.Cell{c.Worst, c.Best}) {
		if first.Cell == nil || !given.Is(propose.Numeric) {
			continue
		}
		unit := given.UnitText()
		mayGoWithout := j >= len(c.Scores) || first.Unit == "" || given.Is(propose.Zero)
		if singular(unit) != singular(first.UnitText()) && (unit != "" || !mayGoWithout) {
			r.complain(given.Cell, deliberate.CodeAmbiguous, "this value of %s is %s, but the one at %s is %s; use one unit", prose.Quote(c.Name.Text), given, r.path(first.Cell), first)
		}
	}
}

// noteMusts says whom each must rules out.
func (r *reader) noteMusts() {
	for k, must := range r.Musts() {
		var outcomes []string
		if len(must.Failed) > 0 {
			outcomes = append(outcomes, "rules out "+grid.Quoted(must.Failed))
		}
		if len(must.Unknown) > 0 {
			outcomes = append(outcomes, "is unknown for "+grid.Quoted(must.Unknown))
		}
		r.notes = append(r.notes, propose.Note{Warning: true, Text: fmt.Sprintf("Taken as a must, which counts towards no total: %s. It %s.",
			r.reading.Musts[k].Where, cmp.Or(strings.Join(outcomes, ", and "), "is met by every alternative"))})
	}
}

// ratio returns a weight as a number, with a percentage as its fraction.
func ratio(c propose.Cell, isPercent bool) *big.Rat {
	switch {
	case c.Is(propose.Fraction):
		return new(big.Rat).Quo(c.Value.Rat(), c.Value.Upper.Rat())
	case isPercent:
		return c.Value.Shift(-2).Rat()
	}
	return c.Value.Rat()
}
