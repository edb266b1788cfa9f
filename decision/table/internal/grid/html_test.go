package grid

import "testing"

var htmlSamples = []sample{
	{"a row a line", "<table>\n<tr><th>a</th><th>b</th></tr>\n<tr><td>x</td><td>1</td></tr>\n</table>", "2: a,b / x,1"},
	{"no end tags", "<TABLE border=1><TR><TD>a<TD>b<TR><TD>x<TD>1", "1: a,b / x,1"},
	{"text as it shows", "<table><tr><td> R&amp;D\n <b>cost</b>s<td><del>7</del>8<sup>1</sup><td>*a*<td><img alt=yes><td><img alt=logo>Oak", "1: R&D costs,8 1,*a*,yes,Oak"},
	{
		"icons", `<table><tr><td><img alt="(tick)"><td><i class="fa fa-times"></i><td><input type=checkbox><td><input checked type=checkbox><td><i class=fa-check></i>4`,
		"1: ✓,✗,✗,✓,4",
	},
	{"a page", "<!DOCTYPE html>\n<script>'<table><td>`'</script>\n\n    <table><tr><td>a<td>b</table>\n<!-- <table><td>c -->", "4: a,b"},
	{"in Markdown", "Words.\n\n<table>\n<tr><td>**a**<td>b\n\n    <tr><td>x<td>1\n</table>\n\n|c|d|\n|-|-|", "4: a,b / x,1; 9: c,d"},
	{"in a quotation", "> <table>\n> <tr><td>a\n> b<td>c\n> </table>", "2: a b,c"},
	{"in a fence", "```html\n<table><tr><td>a<td>b</table>\n```", "2: a,b fenced"},
	{"only mentioned", "Use `<table><td>`, or a <table> tag.\n\n    <table><tr><td>a<td>b</table>", "3: a,b fenced"},
	{"nested", "<table><tr><td>left<td>\n<table><tr><td>a<td>b</table></table>", "1: left; 2: a,b"},
	{"around a Markdown table", "<table><tr><td>\n\n|a|b|\n|-|-|\n\n</table>", "1: |a|b| |-|-|; 3: a,b"},
	{
		"what is not shown", `<table><tr><td>a<td>b<tr hidden><td>x<td>1<tr style="DISPLAY: none"><td>y<td>2<tbody hidden><tr><td>z<td>3<tbody>` +
			`<template><tr><td>t<td>4</template><tr><td>u<td><span style="text-decoration:line-through">7</span><s>6</s>5</table><div hidden><table><td>c</table></div>`,
		"1: a,b / u,5",
	},
	{
		"fields of a form", "<table><tr><td><select><option>1<option selected>2</select><td><select><option>3<option>4</select><td><input value=5><td><input type=hidden value=6>7",
		"1: 2,3,5,7",
	},
	{"a strike that is not closed", "<table><tr><td><s>a<td>b<td><b/>c", "1: b,c"},
	{"a short row", "<table><tr><td>a<td>b\n<tr><td>x", "1: a,b / x, !length-mismatch@2:2"},
	{"the foot first", "<table><thead><tr><th>a<th>b<tfoot><tr><td>Total<td>3<tbody><tr><td>x<td>1</table>", "1: a,b / x,1 / Total,3"},
	{"a title row", "<table><tr><th colspan=2>Trees<tr><td>a<td>b<tr><td>x<td>1", "1: a,b / x,1"},
	{"several title rows", "<table><tr><td>Trees<td><tr><td>Draft<td><tr><td><td><tr><td>a<td>b<tr><td>x<td>1", "1: a,b / x,1"},
	{"a sheet with its addresses", "<table><tr><th><th>A<th>B<tr><th>1<td>a<td>b<tr><th>2<td>x<td>1", "1: a,b / x,1"},
	{"letters and numbers for names", "<table><tr><th><th>A<th>B<tr><th>1<td>4<td>5<tr><th>2<td>3<td>1", "1: ,A,B / 1,4,5 / 2,3,1"},
	{"names that span", "<table><tr><td>#<td>a<td>b<tr><td colspan=3>Money<tr><td colspan=2>Total<td>3", "1: #,a,b / Money,, / Total,,3"},
	{"a score that spans", "<table><tr><td>a<td>b<td>c<tr><td>x<td colspan=2>4", "1: a,b,c / x,4,4 noted"},
	{"a rater that spans", "<table><tr><td>Rater<td>a<tr><td rowspan=2>Sales<td>x<tr><td>y<tr><td rowspan=0>IT<td>x<tr><td>y", "1: Rater,a / Sales,x / Sales,y / IT,x / IT,y"},
	{"a span at the end of a row", "<table><tr><td>a<td>b<tr><td>x<td rowspan=9>note<tr><td>y<tbody><tr><td>z<td>1", "1: a,b / x,note / y,note / z,1"},
	{"odd spans", "<table><tr><td colspan=0>a<td colspan=wide rowspan=-1>b<tr><td>x<td>1", "1: a,b / x,1"},
	{
		"a heading over names", "<table><tr><th rowspan=2>a<th colspan=2>Trees<tr><th>Oak<th>2026<tr><td>x<td>1<td>2",
		"1: a,Oak,2026 / x,1,2",
	},
	{
		"a heading with a weight over names", "<table><tr><th rowspan=2>a<th colspan=2>Cost (40%)<th>Shade<tr><th>Buy<th>Keep<th>June<tr><td>x<td>1<td>2<td>3",
		"1: a,Buy,Keep,Shade June / x,1,2,3",
	},
	{
		"names over score and points", "<table><tr><th rowspan=2>a<th colspan=2>Oak<th colspan=2>Ash<tr><th>Score<th>Weighted<th>Score<th>Weighted<tr><td>Total<td colspan=2>9<td><td>8",
		"1: a,Oak,Weighted,Ash,Weighted / Total,9,,,8",
	},
	{
		"names over any two words", "<table><tr><th><th colspan=2>Oak<th colspan=2>Ash<tr><th>a<th>Mark<th>Why<th>Mark<th>Why<tr><td>x<td>1<td>tall<td>2<td>thin",
		"1: a,Oak Mark,Oak Why,Ash Mark,Ash Why / x,1,tall,2,thin",
	},
	{
		"words under a wide heading", "<table><tr><th>a<th colspan=2>Oak<tr><td>Hardy<td>yes<td>seen<tr><td>x<td>1<td>2",
		"1: a,Oak, / Hardy,yes,seen / x,1,2",
	},
	{"numbers over names, one of them a mark", "<table><tr><td>#<td>1<td>2<td>3<tr><td><td>B<td>C<td>D<tr><td>x<td>4<td>5<td>6", "1: ,B,C,D / x,4,5,6"},
	{"weights under names", "<table><tr><th rowspan=2>a<th>b<th>c<tr><td>40%<td>60%<tr><td>x<td>1<td>2", "1: a,b,c / ,40%,60% / x,1,2"},
}

func TestHTML(t *testing.T) { checkSamples(t, htmlSamples) }

func FuzzHTML(f *testing.F) { fuzz(f, htmlSamples) }
