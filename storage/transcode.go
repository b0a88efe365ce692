package storage

import (
	"encoding/binary"
	"math"
	"sync"
)

// coder writes values or reads them, so that one description of a type serves for both.
// The rows of tables are stored so, which makes it part of the format.
// It gives the distinct texts, joined in one string, and then the values. A text is its number, and its length when first used.
type coder struct {
	reading bool
	// last is where the last item ended, for a list in the order of the text.
	last int32
	decoder
	// unread is the rest of the joined texts, and read those that have been used.
	unread string
	read   []string

	out, joined []byte
	numbers     map[string]int
}

var coders = sync.Pool{New: func() any { return &coder{numbers: map[string]int{}} }}

func encode(describe func(*coder)) []byte {
	c := coders.Get().(*coder)
	defer coders.Put(c)
	c.reading, c.last, c.out, c.joined = false, 0, c.out[:0], c.joined[:0]
	describe(c)
	if large := 1000; len(c.numbers) > large { // it would be slow to clear ever after
		c.numbers = map[string]int{}
	}
	clear(c.numbers)
	packed := binary.AppendUvarint(make([]byte, 0, binary.MaxVarintLen32+len(c.joined)+len(c.out)), uint64(len(c.joined)))
	return append(append(packed, c.joined...), c.out...)
}

func decode(packed []byte, describe func(*coder)) error {
	c := coders.Get().(*coder)
	defer coders.Put(c)
	c.reading, c.last, c.decoder, c.read = true, 0, decoder{in: packed}, c.read[:0]
	c.unread = c.decoder.text()
	if describe(c); c.damaged || len(c.in) > 0 {
		return errDamaged
	}
	return nil
}

// count codes a number that is no greater than most.
func (c *coder) count(n, most int) int {
	if c.reading {
		return int(c.number(0, most))
	}
	c.out = binary.AppendUvarint(c.out, uint64(n))
	return n
}

func (c *coder) text(texts ...*string) {
	for _, text := range texts {
		if c.reading {
			n := c.count(0, len(c.read))
			if n == len(c.read) {
				size := c.count(0, len(c.unread))
				c.read, c.unread = append(c.read, c.unread[:size]), c.unread[size:]
			}
			*text = c.read[n]
		} else if n, ok := c.numbers[*text]; ok {
			c.count(n, 0)
		} else {
			c.numbers[*text] = c.count(len(c.numbers), 0)
			c.count(len(*text), 0)
			c.joined = append(c.joined, *text...)
		}
	}
}

func (c *coder) texts(texts *[]string) { list(c, texts, func(text *string) { c.text(text) }) }

func (c *coder) bytes(values ...*uint8) {
	for _, value := range values {
		*value = uint8(c.count(int(*value), math.MaxUint8))
	}
}

func (c *coder) flags(flags ...*bool) {
	bits := 0
	for i, flag := range flags {
		if *flag {
			bits |= 1 << i
		}
	}
	bits = c.count(bits, 1<<len(flags)-1)
	for i, flag := range flags {
		*flag = bits>>i&1 == 1
	}
}

// chances codes probabilities exactly. Most are whole percentages, and take a byte.
func (c *coder) chances(values ...*float32) {
	const odd = 101
	for _, value := range values {
		percent := int(*value*100 + 0.5)
		if percent < 0 || percent > 100 || float32(percent)/100 != *value {
			percent = odd
		}
		switch percent = c.count(percent, odd); {
		case percent != odd:
			*value = float32(percent) / 100
		case c.reading:
			*value = math.Float32frombits(binary.LittleEndian.Uint32(c.fixed(4)))
		default:
			c.out = binary.LittleEndian.AppendUint32(c.out, math.Float32bits(*value))
		}
	}
}

// position codes a token by its distance from another, to either side.
func (c *coder) position(token *int32, from int32) {
	distance := *token - from
	folded := int32(c.count(int(distance<<1^distance>>31), math.MaxInt32))
	*token = from + (folded>>1 ^ -(folded & 1))
}

func list[T any](c *coder, items *[]T, describe func(*T)) {
	if n := c.count(len(*items), len(c.in)); c.reading && n > cap(*items) {
		*items = make([]T, n)
	} else if c.reading {
		*items = (*items)[:n]
		clear(*items)
	}
	for i := range *items {
		describe(&(*items)[i])
	}
}
