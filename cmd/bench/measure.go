package main

import (
	"bytes"
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"time"
)

// bench is one run of the benchmark. It works in the current folder.
type bench struct {
	data, binary, self string
	count              int
}

// cost is what one command took, in seconds and bytes.
type cost struct {
	wall, cpu float64
	peak      int64
}

// trial is a command to time.
type trial struct {
	args []string
	// cores limits the command, unless it is 0.
	cores int
	// store is made afresh before each try: as a copy of from, or empty.
	store, from string
	// until is what a command that runs on prints when it has done its work. It is then stopped.
	until string
}

func (b *bench) harvest(args ...string) trial {
	return trial{args: append([]string{b.binary}, args...)}
}

func (b *bench) chore(args ...string) trial { return trial{args: append([]string{b.self}, args...)} }

// into has the command fill a store.
func (t trial) into(store, from string) trial {
	t.args, t.store, t.from = append(t.args, "--store", store), store, from
	return t
}

func (t trial) on(cores int) trial {
	t.cores = cores
	return t
}

func (t trial) stoppedAt(text string) trial {
	t.until = text
	return t
}

func (b *bench) time(t trial) cost {
	var costs []cost
	for range b.count {
		costs = append(costs, t.once())
	}
	slices.SortFunc(costs, func(a, b cost) int { return cmp.Compare(a.wall, b.wall) })
	return costs[len(costs)/2]
}

func (t trial) once() cost {
	if t.store != "" {
		if check(os.RemoveAll(t.store)); t.from != "" {
			check(os.CopyFS(t.store, os.DirFS(t.from)))
		}
		syscall.Sync() // or the command would wait for the copy
	}
	command := exec.Command(t.args[0], t.args[1:]...)
	output := &watcher{command: command, until: t.until}
	if command.Stderr = output; t.until != "" {
		command.Stdout = output
	}
	if t.cores > 0 {
		command.Env = append(os.Environ(), fmt.Sprint("GOMAXPROCS=", t.cores))
	}
	started := time.Now()
	const incomplete = 3 // as when the pages hold no seed
	if err := command.Run(); err != nil && command.ProcessState.ExitCode() != incomplete && !output.stopped {
		panic(fmt.Sprintf("%v: %v\n%s", t.args, err, &output.text))
	}
	state := command.ProcessState
	peak := state.SysUsage().(*syscall.Rusage).Maxrss
	if runtime.GOOS != "darwin" {
		peak <<= 10
	}
	return cost{time.Since(started).Seconds(), (state.UserTime() + state.SystemTime()).Seconds(), peak}
}

// watcher collects what a command prints, and stops it at a text.
type watcher struct {
	command *exec.Cmd
	until   string
	text    bytes.Buffer
	stopped bool
}

func (w *watcher) Write(p []byte) (int, error) {
	if w.text.Write(p); w.until != "" && !w.stopped && strings.Contains(w.text.String(), w.until) {
		w.stopped = true
		return len(p), w.command.Process.Signal(syscall.SIGTERM)
	}
	return len(p), nil
}

// report times a command, and prints its row. compare, if given, sets it against its ruler.
func (b *bench) report(label string, t trial, compare ...func(cost) string) cost {
	c, remark := b.time(t), ""
	for _, f := range compare {
		remark += f(c)
	}
	fmt.Printf("| %s | %.2f s | %.2f s | %d MB | %s |\n", label, c.wall, c.cpu, c.peak/1e6, remark)
	return c
}

func fasterThan(ruler cost) func(cost) string {
	return func(c cost) string {
		return fmt.Sprintf("%.1f× faster by wall, %.1f× by CPU", ruler.wall/c.wall, ruler.cpu/c.cpu)
	}
}

func bytesIn(folder string) (size int64) {
	check(filepath.WalkDir(folder, func(_ string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			size += must(entry.Info()).Size()
		}
		return err
	}))
	return size
}
