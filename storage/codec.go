package storage

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"slices"

	"example.com/harvest/patterns"
	"example.com/harvest/tagger"
)

// A document is stored as unsigned varints and strings (a length, then the bytes):
//
//	text
//	token count,    then for each: bytes since the last token, length, part of speech
//	sentence count, then for each: length in tokens
//	name count,     then for each: tokens since the last name, length, type, confidence, runner-up, its confidence
//
// A type is its place in storedTypes, and a confidence is in percent.

var storedTypes = []tagger.Type{tagger.Organization, tagger.Location, tagger.Person, tagger.Other, ""}

func encodeDocument(doc *tagger.Document) []byte {
	out := make([]byte, 0, len(doc.Text)+3*len(doc.Tokens)+6*len(doc.Names)+len(doc.Sentences)+32)
	put := func(numbers ...int32) {
		for _, n := range numbers {
			out = binary.AppendUvarint(out, uint64(n))
		}
	}
	out = appendText(out, doc.Text)
	put(int32(len(doc.Tokens)))
	at := int32(0)
	for i, token := range doc.Tokens {
		put(token.Start-at, token.End-token.Start, int32(doc.POS[i]))
		at = token.End
	}
	put(int32(len(doc.Sentences)))
	for _, sentence := range doc.Sentences {
		put(sentence.End - sentence.Start)
	}
	put(int32(len(doc.Names)))
	at = 0
	for _, name := range doc.Names {
		put(name.Start-at, name.End-name.Start,
			int32(slices.Index(storedTypes, name.Type)), int32(name.Confidence*100+0.5),
			int32(slices.Index(storedTypes, name.RunnerUp)), int32(name.RunnerUpConfidence*100+0.5))
		at = name.End
	}
	return out
}

func appendText[T ~string | ~[]byte](out []byte, text T) []byte {
	return append(binary.AppendUvarint(out, uint64(len(text))), text...)
}

// A structure is stored as its records, in a string of JSON, and then its tagged values as a document.

func encodeStructure(s *patterns.Structure) ([]byte, error) {
	records, err := json.Marshal(s.Records)
	return append(appendText(nil, records), encodeDocument(s.Values)...), err
}

func decodeStructure(stored []byte) (*patterns.Structure, error) {
	if len(stored) == 0 {
		return nil, nil
	}
	d, s := decoder{in: stored}, &patterns.Structure{}
	if json.Unmarshal(d.bytes(), &s.Records) != nil {
		return nil, errDamaged
	}
	var err error
	s.Values, err = decodeDocument(d.in)
	return s, err
}

var errDamaged = errors.New("a stored page is damaged")

// decoder reads numbers and remembers whether any was out of range, so that no damage can cause a panic later.
type decoder struct {
	in      []byte
	damaged bool
}

// number reads a number that must lie between least and most.
func (d *decoder) number(least, most int) int32 {
	if len(d.in) > 0 && d.in[0] < 0x80 && int(d.in[0]) >= least && int(d.in[0]) <= most { // as nearly all are
		n := d.in[0]
		d.in = d.in[1:]
		return int32(n)
	}
	n, size := binary.Uvarint(d.in)
	if size <= 0 || most < least || n < uint64(least) || n > uint64(most) {
		d.in, d.damaged = nil, true
		return 0
	}
	d.in = d.in[size:]
	return int32(n)
}

// fixed reads so many bytes, or gives zeros.
func (d *decoder) fixed(size int) (read []byte) {
	if size > len(d.in) {
		d.in, d.damaged = nil, true
		return make([]byte, size)
	}
	read, d.in = d.in[:size], d.in[size:]
	return read
}

func (d *decoder) bytes() []byte { return d.fixed(int(d.number(0, len(d.in)))) }

func (d *decoder) text() string { return string(d.bytes()) }

// span reads a gap and a length, which together must stay within limit.
func (d *decoder) span(at int32, limit int) tagger.Span {
	start := at + d.number(0, limit-int(at))
	return tagger.Span{Start: start, End: start + d.number(1, limit-int(start))}
}

func decodeDocument(stored []byte) (*tagger.Document, error) {
	d := decoder{in: stored}
	doc := &tagger.Document{Text: d.text()}
	size := len(doc.Text)

	tokens := int(d.number(0, size))
	doc.Tokens, doc.POS = make([]tagger.Span, tokens), make([]tagger.POS, tokens)
	at := int32(0)
	for i := range doc.Tokens {
		doc.Tokens[i], doc.POS[i] = d.span(at, size), tagger.POS(d.number(0, int(tagger.Verb)))
		at = doc.Tokens[i].End
	}
	doc.Sentences, at = make([]tagger.Span, d.number(0, tokens)), 0
	for i := range doc.Sentences {
		doc.Sentences[i] = tagger.Span{Start: at, End: at + d.number(1, tokens-int(at))}
		at = doc.Sentences[i].End
	}
	covered := int(at) == tokens
	doc.Names, at = make([]tagger.Name, d.number(0, tokens)), 0
	for i := range doc.Names {
		name := &doc.Names[i]
		name.Span = d.span(at, tokens)
		name.Type, name.Confidence = storedTypes[d.number(0, len(storedTypes)-1)], float32(d.number(0, 100))/100
		name.RunnerUp, name.RunnerUpConfidence = storedTypes[d.number(0, len(storedTypes)-1)], float32(d.number(0, 100))/100
		at = name.End
	}
	if d.damaged || !covered || len(d.in) > 0 {
		return nil, errDamaged
	}
	return doc, nil
}
