package main

import (
	"bytes"
	"context"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/google/renameio/v2"
	"github.com/rogpeppe/go-internal/testscript"

	"example.com/harvest/storage"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"harvest": crashingMain, "nats-server": natsServer, "harvest-reading": readingMain})
}

// crashingMain is main, but a run panics on a goroutine of its own if a file named "crash" tells it to.
func crashingMain() {
	if len(os.Args) > 1 && os.Args[1] == "run" && os.Remove("crash") == nil {
		go func() { panic("told to crash") }()
		time.Sleep(time.Minute)
	}
	main()
}

// TestScripts runs the commands as a user would. Beside the usual commands, a script has
//
//	exits N ARG...   run harvest, and check its exit status
//	serve DIR        serve a folder on loopback at $SITE
//	unserve          stop that server
//	hold DIR         take a store, as a running harvest does
func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: "testdata/script",
		Setup: func(env *testscript.Env) error {
			env.Values["server"] = new(*httptest.Server)
			return os.CopyFS(env.WorkDir, os.DirFS("testdata/common"))
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "serve": serve, "unserve": unserve, "hold": hold},
	})
}

func exits(ts *testscript.TestScript, _ bool, args []string) {
	got := "exit status 0"
	if err := ts.Exec("harvest", args[1:]...); err != nil {
		got = err.Error()
	}
	if got != "exit status "+args[0] {
		ts.Fatalf("%s, want %s", got, args[0])
	}
}

func serve(ts *testscript.TestScript, _ bool, args []string) {
	server := httptest.NewServer(http.FileServer(http.Dir(ts.MkAbs(args[0]))))
	*ts.Value("server").(**httptest.Server) = server
	ts.Defer(server.Close)
	ts.Setenv("SITE", server.URL)
}

func unserve(ts *testscript.TestScript, _ bool, _ []string) {
	(*ts.Value("server").(**httptest.Server)).Close()
}

func hold(ts *testscript.TestScript, _ bool, args []string) {
	store, err := storage.Open(ts.MkAbs(args[0]))
	ts.Check(err)
	pages, err := store.Claim(context.Background())
	ts.Check(err)
	ts.Setenv("HOLDER", strconv.Itoa(os.Getpid()))
	ts.Defer(func() { ts.Check(pages.Close()) })
}

// command runs harvest in this process, and returns its standard output.
func command(t *testing.T, args ...string) string {
	t.Helper()
	var stdout, stderr bytes.Buffer
	if status := execute(t.Context(), args, strings.NewReader(""), &stdout, &stderr); status != 0 {
		t.Fatalf("harvest %v exited %d: %s", args, status, &stderr)
	}
	return stdout.String()
}

func check(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

// put writes a file all at once, as a daemon may be reading it.
func put(t *testing.T, path, contents string) {
	t.Helper()
	check(t, os.MkdirAll(filepath.Dir(path), 0o755))
	check(t, renameio.WriteFile(path, []byte(contents), 0o644))
}

// inProject moves into a new folder that holds the common test files.
func inProject(t *testing.T) {
	t.Helper()
	folder := t.TempDir()
	check(t, os.CopyFS(folder, os.DirFS("testdata/common")))
	t.Chdir(folder)
}

func TestEveryHelpStartsWithAnExample(t *testing.T) {
	listed := regexp.MustCompile(`(?m)^  ([a-z]+)  +[A-Z]`)
	for _, parent := range [][]string{nil, {"verdict"}} {
		verbs := listed.FindAllStringSubmatch(command(t, append(parent, "--help")...), -1)
		if len(verbs) < 10 {
			t.Errorf("%v lists only %v", parent, verbs)
		}
		for _, verb := range verbs {
			lines := strings.Split(command(t, append(parent, verb[1], "--help")...), "\n")
			if verb[1] != "help" && (!strings.HasPrefix(lines[2], "  ") || !strings.Contains(lines[2], "harvest ")) {
				t.Errorf("%s: %q", verb[1], lines[:3])
			}
		}
	}
}
