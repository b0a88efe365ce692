package main

import (
	"bufio"
	"context"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func put(t *testing.T, path, contents string) {
	t.Helper()
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(contents), 0o644)); err != nil {
		t.Fatal(err)
	}
}

// inProject moves into a new folder that holds the common test files.
func inProject(t *testing.T) {
	t.Helper()
	folder := t.TempDir()
	if err := os.CopyFS(folder, os.DirFS("testdata/common")); err != nil {
		t.Fatal(err)
	}
	t.Chdir(folder)
}

func TestDaemonPicksUpANewPageAndOutlivesAFailure(t *testing.T) {
	inProject(t)
	server := httptest.NewServer(http.FileServer(http.Dir("."))) // its index lists the folder
	defer server.Close()
	ctx, stop := context.WithCancel(t.Context())
	log, logWriter := io.Pipe() // the daemon waits while a line is unread, so the test sets its pace
	status := make(chan int, 1)
	go func() {
		status <- execute(ctx, []string{"daemon", "--schedule", "@every 1s", "--delay", "0s", "--seeds", "five.yaml", server.URL + "/dozen.txt", "pages"}, nil, io.Discard, logWriter)
		_ = logWriter.Close()
	}()
	lines := bufio.NewScanner(log)
	await := func(text string) {
		t.Helper()
		for range 100 {
			if lines.Scan() && strings.Contains(lines.Text(), text) {
				return
			}
		}
		t.Fatalf("the daemon never said %q", text)
	}

	await("headquarters: 6 facts")
	await("pages: no such file")
	put(t, "pages/new.html", "<p>Bolt Ltd is based in York.")
	await("headquarters: 7 facts (1 new)")
	if table := command(t, "export"); !strings.Contains(table, "Bolt Ltd,York,") {
		t.Error(table)
	}
	put(t, "five.yaml", "- [broken")
	await("five.yaml:1: not valid YAML")
	await("Next harvest")

	stop()
	_, _ = io.Copy(io.Discard, log)
	if got := <-status; got != 0 {
		t.Errorf("exit status %d", got)
	}
}
