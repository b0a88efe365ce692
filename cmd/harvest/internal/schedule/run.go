package schedule

import (
	"context"
	"time"
)

const (
	// glance is the longest wait. Short ones keep to the wall clock across a suspend, which stops a timer.
	glance = time.Minute
	// reset is the step back from which the clock is taken to have been wrong, and not to be repeating itself.
	reset = 3 * time.Hour
)

// Runner keeps a schedule.
type Runner struct {
	*Schedule
	// Kept is the time up to which no run is owed. All times between then and now are made up by one run.
	Kept time.Time
	// Waiting is told each time before the wait for it.
	Waiting func(due time.Time)
	// Job does one run. If it could not begin, it returns false and is tried again in a minute.
	// The times that pass while it runs are skipped.
	Job func(due time.Time) (began bool)

	// clock is time.Now if nil.
	clock func() time.Time
}

// Run keeps the schedule until ctx ends.
func (r *Runner) Run(ctx context.Context) {
	var announced time.Time
	for ctx.Err() == nil {
		now, pause := r.now(), glance
		if r.Kept.Sub(now) > reset {
			r.Kept = now
		}
		if due := r.Next(r.Kept); now.Before(due) {
			if pause = min(pause, due.Sub(now)); !due.Equal(announced) {
				announced = due
				r.Waiting(due)
			}
		} else if r.Job(due) {
			if r.Kept = r.now(); r.Kept.Before(due) {
				r.Kept = due
			}
			continue
		}
		select {
		case <-ctx.Done():
		case <-time.After(pause):
		}
	}
}

func (r *Runner) now() time.Time {
	if r.clock != nil {
		return r.clock()
	}
	return time.Now().Round(0) // the wall clock alone
}
