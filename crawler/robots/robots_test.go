package robots

import (
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"
	"time"

	"example.com/harvest/crawler/crawltest"
)

func TestAllows(t *testing.T) {
	for _, c := range []struct {
		file, path string
		want       bool
	}{
		{"", "/a", true},
		{"User-agent: *\nDisallow:", "/a", true},
		{"User-agent: *\nDisallow: /", "/a", false},
		{"\ufeffuser-AGENT : *\r\ndisallow : /a # why", "/ab", false},
		{"Disallow: /", "/a", true},
		{"User-agent: * Disallow: /", "/a", false},
		{"User-agent: Mozilla/5.0 (compatible; harvest)\nDisallow: /", "/a", false},
		{"User-agent: other\nDisallow: /", "/a", true},
		{"User-agent: harvester\nDisallow: /", "/a", true},
		{"User-agent: *\nDisallow: /\nUser-agent: Harvest/1.0\nDisallow:", "/a", true},
		{"User-agent: harvest\nSitemap: /s\nUser-agent: other\nDisallow: /a", "/a", false},
		{"User-agent: harvest\nDisallow: /a\nUser-agent: other\nDisallow: /b", "/b", true},
		{"User-agent: harvest\nDisallow: /a\n\nUser-agent: harvest\nDisallow: /b", "/b", false},
		{"User-agent: *\nDisallow: /a\nAllow: /a", "/a", true},
		{"User-agent: *\nAllow: /a\nDisallow: /a/b", "/a/b", false},
		{"User-agent: *\nDisallow: /*.php$", "/x.php?y", true},
		{"User-agent: *\nDisallow: /*?z=1&a=2", "/x?z=1&a=2", false},
		{"User-agent: *\nDisallow: /café", "/caf%c3%a9", false},
		{"User-agent: *\nDisallow: /%7Eme", "/~me", false},
		{"User-agent: *\nDisallow: /a/b", "/a%2Fb", true},
	} {
		if got := Parse([]byte(c.file), "harvest").Allows(c.path); got != c.want {
			t.Errorf("%q allows %s: %v", c.file, c.path, got)
		}
	}
}

func TestDelay(t *testing.T) {
	for file, want := range map[string]time.Duration{
		"User-agent: *\nCrawl-delay: 2.5":                            2500 * time.Millisecond,
		"User-agent: *\nCrawl-delay: soon":                           0,
		"User-agent: *\nCrawl-delay: 1e300":                          24 * time.Hour,
		"User-agent: other\nCrawl-delay: 9\nDisallow: /":             0,
		"User-agent: other\nCrawl-delay: 9\nUser-agent: *\nAllow: /": 0,
	} {
		if got := Parse([]byte(file), "harvest").Delay; got != want {
			t.Errorf("%q: delay %v, want %v", file, got, want)
		}
	}
}

func TestMatchesAgreesWithRegexp(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	draw := func(alphabet string) string {
		text := []byte("/")
		for range random.IntN(7) {
			text = append(text, alphabet[random.IntN(len(alphabet))])
		}
		return string(text)
	}
	for range 3000 {
		pattern, path := draw("ab*")+[]string{"", "$"}[random.IntN(2)], draw("ab")
		if want := regexp.MustCompile("^" + strings.ReplaceAll(pattern, "*", ".*")).MatchString(path); matches(pattern, path) != want {
			t.Fatalf("%s on %s: want %v", pattern, path, want)
		}
	}
}

func TestFileIsCutAtAWholeLine(t *testing.T) {
	head := "Sitemap: /map\nUser-agent: *\nDisallow: /\n"
	file := head + strings.Repeat("#", MaxSize-len(head)-len("\nAllow: /")) + "\nAllow: /public\n"
	if rules := Parse([]byte(file), Agent); rules.Allows("/private") || len(rules.Sitemaps) != 1 {
		t.Errorf("%+v", rules)
	}
}

func FuzzParse(f *testing.F) {
	f.Add("User-agent: *\nDisallow: /a*b$\nCrawl-delay: NaN\nAllow: /%4", "/a%2fb")
	f.Fuzz(func(t *testing.T, file, path string) {
		rules := Parse([]byte(file), Agent)
		if allowed := rules.Allows(path); rules.Delay < 0 || !allowed && !strings.Contains(strings.ToLower(file), "disallow") {
			t.Errorf("%+v", rules)
		}
	})
}

func TestRealFiles(t *testing.T) {
	// A file that opens by closing the site to all, and makes no exception, must be read so.
	closes, excepts := regexp.MustCompile(`(?i)^\s*user-agent: \*\s+disallow: /\s*(\n|$)`), regexp.MustCompile(`(?im)^\s*allow|harvest`)
	var files, ruled, delayed, mapped, closed int
	for name, file := range crawltest.Saved(t, "robots-real") {
		if !strings.HasPrefix(name, "sites/") {
			continue
		}
		rules := Parse(file, Agent)
		files, ruled, delayed, mapped = files+1, ruled+min(len(rules.Paths), 1), delayed+int(min(rules.Delay, 1)), mapped+min(len(rules.Sitemaps), 1)
		if closes.Match(file) && !excepts.Match(file) {
			if closed++; rules.Allows("/a") {
				t.Errorf("%s is read as open", name)
			}
		}
	}
	t.Logf("%d files: %d with rules for this crawler, %d with a delay, %d with sitemaps, %d closed to all", files, ruled, delayed, mapped, closed)
	if files != 3987 || closed == 0 || ruled < files*3/4 {
		t.Error("too few were read")
	}
}

func TestRealExamplesOfTheRFC(t *testing.T) {
	files := crawltest.Saved(t, "formats")
	for _, c := range []struct{ file, agent, allowed, disallowed string }{
		{"rfc9309-example-simple-robots.txt", "foobot", "/example/page.html", "/publications/"},
		{"rfc9309-example-simple-robots.txt", "bazbot", "/example/other.gif", "/example/page.html"},
		{"rfc9309-example-simple-robots.txt", Agent, "/publications/a.gif", "/a.gif"},
		{"rfc9309-example-longest-match-robots.txt", "foobot", "/example/page/", "/example/page/disallowed.gif"},
		{"rfc9309-example-rule-group-merging.txt", "examplebot", "/qux", "/baz"},
		{"robots-with-utf8-bom.txt", Agent, "/", "/profile"},
	} {
		if rules := Parse(files["robots-spec/"+c.file], c.agent); !rules.Allows(c.allowed) || rules.Allows(c.disallowed) {
			t.Errorf("%+v", c)
		}
	}
}
