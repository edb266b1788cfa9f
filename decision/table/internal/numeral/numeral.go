// Package numeral reads what one cell says as a number. It records how the
// number was written, and leaves to its caller whether that suits the table.
package numeral

import (
	"cmp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/deliberate/deliberate/internal/lazy"
)

// A Kind is what a cell holds.
type Kind uint8

// The kinds of cell.
const (
	Missing Kind = iota // nothing, or a stand-in such as "?" or "n/a"
	Text                // anything that is none of the others
	Dash                // "-" or "--": a Pugh mark among Pugh marks, and otherwise missing
	Mark                // "++", "+", or for 0 "o", "+/-", "S" (same) or "D" (datum)
	Number
	Range // 3-4 or 3..4
	Error // a spreadsheet's, such as #REF!
)

// A Numeral is the reading of a cell. The zero Numeral is an empty cell.
type Numeral struct {
	Kind    Kind
	Signed  bool   // written with + or -
	Percent bool   // 25%
	Times   bool   // 2× or x2
	Digits  Digits // the number, what a mark counts for, or where a range starts
	Upper   Digits // the 10 of 9/10, or where a range ends
	Unit    string // a currency, or the words that follow with nothing to set them off
	Second  Digits // the 3 of the worked cell "4 × 3 = 12"
	Product Digits // the 12 of that, or of "4 → 12"
}

// IsWorked reports whether n has a factor or a product beside it.
func (n Numeral) IsWorked() bool { return n.Second != "" || n.Product != "" }

const (
	digits   = `(?:\d{1,3}(?:[ '’]\d{3})+\b(?:[.,]\d+)?|\d+(?:[.,]\d+)*|[.,]\d+)(?:[eE][+-]?\d+)?`
	short    = `\d+(?:[.,]\d+)?`
	currency = `\p{Sc}`
)

var (
	number = lazy.Regexp(`^([xX×] ?)?([+±-]?) ?(` + currency + `?) ?(` + digits + `)( ?%| ?×| ?[xX]\b)?` +
		`(?: ?(?:/|(?i:out of|of)) ?(` + digits + `)%?)?`)
	working = lazy.Regexp(`^(?: ?[×xX*·] ?(-?` + digits + `)%?)?(?: ?(?:=|→|->|=>) ?([+-]?` + digits + `)%?)?`)
	span    = lazy.Regexp(`^\+?(-?` + short + `)%? ?(?:-|\.\.\.?|…|to) ?\+?(-?` + short + `)%?(?: ?/ ?` + short + `)?`)
	broken  = lazy.Regexp(`^(?:#[\p{Lu}_/0]{3,}[!?]|#(?:N/[AD]|NV|SPILL|CALC)$|Err:\d{3}$|#{3,}$)`)
	per     = lazy.Regexp(`^ ?/ ?\pL`)
	code    = lazy.Regexp(`^ [A-Z]{1,3}-?\d`)
	mark    = lazy.Regexp(`^(?:o\b|±|(?i:\+ ?/ ?-|\+ ?\+|\+|- ?-|-|=|(?:[sd]|same|datum|baseline|ref)\b))`)
	standIn = lazy.Regexp(`^(?i:[?❓❔]+|—+|-{3,}|…|\.{3}|_+|n[/.]?a\b\.?|t\.?b\.?[dca]\b\.?|todo\b|unknown\b|null\b|nan\b|none\b|x+(?:\.x+)?\b)`)
)

// Parse reads a cell's plain text.
func Parse(text string) Numeral {
	if isPlain(text) {
		return Numeral{Kind: Number, Digits: Digits(text)}
	}
	if len(text) > 2 && text[0] == '$' && text[len(text)-1] == '$' { // TeX, and no price
		text = text[1 : len(text)-1]
	}
	text = strings.Map(plainSign, text)
	bare := strings.TrimLeftFunc(text, isOrnament)
	if parts := span().FindStringSubmatch(bare); parts != nil && isRemark(bare[len(parts[0]):]) {
		return Numeral{Kind: Range, Digits: Digits(parts[1]), Upper: Digits(parts[2])}
	}
	if broken().MatchString(text) {
		return Numeral{Kind: Error}
	}
	if n, ok := parseNumber(bare); ok {
		return n
	}
	if n, ok := parseStars(text); ok {
		return n
	}
	if found := standIn().FindString(bare); text == "" || found != "" && isRemark(bare[len(found):]) {
		return Numeral{}
	}
	if found := mark().FindString(bare); found != "" && isRemark(bare[len(found):]) {
		return cmp.Or(marks[strings.ReplaceAll(found, " ", "")], Numeral{Kind: Mark, Digits: "0"})
	}
	return Numeral{Kind: Text}
}

// isPlain reports whether text is digits with at most a point between them, as most cells are.
func isPlain(text string) bool {
	isWhole := func(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }
	whole, fraction, cut := strings.Cut(text, ".")
	return isWhole(whole) && (!cut || isWhole(fraction))
}

func parseNumber(text string) (Numeral, bool) {
	parts := number().FindStringSubmatch(text)
	if parts == nil {
		return Numeral{}, false
	}
	times, sign, unit, suffix, rest := parts[1], parts[2], parts[3], strings.TrimSpace(parts[5]), text[len(parts[0]):]
	n := Numeral{
		Kind: Number, Digits: Digits(parts[4]), Upper: Digits(parts[6]), Unit: unit,
		Signed: sign != "", Percent: suffix == "%", Times: times != "" || suffix != "" && suffix != "%",
	}
	if sign == "-" {
		n.Digits = "-" + n.Digits
	}
	if sign == "±" && strings.Trim(parts[4], "0.,") != "" {
		return Numeral{}, false
	}
	if isRemark(rest) || code().MatchString(rest) { // a code, as in "5 E1", is no unit
		return n, true
	}
	if suffix != "" && !n.Percent {
		rest = suffix + rest
	}
	if worked := working().FindStringSubmatch(rest); isRemark(rest[len(worked[0]):]) {
		n.Times, n.Second, n.Product = false, Digits(worked[1]), Digits(worked[2])
		return n, true
	}
	words, _, _ := strings.Cut(rest, "(")
	if first, _ := utf8.DecodeRuneInString(strings.TrimSpace(words)); !unicode.IsLetter(first) && !unicode.Is(unicode.Sc, first) && !per().MatchString(words) {
		return Numeral{}, false
	}
	if n.Upper == "" { // after 9/10, words can only be a remark
		n.Unit += strings.TrimSpace(words)
	}
	return n, true
}

// parseStars counts ★★★☆☆, unless a number beside them says how many they are.
func parseStars(text string) (Numeral, bool) {
	rest := strings.TrimLeft(text, "★⭐☆\ufe0f ")
	stars := text[:len(text)-len(rest)]
	full := strings.Count(stars, "★") + strings.Count(stars, "⭐")
	if full == 0 || full > 10 {
		return Numeral{}, false
	}
	if inner, ok := strings.CutPrefix(rest, "("); ok {
		inner, _, _ = strings.Cut(inner, ")")
		if n, ok := parseNumber(inner); ok && n.Unit == "" {
			return n, true
		}
	}
	return Numeral{Kind: Number, Digits: Digits(strconv.Itoa(full))}, rest == "" || rest[0] == '(' || rest[0] == '\n'
}

// marks holds those that count for something.
var marks = map[string]Numeral{
	"++": {Kind: Mark, Digits: "2"}, "+": {Kind: Mark, Digits: "1"},
	"--": {Kind: Dash, Digits: "-2"}, "-": {Kind: Dash, Digits: "-1"},
}

// isRemark reports whether rest, which follows a value, is set off from it and
// so cannot change it. The end of a range, as in 3-4, is not.
func isRemark(rest string) bool {
	trimmed := strings.TrimLeft(rest, " ")
	first, size := utf8.DecodeRuneInString(trimmed)
	after := trimmed[size:]
	next, _ := utf8.DecodeRuneInString(strings.TrimLeft(after, " "))
	switch {
	case trimmed == "", strings.ContainsRune("\n([（†‡¹²³⁴⁵⁶⁷⁸⁹", first):
		return true
	case first == '.': // "1. Cost" is a name
		return after == ""
	case strings.ContainsRune("-—:;,", first) && after != "":
		if unicode.IsDigit(next) {
			return after[0] == ' ' && (trimmed != rest || first == ':') && strings.ContainsFunc(after, unicode.IsLetter)
		}
		return after[0] == ' ' || first == '—'
	}
	return (first == '*' || first == '←' || unicode.Is(unicode.So, first)) && !unicode.IsDigit(next)
}

// isOrnament reports whether r may stand before a value without changing it.
func isOrnament(r rune) bool {
	return strings.ContainsRune(" \n'~≈→\ufe0f", r) || unicode.Is(unicode.So, r) && !strings.ContainsRune("❓❔🔻▼▽⬇\ufffd", r)
}

// plainSign maps the typographic and full-width forms of signs and digits to ASCII.
func plainSign(r rune) rune {
	switch {
	case strings.ContainsRune("−–‐‑‒－➖", r):
		return '-'
	case r == '➕':
		return '+'
	case r == '✕' || r == '✖':
		return '×'
	case '％' <= r && r <= '９':
		return r - '０' + '0'
	}
	return r
}

// Bracketed reads what text has in its first brackets, as in "High (3)" and "4 (9)".
func Bracketed(text string) (inner string, n Numeral) {
	at := strings.IndexAny(text, "([")
	if at < 0 {
		return "", Numeral{}
	}
	inner, _, _ = strings.Cut(strings.Replace(text[at+1:], "]", ")", 1), ")")
	inner = strings.TrimSpace(inner)
	return inner, Parse(inner)
}

// Digits are a number as it was written, with its minus sign, its grouping and
// either decimal separator.
type Digits string

// A Separator is the character before a number's decimals.
type Separator string

// The separators. Either is the absence of a choice.
const (
	Either Separator = ""
	Point  Separator = "point"
	Comma  Separator = "comma"
)

var (
	withPoint = lazy.Regexp(`^-?(?:\d*|[1-9]\d{0,2}(?:[, '’]\d{3})+)(?:\.\d+)?(?:[eE][+-]?\d+)?$`)
	withComma = lazy.Regexp(`^-?(?:\d*|[1-9]\d{0,2}(?:[. '’]\d{3})+)(?:,\d+)?(?:[eE][+-]?\d+)?$`)
	fromPoint = strings.NewReplacer(",", "", "'", "", "’", "", " ", "")
	fromComma = strings.NewReplacer(",", ".", ".", "", "'", "", "’", "", " ", "")
)

// Plain returns d as a program would write it, taking s to be its decimal
// separator. It reports false if d is no number when read so.
func (d Digits) Plain(s Separator) (string, bool) {
	text := string(d)
	if !strings.ContainsAny(text, ".,'’ ") || s != Comma && isPlain(text) {
		return text, text != ""
	}
	if s == Comma {
		return fromComma.Replace(text), withComma().MatchString(text)
	}
	return fromPoint.Replace(text), withPoint().MatchString(text)
}

// Shows returns the one separator with which d can be read. That is Either for
// 4, which has none, and for 1,250, which can be read with both.
func (d Digits) Shows() Separator {
	_, point := d.Plain(Point)
	_, comma := d.Plain(Comma)
	switch {
	case point && !comma:
		return Point
	case comma && !point:
		return Comma
	}
	return Either
}
