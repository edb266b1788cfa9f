package reading

import (
	"strings"

	"github.com/shopspring/decimal"

	"github.com/deliberate/deliberate/decision/table/internal/label"
)

// Arithmetic is looked for between so many lines, and tried on so many criteria.
// Nobody lays out more by hand, and it keeps the work linear.
const (
	mostRelated = 256
	mostTried   = 32
)

// An alternative is a line of scores, with the lines that go with it.
type alternative struct {
	*line
	scores   census
	facts    *line // what was scored, if the name stands over that
	products *line // its weighted scores
	// isBaseline is set where its blanks and dashes are zeros.
	isBaseline bool
}

func (r *reading) linesOfAlternatives() []*line {
	lines := make([]*line, len(r.alternatives))
	for j, a := range r.alternatives {
		lines[j] = a.line
	}
	return lines
}

// findAlternatives sorts the lines that run their way into alternatives, the
// lines that go with them, and the rest.
func (r *reading) findAlternatives() {
	all := r.pair(filter(r.across, func(l *line) bool { return !r.isSetting(l) && !l.leading }))
	totalsAreUsual := count(all, func(a alternative) bool { return r.totalOf(a).is(numeric) }) >= 2
	var peers census
	for _, a := range all {
		c := candidate{a.line, a.scores, peers, r.totalOf(a), totalsAreUsual, r.isVouched(a)}
		switch {
		case a.facts == nil && r.isDerived(c, all):
			r.explained += flag(c.Says(label.Rescaled))
		case a.facts != nil, r.isMember(c):
			r.alternatives = append(r.alternatives, a)
			peers.add(a.scores)
		}
	}
}

func (r *reading) isVouched(a alternative) bool {
	return r.weights.exists() && a.IsWord() && r.totalOf(a).is(numeric)
}

// pair gives each line of scores its weighted scores, and its facts.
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
	isTaken := a.facts != nil || a.products != nil || a.Mentions(label.Score)
	if isTaken || a.isBookkeeping() || a.is(label.Remarks) || !next.isScored() || next.IsWeighted() {
		return false
	}
	isBare := next.IsScore() || next.name == ""
	isHeadedSo := isBare || next.Mentions(label.Score) && startsWith(a.Subject(), next.Subject())
	if isHeadedSo && a.scores.mostly(score) { // then it takes more than headings to show them to be none
		_, areProducts := r.productEvidence(next, a.line, true)
		return areProducts == 0 && !r.hasTotal(a.line) && (r.hasTotal(next) || next.repeats && next.name != "")
	}
	return isHeadedSo && a.scores.of(absent) < a.scores.cells && (isBare || !a.Says(label.Remark))
}

// startsWith reports whether the first words of a name are another.
func startsWith(name, other string) bool {
	return other != "" && strings.HasPrefix(name+" ", other+" ")
}

// ownerOf returns the line among those before it whose weighted scores p holds,
// or nil. The word alone does not tell: "Weighted round robin" is an alternative.
func (r *reading) ownerOf(p alternative, before []alternative) (owner *alternative) {
	const reach = 16
	if len(before) > mostRelated || p.scores.mostly(measure|text) {
		return nil
	}
	isNamed := r.isVouched(p) && !p.repeats
	isHeadedSo := !isNamed && (p.IsWeighted() || p.is(label.Totals) || p.name == "" || p.repeats)
	isShort := !isNamed && len(r.criteria) == 2 // too short for any other proof
	most := 0
	for i := max(len(before)-reach, 0); i < len(before); i++ {
		a, isNext := &before[i], i == len(before)-1
		sharesName := len(p.Words()) > 1 && startsWith(p.Subject(), a.Subject())
		isRelated := isHeadedSo || sharesName || r.hasTotal(p.line) != r.hasTotal(a.line) || isShort && isNext && p.scores.isUnlike(a.scores)
		mayBeOwner := isRelated && (isNext || a.is(label.Name) || isHeadedSo) || isNext && !p.scores.areRatings()
		if a.products != nil || !a.scores.mostly(score) || !mayBeOwner {
			continue
		}
		isSaidSo := p.Subject() == a.Subject() && !strings.HasPrefix(strings.ToLower(p.name), "weighted ") || isNext && p.is(label.Totals)
		_, evidence := r.productEvidence(p.line, a.line, isRelated)
		if evidence += when(isHeadedSo && p.IsWeighted() && isSaidSo, 2*mostTried); evidence > most {
			owner, most = a, evidence
		}
	}
	return owner
}

// productEvidence is positive if l is the weights times the scores over some
// divisor, which it returns too. Most cells suffice where the lines are related
// anyway. Otherwise it takes nearly all, and three or more.
func (r *reading) productEvidence(l, scores *line, isRelated bool) (decimal.Decimal, int) {
	tried := filter(r.tried(), func(c *line) bool { return r.hasWeight(c) && c.at(scores).value != nil })
	for _, divisor := range []decimal.Decimal{one, hundred, five, ten, one.Shift(-1), one.Shift(-2), r.sumOfWeights(tried)} {
		evidence := -when(!isRelated, 2)
		for i := 0; i < len(tried) && evidence+len(tried)-i > 0; i++ {
			weight, given, product := r.factor(tried[i]), tried[i].at(scores).value, tried[i].at(l).value
			if product == nil || !proves(product.Decimal, given.Mul(weight.Decimal), divisor) {
				evidence -= 1 + when(!isRelated, 2)
			} else if !given.IsZero() && !weight.Equal(divisor) {
				evidence++
			}
		}
		if evidence > 0 && divisor.IsPositive() {
			return divisor, evidence
		}
	}
	return one, 0
}

func (r *reading) tried() []*line { return r.criteria[:min(len(r.criteria), mostTried)] }
