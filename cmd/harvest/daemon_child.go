package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"time"

	"github.com/spf13/pflag"

	"example.com/harvest/cmd/harvest/internal/monitor"
	"example.com/harvest/storage"
)

// grace is how long a harvest has to stop by itself. A kill after that loses nothing but its last few pages.
const grace = 10 * time.Second

const longestMessage = 4000

// child is the 'harvest run' that a daemon starts for each harvest. In a process of its own, no panic on any
// goroutine, memory fault or out-of-memory kill can end the schedule, and no memory outlasts the harvest.
type child struct {
	program string
	args    []string
}

// newChild passes on the sources, and those of the given flags that run has too.
func newChild(given *pflag.FlagSet, sources []string) (*child, error) {
	program, err := os.Executable()
	args, known := []string{"run"}, runCommand().Flags()
	given.Visit(func(flag *pflag.Flag) {
		values := []string{flag.Value.String()}
		if list, ok := flag.Value.(pflag.SliceValue); ok {
			values = list.GetSlice()
		}
		for _, value := range values {
			if known.Lookup(flag.Name) != nil {
				args = append(args, "--"+flag.Name+"="+value)
			}
		}
	})
	return &child{program, append(append(args, "--quiet", "--json", "--"), sources...)}, err
}

// ending is what became of a child. Its catalog is empty unless the harvest finished.
type ending struct {
	storage.Catalog
	// status is -1 if it did not start, or was killed.
	status  int
	message string
}

func (c *child) run(ctx context.Context, warn func(string)) (ended ending) {
	var stdout bytes.Buffer
	stderr := errorOutput{warn: warn}
	process := exec.CommandContext(ctx, c.program, c.args...)
	process.Args[0], process.Stdout, process.Stderr = "harvest", &stdout, &stderr
	// In the daemon's group, Ctrl-C would reach it twice, and the second signal ends it abruptly.
	process.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	process.Cancel, process.WaitDelay = func() error { return process.Process.Signal(syscall.SIGTERM) }, grace
	err := process.Run()
	ended.status = process.ProcessState.ExitCode()
	ended.message = fmt.Sprintf("%.*s", longestMessage, strings.TrimPrefix(strings.TrimSpace(stderr.kept+stderr.unfinished), "harvest: "))
	if ended.message == "" && err != nil {
		ended.message = err.Error()
	}
	_ = json.Unmarshal(stdout.Bytes(), &ended.Catalog) // a harvest that fails writes nothing
	return ended
}

// errorOutput passes on each warning as it is written, and keeps the other lines.
type errorOutput struct {
	warn             func(string)
	kept, unfinished string
}

func (o *errorOutput) Write(p []byte) (int, error) {
	text := o.unfinished + string(p)
	whole := strings.LastIndexByte(text, '\n') + 1
	for line := range strings.Lines(text[:whole]) {
		if warning, ok := strings.CutPrefix(line, warningPrefix); ok {
			o.warn(strings.TrimSpace(warning))
		} else if len(o.kept) < longestMessage {
			o.kept += line
		}
	}
	o.unfinished = text[whole:]
	return len(p), nil
}

func (e ending) outcome() monitor.Outcome {
	switch {
	case e.status == 0:
		return monitor.Done
	case e.status == exitIncomplete && !e.Last.ReachedNothing():
		return monitor.Incomplete
	}
	return monitor.Failed
}
