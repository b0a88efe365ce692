package main

import (
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"time"
)

const (
	natsToken      = "swordfish"
	redeliverAfter = 2 * time.Second
)

// rig is a coordinator's folder, its sources, and the address of a NATS server.
type rig struct {
	t                   *testing.T
	dir, files, address string
	web                 *awkwardWeb
	// trapped hears of each request for the trap while it is armed. The answer waits for release.
	armed            atomic.Bool
	trapped, release chan struct{}
}

func newRig(t *testing.T, files string) *rig {
	t.Helper()
	r := &rig{t: t, dir: t.TempDir(), files: files, address: freeAddress(), trapped: make(chan struct{}, 16), release: make(chan struct{})}
	check(t, os.CopyFS(r.dir, os.DirFS("testdata/common")))
	put(t, filepath.Join(r.dir, "nats.conf"), fmt.Sprintf("listen: %q\nmax_payload: 16384\nauthorization {token: %s}\njetstream {store_dir: nats}", r.address, natsToken))
	r.web = newAwkwardWeb(t, func(request *http.Request) {
		if r.armed.Load() {
			r.trapped <- struct{}{}
			select {
			case <-r.release:
			case <-request.Context().Done():
			}
		}
	})
	return r
}

func (r *rig) url() string { return "nats://" + natsToken + "@" + r.address }

func (r *rig) server() *process {
	return launch(r.t, r.dir, nil, "nats-server", "-c", "nats.conf").await("Server is ready")
}

// worker starts one in an empty folder.
func (r *rig) worker() *process {
	return launch(r.t, r.t.TempDir(), nil, "harvest", "worker", "--nats", r.url())
}

func (r *rig) run(nats string, flags ...string) *process {
	args := []string{"harvest", "run", "--nats", nats, "--redeliver-after", redeliverAfter.String(), "--seeds", "five.yaml", "--delay", userDelay.String(), r.files}
	return launch(r.t, r.dir, nil, slices.Concat(args, flags, r.web.sources())...)
}

func (r *rig) awaitTrap() {
	r.t.Helper()
	select {
	case <-r.trapped:
	case <-time.After(patience):
		r.t.Fatal("the trap is never requested")
	}
}

// runIntoTrap returns when a lone worker is in the middle of a page.
func (r *rig) runIntoTrap(nats string) (coordinator, worker *process) {
	r.armed.Store(true)
	coordinator, worker = r.run(nats), r.worker()
	r.awaitTrap()
	r.armed.Store(false)
	return coordinator, worker
}

var portsAndDates = regexp.MustCompile(`:\d{5}\b|` + time.Now().UTC().Format("2006") + `-\d\d-\d\d(T[\d:]+Z)?`)

// table has every row and all evidence.
func (r *rig) table() string {
	store := filepath.Join(r.dir, ".harvest")
	all := command(r.t, "export", "--store", store, "--min-confidence", "0") + command(r.t, "export", "--store", store, "--min-confidence", "0", "--evidence")
	return portsAndDates.ReplaceAllString(all, "")
}

func (r *rig) wantTable(want string) {
	r.t.Helper()
	if got := r.table(); got != want {
		r.t.Errorf("the table is\n%s\nand not\n%s", got, want)
	}
}

// local is what one process makes of the sources, and of the same after a page has lost its fact.
type local struct{ files, table, laterTable, status string }

var counts = regexp.MustCompile(`(?m)^(127\.|files).*$`)

func (r *rig) status() string {
	lines := counts.FindAllString(command(r.t, "status", "--store", filepath.Join(r.dir, ".harvest")), -1)
	return portsAndDates.ReplaceAllString(strings.Join(lines, "\n"), "")
}

func TestWorkersGiveTheTableOfOneProcess(t *testing.T) {
	want := local{files: awkwardFiles(t)}
	r := newRig(t, want.files)
	r.run("").exits(0)
	want.table, want.status = r.table(), r.status()
	r.web.moved.Store(true)
	r.run("").exits(0)
	want.laterTable = r.table()
	for _, firm := range []int{0, 6, 11, 23, 26, 30, 31, 32, 33, 34, 35, 36, 37} {
		if !strings.Contains(want.table, "\n"+firmName(firm)+","+towns[firm%len(towns)]+",") || !strings.Contains(want.status, "private address") {
			t.Fatalf("one process does not find %s, or skips no private address:\n%s\n%s", firmName(firm), want.table, want.status)
		}
	}
	for name, scenario := range map[string]func(*rig, local){
		"undisturbed": undisturbed, "worker killed": workerKilled, "worker frozen": workerFrozen, "worker stopped": workerStopped,
		"page kills workers":        pageKillsWorkers,
		"server restarts":           func(r *rig, want local) { serverRestarts(r, want, false) },
		"server restarts empty":     func(r *rig, want local) { serverRestarts(r, want, true) },
		"coordinator killed":        func(r *rig, want local) { r.server(); coordinatorKilled(r, want, r.url()) },
		"coordinator killed, hosts": func(r *rig, want local) { coordinatorKilled(r, want, "embedded:"+natsToken+"@"+r.address) },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			scenario(newRig(t, want.files), want)
		})
	}
}

func undisturbed(r *rig, want local) {
	r.server()
	coordinator := r.run(r.url(), "--redeliver-after=1m").await("Waiting for a worker. Start one with: harvest worker --nats nats://" + r.address)
	workers := []*process{r.worker(), r.worker(), r.worker()}
	logs := coordinator.exits(0).log()
	r.wantTable(want.table)
	if r.web.checkPace(); r.status() != want.status {
		r.t.Errorf("the status is\n%s\nand not\n%s", r.status(), want.status)
	}
	r.web.moved.Store(true)
	logs += r.run(r.url(), "--redeliver-after=1m").exits(0).await("0 new, 1 changed").log()
	r.wantTable(want.laterTable)

	for _, worker := range workers {
		logs += worker.await("waiting for a harvest").terminate().log()
	}
	tagged := int(logged("tagged", workers...))
	if !strings.Contains(logs, fmt.Sprintf(": %d new, 0 changed", tagged-1)) {
		r.t.Errorf("the workers tagged %d pages, and not each new or changed one once", tagged)
	}
	if strings.Contains(logs+want.table, natsToken) || strings.Contains(logs+want.table, sitePassword) {
		r.t.Error("credentials are shown")
	}
	if left := r.serverFiles(); left != "" {
		r.t.Errorf("the server keeps %.200q", left)
	}
}

// serverFiles joins the messages that the server has on disk.
func (r *rig) serverFiles() (all string) {
	_ = filepath.WalkDir(filepath.Join(r.dir, "nats"), func(path string, _ fs.DirEntry, _ error) error {
		// The server renames a stream's folder before it deletes it at leisure.
		if contents, _ := os.ReadFile(path); filepath.Ext(path) == ".blk" && !strings.Contains(path, "/streams/.") {
			all += string(contents)
		}
		return nil
	})
	return all
}

func workerKilled(r *rig, want local) {
	r.server()
	coordinator, worker := r.runIntoTrap(r.url())
	worker.kill()
	r.worker()
	r.worker()
	coordinator.exits(0)
	r.wantTable(want.table)
	r.web.checkPace()
	if visits := r.web.visits(); len(visits) != 2 {
		r.t.Errorf("the page was requested at %v", visits)
	}
}

// workerFrozen has a worker come back with a page that another has done meanwhile.
func workerFrozen(r *rig, want local) {
	r.server()
	coordinator, worker := r.runIntoTrap(r.url())
	check(r.t, worker.Process.Signal(syscall.SIGSTOP))
	r.armed.Store(true)
	r.worker()
	r.awaitTrap()
	check(r.t, worker.Process.Signal(syscall.SIGCONT))
	close(r.release)
	coordinator.exits(0)
	r.wantTable(want.table)
}

func workerStopped(r *rig, want local) {
	r.server()
	coordinator, worker := r.runIntoTrap(r.url())
	check(r.t, worker.Process.Signal(syscall.SIGTERM))
	time.Sleep(redeliverAfter + time.Second) // in which it must hold on to its page
	close(r.release)
	worker.exits(0)
	coordinator.await(" left.")
	r.worker()
	coordinator.exits(0)
	r.wantTable(want.table)
	if r.web.checkPace(); len(r.web.visits()) != 1 {
		r.t.Errorf("the page was requested at %v", r.web.visits())
	}
}

func pageKillsWorkers(r *rig, want local) {
	r.server()
	r.armed.Store(true)
	coordinator, worker := r.run(r.url()), r.worker()
	for !coordinator.hasEnded() {
		select {
		case <-r.trapped:
			worker.kill()
			worker = r.worker()
		case <-coordinator.ended:
		case <-time.After(patience):
			r.t.Fatal("the harvest never ends")
		}
	}
	coordinator.exits(exitIncomplete).await(trap + ": set aside until the next harvest: each worker that took it died")
	if r.web.checkPace(); strings.Contains(r.table(), firmName(11)) || !strings.Contains(r.table(), firmName(15)) {
		r.t.Errorf("with one page set aside:\n%s", r.table())
	}
	r.armed.Store(false)
	r.run(r.url()).exits(0)
	r.wantTable(want.table)
}

func serverRestarts(r *rig, want local, empty bool) {
	server := r.server()
	coordinator, _ := r.runIntoTrap(r.url())
	server.kill()
	if kept := r.serverFiles(); !strings.Contains(kept, trap) || strings.Contains(kept, "Basic ") || strings.Contains(kept, sitePassword) {
		r.t.Error("the stream lacks the task, or holds credentials")
	}
	close(r.release)
	if coordinator.await("Waiting for NATS"); empty {
		check(r.t, os.RemoveAll(filepath.Join(r.dir, "nats")))
	}
	r.server()
	coordinator.exits(0)
	r.wantTable(want.table)
	r.web.checkPace()
}

func coordinatorKilled(r *rig, want local, nats string) {
	coordinator, _ := r.runIntoTrap(nats)
	coordinator.kill()
	close(r.release)
	r.run(nats).exits(0)
	r.wantTable(want.table)
	if left := r.serverFiles(); left != "" {
		r.t.Errorf("the server keeps %.200q", left)
	}
}

func TestDaemonSaysThatItWaitsAndThenUsesAWorker(t *testing.T) {
	inProject(t)
	put(t, "harvest.yaml", fmt.Sprintf("nats: embedded:%s\nqueue: firms\nredeliver_after: 2s\n", freeAddress()))
	t.Setenv("NATS_TOKEN", natsToken)
	d := startDaemon(t, "--schedule", "@every 1s", "dozen.txt")
	d.await("level:WARN", "Still waiting for a worker", "--queue firms")
	launch(t, ".", []string{"NATS_TOKEN=wrong"}, "harvest", "worker").exits(exitFailed).await("Authorization Violation")
	worker := launch(t, ".", nil, "harvest", "worker")
	d.await("msg:harvest done", "new:1")
	d.await("msg:harvest done", "new:0")
	d.stop()
	if tagged := logged("tagged", worker.terminate()); tagged != 1 {
		t.Errorf("the worker tagged %v pages", tagged)
	}
}
