package storage

import (
	"encoding/binary"

	"example.com/harvest/coref"
	"example.com/harvest/patterns"
	"example.com/harvest/snowball"
	"example.com/harvest/tagger"
	"example.com/harvest/tagger/places"
)

// Findings are what matching made of one page. They spare the next harvest that work, and nothing is lost without them.
// Their fields are no part of the store's format, since a stamp holds only for the program that made it.
type Findings struct {
	// Stamp changes with all that the findings depend on. Marks tell which of the user's names that may be.
	Stamp uint64
	Marks []tagger.Mark
	// Basis changes with all that the references depend on, and so the uses and the occurrences of any one kind.
	Basis uint64
	Uses  Coded[coref.Use]
	// Relations has an entry for each relation of the last harvest.
	Relations []Matched
}

// Matched is what a page holds for one relation.
type Matched struct {
	// Kind is equal for relations with the same types and cardinality.
	Kind        uint64
	Occurrences Coded[patterns.Occurrence]
	Sightings   Coded[snowball.Sighting]
}

// Linked are the references of a page, which only a change of seeds or relations calls for.
type Linked struct {
	Basis      uint64
	References Coded[coref.Reference]
}

type codable interface {
	coref.Use | coref.Reference | patterns.Occurrence | snowball.Sighting
}

// Coded is a list in few bytes.
type Coded[T codable] []byte

// Code encodes a list.
func Code[T codable](items []T) Coded[T] {
	if len(items) == 0 {
		return nil
	}
	return encode(func(c *coder) { list(c, &items, describer[T](c)) })
}

// Decode gives the list, in the room of scratch if that is enough. All its text is one allocation, in which nothing stands twice.
func (p Coded[T]) Decode(scratch []T) ([]T, error) {
	if scratch = scratch[:0]; len(p) == 0 {
		return scratch, nil
	}
	err := decode(p, func(c *coder) { list(c, &scratch, describer[T](c)) })
	return scratch, err
}

func describer[T codable](c *coder) func(*T) {
	return func(item *T) {
		switch item := any(item).(type) {
		case *coref.Use:
			c.flags(&item.Person, &item.Legal)
			c.text(&item.Text, &item.Key, &item.FullKey)
		case *snowball.Sighting:
			c.text(&item.Key, (*string)(&item.Type))
		case *coref.Reference:
			c.reference(item)
		case *patterns.Occurrence:
			c.occurrence(item)
		}
	}
}

func (c *coder) reference(r *coref.Reference) {
	c.position(&r.Start, c.last)
	c.position(&r.End, r.Start)
	c.position(&r.NamedAt, r.Start)
	c.position(&r.FullAt, r.Start)
	c.last = r.End
	c.flags(&r.Subject, &r.Former)
	c.bytes((*uint8)(&r.Form))
	c.text((*string)(&r.Type), (*string)(&r.RunnerUp), &r.Text, &r.Full)
	c.chances(&r.Confidence, &r.RunnerUpConfidence, &r.Link)
	c.place(&r.Place)
	c.texts(&r.Others)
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
		c.chances(&r.Link)
	})
}

func (c *coder) argument(a *patterns.Argument) {
	c.flags(&a.Person)
	c.text(&a.Text, &a.Full)
	c.place(&a.Place)
	c.chances(&a.Confidence, &a.Doubt)
	c.texts(&a.Others)
}

func (c *coder) place(p *places.Place) {
	given := *p != places.Place{}
	if c.flags(&given, &p.Qualified); given {
		c.text(&p.Name, &p.Region, &p.Country)
		c.bytes((*uint8)(&p.Level))
	}
}

// PutFindings stores the findings of a page, and its references unless linked is nil.
func (p *Pages) PutFindings(r Record, f *Findings, linked *Linked) error {
	fixed := binary.LittleEndian
	value := binary.AppendUvarint(fixed.AppendUint64(fixed.AppendUint64(nil, f.Stamp), f.Basis), uint64(len(f.Marks)))
	for _, mark := range f.Marks {
		value = fixed.AppendUint16(value, uint16(mark))
	}
	value = appendText(value, f.Uses)
	for _, m := range f.Relations {
		value = appendText(appendText(fixed.AppendUint64(value, m.Kind), m.Occurrences), m.Sightings)
	}
	pairs := []pair{{r.key(findingsPrefix), value}}
	if linked != nil {
		pairs = append(pairs, pair{r.key(linkedPrefix), append(fixed.AppendUint64(nil, linked.Basis), linked.References...)})
	}
	return p.write(pairs...)
}

// readFindings gives the zero value for what another version may have written. The result refers to value.
func readFindings(value []byte) Findings {
	d := decoder{in: value}
	f := Findings{Stamp: d.hash(), Basis: d.hash(), Marks: make([]tagger.Mark, d.number(0, len(value)))}
	for i := range f.Marks {
		f.Marks[i] = tagger.Mark(binary.LittleEndian.Uint16(d.fixed(2)))
	}
	for f.Uses = d.bytes(); len(d.in) > 0; {
		f.Relations = append(f.Relations, Matched{d.hash(), d.bytes(), d.bytes()})
	}
	if d.damaged {
		return Findings{}
	}
	return f
}

func readLinked(value []byte) Linked {
	d := decoder{in: value}
	basis := d.hash()
	return Linked{basis, d.in}
}

func (d *decoder) hash() uint64 { return binary.LittleEndian.Uint64(d.fixed(8)) }
