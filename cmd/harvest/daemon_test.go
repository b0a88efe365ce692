package main

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"example.com/harvest/storage"
)

// running is a daemon in a process of its own.
type running struct {
	*exec.Cmd
	t   *testing.T
	log *json.Decoder
}

func startDaemon(t *testing.T, args ...string) *running {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), 3*time.Minute) // so that a line which never comes fails the test
	process := exec.CommandContext(ctx, "harvest", append([]string{"daemon", "--log-format", "json", "--delay", "0s", "--seeds", "five.yaml"}, args...)...)
	log := must(process.StderrPipe())
	check(t, process.Start())
	t.Cleanup(cancel)
	return &running{process, t, json.NewDecoder(log)}
}

// await returns the next entry of the log that has all the texts, as in "msg:table" or "rows:7".
func (d *running) await(texts ...string) map[string]any {
	d.t.Helper()
	var skipped []string
	for {
		var entry map[string]any
		if err := d.log.Decode(&entry); err != nil || len(skipped) > 200 {
			d.t.Fatalf("the daemon never said %q (%v), but:\n%s", texts, err, strings.Join(skipped, "\n"))
		}
		if !slices.ContainsFunc(texts, func(text string) bool { return !strings.Contains(fmt.Sprint(entry), text) }) {
			return entry
		}
		skipped = append(skipped, fmt.Sprint(entry))
	}
}

func (d *running) stop() {
	d.t.Helper()
	check(d.t, d.Process.Signal(syscall.SIGTERM))
	d.await("msg:stopped")
	check(d.t, d.Wait())
}

func get(url string) string {
	response, err := http.Get(url)
	if err != nil {
		return err.Error()
	}
	defer response.Body.Close()
	return response.Status + "\n" + string(must(io.ReadAll(response.Body)))
}

func TestDaemonFollowsEditsAndOutlivesFailureAndPanic(t *testing.T) {
	inProject(t)
	put(t, "crash", "")
	d := startDaemon(t, "--schedule", "@every 1s", "--listen", "0", "dozen.txt", "pages")
	metrics := d.await("msg:serving metrics", "url:http://127.0.0.1:")["url"].(string)
	d.await("msg:harvest failed", "panic: told to crash")
	d.await("msg:table", "rows:6")
	d.await("level:WARN", "msg:harvest incomplete", "pages: no such file")
	put(t, "pages/new.html", "<p>Bolt Ltd is based in York.")
	d.await("msg:table", "rows:7", "added:1")
	if table := command(t, "export"); !strings.Contains(table, "Bolt Ltd,York,") {
		t.Error(table)
	}
	put(t, "five.yaml", string(must(os.ReadFile("five.yaml")))+"- [Zorp, Ghent]\n")
	d.await("msg:table", "rows:8")
	health := strings.Replace(metrics, "metrics", "healthz", 1)
	for url, want := range map[string]string{health: "200 OK", metrics: `harvest_rows{relation="headquarters"} 8`, metrics + "?": `harvest_runs_total{outcome="failed"} `} {
		if got := get(url); !strings.Contains(got, want) {
			t.Errorf("no %s in %s", want, got)
		}
	}
	put(t, "five.yaml", "- [broken")
	d.await("level:ERROR", "five.yaml:1: not valid YAML")
	if got := get(health); !strings.HasPrefix(got, "503") {
		t.Error(got)
	}
	d.await("msg:waiting")
	d.stop()
}

func TestDaemonOwesAHarvestUntilItIsDone(t *testing.T) {
	inProject(t)
	asked := make(chan bool, 1)
	var stalled atomic.Bool
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if stalled.CompareAndSwap(false, true) {
			asked <- true
			<-r.Context().Done()
		}
		http.FileServer(http.Dir(".")).ServeHTTP(w, r)
	}))
	defer server.Close()
	store := must(storage.OpenOrCreate(".harvest"))
	check(t, store.KeepSchedule(time.Now().AddDate(0, 0, -10)))
	args := []string{"--schedule", "@every 24h", server.URL + "/dozen.txt"}

	other := must(store.Claim(t.Context()))
	d := startDaemon(t, args...)
	d.await("msg:harvest put off", fmt.Sprint("process ", os.Getpid()))
	d.stop()
	check(t, other.Close())

	d = startDaemon(t, args...)
	<-asked
	check(t, d.Process.Signal(syscall.SIGTERM))
	d.await("msg:harvest interrupted")
	d.await("msg:stopped")
	check(t, d.Wait())

	d = startDaemon(t, args...)
	d.await("msg:harvest done", "new:1")
	d.stop()

	d = startDaemon(t, args...)
	d.await("msg:started", "next:")
	if entry := d.await(); entry["msg"] != "waiting" {
		t.Errorf("ten missed days are made up more than once: %v", entry)
	}
	d.stop()
}
