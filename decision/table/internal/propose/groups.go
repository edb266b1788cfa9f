package propose

import (
	"cmp"
	"fmt"
	"iter"
	"slices"

	"github.com/deliberate/deliberate/decision/table/internal/label"
	"github.com/deliberate/deliberate/internal/prose"
)

// A group is a Group with its criteria.
type group struct {
	Group
	members []*line
}

// findGroupLines finds, among lines, one that names each criterion's group and one that weighs it.
func (v *view) findGroupLines(lines []*line) {
	v.groupNames = find(lines, func(l *line) bool {
		return l != v.directions && l.own.mostly(Text) && (l.is(label.Groups) || l.leading && !l.is(label.IDs) && l.isTier())
	})
	hasOthers := count(v.across, (*line).headsWeights) > 1
	v.groupWeights = find(v.across, func(l *line) bool {
		// The only weights are a group's if they are left empty, or repeated, for its other criteria.
		isSparse := l.own.of(Empty) > 1
		isCalledSo := l.isGroupWeight() && (hasOthers || v.groupNames != nil && (isSparse || !isWhole(l.own.sum())))
		isBeside := l.weighsTier(v.groupNames) && (isSparse || l.index < v.corner.index && (hasOthers || !l.headsWeights()))
		return (isCalledSo || isBeside) && !l.isStated(ignored)
	})
}

// tiers returns the name that holds at each place of l, where one may be written once for a run.
func (l *line) tiers() []string {
	name := ""
	return each(l.own, func(c Cell) string { name = cmp.Or(c.Text, name); return name })
}

// isTier reports whether l has names that each stand for several lines.
func (l *line) isTier() bool {
	return !l.own[0].Is(Empty) && len(slices.Compact(slices.Sorted(slices.Values(l.tiers())))) < len(l.own)
}

// weighsTier reports whether l comes next after the names of groups, and has no more numbers than they are, and their sum.
func (l *line) weighsTier(names *line) bool {
	if names == nil || l.index != names.index+1 || !l.own.mostly(Rating) || !names.isTier() {
		return false
	}
	return len(slices.Compact(l.tiers())) <= len(slices.Compact(names.tiers()))+flag(isWhole(l.own[len(l.own)-1].rough()))
}

// gather takes the headings and subtotals out of lines, which leaves the criteria with their groups and shares.
func (d *draft) gather(lines []*line, heads, tails map[*line]bool) {
	var open group
	var framing []*line // the lines that head or close a group
	closeGroup := func() {
		if len(open.members) > 0 && open.Name != "" {
			d.groups = append(d.groups, open)
		}
		open = group{}
	}
	for _, l := range lines {
		switch name, weight := d.groupOf(l); {
		case heads[l]:
			closeGroup()
			open.Name, open.Weight, framing = cmp.Or(l.named.Name, l.name), d.groupWeight(l), append(framing, l)
		case tails[l] || !l.isStated(aCriterion) && d.isSubtotal(l, open.members):
			open.Name, framing = cmp.Or(open.Name, l.name), append(framing, l)
			if !open.Weight.Is(Numeric) {
				open.Weight = d.groupWeight(l)
			}
			closeGroup()
		default:
			if name != "" && name != open.Name {
				closeGroup()
				open.Name, open.Weight = name, weight
			}
			d.criteria, open.members = append(d.criteria, l), append(open.members, l)
		}
	}
	closeGroup()
	if len(d.groups) < 2 || len(d.groups) == len(d.criteria) && !d.groups[0].Weight.Is(Numeric) {
		d.groups = nil
	} else {
		for _, l := range append(framing, d.groupNames, d.groupWeights) {
			d.used[l] = true
		}
		d.nameGroupsApart()
		d.weighGroupsNearby()
	}
	d.shares = d.settle(&d.weights)
}

func (d *draft) weighGroupsNearby() {
	if len(d.groups) > mostSampled || d.given || some(d.groups, func(g group) bool { return g.Weight.Is(Numeric) }) {
		return
	}
	names := each(d.groups, func(g group) *line { return &line{name: g.Name, heading: d.corner.heading} })
	for _, s := range slices.Backward(d.near.sources()) {
		if w := d.match(s, names); w.firmness == declared {
			for k, name := range names {
				d.groups[k].Weight = w.of(name)
			}
		}
	}
}

// nameGroupsApart joins the groups of a column that is not sorted, and numbers those that share a title.
func (d *draft) nameGroupsApart() {
	var groups []group
	index := map[string]int{}
	for _, g := range d.groups {
		at, seen := index[prose.Fold(g.Name)]
		if seen && d.groupNames != nil {
			groups[at].members = append(groups[at].members, g.members...)
			continue
		}
		if g.Name = prose.Clip(g.Name); seen {
			g.Name += fmt.Sprint(" ", len(groups)+1)
		}
		index[prose.Fold(g.Name)], groups = len(groups), append(groups, g)
	}
	d.groups = groups
}

// groupOf returns the group that a line of its own, or a heading above, gives c.
func (v *view) groupOf(c *line) (name string, weight Cell) {
	if name, weight = c.heading.Group, blank(c.heading); v.groupNames != nil {
		name = c.at(v.groupNames).Name()
	}
	if named, ok := label.CutWeight(name); ok {
		name, weight = named.Name, v.derive(c.heading, named.Weight)
	}
	if c.setting(v.groupWeights).Is(Numeric) {
		weight = c.at(v.groupWeights)
	}
	return name, weight
}

func (d *draft) groupWeight(l *line) Cell {
	switch {
	case l.setting(d.groupWeights).Is(Numeric):
		return l.at(d.groupWeights)
	case (l.hasMarkedWeight() || l.nameWeight.Is(Marked|pointed)) && !d.hasWeight(l):
		return l.nameWeight
	}
	return d.weights.of(l)
}

// headsIn returns the lines that stand above their groups, or else below them.
func (d *draft) headsIn(lines []*line) (heads, tails map[*line]bool) {
	heads, tails = map[*line]bool{}, map[*line]bool{}
	isWeighted := func(l *line) bool { return d.groupWeight(l).Is(Numeric) }
	sumOf := func(lines []*line) float64 {
		return sum(filter(lines, isWeighted), func(l *line) float64 { return factor(d.groupWeight(l)) })
	}
	titles := filter(lines, func(l *line) bool { return l.over(d.crossing).all(Empty) && !l.isStated(aCriterion) })
	for _, l := range titles {
		heads[l] = !isWeighted(l) && (l.isBold() || titles[0] == lines[0] && d.weights.exists() || d.totals != nil)
	}
	// Weights such as 4, 2, 2, 3, 2, 1 fall into groups by chance, so those must be the whole.
	rest := filter(lines, d.hasWeight)
	above, below := d.weights.sums(rest, slices.All, 0), d.weights.sums(rest, slices.Backward, 0)
	relative := d.weights.sums(rest, slices.All, either[float64](d.weights.over(sample(rest)).top() > 1, 100, 1))
	weighted, bold := filter(titles, isWeighted), filter(lines, (*line).isBold)
	// Otherwise they are criteria that nobody has scored yet.
	others := sumOf(lines) - sumOf(weighted)
	areShares := isWhole(sumOf(weighted)) || isWhole(others/float64(len(weighted)))
	areSetApart := others == 0 || !isWhole(sumOf(lines)) && (areShares || every(weighted, (*line).isBold) || slices.Equal(weighted, above))
	found, kind := []*line(nil), heads
	switch {
	case leads(weighted, lines) && areSetApart:
		found = weighted
	case leads(bold, lines) && (isWhole(sumOf(bold)) || d.sumUpRuns(bold, lines)):
		found = bold
	case isWhole(sumOf(above)):
		found = above
	case isWhole(sumOf(relative)):
		found = relative
	case isWhole(sumOf(below)):
		found, kind = below, tails
	}
	for _, l := range found {
		kind[l] = true
	}
	return heads, tails
}

// leads reports whether heads, two or more, part lines into runs that each start with one and have more.
func leads(heads, lines []*line) bool {
	if len(heads) < 2 || len(heads) > mostSampled || heads[0] != lines[0] {
		return false
	}
	return every(heads, func(head *line) bool {
		next := slices.Index(lines, head) + 1
		return next < len(lines) && !slices.Contains(heads, lines[next])
	})
}

func (d *draft) sumUpRuns(heads, lines []*line) bool {
	return every(heads, func(head *line) bool {
		run := lines[slices.Index(lines, head)+1:]
		if end := slices.IndexFunc(run, (*line).isBold); end >= 0 {
			run = run[:end]
		}
		return d.follows(head, run)
	})
}

// sums returns the lines, two or more, whose weight is the sum of those that
// come next, or nil unless that accounts for every line. Unless whole is 0, each run adds up to that instead.
func (w weighting) sums(lines []*line, inTurn func([]*line) iter.Seq2[int, *line], whole float64) (heads []*line) {
	rest := 0.0
	for _, l := range inTurn(lines) {
		if weight := factor(w.of(l)); same(rest, 0) {
			heads, rest = append(heads, l), cmp.Or(whole, weight)
		} else if rest -= weight; rest < -noise {
			return nil
		}
	}
	if !same(rest, 0) || len(heads) < 2 || 2*len(heads) >= len(lines) {
		return nil
	}
	return heads
}

// isSubtotal reports whether l sums up the run of criteria before it. Where it has
// a weight, one word of its heading is not enough.
func (d *draft) isSubtotal(l *line, run []*line) bool {
	weight := d.weights.of(l)
	if l.is(label.Subtotals) && (!weight.Is(Numeric) || l.repeats || len(l.Words()) > 1) {
		return true
	}
	isHeadedSo := l.is(label.Subtotals) || len(run) > 1 && (l.is(label.Totals) || l.Says(label.Sum))
	return isHeadedSo && (weight.rough() == 100 || same(weight.rough(), d.weights.sum(sample(run))) && d.follows(l, run))
}

// isTotalAgain reports whether l has the whole weight, as criteria have between them, and their sums.
func (d *draft) isTotalAgain(l *line, criteria []*line) bool {
	weight := d.weights.of(l).rough()
	if l.stated != 0 || !isWhole(weight) || len(criteria) < 2 || len(criteria) > mostSampled {
		return false
	}
	return resembles(d.weights.sum(criteria), weight) && d.follows(l, criteria)
}

// sumsUpSome reports whether l, under any name, sums up criteria or only their last run.
func (d *draft) sumsUpSome(l *line, criteria []*line) bool {
	return len(criteria) > 1 && some(sample(criteria[1:]), d.hasWeight) && (d.follows(l, criteria) || d.closesGroup(l, criteria))
}

// closesGroup reports whether l sums up only those of criteria that come after some other line.
func (d *draft) closesGroup(l *line, criteria []*line) bool {
	from := len(criteria) - 1
	for from > 0 && len(criteria)-from < mostSampled && criteria[from-1].index == criteria[from].index-1 {
		from--
	}
	return from > 0 && d.follows(l, criteria[from:])
}

// follows reports whether the cells of l are the sums or the weighted means of those of run.
func (d *draft) follows(l *line, run []*line) bool {
	run = sample(run)
	whole := d.weights.sum(run)
	return len(run) > 0 && len(d.crossing) > 0 && every(sample(d.crossing), func(a *line) bool {
		weighted := sum(run, func(c *line) float64 { return factor(d.weights.of(c)) * c.at(a).rough() })
		own := l.at(a)
		return own.Is(Numeric) && some([]float64{a.over(run).sum(), weighted, weighted / 100, weighted / whole}, own.Value.proves)
	})
}
