package crawler

import (
	"errors"
	"net/url"
	"path"
	"slices"
	"strings"

	whatwg "github.com/nlnwa/whatwg-url/url"
)

const maxURLLength = 2048

var urlParser = whatwg.NewParser(whatwg.WithPercentEncodeSinglePercentSign())

// resolve reads a link as a browser would, and drops what does not change the page: the fragment and tracking parameters.
func resolve(base, link string) (*url.URL, error) {
	parsed, err := urlParser.ParseRef(base, link)
	if err != nil {
		return nil, errors.New("not a valid URL")
	}
	u, err := url.Parse(parsed.Href(true))
	if err != nil || u.Scheme != "http" && u.Scheme != "https" {
		return nil, errors.New("not a valid http or https URL")
	}
	if len(u.String()) > maxURLLength {
		return nil, errors.New("a URL may have at most 2,048 characters")
	}
	u.RawQuery = strings.Join(slices.DeleteFunc(strings.Split(u.RawQuery, "&"), func(parameter string) bool {
		return strings.HasPrefix(parameter, "utm_")
	}), "&")
	return u, nil
}

// siteOf is equal for the URLs of one site: one host and port, with or without "www.", by http or https.
func siteOf(u *url.URL) string { return strings.TrimPrefix(u.Host, "www.") }

// assets are the endings of files that are not worth a request.
var assets = strings.Fields(`.7z .avi .avif .bmp .css .csv .dmg .doc .docx .epub .exe .gif .gz .ico .iso .jpeg .jpg .js .json .mov .mp3 .mp4
	.ogg .pdf .png .ppt .pptx .rar .svg .tar .tgz .tif .tiff .ttf .wav .webm .webp .woff .woff2 .xls .xlsx .zip`)

func isAsset(u *url.URL) bool { return slices.Contains(assets, strings.ToLower(path.Ext(u.Path))) }

// withoutCredentials is a source as it may be shown, even if it does not parse.
func withoutCredentials(source string) string {
	scheme, rest, _ := strings.Cut(source, "://")
	authority, _, _ := strings.Cut(rest, "/")
	return scheme + "://" + rest[strings.LastIndexByte(authority, '@')+1:]
}
