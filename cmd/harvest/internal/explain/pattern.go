package explain

import (
	"fmt"
	"slices"
	"strings"

	"example.com/harvest/cmd/harvest/internal/display"
	"example.com/harvest/snowball"
)

// Pattern is a pattern and where it came from.
type Pattern struct {
	snowball.Pattern
	Origin string `json:"origin"`
}

// Describe says what a pattern of the relation grew from.
func Describe(relation *snowball.Summary, p snowball.Pattern) Pattern {
	var origins []string
	if p.Trusted {
		origins = append(origins, "your verdict")
	}
	if p.Phrased {
		origins = append(origins, "a phrase in the seed file")
	}
	if len(p.Seeds) > 0 {
		origins = append(origins, seeds(p))
	} else if p.Like != "" {
		likeness := fmt.Sprintf("its likeness to “%s”", p.Like)
		if at := slices.IndexFunc(relation.Patterns, func(kin snowball.Pattern) bool { return kin.Wording == p.Like }); at >= 0 && len(relation.Patterns[at].Seeds) > 0 {
			likeness += ", which grew from " + seeds(relation.Patterns[at])
		}
		origins = append(origins, likeness)
	}
	if len(origins) == 0 && p.Positive > 0 {
		origins = append(origins, display.Count(p.Positive, "fact")+" that other patterns had found")
	} else if len(origins) == 0 {
		origins = append(origins, "a broader pattern")
	}
	return Pattern{p, strings.Join(origins, " and ")}
}

func seeds(p snowball.Pattern) string {
	if len(p.Seeds) == 1 {
		return "the seed " + p.Seeds[0]
	}
	return "the seeds " + strings.Join(p.Seeds, "; ")
}
