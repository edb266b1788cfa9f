package grid

import (
	"bytes"
	"cmp"
	"errors"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/html"

	"github.com/deliberate/deliberate/internal/prose"
)

const (
	maxToken    = 2 << 20 // bytes in a tag, or between two; the tokenizer needs 16 times a tag's size
	parserSteps = 16      // what it costs to start one
)

// indexTag returns where open, such as "<table", starts a tag in either case, or -1.
func indexTag(text, open string) int {
	for rest, found := text, true; found; {
		_, rest, found = strings.Cut(rest, "<")
		n := len(open) - 1
		if len(rest) >= n && strings.EqualFold(rest[:n], open[1:]) && (len(rest) == n || strings.IndexByte("> \t\n", rest[n]) >= 0) {
			return len(text) - len(rest) - 1
		}
	}
	return -1
}

// isHTML reports whether text is HTML throughout, so that indentation means nothing.
func isHTML(text string) bool {
	text = strings.TrimSpace(text)
	isPage := indexTag(text, "<!doctype") == 0 || indexTag(text, "<html") == 0
	return isPage || text[0] == '<' && !strings.Contains(text, "`") && !strings.Contains(text, "~~~")
}

// opensTable reports whether a line of Markdown has <table> outside backticks.
func opensTable(line string) bool {
	at := indexTag(line, "<table")
	return at >= 0 && strings.Count(line[:at], "`")%2 == 0
}

// readHTML reads the tables of text, which starts at the given line, and returns
// how many bytes it took.
func (d *document) readHTML(text string, line int, inMarkdown bool) (taken int) {
	numbered, taken := d.numberTags(text, line, inMarkdown)
	if d.err != nil {
		return taken
	}
	root, err := html.Parse(bytes.NewReader(numbered))
	if err != nil {
		d.refuse("HTML that is nested more than 512 deep")
		return taken
	}
	h := htmlReader{document: d, inMarkdown: inMarkdown, line: line, struck: map[string]bool{}}
	if bytes.Contains(numbered, []byte("line-through")) {
		for _, rule := range struckClass.FindAllSubmatch(numbered, -1) {
			h.struck[string(rule[1])] = true
		}
	}
	var around flow
	h.walk(root, &around)
	h.endLine(&around)
	return taken
}

// numberTags gives each tag its line as an attribute, since a tree has no lines,
// and counts them before a tree is built. In Markdown it stops at the end of the
// first line on which no table is open.
func (d *document) numberTags(text string, line int, inMarkdown bool) (numbered []byte, taken int) {
	tokens := html.NewTokenizer(strings.NewReader(text))
	tokens.SetMaxBuf(maxToken)
	for open, previous, parted := 0, "", 0; d.spend(0); {
		kind := tokens.Next()
		raw := text[taken : taken+len(tokens.Raw())]
		if kind == html.ErrorToken {
			if errors.Is(tokens.Err(), html.ErrBufferExceeded) {
				d.refuse("a tag, or a text between tags, of more than " + prose.Number(maxToken>>20) + " MiB")
			}
			return numbered, len(text)
		}
		if rest, _, ends := strings.Cut(raw, "\n"); inMarkdown && ends && kind == html.TextToken {
			if isOnlyMentioned := open == 1 && previous == "table" && strings.Trim(raw, "> \t\n") != ""; open <= 0 || isOnlyMentioned {
				return append(numbered, rest...), taken + len(rest) + 1
			}
		}
		written := raw
		switch name, _ := tokens.TagName(); {
		case kind == html.TextToken && inMarkdown:
			written = strings.ReplaceAll(raw, "\n>", "\n") // the marks of a quotation
		case name != nil:
			at, added := strings.IndexAny(raw[2:], " \t\n\f/>")+2, ` line="`+strconv.Itoa(line)+`" `
			if previous = string(name); slices.Contains(reopened, previous) {
				added = "-" + added
			}
			written = raw[:at] + added + raw[at:]
			if previous == "table" && kind == html.EndTagToken {
				open, previous = open-1, ""
			} else if previous == "table" {
				open++
			}
		}
		if kind != html.TextToken {
			d.step(1 + strings.Count(raw, " ")/4) // for its attributes
		} else if taken > parted+maxText { // the parser copies all text since the last node to add to it
			written, parted = written+"<!----><wbr>", taken
		}
		numbered, taken, line = append(numbered, written...), taken+len(raw), line+strings.Count(raw, "\n")
	}
	return nil, len(text)
}

// reopened are the elements that a parser copies into each later paragraph if
// they are not closed, without bound. With a hyphen, they are like any other.
var reopened = strings.Fields("a b big code em font i nobr s small strike strong tt u")

func nameOf(n *html.Node) string {
	if n.Type != html.ElementNode {
		return ""
	}
	return strings.TrimSuffix(n.Data, "-")
}

func attribute(n *html.Node, key string) string {
	if at := indexAttribute(n, key); at >= 0 {
		return n.Attr[at].Val
	}
	return ""
}

func indexAttribute(n *html.Node, key string) int {
	return slices.IndexFunc(n.Attr, func(a html.Attribute) bool { return a.Key == key })
}

// number returns an attribute as one, or 0.
func number(n *html.Node, key string) int {
	number, _ := strconv.Atoi(strings.TrimSpace(attribute(n, key)))
	return number
}

// isUnseen reports whether a browser hides an element, or strikes it out.
func (h *htmlReader) isUnseen(n *html.Node) bool {
	if slices.ContainsFunc(strings.Fields(attribute(n, "class")), func(class string) bool { return h.struck[class] }) {
		return true
	}
	isHidden := indexAttribute(n, "hidden") >= 0 || unseenStyle.MatchString(attribute(n, "style"))
	return isHidden || isStruck(nameOf(n)) || slices.Contains([]string{"script", "style", "title", "template", "datalist"}, nameOf(n))
}

var (
	unseenStyle = regexp.MustCompile(`(?i)display *: *none|visibility *: *(?:hidden|collapse)|line-through`)
	// A sheet that is saved as a page strikes cells out by their class. What a class hides, a script or a wider window may show.
	struckClass = regexp.MustCompile(`\.([\w-]+)\s*\{[^{}]*line-through`)
)

// An htmlReader walks a tree.
type htmlReader struct {
	*document
	inMarkdown bool
	line       int             // of the last tag or text
	struck     map[string]bool // classes
}

// A flow gathers the text of a cell, or of a line outside any, as a browser shows it.
type flow struct {
	text              []byte
	line              int    // of its first word
	picture           string // what its pictures show, for a cell with no text
	inCell, isHeading bool
	opensBold         bool
}

// part ends the last word with a space or a line break.
func (f *flow) part(space byte) {
	if f.text = bytes.TrimSuffix(f.text, []byte(" ")); len(f.text) > 0 && f.text[len(f.text)-1] != '\n' {
		f.text = append(f.text, space)
	}
}

func (f *flow) String() string {
	return cmp.Or(strings.TrimSpace(strings.ToValidUTF8(string(f.text), "")), f.picture)
}

func (h *htmlReader) write(f *flow, text string) {
	for i := 0; i < len(text) && len(f.text) <= maxSource; i++ {
		switch text[i] {
		case '\n':
			h.line++
			fallthrough
		case ' ', '\t':
			f.part(' ')
		default:
			f.text, f.line = append(f.text, text[i]), cmp.Or(f.line, h.line)
		}
	}
}

func (h *htmlReader) endLine(f *flow) {
	if text := f.String(); text != "" && text != ">" {
		if f.isHeading {
			text = "# " + text
		}
		h.addText(f.line, text)
	}
	*f = flow{}
}

func (h *htmlReader) walk(n *html.Node, f *flow) {
	h.line = cmp.Or(number(n, "line"), h.line)
	name := nameOf(n)
	isHeading := name == "caption" || len(name) == 2 && name[0] == 'h' && '1' <= name[1] && name[1] <= '6'
	part := func() {
		if isInline := name == "sub" || name == "sup" || name == "small"; f.inCell || isInline {
			f.part('\n')
		} else {
			h.endLine(f)
		}
	}
	switch {
	case !h.spend(0) || h.isUnseen(n):
		return
	case n.Type == html.TextNode:
		h.write(f, n.Data)
	case n.Type == html.CommentNode:
		h.addComment(h.line, n.Data)
	case name == "table":
		part()
		h.readTable(n)
		return
	case name == "select":
		n = selected(n)
	case name == "b" || name == "strong":
		f.opensBold = f.opensBold || len(f.text) == 0
	case f.inCell && len(f.picture) < maxText && (name == "img" || name == "i" || name == "input"):
		f.picture += picture(n)
	case isHeading || setsApart(name):
		part()
		defer part()
		f.isHeading = f.isHeading || isHeading
	}
	for child := range n.ChildNodes() {
		h.walk(child, f)
	}
}

// selected returns the option that a list shows.
func selected(list *html.Node) *html.Node {
	shown := list
	for n := range list.Descendants() {
		if nameOf(n) == "option" && (indexAttribute(n, "selected") >= 0 || shown == list) {
			shown = n
		}
	}
	return shown
}

// readTable takes the foot last, wherever it is written. No cell reaches beyond its group of rows.
func (h *htmlReader) readTable(table *html.Node) {
	body, foot := layout{finder: h.finder}, layout{finder: h.finder}
	for group := range table.ChildNodes() {
		l := &body
		switch name := nameOf(group); {
		case h.isUnseen(group):
			continue
		case name == "caption" || group.Type == html.CommentNode:
			h.walk(group, &flow{})
			continue
		case name == "tfoot":
			l = &foot
		}
		for r := range group.ChildNodes() {
			if nameOf(r) == "tr" {
				h.readRow(r, l)
			}
		}
		l.hanging = nil
	}
	h.addTable(append(body.rows, foot.rows...))
}

func (h *htmlReader) readRow(r *html.Node, l *layout) {
	const mostRows, mostColumns = 65534, 1000 // as in browsers
	isShown := !h.isUnseen(r)
	for n := range r.ChildNodes() {
		if name := nameOf(n); name != "td" && name != "th" || !h.spend(0) {
			continue
		}
		height := min(max(number(n, "rowspan"), 1), mostRows)
		if attribute(n, "rowspan") == "0" {
			height = mostRows
		}
		c, f := l.place(number(n, "line"), height, min(max(number(n, "colspan"), 1), mostColumns)), flow{inCell: true}
		if isShown {
			h.walk(n, &f)
		}
		if source := f.String(); h.inMarkdown {
			h.fill(c, source, h.plainText(source))
		} else {
			h.fill(c, source, source)
		}
		c.Bold = c.Bold || f.opensBold
	}
	l.endRow(h.line)
}

// picture returns what an image, an icon or a field of a form shows.
func picture(n *html.Node) (shown string) {
	switch kind := attribute(n, "type"); {
	case indexAttribute(n, "checked") >= 0:
		return signOf("tick")
	case kind == "checkbox":
		return signOf("cross")
	case kind == "" || kind == "text" || kind == "number":
		shown = attribute(n, "value")
	}
	for class := range strings.FieldsSeq(attribute(n, "class")) {
		if icon, ok := strings.CutPrefix(class, "fa-"); ok {
			shown = cmp.Or(shown, signOf(icon))
		}
	}
	alt := attribute(n, "alt")
	return cmp.Or(signOf(strings.Trim(alt, "():")), alt, shown)
}
