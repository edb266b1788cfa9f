package reading

import (
	"cmp"
	"slices"

	"github.com/shopspring/decimal"

	"github.com/deliberate/deliberate/decision/table/internal/label"
)

// sumsUpOthers reports whether the weight of c is that of all the criteria, or of
// the last few. It can be the latter by chance, so then its cells must be no scores.
func (r *reading) sumsUpOthers(c candidate) bool {
	rest, n := c.credential.value.Decimal, 0
	for ; n < min(len(r.criteria), mostRelated) && rest.IsPositive(); n++ {
		rest = rest.Sub(r.factor(r.criteria[len(r.criteria)-1-n]).Decimal)
	}
	isSaidSo := c.is(label.Subtotals) || c.Says(label.Sum)
	isSum := rest.IsZero() && (n >= 2 || r.totals == nil)
	isSubtotal := isSaidSo && isSum && c.cells.isUnlike(c.peers)
	isOneOfSeveral := c.is(label.Subtotals) && c.repeats
	return isSubtotal || isOneOfSeveral || c.credential.value.Equal(hundred)
}

// dropGroups drops the rows that head or sum up a group of criteria, and carry
// its weight, or in bold its points. Weights such as 4, 2, 2, 3, 2, 1 fall into
// groups by chance, so it also takes rows without scores, or weights that add
// up to twice the whole.
func (r *reading) dropGroups(crossing []*line) {
	heads := groupHeads(filter(r.criteria, r.hasWeight), r.factor)
	isScored := func(head *line) bool { return head.census(crossing).of(score) > 0 }
	areHeads := isWhole(r.sumOfWeights(heads)) || !some(heads, isScored)
	if first := find(crossing, (*line).isScored); first != nil && !r.weights.exists() && some(r.criteria, (*line).isBold) {
		heads = groupHeads(r.criteria, func(c *line) *number { return cmp.Or(c.at(first).value, nought) })
		areHeads = len(heads) == count(r.criteria, (*line).isBold) && every(heads, (*line).isBold)
	}
	if isHead := setOf(heads); areHeads {
		r.criteria = slices.DeleteFunc(r.criteria, func(c *line) bool { return isHead[c] })
	}
}

// groupHeads returns the rows, two or more, whose value is the sum of those
// below them or above them, or nil unless that accounts for every row.
func groupHeads(rows []*line, value func(*line) *number) []*line {
	for _, inTurn := range []func(func(int, *line) bool){slices.All(rows), slices.Backward(rows)} {
		var heads []*line
		var rest decimal.Decimal
		for _, c := range inTurn {
			if rest.IsZero() {
				heads, rest = append(heads, c), value(c).Decimal
			} else if rest = rest.Sub(value(c).Decimal); rest.IsNegative() {
				break
			}
		}
		if rest.IsZero() && len(heads) >= 2 && 2*len(heads) < len(rows) {
			return heads
		}
	}
	return nil
}
