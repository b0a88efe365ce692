package frontier

import (
	"net/url"
	"path"
	"strings"
	"time"
	"unicode"

	"example.com/harvest/crawler/internal/visible"
	"example.com/harvest/crawler/page"
	"example.com/harvest/crawler/weburl"
)

// Leads tell where facts are likely to be.
type Leads struct {
	// Words are those of the relations: their names, seeds and learned wordings.
	Words []string
	// Pages are the URLs that have given facts before.
	Pages []string
}

var (
	// Any site says most about names on these pages, and least on those.
	telling = visible.Set(`about company companies corporate contact imprint impressum profile profiles directory list members
		overview history investors press news who`)
	idle = visible.Set(`login logout signin signup register account cart checkout basket password privacy terms cookie cookies
		search tag tags share print edit comment comments reply replytocom subscribe download sort filter`)
)

// promise ranks the URLs that have never been fetched.
type promise struct {
	words, folders map[string]bool
}

func newPromise(leads Leads) *promise {
	p := &promise{words: map[string]bool{}, folders: map[string]bool{}}
	for _, text := range leads.Words {
		for _, word := range words(text) {
			const shortest = 4 // leaves out "in" and "its"
			p.words[word] = len(word) >= shortest
		}
	}
	for _, address := range leads.Pages {
		if u, err := url.Parse(address); err == nil {
			p.folders[folder(u)] = true
		}
	}
	return p
}

func words(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) })
}

func folder(u *url.URL) string { return weburl.Site(u) + path.Dir(strings.TrimSuffix(u.Path, "/")) }

// of is in steps of depth: a point makes up for one more link from the start.
func (p *promise) of(u *url.URL, link page.Link, depth int32, added bool, now time.Time) float32 {
	var lead, tells, idles bool
	for _, word := range words(u.Path + " " + u.RawQuery + " " + link.Text) {
		lead, tells, idles = lead || p.words[word], tells || telling[word], idles || idle[word]
	}
	rank := -float32(depth)
	for _, sign := range []struct {
		holds  bool
		points float32
	}{
		{added, 3}, // or a long backlog would hide what is new
		{lead, 2},
		{tells, 1.5},
		{p.folders[folder(u)], 1},
		{now.Sub(link.Modified) < 7*day, 1},
		{u.RawQuery != "", -0.25},
		{idles, -3},
	} {
		if sign.holds {
			rank += sign.points
		}
	}
	if link.Kind == page.Part { // read the pages of one part of a sitemap before fetching the next
		rank -= 2.5
	}
	return rank
}
