package propose

import (
	"cmp"
	"slices"
	"strings"

	"github.com/deliberate/deliberate"
	"github.com/deliberate/deliberate/decision/scorecard"
	"github.com/deliberate/deliberate/decision/table/internal/grid"
	"github.com/deliberate/deliberate/decision/table/internal/label"
	"github.com/deliberate/deliberate/decision/table/internal/numeral"
	"github.com/deliberate/deliberate/internal/prose"
)

// copyOut fills in the Reading of the draft that was chosen.
func (d *draft) copyOut() {
	d.Line, d.Sheet, d.Flaws, d.Formula = d.grid.Header[0].Line, d.grid.Sheet, d.grid.Flaws, d.formula.Formula
	d.Ticks, d.known = d.ticks && d.totals == nil && !d.weights.exists(), map[string]role{}
	d.Layout, d.Unsummed, d.Subtracts = d.layout, d.Ticks || d.isDirected(), d.grid.ByFormulas || d.formula.fit.isProof()
	for _, text := range d.grid.Notes {
		d.warn("%s", text)
	}
	switch {
	case len(d.criteria) == 0 || len(d.alternatives) == 0:
		d.refuse(d.corner.heading, deliberate.CodeRequired, "a rater has no scores; fill them in, or remove that rater's rows")
	case d.weights.Relative && len(d.groups) > scorecard.MaxCriteria:
		d.refuse(d.corner.heading, deliberate.CodeTooLarge, "the table has more than "+prose.Number(scorecard.MaxCriteria)+" weighted groups; split it")
	case d.lacksNames():
		d.refuse(d.corner.heading, deliberate.CodeRequired, "the rows have no names, since "+d.corner.String()+" holds values; put a column of names before it")
	}
	defer d.copyStatement()
	if d.Refusal != nil {
		return
	}
	d.copyWeights()
	d.copyLines()
	d.noteLeftOut()
	d.judgeTotals()
	d.noteSumOfWeights()
	d.copyMusts()
	d.doubtLines()
}

// lacksNames reports whether the column that was taken for names is one more line of the matrix.
func (d *draft) lacksNames() bool {
	// Then the directions or the weights have one of their own for a name.
	hasSetting := d.weights.Name == namesName && d.corner.nameWeight.Is(Numeric) || some(d.rows, func(l *line) bool {
		return (d.isSetting(l) || l == d.weights.line) && (l.Direction() != "" || l.heading.Kind == numeral.Number)
	})
	return d.corner.IsWeight() || hasSetting && d.corner.own.of(attempt) >= len(sample(d.alternatives))
}

func (d *draft) copyLines() {
	for _, a := range d.alternatives {
		d.Alternatives = append(d.Alternatives, Alternative{Name{a.title(), a.heading}, d.printedTotal(a, d.formula.second)})
	}
	groups := map[*line]string{}
	for _, g := range d.groups {
		d.Groups = append(d.Groups, g.Group)
		for _, c := range g.members {
			groups[c] = g.Name
		}
	}
	for i, l := range d.criteria {
		c := Criterion{Name: Name{l.name, l.heading}, Group: groups[l], Scores: make(Cells, len(d.alternatives))}
		if c.Goal, c.Worst, c.Best = l.setting(d.directions), l.setting(d.worst), l.setting(d.best); d.weights.Name == namesName {
			c.Name.Text = prose.OneLine(cmp.Or(l.named.Name, l.name))
		}
		for j := range c.Scores {
			c.Scores[j] = d.scoreOf(i, &d.alternatives[j])
		}
		d.Criteria = append(d.Criteria, c)
	}
	if d.arePoints() { // each is worth its denominator
		points := Weighting{Name: d.Statement.Weights, Where: "the denominators of the scores", Weights: each(d.criteria, d.outOf)}
		d.Weightings, d.Formula.Plain = []Weighting{points}, true
	}
	for _, a := range sample(d.alternatives) {
		own := a.scores[0]
		meansWorse := func(other Cell) bool { return other.Text == own.Text && !slices.Contains(a.scores, other) }
		if a.isBaseline && own.Is(Dash) && d.pugh && some(d.scores, meansWorse) { // which its author cannot have meant
			d.refuse(own.Cell, deliberate.CodeAmbiguous, "every score of "+prose.Quote(a.title())+" is a dash, which may mean worse or the baseline; write -1, or 0")
		}
	}
}

// noteLeftOut names the lines that count for nothing, and warns of those that could.
func (d *draft) noteLeftOut() {
	alternatives, explained := d.linesOfAlternatives(), map[*line]bool{}
	for _, l := range slices.Concat(d.criteria, d.musts, alternatives, []*line{d.totals, d.weights.line, d.directions, d.worst, d.best}) {
		d.used[l] = true
	}
	for _, a := range d.alternatives {
		explained[a.products], explained[a.facts] = true, true
	}
	var weighty []string
	for _, l := range filter(d.lines(), func(l *line) bool { return !d.used[l] }) {
		d.LeftOut = append(d.LeftOut, l.String())
		isAlong := l.isRow == (d.layout == inRows)
		own := l.over(either(isAlong, alternatives, d.criteria))
		isSummary := isAlong && d.totals != nil && (l.is(label.Ranks, label.Totals, label.Subtotals) || l.IsWeighted())
		switch {
		case l.isStated(ignored):
			d.Statement.Ignore = append(d.Statement.Ignore, l.id())
		case explained[l], l.leading, isSummary, !isAlong && l.MayBeWeight() && d.repeatsWeights(inLine(l, guessed)):
		case own.all(Numeric|Mark|Dash) && !own.all(Dash):
			weighty = append(weighty, l.String())
		}
	}
	for _, c := range d.criteria {
		if above := c.heading.Group; d.groups == nil && strings.ContainsAny(above, "0123456789") { // which may be a weight
			d.LeftOut = append(d.LeftOut, "heading "+prose.Quote(above))
		}
	}
	for _, c := range d.grid.Footers {
		d.LeftOut = append(d.LeftOut, "row "+prose.Quote(c.Name()))
	}
	if d.LeftOut = slices.Compact(d.LeftOut); len(d.LeftOut) > 0 {
		d.note("Left out, as no part of the matrix: %s.", grid.List(d.LeftOut))
	}
	if len(weighty) > 0 {
		d.warn("Filled in throughout, but not counted: %s. If that is wrong, state the reading, or give it a weight or a total like the others.", grid.List(slices.Compact(weighty)))
	}
}

// copyStatement says why the reading was taken, and which stated names it has no use for.
func (d *draft) copyStatement() {
	d.Statement.Alternatives = each(d.alternatives, alternative.title)
	d.known[prose.Fold(d.Statement.Weights)] |= theWeights
	isStated := d.stated.Scale != nil
	d.Choices = map[string][]string{}
	for _, list := range filter(d.stated.Lists(), func(list NameList) bool { return len(list.Names) > 0 }) {
		lines := either(list.role&(anAlternative|theWeights) != 0, d.across, d.along)
		if list.role == ignored || d.Refusal != nil {
			lines = d.lines()
		}
		for _, l := range lines {
			d.Choices[list.Field] = append(d.Choices[list.Field], l.id())
			for _, key := range l.keys() {
				d.known[key] |= list.role
			}
		}
		isStated = isStated || some(list.Names, func(name string) bool { return !d.Lacks(list, name) })
	}
	switch {
	case isStated:
		d.Basis = "stated"
	case d.grid.ByFormulas:
		d.Basis = "formulas"
	case d.formula.fit.isBorneOut():
		d.Basis = "totals"
	default:
		d.Basis = "headings"
	}
}
