package cycle

import (
	"fmt"
	"hash/crc32"
	"io"
	"math"
	"os"
	"sync"
	"time"

	"github.com/cespare/xxhash/v2"

	"example.com/harvest/storage"
	"example.com/harvest/tagger"
)

// stamp sums up all that some findings depend on. Of the user's names it takes only those that a page may hold,
// so a new seed costs the matching of the few pages that name it.
type stamp struct {
	always uint64
	byMark [math.MaxUint16 + 1]uint64
}

func (s *stamp) watch(mark tagger.Mark, name string) {
	s.byMark[mark] += xxhash.Sum64String(name)
}

func (s *stamp) of(marks []tagger.Mark) uint64 {
	sum := s.always
	for _, mark := range marks {
		sum += s.byMark[mark]
	}
	return sum
}

// stamps tell whether stored findings are those that matching would give now.
type stamps struct {
	model     string
	page      stamp
	relations []stamp
}

func (p *Plan) stamps() *stamps {
	s := &stamps{model: p.model.ID(), relations: make([]stamp, len(p.relations))}
	s.page.always = xxhash.Sum64String(fmt.Sprintln(program(), s.model, p.overlay.Describe(s.page.watch)))
	for i, r := range p.relations {
		s.relations[i].always = xxhash.Sum64String(fmt.Sprintf("%q %q %t", r.Subject, r.Object, r.Many))
		for key := range r.lookout {
			s.relations[i].watch(tagger.MarkOf(key), key)
		}
	}
	return s
}

func (s *stamps) ofPage(r storage.Record, marks []tagger.Mark) uint64 {
	return s.page.of(marks) + xxhash.Sum64String(r.Digest)
}

// kept returns what the findings still hold for a relation, or nil.
func (s *stamps) kept(r storage.Record, f *storage.Findings, relation int) *storage.Matched {
	if f == nil || r.Model != s.model || f.Stamp != s.ofPage(r, f.Marks) {
		return nil
	}
	for i, m := range f.Relations {
		if m.Stamp == s.relations[relation].of(f.Marks) {
			return &f.Relations[i]
		}
	}
	return nil
}

func (s *stamps) suffice(r storage.Record, f *storage.Findings) bool {
	for i := range s.relations {
		if s.kept(r, f, i) == nil {
			return false
		}
	}
	return true
}

// program tells this build from any other, whose rules may differ. A version number could be left as it was by mistake.
var program = sync.OnceValue(func() string {
	sum := crc32.NewIEEE()
	size, err := copyProgram(sum)
	if err != nil {
		return time.Now().String() // like no other
	}
	return fmt.Sprint(size, sum.Sum32())
})

func copyProgram(to io.Writer) (int64, error) {
	path, err := os.Executable()
	if err != nil {
		return 0, err
	}
	file, err := os.Open(path)
	if err != nil {
		return 0, err
	}
	defer file.Close()
	return io.Copy(to, file)
}
