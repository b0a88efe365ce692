package storage

import (
	"encoding/binary"

	"example.com/harvest/coref"
	"example.com/harvest/patterns"
	"example.com/harvest/snowball"
	"example.com/harvest/tagger"
)

// Findings are what matching made of one page. They spare the next harvest that work, and nothing is lost without them.
// Their encoding (transcode.go) is no part of the store's format, since a stamp holds only for the program that made it.
type Findings struct {
	// Stamp changes with all that the names and references depend on.
	Stamp uint64
	// Marks tell which of the user's names could make a difference to the page.
	Marks []tagger.Mark
	Uses  PackedUses
	// Relations has an entry for each relation of the last harvest.
	Relations []Matched
}

// Matched is what a page holds for one relation.
type Matched struct {
	// Stamp changes with all that it depends on beyond the references.
	Stamp  uint64
	packed []byte
}

// PackedUses are the names that a page uses.
type PackedUses []byte

// PackUses encodes them.
func PackUses(uses []coref.Use) PackedUses {
	return encode(func(c *coder) { list(c, &uses, c.use) })
}

// Unpack decodes them.
func (p PackedUses) Unpack() (uses []coref.Use, err error) {
	err = decode(p, func(c *coder) { list(c, &uses, c.use) })
	return uses, err
}

// PackMatched encodes the occurrences and the sightings of a page.
func PackMatched(stamp uint64, page *snowball.Page) Matched {
	return Matched{stamp, encode(func(c *coder) { c.page(page) })}
}

// Unpack decodes them into page. All their text is one allocation, in which nothing stands twice.
func (m Matched) Unpack(page *snowball.Page) error {
	return decode(m.packed, func(c *coder) { c.page(page) })
}

func (c *coder) use(u *coref.Use) {
	c.flags(&u.Person, &u.Legal)
	c.text(&u.Text, &u.Key, &u.FullKey)
}

func (c *coder) page(p *snowball.Page) {
	list(c, &p.Occurrences, c.occurrence)
	list(c, &p.Sightings, func(s *snowball.Sighting) { c.text(&s.Key, (*string)(&s.Type)) })
}

func (c *coder) occurrence(o *patterns.Occurrence) {
	c.argument(&o.Subject)
	c.argument(&o.Object)
	c.text(&o.Sentence)
	c.texts(&o.Antecedents)
	list(c, &o.Readings, func(r *patterns.Reading) {
		c.flags(&r.Reversed, &r.Bare)
		c.text(&r.Left, &r.Middle, &r.Lead, &r.Right)
		c.bytes((*uint8)(&r.Attachment), (*uint8)(&r.Form))
		c.floats(&r.Link)
	})
}

func (c *coder) argument(a *patterns.Argument) {
	c.flags(&a.Person, &a.Place.Qualified)
	c.text(&a.Text, &a.Full, &a.Place.Name, &a.Place.Region, &a.Place.Country)
	c.bytes((*uint8)(&a.Place.Level))
	c.floats(&a.Confidence, &a.Doubt)
	c.texts(&a.Others)
}

// PutFindings stores the findings of a page.
func (p *Pages) PutFindings(r Record, f *Findings) error {
	value := binary.AppendUvarint(binary.LittleEndian.AppendUint64(nil, f.Stamp), uint64(len(f.Marks)))
	for _, mark := range f.Marks {
		value = binary.LittleEndian.AppendUint16(value, uint16(mark))
	}
	value = appendText(value, string(f.Uses))
	for _, m := range f.Relations {
		value = appendText(binary.LittleEndian.AppendUint64(value, m.Stamp), string(m.packed))
	}
	return p.write(pair{r.key(findingsPrefix), value})
}

// readFindings returns nil for what another version may have written. The result refers to value.
func readFindings(value []byte) *Findings {
	d := decoder{in: value}
	f := &Findings{Stamp: binary.LittleEndian.Uint64(d.fixed(8))}
	f.Marks = make([]tagger.Mark, d.number(0, len(d.in)))
	for i := range f.Marks {
		f.Marks[i] = tagger.Mark(binary.LittleEndian.Uint16(d.fixed(2)))
	}
	for f.Uses = d.bytes(); len(d.in) > 0; {
		f.Relations = append(f.Relations, Matched{binary.LittleEndian.Uint64(d.fixed(8)), d.bytes()})
	}
	if d.damaged {
		return nil
	}
	return f
}
