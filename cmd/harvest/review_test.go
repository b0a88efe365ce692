package main

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"os"
	"strings"
	"testing"
)

// reviewing runs the review command in the current folder, and returns the address that it prints.
func reviewing(t *testing.T) (address string, stop func()) {
	t.Helper()
	ctx, cancel := context.WithCancel(t.Context())
	printed, stdout := io.Pipe()
	var stderr strings.Builder
	ended := make(chan struct{})
	go func() {
		defer close(ended)
		defer stdout.Close()
		if status := execute(ctx, []string{"review", "--listen", "0"}, nil, stdout, &stderr); status != 0 {
			t.Errorf("review exited %d: %s", status, &stderr)
		}
	}()
	stop = func() { cancel(); <-ended }
	t.Cleanup(stop)
	address, err := bufio.NewReader(printed).ReadString('\n')
	check(t, err)
	return strings.TrimSpace(address), stop
}

// ask sends a request with headers given as name, value, name, value.
func ask(t *testing.T, client *http.Client, method, address, body string, headers ...string) (status int, answer string) {
	t.Helper()
	request := must(http.NewRequestWithContext(t.Context(), method, address, strings.NewReader(body)))
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	request.Host = request.Header.Get("Host")
	response, err := client.Do(request)
	check(t, err)
	defer response.Body.Close()
	return response.StatusCode, string(must(io.ReadAll(response.Body)))
}

func reviewedProject(t *testing.T) {
	t.Helper()
	inProject(t)
	put(t, "harvest.yaml", "seeds: five.yaml\ncsv: table.csv\n")
	put(t, "more.txt", "Acme Corp. is based in Leeds.\n\nZürcher Werke AG is based in Zurich.\n\nBolt Ltd is based in Munich.\n")
	command(t, "run", "dozen.txt", "more.txt")
}

const rejectAcme = `{"verdict": "reject", "subject": "acme"}`

func TestReviewServesOnlyItsOwnPage(t *testing.T) {
	reviewedProject(t)
	address, _ := reviewing(t)
	if !strings.HasPrefix(address, "http://127.0.0.1:") {
		t.Fatal(address)
	}
	for _, foreign := range [][]string{
		{"Host", "rebound.example"},
		{"Host", "localhost.rebound.example"},
		{"Origin", "https://other.example"},
		{"Origin", "null"},
		{"Origin", "http://127.0.0.1:1"},
		{"Sec-Fetch-Site", "cross-site"},
		{"Sec-Fetch-Site", "same-site"},
	} {
		for method, path := range map[string]string{"GET": "api/download", "POST": "api/verdicts", "DELETE": "api/verdicts/1"} {
			if status, _ := ask(t, http.DefaultClient, method, address+path, rejectAcme, foreign...); status != http.StatusForbidden {
				t.Errorf("%s with %v: status %d", method, foreign, status)
			}
		}
	}
	if got := command(t, "verdict", "--json"); got != "[]\n" {
		t.Error(got)
	}
	for _, own := range [][]string{{"Host", "localhost:9000"}, {"Host", "[::1]:9000"}, {"Origin", strings.TrimSuffix(address, "/")}} {
		if status, answer := ask(t, http.DefaultClient, "GET", address+"api/rows", "", own...); status != http.StatusOK {
			t.Errorf("%v: %s", own, answer)
		}
	}
}

func TestReviewWithATokenNeedsIt(t *testing.T) {
	reviewedProject(t)
	t.Setenv(tokenVariable, "a long; odd & secret token")
	address, _ := reviewing(t)
	bare, _, _ := strings.Cut(address, "?")
	browser := &http.Client{Jar: must(cookiejar.New(nil))}
	for _, path := range []string{"", "main.js", "api/rows", "?token=wrong", "?token="} {
		if status, _ := ask(t, browser, "GET", bare+path, ""); status != http.StatusUnauthorized {
			t.Errorf("%q: status %d", path, status)
		}
	}
	for _, path := range []string{address, bare + "api/rows"} {
		if status, answer := ask(t, browser, "GET", path, ""); status != http.StatusOK {
			t.Errorf("%s: %s", path, answer)
		}
	}
	if status, _ := ask(t, browser, "POST", bare+"api/verdicts", rejectAcme, "Origin", "https://other.example"); status != http.StatusForbidden {
		t.Errorf("the cookie let another site in: status %d", status)
	}
	if status, answer := ask(t, http.DefaultClient, "GET", bare+"api/rows", "", "Authorization", "Bearer "+os.Getenv(tokenVariable), "Host", "proxy.example"); status != http.StatusOK {
		t.Error(answer)
	}
}

func TestReviewBeyondLoopbackMakesAToken(t *testing.T) {
	for address, needs := range map[string]bool{"127.0.0.1:1": false, "[::1]:1": false, "0.0.0.0:1": true, "[::]:1": true, "192.0.2.7:1": true} {
		if token := tokenFor(must(net.ResolveTCPAddr("tcp", address)), ""); len(token) >= leastToken != needs {
			t.Errorf("%s: %q", address, token)
		}
	}
}

func TestReviewFiltersSortsAndFollowsTheStore(t *testing.T) {
	reviewedProject(t)
	address, stop := reviewing(t)
	subjects := func(query string) string {
		var found struct{ Rows []struct{ Subject string } }
		status, answer := ask(t, http.DefaultClient, "GET", address+"api/rows?"+query, "")
		if status != http.StatusOK {
			return fmt.Sprint(status)
		}
		check(t, json.Unmarshal([]byte(answer), &found))
		var names []string
		for _, row := range found.Rows {
			names = append(names, strings.Fields(row.Subject)[0])
		}
		return strings.Join(names, " ")
	}
	for query, want := range map[string]string{
		"q=ZURCHER":                           "Zürcher",
		"q=munich+bolt":                       "Bolt",
		"q=microsoft+corp.":                   "Microsoft",
		"country=Germany&sort=-subject":       "Siemens Bolt",
		"country=Germany&sort=-confidence":    "Siemens Bolt",
		"origin=harvested&sort=object":        "Quillon Acme Bolt Zürcher",
		"min=1&offset=1&limit=2&sort=sources": "IBM Intel",
		"max=0.5":                             "",
		"offset=999":                          "",
		"pattern=" + url.QueryEscape("ORG's headquarters in LOC"): "IBM Quillon Siemens",
		"min=NaN": "400", "limit=-1": "400", "sort=height": "400", "relation=founder": "400",
	} {
		if got := subjects(query); got != want {
			t.Errorf("%s: %q", query, got)
		}
	}

	command(t, "verdict", "reject", "bolt")
	if got := subjects("q=munich"); got != "Siemens" {
		t.Errorf("after a verdict from the command line: %q", got)
	}
	put(t, "new.txt", "Corvane Inc. is based in Turin.")
	command(t, "run", "new.txt")
	if got := subjects("q=turin&new=harvest"); got != "Corvane" {
		t.Errorf("after a harvest: %q", got)
	}
	var plots struct{ Growth []struct{ Rows int } }
	_, answer := ask(t, http.DefaultClient, "GET", address+"api/plots", "")
	if check(t, json.Unmarshal([]byte(answer), &plots)); plots.Growth[len(plots.Growth)-1].Rows != 9 {
		t.Error(answer)
	}
	if _, got := ask(t, http.DefaultClient, "GET", address+"api/download", ""); got != command(t, "export") {
		t.Errorf("the download differs from the export:\n%s", got)
	}
	if status, answer := ask(t, http.DefaultClient, "POST", address+"api/verdicts", rejectAcme); status != http.StatusOK {
		t.Fatal(answer)
	}
	if stop(); strings.Contains(string(must(os.ReadFile("table.csv"))), "Acme") {
		t.Error("the CSV file still has the rejected row")
	}
}
