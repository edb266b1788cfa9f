package reading

import (
	"math"
	"slices"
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
	isOwnScore := next.Mentions(label.Score) && startsWith(a.line, next)
	isHeadedSo := isOwnScore || next.IsScore() || next.name == ""
	switch {
	case !isHeadedSo, next.IsWeighted(), !next.isScored(), a.Mentions(label.Score), a.is(label.Remarks):
		return false
	case !a.scores.mostly(score):
		return true
	}
	// It takes more than headings to show that ratings are no scores.
	_, products := r.productEvidence(next, a.line)
	isSecond := r.hasTotal(next) || next.repeats
	return isSecond && products == 0 && !r.hasTotal(a.line)
}

// startsWith reports whether the first words of l are those of other, but for any about scoring.
func startsWith(l, other *line) bool {
	rest, ok := strings.CutPrefix(l.Subject(), other.Subject())
	return ok && other.Subject() != "" && (rest == "" || rest[0] == ' ')
}

// ownerOf returns the line among those before it whose weighted scores p holds,
// or nil. With nothing else to relate them it takes three products, side by side.
func (r *reading) ownerOf(p alternative, before []alternative) (owner *alternative) {
	const reach, proof = 16, 3
	if len(before) > mostRelated || p.scores.mostly(measure|text) {
		return nil
	}
	isNamed := r.isVouched(p) && !p.repeats
	isHeadedSo := r.doubt(p.line) > 0 || p.name == "" || p.repeats
	most := proof - 1
	for i := max(len(before)-reach, 0); i < len(before); i++ {
		a, isNext := &before[i], i == len(before)-1
		clues := flag(isHeadedSo && !isNamed) +
			when(len(p.Words()) > 1 && startsWith(p.line, a.line), proof-1) +
			flag(r.hasTotal(p.line) != r.hasTotal(a.line)) +
			flag(isNext && !isNamed && p.scores.isUnlike(a.scores)) +
			when(!isNamed && saysProductsOf(p.line, a.line, isNext), 2*mostTried)
		if mayBe := clues > 0 || isNext && !p.scores.areRatings(); !mayBe || a.products != nil {
			continue
		}
		if _, products := r.productEvidence(p.line, a.line); products+clues > most && (products > 0 || clues > mostTried) {
			owner, most = a, products+clues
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

// divisors are those of weights as percentages, of scores out of 5 or 10, and of products that are scaled up.
var divisors = []*number{unity, newNumber(hundred, sound), newNumber(five, sound), newNumber(ten, sound), newNumber(one.Shift(-1), sound), newNumber(one.Shift(-2), sound)}

// productEvidence returns the first divisor by which l is mostly the weights
// times the scores, and how many more cells show that than do not. Or else it returns 1 and 0.
func (r *reading) productEvidence(l, scores *line) (decimal.Decimal, int) {
	type term struct{ weight, given, product *number }
	terms := make([]term, 0, mostTried)
	for _, c := range r.tried() {
		if w := r.weightOf(c); w.is(numeric) && c.at(scores).value != nil {
			terms = append(terms, term{w.value, c.at(scores).value, c.at(l).value})
		}
	}
	for _, divisor := range slices.Concat(divisors, []*number{r.whole}) {
		evidence := 0
		for _, t := range terms {
			isFar := t.product == nil || math.Abs(t.product.rough-t.given.rough*t.weight.rough/divisor.rough) > 1 // which spares most exact sums
			if isFar || !proves(t.product.Decimal, t.given.Mul(t.weight.Decimal), divisor.Decimal) {
				evidence--
			} else if !t.given.IsZero() && !t.weight.Equal(divisor.Decimal) { // or any two equal lines would do
				evidence++
			}
		}
		if evidence > 0 && divisor.IsPositive() {
			return divisor.Decimal, evidence
		}
	}
	return one, 0
}
