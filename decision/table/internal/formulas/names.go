package formulas

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/deliberate/deliberate/decision/table/internal/label"
	"github.com/deliberate/deliberate/decision/table/internal/numeral"
	"github.com/deliberate/deliberate/internal/prose"
)

// How much a line of headings looks like names.
const (
	figures = 1 + iota
	sentences
	serials // "Option 1", "Option 2"
	plainNames
)

// names returns what heads each of cells, which follow one another in the
// direction side, and the way there. It looks back from all of them by the same
// way, for the text that tells them apart. Of equally good lines it takes the
// outermost, since descriptions come after names.
func (m *matrix) names(cells []address, forward, side address) (names []string, way address) {
	const farthest, widest = 24, 8
	stride := widest
	for i := 1; i < len(cells); i++ {
		stride = min(stride, cells[i-1].to(cells[i]).along(side))
	}
	inBlocks := stride <= 0 // such as one below the other, each with its own header
	if inBlocks {
		stride = widest
	}
	names, way = prose.Each(cells, func(at address) string { return m.sheets[at.sheet].Name }), address{}.plus(forward, -1)
	best, isFound := merit(names), false
	if best == 0 {
		clear(names)
	}
	for back := 0; back <= farthest && m.spend(len(cells)); back++ {
		isEmpty := true
		for i := range 2*stride - 1 {
			aside := (i + 1) / 2 * (1 - i%2*2) // 0, -1, 1, -2, …
			to := address{}.plus(forward, -back).plus(side, aside)
			if back == 0 && (!inBlocks || aside >= 0) || !inBlocks && m.headsWeights(cells[0], side, aside) {
				continue
			}
			texts := prose.Each(cells, func(at address) string { return m.heading(at.plus(to, 1)) })
			isEmpty = isEmpty && strings.Join(texts, "") == ""
			isOuter := !inBlocks && way.along(forward) > -back && (aside == 0 || aside == way.along(side))
			if got := merit(texts); got > best || got == best && got > 0 && isOuter {
				names, way, best, isFound = texts, to, got, true
			}
		}
		// The header proper is the row that heads the weights too.
		weight := m.alternatives[0].weights[0].plus(forward, -back)
		isHeader := forward == m.down && forward.row == 1 && way.along(side) == 0 && m.text(weight) != ""
		isSettled := best == plainNames*len(cells) && (isHeader || isFound && m.isHeadedAsNames(cells[0].plus(way, 1), side))
		if isSettled || isEmpty && isFound && best >= serials*len(cells) {
			break
		}
	}
	return m.apart(withoutScoring(names), cells), way
}

// apart adds its cell to each name that is empty or taken.
func (m *matrix) apart(names []string, cells []address) []string {
	seen := map[string]bool{"": true}
	for i, name := range names {
		if seen[prose.Fold(name)] {
			names[i] = strings.TrimSpace(name + " " + m.path(cells[i]))
		}
		seen[prose.Fold(name)] = true
	}
	return names
}

// isHeadedAsNames reports whether a word such as "Option" or "Criterion" opens the line that starts at first.
func (m *matrix) isHeadedAsNames(first, side address) bool {
	const farthest = 3 // past the weights
	for back := 1; back <= farthest; back++ {
		if l := label.Parse(m.heading(first.plus(side, -back))); l.IsWord() && l.Says(label.Alternative|label.Criterion) {
			return true
		}
	}
	return false
}

// headsWeights reports whether so many steps aside from a score lead to the
// weights before it, or past them.
func (m *matrix) headsWeights(score, side address, steps int) bool {
	way := score.to(m.alternatives[0].weights[0])
	return way.sheet == 0 && steps <= way.along(side) && way.along(side) < 0
}

// heading returns the text that shows at a place, which a merged cell may cover.
func (m *matrix) heading(at address) string {
	merges := m.sheets[at.sheet].Merges
	if !m.spend(len(merges) / 64) {
		return ""
	}
	for _, r := range merges {
		if r.Row <= at.row && at.row < r.Row+r.Rows && r.Column <= at.column && at.column < r.Column+r.Columns {
			at.row, at.column = r.Row, r.Column
		}
	}
	return prose.OneLine(m.shown(at))
}

// merit is 0 unless most of texts differ, and otherwise grows with how many do
// and with how much they look like names.
func merit(texts []string) int {
	const wordy = 8
	distinct := slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(texts))), func(text string) bool { return text == "" })
	most := func(holds func(string) bool) bool {
		return 2*len(slices.DeleteFunc(slices.Clone(distinct), holds)) < len(distinct)
	}
	isFigure := func(text string) bool {
		n := numeral.Parse(text)
		return n.Kind == numeral.Number || n.Kind == numeral.Dash || text == "+" || label.AnswerOf(text) != label.NoAnswer
	}
	stem := func(text string) string {
		_, size := utf8.DecodeLastRuneInString(text)
		return strings.TrimRight(text[:len(text)-size], "0123456789. ")
	}
	switch {
	case 2*len(distinct) <= len(texts):
		return 0
	case most(isFigure):
		return figures * len(distinct)
	case most(func(text string) bool { return strings.Count(text, " ") >= wordy }):
		return sentences * len(distinct)
	case most(func(text string) bool { return stem(text) == stem(distinct[0]) }):
		return serials * len(distinct)
	}
	return plainNames * len(distinct)
}

// withoutScoring makes "Oak" and "Ash" of "Oak (score)" and "Ash (score)".
func withoutScoring(names []string) []string {
	for word := range strings.FieldsSeq(names[0]) {
		isCommon := !slices.ContainsFunc(names, func(name string) bool { return !slices.Contains(strings.Fields(name), word) })
		if isCommon && label.Parse(strings.Trim(word, "()")).IsScore() {
			names = prose.Each(names, func(name string) string { return strings.Trim(strings.Replace(name, word, "", 1), " :-–") })
		}
	}
	return names
}
