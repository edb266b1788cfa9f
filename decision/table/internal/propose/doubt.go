package propose

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/deliberate/deliberate/decision/table/internal/grid"
	"github.com/deliberate/deliberate/decision/table/internal/label"
	"github.com/deliberate/deliberate/internal/lazy"
	"github.com/deliberate/deliberate/internal/prose"
)

func (d *draft) doubt(at *grid.Cell, reason string, taken Statement, rival *Statement) {
	d.Doubts = append(d.Doubts, Doubt{At: at, Reason: reason, Taken: taken, Rival: rival})
}

// doubtUnless is doubt where no rival can be stated. It spares a verdict for any of leaders.
func (d *draft) doubtUnless(leaders []alternative, at *grid.Cell, reason string, taken Statement) {
	d.Doubts = append(d.Doubts, Doubt{At: at, Reason: reason, Taken: taken, Leaders: each(leaders, alternative.title)})
}

// doubtLines goes through the lines that could have been given another role.
func (d *draft) doubtLines() {
	d.doubtAlternatives()
	d.doubtRaters()
	d.doubtFloors()
	d.doubtCriteria()
	d.doubtTotals()
	d.copyDoubts()
	leftOut := filter(d.along, func(l *line) bool { return !d.used[l] && !l.isStated(ignored) })
	for _, l := range sample(leftOut) {
		d.doubtLeftOut(l)
	}
	if len(leftOut) > mostSampled {
		l := leftOut[mostSampled]
		d.doubt(l.heading, "so many lines are left out that those from "+l.String()+" on were not looked into; delete them", l.asIgnored(), nil)
	}
}

func (d *draft) doubtAlternatives() {
	for _, l := range sample(d.doubted) {
		others := filter(d.alternatives, func(a alternative) bool { return a.line != l })
		with, without := Statement{Alternatives: append(each(others, alternative.title), l.id())}, l.asIgnored()
		if len(others) == len(d.alternatives) {
			with, without = without, with
		}
		d.doubt(l.heading, l.String()+" may or may not be an alternative", with, &without)
	}
}

// copyDoubts takes those that the formulas leave, unless the line is stated.
func (d *draft) copyDoubts() {
	if len(d.grid.Doubts) == 0 {
		return
	}
	lines := map[*grid.Cell]*line{}
	for _, l := range d.lines() {
		lines[l.heading] = l
	}
	for _, doubt := range d.grid.Doubts {
		switch l := lines[doubt.Heading]; {
		case l == nil, l.stated != 0, !l.isRow && d.statesAlternatives:
		case doubt.Leader != "":
			d.doubtUnless(filter(d.alternatives, func(a alternative) bool { return a.name == doubt.Leader }), l.heading, l.String()+doubt.Reason, l.asIgnored())
		default:
			d.doubt(l.heading, l.String()+doubt.Reason, either(l.isRow, l.asCriterion(), Statement{Alternatives: each(d.alternatives, alternative.title)}), new(l.asIgnored()))
		}
	}
}

// doubtRaters is for names such as "Oak (Parks)" and "Oak (Roads)", where each thing comes with the same endings.
func (d *draft) doubtRaters() {
	cut := func(a alternative) (thing, ending string) {
		name := a.title()
		at := strings.LastIndex(name, "(")
		if at < 0 {
			at = max(strings.LastIndex(name, " "), 0)
		}
		return strings.TrimSpace(name[:at]), name[at:]
	}
	things, endings := map[string]float64{}, map[string]bool{}
	for _, a := range sample(d.alternatives) {
		thing, ending := cut(a)
		things[thing], endings[ending] = 0, true
	}
	if len(things) < 2 || len(endings) < 2 || len(things)*len(endings) != len(d.alternatives) || d.statesAlternatives {
		return
	}
	sums, _ := d.addUp(d.shares)
	for j, sum := range sums {
		thing, _ := cut(d.alternatives[j])
		things[thing] += sum
	}
	leaders := d.leadersBy(func(a alternative) float64 { thing, _ := cut(a); return things[thing] })
	d.doubtUnless(leaders, d.alternatives[0].heading, `the names come in sets, which may be several people's scores of one thing; give those a "Rater" column`,
		Statement{Alternatives: each(d.alternatives, alternative.title)})
}

var (
	// floor takes a figure that is too little itself after one of its first two groups, as in "scores a 1".
	floor     = lazy.Regexp(`(?i)(?:\b(?:below|under|(?:less|lower) than|at least|minimum(?: \pL+){0,2}|(scor\pL+|rated)(?: of| an?)?)|[<≥]|(≤|<=)|>=) ?(\d+(?:\.\d+)?)\b`)
	rulingOut = lazy.Regexp(`(?i)\b(?:must|reject|eliminat|disqualif|exclud|veto|(?:rule|knock)\pL*[ -](?:\pL+ ){0,2}out)`)
)

// doubtFloors is for the least that an alternative has to score, in a line such as "Minimum" or in a sentence.
func (d *draft) doubtFloors() {
	ask := func(at *grid.Cell, what string, taken Statement, criteria []*line, passes func(c *line, score float64) bool) {
		admitted := filter(d.alternatives, func(a alternative) bool {
			return every(criteria, func(c *line) bool { return !c.at(a.line).Is(Numeric) || passes(c, c.at(a.line).rough()) })
		})
		if len(admitted) < len(d.alternatives) {
			d.doubtUnless(admitted, at, what+" may rule out what scores too little; write that as a must", taken)
		}
	}
	for _, l := range sample(d.across) {
		if l.Is(label.Floor, label.Score|label.Must) && l.isScored() && l.stated == 0 && !d.hasTotal(l) {
			ask(l.heading, l.String(), l.asIgnored(), d.criteria, func(c *line, score float64) bool { return score >= c.at(l).rough() })
		}
	}
	for _, l := range filter(d.near.text, func(l *grid.Cell) bool { return rulingOut().MatchString(l.Text) }) {
		id := fmt.Sprint("line ", l.Line)
		if d.known[id] |= ignored; d.roles[id]&ignored != 0 {
			d.Statement.Ignore = append(d.Statement.Ignore, id)
			continue
		}
		for _, sentence := range filter(strings.Split(l.Text, ". "), rulingOut().MatchString) {
			if found := floor().FindStringSubmatch(sentence); found != nil && d.derive(l, found[3]).rough() <= d.scores.top() {
				least, mayMeet, named := d.derive(l, found[3]).rough(), found[1]+found[2] == "", filter(d.criteria, namedIn(sentence))
				ask(l, prose.Quote(sentence), Statement{Ignore: []string{id}}, either(len(named) > 0, named, d.criteria),
					func(_ *line, score float64) bool { return score > least || score == least && mayMeet })
			}
		}
	}
}

// doubtCriteria knows that a line with scores like the others' may still be made of them, or count the rows.
func (d *draft) doubtCriteria() {
	for i, l := range d.criteria {
		isOverall := !d.weights.exists() && l.Says(label.Summary|label.Sum) && l.MayBeTotal()
		switch own := d.Criteria[i].Scores; {
		case l.stated != 0, d.formula.fit.addsUp():
		case l.sumsUp() && d.hasWeight(l), isOverall:
			d.doubt(l.heading, l.String()+" may sum up other criteria", l.asCriterion(), new(l.asIgnored()))
		case i == 0 && !l.isRow && !d.hasWeight(l) && own.areRanks() && own.ascend():
			d.doubt(l.heading, l.String()+" may only number the rows", l.asCriterion(), new(l.asIgnored()))
		}
	}
}

func (d *draft) doubtTotals() {
	f, l := d.formula, d.totals
	if l == nil || f.fit.right == f.fit.telling {
		return
	}
	if d.hasWeight(l) && !isWhole(d.weights.of(l).rough()) && !f.printed.isUnlike(d.scores) {
		d.doubt(l.heading, l.String()+" may be a criterion", l.asIgnored(), new(l.asCriterion()))
	}
	// A spreadsheet makes no slips in adding up, so it may count in a way that was not understood.
	computed := each(f.printed, func(c Cell) Cell { return either(c.Computed, c, Cell{}) })
	if fit := fitOf(computed, either(f.Plain, d.plainSums, d.sums), f.divisor); fit.right < fit.telling && d.weights.firmness != stated {
		leaders := d.leadersBy(func(a alternative) float64 { return d.totalOf(a).rough() })
		d.doubtUnless(leaders, l.heading, "the formulas of "+l.String()+" are not the weights times the scores, and put "+grid.Quoted(each(leaders, alternative.title))+
			" first; mend them or any number that is stored as text, or state what they reverse or skip", l.asIgnored())
	}
}

// leadersBy returns the alternatives that have the highest value.
func (d *draft) leadersBy(value func(alternative) float64) []alternative {
	top := slices.Max(each(d.alternatives, value))
	return filter(d.alternatives, func(a alternative) bool { return value(a) == top })
}

// doubtLeftOut is for a line that says something of each alternative, and counts for nothing.
func (d *draft) doubtLeftOut(l *line) {
	own := l.over(d.linesOfAlternatives())
	admitted := filter(d.alternatives, func(a alternative) bool { return own.of(Text) == 0 || !label.Disqualifies(l.at(a.line).Text) })
	switch {
	case own.mostly(Answer) && !recordsChoice(l):
		d.doubt(l.heading, l.String()+" has answers but no weight, and may be a must (where no is the pass, name it under lowerIsBetter too)",
			l.asIgnored(), new(either(label.Disqualifies(l.name), l.asReversedMust(), l.asMust())))
	case own.mostly(Numeric) && d.hasLimit(l, own):
		d.doubt(l.heading, l.String()+" has no weight, and may be held against a limit; write it as pass and fail", l.asIgnored(), nil)
	case d.totals != nil && l.index > d.totals.index && !l.Says(label.Rank):
		d.doubtLaterLine(l)
	}
	if len(admitted) < len(d.alternatives) {
		d.doubtUnless(admitted, l.heading, l.String()+" rules an alternative out; write that as a must", l.asIgnored())
	}
}

var figures = lazy.Regexp(`\d+(?:[., ]\d{3}\b|[.,]\d+)*k?`)

// hasLimit reports whether words stand for the weight of l, or its name or the text has a figure
// that parts its values. One that is small enough for a score counts only in a bound on l.
func (d *draft) hasLimit(l *line, own Cells) bool {
	parts := func(text string) bool {
		isBound := namedIn(text)(l) && (strings.ContainsAny(text, "≤≥<>") || label.ParseText(text).Mentions(label.Must|label.Bound))
		return some(figures().FindAllString(text, -1), func(found string) bool {
			digits, thousands := strings.CutSuffix(found, "k")
			limit := d.derive(l.heading, digits).rough() * either[float64](thousands, 1000, 1)
			isQuoted := some(own, func(c Cell) bool { return c.rough() == limit })
			return own.bounds().holds(bounds{limit, limit}) && (isBound || limit > topMark && !isQuoted)
		})
	}
	isTold := parts(l.name) || some(d.near.text, func(c *grid.Cell) bool { return parts(c.Text) })
	return l.is(label.Name, label.Measurements) && !l.MayBeTotal() && (d.weights.of(l).Is(Text) || isTold)
}

// doubtLaterLine is for a line after the totals that could put another alternative first: a
// later total such as "Final score" or, where none follows, a bonus or a penalty for some.
func (d *draft) doubtLaterLine(l *line) {
	var signs []float64 // with which it may count
	total := func(a alternative) float64 { return d.totalOf(a).rough() }
	switch own := l.over(d.linesOfAlternatives()); {
	case d.isLaterTotal(l):
		signs, total = []float64{1}, func(alternative) float64 { return 0 }
	case !own.all(Rating | Absent), l.isBookkeeping(), l.sumsUp(), l.Says(label.Change), some(sample(d.along[slices.Index(d.along, l):]), d.isLaterTotal):
	case own.of(signed) > 0:
		signs = []float64{1}
	case own.of(Zero|Absent) > 0:
		signs = []float64{1, -1}
	}
	for _, sign := range signs {
		leaders := d.leadersBy(func(a alternative) float64 { return total(a) + sign*a.valueIn(l) })
		if !some(leaders, func(a alternative) bool { return d.totalOf(a).rough() == d.formula.printed.top() }) {
			d.doubtUnless(leaders, l.heading, l.String()+" puts "+prose.Quote(leaders[0].title())+" first; give what it adds a weight and scores", l.asIgnored())
			return
		}
	}
}

// valueIn returns the number that l has for a, under its scores or its weighted scores.
func (a alternative) valueIn(l *line) float64 {
	return l.over([]*line{a.line, cmp.Or(a.products, a.line)}).first(Numeric).rough()
}

// isLaterTotal reports whether l is called a total or follows from the totals, and is no plain sum of the scores.
func (d *draft) isLaterTotal(l *line) bool {
	alternatives := sample(d.alternatives)
	between := filter(sample(d.along), func(c *line) bool { return d.totals.index < c.index && c.index < l.index })
	isAdjusted := every(alternatives, func(a alternative) bool { // by a little, or by the lines between
		later, total := a.valueIn(l), d.totalOf(a).rough()
		return resembles(later, total) || same(math.Abs(later-total), math.Abs(a.over(between).sum()))
	})
	isKept := some(alternatives, func(a alternative) bool { return a.valueIn(l) > topRating && a.valueIn(l) == d.totalOf(a).rough() })
	isCalledSo := l.is(label.Totals) || l.Says(label.Summary|label.Sum) && !l.Says(label.Burden) || l.MayBeTotal() && len(between) > 0
	isRaw := l.IsRaw() || d.weights.exists() && fitOf(l.over(d.linesOfAlternatives()), d.plainSums, 1).isProof()
	return (isCalledSo || isAdjusted || isKept) && !isRaw
}

// doubtWeights is for weights that no totals confirm.
func (d *draft) doubtWeights() {
	w, taken := d.weights, Statement{Weights: cmp.Or(d.weights.Name, noneName)}
	wholes := w.sum(d.criteria) / 100
	tops := d.unevenTops()
	switch told := cmp.Or(d.weightsInWords(), d.near.tellingWeights(d.criteria)); {
	case d.formula.fit.addsUp(), w.firmness == stated:
	case !w.exists() && told != nil && len(w.others) == 0:
		d.doubtUnless(d.unbeaten(), told, prose.Quote(told.Name())+` speaks of weights that could not be read; give them as numbers, under "Weight"`, taken)
	case w.Percent && d.groups == nil && wholes >= 2 && same(wholes, math.Round(wholes)):
		d.doubtUnless(d.unbeaten(), d.corner.heading, "the weights add up to "+trim(100*wholes)+`%, so they may count within groups; name those under "Category"`, taken)
	case w.line != nil && w.line.Says(label.Priority) && !w.line.IsWeight() && w.Weights.areRanks():
		d.doubt(w.line.heading, w.Where+" could be an order, in which 1 counts most; write weights in its place", taken, nil)
	case tops != nil && !d.formula.Plain:
		d.doubtUnless(d.unbeaten(), tops.heading, tops.String()+` gives each criterion a scale of its own; write the scores as in "4/10", on one scale`, tops.asIgnored())
	case w.Relative && d.totals != nil:
		d.doubt(d.totals.heading, "the totals do not show that the weights count within each group", taken, nil)
	case w.exists() && !d.formula.Plain && (d.lookLikePoints() || !d.given && !d.scores.areRound() && d.lookWeighted()):
		d.doubt(d.corner.heading, "the scores could be points that hold their weights already", taken, &Statement{Weights: noneName})
	}
}

// unevenTops returns a line such as "Out of" that is left out, though it differs from the weights and between the criteria, or nil.
func (d *draft) unevenTops() *line {
	return find(d.across, func(l *line) bool {
		if !d.weights.exists() || !l.is(label.Ceilings) || d.used[l] || l.stated != 0 {
			return false
		}
		own := l.over(d.criteria)
		return own.all(Bare) && own.bounds().low < own.top() && !isProportional(each(own, Cell.rough), sample(d.shares))
	})
}

// weightsInWords returns the heading of a line such as "Priority" that tells the criteria apart by words, or nil.
func (d *draft) weightsInWords() *grid.Cell {
	for _, l := range d.across {
		isHeaded := l.headsWeights() || l.Says(label.Priority) && l.IsWord()
		if own := l.over(d.criteria); isHeaded && !l.isStated(ignored) && own.mostly(Word) && some(own, func(c Cell) bool { return c.Text != own[0].Text }) {
			return l.heading
		}
	}
	return nil
}

// unbeaten returns the alternatives that have the top rating on every criterion, and so win under any weights.
func (d *draft) unbeaten() (leaders []alternative) {
	tops := each(d.Criteria, func(c Criterion) float64 { return either(isCost(c) || c.Measured, math.NaN(), c.Scores.bounds().high) })
	for j, a := range d.alternatives {
		if slices.EqualFunc(d.Criteria, tops, func(c Criterion, top float64) bool { return c.Scores[j].rough() == top }) {
			leaders = append(leaders, a)
		}
	}
	return leaders
}
