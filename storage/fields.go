package storage

import (
	"encoding/binary"
	"math"
	"time"

	"example.com/harvest/snowball"
)

// The fields of each kind of row, in the order in which they are stored.

var (
	factRows = rowKind[snowball.Fact]{
		"facts", (*coder).fact, (*snowball.Fact).Keys, func(f *snowball.Fact) int { return 100 + 250*(len(f.Evidence)+len(f.Rivals)) },
	}
	historyRows = rowKind[snowball.Change]{"history", (*coder).change, (*snowball.Change).Keys, func(*snowball.Change) int { return 300 }}
	traceRows   = rowKind[snowball.Trace]{"traces", (*coder).trace, (*snowball.Trace).Keys, func(*snowball.Trace) int { return 50 }}
)

func (c *coder) fact(f *snowball.Fact) {
	c.text(&f.ID, &f.Subject, &f.Object, &f.Region, &f.Country, (*string)(&f.Origin), &f.SubjectKey, &f.ObjectKey)
	c.confidences(&f.Confidence, &f.Unreviewed)
	c.times(&f.FirstSeen)
	c.texts(&f.Aliases)
	c.texts(&f.Joined)
	c.texts(&f.Ruled)
	list(c, &f.Evidence, c.evidence)
	list(c, &f.Rivals, c.rival)
}

func (c *coder) evidence(e *snowball.Evidence) {
	c.text(&e.URL, &e.Sentence, &e.SubjectText, &e.ObjectText, &e.Pattern)
	c.times(&e.Published, &e.LastSeen)
	c.flags(&e.Retained)
	c.texts(&e.Antecedents)
}

func (c *coder) rival(r *snowball.Rival) {
	c.text(&r.Object, &r.Region, &r.Country)
	c.confidences(&r.Confidence)
	c.flags(&r.Outdated)
	c.evidence(&r.Evidence)
}

func (c *coder) change(change *snowball.Change) {
	c.text((*string)(&change.Kind), &change.ID, &change.Subject, &change.Object, &change.Was, &change.URL, &change.Sentence)
	c.times(&change.At)
	c.confidences(&change.Confidence)
	c.flags(&change.Reviewed)
}

func (c *coder) trace(t *snowball.Trace) {
	c.text(&t.Key, &t.Object, &t.Wording, &t.URL)
	t.Pages, t.Sentences = c.count(t.Pages, math.MaxInt32), c.count(t.Sentences, math.MaxInt32)
	c.flags(&t.Person, &t.Denied)
}

// confidences are in thousandths, to which a table rounds them.
func (c *coder) confidences(values ...*float64) {
	for _, value := range values {
		*value = float64(c.count(int(math.Round(*value*1000)), 1000)) / 1000
	}
}

// times are Unix seconds, nanoseconds, and the zone's offset, which decides the day that a page was published on.
func (c *coder) times(times ...*time.Time) {
	for _, t := range times {
		if c.count(bit(!t.IsZero()), 1) == 0 {
			continue
		}
		_, offset := t.Zone()
		seconds, nanoseconds, zone := c.signed(t.Unix()), c.signed(int64(t.Nanosecond())), c.signed(int64(offset))
		if c.reading && zone == 0 {
			*t = time.Unix(seconds, nanoseconds).UTC()
		} else if c.reading {
			*t = time.Unix(seconds, nanoseconds).In(time.FixedZone("", int(zone)))
		}
	}
}

func bit(set bool) int {
	if set {
		return 1
	}
	return 0
}

func (c *coder) signed(n int64) int64 {
	if !c.reading {
		c.out = binary.AppendVarint(c.out, n)
		return n
	}
	n, size := binary.Varint(c.in)
	if size <= 0 {
		size = len(c.in) + 1
	}
	c.fixed(size)
	return n
}
