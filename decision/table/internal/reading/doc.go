// Package reading understands a grid as a decision matrix.
//
// A reading makes three choices: which way round the grid lies, where its weights
// are, and where its printed totals are. A few are worth trying (choices.go).
// Given those, every other line is a criterion, an alternative or neither, by one
// model that weighs its cells against its heading (member.go), unless arithmetic
// shows that it follows from other lines (pairs.go, derived.go, groups.go).
// Each reading is worked out in exact decimals (formula.go), and they are compared
// in one place, by a sum of clues (evidence.go).
//
// The best is then copied out, with a fault for each cell that does not fit it
// (transcript.go), and a [Confidence] that the grid is a matrix at all.
package reading
