package resolve

import (
	"fmt"
	"math/rand"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"strings"
	"testing"

	"example.com/harvest/coref/resolve/internal/namesets"
	"example.com/harvest/tagger/english"
)

// generatedNames makes names of companies, each in one to three spellings.
func generatedNames(seed int64, n int) []string {
	random := rand.New(rand.NewSource(seed))
	pick := func(list string) string {
		words := strings.Split(list, ",")
		return words[random.Intn(len(words))]
	}
	var names []string
	for len(names) < n {
		stem := ""
		for range 3 + random.Intn(2) {
			stem += pick("b,br,c,ch,d,f,g,h,j,k,l,m,n,p,r,s,st,t,v,z") + pick("a,e,i,o,u,an,er,ol")
		}
		name := english.Capitalize(stem) + pick(", Bank, Energy, Foods, Motors, Systems, Mining, Capital Partners, Air Lines, Medical")
		spellings := []string{name + pick(", Inc., Ltd, AG"), strings.ToUpper(name) + pick(" CORP, HOLDINGS, GROUP"), name[:4] + name[5:]}
		names = append(names, spellings[:1+random.Intn(3)]...)
	}
	return names[:n]
}

func BenchmarkResolve(b *testing.B) {
	defer debug.SetGCPercent(debug.SetGCPercent(GCPercent))
	for _, n := range []int{100_000, 1_000_000} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			records := Names(generatedNames(1, n)...)
			for b.Loop() {
				mustResolve(b, records, Options{})
			}
			var memory runtime.MemStats
			runtime.ReadMemStats(&memory)
			b.ReportMetric(float64(memory.Sys)/1e6, "peak-MB") // Sys never falls
			b.ReportMetric(float64(b.Elapsed().Microseconds())/float64(b.N*n), "µs/name")
		})
	}
}

func TestRealCanopiesLoseLittle(t *testing.T) {
	folder := os.Getenv("HARVEST_DATA")
	if folder == "" {
		t.Skip("HARVEST_DATA is not set")
	}
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	read := func(split string) Labelled {
		names, entities, err := namesets.Read(filepath.Join(folder, "names"), "cora", split)
		must(err)
		return Labelled{Names(names...), entities}
	}
	model, err := Learn(t.Context(), read("train"))
	must(err)
	test, options := read("test"), Options{Model: model}.withDefaults()
	c, err := collect(t.Context(), test.Records, options)
	must(err)
	few, err := c.canopies(t.Context(), anyPair)
	must(err)
	var all []pair
	for b := range int32(len(c.items)) {
		for a := range b {
			all = append(all, pair{a, b})
		}
	}
	score := func(pairs []pair) float64 {
		clusters, err := c.cluster(t.Context(), pairs, options)
		must(err)
		f1 := namesets.F1(groupsOf(clusters), test.Entities)
		t.Logf("F1 %.4f from %d pairs", f1, len(pairs))
		return f1
	}
	if loss := score(all) - score(few); loss > 0.005 {
		t.Errorf("canopies lose %.4f", loss)
	}
}
