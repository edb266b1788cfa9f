package reading

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"github.com/shopspring/decimal"

	"github.com/deliberate/deliberate"
	"github.com/deliberate/deliberate/decision/table/internal/grid"
	"github.com/deliberate/deliberate/decision/table/internal/numeral"
	"github.com/deliberate/deliberate/internal/fault"
)

// A Matrix is what a grid was understood to say.
type Matrix struct {
	Confidence   Confidence // None, Possible or Sure
	Sheet        string
	Line         int
	Rater        string // whose rows these are, in a grid that has several raters
	Alternatives []string
	Criteria     []Criterion
	Musts        []Must
	// Totals is empty where the criteria have directions.
	Totals []Total
	Scale  Scale
	// AddsUp reports that the printed totals bear out the scores as they stand.
	AddsUp bool
	Pugh   bool
	// HasDirections reports that a line gives them. Without it, a range implies one.
	HasDirections bool
	OutOf         decimal.Decimal // the denominator of every score, or 0
	Notes         []Note
	// Err lists what keeps it from being a table, and CardErr from being a scorecard.
	Err, CardErr error
}

// A Criterion is a line of scores.
type Criterion struct {
	Name   string
	Weight decimal.Decimal
	// Worth is the weight that the scores hold already, or the points that they are out of, or else 0.
	Worth       decimal.Decimal
	Direction   int // +1 where more is better, -1 where less is, 0 if the table has no directions
	Worst, Best *decimal.Decimal
	Reversed    bool // its name says that lower is better
	Unit        string
	Scores      []decimal.Decimal
	// Gaps holds, by alternative, the top of each score that is a range, and nil for one that is unknown.
	Gaps     map[int]*decimal.Decimal
	WeightAt Place
	ScoresAt []Place
}

// A Must is table.Must.
type Must struct {
	Name            string
	Failed, Unknown []string
}

// A Total is table.Total.
type Total struct {
	Alternative  string
	Value        decimal.Decimal
	Rank         int
	Printed      decimal.NullDecimal
	Wrong        bool
	Line, Column int
}

// A Note is a sentence for the reader. A warning could change the winner.
type Note struct {
	Text    string
	Warning bool
}

// A Place is where a cell stands, counted from 1.
type Place struct{ Line, Column int32 }

func placeOf(c *grid.Cell) Place { return Place{int32(c.Line), int32(c.Column)} }

// Path returns p as a violation's path.
func (m *Matrix) Path(p Place) string { return grid.Path(m.Sheet, int(p.Line), int(p.Column)) }

// A Reader reads the grids of one document, any of which may hold the weights of another.
type Reader struct {
	grids     []grid.Grid
	layout    Layout
	separator numeral.Separator
	lists     map[int][]source // by grid, once they were needed
}

// NewReader returns a Reader for grids. The layout and the separator are the user's word, or empty.
func NewReader(grids []grid.Grid, layout Layout, separator numeral.Separator) *Reader {
	return &Reader{grids, layout, separator, map[int][]source{}}
}

// Read returns the matrix in grid i, or one for each of its raters, or none. If
// ctx ends it stops soon, and its result means nothing.
func (rd *Reader) Read(ctx context.Context, i int) (matrices []Matrix) {
	g := rd.grids[i]
	if len(g.Header) < 3 || len(g.Rows) == 0 {
		return nil
	}
	n := newNotation(g, rd.separator)
	sources := sync.OnceValue(func() []source { return rd.sources(i) })
	confidence := None
	for _, p := range byRater(g, n) {
		m := newSheet(p.grid, n).matrix(ctx, rd.layout, p.rater != "", sources)
		m.Rater = p.rater
		matrices, confidence = append(matrices, m), max(confidence, m.Confidence)
	}
	if confidence == None {
		return nil
	}
	for k := range matrices { // no rater is passed over while another is heard
		matrices[k].Confidence = confidence
	}
	return matrices
}

func (s *sheet) matrix(ctx context.Context, given Layout, isRated bool, sources func() []source) Matrix {
	views := map[Layout]*view{CriteriaInRows: s.view(CriteriaInRows), CriteriaInColumns: s.view(CriteriaInColumns)}
	all := slices.Concat(views[CriteriaInRows].readings(ctx, sources), views[CriteriaInColumns].readings(ctx, sources))
	if ctx.Err() != nil {
		return Matrix{}
	}
	best, rival := compare(all)
	overruled := false
	if given != "" {
		// The option applies to a whole document, so it gives way to a table that is doubly clear.
		own, ownRival := compare(filter(all, func(r *reading) bool { return r.layout == given }))
		if overruled = best.cornerEvidence() > 0 && best.weights.exists() && best.evidence-own.evidence >= 2*strong; !overruled {
			best, rival = own, ownRival
		}
	}
	confidence := best.confidence(given != "")
	if rival != nil && rival.layout != best.layout {
		// Unless it has weights and totals, a tie is worth telling only to one who expects a matrix.
		if confidence = max(confidence, rival.confidence(false)); !best.isWeightedAndTotalled() && !rival.isWeightedAndTotalled() {
			confidence = min(confidence, Possible)
		}
	}
	if confidence == None && !isRated {
		return Matrix{}
	}
	if whole := views[best.layout]; best.view != whole {
		best = whole.read(best.weights, best.totals)
	}
	t := best.newTranscript()
	switch {
	case rival != nil:
		t.refuseTie(rival)
	case len(best.criteria) == 0 || len(best.alternatives) == 0:
		t.complain(s.corner.heading, deliberate.CodeRequired, "a rater has no scores; fill them in, or remove that rater's rows")
	default:
		t.copyOut()
	}
	if overruled {
		t.note("The layout option was not applied: both the first heading and the weights say otherwise.")
	}
	return t.finish(confidence)
}

// A transcript copies the cells of a reading into a Matrix, or complains of them.
type transcript struct {
	*reading
	Matrix
	faults   []complaint
	fraction cell // the first score with a denominator
}

// An audience is whom a complaint stops.
type audience uint8

const (
	tables audience = 1 << iota // which need one number in each cell
	cards                       // which need to know which way is better
	both   = tables | cards
)

// A complaint is a violation that is worded only if it will be listed.
type complaint struct {
	at     Place
	stops  audience
	code   deliberate.Code
	format string
	args   []any
}

func (r *reading) newTranscript() *transcript {
	t := &transcript{reading: r, Matrix: Matrix{Sheet: r.grid.Sheet, Line: r.grid.Header[0].Line, Pugh: r.pughMarks, HasDirections: r.directions != nil}}
	for _, text := range r.grid.Notes {
		t.warn("%s", text)
	}
	return t
}

func (t *transcript) complain(c *grid.Cell, code deliberate.Code, format string, args ...any) {
	t.faults = append(t.faults, complaint{placeOf(c), both, code, format, args})
}

// isSound reports whether nothing is wrong that a scorecard could not take.
func (t *transcript) isSound() bool {
	return len(t.grid.Flaws) == 0 && !slices.ContainsFunc(t.faults, func(c complaint) bool { return c.stops == both })
}

func (t *transcript) finish(confidence Confidence) Matrix {
	// The cells of a line that is out of shape may have shifted, so its flaw stands for their faults.
	flawed := map[int32]bool{}
	for _, flaw := range t.grid.Flaws {
		flawed[int32(flaw.Line)] = true
	}
	t.faults = slices.DeleteFunc(t.faults, func(c complaint) bool { return flawed[c.at.Line] })
	for _, flaw := range t.grid.Flaws {
		t.faults = append(t.faults, complaint{Place{int32(flaw.Line), int32(flaw.Column)}, both, flaw.Code, "%s", []any{flaw.Message}})
	}
	slices.SortStableFunc(t.faults, func(a, b complaint) int { return cmp.Or(int(a.at.Line-b.at.Line), int(a.at.Column-b.at.Column)) })
	t.Err, t.CardErr = t.list(tables), t.list(cards)
	if t.Confidence = confidence; confidence == likely {
		t.Confidence = Possible
		if t.Err == nil && t.mostlyAddsUp() {
			t.Confidence = Sure
		}
	}
	return t.Matrix
}

func (t *transcript) list(of audience) error {
	const worded = 100
	complaints := filter(t.faults, func(c complaint) bool { return c.stops&of != 0 })
	var faults fault.List
	for _, c := range complaints[:min(len(complaints), worded)] {
		faults.Add(t.Path(c.at), c.code, c.format, c.args...)
	}
	faults.AddUnlisted(len(complaints) - faults.Len())
	return faults.Err()
}

// mostlyAddsUp reports whether at least half of the totals are right. With
// weights, coming close is enough: no ordinary table does so by chance.
func (t *transcript) mostlyAddsUp() bool {
	return 2*count(t.Totals, func(total Total) bool {
		return total.Wrong && (!t.weights.exists() || !resembles(total.Printed.Decimal, total.Value, one))
	}) <= len(t.Totals)
}

// refuseTie names two readings that do equally well, and what would settle it.
func (t *transcript) refuseTie(rival *reading) {
	const code = deliberate.CodeAmbiguous
	switch second := rival.weights.line; {
	case rival.layout != t.layout:
		t.complain(t.grid.Header[0], code, `the criteria could be the rows or the columns; head the names "Criterion" or "Option", `+
			"or set layout to criteria-in-rows or criteria-in-columns")
	case rival.weights != t.weights:
		at := t.grid.Header[0]
		if second != nil {
			at = second.heading
		}
		t.complain(at, code, `the table could take its weights from %s or from %s; keep one set, headed "Weight"`, t.weights, rival.weights)
	default:
		l := cmp.Or(rival.totals, t.totals)
		t.complain(l.heading, code, `%s could be a criterion, or sum up the others; head it "Total", or give it another name and move it`, l)
	}
}
