package fleet

import (
	"fmt"
	"maps"
	"os"
	"sync"
	"time"

	"example.com/harvest/crawler/page"
	"example.com/harvest/storage"
)

// hello and welcome are in JSON and must stay as they are, so that any two versions can tell that they differ.
type hello struct {
	// Worker is empty when another coordinator asks whether the queue is free.
	Worker  string `json:"worker"`
	Version string `json:"version"`
	Leaving bool   `json:"leaving,omitempty"`
}

type welcome struct {
	Coordinator string `json:"coordinator"`
	Version     string `json:"version"`
	// Harvest is empty for a worker that is refused.
	Harvest        string        `json:"harvest,omitempty"`
	RedeliverAfter time.Duration `json:"redeliver_after,omitempty"`
}

// version is equal for processes that make the same bytes of a page.
func version(model string) string {
	return fmt.Sprintf("model %s, store format %d, extractor %d, protocol %d", model, storage.Format, page.Extractor, protocol)
}

// processName tells people which process is meant.
func processName() string {
	machine, _ := os.Hostname()
	return fmt.Sprintf("%s/%d", machine, os.Getpid())
}

// roster is the workers that a coordinator has heard from lately.
type roster struct {
	welcome
	notify Notify

	mu    sync.Mutex
	heard map[string]time.Time
}

func (r *roster) greet(h hello) welcome {
	if h.Version != r.Version {
		if h.Worker != "" {
			r.notify(true, fmt.Sprintf("Refused the worker %s, which has %s, and not %s.", h.Worker, h.Version, r.Version))
		}
		return welcome{Coordinator: r.Coordinator, Version: r.Version}
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	_, known := r.heard[h.Worker]
	if r.heard[h.Worker] = time.Now(); h.Leaving {
		delete(r.heard, h.Worker)
		r.notify(false, fmt.Sprintf("The worker %s left.", h.Worker))
	} else if !known {
		r.notify(false, fmt.Sprintf("The worker %s joined.", h.Worker))
	}
	return r.welcome
}

// isEmpty strikes off the workers that have fallen silent, and reports whether none is left.
func (r *roster) isEmpty() bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	maps.DeleteFunc(r.heard, func(worker string, heard time.Time) bool {
		silent := time.Since(heard) > r.RedeliverAfter+2*beat
		if silent {
			r.notify(false, fmt.Sprintf("The worker %s is silent, so its tasks go to others.", worker))
		}
		return silent
	})
	return len(r.heard) == 0
}
