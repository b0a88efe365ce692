package display

import (
	"fmt"
	"io"
	"sync"
	"time"
)

// Progress shows how far a harvest is: one line that is redrawn on a terminal, and else a line now and then.
type Progress struct {
	w        io.Writer
	terminal bool

	mu             sync.Mutex
	started, shown time.Time
	stage          string
}

const eraseLine = "\r\x1b[K"

// NewProgress starts the clock.
func NewProgress(w io.Writer) *Progress {
	return &Progress{w: w, terminal: IsTerminal(w), started: time.Now(), shown: time.Now()}
}

// Show reports the stage and its count of pages. It is safe for concurrent use.
func (p *Progress) Show(stage string, pages int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	const redraw, logEvery = 100 * time.Millisecond, 30 * time.Second
	waited := time.Since(p.shown)
	if p.terminal && waited < redraw && stage == p.stage || !p.terminal && waited < logEvery {
		return
	}
	p.stage, p.shown = stage, time.Now()
	line := fmt.Sprintf("%s: %s, %s", Safe(stage), Count(pages, "page"), time.Since(p.started).Round(time.Second))
	if p.terminal {
		fmt.Fprint(p.w, eraseLine+line)
	} else {
		fmt.Fprintln(p.w, line)
	}
}

// Clear removes the line from a terminal.
func (p *Progress) Clear() {
	if p.terminal {
		fmt.Fprint(p.w, eraseLine)
	}
}
