package formulas

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/xuri/efp"
)

// A term is a number times the values of at most two cells.
type term struct {
	scale float64 // NaN for what is not understood
	cells []address
}

type sum []term

// An array is what an expression gives: a sum for each cell of a range, or just one.
type array []sum

func constant(x float64) array { return array{{{scale: x}}} }

func unknown() array { return constant(math.NaN()) }

func (a array) total() array { return array{slices.Concat(a...)} }

func (t term) isProduct() bool { return len(t.cells) == 2 }

func (s sum) readsCells() bool {
	return slices.ContainsFunc(s, func(t term) bool { return len(t.cells) > 0 || math.IsNaN(t.scale) })
}

// A formula is that of a cell, multiplied out.
type formula struct {
	sum   sum
	reads []address
	named []address // those of them that stand in no range, once each
	exact bool      // no condition, divisor or coarse rounding was passed over
}

// formula returns the zero formula for a cell that has none.
func (b *book) formula(at address) formula {
	const longest = 8192 // as in Excel
	f, known := b.formulas[at]
	source := b.source(at)
	if known || source == "" || len(source) > longest || !b.spend(len(source)/4) {
		return f
	}
	b.formulas[at] = f // for a formula that needs itself
	tokenizer := efp.ExcelParser()
	p := parser{book: b, sheet: at.sheet, tokens: tokenizer.Parse(strings.TrimLeft(source, "=+ ")), result: formula{exact: true}}
	if result := p.expression(); len(result) == 1 && len(p.tokens) == 0 {
		p.result.sum = result[0]
	} else {
		p.result.sum = unknown()[0]
	}
	p.result.named = slices.Compact(slices.SortedFunc(slices.Values(p.result.named), compare))
	b.formulas[at] = p.result
	return p.result
}

// A parser takes the tokens of one formula from the front.
type parser struct {
	*book
	sheet   int
	tokens  []efp.Token
	result  formula
	literal string // the last text
}

// takes removes the next token if it is of the given type, and one of signs if there are any.
func (p *parser) takes(kind string, signs ...string) bool {
	if len(p.tokens) == 0 || p.tokens[0].TType != kind || len(signs) > 0 && !slices.Contains(signs, p.tokens[0].TValue) {
		return false
	}
	p.tokens = p.tokens[1:]
	return true
}

func (p *parser) expression() array {
	add := func(a, b sum) sum { return slices.Concat(a, b) }
	for left := p.product(); ; {
		switch {
		case p.takes(efp.TokenTypeOperatorInfix, "+"):
			left = p.pairwise(left, p.product(), add)
		case p.takes(efp.TokenTypeOperatorInfix, "-"):
			left = p.pairwise(left, p.pairwise(p.product(), constant(-1), p.multiply), add)
		case len(left) > 1 && p.takes(efp.TokenTypeOperatorInfix, "="):
			left = p.mask(left, p.product())
		case p.takes(efp.TokenTypeOperatorInfix):
			p.product()
			left = unknown()
		default:
			return left
		}
	}
}

func (p *parser) product() array {
	for left := p.operand(); ; {
		switch {
		case p.takes(efp.TokenTypeOperatorInfix, "*"):
			left = p.pairwise(left, p.operand(), p.multiply)
		case p.takes(efp.TokenTypeOperatorInfix, "/"):
			left = p.pairwise(left, p.operand(), p.divide)
		default:
			return left
		}
	}
}

func (p *parser) operand() (result array) {
	if len(p.tokens) == 0 {
		return unknown()
	}
	token := p.tokens[0]
	p.tokens = p.tokens[1:]
	switch number, err := strconv.ParseFloat(token.TValue, 64); {
	case token.TType == efp.TokenTypeOperatorPrefix:
		return p.pairwise(p.operand(), constant(-1), p.multiply)
	case token.TSubType == efp.TokenSubTypeStart:
		result = p.call(strings.ToUpper(token.TValue), p.arguments())
	case token.TSubType == efp.TokenSubTypeRange:
		cells := p.cells(p.sheet, token.TValue)
		for _, at := range cells {
			result = append(result, sum{{1, []address{at}}})
		}
		if p.result.reads = append(p.result.reads, cells...); len(cells) == 1 {
			p.result.named = append(p.result.named, cells[0])
		}
	case err == nil:
		result = constant(number)
	default: // a text or a truth value
		result, p.literal = constant(0), token.TValue
	}
	if result == nil {
		result = unknown()
	}
	if p.takes(efp.TokenTypeOperatorPostfix) {
		return p.pairwise(result, constant(100), p.divide)
	}
	return result
}

// arguments reads up to a closing bracket. An argument that is left out is 0.
func (p *parser) arguments() []array {
	arguments := []array{constant(0)}
	for len(p.tokens) > 0 {
		switch token := p.tokens[0]; {
		case token.TSubType == efp.TokenSubTypeStop:
			p.tokens = p.tokens[1:]
			return arguments
		case token.TType == efp.TokenTypeArgument:
			p.tokens, arguments = p.tokens[1:], append(arguments, constant(0))
		default:
			arguments[len(arguments)-1] = p.expression()
		}
	}
	return arguments
}

// call applies a function. Plain brackets are the one with no name.
func (p *parser) call(name string, arguments []array) array {
	all, product := slices.Concat(arguments...), constant(1)
	switch name {
	case "", "IFERROR", "TRANSPOSE", "N", "VALUE":
		return arguments[0]
	case "SUM":
		return all.total()
	case "SUMIF":
		if len(arguments) == 3 {
			return p.pairwise(p.mask(arguments[0], arguments[1]), arguments[2], p.multiply).total()
		}
	case "AVERAGE":
		p.result.exact = false // it passes over empty cells
		return p.pairwise(all.total(), constant(float64(len(all))), p.divide)
	case "SUMPRODUCT", "MMULT":
		for _, factor := range arguments {
			product = p.pairwise(product, factor, p.multiply)
		}
		return product.total()
	case "PRODUCT":
		for _, factor := range all {
			product = p.pairwise(product, array{factor}, p.multiply)
		}
		return product
	case "ROUND", "ROUNDUP", "ROUNDDOWN":
		p.result.exact = p.result.exact && p.evaluate(arguments[len(arguments)-1].total()[0]) >= 2
		return arguments[0]
	case "IF": // which mostly guards against an empty cell
		branches := slices.DeleteFunc(arguments[1:], func(a array) bool { return !a.total()[0].readsCells() })
		if p.result.exact = false; len(branches) == 1 {
			return branches[0]
		}
	}
	return unknown()
}

// mask returns 1 for each of cells that has the text of key, and 0 for the others.
func (p *parser) mask(cells, key array) array {
	textOf := func(s sum) string {
		if len(s) == 1 && len(s[0].cells) == 1 {
			return p.text(s[0].cells[0])
		}
		return p.literal
	}
	mask := p.pairwise(cells, key, func(a, b sum) sum {
		if strings.EqualFold(textOf(a), textOf(b)) {
			return constant(1)[0]
		}
		return nil
	})
	if len(mask.total()[0]) == 0 { // a pattern, perhaps
		return unknown()
	}
	return mask
}

// pairwise combines two arrays of one length, or an array with a single value.
func (p *parser) pairwise(a, b array, combine func(a, b sum) sum) array {
	if len(a) != len(b) && min(len(a), len(b)) != 1 {
		return unknown()
	}
	result := make(array, max(len(a), len(b)))
	for i := range result {
		x, y := a[i%len(a)], b[i%len(b)]
		if !p.spend(len(x) * len(y)) {
			return unknown()
		}
		result[i] = combine(x, y)
	}
	return result
}

// multiply takes a factor of several products by its value, as it does the
// first of three cells: either is the weight of a group.
func (b *book) multiply(x, y sum) (product sum) {
	if len(x) > 1 && x[0].isProduct() {
		x, y = y, x
	}
	if len(y) > 1 && y[0].isProduct() {
		x = sum{{scale: b.evaluate(x)}}
	}
	for _, s := range x {
		for _, t := range y {
			next := term{s.scale * t.scale, slices.Concat(s.cells, t.cells)}
			for slices.SortFunc(next.cells, compare); len(next.cells) > 2; next.cells = next.cells[1:] {
				next.scale *= b.value(next.cells[0])
			}
			product = append(product, next)
		}
	}
	return product
}

// divide takes the divisor by its value, or else for 1: one that all totals
// share changes no order, and any other shows in the saved results.
func (p *parser) divide(x, y sum) sum {
	if len(y) == 1 && len(y[0].cells) == 1 {
		p.divisors[y[0].cells[0]] = true
	}
	divisor := p.evaluate(y)
	if math.IsNaN(divisor) || divisor == 0 {
		divisor, p.result.exact = 1, false
	}
	return p.multiply(x, sum{{scale: 1 / divisor}})
}
