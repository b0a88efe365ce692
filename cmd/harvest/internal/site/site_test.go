package site

import "testing"

func TestHas(t *testing.T) {
	for text, urls := range map[string]map[string]bool{
		"Example.org": {
			"https://example.org/": true, "http://WWW.example.org:8080/a?b": true,
			"https://notexample.org/": false, "https://news.example.org/": false, "https://example.org.uk/": false, "https://a.example/example.org": false, "": false,
		},
		"https://www.example.org/news": {"http://example.org/news": true, "https://example.org/news/1": true, "https://example.org/newsletter": false},
		"example.org/item?id=1":        {"https://example.org/item?id=1": true, "https://example.org/item?id=12": false},
		"127.0.0.1:81":                 {"http://127.0.0.1:81/a": true, "http://127.0.0.1:82/a": false},
		"bücher.example":               {"https://xn--bcher-kva.example/": true, "https://bücher.example/": true},
		"/srv/old pages":               {"file:///srv/old%20pages/a.jsonl#3": true, "file:///srv/old%20pages2/a": false, "http://a.example/srv/old%20pages": false},
	} {
		site, err := Parse(text)
		if err != nil {
			t.Fatal(err)
		}
		for url, want := range urls {
			if site.Has(url) != want {
				t.Errorf("%s has %s: %v", text, url, !want)
			}
		}
	}
	for _, text := range []string{"", "ftp://example.org", "two words"} {
		if _, err := Parse(text); err == nil {
			t.Errorf("%q is taken", text)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("https://example.org/news/")
	f.Fuzz(func(t *testing.T, text string) {
		if site, err := Parse(text); err == nil && site.Has("https://unrelated.invalid/a") && site.host != "unrelated.invalid" {
			t.Errorf("%q takes in another host", text)
		}
	})
}
