package schedule

import (
	"context"
	"math/rand/v2"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func mustParse(t *testing.T, spec, zone string) *Schedule {
	t.Helper()
	schedule, err := Parse(spec, zone)
	if err != nil {
		t.Fatal(err)
	}
	return schedule
}

func TestParse(t *testing.T) {
	thursday := time.Date(2026, 1, 1, 12, 0, 0, 0, time.UTC)
	for spec, want := range map[string]string{
		"30 6 * * *": "Fri 06:30", " @Daily ": "Fri 00:00", "@every 6h": "Thu 18:00", "@every 2d": "Sat 12:00", "0 0 * * 7": "Sun 00:00",
		"0 0 * * 6-7": "Sat 00:00", "0 0 * * 1-7/3": "Sun 00:00", "0 0 * * MON": "Mon 00:00", "*/20 * * * *": "Thu 12:20", "0 * * * 1": "Mon 00:00",
		"CRON_TZ=Asia/Tokyo 0 9 * * *": "Fri 00:00", "TZ=Asia/Kolkata @hourly": "Thu 12:30", "0 0 29 2 *": "Tue 00:00",
	} {
		if got := mustParse(t, spec, "UTC").Next(thursday).UTC().Format("Mon 15:04"); got != want {
			t.Errorf("%q comes due %s, want %s", spec, got, want)
		}
	}
	for _, spec := range []string{"", "daily", "0 0 30 2 *", "CRON_TZ=UTC", "@every -1h", "@every 0s", "@every", "61 * * * *", "@reboot", "0 0 * * * *", "TZ=Mars @daily"} {
		if _, err := Parse(spec, ""); err == nil || !strings.Contains(err.Error(), "write one such as") {
			t.Errorf("%q: %v", spec, err)
		}
	}
}

// trial keeps a schedule on a fake clock.
type trial struct {
	spec, zone, from string
	lasts, downtime  time.Duration
	// jump is added to the clock 90 minutes in.
	jump time.Duration
	// takes is how long the job runs, and refusals how often it cannot begin.
	takes    time.Duration
	refusals int
}

func (c trial) runs(t *testing.T) string {
	t.Helper()
	var runs []string
	schedule := mustParse(t, c.spec, c.zone)
	from, err := time.ParseInLocation("2006-01-02 15:04", c.from, schedule.zone)
	if err != nil {
		t.Fatal(err)
	}
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithTimeout(t.Context(), c.lasts)
		defer cancel()
		start := time.Now()
		runner := Runner{Schedule: schedule, Kept: from.Add(-c.downtime), Waiting: func(time.Time) {}}
		runner.clock = func() time.Time {
			if time.Since(start) >= 90*time.Minute {
				return from.Add(time.Since(start) + c.jump)
			}
			return from.Add(time.Since(start))
		}
		runner.Job = func(time.Time) bool {
			if c.refusals--; c.refusals >= 0 {
				return false
			}
			runs = append(runs, runner.now().Format("2 15:04 MST"))
			time.Sleep(c.takes)
			return true
		}
		runner.Run(ctx)
	})
	return strings.Join(runs, ", ")
}

func TestRuns(t *testing.T) {
	const day, newYork = 24 * time.Hour, "America/New_York"
	for name, c := range map[string]struct {
		trial
		want string
	}{
		"clocks go forward":       {trial{spec: "30 2 * * *", zone: newYork, from: "2026-03-07 00:00", lasts: 3 * day}, "7 02:30 EST, 8 03:00 EDT, 9 02:30 EDT"},
		"two times in the gap":    {trial{spec: "15,45 2 * * *", zone: newYork, from: "2026-03-08 00:00", lasts: day}, "8 03:00 EDT"},
		"midnight is skipped":     {trial{spec: "@daily", zone: "America/Havana", from: "2026-03-07 12:00", lasts: 2 * day}, "8 01:00 CDT, 9 00:00 CDT"},
		"clocks go back":          {trial{spec: "30 1 * * *", zone: newYork, from: "2026-10-31 00:00", lasts: 3 * day}, "31 01:30 EDT, 1 01:30 EDT, 2 01:30 EST"},
		"hourly as they go back":  {trial{spec: "@hourly", zone: newYork, from: "2026-11-01 00:30", lasts: 3 * time.Hour}, "1 01:00 EDT, 1 01:00 EST, 1 02:00 EST"},
		"no overlap":              {trial{spec: "@hourly", zone: "UTC", from: "2026-01-01 00:00", lasts: 330 * time.Minute, takes: 90 * time.Minute}, "1 01:00 UTC, 1 03:00 UTC, 1 05:00 UTC"},
		"a week down":             {trial{spec: "0 6 * * *", zone: "UTC", from: "2026-01-10 12:00", lasts: day, downtime: 7 * day}, "10 12:00 UTC, 11 06:00 UTC"},
		"down between two times":  {trial{spec: "0 6 * * *", zone: "UTC", from: "2026-01-10 12:00", lasts: day, downtime: time.Hour}, "11 06:00 UTC"},
		"a pause outlives a stop": {trial{spec: "@every 24h", zone: "UTC", from: "2026-01-10 12:00", lasts: day, downtime: 20 * time.Hour}, "10 16:00 UTC"},
		"three days suspended":    {trial{spec: "0 6 * * *", zone: "UTC", from: "2026-01-10 12:00", lasts: day, jump: 3 * day}, "13 13:30 UTC, 14 06:00 UTC"},
		"set back an hour":        {trial{spec: "0 13 * * *", zone: "UTC", from: "2026-01-10 12:00", lasts: day, jump: -time.Hour}, "10 13:00 UTC"},
		"set back a year":         {trial{spec: "0 6 * * *", zone: "UTC", from: "2026-01-10 12:00", lasts: day, jump: -365 * day}, "11 06:00 UTC"},
		"the store is busy":       {trial{spec: "0 6 * * *", zone: "UTC", from: "2026-01-10 00:00", lasts: day, refusals: 5}, "10 06:05 UTC"},
	} {
		if got := c.runs(t); got != c.want {
			t.Errorf("%s: ran at %s", name, got)
		}
	}
}

func TestADailyTimeComesOnceEveryDayOfAYear(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for zone := range strings.FieldsSeq("America/New_York Europe/Berlin America/Santiago Australia/Lord_Howe Africa/Cairo Asia/Kathmandu") {
		for hour := range 4 {
			spec := time.Date(0, 1, 1, hour, random.IntN(60), 0, 0, time.UTC).Format("4 15 * * *")
			schedule := mustParse(t, spec, zone)
			at := time.Date(2025, 12, 31, 12, 0, 0, 0, schedule.zone)
			for day := 1; day <= 365; day++ {
				if at = schedule.Next(at); at.YearDay() != day {
					t.Fatalf("%q in %s: run %d is at %s", spec, zone, day, at)
				}
			}
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, spec := range []string{"CRON_TZ=America/Santiago */5 0-3 1,15 jan-sep 5-7/2", "@every 1d", "@weekly", "0 * 6 9 *"} {
		f.Add(spec, uint32(0))
	}
	f.Fuzz(func(t *testing.T, spec string, seconds uint32) {
		now := time.Unix(1_750_000_000+int64(seconds%1e9), 0)
		if schedule, err := Parse(spec, "Europe/Berlin"); err == nil && !schedule.Next(now).After(now) {
			t.Errorf("%q comes due at %s, which is not after %s", spec, schedule.Next(now), now)
		}
	})
}
