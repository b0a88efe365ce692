package robots

import (
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"
	"time"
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
