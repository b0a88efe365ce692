package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// Go lets the heap double between collections. That is too often for a small harvest, and too much memory for a large one.
const (
	// The headroom is as much as is live, within these bounds, and beyond them never less than leastPercent.
	leastHeadroom, mostHeadroom = 64 << 20, 256 << 20
	leastPercent                = 25
	// mostPercent also bounds the first collections, which come at that percentage of 4 MB.
	mostPercent = 800
)

// paceCollector sets the headroom anew after each collection, unless the user has set one.
func paceCollector() {
	if os.Getenv("GOGC") != "" {
		return
	}
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	debug.SetGCPercent(gcPercent(live[0].Value.Uint64()))
	runtime.AddCleanup(new(*byte), func(struct{}) { paceCollector() }, struct{}{})
}

func gcPercent(live uint64) int {
	headroom := min(max(live, leastHeadroom), mostHeadroom)
	return int(min(max(100*headroom/max(live, 1), leastPercent), mostPercent))
}
