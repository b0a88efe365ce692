package review

import (
	"cmp"
	"net/http"
	"slices"
	"time"

	"example.com/harvest/crawler/skip"
	"example.com/harvest/snowball"
	"example.com/harvest/storage"
)

// step is the size of the table after a harvest or a verdict.
type step struct {
	At        time.Time `json:"at"`
	Rows      int       `json:"rows"`
	Added     int       `json:"added"`
	Withdrawn int       `json:"withdrawn"`
}

// growth works back through the history from the present size, as an older store's history starts late.
func growth(table *snowball.Table) []step {
	byTime := map[time.Time]step{table.Harvested: {}}
	for i := range table.History {
		c := &table.History[i]
		s := byTime[c.At]
		switch c.Kind {
		case snowball.Added:
			s.Added++
		case snowball.Withdrawn:
			s.Withdrawn++
		}
		byTime[c.At] = s
	}
	var steps []step
	for at, s := range byTime {
		s.At = at
		steps = append(steps, s)
	}
	slices.SortFunc(steps, func(a, b step) int { return a.At.Compare(b.At) })
	rows := table.Rows
	for i := range slices.Backward(steps) {
		steps[i].Rows, rows = rows, rows-steps[i].Added+steps[i].Withdrawn
	}
	return steps
}

const bins = 20

// confidences counts the harvested facts in equal bins from 0 to 1.
func confidences(table *snowball.Table) (counts [bins]int) {
	for i := range table.Facts {
		if f := &table.Facts[i]; f.Origin == snowball.Harvested {
			const nudge = 1e-9 // 0.35 * 20 must not fall short of 7
			counts[min(int(f.Confidence*bins+nudge), bins-1)]++
		}
	}
	return counts
}

// health is what became of one host's URLs in the last harvest.
type health struct {
	Host    string         `json:"host"`
	Read    int            `json:"read"`
	Resting int            `json:"resting"`
	Skipped int            `json:"skipped"`
	Left    int            `json:"left"`
	Failed  int            `json:"failed"`
	Reasons map[string]int `json:"reasons"`
}

var failures = []skip.Reason{
	skip.Dead, skip.Refused, skip.Unreachable, skip.Unparsable, skip.Truncated, skip.SetAside, skip.TooSlow, skip.RedirectLoop, skip.HostFailing,
}

// hosts lists those with the most failures first, and then the largest.
func hosts(counts map[string]storage.HostCounts) []health {
	all := []health{}
	for host, c := range counts {
		h := health{Host: host, Read: c.Read, Resting: c.Resting, Reasons: c.Skipped}
		for reason, count := range c.Skipped {
			switch {
			case slices.Contains(failures, skip.Reason(reason)):
				h.Failed += count
			case skip.Reason(reason).Postpones():
				h.Left += count
			default:
				h.Skipped += count
			}
		}
		all = append(all, h)
	}
	slices.SortFunc(all, func(a, b health) int {
		return cmp.Or(b.Failed-a.Failed, b.Read+b.Resting-a.Read-a.Resting, cmp.Compare(a.Host, b.Host))
	})
	return all
}

func (*api) plots(m moment, _ *http.Request) (any, error) {
	return object{"growth": growth(m.Table), "confidences": confidences(m.Table), "hosts": hosts(m.catalog.Last.Hosts), "failures": m.catalog.Last.Failures}, nil
}
