package table

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/deliberate/deliberate"
	"github.com/deliberate/deliberate/decision/scorecard"
	"github.com/deliberate/deliberate/decision/table/internal/grid"
	"github.com/deliberate/deliberate/decision/table/internal/propose"
	"github.com/deliberate/deliberate/internal/fault"
	"github.com/deliberate/deliberate/internal/jsonout"
	"github.com/deliberate/deliberate/internal/markdown"
	"github.com/deliberate/deliberate/internal/prose"
)

// An Evaluation is the verdict on each matrix of a document, and the result of
// the tool evaluate_table.
type Evaluation struct {
	// Tables holds one outcome for each matrix, in the order of the text.
	Tables []Outcome
}

// An Outcome is the verdict on one matrix, or why it has none.
type Outcome struct {
	// Line is that of the table's header, counted from 1.
	Line int
	// Sheet is the name of its sheet, and empty outside a workbook.
	Sheet string
	// Reading is how it was read, and Summary says the same in a sentence.
	Reading Reading
	Summary string
	// Doubts are the guesses in the reading, each a clause that says what to state.
	// None of them changes a verdict that is given, but one may matter where cards are pooled.
	Doubts []string
	// ScaleInferred is that of a [CardSpec].
	ScaleInferred bool
	// Result holds the card and its verdict. It is zero if Err is not nil.
	Result scorecard.Result
	// Err is a [*deliberate.ValidationError] with the table's faults, or the
	// questions that would change its winner.
	Err error
}

// Evaluate gives the verdict on each matrix. Like [Read] it expects one.
//
// It fails with a [*deliberate.ValidationError] unless at least one matrix has a
// verdict, and with the error of ctx if that ends.
func (d Document) Evaluate(ctx context.Context) (Evaluation, error) {
	e := Evaluation{d.outcomes(ctx)}
	if err := ctx.Err(); err != nil {
		return Evaluation{}, err
	}
	if !slices.ContainsFunc(e.Tables, func(o Outcome) bool { return o.Err == nil }) {
		return Evaluation{}, refusal(e.Tables, errOf)
	}
	return e, nil
}

// A CardSpec is a matrix as input for package scorecard.
type CardSpec struct {
	// Line is that of the table's header, counted from 1.
	Line int `json:"line"`
	// Sheet is the name of its sheet, and empty outside a workbook.
	Sheet string `json:"sheet,omitempty"`
	// Spec is one that [scorecard.New] accepts. Its Notes hold those of the table,
	// each wrong total, and the scale that was taken.
	Spec scorecard.Spec `json:"card"`
	// ScaleInferred reports that only the sizes of the scores suggest the scale.
	ScaleInferred bool `json:"scaleInferred,omitempty"`
}

// Cards returns the card behind each verdict of [Document.Evaluate]. It takes
// unknown cells and ranges, and joins the rows of several raters.
//
// It returns the cards that it could make, and the faults and questions of the
// other matrices as one [*deliberate.ValidationError]. Having no matrix is a fault too.
func (d Document) Cards() (cards []CardSpec, err error) {
	outcomes := d.outcomes(context.Background())
	for _, o := range outcomes {
		if o.Err == nil {
			cards = append(cards, CardSpec{o.Line, o.Sheet, o.Result.Card().Spec(), o.ScaleInferred})
		}
	}
	return cards, refusal(outcomes, errOf)
}

func (d Document) outcomes(ctx context.Context) (outcomes []Outcome) {
	proposer := propose.NewDocument(d.grids)
	for tables := d.expected().tables; len(tables) > 0 && ctx.Err() == nil; {
		t, n := tables[0], 1 // the tables of one grid's raters follow one another
		for n < len(tables) && tables[n].grid == t.grid {
			n++
		}
		o := Outcome{Line: t.Line(), Sheet: t.Sheet(), Reading: t.Reading(), Summary: t.Summary(), ScaleInferred: t.reading.ScaleInferred}
		o.Doubts = prose.Each(t.reading.Doubts, question)
		evaluateAs := func(s propose.Statement) (scorecard.Result, error) {
			return evaluate(ctx, readGrid(proposer, t.grid, s.Over(propose.Statement{Layout: t.reading.Layout}).Over(d.stated)))
		}
		result, err := evaluate(ctx, tables[:n])
		if err == nil {
			err = t.ask(result.Verdict(), evaluateAs)
		} else if len(t.reading.Criteria) == 0 && len(t.reading.Doubts) == 1 && t.reading.Doubts[0].Rival != nil {
			// It was not read for that doubt, so show what each answer leads to.
			if taken, failed := evaluateAs(t.reading.Doubts[0].Taken); failed == nil {
				err = cmp.Or(t.ask(taken.Verdict(), evaluateAs), err)
			}
		}
		if o.Err = err; err == nil {
			o.Result = result
		}
		outcomes, tables = append(outcomes, o), tables[n:]
	}
	return outcomes
}

// ask returns a question for each doubt of t that could change its verdict. If none
// can alone, it tries them together.
func (t Table) ask(verdict scorecard.Verdict, evaluate func(propose.Statement) (scorecard.Result, error)) error {
	const most = 6 // doubts whose every combination is tried
	var faults fault.List
	try := func(doubts []propose.Doubt) {
		var taken, rival propose.Statement
		for _, doubt := range doubts {
			taken, rival = doubt.Taken.Over(taken), doubt.Rival.Over(rival)
		}
		other, err := evaluate(rival)
		if err != nil || other.Verdict().Kind() != verdict.Kind() || !slices.Equal(other.Verdict().Best(), verdict.Best()) {
			reasons := prose.Each(doubts, func(d propose.Doubt) string { return d.Reason })
			faults.Add(t.path(doubts[0].At), deliberate.CodeAmbiguous, "%s: with %s, %s; with %s, %s",
				strings.Join(reasons, "; "), howToState(taken), wording(verdict), howToState(rival), wording(other.Verdict()))
		}
	}
	// A spreadsheet cuts 11/3 off after 15 digits, which is enough to break a tie.
	if second, ok := verdict.RunnerUp(); ok && verdict.Margin().IsZero() && slices.ContainsFunc(t.reading.Criteria, hasCutOffScore) {
		return fault.One(t.header(), deliberate.CodeAmbiguous,
			"%s over %s by less than a millionth, which rounding alone could give; take it for a tie, or write the cells with fewer digits", wording(verdict), prose.Quote(second))
	}
	var rivals []propose.Doubt
	for _, doubt := range t.reading.Doubts {
		switch {
		case doubt.Rival != nil && len(rivals) < most:
			rivals = append(rivals, doubt)
			try([]propose.Doubt{doubt})
		case doubt.Rival != nil:
			faults.Add(t.path(doubt.At), deliberate.CodeAmbiguous, "%s", question(doubt))
		case len(doubt.Leaders) == 0 || slices.ContainsFunc(verdict.Best(), func(name string) bool { return !slices.Contains(doubt.Leaders, name) }):
			faults.Add(t.path(doubt.At), deliberate.CodeAmbiguous, "%s, with which %s", question(doubt), wording(verdict))
		}
	}
	for set := uint(3); set < 1<<len(rivals) && faults.Len() == 0; set++ {
		var doubts []propose.Doubt
		for k, doubt := range rivals {
			if set>>k&1 == 1 {
				doubts = append(doubts, doubt)
			}
		}
		if len(doubts) > 1 {
			try(doubts)
		}
	}
	return faults.Err()
}

// question words a doubt, and what to state to settle it.
func question(doubt propose.Doubt) string {
	if doubt.Rival == nil {
		return doubt.Reason + ", or state " + howToState(doubt.Taken)
	}
	return doubt.Reason + ": state " + howToState(doubt.Taken) + ", or " + howToState(*doubt.Rival)
}

func hasCutOffScore(c propose.Criterion) bool {
	const moreThanTyped = 8 // decimal places
	return slices.ContainsFunc(c.Scores, func(score propose.Cell) bool { return score.Value != nil && score.Value.Exponent() <= -moreThanTyped })
}

func wording(v scorecard.Verdict) string {
	switch best := grid.Quoted(v.Best()); v.Kind() {
	case scorecard.VerdictWinner:
		return best + " wins"
	case scorecard.VerdictTie:
		return best + " tie"
	case scorecard.VerdictOpen:
		return "it is open for " + best
	}
	return "there is no winner"
}

// Err returns the faults of the matrices that have no verdict, as one
// [*deliberate.ValidationError], or nil.
func (e Evaluation) Err() error { return join(e.Tables, errOf) }

func errOf(o Outcome) error { return o.Err }

// Markdown returns the report on each matrix.
func (e Evaluation) Markdown() string {
	return markdown.Blocks(prose.Each(e.Tables, Outcome.Markdown)...)
}

// MarshalJSON writes the "tables" and the "markdown".
func (e Evaluation) MarshalJSON() ([]byte, error) {
	return jsonout.Marshal(struct {
		Tables   []Outcome `json:"tables"`
		Markdown string    `json:"markdown"`
	}{jsonout.List(e.Tables), e.Markdown()})
}

// Markdown returns where the matrix stands and how it was read, and then the
// card's report. For a matrix with no verdict it lists the faults.
func (o Outcome) Markdown() string {
	heading := title(o.Line, o.Sheet, "")
	if o.Err != nil {
		return faultsMarkdown(heading, o.Err)
	}
	return markdown.Blocks(heading+". "+markdown.Escape(o.Summary), o.Result.Markdown())
}

// MarshalJSON writes "line", "sheet" and "reading", and then the fields of
// [scorecard.Result.MarshalWithCard]. A matrix with no verdict has "violations".
func (o Outcome) MarshalJSON() ([]byte, error) {
	if o.Err != nil {
		return marshalFaults(o.Line, o.Sheet, o.Err)
	}
	place, err := jsonout.Marshal(struct {
		Line    int     `json:"line"`
		Sheet   string  `json:"sheet,omitempty"`
		Reading Reading `json:"reading"`
	}{o.Line, o.Sheet, o.Reading})
	if err != nil {
		return nil, err
	}
	fields, err := o.Result.MarshalWithCard()
	return fmt.Appendf(nil, "%s,%s", bytes.TrimSuffix(place, []byte("}")), bytes.TrimPrefix(fields, []byte("{"))), err
}
