package numeral

import (
	"strconv"
	"testing"

	"github.com/deliberate/deliberate/internal/testkit"
)

func TestParse(t *testing.T) {
	plain := func(d Digits) Numeral { return Numeral{Kind: Number, Digits: d} }
	for _, c := range []struct {
		want  Numeral
		texts []string
	}{
		{plain("4"), []string{
			"4", "4 (fast)", "4\nfast", "4 - fast", "4 — 3 nodes", "4: fast", "4, fast", "4*", "4¹", "4 E1/E2", "4 - 3 nodes", "4 ✅", "✅ 4", "~4", "'4", "４",
			"★★★★☆", "⭐⭐⭐⭐ (fast)", "⭐⭐⭐ (4)",
		}},
		{plain("1 250,5"), []string{"1 250,5"}},
		{plain("1E-3"), []string{"1E-3"}},
		{Numeral{Kind: Number, Digits: "-1", Signed: true}, []string{"-1", "−1", "– 1"}},
		{Numeral{Kind: Number, Digits: "0", Signed: true}, []string{"+0", "±0"}},
		{Numeral{Kind: Number, Digits: "25", Percent: true}, []string{"25%", "25 %", "25％"}},
		{Numeral{Kind: Number, Digits: "2", Times: true}, []string{"2×", "2x", "x2", "× 2", "✕2"}},
		{Numeral{Kind: Number, Digits: "9", Upper: "10"}, []string{"9/10", "9 / 10", "9 out of 10", "9/10 very good"}},
		{Numeral{Kind: Number, Digits: "5", Unit: "ms"}, []string{"5ms", "5 ms (p99)"}},
		{Numeral{Kind: Number, Digits: "5", Unit: "€"}, []string{"€5", "5 €"}},
		{Numeral{Kind: Number, Digits: "4", Second: "3", Product: "12"}, []string{"4 × 3 = 12", "4x3=12", "4*3 = 12", "4×3=12 (fast)"}},
		{Numeral{Kind: Number, Digits: "4", Product: "12"}, []string{"4 → 12", "4 -> 12"}},
		{Numeral{Kind: Mark, Digits: "2"}, []string{"++", "+ +", "++ (best)"}},
		{Numeral{Kind: Mark, Digits: "1"}, []string{"+", "➕"}},
		{Numeral{Kind: Mark, Digits: "0"}, []string{"S", "s", "=", "D", "Datum", "o", "+/-", "±", "REF"}},
		{Numeral{Kind: Dash, Digits: "-1"}, []string{"-", "−"}},
		{Numeral{Kind: Dash, Digits: "-2"}, []string{"--", "−−"}},
		{Numeral{Kind: Range, Digits: "3", Upper: "4"}, []string{"3-4", "3 – 4", "3..4", "3 to 4 (a guess)"}},
		{Numeral{Kind: Range, Digits: "-1", Upper: "0.5"}, []string{"−1..+0.5"}},
		{Numeral{Kind: Error}, []string{"#REF!", "#DIV/0!", "#NAME?", "#N/A", "#WERT!", "Err:502", "####"}},
		{Numeral{}, []string{"", "?", "—", "n/a", "N/A (not tried)", "TBD", "X.XX"}},
		{Numeral{Kind: Text}, []string{
			"good", "Slow", "1. Cost", "#1", "#fff", "4/5/6", "4+", "<4", "(4)", "4½", "±1", "▼ 2", "+++", "O", "2024-01-31", "★★½", "✅",
		}},
	} {
		for _, text := range c.texts {
			testkit.Equal(t, strconv.Quote(text), c.want, Parse(text))
		}
	}
}

func TestDigits(t *testing.T) {
	for _, c := range []struct {
		digits       Digits
		point, comma string
		shows        Separator
	}{
		{"4", "4", "4", Either},
		{"1,250", "1250", "1.250", Either},
		{"1'250", "1250", "1250", Either},
		{"0,250", "", "0.250", Comma},
		{"-4,5", "", "-4.5", Comma},
		{"1.250,5", "", "1250.5", Comma},
		{"1,250,000", "1250000", "", Point},
		{"4.50", "4.50", "", Point},
		{"1.2.3", "", "", Either},
	} {
		for separator, want := range map[Separator]string{Point: c.point, Comma: c.comma} {
			if got, ok := c.digits.Plain(separator); ok != (want != "") || ok && got != want {
				t.Errorf("%q with %q = %q, %v, want %q", c.digits, separator, got, ok, want)
			}
		}
		testkit.Equal(t, "what "+string(c.digits)+" shows", c.shows, c.digits.Shows())
	}
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{"−1 250,5 %", "9/10 (ok)", "4 × 3 = 12", "★★☆", "++"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		n := Parse(text)
		if hasValue := n.Kind != Text && n.Kind != Missing && n.Kind != Error; hasValue != (n.Digits != "") {
			t.Errorf("Parse(%q) = %+v", text, n)
		}
	})
}
