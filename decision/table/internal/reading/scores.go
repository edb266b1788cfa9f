package reading

import (
	"regexp"
	"slices"
	"strings"

	"github.com/shopspring/decimal"

	"github.com/deliberate/deliberate"
	"github.com/deliberate/deliberate/internal/prose"
)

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
		isPlain := given.is(rating) && value.flaw == sound && len(given.Digits) == len(given.Text)
		if (!isPlain || t.pughMarks) && !a.isBaseline {
			t.checkScore(c, own, j)
		}
	}
	if mayBeValues := t.scores.highest().rough > topRating && !t.fit.isBorneOut(); t.takesUnit(own) || mayBeValues {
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
	isRemark := t.fit.addsUp() && strings.HasPrefix(given.Text, string(given.Digits)+" ")
	hasUnit := given.Times || given.is(measure) && !isRemark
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
	case given.is(text | spoilt), hasUnit && !t.takesUnit(own):
		t.complain(given.Cell, deliberate.CodeMalformed, oneNumber, what, given)
	case hasUnit && !t.isMeasured():
		gap(deliberate.CodeMalformed, oneNumber)
	case t.isOfOtherKind(given):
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

// isOfOtherKind reports a mark among numbers, or a number among marks. An S is at
// home among signed numbers, and 0, ±1 and ±2 among marks.
func (r *reading) isOfOtherKind(c cell) bool {
	if !r.pughMarks {
		return c.is(mark) && (!c.value.IsZero() || r.scores.signed == 0)
	}
	isMark := c.Signed && slices.ContainsFunc([]decimal.Decimal{one, two}, c.value.Abs().Equal)
	return c.is(bare|measure) && !isMark
}

// isWorked reports whether "4 × 3 = 12" or "4 → 12" has the weight of c in it.
// Only that can tell that the arrow is no change of mind.
func (r *reading) isWorked(given cell, c *line) bool {
	if given.Second == "" {
		return r.isProduct(r.notation.read(given.Product), given, c)
	}
	return r.isWeight(given.value, c) || r.isWeight(r.notation.read(given.Second), c)
}

// refuseDashedBaseline complains of a baseline whose dashes elsewhere mean
// worse, which its author cannot have meant of it.
func (t *transcript) refuseDashedBaseline() {
	for j, a := range t.alternatives {
		own := t.criteria[0].at(a.line)
		isUsedElsewhere := func(c *line) bool {
			return slices.ContainsFunc(t.alternatives, func(other alternative) bool { return !other.isBaseline && c.at(other.line).Text == own.Text })
		}
		if isDashed := a.isBaseline && own.is(dash); isDashed && t.pughMarks && some(t.criteria, isUsedElsewhere) {
			t.complain(own.Cell, deliberate.CodeAmbiguous,
				"every score of %s is a dash, which may mean worse or the baseline; write -1, or 0", prose.Quote(t.Alternatives[j]))
			return
		}
	}
}
