package reading

import (
	"regexp"
	"strings"

	"github.com/deliberate/deliberate"
	"github.com/deliberate/deliberate/decision/table/internal/grid"
	"github.com/deliberate/deliberate/decision/table/internal/numeral"
	"github.com/deliberate/deliberate/internal/fault"
	"github.com/deliberate/deliberate/internal/prose"
	"github.com/deliberate/deliberate/internal/rules"
)

// lacksNames reports whether the column that was taken for names is one more line of the matrix.
func (t *transcript) lacksNames() bool {
	// Then the directions or the weights have one of their own for a name.
	hasSetting := t.weights.inNames && t.corner.nameWeight.is(numeric) || some(t.rows, func(l *line) bool {
		return t.isSetting(l) && (l.Direction() != 0 || l.heading.Kind == numeral.Number)
	})
	return t.corner.IsWeight() || hasSetting && t.corner.own.of(attempt) >= len(t.alternatives)
}

var scoreWord = regexp.MustCompile(`(?i)^score[ :]+|[ :_-]+(?:raw )?(?:score|rating|raw|pts|points)$| ?\((?:score|rating|raw)\)$`)

func (t *transcript) copyNames() {
	seen := map[string]*grid.Cell{}
	t.Criteria = make([]Criterion, len(t.criteria))
	for i, c := range t.criteria {
		name := c.name
		if t.weights.inNames && c.named.Name != "" {
			name = prose.OneLine(c.named.Name)
		}
		t.Criteria[i].Name = t.checkName("criterion", name, c.heading, seen)
	}
	clear(seen)
	for _, a := range t.alternatives {
		name := a.name
		if a.facts != nil && a.Subject() == "" {
			name = a.facts.name
		} else if a.facts != nil || a.products != nil {
			name = scoreWord.ReplaceAllString(name, "")
		}
		t.Alternatives = append(t.Alternatives, t.checkName("alternative", name, a.heading, seen))
	}
}

func (t *transcript) checkName(noun, name string, heading *grid.Cell, seen map[string]*grid.Cell) string {
	var faults fault.List
	folded := prose.Fold(name)
	switch first := seen[folded]; {
	case heading.Kind == numeral.Error:
		t.isReadable(t.cell(heading), "the name of this "+noun)
	case len(name) > 2000 && strings.HasSuffix(name, "…"): // it was cut, so its length is not known
		t.complain(heading, deliberate.CodeTooLarge, "the name of this %s has more than 2,000 bytes; shorten it to 200 characters", noun)
	case !rules.CheckText(&faults, "", "the name of this "+noun, name, "nonblank,name"):
		broken, _ := fault.Violations(faults.Err())
		t.complain(heading, broken[0].Code, "%s", broken[0].Message)
	case first != nil:
		t.complain(heading, deliberate.CodeDuplicate, "%s %s has the same name as the one at %s; rename or remove one", noun, prose.Quote(name), t.pathOf(first))
	default:
		seen[folded] = heading
	}
	return name
}
