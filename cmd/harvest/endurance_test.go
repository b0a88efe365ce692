package main

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"example.com/harvest/storage"
)

var (
	kills    = flag.Int("kills", 6, "how many harvests TestKills kills")
	harvests = flag.Int("harvests", 12, "how many harvests TestSoak does")
)

// changingSite has a page for each of its firms. On each day all pages get new filler and prices, and one of three firms moves.
type changingSite struct {
	*httptest.Server
	day atomic.Int64
}

const firms = 40

var towns = strings.Fields("Leeds York Bristol Lyon")

func firmName(n int) string { return fmt.Sprintf("%c%crell Corp.", "BDFGKMPT"[n%8], "aeiou"[n/8]) }

func townOn(day, firm int) string {
	if firm < 3 {
		return towns[(day+firm)/3%len(towns)]
	}
	return towns[firm%len(towns)]
}

func newChangingSite(t *testing.T) *changingSite {
	t.Helper()
	site := &changingSite{}
	site.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		day := int(site.day.Load())
		w.Header().Set("Content-Type", "text/html")
		if firm, err := strconv.Atoi(r.URL.Path[1:]); err == nil {
			fmt.Fprintf(w, "<p>%s, which is based in %s, closed at %d cents.<p>", firmName(firm), townOn(day, firm), day)
			random := rand.New(rand.NewPCG(uint64(day), uint64(firm)))
			for range 20 {
				fmt.Fprintf(w, "The price of the %x part rose by %d in the last week. ", random.Uint64(), random.IntN(1000))
			}
		} else if r.URL.Path == "/" {
			for firm := range firms {
				fmt.Fprintf(w, "<a href=/%d>%[1]d</a> ", firm)
			}
		} else {
			http.NotFound(w, r)
		}
	}))
	t.Cleanup(site.Close)
	return site
}

func (s *changingSite) runArgs() []string {
	return []string{"run", "--quiet", "--recheck", "--delay", "0s", "--seeds", "five.yaml", "--csv", "out/table.csv", "--store", "out/store", "dozen.txt", s.URL}
}

var dates = regexp.MustCompile(`\d{4}-\d\d-\d\d(T[\d:]+Z)?`)

// outcome is all that a user can see of the harvests in out/, but for dates. What is missing is blank.
func outcome(t *testing.T) (stored, file string) {
	t.Helper()
	var stdout, stderr bytes.Buffer
	for _, args := range [][]string{{"export", "--min-confidence", "0"}, {"export", "--evidence"}, {"changes", "--since", "all", "--format", "csv"}} {
		status := execute(t.Context(), append(args, "--store", "out/store"), nil, &stdout, &stderr)
		if (status != 0 || stderr.Len() > 0) && !strings.Contains(stderr.String(), "no harvest has") {
			t.Fatalf("%v exited %d: %s", args, status, &stderr)
		}
	}
	csv, _ := os.ReadFile("out/table.csv")
	return dates.ReplaceAllString(stdout.String(), ""), dates.ReplaceAllString(string(csv), "")
}

// TestKills kills first harvests, and later ones that retain passages and copy the pages, at seeded random moments.
func TestKills(t *testing.T) {
	inProject(t)
	site, random := newChangingSite(t), rand.New(rand.NewPCG(9, 10))
	check(t, os.Mkdir("out", 0o755))
	// start returns once the harvest has got as far as the store.
	start := func() (*exec.Cmd, time.Time) {
		const holder = "out/store/harvest.lock.holder"
		check(t, os.RemoveAll(holder))
		process := exec.Command("harvest", site.runArgs()...)
		process.Stderr = os.Stderr
		check(t, process.Start())
		for waited := time.Now(); time.Since(waited) < time.Minute; time.Sleep(200 * time.Microsecond) {
			if _, err := os.Stat(holder); err == nil {
				break
			}
		}
		return process, time.Now()
	}
	for day := range 2 {
		site.day.Store(int64(3 * day))
		for _, lean := range must(filepath.Glob("out/store/pages*/LEAN")) {
			put(t, lean, "-1000000") // so that this harvest ends by copying the pages
		}
		before := t.TempDir()
		check(t, os.CopyFS(before, os.DirFS("out")))
		oldStored, oldFile := outcome(t)
		process, began := start()
		check(t, process.Wait())
		takes := time.Since(began)
		newStored, newFile := outcome(t)
		if newFile == oldFile || strings.Count(newFile, "\n") < firms {
			t.Fatalf("an undisturbed harvest gives\n%s", newFile)
		}
		killed, published := 0, 0
		for killed < *kills/2 {
			check(t, errors.Join(os.RemoveAll("out"), os.CopyFS("out", os.DirFS(before))))
			for range 1 + random.IntN(2) { // some kills fall in the recovery from another
				process, _ := start()
				time.Sleep(time.Duration(random.Float64() * float64(takes)))
				check(t, process.Process.Kill())
				if process.Wait() == nil {
					takes -= takes / 20 // it had finished
					break
				} else if process.ProcessState.Exited() {
					t.Fatalf("kill %d: the harvest failed by itself", killed)
				}
				stored, file := outcome(t)
				if killed++; stored != oldStored && stored != newStored || file != oldFile && file != newFile {
					t.Fatalf("kill %d leaves neither the old table nor the new:\n%s\n%s", killed, stored, file)
				} else if stored == newStored {
					published++
				}
			}
			command(t, site.runArgs()...)
			if stored, file := outcome(t); stored != newStored || file != newFile {
				t.Fatalf("after kill %d, the next harvest gives\n%s\nand not\n%s", killed, stored, newStored)
			}
		}
		t.Logf("harvest %d: %d kills, %d of them after the table was in place", day+1, killed, published)
	}
}

// diskUse sums the files of a store, but for those of a fixed size that Badger leaves sparse.
func diskUse(tb testing.TB, dir string) (bytes int64) {
	tb.Helper()
	check(tb, filepath.WalkDir(dir, func(_ string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && entry.Name() != "DISCARD" {
			bytes += must(entry.Info()).Size()
		}
		return err
	}))
	return bytes
}

// TestSoak harvests a changing site again and again in one process, which is harsher than the daemon's way.
func TestSoak(t *testing.T) {
	inProject(t)
	site := newChangingSite(t)
	check(t, os.Mkdir("out", 0o755))
	var disk, heap, files, goroutines []int64
	for day := range *harvests {
		site.day.Store(int64(day))
		command(t, site.runArgs()...)
		table := string(must(os.ReadFile("out/table.csv")))
		for firm := range firms {
			if row := firmName(firm) + "," + townOn(day, firm) + ","; !strings.Contains(table, row) {
				t.Fatalf("day %d lacks %s\n%s", day, row, table)
			}
		}
		site.CloseClientConnections()
		var memory runtime.MemStats
		runtime.GC()
		runtime.GC() // the second empties the pools
		runtime.ReadMemStats(&memory)
		disk, heap = append(disk, diskUse(t, "out/store")), append(heap, int64(memory.HeapAlloc))
		files, goroutines = append(files, int64(len(must(os.ReadDir("/dev/fd"))))), append(goroutines, int64(runtime.NumGoroutine()))
	}
	if moves := strings.Count(command(t, "changes", "--store", "out/store", "--since", "all"), " moved "); moves != *harvests-1 {
		t.Errorf("the history has %d moves", moves)
	}
	pages, stored := must(must(storage.Open("out/store")).Hold()), 0
	check(t, errors.Join(pages.Each(func(storage.Stored) error { stored++; return nil }), pages.Close()))
	if most := 2 + 2*firms + 3*len(towns); stored > most { // each page, and a passage for each town that it has named
		t.Errorf("%d pages and passages are stored, and not %d at most", stored, most)
	}
	third := *harvests / 3
	for _, measure := range []struct {
		name   string
		values []int64
		slack  int64
	}{{"disk", disk, 512 << 10}, {"heap", heap, 4 << 20}, {"open files", files, 4}, {"goroutines", goroutines, 8}} {
		early, late := slices.Max(measure.values[:third]), slices.Max(measure.values[2*third:])
		if t.Logf("%s: at most %d in the first third, and %d in the last", measure.name, early, late); late > early+measure.slack {
			t.Errorf("%s grows: %v", measure.name, measure.values)
		}
	}
}

// TestFullDisk needs the right to mount a small file system. The storage package tests an imagined full disk everywhere.
func TestFullDisk(t *testing.T) {
	inProject(t)
	site := newChangingSite(t)
	check(t, os.Mkdir("out", 0o755))
	if output, err := exec.Command("mount", "-t", "tmpfs", "-o", "size=24m", "tmpfs", "out").CombinedOutput(); err != nil {
		t.Skipf("cannot mount a tmpfs: %v: %s", err, output)
	}
	defer func() { check(t, exec.Command("umount", "out").Run()) }()
	var fillAtRequest atomic.Bool
	fill := func() { _ = os.WriteFile("out/filler", make([]byte, 24<<20), 0o600) } // it fails when the disk is full
	pages := site.Config.Handler
	site.Config.Handler = http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/20" && fillAtRequest.Swap(false) {
			fill()
		}
		pages.ServeHTTP(w, r)
	})
	command(t, site.runArgs()...)
	for day, makeFull := range []func(){fill, func() { fillAtRequest.Store(true) }} {
		site.day.Store(int64(3 * (day + 1)))
		oldStored, oldFile := outcome(t)
		makeFull()
		process := exec.Command("harvest", site.runArgs()...)
		if output, _ := process.CombinedOutput(); process.ProcessState.ExitCode() != exitFailed || !regexp.MustCompile(`^harvest: .*the disk is full.*\n$`).Match(output) {
			t.Fatalf("%s: %.2000s", process.ProcessState, output)
		}
		if status := execute(t.Context(), []string{"export", "--store", "out/store", "-o", "out/table.csv"}, nil, io.Discard, io.Discard); status != exitFailed {
			t.Errorf("an export to the full disk exits %d", status)
		}
		if stored, file := outcome(t); stored != oldStored || file != oldFile {
			t.Errorf("the table changed:\n%s", stored)
		}
		check(t, os.Remove("out/filler"))
		command(t, site.runArgs()...)
		if _, file := outcome(t); !strings.Contains(file, firmName(0)+","+towns[day+1]) {
			t.Errorf("with room again:\n%s", file)
		}
	}
}
