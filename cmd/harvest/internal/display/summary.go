package display

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"

	"example.com/harvest/snowball"
	"example.com/harvest/storage"
)

// maxSeedProblems keeps the summary of a long seed file short.
const maxSeedProblems = 10

// Harvest describes what a harvest read.
func Harvest(h storage.Harvest) string {
	number := func(n int) string { return humanize.Comma(int64(n)) }
	text := fmt.Sprintf("Read %s in %.1f s: %s new, %s changed, %s unchanged. The store holds %s.\n",
		Count(h.Read, "page"), h.Seconds, number(h.New), number(h.Changed), number(h.Unchanged), Count(h.Stored, "page"))
	if again := h.Tagged - h.New - h.Changed; again > 0 {
		text += fmt.Sprintf("Tagged %s again, as the model has changed.\n", Count(again, "page"))
	}
	var skipped []string
	for _, reason := range slices.Sorted(maps.Keys(h.Skipped)) {
		skipped = append(skipped, fmt.Sprintf("%s (%s)", reason, number(h.Skipped[reason])))
	}
	if len(skipped) > 0 {
		text += "Links skipped: " + strings.Join(skipped, ", ") + ".\n"
	}
	return Safe(text)
}

// Relation describes a table and, where its seeds led nowhere, why.
func Relation(s snowball.Summary) string {
	used := 0
	for _, p := range s.Patterns {
		used += min(p.Facts, 1)
	}
	var out strings.Builder
	fmt.Fprintf(&out, "%s: %s (%s new) from %s and %s", s.Relation, Count(s.Rows, "fact"), humanize.Comma(int64(s.Added)),
		Count(len(s.Seeds), "seed"), Count(used, "pattern"))
	if s.Doubtful > 0 {
		fmt.Fprintf(&out, "; %s more below confidence %.1f", humanize.Comma(int64(s.Doubtful)), snowball.MinConfidence)
	}
	out.WriteString(".\n")

	problems := slices.DeleteFunc(slices.Clone(s.Seeds), func(seed snowball.SeedReport) bool { return seed.Problem == "" })
	for _, seed := range problems[:min(len(problems), maxSeedProblems)] {
		fmt.Fprintf(&out, "  seed [%s, %s], line %d: %s\n", seed.Subject, seed.Object, seed.Line, seed.Problem)
	}
	if more := len(problems) - maxSeedProblems; more > 0 {
		fmt.Fprintf(&out, "  and %s more; 'harvest status --json' lists all\n", Count(more, "seed"))
	}
	if s.Rows <= len(s.Seeds) {
		fmt.Fprintf(&out, "  Nothing was found beyond the seeds: %s\n", whyNothing(s))
	}
	return Safe(out.String())
}

func whyNothing(s snowball.Summary) string {
	switch {
	case s.Doubtful > 0:
		return "the patterns are too weak. Add seeds, or look at the doubtful facts with 'harvest export --min-confidence 0'."
	case !s.SeedsOccur():
		return "no seed occurs in the text. Choose seeds that these pages state, or add \"phrases\"."
	case len(s.Patterns) == 0:
		return "no two seeds are stated in the same way. Add seeds, or \"phrases\"."
	}
	return "the seeds' wordings occur with no other names. Add sources, or seeds that are stated in other ways."
}
