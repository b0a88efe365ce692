package main

import (
	"compress/gzip"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"maps"
	"net"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/spf13/cobra"

	"example.com/harvest/crawler/crawltest"
	"example.com/harvest/crawler/task"
	"example.com/harvest/crawler/weburl"
)

// readingMain is 'harvest run', but it closes the store and exits once the workers have done their part.
func readingMain() {
	paceCollector()
	var o runOptions
	command := &cobra.Command{Run: func(_ *cobra.Command, sources []string) {
		ctx, interrupt := context.WithCancel(context.Background())
		defer interrupt()
		plan := must(o.plan(sources))
		plan.Workers = func(ctx context.Context, model string) (task.Crew, func(), error) {
			crew, dismiss, err := coordinate(plan.Fleet, os.Stderr, false)(ctx, model)
			return crew, func() { dismiss(); interrupt() }, err
		}
		_, _ = plan.Run(ctx, func(string, int) {}) // it is interrupted
	}}
	o.register(command)
	_ = command.Execute()
}

// trial is one harvest into a new store.
type trial struct {
	coordinator *process
	workers     []*process
	store       string
}

// setup says what the coordinator does, and whether it hosts the server.
type setup struct {
	program []string
	hosts   bool
}

var (
	feeding, hosting = setup{[]string{"harvest-reading"}, false}, setup{[]string{"harvest-reading"}, true}
	whole            = setup{[]string{"harvest", "run"}, true}
)

func (s setup) try(b *testing.B, workers int, args ...string) trial {
	b.Helper()
	t, address := trial{store: b.TempDir()}, freeAddress()
	for range workers {
		t.workers = append(t.workers, launch(b, ".", nil, "harvest", "worker", "--nats", address).await("waiting for the server"))
	}
	if host, port, _ := net.SplitHostPort(address); s.hosts {
		address = "embedded:" + address
	} else {
		defer launch(b, ".", nil, "nats-server", "--addr", host, "--port", port, "--jetstream", "--store_dir", b.TempDir()).await("Server is ready").kill()
	}
	// With this file, the seeds occur.
	flags := []string{"--nats", address, "--store", t.store, "--delay", "0s", "--seeds", "testdata/common/five.yaml", "testdata/common/dozen.txt"}
	t.coordinator = launch(b, ".", nil, slices.Concat(s.program, flags, args)...).exits(0)
	for _, worker := range t.workers {
		worker.terminate()
	}
	return t
}

func (p *process) cpuSeconds() float64 {
	return (p.ProcessState.UserTime() + p.ProcessState.SystemTime()).Seconds()
}

// savedPages are real articles whose links to their own site lead to whichever host serves them.
func savedPages(b *testing.B) (pages [][]byte) {
	b.Helper()
	saved := crawltest.Saved(b, "article-benchmark")
	var origins map[string]struct{ URL string }
	check(b, json.Unmarshal(saved["ground-truth.json"], &origins))
	for _, id := range slices.Sorted(maps.Keys(origins)) {
		site := regexp.QuoteMeta(weburl.Site(must(url.Parse(origins[id].URL))))
		pages = append(pages, regexp.MustCompile(`(href=["']?)(https?:)?//(www\.)?`+site).ReplaceAll(saved["html/"+id+".html"], []byte("$1")))
	}
	return pages
}

func serveSaved(b *testing.B, hosts int, pick func(host int, path string) []byte) (args []string) {
	b.Helper()
	for host := range hosts {
		args = append(args, serveHost(b, host, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Content-Type", "text/html")
			_, _ = w.Write(pick(host, r.URL.RequestURI()))
		})))
	}
	return args
}

// wholeSites are 40 hosts that each give one article at every path. As in any crawl that ends,
// it meets as many new URLs as it fetches, and the other links repeat.
func wholeSites(b *testing.B) []string {
	b.Helper()
	pages := savedPages(b)
	return append(serveSaved(b, 40, func(host int, _ string) []byte { return pages[host] }), "--max-pages", "6000")
}

// growingSites give any article at any path, so that the frontier grows much faster than it is fetched.
func growingSites(b *testing.B) []string {
	b.Helper()
	pages := savedPages(b)
	pick := func(host int, path string) []byte {
		return pages[crc32.ChecksumIEEE(fmt.Append(nil, host, path))%uint32(len(pages))]
	}
	return append(serveSaved(b, 40, pick), "--max-pages", "2000")
}

// savedArchive has each article twelve times.
func savedArchive(b *testing.B) []string {
	b.Helper()
	path := filepath.Join(b.TempDir(), "pages.warc.gz")
	file := must(os.Create(path))
	archive := gzip.NewWriter(file)
	for n, body := range slices.Repeat(savedPages(b), 12) {
		writeRecord(archive, fmt.Sprint("https://old.invalid/", n), "text/html", string(body))
	}
	check(b, errors.Join(archive.Close(), file.Close()))
	return []string{path}
}

// BenchmarkFleetCost gives CPU time for each page, less what the same processes take for one small file.
func BenchmarkFleetCost(b *testing.B) {
	if os.Getenv("HARVEST_DATA") == "" {
		b.Skip("HARVEST_DATA is not set")
	}
	for _, kind := range []struct {
		name    string
		sources func(*testing.B) []string
	}{
		{"sites", wholeSites},
		{"growing", growingSites},
		{"warc", savedArchive},
		{"jsonl", func(*testing.B) []string {
			return []string{filepath.Join(os.Getenv("HARVEST_DATA"), "corpora/news.jsonl.gz")}
		}},
	} {
		b.Run(kind.name, func(b *testing.B) {
			sources, totals := kind.sources(b), map[string]float64{}
			for b.Loop() {
				addCosts(b, totals, sources)
			}
			for unit, total := range totals {
				b.ReportMetric(total/float64(b.N), unit)
			}
			b.ReportMetric(totals["worker-ms/page"]/totals["reading-ms/page"], "workers-fed")
			b.ReportMetric(totals["worker-ms/page"]/totals["hosting-ms/page"], "workers-fed-hosting")
		})
	}
}

func addCosts(b *testing.B, totals map[string]float64, sources []string) {
	b.Helper()
	setups := map[string]setup{"reading": feeding, "hosting": hosting, "whole": whole}
	for name, s := range setups {
		idle, t := s.try(b, 1), s.try(b, 1, sources...)
		pages := logged("(?:requests|records)", t.workers...)
		totals[name+"-ms/page"] += 1000 * (t.coordinator.cpuSeconds() - idle.coordinator.cpuSeconds()) / pages
		totals["worker-ms/page"] += 1000 * (t.workers[0].cpuSeconds() - idle.workers[0].cpuSeconds()) / pages / float64(len(setups))
		if name == "whole" {
			totals["disk-KiB/page"] += float64(diskUse(b, t.store)) / 1024 / pages
			totals["network-KiB/page"] += logged("nats_bytes", t.workers...) / 1024 / pages
		}
	}
}

// BenchmarkFleetScaling crawls 512 hosts that take half a second over each answer, with one worker and with four.
func BenchmarkFleetScaling(b *testing.B) {
	const hosts, pagesEach, latency = 512, 10, 500 * time.Millisecond
	var mu sync.Mutex
	var first, last time.Time
	args := []string{"--max-pages", fmt.Sprint(hosts * (pagesEach + 1))}
	for host := range hosts {
		args = append(args, serveHost(b, host, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			began := time.Now()
			time.Sleep(latency)
			w.Header().Set("Content-Type", "text/html")
			for n := range pagesEach {
				fmt.Fprintf(w, "<p>%s <a href=/%d>More</a>", seat((host+n)%firms), n)
			}
			mu.Lock()
			defer mu.Unlock()
			if last = time.Now(); first.IsZero() {
				first = began
			}
		})))
	}
	rates := map[int]float64{}
	for b.Loop() {
		for _, workers := range []int{1, 4} {
			t := hosting.try(b, workers, args...)
			mu.Lock()
			rates[workers] += logged("tagged", t.workers...) / last.Sub(first).Seconds()
			first = time.Time{}
			mu.Unlock()
		}
	}
	b.ReportMetric(rates[1]/float64(b.N), "pages/s-with-1")
	b.ReportMetric(rates[4]/float64(b.N), "pages/s-with-4")
	b.ReportMetric(rates[4]/rates[1], "speed-up")
}
