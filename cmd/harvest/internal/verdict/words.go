package verdict

import (
	"fmt"
	"strings"

	"example.com/harvest/snowball"
)

// Describe says what a verdict did, as in "accepted Nokia → Espoo". It shows a pattern as the given relation does.
func Describe(v snowball.Verdict, relation *snowball.Summary) string {
	switch v.Kind {
	case snowball.Accept:
		return fmt.Sprintf("accepted %s → %s", v.Subject, v.Object.Name)
	case snowball.Reject:
		return fmt.Sprintf("rejected %s → %s", v.Subject, v.Object.Name)
	case snowball.Correct:
		was := v.Was.Name
		if was == v.Object.Name { // two towns of one name
			was = v.Was.String()
		}
		return fmt.Sprintf("corrected %s from %s to %s", v.Subject, was, v.Object)
	case snowball.Merge:
		return fmt.Sprintf("merged %s into %s", v.Other, v.Subject)
	case snowball.Split:
		return fmt.Sprintf("split %s from %s", v.Other, v.Subject)
	case snowball.Trust:
		return fmt.Sprintf("trusted the pattern “%s”", relation.Wording(v.Pattern))
	}
	return fmt.Sprintf("banned the pattern “%s”", relation.Wording(v.Pattern))
}

// Stopped ends a text with a full stop, unless a name such as "Acme Inc." already has.
func Stopped(text string) string { return strings.TrimSuffix(text, ".") + "." }

// Described is a verdict with its words.
type Described struct {
	snowball.Verdict
	Text string `json:"text"`
}

// DescribeAll never returns nil. It shows each pattern as its own relation does, if that is among those given.
func DescribeAll(verdicts snowball.Verdicts, relations ...snowball.Summary) []Described {
	described := make([]Described, len(verdicts))
	for i, v := range verdicts {
		relation := &snowball.Summary{}
		for r := range relations {
			if relations[r].Relation == v.Relation {
				relation = &relations[r]
			}
		}
		described[i] = Described{v, Describe(v, relation)}
	}
	return described
}

// Lingers is what to say of an undone verdict that a harvest had heard.
const Lingers = "A harvest has learned from it, so the table may show some of its effects until the next one."
