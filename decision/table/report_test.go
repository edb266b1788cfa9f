package table_test

import (
	"strings"
	"testing"

	"github.com/deliberate/deliberate/decision/table"
	"github.com/deliberate/deliberate/internal/testkit"
)

func TestATieOfNamesThatLookLikeMarkupIsNoMistake(t *testing.T) {
	got := read(t, pipes(`⦿ *Criteria* | ⚖ *Weight* | ⚑ **\](x)** | ⚑ **a** // Cost | 1 | -1 | -1 // Shade | 2 | 0 | 0`)+
		"\n🟠 **BEST ALTERNATIVE**: ⚑ **\\](x)**, ⚑ **a**\n", table.Options{})
	testkit.Equal(t, "mistakes", nil, got.Mistakes())
}

func TestBestAlternativeLine(t *testing.T) {
	for _, c := range []struct{ oak, named, want string }{
		{"+2", "**Oak**", ""},
		{"+2", "**Oak** (by a little)", ""},
		{"+2", "**Oak 2**", `names "Oak 2", but "Oak" has the highest total`},
		{"+2", "**Elm**", `names "Elm", but "Oak" has the highest total`},
		{"+1", "**Oak**", `names "Oak", but "Oak" and "Oak 2" tie for the highest total`},
	} {
		got := read(t, pipes("⦿ *Criteria* | ⚖ *Weight* | ⚑ **Oak** | ⚑ **Oak 2** // Cost | 1 | "+c.oak+" | +1 // Shade | 2 | 0 | 0")+
			"\n🟠 **BEST ALTERNATIVE**: ⚑ "+c.named+"\n", table.Options{})
		var want []table.Mistake
		if c.want != "" {
			want = []table.Mistake{{Line: 6, Column: 1, Text: "the BEST ALTERNATIVE line " + c.want}}
		}
		testkit.Equal(t, c.named, want, got.Mistakes())
		testkit.Equal(t, "it is in the Markdown", c.want != "", strings.Contains(got.Markdown(), "BEST ALTERNATIVE line names"))
	}
}
