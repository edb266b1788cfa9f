package propose

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/shopspring/decimal"

	"github.com/deliberate/deliberate/decision/scorecard"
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

// showsCounting reports whether the totals or the formulas show how the scores were counted.
func (d *draft) showsCounting() bool { return d.given || d.Formula.Plain || d.formula.fit.addsUp() }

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
