// Package skip names each reason for which a URL or a record gives no page.
package skip

// Reason is an error, so that it can also say why a source failed.
type Reason string

func (r Reason) Error() string { return string(r) }

// The site's wishes, and the user's.
const (
	Disallowed Reason = "disallowed by robots.txt"
	NoIndex    Reason = "marked noindex"
	Excluded   Reason = "outside the scope"
	LeavesSite Reason = "redirects to another site"
	Private    Reason = "leads to a private address"
)

// Failures.
const (
	Dead        Reason = "dead link"
	Refused     Reason = "refused by the server"
	Unreachable Reason = "unreachable"
	Unparsable  Reason = "unparsable"
	Truncated   Reason = "cut short in the archive"
	SetAside    Reason = "set aside"
)

// Limits.
const (
	TooLarge     Reason = "larger than 16 MiB"
	ListTooLarge Reason = "sitemap or feed larger than 64 MiB"
	TooSlow      Reason = "timed out"
	TooDeep      Reason = "HTML nested more than 512 deep"
	TooComplex   Reason = "more than 250,000 HTML elements"
	LongURL      Reason = "URL longer than 2,048 characters"
	RedirectLoop Reason = "too many redirects"
	Endless      Reason = "endless calendar or query"
)

// Contents.
const (
	NotText     Reason = "not HTML or text"
	NotEnglish  Reason = "not in English"
	NeedsScript Reason = "empty without JavaScript"
)

// What a later harvest will fetch.
const (
	OverPageLimit Reason = "past the page limit"
	OverTimeLimit Reason = "past the time limit"
	HostFailing   Reason = "the host is failing"
	HostPausing   Reason = "the host asks for a long pause"
)

// Postpones reports whether a URL that is skipped for this reason still has its place in the frontier.
func (r Reason) Postpones() bool {
	return r == OverPageLimit || r == OverTimeLimit || r == HostFailing || r == HostPausing
}
