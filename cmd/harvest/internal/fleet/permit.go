package fleet

import (
	"time"

	"example.com/harvest/crawler/fetch"
	"example.com/harvest/crawler/task"
)

// A crawl paces a host by having one request for it at a time. But a queue may hand one request to several workers,
// or to one when it is no longer wanted. So a worker applies for a permit just before it asks the host.
// The permit also carries the user's credentials, which keeps them out of the stream.

type application struct {
	Call string
	// Holder is new for each delivery.
	Holder string
}

// ruling is "go ahead" if Granted, "apply again" if there is a Wait, and else "drop it".
type ruling struct {
	Granted bool
	Wait    time.Duration
	Trust   fetch.Trust
}

// permit is the right to make one request.
type permit struct {
	task.Terms
	// lease is how long a holder that says nothing may still be at the host.
	lease time.Duration

	holder  string
	granted time.Time
	// free is when the host is rested from a holder that was given up on.
	free time.Time
}

// lastVisit is the latest that a holder, which is silent now, can have left the host.
func (p *permit) lastVisit(now time.Time) time.Time {
	if end := p.granted.Add(p.lease); end.After(now) {
		return end
	}
	return now
}

// wait gives up on the holder, if there is one, and returns how long it is until another may go.
func (p *permit) wait(now time.Time) time.Duration {
	if p.holder == "" {
		return 0
	}
	if p.free.IsZero() {
		p.free = p.lastVisit(now).Add(p.Pause)
	}
	return p.free.Sub(now)
}

func (p *permit) apply(holder string, now time.Time) ruling {
	if holder != p.holder {
		if wait := p.wait(now); wait > 0 {
			return ruling{Wait: wait}
		}
	}
	p.holder, p.granted, p.free = holder, now, time.Time{}
	return ruling{Granted: true, Trust: p.Trust}
}

// ended is when the host was last asked, given that a holder's request ended at some time. A later one may still be there.
func (p *permit) ended(holder string, at, now time.Time) time.Time {
	if holder == p.holder && holder != "" {
		return at
	}
	return p.lastVisit(now)
}
