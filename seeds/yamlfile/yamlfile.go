// Package yamlfile reads the small YAML files that people type. Every value stays the text that was typed,
// so "NO" and "1800" remain names, and every error gives the file, the line and the fix.
package yamlfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/goccy/go-yaml"
	"github.com/goccy/go-yaml/ast"
	"github.com/goccy/go-yaml/lexer"
	"github.com/goccy/go-yaml/parser"
	"github.com/goccy/go-yaml/token"
	"github.com/hbollon/go-edlib"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxSize is the most bytes in a file: room for some 30,000 tuples.
const MaxSize = 1 << 20

// Kind is the shape of a value.
type Kind int

// The shapes of a value.
const (
	Empty Kind = iota
	Text
	List
	Mapping
)

// Node is a value and its place.
type Node struct {
	Kind Kind
	Text string
	// Quoted says that the text was marked as one value, whatever is in it.
	Quoted bool
	// Items are a list's values, or a mapping's in the order written.
	Items []*Node
	// Key is the name of a value in a mapping.
	Key  string
	File string
	Line int
}

// Errorf returns an error that starts with the node's file and line.
func (n *Node) Errorf(format string, args ...any) error {
	return fmt.Errorf("%s:%d: %w", n.File, n.Line, fmt.Errorf(format, args...))
}

// Read parses the file at path.
func Read(path string) (*Node, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return Parse(path, file)
}

// ReadText reads all of a small text file, whatever its byte-order mark and line ends. name is what errors call it.
func ReadText(name string, source io.Reader) (string, error) {
	data, err := io.ReadAll(io.LimitReader(transform.NewReader(source, unicode.BOMOverride(unicode.UTF8.NewDecoder())), MaxSize+1))
	if err != nil {
		return "", fmt.Errorf("%s: %w", name, err)
	}
	if len(data) > MaxSize {
		return "", fmt.Errorf("%s: larger than the limit of 1 MiB", name)
	}
	if at := bytes.IndexFunc(data, func(r rune) bool { return r == utf8.RuneError || r == 0 }); at >= 0 {
		return "", fmt.Errorf("%s:%d: this line is not UTF-8 text; save the file as UTF-8", name, 1+bytes.Count(data[:at], []byte("\n")))
	}
	return typed.Replace(string(data)), nil
}

// Parse reads YAML from source. name is what errors call it.
func Parse(name string, source io.Reader) (*Node, error) {
	text, err := ReadText(name, source)
	if err != nil {
		return nil, err
	}
	root, tokens := &Node{File: name, Line: 1}, lexer.Tokenize(text)
	if err := checkTokens(name, tokens); err != nil {
		return nil, err
	}
	parsed, err := parser.Parse(tokens, 0)
	if syntax, ok := errors.AsType[yaml.Error](err); ok && syntax.GetToken() != nil {
		root.Line = syntax.GetToken().Position.Line
		return nil, root.Errorf("not valid YAML (%s); check the brackets, indent with spaces, and start a title with #", syntax.GetMessage())
	} else if err != nil {
		return nil, root.Errorf("not valid YAML: %w", err)
	}
	for _, document := range parsed.Docs {
		node := convert(name, document.Body, 1)
		if node.Kind != Empty && root.Kind != Empty {
			return nil, node.Errorf("a second document starts here; put it in a file of its own")
		} else if node.Kind != Empty {
			root = node
		}
	}
	return root, nil
}

// typed undoes what editors and web pages do to white space.
var typed = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\u00a0", " ", "\u200b", "")

func convert(file string, from ast.Node, line int) *Node {
	node := &Node{File: file, Line: line}
	if from == nil || from.GetToken() == nil {
		return node
	}
	node.Line = from.GetToken().Position.Line
	switch from := from.(type) {
	case *ast.SequenceNode:
		node.Kind = List
		for _, value := range from.Values {
			node.Items = append(node.Items, convert(file, value, node.Line))
		}
	case *ast.MappingNode:
		node.Kind = Mapping
		for _, pair := range from.Values {
			key := convert(file, pair.Key, node.Line)
			value := convert(file, pair.Value, key.Line)
			value.Key, value.Line = key.Text, key.Line
			node.Items = append(node.Items, value)
		}
	case *ast.LiteralNode:
		node.Text = from.Value.Value
	case ast.ScalarNode:
		t := from.GetToken()
		if node.Quoted = t.Type == token.DoubleQuoteType || t.Type == token.SingleQuoteType; node.Quoted || t.Type != token.ImplicitNullType && t.Value != "~" && t.Value != "null" {
			node.Text = t.Value
		}
	}
	if node.Text = strings.TrimSpace(node.Text); node.Text != "" {
		node.Kind = Text
	}
	return node
}

// Fields returns a mapping's values by key, in any letter case. A key that is not known is an error.
func (n *Node) Fields(known ...string) (map[string]*Node, error) {
	if n.Kind != Mapping && n.Kind != Empty {
		return nil, n.Errorf("expected lines of the form \"key: value\", with the keys %s; start a title or a comment with #", strings.Join(known, ", "))
	}
	fields := map[string]*Node{}
	for _, item := range n.Items {
		key := strings.NewReplacer("-", "_", " ", "_").Replace(strings.ToLower(item.Key))
		switch {
		case !slices.Contains(known, key):
			return nil, item.Errorf("unknown key %q; %s", item.Key, Suggest(key, known))
		case fields[key] != nil:
			return nil, item.Errorf("%q is already given on line %d; keep one", item.Key, fields[key].Line)
		}
		fields[key] = item
	}
	for _, key := range known {
		if fields[key] == nil {
			fields[key] = &Node{File: n.File, Line: n.Line, Key: key}
		}
	}
	return fields, nil
}

// Suggest names the choice that word is a misspelling of, or else all the choices.
func Suggest(word string, choices []string) string {
	for _, choice := range choices {
		if len(word) <= 2*len(choice) && edlib.OSADamerauLevenshteinDistance(strings.ToLower(word), strings.ToLower(choice)) <= (len(choice)+2)/4 {
			return fmt.Sprintf("did you mean %q?", choice)
		}
	}
	return "use one of: " + strings.Join(choices, ", ")
}

// Value is the text of a single value, or fallback if there is none.
func (n *Node) Value(fallback string) (string, error) {
	switch n.Kind {
	case Empty:
		return fallback, nil
	case Text:
		return n.Text, nil
	default:
		return "", n.Errorf("%s takes a single value; put quotes around it if it has brackets, braces or a colon", n.Key)
	}
}

// Values are the single values in a list. One value alone counts as a list of one.
func (n *Node) Values() ([]*Node, error) {
	items := n.Items
	if n.Kind != List {
		items = []*Node{n}
	}
	var values []*Node
	for _, item := range items {
		switch item.Kind {
		case Empty:
		case Text:
			values = append(values, item)
		default:
			return nil, item.Errorf("%s takes a list of single values; put quotes around one that has brackets, braces or a colon", n.Key)
		}
	}
	return values, nil
}
