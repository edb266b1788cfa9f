// Package propose says what the rows and columns of a grid are. All guessing is
// here, in rough arithmetic; package table reads the result, exactly.
//
// A grid becomes named lines (line.go). A draft chooses which way round it lies,
// its weights (weights.go, nearby.go) and its totals (totals.go, formula.go), and
// then rules give every other line its role (criteria.go, musts.go, groups.go,
// alternatives.go). Two ordered lists of tests pick one draft (propose.go), unless
// formulas give it (given.go). If that is a matrix at all (matrix.go), it is copied
// into a [Reading], with its scale and directions (copy.go, scale.go, direction.go).
//
// Wherever another choice was plausible the Reading has a [Doubt] (doubt.go), which
// holds the [Statement] that makes that choice. So a rival is just another proposal.
package propose

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/shopspring/decimal"

	"github.com/deliberate/deliberate"
	"github.com/deliberate/deliberate/decision/scorecard"
	"github.com/deliberate/deliberate/decision/table/internal/grid"
	"github.com/deliberate/deliberate/internal/prose"
)

// A Statement is what a user says of a table: the parts of table.Options.
type Statement struct {
	Layout, Decimal, Weights                                   string
	Alternatives, LowerIsBetter, HigherIsBetter, Musts, Ignore []string
	Scale                                                      *scorecard.Scale
}

// Over returns what s and other say together, in memory of its own. Where they disagree, s holds.
func (s Statement) Over(other Statement) Statement {
	said := map[string]bool{}
	for _, name := range slices.Concat(s.LowerIsBetter, s.HigherIsBetter, s.Musts, s.Ignore) {
		said[prose.Fold(name)] = true
	}
	add := func(own, others []string) []string {
		return slices.Concat(own, filter(others, func(name string) bool { return !said[prose.Fold(name)] }))
	}
	both := Statement{
		Layout: cmp.Or(s.Layout, other.Layout), Decimal: cmp.Or(s.Decimal, other.Decimal), Weights: cmp.Or(s.Weights, other.Weights),
		Alternatives: slices.Clone(either(len(s.Alternatives) > 0, s.Alternatives, other.Alternatives)),
		Musts:        add(s.Musts, other.Musts), Ignore: add(s.Ignore, other.Ignore),
		LowerIsBetter: add(s.LowerIsBetter, other.LowerIsBetter), HigherIsBetter: add(s.HigherIsBetter, other.HigherIsBetter),
	}
	if scale := cmp.Or(s.Scale, other.Scale); scale != nil {
		both.Scale = new(*scale)
	}
	return both
}

// A Reading is the cells of one matrix, sorted by their roles.
type Reading struct {
	Line         int // of the header
	Sheet, Rater string
	// Sure is set for a matrix, and unset for what is one only to a user who expects it.
	Sure   bool
	Layout string
	Basis  string // a table.Basis
	// Statement gives this reading again.
	Statement Statement
	Choices   map[string][]string // the names that each stated field could have
	known     map[string]role     // the roles that each folded name could have

	Alternatives []Alternative
	Criteria     []Criterion
	Musts        []Must
	Groups       []Group
	// Weightings holds the weights in use, if any, and then the other sets. Unless
	// the totals show which one counts, they are Equals.
	Weightings []Weighting
	Equals     bool
	Formula    Formula
	// Unsummed is set where the scores are measurements or ticks, which have no totals.
	Unsummed, Ticks bool
	// Subtracts is set where a negative weight is surely meant to count against.
	Subtracts bool
	// Scale is nil where no criterion needs one.
	Scale         *scorecard.Scale
	ScaleInferred bool

	LeftOut []string // as a note says them
	Notes   []Note
	Excuse  string // what would explain totals that are wrong
	Doubts  []Doubt
	// Flaws are the faults of the grid's form, and Refusal why no cell can be read at all.
	Flaws   []grid.Flaw
	Refusal *grid.Flaw
}

// Lacks reports whether a name that is stated in list fits no line.
func (r Reading) Lacks(list NameList, name string) bool {
	return r.known != nil && r.known[prose.Fold(name)]&list.role == 0
}

// A Name is that of a line, with the cell that it stands in.
type Name struct {
	Text string
	At   *grid.Cell
}

// An Alternative is one of the things compared.
type Alternative struct {
	Name  Name
	Total Cell // as printed
}

// A Criterion is a line of scores.
type Criterion struct {
	Name      Name
	Group     string
	Scores    Cells
	Direction deliberate.Direction // empty if nothing gives one
	// Measured is set for values in a unit of their own, which are not on the scale.
	Measured bool
	// Goal, Worst and Best are its cells in the lines that give directions and ranges, or zero.
	Goal, Worst, Best Cell
}

// A Must is a line of answers, one for each alternative.
type Must struct {
	Name  Name
	Where string // as a note says it
	Met   []scorecard.Met
}

// A Group heads criteria. Its Weight counts only for a Relative weighting.
type Group struct {
	Name   string
	Weight Cell
}

// A Weighting is one set of weights.
type Weighting struct {
	Name, Where string // as a Statement and as a note say it
	Weights     Cells  // by criterion
	// Percent is set for percentages, Headed if their sign is in the heading, and
	// Relative for weights within each group.
	Percent, Headed, Relative bool
}

// A Formula says how the totals follow from the scores.
type Formula struct {
	Scale string          // a table.Scale
	Plain bool            // the scores hold their weights already
	Shift int32           // a sum is multiplied by this power of ten
	Top   decimal.Decimal // the score that is 100%
}

// A Note is a sentence for the reader. A warning could change the winner.
type Note struct {
	Text    string
	Warning bool
}

// A Doubt is a choice that could have been made otherwise.
type Doubt struct {
	At     *grid.Cell
	Reason string // a clause
	// Taken confirms the choice, and Rival makes the other. Without a Rival the
	// doubt is always a question, unless the best are all among Leaders.
	Taken   Statement
	Rival   *Statement
	Leaders []string
}

func (r *Reading) note(format string, args ...any) {
	r.Notes = append(r.Notes, Note{Text: fmt.Sprintf(format, args...)})
}

func (r *Reading) warn(format string, args ...any) {
	r.Notes = append(r.Notes, Note{fmt.Sprintf(format, args...), true})
}

func each[T, U any](items []T, of func(T) U) []U {
	all := make([]U, len(items))
	for i, item := range items {
		all[i] = of(item)
	}
	return all
}

func sum[T any, N int | float64](items []T, of func(T) N) (sum N) {
	for _, item := range items {
		sum += of(item)
	}
	return sum
}

func count[T any](items []T, holds func(T) bool) int {
	return sum(items, func(item T) int { return flag(holds(item)) })
}

func flag(set bool) int { return either(set, 1, 0) }

func either[T any](holds bool, then, otherwise T) T {
	if holds {
		return then
	}
	return otherwise
}

func some[T any](items []T, holds func(T) bool) bool { return slices.ContainsFunc(items, holds) }

func every[T any](items []T, holds func(T) bool) bool {
	return !some(items, func(item T) bool { return !holds(item) })
}

func filter[T any](items []T, holds func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !holds(item) })
}

// find returns the first of items that holds, or else the zero value.
func find[T any](items []T, holds func(T) bool) (found T) {
	if i := slices.IndexFunc(items, holds); i >= 0 {
		found = items[i]
	}
	return found
}

// sample returns the first few of items. They tell as much as all would, and keep the work linear.
func sample[S ~[]T, T any](items S) S { return items[:min(len(items), mostSampled)] }

const mostSampled = 64
