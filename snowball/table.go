package snowball

import (
	"iter"
	"slices"
	"time"
)

// The JSON names in this file are part of the store's format.

// Table is what one harvest found for one relation.
type Table struct {
	Summary
	// Facts are ordered by subject and then object. They include doubtful ones, which an export leaves out.
	Facts []Fact `json:"-"`
	// History has the changes to the rows since the first harvest, the oldest first.
	History []Change `json:"-"`
	// Traces tell of the names that have no fact. It may be nil. Those of a new table hold on to all of its input.
	Traces iter.Seq[Trace] `json:"-"`
}

// Summary is all of a table but its facts.
type Summary struct {
	Relation    string    `json:"relation"`
	SubjectType string    `json:"subject_type"`
	ObjectType  string    `json:"object_type"`
	Columns     [2]string `json:"columns"`
	// Many says that a subject may have several objects.
	Many bool `json:"many,omitempty"`
	// Rows counts the facts that reach MinConfidence, and Doubtful the rest.
	Rows     int `json:"rows"`
	Doubtful int `json:"doubtful"`
	// Added, Moved and Withdrawn count the changes to the rows since the harvest before.
	Added     int `json:"added"`
	Moved     int `json:"moved,omitempty"`
	Withdrawn int `json:"withdrawn,omitempty"`
	Rounds    int `json:"rounds"`
	// Strayed says that the loop was stopped early, because its patterns had begun to contradict the seeds.
	Strayed   bool         `json:"strayed,omitempty"`
	Harvested time.Time    `json:"harvested"`
	Seeds     []SeedReport `json:"seeds"`
	// Heard stands for the verdicts that the table heeds.
	Heard string `json:"heard,omitempty"`
	// Taught is the number of the last verdict that its harvest learned from.
	Taught int `json:"taught,omitempty"`
	// Traced says that the table has its Traces.
	Traced bool `json:"traced,omitempty"`
	// Patterns are ordered from the best to the worst.
	Patterns []Pattern `json:"patterns"`
	// Prospects are for the queue to ask about.
	Prospects []Prospect `json:"prospects,omitempty"`
}

// Origin says where a fact came from.
type Origin string

// The origins of a fact.
const (
	Seed      Origin = "seed"
	Harvested Origin = "harvested"
	Reviewed  Origin = "reviewed"
)

// Fact is one row of a table.
type Fact struct {
	// ID identifies the subject from one harvest to the next.
	ID         string   `json:"id"`
	Subject    string   `json:"subject"`
	Object     string   `json:"object"`
	Region     string   `json:"region,omitempty"`
	Country    string   `json:"country,omitempty"`
	Aliases    []string `json:"aliases,omitempty"`
	Confidence float64  `json:"confidence"`
	Origin     Origin   `json:"origin"`
	// Unreviewed is the confidence that the text alone gives a reviewed fact.
	Unreviewed float64 `json:"unreviewed,omitempty"`
	// Joined are the aliases that a shared place made one with the subject, and Ruled those that the user did.
	Joined []string `json:"joined,omitempty"`
	Ruled  []string `json:"ruled,omitempty"`
	// SubjectKey and ObjectKey are the same for all spellings of the two names.
	SubjectKey string    `json:"subject_key"`
	ObjectKey  string    `json:"object_key"`
	FirstSeen  time.Time `json:"first_seen"`
	// Evidence is ordered from the strongest to the weakest. Only a seed or a reviewed fact may have none.
	Evidence []Evidence `json:"evidence,omitempty"`
	// Rivals are the other objects that the text gives a subject which has but one, from the likeliest down.
	Rivals []Rival `json:"rivals,omitempty"`
}

// Rival is an object that lost to a fact's own.
type Rival struct {
	Object     string  `json:"object"`
	Region     string  `json:"region,omitempty"`
	Country    string  `json:"country,omitempty"`
	Confidence float64 `json:"confidence"`
	// Outdated says that it lost to newer pages, and not to better ones.
	Outdated bool `json:"outdated,omitempty"`
	// Evidence is its strongest.
	Evidence Evidence `json:"evidence"`
}

// Evidence is a sentence, on one page, that supports a fact.
type Evidence struct {
	Source
	Sentence string `json:"sentence"`
	// Antecedents are the page's other sentences that tell who "it" or a short name is.
	Antecedents []string `json:"antecedents,omitempty"`
	SubjectText string   `json:"subject_text"`
	ObjectText  string   `json:"object_text"`
	Pattern     string   `json:"pattern"`
}

// Source is the page that some text comes from.
type Source struct {
	URL       string    `json:"url"`
	Published time.Time `json:"published,omitzero"`
	// FirstSeen is when the page was first crawled.
	FirstSeen time.Time `json:"-"`
	LastSeen  time.Time `json:"last_seen"`
	// Retained says that the page no longer has the text.
	Retained bool `json:"retained,omitempty"`
}

// Pattern describes a centroid to a person.
type Pattern struct {
	Wording    string  `json:"wording"`
	Confidence float64 `json:"confidence"`
	// Positive and Negative count the known subjects to which it gives the right object, and another.
	Positive int `json:"positive"`
	Negative int `json:"negative"`
	// Facts counts the rows that it is evidence for.
	Facts   int    `json:"facts"`
	Example string `json:"example"`
	// Like is the wording of the proved pattern that it is akin to, if any.
	Like string `json:"like,omitempty"`
	// Seeds are some of the seeds and accepted facts that it matches.
	Seeds []string `json:"seeds,omitempty"`
	// Meant is the chance that the wording states the relation at all.
	Meant float64 `json:"meant"`
	// Phrased says that the seed file has it, and Trusted that a verdict vouches for it.
	Phrased bool `json:"phrased,omitempty"`
	Trusted bool `json:"trusted,omitempty"`
}

// Sources counts the pages among the evidence.
func (f *Fact) Sources() int {
	if len(f.Evidence) < 2 {
		return len(f.Evidence)
	}
	urls := map[string]bool{}
	for _, e := range f.Evidence {
		urls[e.URL] = true
	}
	return len(urls)
}

// Dates are the newest publication date among the evidence, and when any of it was last read.
func (f *Fact) Dates() (asOf, lastSeen time.Time) {
	for _, e := range f.Evidence {
		if e.Published.After(asOf) {
			asOf = e.Published
		}
		if e.LastSeen.After(lastSeen) {
			lastSeen = e.LastSeen
		}
	}
	return asOf, lastSeen
}

// SeedsOccur reports whether some sentence holds both names of a seed.
func (s *Summary) SeedsOccur() bool {
	return slices.ContainsFunc(s.Seeds, func(seed SeedReport) bool { return seed.Sentences > 0 })
}
