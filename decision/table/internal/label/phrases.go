package label

import (
	"regexp"
	"slices"
	"strings"

	"github.com/deliberate/deliberate"
	"github.com/deliberate/deliberate/internal/lazy"
)

// An Answer is what a cell of a pass-or-fail line says.
type Answer uint8

// The answers.
const (
	NoAnswer Answer = iota
	Yes
	No
)

const answerEnd = `(?:$|[.!]$| ?[(\[,;:*\n]| [-–—] | ?\p{So})`

var (
	yes = lazy.Regexp(`^(?:[✅✓✔☑👍]|\[[xX]\]|GO$|(?i:yes|y|true|pass(?:e[sd])?|met|meets|ok|ja|oui|sí|sim|да|是)` + answerEnd + `)`)
	no  = lazy.Regexp(`^(?:[❌✗✘✕✖❎☒⛔🚫👎]|\[ ?\]|(?i:no|n|false|fail(?:s|ed)?|not met|unmet|no[- ]go|×|nein|non|não|нет|否)` + answerEnd + `)`)

	tested = lazy.Regexp(`(?i)^\PL*(?:pass|fail|me+ts?\b|not met|unmet|(?:no[- ])?go$)`)
	barred = lazy.Regexp(`(?i)^\PL*(?:disqualified|eliminated|excluded|ineligible|(?:knocked|ruled) out)\b`)

	lower  = lazy.Regexp(`(?i)\b(?:low(?:er)?|less|small(?:er)?|fewer|shorter) ?(?:is|=|:|the)? ?(?:better|best)\b|\bhigh(?:er)? ?(?:is|=) ?(?:worse|bad)\b|[(\[,] ?minimi[sz]e\b|[↓⬇]`)
	higher = lazy.Regexp(`(?i)\b(?:high(?:er)?|more|larger|bigger) ?(?:is|=|:|the)? ?(?:better|best)\b|[(\[,] ?maximi[sz]e\b|[↑⬆]`)

	// unit is what is surely one, and no remark, when it stands alone in brackets or ends a name.
	unit = lazy.Regexp(`^(?:(?:per |an? |/ ?|in )?(?:` + units + `)(?: ?(?:/|per) ?[\pL.]+)*|\pL+/(?:` + units + `))$`)
	// counted may open a name. After one for a cost, any plural or short form is likely a unit: "sprints", "zł".
	counted   = lazy.Regexp(`^(?:\pL{3,}s|\p{Sc})$`)
	mayBeUnit = lazy.Regexp(`^(?:(?:\pL+ )?\pL+[^su]s|\p{Ll}{2,3})$`)
)

const units = `[kKMGTP]i?[Bb](?:ps|it)?|B|[nµumck]?[smg][²³]?|[kMG]?(?:Wh?|Hz)|mAh|dB|°[CF]|[hl]|in|ft|mi|mph|mpg|lbs?|oz|[kKM]?\p{Sc}[kKM]?|` +
	`(?i:k?(?:usd|eur|gbp|chf|jpy|cad|aud|inr)|[rqtf]ps|count|ftes?|mo|yr|(?:month|year)ly|annual|(?:\pL+-)?(?:byte|sec|second|min|minute|hr|hour|day|week|month|year|dollar|euro|mile|met(?:er|re)|gram|lit(?:er|re))s?)`

// AnswerOf reads yes and no, pass and fail, and ticks and crosses. A remark may follow.
func AnswerOf(text string) Answer {
	text = strings.TrimLeft(text, "🟢🟩🔴🟥 ")
	switch {
	case yes().MatchString(text):
		return Yes
	case no().MatchString(text):
		return No
	}
	return NoAnswer
}

// IsPassOrFail reports whether an answer is the result of a test, which says by itself that yes is good.
func IsPassOrFail(answer string) bool { return tested().MatchString(answer) }

// Disqualifies reports whether a remark takes an alternative out of the running, whatever its scores.
func Disqualifies(remark string) bool {
	return barred().MatchString(remark) || IsPassOrFail(remark) && AnswerOf(remark) == No
}

// DirectionIn returns the direction that a name or a remark gives, as "(lower is better)" does, if any.
func DirectionIn(text string) deliberate.Direction {
	folded := strings.ToLower(text)
	if !slices.ContainsFunc([]string{"bet", "best", "worse", "imi", "↓", "⬇", "↑", "⬆"}, func(part string) bool { return strings.Contains(folded, part) }) {
		return "" // which spares most names the patterns
	}
	switch isLower, isHigher := lower().MatchString(text), higher().MatchString(text); {
	case isLower == isHigher:
		return ""
	case isLower:
		return deliberate.DirectionCost
	}
	return deliberate.DirectionBenefit
}

// IsUnit reports whether text is a common unit of measurement or money.
func IsUnit(text string) bool { return unit().MatchString(text) }

// HasUnit reports whether a name gives a unit, as "Cost ($/month)", "latency_ms" and
// "Hours to deploy" do. In "Cost (under $10)" it belongs to a threshold.
func HasUnit(name string) bool {
	parts := strings.FieldsFunc(name, func(r rune) bool { return strings.ContainsRune("()[],;", r) })
	for i, part := range parts {
		words := strings.Fields(strings.ReplaceAll(part, "_", " "))
		if len(words) == 0 || strings.ContainsAny(part, "0123456789") {
			continue
		}
		first, last := words[0], words[len(words)-1]
		isWhole := len(parts) > 1 && IsUnit(strings.Join(words, " "))
		opens := len(words) > 1 && counted().MatchString(first) && IsUnit(first)
		ends := len(words) > 1 && IsUnit(last) && last != "in" && last != "B"
		qualifiesCost := i > 0 && mayBeUnit().MatchString(strings.Join(words, " ")) && Parse(parts[0]).Says(Burden)
		if isWhole || opens || ends || qualifiesCost {
			return true
		}
	}
	return false
}

const (
	amount = `(?:\d+(?:[.,]\d+)?|\.\d+)`
	marked = `−?` + amount + ` ?[%％×xX]|[×xX] ?[−-]?` + amount
	keyed  = `(?i:weight(?:ing)?|wt\.?|w|gewicht(?:ung)?|poids|peso|权重) ?[:=]? ?`
)

var (
	// Cost (25%), Cost [w=3], Cost (25% weight), Cost (×2, lower is better), Cost (1-5, ×2)
	bracketed = lazy.Regexp(`[(\[（](?:[^()\[\]]*[,;] |\d+[-–]\d+ )?(?:` + keyed + `(` + marked + `|[−-]?` + amount + `)|(-?(?:` + marked + `))(?i: weight)?|(` +
		amount + `)(?i: weight))(?:[,;] [^()\[\]]*)?[)\]）]`)
	// Cost ×2, Cost: 25%, Cost w=3, 25% Cost
	unbracketed = lazy.Regexp(`(?:\s(?:` + keyed + `(` + marked + `|` + amount + `)|(` + marked + `))|(×` + amount + `|` + amount + `%))$|^(` + amount + `%) `)
	remark      = lazy.Regexp(` (?:\([^()]*\)|[–—] .*)$`)
	// Cost (3), Cost (30 pts), Cost (3, lower is better)
	bare = lazy.Regexp(`(?:[(\[](\d{1,2}(?:[.,]\d+)?|\.\d+)(?: ?(?:pts?|points))?(?:[,;] [^()\[\]]*)?[)\]]|\n(` + amount + `))$`)
)

// A Named is a heading that carries its own weight.
type Named struct {
	Name, Weight string
	// Plain is set where the weight might be part of the name, as in "Node (22)"
	// or "Pentium x2".
	Plain bool
}

// CutWeight takes the weight out of a heading such as "Cost (25%)".
func CutWeight(heading string) (Named, bool) {
	if !strings.ContainsAny(heading, "0123456789") {
		return Named{}, false
	}
	for _, form := range []*regexp.Regexp{bracketed(), unbracketed(), bare()} {
		var at []int // the last, as in "Uptime (99.9%) (25%)"
		if all := form.FindAllStringSubmatchIndex(heading, -1); all != nil {
			at = all[len(all)-1]
		}
		for group := 2; group < len(at); group += 2 {
			if at[group] < 0 {
				continue
			}
			name := strings.TrimRight(heading[:at[0]], " \n:,-–—") + heading[at[1]:]
			weight := heading[at[group]:at[group+1]]
			plain := form == bare() || form == unbracketed() && !strings.Contains(weight, "×")
			return Named{Name: name, Weight: weight, Plain: plain}, name != ""
		}
	}
	if at := remark().FindStringIndex(heading); at != nil && (heading[at[0]+1] != '(' || !remark().MatchString(heading[:at[0]])) { // Cost 25% (to buy)
		if w, ok := CutWeight(heading[:at[0]]); ok {
			w.Name += heading[at[0]:]
			return w, true
		}
	}
	return Named{}, false
}
