package schedule

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func TestParse(t *testing.T) {
	thursday := time.Date(2026, 1, 1, 12, 0, 0, 0, time.UTC)
	for spec, want := range map[string]string{
		"30 6 * * *": "Fri 06:30", " @daily ": "Fri 00:00", "@every 6h": "Thu 18:00", "0 0 * * 7": "Sun 00:00", "0 0 * * 6-7": "Sat 00:00",
		"CRON_TZ=Asia/Tokyo 0 9 * * *": "Fri 00:00",
	} {
		schedule, err := Parse(spec)
		if err != nil {
			t.Fatal(err)
		}
		if got := schedule.Next(thursday).UTC().Format("Mon 15:04"); got != want {
			t.Errorf("%q comes due %s, want %s", spec, got, want)
		}
	}
	for _, spec := range []string{"", "daily", "0 0 30 2 *", "CRON_TZ=UTC", "@every -1h", "@every 0s", "61 * * * *"} {
		if _, err := Parse(spec); err == nil || !strings.Contains(err.Error(), "write one such as") {
			t.Errorf("%q: %v", spec, err)
		}
	}
}

func TestRunsNeverOverlap(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		schedule, _ := Parse("CRON_TZ=UTC 0 * * * *")
		ctx, cancel := context.WithTimeout(t.Context(), 330*time.Minute)
		defer cancel()
		var hours []int
		Run(ctx, schedule, func(time.Time) {}, func() {
			hours = append(hours, time.Now().UTC().Hour())
			time.Sleep(90 * time.Minute)
		})
		if fmt.Sprint(hours) != "[1 3 5]" {
			t.Errorf("ran at %v", hours)
		}
	})
}
