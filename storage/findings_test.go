package storage

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"example.com/harvest/coref"
	"example.com/harvest/patterns"
	"example.com/harvest/snowball"
	"example.com/harvest/tagger"
)

// scramble gives every field a value, so that one which the coder does not know of fails the test.
func scramble(v reflect.Value, random *rand.Rand) {
	switch v.Kind() {
	case reflect.Struct:
		for _, field := range v.Fields() {
			scramble(field, random)
		}
	case reflect.Slice:
		for range random.IntN(3) {
			v.Set(reflect.Append(v, reflect.Zero(v.Type().Elem())))
			scramble(v.Index(v.Len()-1), random)
		}
	case reflect.String:
		v.SetString(noise(byte(random.IntN(8)), random.IntN(4)))
	case reflect.Bool:
		v.SetBool(random.IntN(2) == 0)
	case reflect.Float32:
		v.SetFloat(float64([]float32{random.Float32(), float32(random.IntN(101)) / 100, -0.25, 1.5}[random.IntN(4)]))
	case reflect.Int32:
		v.SetInt(random.Int64N(1 << random.IntN(28)))
	default:
		v.SetUint(random.Uint64N(256))
	}
}

func survivesCoding[T codable](t *testing.T) {
	t.Helper()
	random := rand.New(rand.NewPCG(1, 2))
	var scratch []T
	for range 300 {
		var items []T
		scramble(reflect.ValueOf(&items).Elem(), random)
		want, coded := fmt.Sprintf("%#v", append([]T{}, items...)), Code(items)
		scratch = must(coded.Decode(scratch))
		if got := fmt.Sprintf("%#v", append([]T{}, scratch...)); got != want {
			t.Fatalf("got  %s\nwant %s", got, want)
		}
		if len(coded) > 1 {
			if _, err := coded[:1+random.IntN(len(coded)-1)].Decode(nil); err == nil {
				t.Fatalf("a part of %x passed for the whole", coded)
			}
		}
	}
}

func TestFindingsSurviveCoding(t *testing.T) {
	survivesCoding[coref.Use](t)
	survivesCoding[coref.Reference](t)
	survivesCoding[patterns.Occurrence](t)
	survivesCoding[snowball.Sighting](t)
}

func TestSurveyReadsOnlyThePagesWhoseFindingsWillNotDo(t *testing.T) {
	pages := must(must(OpenOrCreate(t.TempDir())).Claim(t.Context()))
	defer func() { check(t, pages.Close()) }()
	random, wanted := rand.New(rand.NewPCG(3, 4)), map[string]bool{}
	for i := range 300 {
		entry := textPage(fmt.Sprint("u", i), fmt.Sprint("Page ", i))
		check(t, pages.Put(entry))
		// Runs of every length, so that the cursors both step and seek.
		if wanted[entry.URL] = random.IntN(1+i/15) == 0; !wanted[entry.URL] || i%2 == 0 {
			f := Findings{Stamp: 1, Marks: []tagger.Mark{tagger.MarkOf(entry.URL)}}
			if wanted[entry.URL] {
				f.Stamp = 2
			}
			check(t, pages.PutFindings(entry.Record, &f, &Linked{Basis: f.Stamp}))
		}
	}
	check(t, pages.Flush())
	defer func(usual int) { stretch = usual }(stretch)
	stretch = 37
	visited := 0
	check(t, pages.Survey(func(_ Record, f Findings) bool { return f.Stamp == 1 }, func(s Stored) error {
		switch visited++; {
		case s.Sufficient == wanted[s.URL]:
			t.Errorf("%s: sufficient is %v", s.URL, s.Sufficient)
		case s.Findings.Stamp != 0 && !slices.Equal(s.Findings.Marks, []tagger.Mark{tagger.MarkOf(s.URL)}):
			t.Errorf("%s has the findings of another page", s.URL)
		case !s.Sufficient && (must(s.Content()).Document.Text != "Page "+s.URL[1:] || s.Linked.Basis != s.Findings.Stamp):
			t.Errorf("%s has the content of another page", s.URL)
		}
		return nil
	}))
	if visited != len(wanted) {
		t.Errorf("%d of %d pages", visited, len(wanted))
	}
}

func FuzzFindings(f *testing.F) {
	f.Add([]byte(Code([]patterns.Occurrence{{Sentence: "Acme, of Leeds", Readings: make([]patterns.Reading, 2)}})))
	f.Fuzz(func(t *testing.T, stored []byte) {
		readFindings(stored) // must only not panic
		if items, err := Coded[patterns.Occurrence](stored).Decode(nil); err == nil && len(must(Code(items).Decode(nil))) != len(items) {
			t.Errorf("%x does not survive a second storing", stored)
		}
	})
}
