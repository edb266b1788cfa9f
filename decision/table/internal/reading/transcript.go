package reading

import (
	"regexp"
	"slices"
	"strings"

	"github.com/shopspring/decimal"

	"github.com/deliberate/deliberate"
	"github.com/deliberate/deliberate/decision/table/internal/grid"
	"github.com/deliberate/deliberate/decision/table/internal/label"
	"github.com/deliberate/deliberate/decision/table/internal/numeral"
	"github.com/deliberate/deliberate/internal/exact"
	"github.com/deliberate/deliberate/internal/fault"
	"github.com/deliberate/deliberate/internal/loosejson"
	"github.com/deliberate/deliberate/internal/prose"
	"github.com/deliberate/deliberate/internal/rules"
)

// A Subject is what a message calls a cell: `the score of "Ash" for "Cost"`.
type Subject struct{ Noun, Of, Criterion string }

func (s Subject) String() string {
	text := "the " + s.Noun + " of " + prose.Quote(s.Of)
	if s.Criterion != "" {
		text += " for " + prose.Quote(s.Criterion)
	}
	return text
}

// String returns c as a message repeats it.
func (c cell) String() string {
	if c.is(empty) {
		return "empty"
	}
	return prose.Quote(c.Name())
}

func (t *transcript) pathOf(c *grid.Cell) string { return t.Path(placeOf(c)) }

func (t *transcript) copyOut() {
	if t.lacksNames() {
		t.complain(t.corner.heading, deliberate.CodeRequired, "the rows have no names, since %s holds values; put a column of names before it", t.corner)
		return
	}
	t.copyNames()
	t.copyWeights()
	var percents []cell
	for i, c := range t.criteria {
		t.copyDirection(c, &t.Criteria[i])
		t.copyScores(c, &t.Criteria[i])
		if t.scores.marked == 0 {
			continue
		}
		for _, a := range t.alternatives {
			percents = append(percents, c.at(a.line))
		}
		if t.isMeasured() || t.Criteria[i].Reversed || i == len(t.criteria)-1 { // a unit is one criterion's own
			t.refuseMixedPercentages(percents, "score")
			percents = nil
		}
	}
	t.refuseDashedBaseline()
	t.noteRoles()
	t.copyMusts()
	if !t.isMeasured() {
		t.copyTotals()
		t.doubtUndirectedValues()
		t.doubtInvertedScale()
	}
}

// lacksNames reports whether the column that was taken for names is one more line of the matrix.
func (t *transcript) lacksNames() bool {
	if t.corner.IsWeight() || t.weights.inNames && t.corner.nameWeight.is(numeric) && t.corner.isScored() {
		return true
	}
	return t.layout == CriteriaInColumns && t.corner.own.of(attempt) >= len(t.alternatives) &&
		(t.directions != nil && t.directions.Direction() != 0 || t.weights.line != nil && t.weights.line.heading.Kind == numeral.Number)
}

var scoreWord = regexp.MustCompile(`(?i)^score[ :]+|[ :_-]+(?:raw )?(?:score|rating|raw|pts|points)$| ?\((?:score|rating|raw)\)$`)

func (t *transcript) copyNames() {
	seen := map[string]*grid.Cell{}
	t.Criteria = make([]Criterion, len(t.criteria))
	for i, c := range t.criteria {
		name := c.name
		if t.weights.inNames && c.named.Name != "" {
			name = prose.OneLine(c.named.Name)
		}
		t.Criteria[i].Name = t.checkName("criterion", name, c.heading, seen)
	}
	clear(seen)
	for _, a := range t.alternatives {
		name := a.name
		if a.facts != nil && a.Subject() == "" {
			name = a.facts.name
		} else if a.facts != nil || a.products != nil {
			name = scoreWord.ReplaceAllString(name, "")
		}
		t.Alternatives = append(t.Alternatives, t.checkName("alternative", name, a.heading, seen))
	}
}

func (t *transcript) checkName(noun, name string, heading *grid.Cell, seen map[string]*grid.Cell) string {
	var faults fault.List
	folded := prose.Fold(name)
	switch first := seen[folded]; {
	case heading.Kind == numeral.Error:
		t.isReadable(t.cell(heading), "the name of this "+noun)
	case len(name) > 2000 && strings.HasSuffix(name, "…"): // it was cut, so its length is not known
		t.complain(heading, deliberate.CodeTooLarge, "the name of this %s has more than 2,000 bytes; shorten it to 200 characters", noun)
	case !rules.CheckText(&faults, "", "the name of this "+noun, name, "nonblank,name"):
		broken, _ := fault.Violations(faults.Err())
		t.complain(heading, broken[0].Code, "%s", broken[0].Message)
	case first != nil:
		t.complain(heading, deliberate.CodeDuplicate, "%s %s has the same name as the one at %s; rename or remove one", noun, prose.Quote(name), t.pathOf(first))
	default:
		seen[folded] = heading
	}
	return name
}

// isReadable complains if c is a spreadsheet's error, or has a number that is not sound.
func (t *transcript) isReadable(c cell, what any) bool {
	if c.Kind == numeral.Error {
		t.complain(c.Cell, deliberate.CodeMalformed, "%s is %s, an error of the spreadsheet; mend its formula", what, c)
		return false
	}
	for _, digits := range [...]numeral.Digits{c.Digits, c.Second, c.OutOf, c.Product} {
		if n := t.notation.read(digits); n != nil && n.flaw != sound {
			t.refuseDigits(c, digits, n.flaw, what)
			return false
		}
	}
	return true
}

func (t *transcript) refuseDigits(c cell, digits numeral.Digits, f flaw, what any) {
	switch fitsOther := f == garbled && digits.Shows() != numeral.Either; {
	case f == tooLong:
		t.complain(c.Cell, deliberate.CodeTooLarge, "%s has more than %d characters; round it", what, loosejson.MaxNumberLength)
	case f == tooRemote:
		t.complain(c.Cell, deliberate.CodeOutOfRange, "%s is %s; keep its exponent within ±%d", what, c, exact.MaxExponent)
	case f == doubtful:
		plain, _ := digits.Plain(numeral.Point)
		other, _ := digits.Plain(numeral.Comma)
		t.complain(c.Cell, deliberate.CodeAmbiguous, "%s is %s, which may be %s or %s; set decimal to point or comma", what, c, plain, other)
	case fitsOther && t.witness != nil:
		t.complain(c.Cell, deliberate.CodeAmbiguous, "%s is %s, but %s has %s; write all decimals with a point or all with a comma",
			what, c, t.pathOf(t.witness), t.cell(t.witness))
	case fitsOther:
		t.complain(c.Cell, deliberate.CodeMalformed, "%s is %s, which does not fit the decimal option; change one of them", what, c)
	default:
		t.complain(c.Cell, deliberate.CodeMalformed, "%s is %s; write one number", what, c)
	}
}

// copyWeights gives each criterion its weight as it is written, or a percentage as its fraction.
func (t *transcript) copyWeights() {
	var cells []cell
	restCountOnce := t.restCountOnce()
	for i, c := range t.criteria {
		w, own := t.weightOf(c), &t.Criteria[i]
		if own.Weight, own.WeightAt = t.factor(c).Decimal, placeOf(w.Cell); t.percentWeights {
			own.Weight = own.Weight.Shift(-2)
		}
		switch what := (Subject{Noun: "weight", Of: own.Name}); {
		case !t.weights.exists(), w.is(empty) && restCountOnce:
		case w.is(absent):
			t.complain(w.Cell, deliberate.CodeRequired, "%s is missing; give every criterion a weight, or none", what)
		case !t.isReadable(w, what):
		case !w.is(rating) || w.OutOf != "" || w.IsWorked():
			t.complain(w.Cell, deliberate.CodeMalformed, "%s is %s; write it as a number, such as 25%%, 0.25, 3 or 2×", what, w)
		default:
			cells = append(cells, w)
		}
	}
	if l := t.weights.line; l == nil || !l.Mentions(label.Percent) {
		t.refuseMixedPercentages(cells, "weight")
	}
	if len(cells) == len(t.criteria) && !slices.ContainsFunc(cells, func(c cell) bool { return c.is(bare) }) {
		t.complain(cells[0].Cell, deliberate.CodeOutOfRange, "every weight is 0; give at least one criterion a weight")
	}
}

// refuseMixedPercentages complains of the rarer kind, where 25% stands beside 3.
func (t *transcript) refuseMixedPercentages(cells []cell, noun string) {
	usual := filter(cells, func(c cell) bool { return c.is(bare) && c.Percent })
	odd := filter(cells, func(c cell) bool { return c.is(bare) && !c.Percent })
	if len(odd) > len(usual) {
		usual, odd = odd, usual
	}
	for _, c := range odd {
		t.complain(c.Cell, deliberate.CodeAmbiguous, "this %s is %s, but the one at %s is %s; write all of them as percentages, or none",
			noun, c, t.pathOf(usual[0].Cell), usual[0])
	}
}

func (t *transcript) copyDirection(c *line, own *Criterion) {
	own.Reversed = label.SaysLowerIsBetter(c.name)
	if t.worst != nil {
		own.Direction = 1 - 2*flag(own.Reversed)
		if !c.at(t.worst).is(absent) || !c.at(t.best).is(absent) {
			own.Worst, own.Best = t.end(c.at(t.worst), "worst", own.Name), t.end(c.at(t.best), "best", own.Name)
			if own.Direction = own.Best.Cmp(*own.Worst); own.Direction == 0 && t.isSound() {
				t.complain(c.at(t.best).Cell, deliberate.CodeOutOfRange, "the worst and the best value of %s are the same; make them differ", prose.Quote(own.Name))
			}
		}
	}
	if t.directions == nil {
		return
	}
	given, what := c.at(t.directions), Subject{Noun: "direction", Of: own.Name}
	switch direction := label.Parse(given.Text).Direction(); {
	case given.is(absent) && own.Direction != 0:
	case given.is(absent):
		t.complain(given.Cell, deliberate.CodeRequired, "%s is %s; use benefit, max, cost or min", what, given)
	case direction == 0:
		t.complain(given.Cell, deliberate.CodeNotAllowed, "%s is %s; use benefit, max, cost or min", what, given)
	case own.Worst != nil && direction == -own.Direction:
		t.complain(given.Cell, deliberate.CodeNotAllowed, "%s is %s, but its worst and best values say otherwise; change one of them", what, given)
	default:
		own.Direction, own.Reversed = direction, false
	}
}

func (t *transcript) end(c cell, noun, criterion string) *decimal.Decimal {
	switch what := (Subject{Noun: noun + " value", Of: criterion}); {
	case c.is(absent):
		t.complain(c.Cell, deliberate.CodeRequired, "%s is %s; give both the worst and the best, or neither", what, c)
	case !t.isReadable(c, what):
	case !c.is(numeric):
		t.complain(c.Cell, deliberate.CodeMalformed, "%s is %s; write one number", what, c)
	default:
		return new(c.value.Decimal)
	}
	return new(decimal.Decimal)
}

func (t *transcript) copyScores(c *line, own *Criterion) {
	own.Scores, own.ScoresAt = make([]decimal.Decimal, len(t.alternatives)), make([]Place, len(t.alternatives))
	if t.scores.fractions > 0 && (t.isMeasured() || t.points) {
		t.fraction = cell{}
	}
	for j, a := range t.alternatives {
		given, value := c.at(a.line), t.scoreOf(c, a)
		if own.ScoresAt[j] = placeOf(given.Cell); value != nil {
			own.Scores[j] = value.Decimal
		}
		isPlain := given.is(rating) && value.flaw == sound && len(given.Digits) == len(given.Text) && !t.pughMarks
		if !isPlain && !a.isBaseline {
			t.checkScore(c, own, j)
		}
	}
	if t.isMeasured() || own.Reversed || t.scores.highest().rough > topRating && !t.fit.isBorneOut() {
		t.copyUnit(c, own)
	}
}

var date = regexp.MustCompile(`^\d{4}-\d\d-\d\d`)

func (t *transcript) checkScore(c *line, own *Criterion, j int) {
	given, what := c.at(t.alternatives[j].line), Subject{"score", t.Alternatives[j], own.Name}
	// gap complains of what only a scorecard can take.
	gap := func(code deliberate.Code, format string) {
		t.faults = append(t.faults, complaint{placeOf(given.Cell), tables, code, format, []any{what, given}})
	}
	const oneNumber = "%s is %s; write one number, with any remark after it in brackets"
	// Words after a rating are a remark if the totals count the number alone.
	hasUnit := given.Times || given.is(measure) && (!t.fit.isBorneOut() && !t.fit.isClose() || !strings.HasPrefix(given.Text, string(given.Digits)+" "))
	switch {
	case !t.isReadable(given, what):
	case given.is(span) && given.value.exceeds(t.notation.read(given.Second)):
		t.complain(given.Cell, deliberate.CodeMalformed, oneNumber, what, given)
	case given.is(span):
		own.Scores[j] = given.value.Decimal
		own.addGap(j, new(t.notation.read(given.Second).Decimal))
		gap(deliberate.CodeMalformed, oneNumber)
	case given.is(absent) && t.scoreOf(c, t.alternatives[j]) == nil:
		own.addGap(j, nil)
		gap(deliberate.CodeRequired, "%s is %s; give a number")
	case given.is(answer):
		t.complain(given.Cell, deliberate.CodeMalformed, `%s is %s; write one number, or for a requirement write "must" as its weight`, what, given)
	case date.MatchString(given.Text):
		t.complain(given.Cell, deliberate.CodeMalformed, "%s is %s, a date such as a spreadsheet makes of 4/5 or 3-4; write one number, or format the cell as text", what, given)
	case given.is(text | spoilt), hasUnit && !t.isMeasured() && !own.Reversed:
		t.complain(given.Cell, deliberate.CodeMalformed, oneNumber, what, given)
	case hasUnit && !t.isMeasured():
		gap(deliberate.CodeMalformed, oneNumber)
	case given.is(mark) && !t.pughMarks && (!given.value.IsZero() || t.scores.signed == 0), given.is(numeric) && t.pughMarks && !isPughValue(given):
		t.complain(given.Cell, deliberate.CodeAmbiguous, "%s is %s in a table that mixes numbers and Pugh marks; use one kind", what, given)
	case given.OutOf != "" && !t.slashedProducts:
		t.checkDenominator(given, what)
	case given.IsWorked() && !t.isWorked(given, c):
		t.complain(given.Cell, deliberate.CodeAmbiguous, "%s is %s, which is not a score times its weight; write the score alone", what, given)
	}
}

func (c *Criterion) addGap(alternative int, top *decimal.Decimal) {
	if c.Gaps == nil {
		c.Gaps = map[int]*decimal.Decimal{}
	}
	c.Gaps[alternative] = top
}

// isPughValue reports whether c is what a mark could say: 0, ±1 or ±2.
func isPughValue(c cell) bool {
	return c.is(zero) || c.Signed && c.value.IsInteger() && c.value.Abs().LessThanOrEqual(decimal.New(2, 0))
}

// isWorked reports whether "4 × 3 = 12" or "4 → 12" has the weight of c in it.
// Only that can tell that the arrow is no change of mind.
func (r *reading) isWorked(given cell, c *line) bool {
	if given.Second == "" {
		return r.isProduct(r.notation.read(given.Product), given, c)
	}
	return r.isWeight(given.value, c) || r.isWeight(r.notation.read(given.Second), c)
}

func (t *transcript) checkDenominator(given cell, what Subject) {
	switch outOf := t.notation.read(given.OutOf); {
	case given.value.exceeds(outOf) || outOf.IsZero():
		t.complain(given.Cell, deliberate.CodeAmbiguous, "%s is %s, which is neither one number nor a part of a whole; write one number", what, given)
	case t.fraction.Cell == nil:
		if t.fraction = given; !t.isMeasured() && !t.points {
			t.OutOf = outOf.Decimal
		}
	case !outOf.Equal(t.notation.read(t.fraction.OutOf).Decimal):
		t.complain(given.Cell, deliberate.CodeAmbiguous, "%s is %s, but the one at %s is %s; put all scores on one scale",
			what, given, t.pathOf(t.fraction.Cell), t.fraction)
	}
}

// copyUnit takes the one unit of c, in brackets or not. A value may go without
// only where the others have theirs in brackets, or where it is an end of the range.
func (t *transcript) copyUnit(c *line, own *Criterion) {
	lines := t.linesOfAlternatives()
	if own.Worst != nil {
		lines = append(lines, t.worst, t.best)
	}
	var first cell
	for j, l := range lines {
		given := c.at(l)
		if !given.is(numeric) || !t.isMeasured() && !own.Reversed && given.is(measure) {
			continue
		}
		unit := given.Unit
		if inner, _ := numeral.Bracketed(given.Text); inner != "" && unit == "" && label.IsUnit(inner) {
			unit = inner
		}
		switch isOptional := j >= len(t.alternatives) || first.Cell != nil && first.Unit == ""; {
		case first.Cell == nil, own.Unit == "" && unit != "" && given.Unit == "":
			first, own.Unit = given, unit
		case singular(unit) != singular(own.Unit) && (unit != "" || !isOptional):
			t.complain(given.Cell, deliberate.CodeAmbiguous, "%s is %s, but the one at %s is %s; use one unit",
				Subject{"score", l.name, own.Name}, given, t.pathOf(first.Cell), first)
		}
	}
}

// singular makes "days" and "day" one unit, but not "ms" and "m".
func singular(unit string) string {
	if len(unit) > len("day") {
		return strings.TrimSuffix(unit, "s")
	}
	return unit
}

// refuseDashedBaseline complains of a baseline whose dashes elsewhere mean
// worse, which its author cannot have meant of it.
func (t *transcript) refuseDashedBaseline() {
	for j, a := range t.alternatives {
		own := t.criteria[0].at(a.line)
		isUsedElsewhere := func(c *line) bool {
			return slices.ContainsFunc(t.alternatives, func(other alternative) bool { return !other.isBaseline && c.at(other.line).Text == own.Text })
		}
		if a.isBaseline && t.pughMarks && own.is(dash) && slices.ContainsFunc(t.criteria, isUsedElsewhere) {
			t.complain(own.Cell, deliberate.CodeAmbiguous,
				"every score of %s is a dash, which may mean worse or the baseline; write -1, or 0", prose.Quote(t.Alternatives[j]))
			return
		}
	}
}
