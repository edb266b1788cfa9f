package propose

import (
	"cmp"
	"fmt"
	"iter"
	"slices"
	"strings"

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
		return l != v.directions && (l.is(label.Groups) || l.leading && l.isTier() && !l.is(label.IDs)) && l.own.mostly(Text)
	})
	numbers := filter(v.across, func(l *line) bool { return l.own.mostly(Rating) && !l.isStated(ignored) })
	headed := count(numbers, (*line).headsWeights)
	v.groupWeights = find(numbers, func(l *line) bool {
		isSparse := l.own.of(Empty) > 1
		isBeside := l.weighsTier(v.groupNames) && (isSparse || !l.isRow && l.index < v.corner.index)
		if headed > flag(l.headsWeights()) {
			return (l.isGroupWeight() || isBeside) && !l.isStated(theWeights)
		}
		// The only weights are a group's if they are left empty, or repeated, for its other criteria.
		return isBeside && isSparse || l.isGroupWeight() && v.groupNames != nil && (!isWhole(l.own.sum()) || isSparse)
	})
}

// tiers returns the name that holds at each place of l, where one may be written once for a run.
func (l *line) tiers() []string {
	name := ""
	return each(l.own, func(c Cell) string { name = cmp.Or(c.Text, name); return name })
}

// isTier reports whether l has names that each stand for several lines.
func (l *line) isTier() bool {
	return l.own.mostly(Text) && !l.own[0].Is(Empty) && len(slices.Compact(slices.Sorted(slices.Values(l.tiers())))) < len(l.own)
}

// weighsTier reports whether l comes next after the names of groups, and has one number for each.
func (l *line) weighsTier(names *line) bool {
	if names == nil || l.index != names.index+1 || len(l.own) != len(names.own) || !names.isTier() {
		return false
	}
	numbers := map[string]string{}
	for i, name := range names.tiers() {
		c := l.own[i]
		isSum := i == len(l.own)-1 && isWhole(c.rough())
		if numbers[name] = cmp.Or(numbers[name], c.Text); !c.Is(Empty) && numbers[name] != c.Text && !isSum {
			return false
		}
	}
	return true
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
		case tails[l] || !d.given && !l.isStated(aCriterion) && d.isSubtotal(l, open.members):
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
	if named, ok := label.CutWeight(name); ok && !v.given {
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
	isUnscored := func(l *line) bool {
		return every(d.crossing, func(a *line) bool { return l.at(a).Is(Empty) }) && !l.isStated(aCriterion)
	}
	isWeighted := func(l *line) bool { return d.groupWeight(l).Is(Numeric) }
	titles, bold := filter(lines, isUnscored), filter(lines, (*line).isBold)
	weighted := filter(titles, isWeighted)
	for _, l := range titles {
		heads[l] = !isWeighted(l) && (l.isBold() || d.weights.exists() && (titles[0] == lines[0] || d.totals != nil))
	}
	sumOf := func(lines []*line) float64 {
		return sum(lines, func(l *line) float64 { return factor(d.groupWeight(l)) })
	}
	// Weights such as 4, 2, 2, 3, 2, 1 fall into groups by chance, so those must be the whole.
	rest := filter(lines, d.hasWeight)
	above, below := d.weights.sums(rest, slices.All, 0), d.weights.sums(rest, slices.Backward, 0)
	relative := d.weights.sums(rest, slices.All, either[float64](d.weights.over(sample(rest)).top() > 1, 100, 1))
	found, kind := []*line(nil), heads
	all := sumOf(filter(lines, isWeighted))
	areShares := isWhole(sumOf(weighted)) || isWhole((all-sumOf(weighted))/float64(len(weighted)))
	areOnlyWeights := count(lines, isWeighted) == len(weighted)
	areSetApart := areShares || every(weighted, (*line).isBold) || slices.Equal(weighted, above)
	switch {
	case leads(weighted, lines) && (areOnlyWeights || !isWhole(all) && areSetApart):
		found = weighted
	case leads(bold, lines) && (every(bold, isWeighted) && isWhole(sumOf(bold)) || d.sumUpRuns(bold, lines)):
		found = bold
	case isWhole(sumOf(above)) && d.standOut(above, rest):
		found = above
	case isWhole(sumOf(relative)) && d.standOut(relative, rest):
		found = relative
	case isWhole(sumOf(below)) && d.standOut(below, rest):
		found, kind = below, tails
	}
	for _, l := range found {
		kind[l] = true
	}
	return heads, tails
}

// standOut reports whether heads differ from the other lines in their type, their names or their cells.
func (d *draft) standOut(heads, lines []*line) bool {
	var own, others Cells
	for _, l := range sample(lines) {
		kind := either(slices.Contains(heads, l), &own, &others)
		*kind = append(*kind, l.over(d.crossing)...)
	}
	isNumbered := func(l *line) bool { return strings.IndexAny(l.name, "0123456789") == 0 }
	return own.isUnlike(others) || own.all(Absent) || every(heads, func(l *line) bool { return l.isBold() || l.isSum() || isNumbered(l) })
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
	if !l.is(label.Subtotals, label.Totals) && !l.Says(label.Sum) && !l.isBold() {
		return false
	}
	weight := d.weights.of(l)
	hasTheirWeight := weight.Is(Numeric) && same(factor(weight), d.weights.sum(sample(run)))
	switch {
	case l.is(label.Subtotals) && (!weight.Is(Numeric) || l.repeats || len(l.Words()) > 1), l.is(label.Totals) && weight.rough() == 100:
		return true
	case l.is(label.Subtotals), len(run) > 1:
		return hasTheirWeight && d.follows(l, run) && (l.isSum() || !l.is(label.Name) || !run[0].isBold())
	}
	return false
}

// isTotalAgain reports whether l has the whole weight, as criteria have between them, and their sums.
func (d *draft) isTotalAgain(l *line, criteria []*line) bool {
	weight := d.weights.of(l).rough()
	if l == d.totals || l.stated != 0 || !isWhole(weight) || len(criteria) < 2 || len(criteria) > mostSampled {
		return false
	}
	return resembles(d.weights.sum(criteria), weight) && d.follows(l, criteria)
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
