package weburl

import "testing"

func TestResolve(t *testing.T) {
	base := Base{}.At("http://site.example/a/b")
	for link, want := range map[string]string{
		"../c/./d#part":                       "http://site.example/c/d",
		"HTTP://Site.EXAMPLE:80":              "http://site.example/",
		"//bücher.example/é?":                 "http://xn--bcher-kva.example/%C3%A9",
		"/%7eme/%2f%c3%a9":                    "http://site.example/~me/%2F%C3%A9",
		"/p;jsessionid=1?utm_x=1&z=1&gclid=2": "http://site.example/p?z=1",
		"/100%":                               "http://site.example/100%25",
		"mailto:a@site.example":               "",
	} {
		if u, err := base.Resolve(link); err != nil && want != "" || err == nil && u.String() != want {
			t.Errorf("%q: %v, %v", link, u, err)
		}
	}
}

func TestWithoutCredentials(t *testing.T) {
	for address, want := range map[string]string{
		"http://ann:secret@a.example/x@y": "http://a.example/x@y",
		"http://ann:se/cret@a.example/":   "http://a.example/",
		"http://a.example?mail=x@y":       "http://a.example?mail=x@y",
	} {
		if got := WithoutCredentials(address); got != want {
			t.Errorf("%s: %s", address, got)
		}
	}
}
