package explain

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"example.com/harvest/cmd/harvest/internal/display"
	"example.com/harvest/snowball"
)

// printer indents lines, and keeps each piece of crawled text on its own.
type printer struct {
	strings.Builder
	// limit is the most sentences to show of one fact, or 0 for all.
	limit int
}

func (p *printer) line(indent int, format string, args ...any) {
	text := strings.ReplaceAll(display.Safe(fmt.Sprintf(format, args...)), "\n", " ")
	p.WriteString(strings.Repeat("  ", indent) + text + "\n")
}

func (p *printer) heading(title string, items int) {
	if items > 0 {
		p.WriteString("\n  " + title + "\n")
	}
}

// Print writes the explanation for a terminal, with at most so many sentences for each fact, or all for 0.
func (e Explanation) Print(w io.Writer, limit int) error {
	p := &printer{limit: limit}
	for i, s := range e.Subjects {
		if i > 0 {
			p.WriteString("\n")
		}
		p.subject(s, e.Relation)
	}
	if e.Progress != nil {
		p.line(0, "%s has no row in %s.", e.Name, e.Relation)
		if len(e.Similar) > 0 {
			p.line(1, "Did you mean %s?", strings.Join(e.Similar, " or "))
		}
		for _, text := range []string{e.Progress.Text, e.Progress.URL, e.Progress.Advice} {
			if text != "" {
				p.line(1, "%s", text)
			}
		}
	}
	p.heading("Verdicts", len(e.Verdicts))
	for _, v := range e.Verdicts {
		p.line(2, "%s  %s (verdict %d)", v.At.Format(time.DateOnly), v.Text, v.Number)
	}
	p.heading("History", len(e.History))
	for _, c := range e.History {
		what := c.Object + c.Was
		if c.Kind == snowball.Moved {
			what = "from " + c.Was + " to " + c.Object
		}
		if len(e.Subjects) > 1 {
			what += " for " + c.Subject
		}
		if c.Reviewed {
			what += ", by a verdict"
		}
		p.line(2, "%s  %s %s", c.At.Format(time.DateOnly), c.Kind, what)
	}
	_, err := io.WriteString(w, p.String())
	return err
}

func (p *printer) subject(s Subject, relation string) {
	shown := s.Facts
	if at := slices.IndexFunc(shown, func(f *snowball.Fact) bool { return f.Confidence < snowball.MinConfidence }); at > 0 && p.limit > 0 {
		shown = shown[:at]
	}
	for i, fact := range shown {
		if i > 0 {
			p.WriteString("\n")
		}
		p.fact(fact, relation)
	}
	p.heading("Too doubtful to export; --all shows their evidence", len(s.Facts)-len(shown))
	for _, fact := range s.Facts[len(shown):] {
		p.line(2, "%s, confidence %.2f", fact.Located(), fact.Confidence)
	}
	p.heading("Patterns", len(s.Patterns))
	for _, pattern := range s.Patterns {
		p.line(2, "%s", pattern.Wording)
		p.line(3, "confidence %.2f, right for %s and wrong for %d", pattern.Confidence, display.Count(pattern.Positive, "known subject"), pattern.Negative)
		p.line(3, "grew from %s", pattern.Origin)
	}
	p.heading("Aliases", len(s.Aliases))
	for _, alias := range s.Aliases {
		p.line(2, "%s: %s", alias.Name, alias.Why)
	}
}

func (p *printer) fact(f *snowball.Fact, relation string) {
	p.line(0, "%s → %s", f.Subject, f.Located())
	p.line(1, "%s, %s, confidence %.2f, %s, first seen %s, id %s",
		relation, f.Origin, f.Confidence, display.Count(f.Sources(), "source"), f.FirstSeen.Format(time.DateOnly), f.ID)
	if f.Confidence < snowball.MinConfidence {
		p.line(1, "The default export leaves it out, as it starts at confidence %.1f.", snowball.MinConfidence)
	}
	p.heading("Evidence", len(f.Evidence))
	for i, e := range f.Evidence {
		if i == p.limit && i > 0 {
			p.line(2, "and %d more; --all shows them", len(f.Evidence)-i)
			break
		}
		p.evidence(2, e)
	}
	p.heading("Rivals", len(f.Rivals))
	for _, r := range f.Rivals {
		note := ""
		if r.Outdated {
			note = ", overruled by newer pages"
		}
		p.line(2, "%s, confidence %.2f%s", r.Located(), r.Confidence, note)
		p.evidence(3, r.Evidence)
	}
}

func (p *printer) evidence(indent int, e snowball.Evidence) {
	p.line(indent, "“%s”", e.Sentence)
	for _, earlier := range e.Antecedents {
		p.line(indent+1, "after “%s”", earlier)
	}
	source := e.URL
	if !e.Published.IsZero() {
		source += ", published " + e.Published.Format(time.DateOnly)
	}
	if e.Retained {
		source += ", no longer on the page"
	}
	p.line(indent+1, "%s", source)
	p.line(indent+1, "matches %s", e.Pattern)
}
