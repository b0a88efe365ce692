package main

import (
	"strconv"

	"github.com/gocolly/colly/v2"
	"github.com/jdkato/prose/v3"
)

// tagWithProse finds the names in a corpus, and does nothing else.
func tagWithProse(args []string) {
	for _, r := range readCorpus(args[0]) {
		must(prose.NewDocument(r.Text)).Entities()
	}
}

// fetchWithColly fetches the pages that an index links to, so many at a time, and has goquery parse each.
func fetchWithColly(args []string) {
	c := colly.NewCollector(colly.Async(), colly.MaxDepth(2))
	check(c.Limit(&colly.LimitRule{DomainGlob: "*", Parallelism: must(strconv.Atoi(args[1]))}))
	c.OnError(func(_ *colly.Response, err error) { check(err) })
	c.OnHTML("body > a.listed", func(link *colly.HTMLElement) {
		if link.Request.Depth == 1 {
			check(link.Request.Visit(link.Attr("href")))
		}
	})
	check(c.Visit(args[0]))
	c.Wait()
}
