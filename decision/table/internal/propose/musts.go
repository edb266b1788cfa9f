package propose

import (
	"cmp"
	"slices"
	"strings"

	"github.com/deliberate/deliberate/decision/scorecard"
	"github.com/deliberate/deliberate/decision/table/internal/label"
	"github.com/deliberate/deliberate/internal/prose"
)

// isMust reports whether l decides who may win: it is called so, as its weight, its
// group or its section may be, or it holds passes and fails.
func (d *draft) isMust(l *line, own Cells, section string) bool {
	group, _ := d.groupOf(l)
	isScored := d.hasWeight(l) && own.of(graded) > 0
	switch weight := d.weights.of(l); {
	case l.isStated(aMust | aCriterion):
		return l.isStated(aMust)
	case own.mostly(Answer) && !isScored && !recordsChoice(l) && label.Parse(cmp.Or(group, section)).CallsMust():
		return true
	case own.of(Bare) > own.of(graded):
		return false
	case weight.Is(Text) && label.Parse(weight.Text).Mentions(label.Must), l.CallsMust() && own.of(Answer) > 0:
		return true
	case weight.Is(Numeric), own.all(Empty), recordsChoice(l):
		return false
	case l.CallsMust(): // "Required effort" says nothing, unless the others have weights
		return !l.Says(label.Must) || d.weights.exists()
	}
	return own.mostly(Answer) && some(own, func(c Cell) bool { return c.Is(Answer) && label.IsPassOrFail(c.Text) })
}

// recordsChoice reports whether l tells the decision, as "Chosen" does, and is no ground for it.
func recordsChoice(l *line) bool {
	return l.EndsIn(label.Verdict|label.Baseline) || l.is(label.Bests, label.Totals) || l.is(label.Remarks) && l.IsWord()
}

// mustOf takes the answers where l meets the lines of the alternatives.
func mustOf(l *line, alternatives []*line, where string) Must {
	must, pass := Must{Name: Name{l.name, l.heading}, Where: where}, either(l.isStated(lowerIsBetter), label.No, label.Yes)
	// Alone, an x may as well tick a box.
	hasYes := some(alternatives, func(a *line) bool { return label.AnswerOf(l.at(a).Text) == label.Yes })
	for _, a := range alternatives {
		answer := label.AnswerOf(l.at(a).Text)
		if hasYes && strings.EqualFold(l.at(a).Text, "x") {
			answer = label.No
		}
		met := either(answer == pass, scorecard.MetYes, scorecard.MetNo)
		must.Met = append(must.Met, either(answer == label.NoAnswer, scorecard.MetUnknown, met))
	}
	return must
}

// mustsNearby returns the lines of yes and no in the tables of requirements that have every
// alternative. Those between two matrices of the same alternatives are the later one's.
func (d *draft) mustsNearby() (musts []Must) {
	const reach = 3
	for _, step := range []int{-1, 1} {
		var found []Must
		for k := 1; k <= reach && len(d.alternatives) <= mostSampled; k++ {
			more, isMatrix := d.mustsIn(d.near.table(d.near.at + step*k))
			if isMatrix {
				found = found[:len(found)*flag(step < 0)]
				break
			}
			found = append(found, more...)
		}
		musts = append(musts, found...)
	}
	return musts
}

func (d *draft) mustsIn(s *namedGrid) (musts []Must, isMatrix bool) {
	if s == nil {
		return nil, false
	}
	before := s.grid.Before
	isCalledSo := s.corner.Mentions(label.Must|label.Requirement) || len(before) > 0 && label.Parse(before[len(before)-1].Text).Mentions(label.Must)
	for _, lines := range [][2][]*line{{s.rows, s.columns}, {s.columns, s.rows}} {
		alternatives := each(d.alternatives, func(a alternative) *line {
			name := prose.Fold(a.title())
			return find(lines[1], func(l *line) bool { return prose.Fold(l.name) == name })
		})
		if slices.Contains(alternatives, nil) {
			continue
		}
		for _, l := range lines[0] {
			own, stated := l.over(alternatives), *l
			stated.stated = d.roles[prose.Fold(l.name)]
			isMatrix = isMatrix || own.mostly(score) && own.of(Answer) == 0 && !isCalledSo && !l.leading
			isRequired := isCalledSo || l.CallsMust() || stated.isStated(aMust)
			if isRequired && own.mostly(Answer) && !recordsChoice(l) && !stated.isStated(ignored) {
				musts = append(musts, mustOf(&stated, alternatives, s.where(l)))
			}
			d.known[prose.Fold(l.name)] |= aMust | lowerIsBetter | ignored
		}
	}
	return musts, isMatrix
}

func (d *draft) copyMusts() {
	for _, l := range d.musts {
		d.Musts = append(d.Musts, mustOf(l, d.linesOfAlternatives(), l.String()))
		if d.Statement.Musts = append(d.Statement.Musts, l.id()); l.isStated(lowerIsBetter) {
			d.Statement.LowerIsBetter = append(d.Statement.LowerIsBetter, l.id())
		}
		if isPlain := func(c Cell) bool { return strings.EqualFold(c.Text, "no") }; l.stated == 0 && l.Mentions(label.Negation) && some(l.own, isPlain) {
			d.doubt(l.heading, "no may be the answer that passes "+l.String(), l.asMust(), new(l.asReversedMust()))
		}
	}
	for _, must := range d.mustsNearby() {
		if !some(d.Musts, func(other Must) bool { return prose.Fold(other.Name.Text) == prose.Fold(must.Name.Text) }) {
			d.Musts = append(d.Musts, must)
		}
	}
}
