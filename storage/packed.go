package storage

// Packed is a Content in the store's own encoding, which another process can make and this one store unread:
// its document as a string (a length, then the bytes), and then its structure if it has one.
type Packed []byte

// Pack encodes the content of a page.
func Pack(content Content) (Packed, error) {
	stored, err := Entry{Content: content}.encode()
	return append(appendText(nil, stored.document), stored.structure...), err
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
	return p.put(stored, r.Structured)
}
