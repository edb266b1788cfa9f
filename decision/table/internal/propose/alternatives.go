package propose

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/deliberate/deliberate/decision/table/internal/label"
)

// An alternative is a line of scores, with the lines that go with it.
type alternative struct {
	*line
	scores   Cells // a sample
	facts    *line // what was scored, if the name stands over that
	products *line // its weighted scores
	// isBaseline is set where its blanks and dashes are zeros.
	isBaseline bool
}

func (d *draft) alternativeOf(l *line) alternative {
	return alternative{line: l, scores: l.over(d.criteria)}
}

func (a alternative) title() string {
	switch {
	case a.facts != nil && a.Subject() == "":
		return a.facts.name
	case a.facts != nil || a.products != nil:
		return scoreWord().ReplaceAllString(a.name, "")
	}
	return a.name
}

// totalOf prefers the total under the weighted scores: where there are two,
// the other is the plain sum. Without totals it is an empty cell.
func (d *draft) totalOf(a alternative) Cell {
	for _, l := range [...]*line{a.products, a.line, a.facts} {
		if d.totals != nil && l != nil && !d.totals.at(l).Is(Absent) {
			return d.totals.at(l)
		}
	}
	return blank(a.heading)
}

func (d *draft) hasTotal(l *line) bool { return d.totalOf(alternative{line: l}).Is(Numeric) }

// isVouched reports one word over scores that have their weights and their
// total. That is a name, whatever else the word may mean.
func (d *draft) isVouched(a alternative) bool {
	return d.weights.exists() && a.IsWord() && d.totalOf(a).Is(Numeric)
}

// isOdd reports whether the heading of l is more often that of something else than of an alternative.
func (d *draft) isOdd(l *line) bool {
	return !l.is(label.Name) || d.isRemarkOrProduct(l) || l.MayBeWeight() || l.Says(label.Statistic)
}

func (d *draft) isRemarkOrProduct(l *line) bool {
	return l.IsWeighted() && d.weights.exists() || l.Says(label.Remark|label.Verdict|label.Change)
}

// findAlternatives sorts the lines that run their way into alternatives, the
// lines that go with them, and the rest.
func (d *draft) findAlternatives() {
	all := d.pair(d.mayBeAlternatives())
	d.alternatives = make([]alternative, 0, len(all))
	totalsAreUsual := count(all, func(a alternative) bool { return d.totalOf(a).Is(Numeric) }) >= 2
	plain := count(all, func(a alternative) bool { return !d.isOdd(a.line) && a.isScored() })
	for i, a := range all {
		isTaken, isSure := d.judge(a, all, i, totalsAreUsual, plain)
		if isTaken {
			d.alternatives = append(d.alternatives, a)
		}
		if !isSure || isTaken && a.isHidden() {
			d.doubted = append(d.doubted, a.line)
		}
	}
	d.scores = d.sampleScores()
}

func (d *draft) linesOfAlternatives() []*line {
	return each(d.alternatives, func(a alternative) *line { return a.line })
}

func (d *draft) sampleScores() Cells {
	return slices.Concat(each(sample(d.alternatives), func(a alternative) Cells { return a.scores })...)
}

// judge says whether a is an alternative, and whether that is beyond doubt. The first rule that fits decides.
func (d *draft) judge(a alternative, all []alternative, i int, totalsAreUsual bool, plain int) (isTaken, isSure bool) {
	hasTotal, isOdd := d.totalOf(a).Is(Numeric|Span|Spoilt), d.isOdd(a.line)
	isFilled := a.scores.all(Numeric | Mark | Dash)
	switch {
	case a.isStated(ignored), a.facts != nil && a.facts.isStated(ignored):
		return false, true
	case d.statesAlternatives:
		return a.isStated(anAlternative) || a.facts != nil && a.facts.isStated(anAlternative), true
	case a.facts != nil:
		return true, true
	case a.scores.all(Absent) && a.isFiller(), a.scores.all(Empty) && (isOdd || a.isBold()): // a filler, or a section
		return false, true
	case i > 0 && !a.Mentions(label.Baseline) && d.areSpare(sample(all[i:])):
		return false, true
	case a.repeats && a.scores.mostly(Measure) && !hasTotal: // the facts behind the scores before it
		return false, true
	case d.holdsText(a.line, a.scores):
		isLikeTheOthers := a.isRow && a.name != "" && !isOdd && !totalsAreUsual && !a.speaksOfWeights() // so its words are a slip
		return d.totalOf(a).Is(Rating) && (!isOdd || d.isVouched(a)) || isLikeTheOthers, true
	case d.isDerived(a, all[i+1:]):
		return false, isOdd || totalsAreUsual && !hasTotal
	case d.isCeiling(a, all):
		isSure = !d.weights.exists() || a.sumsUp() || a.hasFullMarks() && len(d.criteria) >= 3 || totalsAreUsual
		return !isSure && plain < 2 && a.IsWord(), isSure
	case !isOdd, d.isVouched(a):
		return true, true
	case a.IsWeight() && d.weights.firmness == stated, a.MayBeWeight() && d.repeatsWeights(inLine(a.line, guessed)), totalsAreUsual && !hasTotal:
		return false, true
	case a.sumsUp() || a.isBookkeeping() || a.MayBeWeight() && d.weights.exists():
		isNeeded := plain < 2 && a.IsWord() && d.weights.firmness >= declared && !totalsAreUsual
		return isNeeded, !isFilled || !a.IsWord()
	}
	isListed := a.isRow && d.cornerAgrees() && a.is(label.Measurements) && !a.Says(label.Bound) // as "Medium" is under "Option"
	return true, hasTotal || isListed || a.is(label.Name) && a.IsWeighted() || !a.IsWord() && !a.is(label.Totals, label.Measurements)
}

// areSpare reports places that end a template: they have formulas for their totals, and no scores.
func (d *draft) areSpare(places []alternative) bool {
	return every(places, func(a alternative) bool { return a.scores.all(Empty) }) && some(places, func(a alternative) bool { return d.totalOf(a).Computed })
}

// isDerived reports whether a is worked out from the alternatives before it: their
// sum, mean, best or difference. Scores can be so by chance, so it also takes
// cells that are unlike scores or, where nothing vouches for a, a sign such as its heading.
func (d *draft) isDerived(a alternative, later []alternative) bool {
	const many = 5
	n := len(d.alternatives)
	if n < 2 || n > mostSampled {
		return false
	}
	hasSign := a.Says(label.Change) || a.is(label.Bests, label.Totals, label.Differences)
	if !hasSign && some(sample(later), func(a alternative) bool { return a.scores.mostly(score) }) {
		return false // with no heading to say so, a difference comes last
	}
	peers := d.sampleScores()
	// Among more lines, some pair differs by any amount; and beside a 0, any copy is a difference.
	hasSign = hasSign || n == 2 && len(d.criteria) >= many && peers.all(Bare)
	isUnlike := a.scores.isUnlike(peers) || peers.areRatings() && a.scores.top() > 5
	isSuspect := isUnlike && (hasSign || len(d.criteria) > 2) || hasSign && !d.isVouched(a)
	return isSuspect && every(sample(d.criteria), func(c *line) bool {
		own, others := c.at(a.line), c.over(d.linesOfAlternatives())
		switch {
		case own.Value == nil:
			return false
		case a.is(label.Bests):
			return own.rough() == others.top()
		case a.is(label.Totals) && a.Says(label.Sum):
			return own.Value.proves(others.sum())
		case a.is(label.Totals):
			return own.Value.proves(others.sum() / float64(n))
		}
		return some(others[1:], func(other Cell) bool { return same(math.Abs(own.rough()), math.Abs(others[0].rough()-other.rough())) })
	})
}

func (a alternative) isFlat() bool {
	return every(a.scores, func(c Cell) bool { return c.Is(Numeric) && c.rough() == a.scores.top() })
}

func (a alternative) hasFullMarks() bool {
	return a.isFlat() && a.scores.top() == max(usualTop(a.scores.top()), 5)
}

// isCeiling tells what could or should be scored from an alternative called Max or
// Target: it is the same throughout, or points that no score exceeds. Where a
// is vouched for it takes full marks, on three or more criteria.
func (d *draft) isCeiling(a alternative, all []alternative) bool {
	if !a.is(label.Ceilings) && (d.isVouched(a) || !a.Is(label.Bound, 0) && !a.IsScore()) {
		return false
	}
	isUnbeaten := !a.is(label.Measurements) && every(sample(d.criteria), func(c *line) bool {
		return every(sample(all), func(other alternative) bool {
			return !other.is(label.Name) || c.at(other.line).rough() <= c.at(a.line).rough()
		})
	})
	switch {
	case d.isVouched(a):
		return isUnbeaten && len(d.criteria) >= 3 && (a.hasFullMarks() || d.totalOf(a).rough() == 100 && !a.isFlat() && a.scores.sum() == 100)
	case a.isFlat():
		return isUnbeaten || len(d.criteria) >= 3
	}
	return isUnbeaten && (a.scores.top() > topRating || !a.scores.areRatings() && !d.weights.exists())
}

// pair gives each line of scores its facts and its weighted scores, if it has any.
func (d *draft) pair(lines []*line) (all []alternative) {
	for _, l := range lines {
		a, n := d.alternativeOf(l), len(all)
		if n > 0 && d.areFacts(all[n-1], l) {
			a.facts = all[n-1].line
			all[n-1] = a
		} else if owner := d.ownerOf(a, all); owner != nil {
			owner.products = l
		} else {
			all = append(all, a)
		}
	}
	return all
}

// areFacts reports whether a holds what was scored, and next the scores, as in
// "Oak | Score | Ash | Score" and "Oak price | Oak score".
func (d *draft) areFacts(a alternative, next *line) bool {
	isHeadedSo := next.IsScore() || next.name == "" || next.Mentions(label.Score) && startsWith(a.line, next)
	switch {
	case !isHeadedSo, next.IsWeighted(), !next.isScored(), a.Mentions(label.Score), a.is(label.Remarks):
		return false
	case !a.scores.mostly(score), a.scores.mostly(graded) && next.own.of(graded) == 0:
		return true
	}
	// It takes more than headings to show that ratings are no scores.
	_, products := d.productEvidence(next, a.line)
	return (d.hasTotal(next) || next.repeats) && products == 0 && !d.hasTotal(a.line)
}

// startsWith reports whether the first words of l are those of other, but for any about scoring.
func startsWith(l, other *line) bool {
	rest, ok := strings.CutPrefix(l.Subject(), other.Subject())
	return ok && other.Subject() != "" && (rest == "" || rest[0] == ' ')
}

// ownerOf returns the line among those before it whose weighted scores p holds,
// or nil. With nothing else to relate them it takes three products, side by side.
func (d *draft) ownerOf(p alternative, before []alternative) (owner *alternative) {
	const reach, proof = 16, 3
	isStated := d.statesAlternatives && p.isStated(anAlternative)
	if len(before) > mostSampled || isStated || !d.weights.exists() && !p.IsWeighted() || p.scores.mostly(Measure|Text) {
		return nil
	}
	isNamed := d.isVouched(p) && !p.repeats
	isHeadedSo := !isNamed && (p.is(label.Totals) || p.IsWeighted() || p.name == "" || p.repeats)
	most := proof - 1
	for i := max(len(before)-reach, 0); i < len(before); i++ {
		a, isNext := &before[i], i == len(before)-1
		// "Weighted round robin" is an alternative, even beside "Round robin".
		headsProducts := p.is(label.Totals) && isNext && (p.repeats || !p.IsWord())
		saysSo := !isNamed && p.IsWeighted() && (headsProducts || p.Subject() == a.Subject() && p.Words()[0] != "weighted")
		isOffScale := isNext && !isNamed && p.scores.top() > usualTop(a.scores.top())
		isNamedAfter := len(p.Words()) > 1 && p.Mentions(label.Score|label.Weighted|label.Sum|label.Weight|label.Importance) && startsWith(p.line, a.line)
		clues := flag(isHeadedSo) + flag(d.hasTotal(p.line) != d.hasTotal(a.line)) + flag(isOffScale) + (proof-1)*flag(isNamedAfter)
		if mayBe := saysSo || clues > 0 || isNext && !p.scores.areRatings(); !mayBe || a.products != nil {
			continue
		}
		_, products := d.productEvidence(p.line, a.line)
		if evidence := products + clues + 2*mostSampled*flag(saysSo); evidence > most && (products > 0 || saysSo) {
			owner, most = a, evidence
		}
	}
	return owner
}

// productEvidence returns the first multiple by which l is mostly the weights times
// the scores, and how many more cells show that than do not. Or else it returns 1 and 0.
func (d *draft) productEvidence(l, scores *line) (multiple float64, evidence int) {
	// Weights may be percentages, scores out of 5 or 10, and products scaled up.
	for _, multiple := range []float64{1, 0.01, 0.2, 0.1, 10, 100, 20, 1 / cmp.Or(whole(d.shares), 1)} {
		evidence := 0
		for i, c := range sample(d.criteria) {
			given, product, weight := c.at(scores), c.at(l), d.shares[i]*multiple
			switch {
			case given.Value == nil || !d.hasWeight(c):
			case product.Value == nil || !product.Value.proves(given.rough()*weight):
				evidence--
			case given.rough() != 0 && !same(weight, 1): // or any two equal lines would do
				evidence++
			}
		}
		if evidence > 0 {
			return multiple, evidence
		}
	}
	return 1, 0
}

// isBaseline reports whether a is what the others are held against, and has
// nothing but dashes or blanks for its zeros.
func (d *draft) isBaseline(a alternative) bool {
	first := a.scores[0]
	isMarkedSo := first.Is(Mark) && (label.Parse(first.Text).Says(label.Baseline) || first.Text == "D")
	isNamedSo := a.Mentions(label.Baseline) && !slices.Contains(a.Words(), "vs")
	isSaidSo := isMarkedSo || isNamedSo || d.totalOf(a).Is(Zero)
	return isSaidSo && a.scores.of(Mark) <= 1 && every(d.criteria, func(c *line) bool {
		given := c.at(a.line)
		isSpelledOut := len(given.Text) == 1 && strings.ContainsAny(given.Text, "DATUM")
		return given.Is(Empty|Dash) || given.Text == "—" || isSpelledOut || given.Is(Mark) && given.rough() == 0
	})
}

// scoreOf returns the cell of a for criterion i, as the rest of the table suggests that it is meant.
func (d *draft) scoreOf(i int, a *alternative) Cell {
	c := d.criteria[i].at(a.line)
	switch {
	case a.isBaseline:
		return Cell{c.Cell, nought, Zero}
	case c.Is(Dash) && d.pugh:
		c.Form = Mark
	case c.Is(Dash):
		c.Value = nil
	// Words after a rating are a remark if the totals count the number alone.
	case c.Is(Measure) && d.formula.fit.addsUp() && strings.HasPrefix(c.Text, string(c.Digits)+" "):
		c.Form = c.Form&^Measure | Bare
	case c.Is(Worked):
		return d.unworked(c, i)
	case c.Is(Fraction) && d.slashed:
		c.Form &^= Fraction
	// An S is at home among signed numbers, and ±1 and ±2 among marks.
	case c.Is(Mark) && !d.pugh && (c.rough() != 0 || d.scores.of(signed) == 0):
		c.Form |= Mixed
	case d.pugh && c.Is(Bare|Measure) && (!c.Is(signed) || c.Is(pointed) || math.Abs(c.rough()) > 2):
		c.Form |= Mixed
	}
	return c
}

// unworked takes the score from "4 × 3 = 12" or "4 → 12", if that has its weight in it.
// Only that can tell that the arrow is no change of mind.
func (d *draft) unworked(c Cell, i int) Cell {
	isWeight := func(n *Number) bool { return same(n.rough, d.shares[i]) || same(n.rough, factor(d.weights.Weights[i])) }
	switch second := d.number(c.Second); {
	case second == nil && d.isProduct(d.number(c.Product), c, i), second != nil && isWeight(second):
		c.Form &^= Worked
	case second != nil && isWeight(c.Value):
		c.Value, c.Form = second, c.Form&^Worked
	}
	return c
}

func (d *draft) isProduct(n *Number, c Cell, i int) bool {
	product := c.rough() * factor(d.weights.Weights[i])
	return n.rounds(c.rough()*d.shares[i]) || n.rounds(product) || c.Product != "" && d.weightsAreShares() && (n.proves(product/5) || n.proves(product/10))
}
