package display

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"

	"example.com/harvest/crawler/skip"
	"example.com/harvest/snowball"
	"example.com/harvest/storage"
)

// maxSeedProblems keeps the summary of a long seed file short.
const maxSeedProblems = 10

// Harvest describes what a harvest read.
func Harvest(h storage.Harvest) string {
	text := fmt.Sprintf("Read %s in %.1f s: %s new, %s changed, %s unchanged. The store holds %s.\n",
		Count(h.Read, "page"), h.Seconds, number(h.New), number(h.Changed), number(h.Unchanged), Count(h.Stored, "page"))
	if again := h.Tagged - h.New - h.Changed; again > 0 {
		text += fmt.Sprintf("Tagged %s again, as the model has changed.\n", Count(again, "page"))
	}
	skipped, left := reasons(h.Skipped)
	if len(skipped) > 0 {
		text += "Skipped: " + strings.Join(skipped, ", ") + ".\n"
	}
	if len(left) > 0 {
		text += "Left for a later harvest: " + strings.Join(left, ", ") + ".\n"
	}
	if h.Resting > 0 {
		text += fmt.Sprintf("Not due for a check: %s; --recheck checks all.\n", Count(h.Resting, "page"))
	}
	return Safe(text)
}

// reasons lists the counts of URLs that were skipped, and of those that were only put off.
func reasons(counts map[string]int) (skipped, left []string) {
	for _, reason := range slices.Sorted(maps.Keys(counts)) {
		if text := fmt.Sprintf("%s (%s)", reason, number(counts[reason])); skip.Reason(reason).Postpones() {
			left = append(left, text)
		} else {
			skipped = append(skipped, text)
		}
	}
	return skipped, left
}

func number(n int) string { return humanize.Comma(int64(n)) }

// Hosts writes what became of each host's URLs, for the hosts with the most.
func Hosts(w io.Writer, hosts map[string]storage.HostCounts) error {
	const most = 30
	size := func(host string) int {
		size := hosts[host].Read + hosts[host].Resting
		for _, count := range hosts[host].Skipped {
			size += count
		}
		return size
	}
	names := slices.SortedFunc(maps.Keys(hosts), func(a, b string) int { return cmp.Or(cmp.Compare(size(b), size(a)), cmp.Compare(a, b)) })
	rows := [][]string{{"HOST", "READ", "NOT DUE", "SKIPPED OR LEFT"}}
	for _, name := range names[:min(len(names), most)] {
		skipped, left := reasons(hosts[name].Skipped)
		rows = append(rows, []string{name, number(hosts[name].Read), number(hosts[name].Resting), cmp.Or(strings.Join(append(skipped, left...), ", "), "-")})
	}
	err := Table(w, rows)
	if err == nil && len(names) > most {
		_, err = fmt.Fprintf(w, "and %s more; 'harvest status --json' lists all\n", Count(len(names)-most, "host"))
	}
	return err
}

// Relation describes a table and, where its seeds led nowhere, why.
func Relation(s snowball.Summary) string {
	used := 0
	for _, p := range s.Patterns {
		used += min(p.Facts, 1)
	}
	var out strings.Builder
	changes := number(s.Added) + " new"
	if s.Moved > 0 {
		changes += ", " + number(s.Moved) + " moved"
	}
	if s.Withdrawn > 0 {
		changes += ", " + number(s.Withdrawn) + " withdrawn"
	}
	fmt.Fprintf(&out, "%s: %s (%s) from %s and %s", s.Relation, Count(s.Rows, "fact"), changes, Count(len(s.Seeds), "seed"), Count(used, "pattern"))
	if s.Doubtful > 0 {
		fmt.Fprintf(&out, "; %s more below confidence %.1f", humanize.Comma(int64(s.Doubtful)), snowball.MinConfidence)
	}
	out.WriteString(".\n")
	if s.Strayed {
		out.WriteString("  the loop stopped early, as its patterns had begun to contradict the seeds\n")
	}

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
