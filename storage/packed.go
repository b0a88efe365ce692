package storage

import "encoding/json"

// Packed is a Content in the store's own encoding, which another process can make and this one store unread:
// its document as a string (a length, then the bytes), and then its structure if it has one.
type Packed []byte

// Pack encodes the content of a page.
func Pack(content Content) (Packed, error) {
	packed := appendText(nil, string(encodeDocument(content.Document)))
	if content.Structure == nil {
		return packed, nil
	}
	structure, err := encodeStructure(content.Structure)
	return append(packed, structure...), err
}

// Unpack decodes what Pack gave.
func (p Packed) Unpack() (Content, error) {
	stored, err := p.stored(Record{})
	if err != nil {
		return Content{}, err
	}
	return stored.Content()
}

func (p Packed) stored(r Record) (Stored, error) {
	d := decoder{in: p}
	size := int(d.number(1, len(p)))
	if d.damaged || size > len(d.in) {
		return Stored{}, errDamaged
	}
	stored := Stored{Record: r, document: d.in[:size]}
	if stored.Structured = size < len(d.in); stored.Structured {
		stored.structure = d.in[size:]
	}
	return stored, nil
}

// PutPacked is Put for a record whose content is packed.
func (p *Pages) PutPacked(r Record, content Packed) error {
	stored, err := content.stored(r)
	if err != nil {
		return err
	}
	pairs := []pair{{r.key(documentPrefix), stored.document}}
	if r.Structured || stored.Structured {
		pairs = append(pairs, pair{r.key(structurePrefix), stored.structure})
	}
	record, err := json.Marshal(stored.Record)
	if err != nil {
		return err
	}
	return p.write(append(pairs, pair{r.key(recordPrefix), record})...)
}
