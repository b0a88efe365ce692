package main

import "testing"

func TestHeadroomGrowsMoreSlowlyThanTheHeap(t *testing.T) {
	for megabytes, want := range map[uint64]int{0: 800, 16: 400, 256: 100, 512: 50, 4096: 25} {
		if got := gcPercent(megabytes << 20); got != want {
			t.Errorf("%d MB live: %d%%, want %d%%", megabytes, got, want)
		}
	}
}
