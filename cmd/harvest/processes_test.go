package main

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/nats-io/nats-server/v2/server"
)

// natsServer is the main function of nats-server, with its own flags.
func natsServer() {
	s := must(server.NewServer(must(server.ConfigureOptions(flag.NewFlagSet("nats-server", flag.ExitOnError), os.Args[1:], nil, nil, nil))))
	s.ConfigureLogger()
	s.Start()
	s.WaitForShutdown()
}

// process is a program that runs beside a test, and ends with it.
type process struct {
	*exec.Cmd
	tb    testing.TB
	ended chan struct{}

	mu     sync.Mutex
	output bytes.Buffer
}

func launch(tb testing.TB, dir string, environment []string, args ...string) *process {
	tb.Helper()
	p := &process{Cmd: exec.Command(args[0], args[1:]...), tb: tb, ended: make(chan struct{})}
	p.Dir, p.Env, p.Stdout, p.Stderr = dir, append(os.Environ(), append(environment, "TMPDIR="+tb.TempDir())...), p, p
	if err := p.Start(); err != nil {
		tb.Fatal(err)
	}
	go func() { _ = p.Wait(); close(p.ended) }()
	tb.Cleanup(func() {
		if p.kill(); strings.Contains(p.log(), "DATA RACE") { // a killed process has no status to tell of it
			tb.Fail()
		}
		if tb.Failed() {
			tb.Logf("%s:\n%s", strings.Join(args, " "), p.log())
		}
	})
	return p
}

func (p *process) Write(text []byte) (int, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.output.Write(text)
}

func (p *process) log() string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.output.String()
}

// patience is only there so that a test which would hang fails.
const patience = 3 * time.Minute

// await returns once the process has written a text.
func (p *process) await(text string) *process {
	p.tb.Helper()
	for began := time.Now(); !strings.Contains(p.log(), text); time.Sleep(5 * time.Millisecond) {
		if time.Since(began) > patience || p.hasEnded() && !strings.Contains(p.log(), text) {
			p.tb.Fatalf("%s never said %q", p.Args[:2], text)
		}
	}
	return p
}

func (p *process) hasEnded() bool {
	select {
	case <-p.ended:
		return true
	default:
		return false
	}
}

func (p *process) exits(status int) *process {
	p.tb.Helper()
	select {
	case <-p.ended:
	case <-time.After(patience):
		p.tb.Fatalf("%s never ends", p.Args[:2])
	}
	if p.ProcessState.ExitCode() != status {
		p.tb.Fatalf("%s: %s, want %d", p.Args[:2], p.ProcessState, status)
	}
	return p
}

func (p *process) kill() {
	_ = p.Process.Kill() // it may have ended
	<-p.ended
}

func (p *process) terminate() *process {
	p.tb.Helper()
	_ = p.Process.Signal(syscall.SIGTERM) // exits tells if it had ended
	return p.exits(0)
}

var portsGiven atomic.Int32

// freeAddress is below the ports that the system hands out, so that none takes it while its server restarts.
func freeAddress() string {
	for {
		address := fmt.Sprint("127.0.0.1:", 20000+(os.Getpid()*50+int(portsGiven.Add(1)))%10000)
		if listener, err := net.Listen("tcp", address); err == nil {
			listener.Close()
			return address
		}
	}
}

// serveHost serves on the nth loopback address, as a crawl tells hosts apart by name and not by port.
func serveHost(tb testing.TB, n int, handler http.Handler) string {
	tb.Helper()
	listener, err := net.Listen("tcp", fmt.Sprintf("127.0.%d.%d:0", n/250, 1+n%250))
	if errors.Is(err, syscall.EADDRNOTAVAIL) {
		tb.Skip("this system has one loopback address")
	} else if err != nil {
		tb.Fatal(err)
	}
	site := &httptest.Server{Listener: listener, Config: &http.Server{Handler: handler}}
	site.Start()
	tb.Cleanup(site.Close)
	return site.URL
}

// logged adds up a count in the workers' logs.
func logged(name string, workers ...*process) (total float64) {
	for _, worker := range workers {
		for _, count := range regexp.MustCompile(name+`=(\d+)`).FindAllStringSubmatch(worker.log(), -1) {
			total += float64(must(strconv.Atoi(count[1])))
		}
	}
	return total
}
