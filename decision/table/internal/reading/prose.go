package reading

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/deliberate/deliberate/decision/table/internal/grid"
	"github.com/deliberate/deliberate/decision/table/internal/label"
	"github.com/deliberate/deliberate/decision/table/internal/numeral"
	"github.com/deliberate/deliberate/internal/prose"
)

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
		for ; i+1 < len(lines) && isWrapped(lines[i], lines[i+1]); i++ {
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

func isWrapped(l, next *grid.Cell) bool {
	return next.Line == l.Line+1 && brokenOff.MatchString(l.Text) && !listMark.MatchString(next.Source)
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
