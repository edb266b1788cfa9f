package reading

import (
	"github.com/shopspring/decimal"

	"github.com/deliberate/deliberate/decision/table/internal/grid"
)

// A Matrix is what a grid was understood to say.
type Matrix struct {
	Confidence   Confidence // None, Possible or Sure
	Sheet        string
	Line         int
	Rater        string // whose rows these are, in a grid that has several raters
	Alternatives []string
	Criteria     []Criterion
	Musts        []Must
	// Totals is empty where the criteria have directions.
	Totals []Total
	Scale  Scale
	// AddsUp reports that the printed totals bear out the scores as they stand.
	AddsUp bool
	Pugh   bool
	// HasDirections reports that a line gives them. Without it, a range implies one.
	HasDirections bool
	OutOf         decimal.Decimal // the denominator of every score, or 0
	Notes         []Note
	// Err lists what keeps it from being a table, and CardErr from being a scorecard.
	Err, CardErr error
}

// A Criterion is a line of scores.
type Criterion struct {
	Name   string
	Weight decimal.Decimal
	// Worth is the weight that the scores hold already, or the points that they are out of, or else 0.
	Worth       decimal.Decimal
	Direction   int // +1 where more is better, -1 where less is, 0 if the table has no directions
	Worst, Best *decimal.Decimal
	Reversed    bool // its name says that lower is better
	Unit        string
	Scores      []decimal.Decimal
	// Gaps holds, by alternative, the top of each score that is a range, and nil for one that is unknown.
	Gaps     map[int]*decimal.Decimal
	WeightAt Place
	ScoresAt []Place
}

// A Must is table.Must.
type Must struct {
	Name            string
	Failed, Unknown []string
}

// A Total is table.Total.
type Total struct {
	Alternative  string
	Value        decimal.Decimal
	Rank         int
	Printed      decimal.NullDecimal
	Wrong        bool
	Line, Column int
}

// A Note is a sentence for the reader. A warning could change the winner.
type Note struct {
	Text    string
	Warning bool
}

// A Place is where a cell stands, counted from 1.
type Place struct{ Line, Column int32 }

func placeOf(c *grid.Cell) Place { return Place{int32(c.Line), int32(c.Column)} }

// Path returns p as a violation's path.
func (m *Matrix) Path(p Place) string { return grid.Path(m.Sheet, int(p.Line), int(p.Column)) }
