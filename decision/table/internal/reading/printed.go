package reading

import (
	"regexp"
	"slices"
	"strings"

	"github.com/deliberate/deliberate/decision/table/internal/numeral"
)

// tally matches counts of marks: "+5 / -1", "5+, 1-" or "3/1/2".
var tally = regexp.MustCompile(`^\+?\d+ ?[/,] ?[−–-]\d|^\+\d+(?: ?/ ?|, )\d|^\d+ ?\+[ ,/]|^\+\d+ +[−–-]\d|^\d+ ?/ ?\d+ ?/ ?\d`)

// printedTotal returns the total of a as one number, if it can be. It reads
// "6 + 3 = 9" as 9, but "9 / 25 = 0.36" as 9 out of 25, and a tally as words.
func (r *reading) printedTotal(a alternative) cell {
	c := r.totalOf(a)
	if i := strings.LastIndexByte(c.Text, '='); i >= 0 && (c.Kind == numeral.Text || c.Product != "") {
		if working := r.derive(c.Cell, strings.TrimSpace(c.Text[:i])); working.OutOf != "" {
			return working
		}
		return r.derive(c.Cell, strings.TrimSpace(c.Text[i+1:]))
	}
	if strings.ContainsAny(c.Text, "/, ") && tally.MatchString(c.Text) {
		c.form = sentence
	}
	return c
}

// printedTotals returns the totals that can be checked, and those in their
// brackets if each has a second number there.
func (r *reading) printedTotals() (printed, bracketed []*number) {
	printed, bracketed = make([]*number, len(r.alternatives)), make([]*number, len(r.alternatives))
	if r.totals == nil {
		return printed, nil
	}
	all := true
	for j, a := range r.alternatives {
		if c := r.printedTotal(a); c.is(numeric) && r.isKnown(a) {
			_, inner := numeral.Bracketed(c.Text)
			if printed[j] = c.value; inner.Kind == numeral.Number {
				bracketed[j] = r.notation.read(inner.Digits)
			} else if r.slashedProducts {
				bracketed[j] = r.notation.read(c.OutOf)
			}
			all = all && (bracketed[j] != nil || c.is(zero))
		}
	}
	if !all || !slices.ContainsFunc(bracketed, func(n *number) bool { return n != nil }) {
		return printed, nil
	}
	return printed, bracketed
}
