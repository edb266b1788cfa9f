package reading

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/deliberate/deliberate/decision/table/internal/grid"
	"github.com/deliberate/deliberate/decision/table/internal/label"
	"github.com/deliberate/deliberate/decision/table/internal/numeral"
	"github.com/deliberate/deliberate/internal/prose"
)

// Weights are sought in so many tables on each side, and for so many criteria.
const (
	mostNeighbours = 8
	mostListed     = 64
)

// A source is a list of weights outside a matrix.
type source struct {
	where    string // as a note says it
	distance int    // from the matrix, in lines
	called   bool   // it says that these are weights
	percent  bool   // its heading holds their % sign
	entries  []entry
}

// An entry is a weight, with the words of each name and id that it is given under.
type entry struct {
	names  [][]string
	weight *grid.Cell
}

// nearby is a source whose entries match the criteria.
type nearby struct {
	source
	cells   map[*line]cell
	loose   bool // a name is shortened, an entry is left over, or nothing calls them weights
	nearest bool
}

func (n *nearby) evidence(f fit) int {
	if n.loose && (f.right == 0 || !f.addsUp()) {
		return excluded
	}
	return slight + flag(n.nearest) // less than any weights in the table itself
}

// withNearbyWeights returns r, which has no weights, with those of each source that matches.
func (r *reading) withNearbyWeights(sources []source) (readings []*reading) {
	if len(r.criteria) < 2 || len(r.criteria) > mostListed {
		return nil
	}
	names := make([][]string, len(r.criteria))
	for i, c := range r.criteria {
		names[i] = wordsOf(c.name)
	}
	nearest := -1
	for _, s := range sources[:min(len(sources), 2*mostNeighbours)] {
		if n := r.match(s, names); n != nil && len(readings) < mostNeighbours {
			if nearest < 0 && !n.loose {
				nearest = s.distance
			}
			n.nearest = s.distance == nearest
			readings = append(readings, r.read(weighting{nearby: n}, r.totals))
		}
	}
	return readings
}

// match gives each criterion an entry of its own, the best likenesses first, or returns nil.
func (r *reading) match(s source, names [][]string) *nearby {
	if len(s.entries) < len(r.criteria) {
		return nil
	}
	n := &nearby{source: s, cells: map[*line]cell{}}
	left := slices.Clone(s.entries)
	for i, alike := range []func(a, b []string) bool{slices.Equal[[]string], sharesID, isShortFor, sharesWord} {
		for k, c := range r.criteria {
			isLoose, name := i > 1, names[k]
			if n.cells[c].Cell != nil || isLoose && r.totals == nil { // nothing could bear it out
				continue
			}
			fits := func(e entry) bool {
				return slices.ContainsFunc(e.names, func(other []string) bool { return len(name) > 0 && alike(name, other) })
			}
			if count(left, fits) == 1 {
				at := slices.IndexFunc(left, fits)
				n.cells[c], n.loose = r.ungraded(r.cell(left[at].weight)), n.loose || isLoose
				left = slices.Delete(left, at, at+1)
			}
		}
	}
	if len(n.cells) < len(r.criteria) {
		return nil
	}
	var whole sum
	for _, c := range n.cells {
		if !c.is(rating) {
			return nil
		}
		whole.add(c.value, unity)
	}
	isComplete := isWhole(whole.value()) || len(left) == 0 && s.called
	n.loose = n.loose || !isComplete
	return n
}

var brackets = regexp.MustCompile(`\([^()]*\)|\[[^\[\]]*\]`)

// wordsOf returns the words of a name, without what it has in brackets.
func wordsOf(name string) []string {
	return slices.DeleteFunc(label.Parse(brackets.ReplaceAllString(name, " ")).Words(), func(word string) bool { return word == "and" })
}

// namesOf returns the words of a name, and those of an id in its brackets, as in "Shade (S1)".
func namesOf(name string) [][]string {
	if inner, _ := numeral.Bracketed(name); inner == strings.ToUpper(inner) && strings.ContainsFunc(inner, unicode.IsLetter) {
		return [][]string{wordsOf(name), wordsOf(inner)}
	}
	return [][]string{wordsOf(name)}
}

// startsWithID reports whether the first word is a number, after at most two letters.
func startsWithID(words []string) bool {
	if len(words) == 0 {
		return false
	}
	letters := strings.TrimRight(words[0], "0123456789")
	return letters != words[0] && utf8.RuneCountInString(letters) <= 2
}

// sharesID reports whether both names start with one id, or are the same but for an id.
func sharesID(a, b []string) bool {
	switch {
	case startsWithID(a) && startsWithID(b):
		return a[0] == b[0] || strings.TrimLeftFunc(a[0], unicode.IsLetter) == b[0]
	case startsWithID(a):
		return slices.Equal(a[1:], b)
	}
	return startsWithID(b) && slices.Equal(b[1:], a)
}

// isShortFor reports whether one name is the initials of the other, or has the start of its first word.
func isShortFor(a, b []string) bool {
	shortens := func(short string, words []string) bool {
		initials := prose.Each(words, func(word string) string { return string([]rune(word)[:1]) })
		return short == strings.Join(initials, "") || strings.HasPrefix(words[0], short)
	}
	return len(b) > 0 && (shortens(a[0], b) || shortens(b[0], a))
}

func sharesWord(a, b []string) bool {
	const stem = 4
	return slices.ContainsFunc(a, func(x string) bool {
		return slices.ContainsFunc(b, func(y string) bool { return x == y || len(x) >= stem && strings.HasPrefix(y, x[:stem]) })
	})
}

// sources returns the lists in the text around grid i and in the tables near it, the nearest first.
func (rd *Reader) sources(i int) []source {
	g := rd.grids[i]
	top, bottom := g.Header[0].Line, g.Rows[len(g.Rows)-1][0].Line
	all := slices.Concat(inText(g.Before), inText(g.After))
	for k := max(i-mostNeighbours, 0); k < min(i+mostNeighbours+1, len(rd.grids)); k++ {
		if _, known := rd.lists[k]; !known {
			rd.lists[k] = inTable(rd.grids[k])
		}
		if k != i && rd.grids[k].Fenced == g.Fenced {
			all = append(all, rd.lists[k]...)
		}
	}
	for k, s := range all {
		all[k].distance = max(top-s.entries[len(s.entries)-1].weight.Line, s.entries[0].weight.Line-bottom, 0)
	}
	slices.SortStableFunc(all, func(a, b source) int { return a.distance - b.distance })
	return all
}

// isList reports whether g is of a size to list weights or musts.
func isList(g grid.Grid) bool {
	return len(g.Rows) > 0 && len(g.Header) >= 2 && max(len(g.Rows), len(g.Header)) <= mostListed
}

// placeIn names a line of another table than the one that is read.
func placeIn(g grid.Grid, l *line) string {
	return l.String() + " of the table at " + grid.Path(g.Sheet, g.Header[0].Line, g.Header[0].Column)
}

// inTable returns each column or row of g that may hold weights.
func inTable(g grid.Grid) (sources []source) {
	if !isList(g) {
		return nil
	}
	s := newSheet(g, newNotation(g, numeral.Either))
	list := func(weights *line, crossing, naming []*line) {
		if !weights.MayBeWeight() && !weights.IsWeight() || len(sources) == mostNeighbours {
			return
		}
		found := source{where: placeIn(g, weights), called: true, percent: weights.Mentions(label.Percent)}
		for _, l := range crossing {
			e := entry{namesOf(l.name), weights.at(l).Cell}
			for _, other := range naming {
				e.names = append(e.names, wordsOf(other.at(l).Text))
			}
			if isSum := l.is(label.Totals) && l.Says(label.Sum); !isSum && s.ungraded(weights.at(l)).is(rating) {
				found.entries = append(found.entries, e)
			}
		}
		if len(found.entries) >= 2 {
			sources = append(sources, found)
		}
	}
	naming := filter(s.columns, func(c *line) bool { return c.leading || c.index == s.corner.index+1 && c.own.mostly(text) })
	for _, column := range s.columns {
		list(column, s.rows, naming)
	}
	for _, row := range s.rows {
		list(row, s.columns, nil)
	}
	return sources
}
