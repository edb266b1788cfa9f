package propose

import (
	"cmp"
	"slices"

	"github.com/deliberate/deliberate"
	"github.com/deliberate/deliberate/decision/table/internal/grid"
	"github.com/deliberate/deliberate/decision/table/internal/label"
)

// The layouts, as a Statement gives them.
const inRows, inColumns = "criteria-in-rows", "criteria-in-columns"

// A Document is the grids of one text, any of which may hold the weights, the
// legend or the musts of another. It serves one goroutine.
type Document struct {
	Grids []grid.Grid
	small []*namedGrid // those that have served another
}

// NewDocument returns the document of grids.
func NewDocument(grids []grid.Grid) *Document {
	return &Document{grids, make([]*namedGrid, len(grids))}
}

// Readings returns the matrix in grid i, or one for each of its raters, or none.
func (doc *Document) Readings(i int, stated Statement) []Reading {
	g := doc.Grids[i]
	if len(g.Header) < 3 || len(g.Rows) == 0 {
		return nil
	}
	g = joinBlocks(g)
	n, near := newNotation(g, stated.Decimal), doc.around(i)
	var drafts []*draft
	surest := noMatrix
	for _, p := range byRater(g, n) {
		s := newNamedGrid(p.grid, n)
		s.apply(stated)
		s.decode(near.legend)
		d := s.choose(near)
		d.Rater, drafts = p.rater, append(drafts, d)
		// No rater is passed over while another is heard.
		surest = max(surest, d.certainty())
	}
	if surest == noMatrix {
		return nil
	}
	for _, d := range drafts {
		d.Sure = surest == sureMatrix
		d.copyOut()
	}
	settleScale(drafts)
	return each(drafts, func(d *draft) Reading { return d.Reading })
}

// A view is a grid that lies one way round.
type view struct {
	*namedGrid
	near   *surroundings
	layout string
	// along are the lines that run the way of criteria, musts and totals, and
	// across those that run the way of alternatives and weights.
	along, across []*line
	// These say something of each criterion, and may be nil.
	directions, worst, best, groupNames, groupWeights *line
	candidates                                        []weighting
	statesAlternatives                                bool
}

// A draft is a view with its weights and totals chosen, and what follows from that.
type draft struct {
	*view
	Reading
	weights weighting
	totals  *line // or nil

	crossing, criteria, musts []*line
	alternatives              []alternative
	doubted                   []*line // which may or may not be alternatives
	groups                    []group
	used                      map[*line]bool // other lines that the reading explains
	shares                    []float64      // the weight of each criterion in a sum
	scores                    Cells          // a sample
	pugh, slashed             bool           // the scores are marks, or as in "3 / 0.3"
	sums, plainSums           []float64      // of a sample of the alternatives
	formula                   formula
}

func (s *namedGrid) view(layout string, near *surroundings) *view {
	v := &view{namedGrid: s, near: near, layout: layout, along: s.rows, across: s.columns}
	if layout == inColumns {
		v.along, v.across = s.columns, s.rows
	}
	v.statesAlternatives = count(v.across, func(l *line) bool { return l.isStated(anAlternative) }) >= 2
	return v
}

func (v *view) draft(weights weighting, totals *line) *draft {
	d := &draft{view: v, weights: weights, totals: totals, used: map[*line]bool{}}
	d.findCriteria()
	d.findAlternatives()
	d.chooseFormula()
	return d
}

// bestDraft tries each place for the weights with each for the totals.
func (v *view) bestDraft() *draft {
	v.findSettings()
	v.candidates = v.weightings()
	var drafts []*draft
	for _, totals := range v.totalsLines() {
		for _, w := range filter(v.candidates, func(w weighting) bool { return totals != nil || w.firmness >= noWeights }) {
			d := v.draft(w, totals)
			if drafts = append(drafts, d); w.firmness == noWeights && w.Name == "" {
				d.addNearby()
				for _, nearby := range d.weights.others {
					drafts = append(drafts, v.draft(nearby, totals))
				}
			}
		}
	}
	return slices.MaxFunc(drafts, func(a, b *draft) int { return slices.Compare(a.merits(), b.merits()) })
}

// merits are the tests that choose among the drafts of a view, the weightiest first.
// Of several totals they favour the weighted ones, right or wrong: to take
// whichever add up would hide the very mistakes that are looked for.
func (d *draft) merits() []int {
	l, fit := d.totals, d.formula.fit
	hasTotals := l != nil
	return []int{
		flag(d.weightsHold() && (!hasTotals || d.totalsHold())),
		flag(d.weights.firmness == stated),
		flag(hasTotals && !d.ignoresWeights()),
		flag(hasTotals && l.IsWeighted() && !l.repeats && l.is(label.Totals)),
		flag(fit.addsUp()),
		flag(hasTotals && !l.Says(label.Rescaled)),
		fit.points() * flag(fit.addsUp()),
		int(d.weights.firmness),
		flag(hasTotals) + flag(hasTotals && l.isSum()),
	}
}

// signs are the tests that choose between the layouts, the weightiest first.
func (d *draft) signs() []int {
	corner, weighted, fit := d.cornerAgrees(), d.weights.firmness >= declared, d.formula.fit
	// A mean of the alternatives is as common as one of the scores.
	isMean := d.totals != nil && !weighted && d.totals.Says(label.Rescaled)
	isStated := some(d.along, func(l *line) bool { return l.isStated(aCriterion | aMust) })
	return []int{
		flag(d.statesAlternatives) + flag(d.weights.firmness == stated && d.weights.exists()) + flag(isStated),
		flag(d.isDirected()),
		flag(corner && weighted && d.weightsAtEdge()),
		flag(fit.isProof() && (weighted || fit.right == fit.telling) && len(d.criteria) > 1 && !isMean),
		flag(weighted && (d.weights.line == nil || d.weightsAreShares())),
		flag(weighted && d.totals != nil),
		flag(corner || weighted && d.weightsAtEdge()),
		flag(d.totals != nil),
		flag(d.weights.firmness == likely || weighted && !d.weightsAtEdge()),
		flag(!corner && d.cornerLeans()) + flag(d.hasDatum()),
	}
}

// hasDatum reports an alternative that is called the baseline, and scores nothing.
func (d *draft) hasDatum() bool {
	return some(sample(d.alternatives), func(a alternative) bool { return a.Mentions(label.Baseline) && every(a.scores, addsNothing) })
}

// firmSigns is how many of the signs leave no doubt.
const firmSigns = 6

// cornerLeans reports whether the first heading is for what the rows of v are.
func (v *view) cornerLeans() bool {
	if v.layout == inColumns {
		return v.corner.NamesAlternatives()
	}
	return v.corner.NamesCriteria() || v.ticks && v.corner.Says(label.Topic)
}

// cornerAgrees is cornerLeans, but false for "Criteria \ Option", which may be meant either way.
func (v *view) cornerAgrees() bool {
	saysBoth := v.corner.Says(label.Criterion|label.Aspect) && v.corner.Says(label.Alternative)
	return v.cornerLeans() && !saysBoth
}

// choose returns the best draft of either layout.
func (s *namedGrid) choose(near *surroundings) *draft {
	if s.given {
		return s.givenDraft(near)
	}
	d, other := s.view(inRows, near).bestDraft(), s.view(inColumns, near).bestDraft()
	order := slices.Compare(d.signs(), other.signs())
	if order < 0 {
		d, other = other, d
	}
	// The option applies to a whole document, so it gives way to a table that is doubly clear.
	switch given := s.stated.Layout; {
	case given == other.layout && d.cornerAgrees() && d.weights.firmness >= declared:
		d.note("The layout option was not applied: both the first heading and the weights say otherwise.")
	case given == other.layout:
		return other
	case given != "":
	case d.refuseOtherScore():
	case d.mayBeOtherScore() && other.refuseOtherScore():
		return other
	case order == 0:
		if d.certainty() == noMatrix {
			d, other = other, d
		}
		const reason = "the criteria could be the rows or the columns"
		d.refuse(s.grid.Header[0], deliberate.CodeAmbiguous, reason+`; head the names "Criterion" or "Option", or set layout to criteria-in-rows or criteria-in-columns`)
		d.Doubts = []Doubt{{At: s.grid.Header[0], Reason: reason, Taken: Statement{Layout: d.layout}, Rival: &Statement{Layout: other.layout}}}
	case slices.Max(d.signs()[:firmSigns]) == 0, d.ignoresWeights():
		d.doubtLayout(other)
	}
	return d
}

// doubtLayout knows that things have a weight too, and that totals may be in the other direction.
func (d *draft) doubtLayout(other *draft) {
	taken, rival := Statement{Layout: d.layout}, &Statement{Layout: other.layout}
	switch l := d.weights.line; {
	case d.mayBeMasses():
		d.doubt(l.heading, l.String()+" could be the weights, or one of the criteria", taken, rival)
	case d.totals == nil && other.totals != nil && d.weights.firmness < declared:
		d.doubt(other.totals.heading, other.totals.String()+" could be the totals", taken, rival)
	}
}

// mayBeMasses reports a column "Weight" where nothing says that the rows are criteria, and not things.
func (d *draft) mayBeMasses() bool {
	headsCriteria := d.corner.name == "" || d.corner.Says(label.Criterion|label.Aspect|label.Topic|label.Group|label.Priority)
	isBurden := func(l *line) bool { return l.Says(label.Burden) }
	listsCriteria := some(d.along, isBurden) && !some(d.across, isBurden)
	l := d.weights.line
	return l != nil && !l.isRow && l.IsWeight() && !headsCriteria && !listsCriteria && !d.weightsAreShares() && !d.pugh
}

func (d *draft) refuse(at *grid.Cell, code deliberate.Code, message string) {
	d.Refusal = cmp.Or(d.Refusal, &grid.Flaw{Line: at.Line, Column: at.Column, Code: code, Message: message})
}
