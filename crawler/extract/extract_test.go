package extract

import (
	"errors"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"example.com/harvest/crawler/skip"
)

func readHTML(markup string) (*Reading, error) {
	return Read("http://site.example/a", http.Header{"Content-Type": {"text/html"}}, strings.NewReader(markup))
}

func mustRead(t *testing.T, markup string) *Reading {
	t.Helper()
	r, err := readHTML(markup)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func ExampleRead() {
	const body = `<h1>Acme</h1><p>We make anvils.<dl><dt>Founded<dd>1920</dl><footer><a href="/jobs#top">Jobs</a></footer>`
	r, _ := Read("https://acme.example/", http.Header{"Content-Type": {"text/html"}}, strings.NewReader(body))
	fmt.Println(r.Page.Blocks[1], r.Page.Records[0].Subject, r.Page.Records[0].Fields[0].Text, r.Links[0].URL)
	// Output: We make anvils. Acme 1920 https://acme.example/jobs
}

var story = strings.Repeat("<p>The firm, which makes anvils, hammers and tongs, said on Monday that its sales had grown again this year.", 8)

func TestArticleLosesItsSurroundingsButNotItsRecords(t *testing.T) {
	r := mustRead(t, `<meta property="article:published_time" content="2026-03-17T08:00:00Z"><header><div class=menu>Home</div></header>
		<article><h1>Acme</h1><table class=infobox><tr><th>Headquarters<td>Leeds</table>`+story+`</article>
		<div class=related><p>Another story that you may like to read.</div><div id=comments><p>I heard that Acme is based in Paris.</div>
		<footer>© 2026 Ledger Ltd<br>1 High Street, York YO1 7HH</footer>`)
	text := r.Page.Text()
	if !strings.HasPrefix(text, "Acme\n") || strings.Count(text, "anvils") != 8 || len(r.Page.Records) != 2 || r.Page.Published.Format(time.DateOnly) != "2026-03-17" {
		t.Errorf("%+v", r.Page)
	}
	for _, unwanted := range []string{"Home", "Another", "Paris", "York"} {
		if strings.Contains(text, unwanted) {
			t.Errorf("%q is in the text", unwanted)
		}
	}
}

func TestOtherPagesKeepEverySentence(t *testing.T) {
	r := mustRead(t, `<div><div>`+story+`</div></div><div class=promo><h2>Bolt Ltd</h2><div><p>The company is based in York.</div><a href=/b>More</a></div>`)
	if text := r.Page.Text(); !strings.HasSuffix(text, "\nBolt Ltd\nThe company is based in York.") {
		t.Error(text)
	}
}

func TestDates(t *testing.T) {
	for markup, want := range map[string]string{
		`<script type="application/ld+json">{"@context": "https://schema.org", "@type": "NewsArticle", "datePublished": "2024-03-01"}</script>`: "2024-03-01",
		`<time itemprop=datePublished datetime=2024-03-02>Saturday</time>`:                                                                      "2024-03-02",
		`<meta name=date content=01/03/2024>`: "0001-01-01",
	} {
		if got := mustRead(t, markup+"<p>Text").Page.Published.Format(time.DateOnly); got != want {
			t.Errorf("%s: %s", markup, got)
		}
	}
}

func TestCharsetWithNoHeader(t *testing.T) {
	padding := "<!--" + strings.Repeat(" ", 2000) + "-->"
	for body, want := range map[string]string{
		padding + "<p>Zürich": "Zürich", padding + "<p>Z\xfcrich": "Zürich", "<p>It’s": "It’s", "<p>It\x92s": "It’s",
		"<meta charset=iso-8859-2><p>\xa3\xf3d\xbc": "Łódź", "<meta charset=iso-8859-1><p>Łódź": "Łódź", "\xff\xfeL\x00\xf3\x00": "Ló",
	} {
		if got := mustRead(t, body).Page.Text(); got != want {
			t.Errorf("%q, want %q", got, want)
		}
	}
}

func TestCanonicalCountsOnItsOwnSiteOnly(t *testing.T) {
	for href, want := range map[string]string{"/b#x": "http://site.example/b", "https://www.site.example/a": "https://www.site.example/a", "/a": "", "http://other.example/": ""} {
		if got := mustRead(t, "<link rel=canonical href="+href+">").Page.Canonical; got != want {
			t.Errorf("%s: %q", href, got)
		}
	}
}

func TestDirectives(t *testing.T) {
	for directives, want := range map[string][2]bool{
		"NOINDEX nofollow": {true, true}, "max-image-preview: none, nofollow": {false, true}, "otherbot: noindex, nofollow": {},
		"otherbot: nofollow, harvest: noindex": {true, false}, "unavailable_after: Fri, 25 Jun 2100 15:00:00 GMT, noindex": {true, false},
	} {
		var r Reading
		if r.obey(directives); [2]bool{r.NoIndex, r.NoFollow} != want {
			t.Errorf("%s: %+v", directives, r)
		}
	}
}

func TestListOfForeignNamesIsNotForeign(t *testing.T) {
	if mustRead(t, strings.Repeat("<p>Société Générale, Banco Bilbao Vizcaya Argentaria, Münchener Rückversicherungs-Gesellschaft", 9)).Foreign {
		t.Error("names were taken for prose")
	}
}

func TestLimits(t *testing.T) {
	for markup, want := range map[string]error{
		strings.Repeat("<div>", 500): nil, strings.Repeat("<div>", 600): skip.TooDeep, strings.Repeat("<br>", maxElements): skip.TooComplex,
		"<urlset><url><loc>http://site.example/": skip.Unparsable,
	} {
		if _, err := readHTML(markup); !errors.Is(err, want) {
			t.Errorf("%.20s: %v, want %v", markup, err, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add(`<h1>A</h1><table><caption>C<tr><th colspan=2>H<tr><td rowspan=0>a<td>b<tr><td>c</table><dl><div><dd>x<dt>y<dd>z</div></dl>`)
	f.Add(`<ul><li>A, Inc., B<li><b>L:</b> v<li><span class=n>C</span> (D)</ul><footer>© 2020 X<br>1 A St<br>B, CA 90000</footer>`)
	f.Add(`<script type=application/ld+json>{"@type":"Store","@id":"1","name":"A","address":{"@id":"1"}}</script><p itemscope><i itemprop=name>B`)
	f.Add(`<rss><channel><item><link>/a</link></item></channel></rss>`)
	f.Fuzz(func(t *testing.T, markup string) {
		r, err := readHTML(markup)
		if _, named := errors.AsType[skip.Reason](err); err != nil && !named {
			t.Fatalf("%v has no reason", err)
		} else if err != nil {
			return
		}
		if text := fmt.Sprint(r.Page.Blocks, r.Page.Records); strings.ContainsAny(text, "\x00\x1b\r") {
			t.Errorf("%q", text)
		}
	})
}
