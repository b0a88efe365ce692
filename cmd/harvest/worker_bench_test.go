package main

import (
	"context"
	"fmt"
	"hash/crc32"
	"maps"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/spf13/cobra"

	"example.com/harvest/crawler/crawltest"
	"example.com/harvest/crawler/task"
)

// readingMain is 'harvest run', but it closes the store and exits once the workers have done their part.
func readingMain() {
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

// trial is one harvest into a new store, by a coordinator that hosts the server.
type trial struct {
	coordinator *process
	workers     []*process
	store       string
}

func newTrial(b *testing.B, workers int, program []string, args ...string) trial {
	b.Helper()
	t, address := trial{store: b.TempDir()}, "embedded:"+freeAddress()
	for range workers {
		t.workers = append(t.workers, launch(b, ".", nil, "harvest", "worker", "--nats", address).await("waiting for the server"))
	}
	flags := []string{"--nats", address, "--store", t.store, "--seeds", "testdata/common/five.yaml", "--delay", "0s"}
	t.coordinator = launch(b, ".", nil, slices.Concat(program, flags, args)...).exits(0)
	for _, worker := range t.workers {
		worker.terminate()
	}
	return t
}

func (p *process) cpuSeconds() float64 {
	return (p.ProcessState.UserTime() + p.ProcessState.SystemTime()).Seconds()
}

func (p *process) peakKiB() float64 {
	return float64(p.ProcessState.SysUsage().(*syscall.Rusage).Maxrss)
}

// savedSites serves real articles at any path of 32 hosts. Their links are made to stay on the host.
func savedSites(b *testing.B) (args []string) {
	b.Helper()
	saved, elsewhere := crawltest.Saved(b, "article-benchmark"), regexp.MustCompile(`href=(["']?)(https?:)?//[^/"' >]*`)
	var pages [][]byte
	for _, name := range slices.Sorted(maps.Keys(saved)) {
		if strings.HasSuffix(name, ".html") {
			pages = append(pages, elsewhere.ReplaceAll(saved[name], []byte("href=$1")))
		}
	}
	for host := range 32 {
		args = append(args, serveHost(b, host, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Content-Type", "text/html")
			_, _ = w.Write(pages[int(crc32.ChecksumIEEE(fmt.Append(nil, host, r.URL)))%len(pages)])
		})))
	}
	return append(args, "--max-pages", "3000")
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
		{"web", savedSites},
		{"jsonl", func(*testing.B) []string {
			return []string{filepath.Join(os.Getenv("HARVEST_DATA"), "corpora/news.jsonl.gz")}
		}},
	} {
		b.Run(kind.name, func(b *testing.B) {
			sources, totals := kind.sources(b), map[string]float64{}
			for b.Loop() {
				for name, program := range map[string][]string{"reading": {"harvest-reading"}, "whole": {"harvest", "run"}} {
					// The small file is among the sources of both, so that the seeds occur.
					const small = "testdata/common/dozen.txt"
					idle, t := newTrial(b, 1, program, small), newTrial(b, 1, program, append(sources, small)...)
					pages := logged("tagged", t.workers...)
					totals[name+"-ms/page"] += 1000 * (t.coordinator.cpuSeconds() - idle.coordinator.cpuSeconds()) / pages
					totals["worker-ms/page"] += 1000 * (t.workers[0].cpuSeconds() - idle.workers[0].cpuSeconds()) / pages / 2
					if name == "whole" {
						totals["memory-KiB/page"] += (t.coordinator.peakKiB() - idle.coordinator.peakKiB()) / pages
						totals["disk-KiB/page"] += float64(diskUse(b, t.store)) / 1024 / pages
						totals["network-KiB/page"] += logged("nats_bytes", t.workers...) / 1024 / pages
					}
				}
			}
			for unit, total := range totals {
				b.ReportMetric(total/float64(b.N), unit)
			}
			b.ReportMetric(totals["worker-ms/page"]/totals["reading-ms/page"], "workers-fed")
		})
	}
}

// BenchmarkFleetScaling crawls 512 hosts that take half a second over each answer, with one worker and with four.
func BenchmarkFleetScaling(b *testing.B) {
	const hosts, pagesEach, latency = 512, 4, 500 * time.Millisecond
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
			t := newTrial(b, workers, []string{"harvest-reading"}, args...)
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
