package reading

import (
	"fmt"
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
	if n.loose && !f.isBorneOut() && (f.proven == 0 || !f.isClose()) {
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
	isComplete := isWhole(whole.value())
	n.loose = n.loose || !isComplete && (len(left) > 0 || !s.called)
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
	if startsWithID(a) && startsWithID(b) {
		return a[0] == b[0] || strings.TrimLeftFunc(a[0], unicode.IsLetter) == b[0]
	}
	return startsWithID(a) && slices.Equal(a[1:], b) || startsWithID(b) && slices.Equal(b[1:], a)
}

// isShortFor reports whether one name is the initials of the other, or has the start of its first word.
func isShortFor(a, b []string) bool {
	isInitials := func(short string, words []string) bool {
		for _, word := range words {
			_, size := utf8.DecodeRuneInString(word)
			if !strings.HasPrefix(short, word[:size]) {
				return false
			}
			short = short[size:]
		}
		return short == ""
	}
	return len(b) > 0 && (isInitials(a[0], b) || isInitials(b[0], a) || strings.HasPrefix(a[0], b[0]) || strings.HasPrefix(b[0], a[0]))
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
	return len(g.Rows) > 0 && len(g.Rows) <= mostListed && len(g.Header) >= 2 && len(g.Header) <= mostListed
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

const amount = `(?:[×x] ?)?\d+(?:[.,]\d+)?(?: ?[%×]|x\b)?`

var (
	separators = regexp.MustCompile(`,(?: |$)|[;·•|+、，]|\. | / |([%)\d]) (?:and|&) `)
	// brokenOff is a line that lists weights, and was wrapped between a name and its weight.
	brokenOff = regexp.MustCompile(`(?:\d[%×)]*[,;]|(?i:weights)\b) .*[\pL:=]$`)
	listMark  = regexp.MustCompile(`^(?:[-*+#=]+|\d+[.)]) `)
	// "Shade: 40%", "Shade (×3): why", "Shade = 0.4"
	nameFirst = regexp.MustCompile(`^(.*?[\pL\d).])(?:[\s:=(\[–—*-]+(?i:(?:weight(?:ed)?|w)[\s:=]+)?(` + amount + `)|(×\d+(?:[.,]\d+)?))(?i: weight)?(?:\.?$|[)\]:]| [(–—-])`)
	leadIn    = regexp.MustCompile(`(?i)^and |^[^\d]*\bweight(?:s|ings?)\b(?: are| of)?[ :=(—–-]*`)
	// "40% shade", "0.4 × shade"
	opensWithShare = regexp.MustCompile(`^(?:0[.,]\d+|\d+ ?%) `)
	weightFirst    = regexp.MustCompile(`^\(?(` + amount + `)[\s*:–—-]*(\pL.*)$`)
)

// inText returns the weights in each line that lists several, and in each run of
// lines, or of headings, that have some.
func inText(lines []*grid.Cell) (sources []source) {
	var run source
	var called, ofHeadings bool
	closeRun := func() {
		if n := len(run.entries); n > 0 && n <= mostListed && run.entries[0].weight.Line < run.entries[n-1].weight.Line {
			run.where = fmt.Sprintf("lines %d to %d", run.entries[0].weight.Line, run.entries[n-1].weight.Line)
			sources = append(sources, run)
		}
		run = source{}
	}
	for i := 0; i < len(lines); i++ {
		first, text := lines[i], lines[i].Text
		for ; i+1 < len(lines) && lines[i+1].Line == lines[i].Line+1 && brokenOff.MatchString(lines[i].Text) && !listMark.MatchString(lines[i+1].Source); i++ {
			text += " " + lines[i+1].Text
		}
		says := label.SpeaksOfWeights(text)
		found := source{where: fmt.Sprintf("line %d", first.Line), called: called || says, entries: entriesOf(text, first.Line)}
		if called = says; len(found.entries) >= 2 {
			sources = append(sources, found)
		}
		switch isHeading := strings.IndexAny(first.Source, "#=") == 0; {
		case len(run.entries) == 0:
			run, ofHeadings = found, isHeading
		case ofHeadings && !isHeading:
		case len(found.entries) == 0:
			closeRun()
		default:
			run.entries = slices.Concat(run.entries, found.entries)
		}
	}
	closeRun()
	return sources
}

func entriesOf(text string, line int) (entries []entry) {
	const longest = 1000
	if len(text) > longest || !strings.ContainsAny(text, "0123456789") {
		return nil
	}
	for part := range strings.SplitSeq(separators.ReplaceAllString(prose.OneLine(text), "$1\n"), "\n") {
		if name, weight := cutEntry(part); name != "" && len(entries) < mostListed {
			entries = append(entries, entry{namesOf(name), &grid.Cell{Numeral: numeral.Parse(weight), Text: weight, Line: line, Column: 1}})
		}
	}
	if name, _ := cutEntry(text); len(entries) == 1 && name != "" { // its separators were part of the name
		entries[0].names = append(entries[0].names, wordsOf(name))
	}
	return entries
}

// cutEntry parts a name from its weight, if text has both. What leads up to the
// list, as "Weights:" does, is no part of its first name.
func cutEntry(text string) (name, weight string) {
	text = strings.TrimSpace(leadIn.ReplaceAllString(strings.TrimSpace(text), ""))
	if found := nameFirst.FindStringSubmatch(text); found != nil && strings.ContainsFunc(found[1], unicode.IsLetter) {
		if _, after, _ := strings.Cut(found[1], ": "); !weightFirst.MatchString(after) && !opensWithShare.MatchString(text) {
			return found[1][strings.LastIndexAny(found[1], ":=")+1:], found[2] + found[3]
		}
	}
	if found := weightFirst.FindStringSubmatch(strings.TrimSpace(text[strings.IndexAny(text, ":=")+1:])); found != nil {
		return found[2], found[1]
	}
	return "", ""
}
