package cycle

import (
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"io"
	"math"
	"os"
	"slices"
	"strconv"
	"sync"
	"time"

	"github.com/cespare/xxhash/v2"

	"example.com/harvest/storage"
	"example.com/harvest/tagger"
)

// stamps tell whether stored findings are those that matching would give now. Of the user's names they take only
// those that a page may hold, so a new seed costs the matching of the few pages that name it.
type stamps struct {
	model string
	// rules sums up what links a page, and kinds the relations in their order.
	rules, kinds uint64
	// byMark sums up the names that a page may hold if it has a mark.
	byMark [math.MaxUint16 + 1]uint64
}

func (p *Plan) stamps() *stamps {
	s := &stamps{model: p.model.ID()}
	watch := func(mark tagger.Mark, name string) { s.byMark[mark] += xxhash.Sum64String(name) }
	s.rules = xxhash.Sum64String(fmt.Sprintln(program(), s.model, p.overlay.Describe(watch)))
	for i, r := range p.relations {
		s.kinds += xxhash.Sum64String(fmt.Sprint(i, kindOf(r)))
		for key := range r.lookout {
			watch(tagger.MarkOf(key), fmt.Sprintln(i, key))
		}
	}
	return s
}

func kindOf(r relation) uint64 {
	return xxhash.Sum64String(r.Subject + "\n" + r.Object + "\n" + strconv.FormatBool(r.Many))
}

func (s *stamps) of(r storage.Record, marks []tagger.Mark) uint64 {
	sum := s.rules + s.kinds + xxhash.Sum64String(r.Digest)
	for _, mark := range marks {
		sum += s.byMark[mark]
	}
	return sum
}

// watches reports whether a page may hold any name of the user's.
func (s *stamps) watches(marks []tagger.Mark) bool {
	return slices.ContainsFunc(marks, func(mark tagger.Mark) bool { return s.byMark[mark] != 0 })
}

func (s *stamps) suffice(r storage.Record, f storage.Findings) bool {
	return r.Model == s.model && f.Stamp == s.of(r, f.Marks)
}

// basis sums up all that the references of a page depend on, given its names with the user's laid over them.
func (s *stamps) basis(r storage.Record, names ...[]tagger.Name) uint64 {
	text := []byte(r.Digest)
	for _, list := range names {
		for _, n := range list {
			for _, number := range [...]uint32{uint32(n.Start), uint32(n.End), math.Float32bits(n.Confidence), math.Float32bits(n.RunnerUpConfidence)} {
				text = binary.LittleEndian.AppendUint32(text, number)
			}
			text = append(append(append(text, n.Type...), ' '), n.RunnerUp...)
		}
		text = append(text, '\n')
	}
	return s.rules + xxhash.Sum64(text)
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
