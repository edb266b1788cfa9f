package propose

import (
	"cmp"
	"slices"
	"strings"

	"github.com/deliberate/deliberate"
	"github.com/deliberate/deliberate/decision/table/internal/grid"
	"github.com/deliberate/deliberate/decision/table/internal/label"
	"github.com/deliberate/deliberate/internal/lazy"
	"github.com/deliberate/deliberate/internal/prose"
)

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
	notScores = lazy.Regexp(`(?i)\b(?:priority|importance|weights|tier|phase|step)\b|^rank\b|\b0 ?[=:(]|-1\b|\b0(?:\.0)? ?(?:[–-]|to|\.\.) ?1\b`)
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

// doubtDirections finds the criteria on which more may not be better.
func (d *draft) doubtDirections(hasScale bool) {
	var open []string
	legendStartsLow := some(d.near.text, startsLow)
	notes := filter(d.across, func(l *line) bool { return !d.used[l] && !l.isStated(ignored) && l.own.of(Text|Phrase|Spoilt) > 0 })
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
	if l := cmp.Or(d.totals, d.corner); l.Says(label.Burden) && !d.given {
		ask(l.heading, prose.Quote(l.name)+" suggests that a low score is a good one")
	}
}
