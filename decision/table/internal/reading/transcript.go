package reading

import (
	"cmp"
	"slices"

	"github.com/deliberate/deliberate"
)

// A transcript copies the cells of a reading into a Matrix, or complains of them.
type transcript struct {
	*reading
	Matrix
	faults   []complaint
	fraction cell // the first score with a denominator
}

func (r *reading) newTranscript() *transcript {
	t := &transcript{reading: r, Matrix: Matrix{Sheet: r.grid.Sheet, Line: r.grid.Header[0].Line, Pugh: r.pughMarks, HasDirections: r.directions != nil}}
	for _, text := range r.grid.Notes {
		t.warn("%s", text)
	}
	return t
}

func (t *transcript) copyOut() {
	if t.lacksNames() {
		t.complain(t.corner.heading, deliberate.CodeRequired, "the rows have no names, since %s holds values; put a column of names before it", t.corner)
		return
	}
	t.copyNames()
	t.copyWeights()
	var percents []cell
	for i, c := range t.criteria {
		t.copyDirection(c, &t.Criteria[i])
		t.copyScores(c, &t.Criteria[i])
		if t.scores.marked == 0 {
			continue
		}
		for _, a := range t.alternatives {
			percents = append(percents, c.at(a.line))
		}
		if t.isMeasured() || t.Criteria[i].Reversed || i == len(t.criteria)-1 { // a unit is one criterion's own
			t.refuseMixedPercentages(percents, "score")
			percents = nil
		}
	}
	t.refuseDashedBaseline()
	t.noteRoles()
	t.copyMusts()
	if !t.isMeasured() {
		t.copyTotals()
		t.doubtUndirectedValues()
		t.doubtInvertedScale()
	}
}

func (t *transcript) finish(confidence Confidence) Matrix {
	// The cells of a line that is out of shape may have shifted, so its flaw stands for their faults.
	flawed := map[int32]bool{}
	for _, flaw := range t.grid.Flaws {
		flawed[int32(flaw.Line)] = true
	}
	t.faults = slices.DeleteFunc(t.faults, func(c complaint) bool { return flawed[c.at.Line] })
	for _, flaw := range t.grid.Flaws {
		t.faults = append(t.faults, complaint{Place{int32(flaw.Line), int32(flaw.Column)}, both, flaw.Code, "%s", []any{flaw.Message}})
	}
	slices.SortStableFunc(t.faults, func(a, b complaint) int { return cmp.Or(int(a.at.Line-b.at.Line), int(a.at.Column-b.at.Column)) })
	t.Err, t.CardErr = t.list(tables), t.list(cards)
	if t.Confidence = confidence; confidence == likely {
		t.Confidence = Possible
		if t.Err == nil && t.mostlyAddsUp() {
			t.Confidence = Sure
		}
	}
	return t.Matrix
}

// mostlyAddsUp reports whether at least half of the totals are right. With
// weights, coming close is enough: no ordinary table does so by chance.
func (t *transcript) mostlyAddsUp() bool {
	return 2*count(t.Totals, func(total Total) bool {
		return total.Wrong && (!t.weights.exists() || !resembles(total.Printed.Decimal, total.Value, one))
	}) <= len(t.Totals)
}
