package reading

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"github.com/deliberate/deliberate"
	"github.com/deliberate/deliberate/decision/table/internal/grid"
	"github.com/deliberate/deliberate/decision/table/internal/numeral"
)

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
