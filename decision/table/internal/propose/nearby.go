package propose

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/deliberate/deliberate/decision/table/internal/grid"
	"github.com/deliberate/deliberate/decision/table/internal/label"
	"github.com/deliberate/deliberate/decision/table/internal/numeral"
	"github.com/deliberate/deliberate/internal/lazy"
	"github.com/deliberate/deliberate/internal/prose"
)

// mostNeighbours is how many tables on each side may hold a table's weights or its legend.
const mostNeighbours = 8

// The surroundings of a grid are the text and the small tables near it.
type surroundings struct {
	doc     *Document
	at      int
	text    []*grid.Cell
	sources func() []source
	legends func() [2]legend // of the scores, and of the weights
}

func (doc *Document) around(i int) *surroundings {
	const longest = 1000
	g := doc.Grids[i]
	near := &surroundings{doc: doc, at: i, text: filter(slices.Concat(g.Before, g.After), func(l *grid.Cell) bool { return len(l.Text) <= longest })}
	near.sources, near.legends = sync.OnceValue(near.findSources), sync.OnceValue(near.findLegends)
	return near
}

// table returns grid k with its lines named, or nil unless it is of a size to list weights, musts or a legend.
func (near *surroundings) table(k int) *namedGrid {
	doc := near.doc
	if k < 0 || k >= len(doc.Grids) || k == near.at {
		return nil
	}
	g := doc.Grids[k]
	if len(g.Rows) == 0 || len(g.Header) < 2 || max(len(g.Rows), len(g.Header)) > mostSampled || g.Fenced != doc.Grids[near.at].Fenced {
		return nil
	}
	if doc.small[k] == nil {
		doc.small[k] = newNamedGrid(g, newNotation(g, ""))
		doc.small[k].decode(func(bool) legend { return nil })
		doc.small[k].lists = doc.small[k].sources()
	}
	return doc.small[k]
}

func (near *surroundings) tables() (tables []*namedGrid) {
	for k := near.at - mostNeighbours; k <= near.at+mostNeighbours; k++ {
		if s := near.table(k); s != nil {
			tables = append(tables, s)
		}
	}
	return tables
}

// where names a line of another table than the one that is read.
func (s *namedGrid) where(l *line) string {
	return l.String() + " of the table at " + grid.Path(s.grid.Sheet, s.grid.Header[0].Line, s.grid.Header[0].Column)
}

// A source is a list of weights outside a matrix.
type source struct {
	weighting
	called  bool // it says that these are weights
	entries []entry
}

// An entry is a weight, with the words of each name and id that it is given under.
type entry struct {
	names  [][]string
	weight Cell
}

// findSources returns the lists in the text and the tables, the nearest first.
func (near *surroundings) findSources() []source {
	g := near.doc.Grids[near.at]
	all := slices.Concat(inText(g.Before), inText(g.After))
	for _, s := range near.tables() {
		all = append(all, s.lists...)
	}
	distance := func(s source) int {
		return max(g.Header[0].Line-s.entries[len(s.entries)-1].weight.Line, s.entries[0].weight.Line-g.Rows[len(g.Rows)-1][0].Line, 0)
	}
	slices.SortStableFunc(all, func(a, b source) int { return distance(a) - distance(b) })
	return all[:min(len(all), 2*mostNeighbours)]
}

// sources returns each column or row of s that may hold weights.
func (s *namedGrid) sources() (sources []source) {
	naming := filter(s.columns, func(c *line) bool { return c.leading || c.index == s.corner.index+1 && c.own.mostly(Text) })
	for _, weights := range filter(s.lines(), func(l *line) bool { return l.MayBeWeight() || l.IsWeight() }) {
		found, crossing := source{weighting: inLine(weights, declared), called: true}, s.rows
		if found.line, found.table, found.Where = nil, s, s.where(weights); weights.isRow {
			crossing, naming = s.columns, nil
		}
		for _, l := range crossing {
			e := entry{namesOf(l.name), weights.at(l)}
			for _, other := range naming {
				e.names = append(e.names, wordsOf(other.at(l).Text))
			}
			if isSum := l.is(label.Totals) && l.Says(label.Sum); !isSum && e.weight.Is(Rating) {
				found.entries = append(found.entries, e)
			}
		}
		if len(found.entries) >= 2 && len(sources) < mostNeighbours {
			sources = append(sources, found)
		}
	}
	return sources
}

const amount = `(?:[×x] ?)?\d+(?:[.,]\d+)?(?: ?[%×]|x\b)?`

var (
	separators = lazy.Regexp(`,(?: |$)|[;·•|+、，]|\. | / |([%)\d]) (?:and|&) `)
	// brokenOff is a line that lists weights, and was wrapped between a name and its weight.
	brokenOff = lazy.Regexp(`(?:\d[%×)]*[,;]|(?i:weights)\b) .*[\pL:=]$`)
	listMark  = lazy.Regexp(`^(?:[-*+#=]+|\d+[.)]) `)
	// "Shade: 40%", "Shade (×3): why", "Shade = 0.4"
	nameFirst = lazy.Regexp(`^(.*?[\pL\d).])(?:[\s:=(\[–—*-]+(?i:(?:weight(?:ed)?|w)[\s:=]+)?(` + amount + `)|(×\d+(?:[.,]\d+)?))(?i: weight)?(?:\.?$|[)\]:]| [(–—-])`)
	leadIn    = lazy.Regexp(`(?i)^and |^[^\d]*\bweight(?:s|ings?)\b(?: are| of)?[ :=(—–-]*`)
	// "40% shade", "0.4 × shade"
	opensWithShare = lazy.Regexp(`^(?:0[.,]\d+|\d+ ?%) `)
	weightFirst    = lazy.Regexp(`^\(?(` + amount + `)[\s*:–—-]*(\pL.*)$`)
)

func speaksOfWeights(text string) bool {
	return label.ParseText(text).Mentions(label.Weight | label.Weighted)
}

// inText returns the weights in each line that lists several, and in each run of
// lines, or of headings, that have some.
func inText(lines []*grid.Cell) (sources []source) {
	var run source
	var called, ofHeadings bool
	closeRun := func() {
		if n := len(run.entries); n > 0 && n <= mostSampled && run.entries[0].weight.Line < run.entries[n-1].weight.Line {
			run.Where = fmt.Sprintf("lines %d to %d", run.entries[0].weight.Line, run.entries[n-1].weight.Line)
			run.Name = run.Where
			sources = append(sources, run)
		}
		run = source{}
	}
	for i := 0; i < len(lines); i++ {
		first, text := lines[i], lines[i].Text
		for ; i+1 < len(lines) && lines[i+1].Line == lines[i].Line+1 && brokenOff().MatchString(lines[i].Text) && !listMark().MatchString(lines[i+1].Source); i++ {
			text += " " + lines[i+1].Text
		}
		found := source{called: called || speaksOfWeights(text), entries: entriesOf(text, first.Line)}
		found.Where = fmt.Sprintf("line %d", first.Line)
		if found.Name, called = found.Where, speaksOfWeights(text); len(found.entries) >= 2 {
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
	for part := range strings.SplitSeq(separators().ReplaceAllString(prose.OneLine(text), "$1\n"), "\n") {
		if name, weight := cutEntry(part); name != "" && len(entries) < mostSampled {
			entries = append(entries, entry{namesOf(name), Cell{Cell: grid.NewCell(weight, line, 1)}})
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
	text = strings.TrimSpace(leadIn().ReplaceAllString(strings.TrimSpace(text), ""))
	if found := nameFirst().FindStringSubmatch(text); found != nil && strings.ContainsFunc(found[1], unicode.IsLetter) {
		if _, after, _ := strings.Cut(found[1], ": "); !weightFirst().MatchString(after) && !opensWithShare().MatchString(text) {
			return found[1][strings.LastIndexAny(found[1], ":=")+1:], found[2] + found[3]
		}
	}
	if found := weightFirst().FindStringSubmatch(strings.TrimSpace(text[strings.IndexAny(text, ":=")+1:])); found != nil {
		return found[2], found[1]
	}
	return "", ""
}

// addNearby gives d, which has no weights, each source whose entries match its criteria.
func (d *draft) addNearby() {
	if len(d.criteria) < 2 || len(d.criteria) > mostSampled || len(d.alternatives) == 0 {
		return
	}
	var found []weighting
	for _, s := range d.near.sources() {
		if w := d.match(s, d.criteria); w.exists() && len(found) < mostNeighbours {
			found = append(found, w)
		}
	}
	for i := range found {
		found[i].others = found
	}
	d.weights.others = found
}

// match gives each criterion an entry of its own, the best likenesses first. Where a name
// is shortened, an entry is left over or nothing calls them weights, they are only plausible.
func (d *draft) match(s source, criteria []*line) weighting {
	w, left, isLoose := s.weighting, slices.Clone(s.entries), false
	w.cells = map[*line]Cell{}
	for i, alike := range []func(a, b []string) bool{slices.Equal[[]string], sharesID, isShortFor, sharesWord} {
		for _, c := range criteria {
			if w.cells[c].Cell != nil || len(left) < len(criteria)-len(w.cells) {
				continue
			}
			name := wordsOf(c.name)
			fits := func(e entry) bool {
				return some(e.names, func(other []string) bool { return len(name) > 0 && len(other) > 0 && alike(name, other) })
			}
			if at := slices.IndexFunc(left, fits); count(left, fits) == 1 {
				w.cells[c], isLoose = left[at].weight, isLoose || i > 1
				if s.table == nil {
					w.cells[c] = d.cell(left[at].weight.Cell)
				}
				left = slices.Delete(left, at, at+1)
			}
		}
	}
	switch isShares := isWhole(w.sum(criteria)); {
	case !w.over(criteria).all(Rating):
		return weighting{}
	case prose.Fold(w.Name) == prose.Fold(d.stated.Weights):
		w.firmness = stated
	case !isLoose && (isShares || len(left) == 0 && s.called):
		w.firmness = declared
	case isShares || s.called:
		w.firmness = plausible
	default:
		w.firmness = guessed
	}
	return w
}

var brackets = lazy.Regexp(`\([^()]*\)|\[[^\[\]]*\]`)

// wordsOf returns the words of a name, without what it has in brackets.
func wordsOf(name string) []string {
	return slices.DeleteFunc(label.Parse(brackets().ReplaceAllString(name, " ")).Words(), func(word string) bool { return word == "and" || word == "-" })
}

// namesOf returns the words of a name, and those of an id in its brackets, as in "Shade (S1)".
func namesOf(name string) [][]string {
	if inner, _ := numeral.Bracketed(name); inner == strings.ToUpper(inner) && strings.ContainsFunc(inner, unicode.IsLetter) {
		return [][]string{wordsOf(name), wordsOf(inner)}
	}
	return [][]string{wordsOf(name)}
}

// sharesID reports whether both names start with one id, or are the same but for an id.
func sharesID(a, b []string) bool {
	isID := func(word string) bool { // a number, after at most two letters
		letters := strings.TrimRight(word, "0123456789")
		return letters != word && utf8.RuneCountInString(letters) <= 2
	}
	if isID(a[0]) && isID(b[0]) {
		return a[0] == b[0] || strings.TrimLeftFunc(a[0], unicode.IsLetter) == b[0]
	}
	return slices.Equal(a[flag(isID(a[0])):], b[flag(isID(b[0])):])
}

// isShortFor reports whether one name is the initials of the other, or has the start of its first word.
func isShortFor(a, b []string) bool {
	shortens := func(short string, words []string) bool {
		initials := prose.Each(words, func(word string) string { return string([]rune(word)[:1]) })
		return short == strings.Join(initials, "") || strings.HasPrefix(words[0], short)
	}
	return shortens(a[0], b) || shortens(b[0], a)
}

func sharesWord(a, b []string) bool {
	const stem = 4
	return some(a, func(x string) bool {
		return some(b, func(y string) bool { return x == y || len(x) >= stem && strings.HasPrefix(y, x[:stem]) })
	})
}

var (
	weighs = lazy.Regexp(`(?i)\bweigh|\bcount(?:s|ed)? (?:\w+ )?(?:double|twice|triple|times|more|most|half)|\bas (?:important|much as)|\b(?:more|most) important|\bmatters? (?:more|most|twice)`)
	evenly = lazy.Regexp(`(?i)\b(?:equal|equally|same|unweighted|no weights?)\b`)
)

// tellingWeights returns a line of text that gives one of criteria a weight in words, or nil.
func (near *surroundings) tellingWeights(criteria []*line) *grid.Cell {
	return find(near.text, func(l *grid.Cell) bool {
		return weighs().MatchString(l.Text) && !evenly().MatchString(l.Text) && some(criteria, namedIn(l.Text))
	})
}

// namedIn returns a test for the lines whose first word text has.
func namedIn(text string) func(*line) bool {
	words := label.ParseText(text).Words()
	return func(l *line) bool { return len(l.Words()) > 0 && !l.IsWeight() && slices.Contains(words, l.Words()[0]) }
}
