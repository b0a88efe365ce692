package main

import (
	"fmt"
	"html"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// unpack returns the folder of the saved pages in an archive.
func (b *bench) unpack(archive string) string {
	check(exec.Command("tar", "--zstd", "-xf", filepath.Join(b.data, "web", archive+".tar.zst")).Run())
	return filepath.Join(archive, "html")
}

// serve offers a folder's pages on loopback, so many times over, with an index, a sitemap and a feed of them.
// The pages link to live sites, so no crawl of them may go deeper than 1.
func serve(folder string, times int) (server *httptest.Server, pages int) {
	var paths []string
	for round := range times {
		for _, entry := range must(os.ReadDir(folder)) {
			paths = append(paths, fmt.Sprintf("/%d/%s", round, entry.Name()))
		}
	}
	mux := http.NewServeMux()
	list := func(route, kind, frame, item string) {
		mux.HandleFunc(route, func(w http.ResponseWriter, r *http.Request) {
			var items strings.Builder
			for _, path := range paths {
				fmt.Fprintf(&items, item, html.EscapeString("http://"+r.Host+path))
			}
			w.Header().Set("Content-Type", kind)
			fmt.Fprintf(w, frame, &items)
		})
	}
	list("/{$}", "text/html", "<html><body>%s", `<a class="listed" href="%s">Page</a> `)
	list("/sitemap.xml", "application/xml", `<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">%s</urlset>`, "<url><loc>%s</loc></url>")
	list("/feed.xml", "application/rss+xml", `<rss version="2.0"><channel>%s</channel></rss>`, "<item><link>%s</link></item>")
	mux.HandleFunc("/{round}/{page}", func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		http.ServeFile(w, r, filepath.Join(folder, r.PathValue("page")))
	})
	return httptest.NewServer(mux), len(paths)
}

func (b *bench) crawling(start string) trial {
	return b.harvest("run", start, "--delay", "0", "--depth", "1", "--max-pages", "10000").into("crawled", "")
}

func (b *bench) crawl() {
	for _, site := range []struct {
		archive string
		times   int
	}{{"article-benchmark", 1}, {"article-benchmark", 10}, {"company-sites", 1}} {
		server, pages := serve(b.unpack(site.archive), site.times)
		// harvest asks a host for one page at a time, as colly does unless it is told otherwise.
		bare := b.report(fmt.Sprintf("colly and goquery, %s, %d pages", site.archive, pages), b.chore("colly", server.URL+"/", "1"))
		eager := b.report("the same, two requests at a time", b.chore("colly", server.URL+"/", "2"))
		b.report("`run`", b.crawling(server.URL+"/"), func(c cost) string {
			return fmt.Sprintf("%.2f of its rate by wall, %.2f by CPU; of the second, %.2f and %.2f", bare.wall/c.wall, bare.cpu/c.cpu, eager.wall/c.wall, eager.cpu/c.cpu)
		})
		b.describe("crawled")
		server.Close()
	}
}

func (b *bench) sources() {
	folder := b.unpack("article-benchmark")
	b.chore("formats", folder, b.corpus("news")).once()
	server, _ := serve(folder, 1)
	defer server.Close()
	b.report("sitemap, 181 articles", b.crawling(server.URL+"/sitemap.xml"))
	b.report("feed, the same", b.crawling(server.URL+"/feed.xml"))
	for _, source := range [][2]string{
		{"HTML files, the same", folder}, {"WARC, the same", "pages.warc.gz"}, {"text files, the news corpus", "texts"}, {"WET, the same", "texts.wet.gz"},
	} {
		b.report(source[0], b.harvest("run", source[1]).into("read", ""))
		b.report("nothing changed", b.harvest("run", source[1]).into("again", "read"))
	}
	b.report("`tag`, half of it in one file", b.harvest("tag", "half.txt"))
}

// writeFormats writes a folder of pages as WARC, and a corpus as WET and as text files.
func writeFormats(args []string) {
	archive := func(w io.Writer, kind, address, contentType, body string) {
		fmt.Fprintf(w, "WARC/1.0\r\nWARC-Type: %s\r\nWARC-Target-URI: %s\r\nWARC-Date: 2024-03-01T00:00:00Z\r\nContent-Type: %s\r\nContent-Length: %d\r\n\r\n%s\r\n\r\n",
			kind, address, contentType, len(body), body)
	}
	writeGzip("pages.warc.gz", func(w io.Writer) {
		for _, entry := range must(os.ReadDir(args[0])) {
			body := "HTTP/1.1 200 OK\r\nContent-Type: text/html; charset=utf-8\r\n\r\n" + string(must(os.ReadFile(filepath.Join(args[0], entry.Name()))))
			archive(w, "response", "https://example.org/"+entry.Name(), "application/http; msgtype=response", body)
		}
	})
	check(os.MkdirAll("texts", 0o755))
	var half strings.Builder
	writeGzip("texts.wet.gz", func(w io.Writer) {
		for i, r := range readCorpus(args[1]) {
			archive(w, "conversion", r.URL, "text/plain", r.Text)
			if check(os.WriteFile(fmt.Sprintf("texts/%d.txt", i), []byte(r.Text), 0o644)); i%2 == 0 {
				half.WriteString(r.Text + "\n\n")
			}
		}
	})
	check(os.WriteFile("half.txt", []byte(half.String()), 0o644))
}
