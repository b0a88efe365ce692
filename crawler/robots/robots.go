// Package robots reads robots.txt by RFC 9309, and its Crawl-delay extension.
package robots

import (
	"bytes"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"
)

const (
	// Agent is the name that robots.txt and robots meta tags know this crawler by.
	Agent = "harvest"
	// Path is where a site keeps the file.
	Path = "/robots.txt"
	// MaxSize is how much of a file is read. The RFC asks for at least 500 KiB.
	MaxSize = 512 << 10
)

// Rules are what one site asks of one crawler. The zero value allows everything.
type Rules struct {
	// Delay is the pause that the site wants between requests.
	Delay time.Duration
	// Sitemaps are the addresses that the file lists, as written.
	Sitemaps []string
	Paths    []Rule
}

// Rule is one Allow or Disallow line.
type Rule struct {
	Pattern string
	Allow   bool
}

// runTogether matches a group that has lost its line break, whose owner still means it.
var runTogether = regexp.MustCompile(`(?im)^(user-agent: *[^\s#]+) +((?:dis)?allow:)`)

// Parse returns the rules of the groups that name agent or, if none does, of those for "*".
// It skips the lines that it does not understand, as the RFC says.
func Parse(file []byte, agent string) Rules {
	var own, general Rules
	var forAgent, forAll, named, inRules bool
	if len(file) > MaxSize { // half a rule could allow more than the whole
		file = file[:bytes.LastIndexAny(file[:MaxSize], "\r\n")+1]
	}
	text := runTogether.ReplaceAllString(strings.TrimPrefix(string(file), "\ufeff"), "$1\n$2")
	for line := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == '\n' || r == '\r' }) {
		line, _, _ = strings.Cut(line, "#")
		key, value, _ := strings.Cut(line, ":")
		key, value = strings.ToLower(strings.TrimSpace(key)), strings.TrimSpace(value)
		switch key {
		case "user-agent":
			if inRules {
				forAgent, forAll, inRules = false, false, false
			}
			_, compatible, _ := strings.Cut(value, "(compatible; ") // a whole User-Agent header, pasted in
			isAgent := strings.EqualFold(productOf(value), agent) || strings.EqualFold(productOf(compatible), agent)
			forAgent, forAll = forAgent || isAgent, forAll || productOf(value) == "*"
			named = named || forAgent
		case "sitemap":
			general.Sitemaps = append(general.Sitemaps, value)
		case "allow", "disallow", "crawl-delay":
			// Only a rule ends a list of agents: the RFC forbids other records to affect the groups.
			inRules = inRules || key != "crawl-delay"
			if forAgent {
				own.add(key, value)
			}
			if forAll {
				general.add(key, value)
			}
		}
	}
	if own.Sitemaps = general.Sitemaps; named {
		return own
	}
	return general
}

func productOf(userAgent string) string {
	if end := strings.IndexAny(userAgent, " /;)"); end >= 0 {
		return userAgent[:end]
	}
	return userAgent
}

func (r *Rules) add(key, value string) {
	const day = 24 * 60 * 60
	if key != "crawl-delay" && value != "" {
		r.Paths = append(r.Paths, Rule{normalize(value), key == "allow"})
	} else if seconds, err := strconv.ParseFloat(value, 64); err == nil && seconds > 0 {
		r.Delay = max(r.Delay, time.Duration(min(seconds, day)*float64(time.Second)))
	}
}

// Allows reports whether a path, with its query, may be fetched. The longest rule wins, and Allow wins a tie.
func (r Rules) Allows(path string) bool {
	path = normalize(path)
	best := Rule{Allow: true}
	for _, candidate := range r.Paths {
		longer := len(candidate.Pattern) > len(best.Pattern) || len(candidate.Pattern) == len(best.Pattern) && candidate.Allow
		if longer && matches(candidate.Pattern, path) {
			best = candidate
		}
	}
	return best.Allow
}

// Matches reports whether a path, with its query, fits a pattern of the kind that Allow and Disallow take.
func Matches(pattern, path string) bool { return matches(normalize(pattern), normalize(path)) }

// matches reports whether path starts with pattern, in which * is any text and a final $ is the end.
func matches(pattern, path string) bool {
	pattern, anchored := strings.CutSuffix(pattern, "$")
	prefix, pattern, wild := strings.Cut(pattern, "*")
	path, ok := strings.CutPrefix(path, prefix)
	for ok && wild {
		var piece string
		if piece, pattern, wild = strings.Cut(pattern, "*"); anchored && !wild {
			return strings.HasSuffix(path, piece)
		}
		_, path, ok = strings.Cut(path, piece)
	}
	return ok && (!anchored || path == "")
}

// normalize gives equal paths one spelling: unreserved characters bare, and non-ASCII ones escaped in capitals.
func normalize(path string) string {
	var out strings.Builder
	for i := 0; i < len(path); i++ {
		c, escaped := path[i], false
		if c == '%' && i+2 < len(path) {
			if code, err := strconv.ParseUint(path[i+1:i+3], 16, 8); err == nil {
				c, escaped, i = byte(code), true, i+2
			}
		}
		if c <= ' ' || c > '~' || escaped && strings.IndexByte("%:/?#[]@!$&'()*+,;=", c) >= 0 {
			fmt.Fprintf(&out, "%%%02X", c)
		} else {
			out.WriteByte(c)
		}
	}
	return out.String()
}
