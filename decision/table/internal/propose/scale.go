package propose

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/shopspring/decimal"

	"github.com/deliberate/deliberate"
	"github.com/deliberate/deliberate/decision/scorecard"
	"github.com/deliberate/deliberate/decision/table/internal/grid"
	"github.com/deliberate/deliberate/decision/table/internal/label"
	"github.com/deliberate/deliberate/internal/lazy"
	"github.com/deliberate/deliberate/internal/prose"
)

// bounds are the ends of a scale, or the lowest and the highest of some scores.
type bounds struct{ low, high float64 }

var nothing = bounds{math.Inf(1), math.Inf(-1)}

func (b bounds) with(other bounds) bounds {
	return bounds{min(b.low, other.low), max(b.high, other.high)}
}

func (b bounds) holds(other bounds) bool { return b.with(other) == b }

func (s Cells) bounds() bounds {
	b := nothing
	for _, c := range s {
		if c.Is(Span) {
			b = b.with(bounds{c.rough(), c.Value.Upper.rough})
		} else if c.Value != nil {
			b = b.with(bounds{c.rough(), c.rough()})
		}
	}
	return b
}

// areRanks reports whether s is 1, 2, 3 and so on, in any order.
func (s Cells) areRanks() bool {
	seen := map[float64]bool{}
	for _, c := range s {
		seen[c.rough()] = true
	}
	return len(s) > 2 && len(seen) == len(s) && s.of(pointed) == 0 && s.bounds() == bounds{1, float64(len(s))}
}

func (s Cells) ascend() bool {
	return slices.IsSortedFunc(s, func(a, b Cell) int { return cmp.Compare(a.rough(), b.rough()) })
}

// settleScale tells measurements from ratings, gives the ratings their scale, and
// each criterion its direction. The raters of a table share all three.
func settleScale(raters []*draft) {
	raters = filter(raters, func(d *draft) bool { return len(d.Criteria) > 0 })
	if len(raters) == 0 {
		return
	}
	spans := map[string]bounds{} // by criterion
	for _, d := range raters {
		for _, c := range d.Criteria {
			b, ok := spans[prose.Fold(c.Name.Text)]
			spans[prose.Fold(c.Name.Text)] = either(ok, b, nothing).with(c.Scores.bounds())
		}
	}
	first, rated := raters[0], nothing
	written := first.writtenScale(spans)
	told := written
	if s := first.stated.Scale; s != nil {
		told = bounds{s.Min.InexactFloat64(), s.Max.InexactFloat64()}
	}
	for _, d := range raters {
		d.direct()
		rated = rated.with(d.measure(spans, told))
	}
	scale, inferred := first.inferScale(rated)
	if told != nothing && told.holds(rated) {
		scale, inferred = told, false
	}
	for _, d := range raters {
		if d.Scale = d.stated.Scale; d.Scale == nil && some(d.Criteria, func(c Criterion) bool { return !c.Measured }) {
			d.Scale, d.ScaleInferred = &scorecard.Scale{Min: decimal.NewFromFloat(scale.low), Max: decimal.NewFromFloat(scale.high)}, inferred
		}
		d.Statement.Scale = d.Scale
		d.doubtDirections(written != nothing)
		d.doubtWeights()
	}
}

const end = `([+−-]?\d+)(?: ?\([^()]*\))?`

var (
	fromTo  = lazy.Regexp(`(?:^|[^\d.])` + end + ` ?(?:[–—-]|to|\.\.|…|bis|à) ?` + end + `(?:$|[^\d%.]|\.$)`)
	upTo    = lazy.Regexp(`(?i)(?:out of|max(?:imum|\.)?(?: score| rating)?(?: is| of|:| =)?) (\d{1,4})\b|\b(\d{1,4})[- ]point|\(/ ?(\d{1,4})\)`)
	inWords = strings.NewReplacer("five-point", "5-point", "ten-point", "10-point", "out of five", "out of 5", "out of ten", "out of 10")
	clause  = lazy.Regexp(`\. |;|, (?:and )?(?:\pL+ ){0,2}(?i:weight|scor)`)
	scales  = lazy.Regexp(`(?i)\b(?:scale|scor(?:e|ed|es|ing)|rat(?:ed|ings?)|marks|skala|échelle|escala|bewertung|punkte)\b`)
)

// scaleIn returns the scale that text states, as "1 to 5" and "out of 10" do.
func scaleIn(text string) bounds {
	if text = inWords.Replace(text); !strings.ContainsAny(text, "0123456789") {
		return nothing
	}
	number := func(digits string) float64 {
		d, _ := decimal.NewFromString(strings.Replace(digits, "−", "-", 1)) // it has matched
		return d.InexactFloat64()
	}
	if found := fromTo().FindStringSubmatch(text); found != nil && number(found[1]) <= 1 && number(found[1]) < number(found[2]) && len(found[1]+found[2]) < 10 {
		return bounds{number(found[1]), number(found[2])}
	}
	if found := upTo().FindStringSubmatch(text); found != nil && number(found[1]+found[2]+found[3]) > 0 {
		return bounds{0, number(found[1] + found[2] + found[3])}
	}
	return nothing
}

// writtenScale returns the scale that a denominator, a heading or the text states.
// One in the text may be about something else, so it has to suit half of the criteria.
func (d *draft) writtenScale(spans map[string]bounds) bounds {
	for _, c := range d.Criteria {
		if n := c.Scores.first(Fraction).Value; n != nil && !d.isDirected() && n.Upper.rough > 0 {
			return bounds{0, n.Upper.rough}
		}
	}
	texts := []string{d.corner.name, d.alternatives[0].heading.Group}
	for _, l := range sample(slices.Concat(d.linesOfAlternatives(), d.criteria)) {
		if inner := brackets().FindString(l.heading.Text); l.named.Weight == "" || strings.Contains(inner, ",") || !strings.Contains(inner, l.named.Weight) {
			texts = append(texts, inner)
		}
	}
	for _, l := range d.near.text {
		texts = append(texts, filter(clause().Split(l.Text, -1), func(text string) bool {
			return scales().MatchString(l.Text) && !label.ParseText(text).Says(label.Weight|label.Sum|label.Importance) && (scales().MatchString(text) || len(text) < 40)
		})...)
	}
	for _, text := range texts {
		told, held, top := scaleIn(text), 0, 0.0
		for _, b := range spans {
			if told.holds(b) {
				held, top = held+1, max(top, b.high)
			}
		}
		if told != nothing && 3*held >= len(spans) && (told.high <= topRating || top > topRating) {
			return told
		}
	}
	return nothing
}

// inferScale returns the scale that the sizes or the marks of the ratings suggest.
func (d *draft) inferScale(rated bounds) (scale bounds, inferred bool) {
	if rated == nothing { // every score is unknown
		rated = bounds{}
	}
	size, top := max(-rated.low, rated.high), usualTop(rated.high)
	switch {
	case d.pugh:
		return bounds{-2, 2}, false
	case d.Ticks:
		return bounds{0, 1}, false
	case d.scores.all(graded | Absent):
		for _, number := range d.near.legend(false) {
			rated = rated.with(Cells{d.derive(d.corner.heading, number)}.bounds())
		}
		if rated.low < rated.high && rated.high <= top && len(d.near.legend(false)) > 1 {
			return rated, false
		}
	}
	if rated.low < 0 {
		return bounds{-size, size}, true
	}
	return bounds{float64(flag(rated.low >= 1 && top > 1)), top}, true
}

// The parts of a sentence that says which end of a scale is the good one.
const (
	low    = `\b(?:low(?:er|est)?|small(?:er|est)|fewe(?:r|st)|least)`
	high   = `\b(?:high(?:er|est)?|larger|bigger|more)`
	figure = `(?: \pL+)? (?:scores?|totals?|ratings?|numbers?|points|sums?)\b`
	good   = `\b(?:better|best|excellent|(?:very )?good|sehr gut|first|prefer\pL*|wins?|winner|favou?r\pL*|cho(?:ose|sen))\b`
	bad    = `\b(?:very )?(?:wors[et]|poor|bad|severe|serious|catastrophic)\b`

	lowAbroad    = `(?:\b(?:weniger|niedrig|kleiner|geringer|moins|plus (?:bas|faible|petit)|men(?:os?|or)\b|más baj|mais baix|più bass|minor[ei]|lager|niższ|mniej)|меньше|ниже|越[低小少]|低い|小さい|少ない|낮을|적을)`
	betterAbroad = `(?:besser|gewinnt|mieux|meilleur|l.emporte|gagne|mejor|gana|melhor|meglio|miglior|beter|lepiej|lepsz|лучше|越好|良い|よい|좋)`
	means        = ` ?(?:[=:(–—-]|is|being|means) ?(?:the )?`
)

var (
	// allLower says of every score that lower is better, and inverted may say so of some.
	allLower = lazy.Regexp(`(?i)^\W*(?:(?:all |the )?(?:scores?|ratings?|values|scale|scoring|note)\b[^.]*?\W)?(?:a )?low(?:er|est)(?: scores?| ratings?| totals?| numbers?| values?)? (?:(?:is|are|=) (?:the )?(?:better|best)|wins?)(?: (?:for|on|in) (?:all|every|each)\b[\pL ]*| throughout| everywhere)?\W*$`)
	inverted = lazy.Regexp(`(?i)` + strings.Join([]string{
		`(?:(?:^|\()1 |(?:^|[^\pL\d.+−–-])1` + means + `)` + good, `\b(?:[3-9]|10)` + means + bad,
		low + `(?: \pL+)? (?:(?:is|are|=) (?:the )?(?:better|best|good)|wins?)\b`, low + figure + `[^,]*` + good, good + `[^,]*` + low + figure, high + figure + `[^,]*` + bad,
		high + `.* better\b.*\b(?:except|apart from|but not)\b`, `\b(?:penalty|demerit) (?:points|scores)\b`,
		`\b(?:flip|invert|reverse|subtract) (?:them|it|th[eo]se|the(?:ir)? (?:score|rating)s?)\b|\bcounts? against\b`, lowAbroad + `[^,.]{0,24}` + betterAbroad,
	}, "|"))
	notScores = lazy.Regexp(`(?i)\b(?:priority|importance|weights|tier|phase|step)\b|^rank\b|\b0 ?[=:(]|-1\b|\b0(?:\.0)? ?(?:[–-]|to) ?1\b`)
	fromLow   = lazy.Regexp(`(?i)(?:^|[^\d.])[01]` + means + `(?:very )?low\b`)
	lowEnd    = lazy.Regexp(`(?i)\b[01] ?[=:] ?\pL`)
	goodEnd   = lazy.Regexp(`(?i)\b(?:[3-9]|10)` + means + `(?:` + good + `|` + low + `)`)
	lowToHigh = lazy.Regexp(`(?i)\b(?:low|medium|moderate|high)\b`)
)

// direct gives each criterion the direction that the user, its line, its name or the text gives it.
func (d *draft) direct() {
	saysLower := func(l *line) bool {
		return l != nil && label.DirectionIn(l.name+" "+l.heading.Group) == deliberate.DirectionCost
	}
	areAllLower := some(d.remarks(), func(l *grid.Cell) bool { return allLower().MatchString(l.Text) }) ||
		some([]*line{d.corner, d.totals}, saysLower) || every(sample(d.linesOfAlternatives()), saysLower)
	for i, l := range d.criteria {
		c := &d.Criteria[i]
		if c.Direction = label.DirectionIn(l.name); c.Goal.Is(Text) {
			c.Direction = label.Parse(c.Goal.Text).Direction()
		}
		switch {
		case l.isStated(lowerIsBetter):
			c.Direction, c.Goal = deliberate.DirectionCost, Cell{}
			d.Statement.LowerIsBetter = append(d.Statement.LowerIsBetter, l.id())
		case l.isStated(higherIsBetter):
			c.Direction, c.Goal = deliberate.DirectionBenefit, Cell{}
			d.Statement.HigherIsBetter = append(d.Statement.HigherIsBetter, l.id())
		case c.Direction == "" && areAllLower:
			c.Direction = deliberate.DirectionCost
		}
	}
}

// remarks returns the first heading, the text nearby and any table of what the scores mean, which may speak of them all.
func (d *draft) remarks() []*grid.Cell {
	all := append([]*grid.Cell{d.corner.heading}, d.near.text...)
	for _, s := range filter(d.near.tables(), func(s *namedGrid) bool {
		return label.Parse(s.grid.Header[0].Text).IsScore() && s.grid.Sheet == d.grid.Sheet
	}) {
		for _, row := range s.grid.Rows {
			all = append(all, grid.Text(row[0].Text+" = "+row[1].Text, row[0].Line, row[0].Column))
		}
	}
	return all
}

func isCost(c Criterion) bool { return c.Direction == deliberate.DirectionCost }

// showsCounting reports whether the totals or the formulas show how the scores were counted.
func (d *draft) showsCounting() bool { return d.fixed || d.Formula.Plain || d.formula.fit.addsUp() }

// measure marks the criteria whose values are no ratings, and returns the bounds of the others.
func (d *draft) measure(spans map[string]bounds, told bounds) bounds {
	spanOf := func(c Criterion) bounds { return spans[prose.Fold(c.Name.Text)] }
	hasUnits := func(c Criterion) bool { return sample(c.Scores).mostly(united) }
	// The plain criteria set the scale that the others are held against.
	plain := filter(sample(d.Criteria), func(c Criterion) bool { return !hasUnits(c) && !label.HasUnit(c.Name.Text) })
	if undirected := filter(plain, func(c Criterion) bool { return c.Direction == "" }); len(undirected) > 0 {
		plain = undirected
	}
	scale := told
	if small := count(plain, func(c Criterion) bool { return spanOf(c).high <= topRating }); told == nothing && len(plain) > 0 {
		scale = bounds{math.Inf(-1), either[float64](2*small >= len(plain), topRating, topMark)}
	}
	// What is likely a measurement has to fit the very scale of the others.
	strict, top := scale, 0.0
	for _, c := range plain {
		top = max(top, spanOf(c).high)
	}
	if told == nothing {
		strict.high = min(scale.high, max(usualTop(top), 5))
	}
	rated := nothing
	for i, l := range d.criteria {
		c := &d.Criteria[i]
		own, hasRange := scaleIn(brackets().FindString(l.heading.Text)), c.Worst.Is(Numeric) || c.Best.Is(Numeric)
		switch {
		case hasRange, d.directions != nil:
			c.Measured = true
		case d.showsCounting() && (!hasUnits(*c) || !l.isStated(aCriterion)):
		case own != nothing && own != told && own.holds(spanOf(*c)) && told != nothing && l.named.Weight == "": // a scale of its own
			c.Measured, c.Worst, c.Best = true, d.derive(c.Name.At, trim(own.low)), d.derive(c.Name.At, trim(own.high))
			if isCost(*c) {
				c.Worst, c.Best = c.Best, c.Worst
			}
		default:
			isLikely := isCost(*c) || label.HasUnit(l.name)
			c.Measured = hasUnits(*c) || !scale.holds(spanOf(*c)) || isLikely && !strict.holds(spanOf(*c))
			d.Unsummed = d.Unsummed || hasUnits(*c) && d.totals == nil
		}
		if !c.Measured {
			rated = rated.with(spanOf(*c))
		}
		if !d.showsCounting() && (c.Measured || d.witness == nil) || d.grid.Semicolons && d.witness == nil {
			c.Scores.doubtPoints()
		}
	}
	return rated
}

// doubtDirections finds the criteria on which more may not be better.
func (d *draft) doubtDirections(hasScale bool) {
	var open []string
	legendStartsLow := some(d.near.text, startsLow)
	notes := filter(d.across, func(l *line) bool { return !d.used[l] && !l.isStated(ignored) && l.own.of(Text) > 0 })
	for i, l := range d.criteria {
		c, reason, said := &d.Criteria[i], "", notesOn(l, sample(notes))
		hasUnit := label.HasUnit(l.name) || some(said, label.IsUnit)
		switch own := c.Scores; {
		case d.showsCounting() && isCost(*c) && !l.isStated(aCriterion) && !every(d.Criteria, isCost):
			c.Direction = ""
			d.note("The printed totals count a higher score for %s as better, so its scores were reversed already and are left so.", prose.Quote(c.Name.Text))
		case c.Direction != "", c.Worst.Is(Numeric), c.Goal.Cell != nil, d.pugh:
		case d.showsCounting():
			open = append(open, l.id())
		case c.Measured, hasUnit && !hasScale && !d.ticks && own.of(graded|Fraction) == 0:
			reason = " is a measurement, and nothing says whether more is better"
		case some(said, saysLowIsGood), (len(l.Words()) > 2 || strings.ContainsAny(l.name, "(（")) && saysLowIsGood(l.name):
			reason = " is said to be better when low"
		case l.Mentions(label.Rank):
			reason = " may hold ranks, of which 1 is the best"
		case l.Mentions(label.Burden) && (some(own, isLevel) || hasEnds(l.name) || legendStartsLow):
			reason = " runs from low to high, and nothing says which is better"
		default:
			open = append(open, l.id())
		}
		if names := []string{l.id()}; reason != "" {
			d.doubt(c.Name.At, prose.Quote(c.Name.Text)+reason, Statement{HigherIsBetter: names}, &Statement{LowerIsBetter: names})
		}
	}
	d.doubtInversion(open, hasScale)
}

// notesOn returns what the lines of notes say of a criterion. A yes says what its heading does, and a no the opposite.
func notesOn(c *line, notes []*line) []string {
	return each(notes, func(l *line) string {
		switch answer := label.AnswerOf(c.at(l).Text); {
		case answer == label.Yes:
			return l.name
		case answer == label.No && label.DirectionIn(l.name) == deliberate.DirectionBenefit:
			return "lower is better"
		}
		return c.at(l).Text
	})
}

func saysLowIsGood(text string) bool {
	return inverted().MatchString(text) && !notScores().MatchString(text)
}

// startsLow reports a legend such as "1 = low, 5 = high", unless it is that of the weights.
func startsLow(c *grid.Cell) bool {
	return fromLow().MatchString(c.Text) && !speaksOfWeights(c.Text) && !notScores().MatchString(c.Text)
}

// hasEnds reports a name that says what its lowest score means, and not that its highest is the good one.
func hasEnds(name string) bool { return lowEnd().MatchString(name) && !goodEnd().MatchString(name) }

// isLevel reports whether c gives its score by a word from low to high, as "High (3)" and "3 (High)" do.
func isLevel(c Cell) bool {
	return c.Value != nil && (c.Is(graded) || len(strings.Fields(c.Text)) <= 3) && lowToHigh().MatchString(c.Text)
}

// doubtInversion finds ranks, and a legend such as "1 = best", unless a name says what that applies to.
func (d *draft) doubtInversion(open []string, hasScale bool) {
	if len(open) == 0 || some(d.Criteria, isCost) {
		return
	}
	lines := d.remarks()
	speaksOfRanks := some(lines, func(l *grid.Cell) bool { return label.ParseText(l.Text).Mentions(label.Rank) })
	areRanks := every(d.Criteria, func(c Criterion) bool { return c.Scores.areRanks() })
	ask := func(at *grid.Cell, reason string) {
		d.doubt(at, reason, Statement{HigherIsBetter: open}, &Statement{LowerIsBetter: open})
	}
	if areRanks && (speaksOfRanks || len(d.Criteria) > 2 && !hasScale && !d.showsCounting()) {
		ask(d.corner.heading, "the scores could be ranks, of which 1 is the best")
		return
	}
	for _, l := range lines {
		for sentence := range strings.SplitSeq(strings.ReplaceAll(l.Text, "; ", ". "), ". ") {
			if !saysLowIsGood(sentence) {
				continue
			}
			if named := prose.Each(filter(d.criteria, namedIn(sentence)), (*line).id); len(named) > 0 && !label.ParseText(sentence).Says(label.Sum) {
				if named = filter(open, func(name string) bool { return slices.Contains(named, name) }); d.showsCounting() || len(named) == 0 {
					continue
				}
				open = named
			}
			ask(l, prose.Quote(sentence)+" says that a low score is a good one")
			return
		}
	}
	if l := cmp.Or(d.totals, d.corner); l.Says(label.Burden) && !d.fixed {
		ask(l.heading, prose.Quote(l.name)+" suggests that a low score is a good one")
	}
}
