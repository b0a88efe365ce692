//go:build linux

package main

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"

	"example.com/harvest/crawler/skip"
	"example.com/harvest/storage"
)

// These tests make their own sites, but are too slow for every run, so they go with those on real data.

const seedSentences = "<p>Microsoft is based in Redmond.<p>Intel is based in Santa Clara."

func lastHarvest(t *testing.T) storage.Harvest {
	t.Helper()
	var catalog storage.Catalog
	if err := json.Unmarshal([]byte(command(t, "status", "--json")), &catalog); err != nil {
		t.Fatal(err)
	}
	return catalog.Last
}

func TestRealUnchangedSite(t *testing.T) {
	dataFile(t, "")
	inProject(t)
	const pages, fanOut = 10_000, 30
	var bodies atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		n, err := strconv.Atoi(r.URL.Path[1:])
		if w.Header().Set("ETag", `"1"`); err != nil {
			w.WriteHeader(http.StatusNotFound)
		} else if r.Header.Get("If-None-Match") == `"1"` {
			w.WriteHeader(http.StatusNotModified)
		} else {
			bodies.Add(1)
			fmt.Fprintf(w, "%s<p>Acme%d Corp. is based in Leeds.", seedSentences, n)
			for child := n*fanOut + 1; child <= (n+1)*fanOut && child < pages; child++ {
				fmt.Fprintf(w, "<a href=/%d></a>", child)
			}
		}
	}))
	defer server.Close()
	for _, want := range []int{pages, 0} {
		bodies.Store(0)
		command(t, "run", "--seeds", "five.yaml", "--delay", "0s", "--max-pages", "20000", server.URL+"/0")
		last := lastHarvest(t)
		if t.Logf("%d pages read, %d bodies sent, %d tagged", last.Read, bodies.Load(), last.Tagged); last.Read != pages || int(bodies.Load()) != want || last.Tagged != want {
			t.Errorf("want %d sent and tagged", want)
		}
	}
}

func TestRealMillionURLFrontier(t *testing.T) {
	dataFile(t, "")
	inProject(t)
	const sitemaps, entries = 20, 50_000
	var tired atomic.Bool
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		part, isSitemap := strings.CutPrefix(r.URL.Path, "/sitemap/")
		if strings.HasPrefix(r.URL.Path, "/companies/") && tired.Load() {
			w.Header().Set("Retry-After", "3600")
			w.WriteHeader(http.StatusTooManyRequests)
		}
		if !isSitemap {
			fmt.Fprint(w, seedSentences)
			return
		}
		fmt.Fprint(w, "<urlset>")
		for i := range entries {
			fmt.Fprintf(w, "<url><loc>http://%s/companies/%s/a-profile-of-the-company-numbered-%d</loc><lastmod>2020-01-01</lastmod></url>", r.Host, part, i)
		}
		fmt.Fprint(w, "</urlset>")
	}))
	defer server.Close()
	args := []string{"run", "--seeds", "five.yaml", "--delay", "0s"}
	for i := range sitemaps {
		args = append(args, fmt.Sprint(server.URL, "/sitemap/", i))
	}
	peak := peakMemory(t, append(args, "--max-pages", "120")...)
	waiting := lastHarvest(t).Skipped[string(skip.OverPageLimit)]
	if t.Logf("capped: %d URLs waiting, peak memory %d MiB", waiting, peak); waiting != sitemaps*entries-100 || peak >= 476 {
		t.Error("the limit is 500 MB")
	}
	// This harvest may fetch them all, and ends when the site asks to be left alone.
	tired.Store(true)
	peak = peakMemory(t, append(args, "--max-pages", "2000000")...)
	waiting = lastHarvest(t).Skipped[string(skip.HostPausing)]
	if t.Logf("uncapped: %d URLs waiting, peak memory %d MiB", waiting, peak); waiting != sitemaps*entries || peak >= 476 {
		t.Error("the limit is 500 MB")
	}
}
