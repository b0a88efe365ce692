package main

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/go-rod/rod"
	"github.com/go-rod/rod/lib/input"
	"github.com/go-rod/rod/lib/launcher"
	"github.com/go-rod/rod/lib/proto"
)

// chromium starts the headless browser that is on PATH. With none it skips the test, unless HARVEST_BROWSER is "required".
func chromium(t *testing.T) *rod.Browser {
	t.Helper()
	var path string
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome"} {
		if found, err := exec.LookPath(name); err == nil && path == "" {
			path = found
		}
	}
	if path == "" && os.Getenv("HARVEST_BROWSER") == "required" {
		t.Fatal("Chromium is not on PATH")
	} else if path == "" {
		t.Skip("Chromium is not on PATH")
	}
	ctx, cancel := context.WithTimeout(context.Background(), 3*time.Minute)
	start := launcher.New().Context(ctx).Bin(path).Leakless(false).NoSandbox(os.Geteuid() == 0).
		Set("disable-gpu").Set("disable-quic").Set("disable-component-update").Set("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1")
	browser := rod.New().Context(ctx).ControlURL(must(start.Launch()))
	t.Cleanup(func() {
		if browser.Close() != nil {
			start.Kill()
		}
		start.Cleanup()
		cancel()
	})
	check(t, browser.Connect())
	return browser
}

// visitor uses the page by its keys alone.
type visitor struct {
	*testing.T
	page *rod.Page
}

func (v visitor) press(keys ...input.Key) {
	v.Helper()
	check(v.T, v.page.Keyboard.Type(keys...))
}

func (v visitor) write(text string) { v.press([]input.Key(text)...) }

// sees waits until the page is at rest, and the texts of the elements that a selector picks are, joined by "|", those wanted.
func (v visitor) sees(selector, want string) {
	v.Helper()
	const texts = `selector => document.body?.ariaBusy === 'true' ? '…' : [...document.querySelectorAll(selector)].map(e => e.textContent).join('|')`
	got := ""
	for deadline := time.Now().Add(30 * time.Second); time.Now().Before(deadline); time.Sleep(20 * time.Millisecond) {
		if got = must(v.page.Eval(texts, selector)).Value.Str(); got == want {
			return
		}
	}
	v.Fatalf("%s shows %q, want %q", selector, got, want)
}

const hostile = `Bolt Ltd is based in Munich, <img src=/x onerror=alert(1)> <b>they say</b>.`

func TestBrowserSearchesReviewsUndoesAndDownloads(t *testing.T) {
	browser := chromium(t)
	inProject(t)
	var lines []string
	for url, text := range map[string]string{
		"https://news.example/acme": "Acme Corp. is based in Leeds.", "javascript:alert(1)": hostile, "https://news.example/dun": "Dunmore Inc. is based in Turin.",
	} {
		lines = append(lines, string(must(json.Marshal(map[string]string{"url": url, "text": text}))))
	}
	put(t, "more.jsonl", strings.Join(lines, "\n"))
	command(t, "run", "--seeds", "five.yaml", "dozen.txt", "more.jsonl")
	untouched := command(t, "export")
	address, _ := reviewing(t)

	v := visitor{t, must(browser.Page(proto.TargetCreateTarget{}))}
	mishaps := make(chan string, 100)
	go v.page.EachEvent(
		func(e *proto.RuntimeExceptionThrown) { mishaps <- e.ExceptionDetails.Exception.Description },
		func(e *proto.LogEntryAdded) { mishaps <- e.Entry.Text },
		func(e *proto.NetworkRequestWillBeSent) {
			if !strings.HasPrefix(e.Request.URL, address) {
				mishaps <- "requested " + e.Request.URL
			}
		})()
	check(t, v.page.Navigate(address))
	v.sees("#total", "9 rows")

	// Search, and read the evidence.
	v.write("/leeds")
	v.sees("td.subject", "Acme Corp.")
	v.press(input.Enter)
	v.sees(".detail mark", "Acme Corp.|Leeds")
	v.sees(`.detail a[href="https://news.example/acme"]`, "news.example/acme")

	// Correct it, and take that back.
	v.write("c")
	v.sees("dialog h2", "Correct Acme Corp. → Leeds")
	v.write("Oslo")
	v.press(input.Enter)
	v.sees(".detail .fact .badge", "reviewed")
	if got := command(t, "export"); !strings.Contains(got, "Acme Corp.,Oslo,1.000") {
		t.Error(got)
	}
	v.write("u")
	v.sees("td.object bdi:first-child:not(.region *)", "Leeds")

	// Merge another row into it, and split that off again.
	check(t, must(v.page.Element("[data-key=merge]")).Focus())
	v.press(input.Enter)
	v.sees("dialog h2", "Merge into Acme Corp.")
	v.write("dunmore")
	v.press(input.Enter)
	v.sees(".rival h4 bdi", "Turin")
	check(t, must(v.page.Element(`[aria-label="Split Dunmore Inc."]`)).Focus())
	v.press(input.Enter)
	v.sees(".rival, .tally", "2")
	v.write("u")
	v.sees(".tally", "1")
	v.write("u")
	v.sees(".tally", "")

	// Crawled text stays text, and only http(s) is a link.
	v.write("/munich")
	v.sees("td.subject", "Bolt Ltd|Siemens")
	v.press(input.Enter)
	v.sees(".detail blockquote", hostile)
	v.sees(".detail :is(img, b, a.source)", "")
	v.sees(".detail span.source", "javascript:alert(1)")

	// Download the view.
	folder := t.TempDir()
	downloaded := browser.WaitDownload(folder)
	check(t, must(v.page.Element("a[download]")).Focus())
	v.press(input.Enter)
	file := downloaded()
	if got := string(must(os.ReadFile(filepath.Join(folder, file.GUID)))); file.SuggestedFilename != "headquarters.csv" ||
		strings.Count(got, "\n") != 3 || !strings.Contains(got, "\nBolt Ltd,Munich,") || !strings.Contains(got, "\nSiemens,Munich,") {
		t.Errorf("%s:\n%s", file.SuggestedFilename, got)
	}

	// Skip, accept and reject in the queue, and undo all three.
	v.write("2")
	var asked []string
	for _, key := range "sar" {
		var questions []struct {
			Fact    struct{ Subject, Object string }
			Pattern struct{ Wording string }
		}
		check(t, json.Unmarshal([]byte(command(t, "verdict", "queue", "--json")), &questions))
		q := questions[min(len(asked), 1)] // the first stays skipped
		asked = append(asked, q.Pattern.Wording+strings.Trim(q.Fact.Subject+"|"+q.Fact.Object, "|"))
		v.sees(".question h2 :is(mark, code)", asked[len(asked)-1])
		v.write(string(key))
		if key != 's' {
			v.sees(".tally", fmt.Sprint(len(asked)-1))
		}
	}
	if command(t, "export") == untouched {
		t.Error("the verdicts changed nothing")
	}
	for i := 2; i >= 0; i-- {
		v.write("u")
		v.sees(".question h2 :is(mark, code)", asked[i])
	}
	if got := command(t, "export"); got != untouched {
		t.Error(got)
	}

	v.write("3")
	v.sees(".pattern h3", "ORG based in LOC|ORG's headquarters in LOC")
	v.write("4")
	v.sees(".empty h2", "No verdicts yet")
	v.write("5")
	v.sees(".host p", "4 read")
	for len(mishaps) > 0 {
		t.Error(<-mishaps)
	}
}
