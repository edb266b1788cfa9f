package formulas

import (
	"math"
	"slices"

	"github.com/deliberate/deliberate/decision/table/internal/grid"
)

// products returns those that a cell adds up, and keeps them in known.
func (b *book) products(at address, known map[address]sum) sum {
	products, ok := known[at]
	if ok || b.source(at) == "" {
		return products
	}
	known[at] = nil
	for _, t := range b.formula(at).sum {
		if t.isProduct() && !math.IsNaN(t.scale) {
			products = append(products, t)
		} else if len(t.cells) == 1 && b.spend(len(b.products(t.cells[0], known))) {
			products = append(products, b.multiply(sum{{scale: t.scale}}, known[t.cells[0]])...)
		}
	}
	known[at] = products
	return products
}

// A total is a sum of products, with a guess at which factors are the scores.
type total struct {
	at              address
	weights, scores []address
	scales          []float64
}

func (t total) runsAlongRow() bool {
	return t.scores[0].row == t.scores[1].row && t.scores[0].sheet == t.scores[1].sheet
}

// totals returns both guesses for each cell that adds up products.
func (b *book) totals() (totals []total) {
	b.countScores()
	known, knownTyped, uses := map[address]sum{}, map[address]sum{}, map[address]int{typed: math.MaxInt}
	for at := range b.withFormulas {
		b.products(at, known)
		for _, read := range b.formula(at).named {
			b.readers[read] = append(b.readers[read], at)
		}
		for _, t := range b.formula(at).sum {
			if t.isProduct() {
				uses[b.origin(t.cells[0])]++
				uses[b.origin(t.cells[1])]++
			}
		}
	}
	for at := range b.withFormulas {
		products := known[at]
		if len(products) == 1 { // a total may be multiplied again, as by 0 for a failed must
			products = slices.Concat(known[products[0].cells[0]], known[products[0].cells[1]])
		}
		if own := b.typedProducts(at, knownTyped); known[at] == nil && areWeights(own) {
			products = own
		}
		if len(products) > 1 && b.spend(len(products)) {
			totals = append(totals, b.guess(at, products, uses, 0), b.guess(at, products, uses, 1))
		}
	}
	return slices.DeleteFunc(totals, func(t total) bool {
		return len(t.scores) < 2 || slices.Max(t.scales) <= 0 || t.scores[0] == t.weights[0]
	})
}

// guess takes for the weight the factor that is used more often or, if flip is 1, less often.
func (b *book) guess(at address, products sum, uses map[address]int, flip int) total {
	var ordered sum
	for _, p := range products {
		weight := flip
		if uses[b.origin(p.cells[1])] > uses[b.origin(p.cells[0])] {
			weight = 1 - flip
		}
		if b.isNumber(p.cells[weight]) {
			ordered = append(ordered, term{p.scale, []address{b.origin(p.cells[weight]), p.cells[1-weight]}})
		}
	}
	slices.SortStableFunc(ordered, func(a, b term) int { return compare(a.cells[1], b.cells[1]) })
	t := total{at: at}
	for _, p := range ordered {
		t.weights, t.scores, t.scales = append(t.weights, p.cells[0]), append(t.scores, p.cells[1]), append(t.scales, p.scale)
	}
	return t
}

// typedProducts returns the cells that a formula adds up, each with the factor that is typed beside it.
func (b *book) typedProducts(at address, known map[address]sum) sum {
	products, ok := known[at]
	if ok {
		return products
	}
	known[at] = nil
	for _, t := range b.formula(at).sum {
		if len(t.cells) != 1 || math.IsNaN(t.scale) || !b.spend(1+len(products)/16) {
			return nil
		}
		inner := b.typedProducts(t.cells[0], known)
		if t.scale != 1 || !slices.ContainsFunc(inner, func(t term) bool { return t.scale != 1 }) {
			inner = sum{{t.scale, []address{typed, t.cells[0]}}}
		}
		products = append(products, inner...)
	}
	known[at] = products
	return products
}

// areWeights reports whether the factors of s are positive, and not all the same.
func areWeights(s sum) bool {
	return !slices.ContainsFunc(s, func(t term) bool { return t.scale <= 0 }) && slices.ContainsFunc(s, func(t term) bool { return !near(t.scale, s[0].scale, noise) })
}

// countScores makes a plain product of each formula that multiplies one cell by
// something worked out from another, as =B2*(6-C2) and =B2*VLOOKUP(C2,…) do. The
// saved result tells what that other cell counts for.
func (b *book) countScores() {
	for at := range b.withFormulas {
		f := b.formula(at)
		cells := f.named
		if len(cells) != 2 || len(f.sum) == 1 && !math.IsNaN(f.sum[0].scale) || b.text(at) == grid.Unsaved || !b.isNumber(at) {
			continue
		}
		for k, weight := range cells {
			isFactor := !slices.ContainsFunc(f.sum, func(t term) bool { return !slices.Contains(t.cells, weight) })
			if score := b.origin(cells[1-k]); isFactor && b.value(weight) > 0 && b.text(score) != "" {
				b.counted[score], f.sum = format(b.value(at)/b.value(weight)), sum{{1, cells}}
				b.formulas[at] = f
				delete(b.values, score)
				break
			}
		}
	}
}
