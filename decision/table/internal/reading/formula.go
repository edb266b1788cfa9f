package reading

import (
	"slices"
	"strings"

	"github.com/shopspring/decimal"
)

// A Scale is the way in which totals follow from scores.
type Scale string

// The scales, as package table describes them.
const (
	ScaleSum          Scale = "sum"
	ScaleMean         Scale = "mean"
	ScalePercent      Scale = "percent"
	ScalePerCriterion Scale = "per-criterion"
)

// A formula is one way in which totals may follow from scores: each is its sum
// over the divisor, which is positive.
type formula struct {
	scale   Scale
	sums    []decimal.Decimal // by alternative, with the weights as they are written
	divisor decimal.Decimal
	plain   bool // the sums have no weights, since the scores hold them already
	note    string
	printed []*number // by alternative; nil where there is none, or a score is unknown
}

// A fit is how well a formula explains the printed totals.
type fit struct {
	// telling leaves out the 0 of a baseline, which agrees with any weights on any scale.
	telling, right, proven int
	near                   int // not proven, but close
}

func (f formula) fit() (s fit) {
	hasBaseline, digits := false, 0
	for j, printed := range f.printed {
		if printed == nil {
			continue
		}
		if printed.IsZero() && f.sums[j].IsZero() {
			hasBaseline = true
			continue
		}
		m := newMiss(printed.Decimal, f.sums[j], f.divisor)
		isClose := m.isSlip()
		isRight := (isClose || printed.NumDigits() == 1) && m.isRounding() // only one digit can be rounded further
		isProof := isRight && m.isTelling()
		s.telling, s.right, s.proven = s.telling+1, s.right+flag(isRight), s.proven+flag(isProof)
		s.near, digits = s.near+flag(isClose && !isProof), digits+flag(isRight && !isProof)
	}
	if hasBaseline && s.right == 1 && f.scale != ScaleSum { // most means of Pugh marks round to one digit
		s.right -= digits
	}
	return s
}

func (s fit) points() int { return addedUp * (2*s.proven + s.near) / (2 * max(s.telling, 2)) }

func (s fit) isBorneOut() bool { return s.right > 0 && 2*s.right >= s.telling }

func (s fit) isProven() bool { return s.proven >= 2 && s.proven == s.telling }

func (s fit) addsUp() bool { return s.isBorneOut() || s.isClose() }

func (s fit) isClose() bool { return s.telling > 0 && s.proven+s.near == s.telling }

// chooseFormula returns the first of the formulas, unless another gives more of
// the printed totals, and at least half of them. The fit is the best of any:
// totals that come close on some scale speak for the reading all the same.
func (r *reading) chooseFormula() (chosen formula, best fit) {
	formulas := r.formulas()
	fits := make([]fit, len(formulas))
	at := 0
	for i, f := range formulas {
		f.printed = f.printed[:min(len(f.printed), mostRelated)]
		if fits[i] = f.fit(); fits[i].right > fits[at].right && fits[i].isBorneOut() {
			at = i
		}
		isChance := f.scale == ScalePercent && !r.weights.exists() && fits[i].proven < 2 // small sums come close to some percentage
		if i == 0 || !isChance && fits[i].points() > best.points() {
			best = fits[i]
		}
		if fits[i].proven == fits[i].telling {
			break
		}
	}
	if fits[at].right > 0 || fits[at].isClose() || !r.weights.exists() {
		return formulas[at], best
	}
	for i, f := range formulas { // the author's way of adding up, with a slip in each total
		if f.scale == ScaleSum && fits[i].isClose() {
			return f, best
		}
	}
	return formulas[0], best
}

const alreadyWeighted = "The scores are already weighted, and the printed totals are their plain sums, so they are not weighted again."

// formulas lists the ways of adding up that could be the author's, the likelier first.
func (r *reading) formulas() []formula {
	printed, bracketed := r.printedTotals()
	unit := one // of the weights
	if r.percentWeights {
		unit = hundred
	}
	plain := func() formula { return formula{ScaleSum, r.sums(false), one, true, alreadyWeighted, printed} }
	areProducts := every(r.alternatives, func(a alternative) bool { return a.IsWeighted() }) && r.lookWeighted()
	if r.weights.exists() && (r.points || areProducts) {
		return []formula{plain()}
	}
	sums := r.sums(true)
	var all []formula
	add := func(scale Scale, divisor decimal.Decimal, note string) {
		if divisor.IsPositive() {
			all = append(all, formula{scale, sums, divisor, false, note, printed})
		}
	}
	add(ScaleSum, unit, "")
	add(ScaleMean, r.whole.Decimal, "")
	for _, top := range r.tops() {
		add(ScalePercent, r.whole.Mul(top).Shift(-2), "")
	}
	if !r.weights.exists() {
		return all
	}
	if !unit.Equal(one) {
		add(ScaleSum, one, "The printed totals count each percentage as a whole number, so the weights do too.")
	}
	if r.weightsMayBePoints() || r.lookWeighted() {
		all = append(all, plain())
	}
	if i := slices.IndexFunc(r.alternatives, func(a alternative) bool { return a.products != nil }); i >= 0 {
		if divisor, _ := r.productEvidence(r.alternatives[i].products, r.alternatives[i].line); divisor.LessThan(one) {
			add(ScaleSum, divisor, "The weighted scores are scaled up, so the weights are too.")
		}
	}
	add(ScalePerCriterion, unit.Mul(decimal.NewFromInt(int64(len(r.criteria)))), "The printed totals are divided by the number of criteria.")
	if f := all[len(all)-1].fit(); f.proven+flag(f.isClose() && f.near > 0) < 2 { // so rare a habit takes more proof
		all = all[:len(all)-1]
	}
	if bracketed != nil {
		for _, f := range slices.Clone(all) {
			f.printed, f.note = bracketed, strings.TrimSpace(f.note+" The totals are taken from the brackets, or from after the slash.")
			all = append(all, f)
		}
		if plain().fit().isBorneOut() { // as in "4 (9)"; then the brackets are meant, right or wrong
			return all[len(all)/2:]
		}
	}
	return all
}

func (r *reading) sums(weighted bool) []decimal.Decimal {
	totals := make([]sum, len(r.alternatives))
	for _, c := range r.criteria {
		weight := unity
		if weighted {
			weight = r.factor(c)
		}
		for j, a := range r.alternatives {
			if value := r.scoreOf(c, a); value != nil {
				totals[j].add(weight, value)
			}
		}
	}
	sums := make([]decimal.Decimal, len(totals))
	for j := range totals {
		sums[j] = totals[j].value()
	}
	return sums
}

// tops returns what the top score may be: the scores' denominator, or else the
// highest score, or the top of the usual scale that holds it.
func (r *reading) tops() []decimal.Decimal {
	if outOf := r.denominator(); outOf != nil {
		return []decimal.Decimal{outOf.Decimal}
	}
	tops := []decimal.Decimal{r.scores.highest().Decimal, decimal.NewFromFloat(r.scores.usualTop())}
	if r.scores.highest().rough < 1 {
		tops[1] = one
	}
	return tops
}

// totalsArePlainSums reports whether most totals are the plain sums of the scores, though they should not be.
func (r *reading) totalsArePlainSums() bool {
	if r.totals == nil || !r.weights.exists() || r.fit.isProven() {
		return false
	}
	plain := formula{sums: r.sums(false), divisor: one, printed: r.formula.printed}.fit()
	return plain.isBorneOut() && plain.proven > r.fit.proven
}
