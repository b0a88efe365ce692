package fleet

import (
	"errors"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/nats-io/nats-server/v2/server"

	"example.com/harvest/crawler"
	"example.com/harvest/crawler/frontier"
	"example.com/harvest/crawler/page"
	"example.com/harvest/crawler/skip"
	"example.com/harvest/crawler/task"
	"example.com/harvest/tagger"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func serve(t *testing.T, options *server.Options) *server.Server {
	t.Helper()
	options.Host, options.Port, options.StoreDir, options.NoSigs = "127.0.0.1", server.RANDOM_PORT, t.TempDir(), true
	s := must(server.NewServer(options))
	if s.Start(); !s.ReadyForConnections(time.Minute) {
		t.Fatal("the server does not start")
	}
	t.Cleanup(func() { s.Shutdown(); s.WaitForShutdown() })
	return s
}

func at(url string) Settings {
	settings := Defaults
	settings.NATS = url
	return settings
}

func newServer(t *testing.T) Settings {
	t.Helper()
	return at(serve(t, &server.Options{JetStream: true}).ClientURL())
}

func modelID() string { return must(tagger.BuiltIn()).ID() }

func ignore(bool, string) {}

func coordinate(t *testing.T, settings Settings) crawler.Options {
	t.Helper()
	c, err := Coordinate(t.Context(), settings, modelID(), ignore)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(c.Close)
	options := crawler.Defaults
	options.Crew, options.Delay = c, 0
	return options
}

// newWorker tags a page by returning its text, after a look at it.
func newWorker(settings Settings, look func(page.Page)) *Worker {
	tag := func(_ *tagger.Tagger, p page.Page) ([]byte, error) { look(p); return []byte(p.Text()), nil }
	return &Worker{Settings: settings, Model: must(tagger.BuiltIn()), Tag: tag, Hosts: 4, Log: slog.New(slog.DiscardHandler)}
}

func work(t *testing.T, settings Settings, look func(page.Page)) {
	t.Helper()
	var running sync.WaitGroup
	t.Cleanup(running.Wait)
	running.Go(func() {
		if err := newWorker(settings, look).Run(t.Context()); err != nil {
			t.Error(err)
		}
	})
}

func write(t *testing.T, name, contents string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(contents), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// read describes each page and failure, in order.
func read(t *testing.T, options crawler.Options, sources ...string) (pages []string, report crawler.Report) {
	t.Helper()
	report, err := crawler.Resume(t.Context(), &frontier.InMemory{}, sources, options, func(d crawler.Delivery) error {
		pages = append(pages, fmt.Sprint(d.URL, d.Part, d.Title, d.Published.UTC(), d.Digest, d.Text()+string(d.Tagged)))
		return d.Done()
	})
	if err != nil {
		t.Fatal(err)
	}
	for _, failure := range report.Failures {
		pages = append(pages, failure.Error())
	}
	return pages, report
}

func TestAnyLinesAreReadAsTheyAreLocally(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(5, 6))
	forms := []string{
		`{"url": "https://u:p@a.invalid/%d", "text": "Acme is in Leeds."}`, `{"text": "No. %d", "title": "Ünï", "published": "2026-03-01T10:00:00.5+05:30"}`,
		`{"text": "x", "URL": "a%d"}`, `{"url": %d}`, "%d \xff", `{"url": "a%d", "text": "", "published": 1700000000123}`,
	}
	lines := `{"text": "` + strings.Repeat("More than a message holds. ", 50_000) + "\"}\n"
	for range 1500 {
		lines += fmt.Sprintf(forms[random.IntN(len(forms))]+"\n", random.IntN(40))
	}
	settings, sources := newServer(t), []string{write(t, "a.jsonl", lines), "missing.txt", write(t, "b.html", "<rss><channel></channel></rss>"), write(t, "c.txt", "\xff")}
	work(t, settings, func(page.Page) {})
	work(t, settings, func(page.Page) {})
	want, wantReport := read(t, crawler.Defaults, sources...)
	if got, report := read(t, coordinate(t, settings), sources...); !slices.Equal(got, want) || !reflect.DeepEqual(report.Sites, wantReport.Sites) || len(want) < 900 {
		t.Errorf("%d pages and failures, and not these %d:\n%.300q\n%.300q", len(got), len(want), got[len(got)-10:], want[len(want)-10:])
	}
}

func TestOnlyThePageThatCrashesIsSetAside(t *testing.T) {
	t.Parallel()
	settings := newServer(t)
	work(t, settings, func(p page.Page) {
		if p.Text() == "poison" {
			panic("no stomach for it")
		}
	})
	pages, report := read(t, coordinate(t, settings), write(t, "a.jsonl", `{"text": "one"}`+"\n"+`{"text": "poison"}`+"\n"+`{"text": "three"}`))
	if len(pages) != 3 || !strings.HasSuffix(pages[1], "three") || !errors.Is(report.Failures[0], skip.SetAside) ||
		!strings.HasSuffix(pages[2], "a.jsonl#2: set aside until the next harvest: it crashes the reader (no stomach for it)") {
		t.Errorf("%q", pages)
	}
}

func TestASlowCoordinatorHoldsTheWorkersBack(t *testing.T) {
	t.Parallel()
	const lines, batch = 2000, 256
	var tagged, taken atomic.Int64
	settings := newServer(t)
	work(t, settings, func(page.Page) { tagged.Add(1) })
	options := coordinate(t, settings)
	options.Crew = narrow{options.Crew}
	_, err := crawler.Read(t.Context(), []string{write(t, "a.jsonl", strings.Repeat(`{"text": "a"}`+"\n", lines))}, options, func(page.Page) error {
		if taken.Load() == 0 {
			time.Sleep(500 * time.Millisecond)
		}
		if ahead := tagged.Load() - taken.Add(1); ahead > 3*batch {
			return fmt.Errorf("the workers are %d pages ahead", ahead)
		}
		return nil
	})
	if err != nil || taken.Load() != lines {
		t.Errorf("%d pages: %v", taken.Load(), err)
	}
}

// narrow lets a small file fill the window.
type narrow struct{ task.Crew }

func (narrow) Capacity() (int, int) { return 2, 2 }

func TestTheTimeLimitEndsAWaitAndWhatWasQueuedIsNeverRequested(t *testing.T) {
	t.Parallel()
	site := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { t.Error("a request for", r.URL) }))
	defer site.Close()
	settings := newServer(t)
	options := coordinate(t, settings)
	options.MaxTime = 500 * time.Millisecond
	if pages, report := read(t, options, site.URL); len(pages) > 0 || report.Skipped()[skip.OverTimeLimit] != 1 {
		t.Errorf("%v, %v", pages, report.Skipped())
	}
	work(t, settings, func(page.Page) {})
	c := options.Crew.(*Coordinator)
	for must(c.js.Stream(t.Context(), c.stream())).CachedInfo().State.Msgs > 0 {
		time.Sleep(20 * time.Millisecond)
	}
}

func TestAWorkerWithAnotherModelIsRefused(t *testing.T) {
	t.Parallel()
	settings, told := newServer(t), make(chan string, 16)
	c := must(Coordinate(t.Context(), settings, "other", func(trouble bool, text string) {
		if trouble {
			told <- text
		}
	}))
	defer c.Close()
	err := newWorker(settings, nil).Run(t.Context())
	for _, text := range []string{fmt.Sprint(err), <-told} {
		if !errors.Is(err, ErrRefused) || !strings.Contains(text, "model other, store format") || !strings.Contains(text, modelID()) {
			t.Error(text)
		}
	}
}

func TestAQueueHasOneCoordinator(t *testing.T) {
	t.Parallel()
	settings := newServer(t)
	first := coordinate(t, settings)
	if _, err := Coordinate(t.Context(), settings, modelID(), ignore); !errors.Is(err, ErrBusy) {
		t.Error(err)
	}
	other := settings
	other.Queue += "-2"
	work(t, settings, func(p page.Page) {
		if p.Text() != "first" {
			t.Error("the first queue's worker got", p.Text())
		}
	})
	work(t, other, func(page.Page) {})
	for text, options := range map[string]crawler.Options{"first": first, "second": coordinate(t, other)} {
		if pages, _ := read(t, options, write(t, "a.txt", text)); len(pages) != 1 || !strings.HasSuffix(pages[0], text) {
			t.Error(pages)
		}
	}
}
