package storage

import "time"

// Harvest is the account of one harvest.
type Harvest struct {
	Started time.Time `json:"started"`
	Seconds float64   `json:"seconds"`
	// Read is the sum of New, Changed and Unchanged. Tagged also counts stored pages that a new model tagged again.
	Read      int `json:"read"`
	New       int `json:"new"`
	Changed   int `json:"changed"`
	Unchanged int `json:"unchanged"`
	Tagged    int `json:"tagged"`
	// Stored counts all pages in the store afterwards.
	Stored int `json:"stored"`
	// Skipped counts links by the reason that they gave no page.
	Skipped  map[string]int `json:"skipped,omitempty"`
	Failures []string       `json:"failures,omitempty"`
	// Resting counts the known URLs that were not yet due to be checked.
	Resting int `json:"resting,omitempty"`
	// Hosts has the same counts for each host, and for local files together.
	Hosts map[string]HostCounts `json:"hosts,omitempty"`
}

// HostCounts are what became of the URLs of one host.
type HostCounts struct {
	Read    int            `json:"read"`
	Resting int            `json:"resting,omitempty"`
	Skipped map[string]int `json:"skipped,omitempty"`
}

// ReachedNothing reports whether sources failed, and no page was read or known to be resting.
func (h Harvest) ReachedNothing() bool { return len(h.Failures) > 0 && h.Read+h.Resting == 0 }
