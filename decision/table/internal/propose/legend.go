package propose

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/deliberate/deliberate/decision/table/internal/grid"
	"github.com/deliberate/deliberate/decision/table/internal/label"
	"github.com/deliberate/deliberate/decision/table/internal/numeral"
	"github.com/deliberate/deliberate/internal/lazy"
	"github.com/deliberate/deliberate/internal/prose"
)

// A legend gives words and marks their numbers, by their folded text.
type legend map[string]string

const level = `([+−-]?\d+(?:\.\d+)?)`

var (
	// "High = 3", "✅ good (2)", "High 3"
	wordFirst = lazy.Regexp(`((?:[^\s\d=:,;、|()]+ ){0,4}[^\s\d=:,;、|()]+) ?(?:[=(→]|::?| [–-] | ×) ?` + level + `(?:[^\d%/–-]|$)|^([^\d=:,;]+) ` + level + `$`)
	// "3 = High", "3 (High)", "3 High"
	numberFirst = lazy.Regexp(`(?:^|[^\da-z./–-])` + level + ` ?[=:(–-] ?([^\d=:,;|()]+)|^` + level + ` ([^\d=:,;]+)$`)
	inPoints    = lazy.Regexp(`([^\s=:]) (\d+) (?:points?|pts?)\b`)
	markIs      = lazy.Regexp(`([^\pL\d\s]) ?= ?(\pL)`)
	remarkAfter = lazy.Regexp(`(?s)\s*(?:[(\[,:;\n]| [-–—] ).*`)
)

func (near *surroundings) legend(ofWeights bool) legend { return near.legends()[flag(ofWeights)] }

// findLegends reads the text, and the tables of two or three columns. What speaks
// of weights is for them alone, and they may use the scores' legend too.
func (near *surroundings) findLegends() [2]legend {
	legends, isWeights := [2]legend{{}, {}}, false
	for _, l := range near.text {
		for clause := range strings.SplitSeq(l.Text, ". ") {
			if words := label.ParseText(clause); words.Mentions(label.Weight | label.Importance | label.Priority | label.Score) {
				isWeights = !words.Mentions(label.Score) || words.Says(label.Weight|label.Importance)
			}
			// One entry may be an item of a list, and more are a whole legend.
			if legends[flag(isWeights)].read(clause) > 1 {
				isWeights = false
			}
		}
	}
	for _, s := range near.tables() {
		number := slices.IndexFunc(s.grid.Rows[0], func(c *grid.Cell) bool { return c.Kind == numeral.Number })
		for _, row := range s.grid.Rows {
			if number >= 0 && len(row) <= 3 {
				legends[flag(s.corner.speaksOfWeights() || some(s.columns, (*line).speaksOfWeights))].add(row[flag(number == 0)].Text, row[number].Text)
			}
		}
	}
	for key, number := range legends[0] {
		legends[1][key] = cmp.Or(legends[1][key], number)
	}
	return legends
}

// read returns how many entries text has.
func (l legend) read(text string) int {
	text = strings.TrimSuffix(markIs().ReplaceAllString(inPoints().ReplaceAllString(prose.Fold(text), "$1 = $2"), "$1 $2"), ".")
	forward, backward := wordFirst().FindAllStringSubmatch(text, -1), numberFirst().FindAllStringSubmatch(text, -1)
	for _, found := range either(len(backward) > len(forward), backward, forward) {
		first, second := found[1]+found[3], found[2]+found[4]
		if len(backward) > len(forward) {
			first, second = second, first
		}
		l.add(first, second)
	}
	return max(len(forward), len(backward))
}

// add also takes the mark that opens a key, and the word that ends it, unless they are keys themselves.
func (l legend) add(key, number string) {
	words := strings.Fields(prose.Fold(key))
	if len(words) == 0 {
		return
	}
	l[strings.Join(words, " ")] = number
	for _, word := range words {
		if isMark := !strings.ContainsFunc(word, unicode.IsLetter); isMark || word == words[len(words)-1] {
			l[word] = cmp.Or(l[word], number)
		}
	}
}

// lookUp returns the number for a cell, which may have a remark after its word or
// mark. The name of a line is never a key: "Oak: 14" tells a result.
func (l legend) lookUp(text string, lines []*line) string {
	if len(l) < 2 {
		return ""
	}
	key := prose.Fold(remarkAfter().ReplaceAllString(text, ""))
	if mark, _, _ := strings.Cut(key, " "); l[key] == "" && !strings.ContainsFunc(mark, unicode.IsLetter) {
		key = mark
	}
	if l[key] == "" || some(sample(lines), func(line *line) bool { return prose.Fold(line.name) == key }) {
		return ""
	}
	return l[key]
}

var grade = lazy.Regexp(`^[^\d()]+\([^()]+\)$`)

// decode gives words and marks their numbers: those in their brackets, as in
// "High (3)", those of a legend, or 1 and 0 in a table that has only ticks.
func (s *namedGrid) decode(legendFor func(weights bool) legend) {
	lines := s.lines()
	s.ticks = s.hasOnlyTicks()
	isSpared := func(l *line) bool {
		return l.leading || l.is(label.Groups, label.Bests) || !l.isRow && (l.is(label.Remarks) || l.MayBeDirections())
	}
	columns := filter(s.columns, func(c *line) bool { return !isSpared(c) && c.cells.of(Text|Mark|Dash|StandIn) > 0 })
	for _, column := range columns {
		for _, row := range s.rows {
			c := row.at(column)
			if !c.Is(Text|Mark|Dash|StandIn) || isSpared(row) {
				continue
			}
			inner, bracketed := numeral.Bracketed(c.Text)
			switch number := legendFor(row.speaksOfWeights() || column.speaksOfWeights()).lookUp(c.Text, lines); {
			case c.Is(Text) && bracketed.Kind == numeral.Number && bracketed.Unit == "" && grade().MatchString(c.Text):
				c = c.standingFor(s.derive(c.Cell, inner))
			case number != "":
				c, s.ticks = c.standingFor(s.derive(c.Cell, number)), false
			case s.ticks && c.Is(Answer):
				c = c.standingFor(s.derive(c.Cell, fmt.Sprint(flag(label.AnswerOf(c.Text) == label.Yes))))
			case s.ticks && sample(row.cells).of(Answer) > 0 && column.own.of(Answer) > 0: // "partly" may be either
				c.Form = StandIn
			}
			row.cells[column.index], column.cells[row.index] = c, c
		}
	}
	if len(columns) > 0 {
		s.sampleRows()
	}
}

// hasOnlyTicks reports whether yes and no are all the scores there are. Under weights they
// have to be marks throughout: "yes" may be the bad answer, and "partly" has no known worth.
func (s *namedGrid) hasOnlyTicks() bool {
	if !some(s.columns, func(c *line) bool { return c.own.of(Answer) > 0 }) {
		return false
	}
	mayScore := func(l *line) bool { return !l.leading && !l.is(label.Totals, label.Remarks) && !l.headsWeights() }
	var all Cells
	for _, row := range sample(filter(s.rows, mayScore)) {
		all = append(all, row.over(filter(sample(s.columns), mayScore))...)
	}
	if some(s.lines(), func(l *line) bool { return l.headsWeights() || l.hasMarkedWeight() }) {
		return all.of(Answer) > 0 && every(all, func(c Cell) bool {
			return c.Is(Absent) || c.Is(Answer) && !strings.ContainsFunc(c.Text, unicode.IsLetter)
		})
	}
	return all.of(score) == 0 && 3*all.of(Answer) > len(all)
}

func (c Cell) standingFor(number Cell) Cell {
	number.Text = c.Text
	return Cell{number.Cell, number.Value, number.Form | graded | c.Form&Answer}
}
