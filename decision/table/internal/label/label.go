// Package label tells what the heading of a row or a column suggests. A heading
// is only a hint: package propose weighs it against the cells.
package label

import (
	"slices"
	"strings"
	"unicode"

	"github.com/deliberate/deliberate"
	"github.com/deliberate/deliberate/internal/prose"
)

// A Role is what a heading would make of its line, if it were believed.
type Role uint8

// The roles. A heading has one only if it has no other words: "Total cost" is a Name.
const (
	Name         Role = iota // of a criterion or an alternative
	Weights                  // "Weight (%)", but not "Weight (kg)"
	Totals                   // "Total", "Weighted score", "Overall"
	Subtotals                // also a count of one Pugh mark
	Ranks                    // "Final rank"
	Differences              // "Δ", but not "Delta"
	Ceilings                 // "Max points"
	Worsts                   // the bad end of each criterion's range
	Bests                    // and the good end
	IDs                      // "#", "criterion_id"
	Groups                   // "Category"
	Raters                   // "Reviewer"
	Remarks                  // "Notes", "Winner"
	Measurements             // "Qty", "Target": what was counted, not judged
)

const totalling = Sum | Weighted | Score | Summary | Rescaled

// roles gives the word that each role needs, and those that it allows. The first fit counts.
var roles = [...]struct {
	role          Role
	needs, allows Sense
}{
	{Weights, Weight, ofWeight | Percent | Importance | Criterion},
	{Ranks, Rank, Summary | Rescaled | Weighted | filler},
	{Differences, difference, Score | Weighted | Percent},
	{Ceilings, ceiling, Score | Sum | Weighted | filler},
	{Ceilings, outOf, filler},
	{Totals, totalling, ofTotal | times | Raw},
	{Worsts, worst, filler},
	{Bests, best, filler},
	{IDs, Serial, code | ofID | Criterion | Aspect | Alternative},
	{IDs, code, 0},
	{Groups, Group, Criterion},
	{Raters, rater, Serial},
	{Remarks, Remark | Verdict, filler},
	{Measurements, Quantity | Statistic, Serial | Sum | Percent | filler},
}

// A Label is a heading taken apart into folded words.
type Label struct {
	Role Role
	main []Sense // of the words outside brackets, numbers left out
	all  []string
	// said and mentioned are the senses of main and of all.
	said, mentioned Sense
}

// Parse returns the label of a heading.
func Parse(heading string) Label { return ParseText(prose.Clip(heading)) }

// ParseText is Parse for a line of prose, which is read to its end.
func ParseText(text string) Label {
	var l Label
	depth, numbered := 0, false
	for _, word := range split(prose.Fold(strings.ReplaceAll(text, "−", "-"))) {
		switch word {
		case "(", "[":
			depth++
		case ")", "]":
			depth = max(depth-1, 0)
		default:
			sense, isNumber := senses[word], strings.TrimFunc(word, unicode.IsDigit) == ""
			l.all, l.mentioned, numbered = append(l.all, word), l.mentioned|sense, numbered || isNumber
			if depth == 0 && !isNumber {
				l.main, l.said = append(l.main, sense), l.said|sense
			}
		}
	}
	if l.isSubtotal() {
		l.Role = Subtotals
		return l
	}
	for _, r := range roles {
		isMass := r.role == Weights && l.Mentions(mass)
		isModel := numbered && (r.role == Ceilings || r.role == Groups) // "Tier 3"
		if l.Is(r.needs, r.allows) && !isMass && !isModel {
			l.Role = r.role
			break
		}
	}
	return l
}

// split returns the words of text, and the signs that mean something in a heading.
func split(text string) []string {
	var words []string
	start := -1
	text += " "
	for i, r := range text {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			if start < 0 {
				start = i
			}
			continue
		}
		if start >= 0 {
			words, start = append(words, text[start:i]), -1
		}
		isMinus := r == '-' && (i+2 == len(text) || i == 0 && text[1] == ' ' || strings.ContainsRune(")'’", rune(text[i+1])))
		if isMinus || strings.ContainsRune("()[]#%+×∑∆↑↓", r) {
			words = append(words, string(r))
		}
	}
	return words
}

// isSubtotal knows "Sum of +" too, but not "Net (+ minus −)", "Plus" or "S".
func (l Label) isSubtotal() bool {
	if l.Says(subtotal) {
		return !slices.Contains(l.all, "sub") || l.Says(Sum)
	}
	const marks = plus | minus | tally
	isNet := l.Mentions(plus) && l.Mentions(minus) && len(l.all) > 2 && !l.Mentions(tally)
	isName := len(l.all) == 1 && !slices.Contains([]string{"+", "-", "pluses", "minuses", "positives", "negatives", "sames"}, l.all[0])
	allowed := marks | ofTally | Sum | Weighted | Baseline
	if slices.Contains(l.all, "+") != slices.Contains(l.all, "-") { // "+ score", but not "Positive rating"
		allowed |= Score
	}
	return l.Mentions(marks) && !isNet && !isName && !slices.ContainsFunc(l.all, func(word string) bool { return senses[word]&allowed == 0 })
}

// Says reports whether a word of l outside brackets has one of the senses s.
func (l Label) Says(s Sense) bool { return l.said&s != 0 }

// Mentions is Says, but looks in brackets too.
func (l Label) Mentions(s Sense) bool { return l.mentioned&s != 0 }

// Is reports whether l says needs, and nothing else but what it allows.
func (l Label) Is(needs, allows Sense) bool {
	return l.Says(needs) && !slices.ContainsFunc(l.main, func(s Sense) bool { return s&(needs|allows) == 0 })
}

// EndsIn reports whether the last word of l has one of the senses s.
func (l Label) EndsIn(s Sense) bool { return len(l.main) > 0 && l.main[len(l.main)-1]&s != 0 }

// IsWord reports whether l is one word. Whatever it means, it could be a name.
func (l Label) IsWord() bool { return len(l.main) <= 1 }

// IsWeight reports whether l heads weights.
func (l Label) IsWeight() bool { return l.Role == Weights }

// IsScore reports whether l is a bare "Score", which names no alternative.
func (l Label) IsScore() bool { return l.Is(Score, filler) && !l.Says(Summary) }

// IsCriterion reports whether l is that very word and no more.
func (l Label) IsCriterion() bool { return len(l.all) == 1 && l.Says(Criterion) }

// NamesCriteria reports whether l heads a list of criteria. Of "Criteria \
// Option", the first word is about the column below it.
func (l Label) NamesCriteria() bool { return l.Says(Criterion|Aspect) && !l.NamesAlternatives() }

// NamesAlternatives reports whether l heads a list of alternatives.
func (l Label) NamesAlternatives() bool {
	i := slices.IndexFunc(l.main, func(s Sense) bool { return s&(Criterion|Aspect|Alternative) != 0 })
	return i >= 0 && l.main[i]&Alternative != 0
}

// MayBeWeight reports whether l heads what is often used as a weight.
func (l Label) MayBeWeight() bool {
	opens := len(l.main) > 0 && l.main[0]&Weight != 0
	named := opens || l.EndsIn(Weight) || l.Is(Importance, ofWeight|Percent|Criterion|Group|Score)
	return named && !l.IsWeighted() && !l.Mentions(mass)
}

// MayBeTotal reports whether l ends as a total's heading does: "Fit score".
func (l Label) MayBeTotal() bool { return l.EndsIn(Sum|Score) || l.Says(Sum|Summary) && l.Says(Score) }

// IsWeighted reports whether l says that weights have been applied, as "A×W" does.
func (l Label) IsWeighted() bool {
	isShort := slices.Contains(l.all, "w") && (l.Mentions(times) || l.Says(Score))
	isProduct := l.Mentions(times) && l.Mentions(Weight)
	isHinted := isShort || isProduct || l.Mentions(Weighted)
	return l.Says(Weighted) || isHinted && !l.Mentions(Raw)
}

// IsRaw reports whether l says that they have not.
func (l Label) IsRaw() bool { return l.Mentions(Raw) && !l.IsWeighted() }

// CallsMust reports whether l says that its line is a must. "Rewrite required" may as well state a fact.
func (l Label) CallsMust() bool {
	return l.Mentions(Must) && (!l.Says(Must) || slices.Index(l.all, "required") <= 0)
}

// Direction reads l as a cell such as "max" or "lower is better". It is empty for any other.
func (l Label) Direction() deliberate.Direction {
	switch {
	case l.Is(benefit, filler|Criterion):
		return deliberate.DirectionBenefit
	case l.Is(cost, filler|Criterion):
		return deliberate.DirectionCost
	}
	return ""
}

// MayBeDirections reports whether l could head directions, as "Goal" and "Min/Max" do.
func (l Label) MayBeDirections() bool { return l.Says(Direction) || l.Says(benefit) && l.Says(cost) }

// Subject returns the words of l that are not about scoring, so that
// "A (score)" and "A weighted" have the same.
func (l Label) Subject() string {
	return strings.Join(slices.DeleteFunc(slices.Clone(l.all), func(word string) bool {
		return senses[word]&(Sum|Weighted|Score|Weight) != 0 || word == "×" || word == "w"
	}), " ")
}

// Words returns the folded words of l.
func (l Label) Words() []string { return l.all }
