package reading

import (
	"strings"

	"github.com/shopspring/decimal"

	"github.com/deliberate/deliberate/decision/table/internal/label"
)

// pair gives each line of scores its facts and its weighted scores, if it has any.
func (r *reading) pair(lines []*line) (all []alternative) {
	for _, l := range lines {
		a, n := alternative{line: l, scores: l.census(r.criteria)}, len(all)
		if n > 0 && r.areFacts(all[n-1], l) {
			a.facts = all[n-1].line
			all[n-1] = a
		} else if owner := r.ownerOf(a, all); owner != nil {
			owner.products = l
		} else {
			all = append(all, a)
		}
	}
	return all
}

// areFacts reports whether a holds what was scored, and next the scores, as in
// "Oak | Score | Ash | Score" and "Oak price | Oak score".
func (r *reading) areFacts(a alternative, next *line) bool {
	isHeadedSo := next.IsScore() || next.name == "" || next.Mentions(label.Score) && startsWith(a.line, next)
	switch {
	case !isHeadedSo, next.IsWeighted(), !next.isScored(), a.Mentions(label.Score), a.is(label.Remarks):
		return false
	case !a.scores.mostly(score):
		return true
	}
	// It takes more than headings to show that ratings are no scores.
	_, products := r.productEvidence(next, a.line)
	return products <= 0 && !r.hasTotal(a.line) && (r.hasTotal(next) || next.repeats)
}

// startsWith reports whether the first words of l are those of other, but for any about scoring.
func startsWith(l, other *line) bool {
	return other.Subject() != "" && strings.HasPrefix(l.Subject()+" ", other.Subject()+" ")
}

// ownerOf returns the line among those before it whose weighted scores p holds,
// or nil. With nothing else to relate them it takes three products, side by side.
func (r *reading) ownerOf(p alternative, before []alternative) (owner *alternative) {
	const reach, proof = 16, 3
	if len(before) > mostRelated || p.scores.mostly(measure|text) {
		return nil
	}
	isNamed := r.isVouched(p) && !p.repeats
	isHeadedSo := p.IsWeighted() || p.is(label.Totals) || p.name == "" || p.repeats
	most := proof - 1
	for i := max(len(before)-reach, 0); i < len(before); i++ {
		a, isNext := &before[i], i == len(before)-1
		clues := flag(isHeadedSo && !isNamed) +
			when(len(p.Words()) > 1 && startsWith(p.line, a.line), proof-1) +
			flag(r.hasTotal(p.line) != r.hasTotal(a.line)) +
			flag(isNext && !isNamed && p.scores.isUnlike(a.scores)) +
			when(!isNamed && saysProductsOf(p.line, a.line, isNext), 2*mostTried)
		if a.products == nil && (clues > 0 || isNext && !p.scores.areRatings()) {
			if _, products := r.productEvidence(p.line, a.line); products+clues > most && (products > 0 || clues > mostTried) {
				owner, most = a, products+clues
			}
		}
	}
	return owner
}

// saysProductsOf knows "Weighted" beside l, and "Oak weighted" anywhere.
// "Weighted round robin" is an alternative, even beside "Round robin".
func saysProductsOf(p, l *line, isNext bool) bool {
	if p.is(label.Totals) {
		return p.IsWeighted() && isNext
	}
	return p.IsWeighted() && p.Subject() == l.Subject() && p.Words()[0] != "weighted"
}

// productEvidence returns the first divisor by which l is mostly the weights
// times the scores, and how many more cells show that than do not. Or else it returns 1 and 0.
func (r *reading) productEvidence(l, scores *line) (decimal.Decimal, int) {
	tried := filter(r.tried(), func(c *line) bool { return r.hasWeight(c) && c.at(scores).value != nil })
	for _, divisor := range []decimal.Decimal{one, hundred, five, ten, one.Shift(-1), one.Shift(-2), r.sumOfWeights(tried)} {
		evidence := 0
		for i := 0; i < len(tried) && evidence+len(tried)-i > 0; i++ {
			weight, given, product := r.factor(tried[i]), tried[i].at(scores).value, tried[i].at(l).value
			if product == nil || !proves(product.Decimal, given.Mul(weight.Decimal), divisor) {
				evidence--
			} else if !given.IsZero() && !weight.Equal(divisor) { // or any two equal lines would do
				evidence++
			}
		}
		if evidence > 0 && divisor.IsPositive() {
			return divisor, evidence
		}
	}
	return one, 0
}
