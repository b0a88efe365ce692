package fleet

import (
	"math/rand/v2"
	"strconv"
	"testing"
	"time"

	"example.com/harvest/crawler/task"
)

// However a request is redelivered, and whichever worker's answer is taken, the host has its pause after each try.
func TestRedeliveryNeverShortensAPause(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	upTo := func(d time.Duration) time.Duration { return time.Duration(random.Int64N(int64(d))) }
	regranted := 0
	for range 2000 {
		p, now := &permit{Terms: task.Terms{Pause: upTo(time.Minute)}, lease: 30 * time.Second}, time.Unix(0, 0)
		ends, last := map[string]time.Time{}, time.Time{}
		for range 1 + random.IntN(12) {
			now = now.Add(upTo(40 * time.Second))
			holder := strconv.Itoa(random.IntN(4))
			if _, done := ends[holder]; done || !p.apply(holder, now).Granted {
				continue
			}
			if now.Sub(last) < p.Pause {
				t.Fatalf("a try begins %s after another, and not %s", now.Sub(last), p.Pause)
			}
			last = now.Add(upTo(p.lease))
			ends[holder] = last
		}
		regranted += len(ends) - 1
		for holder, end := range ends {
			if got := p.ended(holder, end, now); got.Before(last) {
				t.Fatalf("the next request counts from %s before the host was left", last.Sub(got))
			}
		}
	}
	if regranted < 1000 {
		t.Errorf("only %d requests were tried again", regranted)
	}
}

func TestPermitOnPaper(t *testing.T) {
	p, start := &permit{Terms: task.Terms{Pause: 5 * time.Second}, lease: 30 * time.Second}, time.Unix(0, 0)
	for _, step := range []struct {
		holder   string
		at, wait time.Duration
	}{{"a", 0, 0}, {"a", 1, 0}, {"b", 10, 26}, {"c", 35, 1}, {"b", 36, 0}, {"c", 100, 5}, {"c", 105, 0}} {
		if got := p.apply(step.holder, start.Add(step.at*time.Second)); got.Wait != step.wait*time.Second || got.Granted != (step.wait == 0) {
			t.Errorf("%+v: %+v", step, got)
		}
	}
}
