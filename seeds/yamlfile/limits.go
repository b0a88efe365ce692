package yamlfile

import (
	"cmp"

	"github.com/goccy/go-yaml/token"
)

const (
	maxDepth = 16
	// maxKeys and maxBlanks bound the keys in one mapping and the values left out, on which the parser takes quadratic time.
	maxKeys, maxBlanks = 1000, 1000
)

// checkTokens refuses what would silently change a name, or make parsing slow.
func checkTokens(name string, tokens token.Tokens) error {
	var open []token.Type // the brackets and braces
	blanks := 0
	// keys counts them since a mapping began: by its column or, in braces, by its depth below zero.
	keys := map[int]int{}
	for _, t := range tokens {
		at, place := &Node{File: name, Line: t.Position.Line}, 0
		if leavesOutAValue(t, len(open) > 0 && open[len(open)-1] == token.MappingStartType) {
			blanks++
		}
		switch t.Type {
		case token.AnchorType, token.AliasType, token.TagType:
			return at.Errorf("YAML anchors, aliases and tags are not supported; put quotes around a value that starts with &, * or !")
		case token.SequenceStartType, token.MappingStartType:
			open = append(open, t.Type)
			keys[-len(open)] = 0
		case token.SequenceEndType, token.MappingEndType:
			open = open[:max(len(open)-1, 0)]
		case token.SequenceEntryType:
			keys[cmp.Or(t.Next, t).Position.Column] = 0
		case token.MappingValueType, token.MappingKeyType:
			place = cmp.Or(-len(open), cmp.Or(t.Prev, t).Position.Column)
			keys[place]++
		default:
		}
		switch {
		case len(open) > maxDepth || t.Type == token.SequenceEntryType && t.Position.Column > 8*maxDepth:
			return at.Errorf("nested too deeply; check that each [ and { is closed")
		case keys[place] > maxKeys:
			return at.Errorf("more than %d keys in a row; start each line of a list with a dash", maxKeys)
		case blanks > maxBlanks:
			return at.Errorf("more than %d values are left out; remove the lines that have none", maxBlanks)
		}
	}
	return nil
}

// leavesOutAValue reports whether t is a dash or a colon with nothing after it, or ends a key in braces that has no colon.
func leavesOutAValue(t *token.Token, inBraces bool) bool {
	start := t
	switch t.Type {
	case token.CollectEntryType, token.MappingEndType:
		return inBraces && t.Prev.Prev != nil && t.Prev.Prev.Type != token.MappingValueType
	case token.MappingValueType:
		start = cmp.Or(t.Prev, t)
	case token.SequenceEntryType:
	default:
		return false
	}
	next := t.Next
	for next != nil && next.Type == token.CommentType {
		next = next.Next
	}
	return next == nil || next.Position.Line > t.Position.Line && next.Position.Column <= start.Position.Column
}
