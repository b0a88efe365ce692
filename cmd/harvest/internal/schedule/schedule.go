// Package schedule runs a job at the times of a cron schedule, never two at once.
package schedule

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"
	_ "time/tzdata" // so that CRON_TZ works on a machine with no zone files

	"github.com/robfig/cron/v3"
)

// Parse reads crontab syntax, a name such as "@daily", or "@every 6h". It refuses a schedule that never comes due.
func Parse(spec string) (cron.Schedule, error) {
	schedule, err := parse(strings.Fields(spec))
	if err != nil {
		return nil, fmt.Errorf("the schedule %q will not do: %w; write one such as \"30 6 * * *\", \"@daily\" or \"@every 6h\"", spec, err)
	}
	return schedule, nil
}

func parse(fields []string) (cron.Schedule, error) {
	n := len(fields)
	if n == 1 && strings.Contains(fields[0], "TZ=") { // on which cron would panic
		return nil, errors.New("it has only a time zone")
	}
	if n >= 2 && fields[n-2] == "@every" {
		if pause, err := time.ParseDuration(fields[n-1]); err == nil && pause < time.Second {
			return nil, errors.New("the pause must be a second or more")
		}
	} else if n >= 5 {
		fields[n-1] = sundayAsZero(fields[n-1])
	}
	schedule, err := cron.ParseStandard(strings.Join(fields, " "))
	if err == nil && schedule.Next(time.Now()).IsZero() {
		return nil, errors.New("no such day exists")
	}
	return schedule, err
}

// sundayAsZero rewrites the weekday 7, which crontab accepts and the library does not.
func sundayAsZero(weekdays string) string {
	parts := strings.Split(weekdays, ",")
	for i, part := range parts {
		if part == "7" || part == "7-7" {
			parts[i] = "0"
		} else if first, ok := strings.CutSuffix(part, "-7"); ok {
			parts[i] = first + "-6,0"
		}
	}
	return strings.Join(parts, ",")
}

// Run calls job at each time of the schedule until ctx ends. A time that passes while the job runs is skipped.
// waiting is told each time before the wait for it.
func Run(ctx context.Context, schedule cron.Schedule, waiting func(next time.Time), job func()) {
	for ctx.Err() == nil {
		next := schedule.Next(time.Now())
		waiting(next)
		// Short waits keep to the wall clock across a suspend, which stops a timer.
		for ctx.Err() == nil && time.Now().Before(next.Round(0)) {
			select {
			case <-ctx.Done():
			case <-time.After(min(time.Until(next.Round(0)), time.Minute)):
			}
		}
		if ctx.Err() == nil {
			job()
		}
	}
}
