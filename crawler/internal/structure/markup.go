package structure

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/PuerkitoBio/goquery"
	"golang.org/x/net/html"

	"example.com/harvest/crawler/internal/visible"
)

// item is a thing that JSON-LD or microdata describes. Its keys are lower case, and each value is a string or an item.
type item map[string][]any

// maxItemDepth is far beyond what sites nest.
const maxItemDepth = 32

// IsJSONLD reports whether an element is a script that holds JSON-LD.
func IsJSONLD(element *html.Node) bool {
	return visible.Is(element, "script") && strings.Contains(strings.ToLower(visible.Attr(element, "type")), "ld+json")
}

// marked returns the outermost items of a page.
func marked(doc *goquery.Document) (items []any) {
	for element := range doc.Get(0).Descendants() {
		if IsJSONLD(element) && element.FirstChild != nil {
			items = append(items, jsonLD(element.FirstChild.Data)...)
		} else if visible.HasAttr(element, "itemscope") && !isProperty(element) {
			items = append(items, microdata(element))
		}
	}
	return items
}

// lineBreaks are not allowed inside JSON strings, where sites often leave them.
var lineBreaks = strings.NewReplacer("\n", " ", "\r", " ", "\t", " ")

// jsonLD reads the values in a script, as far as they are valid.
func jsonLD(script string) (items []any) {
	if script = strings.TrimSpace(script); !strings.HasPrefix(script, "[") { // it may be wrapped in a comment or in CDATA
		script = script[max(0, strings.IndexByte(script, '{')):]
	}
	decoder := json.NewDecoder(strings.NewReader(lineBreaks.Replace(script)))
	for {
		var parsed any
		if decoder.Decode(&parsed) != nil {
			return items
		}
		items = append(items, fromJSON(parsed, 0)...)
	}
}

func fromJSON(parsed any, depth int) (values []any) {
	if depth > maxItemDepth {
		return nil
	}
	switch v := parsed.(type) {
	case string:
		return []any{html.UnescapeString(v)}
	case float64:
		return []any{strconv.FormatFloat(v, 'f', -1, 64)}
	case []any:
		for _, element := range v {
			values = append(values, fromJSON(element, depth+1)...)
		}
	case map[string]any:
		if literal, ok := v["@value"]; ok {
			return fromJSON(literal, depth+1)
		}
		it := item{}
		for _, key := range slices.Sorted(maps.Keys(v)) {
			it[term(key)] = append(it[term(key)], fromJSON(v[key], depth+1)...)
		}
		return []any{it}
	}
	return values
}

// term is the "address" of "schema:address" or "https://schema.org/address".
func term(name string) string { return strings.ToLower(name[strings.LastIndexAny(name, "/:#")+1:]) }

// isProperty reports whether an element is the value of a property of an item around it.
func isProperty(element *html.Node) bool {
	for outer := range element.Ancestors() {
		if visible.HasAttr(outer, "itemscope") {
			return visible.HasAttr(element, "itemprop")
		}
	}
	return false
}

func microdata(scope *html.Node) item {
	it := item{}
	for kind := range strings.FieldsSeq(visible.Attr(scope, "itemtype")) {
		it["@type"] = append(it["@type"], kind)
	}
	it.addProperties(scope)
	return it
}

func (it item) addProperties(node *html.Node) {
	for _, element := range children(node) {
		scoped := visible.HasAttr(element, "itemscope")
		// An element with several names counts under the first, so that nesting cannot multiply the work.
		if names := strings.Fields(visible.Attr(element, "itemprop")); len(names) > 0 && scoped {
			it[term(names[0])] = append(it[term(names[0])], microdata(element))
		} else if len(names) > 0 {
			it[term(names[0])] = append(it[term(names[0])], cmp.Or(visible.Attr(element, "content"), visible.Attr(element, "datetime"), value(element)))
		}
		if !scoped {
			it.addProperties(element)
		}
	}
}
