// Package schedule runs a job at the times of a cron schedule, never two at once, and makes up a time that was missed.
package schedule

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"
	_ "time/tzdata" // so that zones work on a machine with no zone files

	"github.com/robfig/cron/v3"
)

// Schedule is a series of times.
type Schedule struct {
	times cron.Schedule
	zone  *time.Location
}

// Parse reads crontab syntax, a name such as "@daily", or "@every 6h". It refuses a schedule that never comes due.
// Its times are in the zone that it starts with ("CRON_TZ=Asia/Tokyo"), or else in the one named, or else local.
func Parse(spec, zone string) (*Schedule, error) {
	fields := strings.Fields(spec)
	if len(fields) > 0 {
		if key, name, _ := strings.Cut(fields[0], "="); strings.EqualFold(key, "CRON_TZ") || strings.EqualFold(key, "TZ") {
			zone, fields = name, fields[1:]
		}
	}
	location, err := time.LoadLocation(cmp.Or(zone, "Local"))
	if err != nil {
		return nil, fmt.Errorf("there is no time zone %q; write one such as Europe/Paris, America/New_York or UTC, with those capitals", zone)
	}
	times, err := parse(strings.Fields(strings.ToLower(strings.Join(fields, " "))))
	if err != nil {
		return nil, fmt.Errorf("the schedule %q will not do: %w; write one such as \"30 6 * * *\", \"@daily\" or \"@every 6h\"", spec, err)
	}
	return &Schedule{times, location}, nil
}

var days = regexp.MustCompile(`^\d{1,4}d$`)

func parse(fields []string) (cron.Schedule, error) {
	if len(fields) == 2 && fields[0] == "@every" {
		pause, err := time.ParseDuration(fields[1])
		if days.MatchString(fields[1]) {
			count, _ := strconv.Atoi(strings.TrimSuffix(fields[1], "d"))
			pause, err = time.Duration(count)*24*time.Hour, nil
		}
		if err == nil && pause < time.Second {
			err = errors.New("the pause must be a second or more")
		}
		return cron.Every(pause), err
	}
	if len(fields) == 5 {
		fields[4] = sundayAsZero(fields[4])
	} else if len(fields) != 1 || !strings.HasPrefix(fields[0], "@") {
		return nil, errors.New("it needs five fields: minute, hour, day, month and weekday")
	}
	times, err := cron.ParseStandard(strings.Join(fields, " "))
	if err == nil && times.Next(time.Now().UTC()).IsZero() {
		return nil, errors.New("no such day exists")
	}
	return times, err
}

var untilSunday = regexp.MustCompile(`^(?:([0-7])-)?7(?:/([1-9]))?$`)

// sundayAsZero rewrites the weekday 7, which crontab accepts and the library does not.
func sundayAsZero(weekdays string) string {
	var listed []string
	for part := range strings.SplitSeq(weekdays, ",") {
		match := untilSunday.FindStringSubmatch(part)
		if match == nil {
			listed = append(listed, part)
			continue
		}
		first, _ := strconv.Atoi(cmp.Or(match[1], "7"))
		step, _ := strconv.Atoi(cmp.Or(match[2], "1"))
		for day := first; day <= 7; day += step {
			listed = append(listed, strconv.Itoa(day%7))
		}
	}
	return strings.Join(listed, ",")
}

// Next is the first time after the one given. A time of day that the clocks skip comes when they change,
// and one that they repeat comes once. A schedule for every hour just goes on.
func (s *Schedule) Next(after time.Time) time.Time {
	const everyHour = 1<<24 - 1
	after = after.In(s.zone)
	if spec, ok := s.times.(*cron.SpecSchedule); !ok {
		return s.times.Next(after)
	} else if spec.Hour&everyHour == everyHour && isWithinADay(spec.Next(after), after) {
		return spec.Next(after)
	}
	for face := s.times.Next(clockFace(after)); !face.IsZero(); face = s.times.Next(face) {
		if next := s.firstShowing(face); next.After(after) {
			return next
		}
	}
	return after.AddDate(5, 0, 0) // the library looks no further, as for 29 February 2104
}

func isWithinADay(next, after time.Time) bool {
	return next.After(after) && next.Sub(after) <= 24*time.Hour
}

// clockFace is the time in UTC, which has no clock changes, that reads the same as t.
func clockFace(t time.Time) time.Time {
	_, offset := t.Zone()
	return t.UTC().Add(time.Duration(offset) * time.Second)
}

// firstShowing is the first moment at which the zone's clocks show that time or a later one.
func (s *Schedule) firstShowing(face time.Time) time.Time {
	// Whatever its offset, the zone shows an earlier time a day before. From there, take each offset in turn.
	for from := face.Add(-24 * time.Hour).In(s.zone); ; {
		moment := from.Add(max(face.Sub(clockFace(from)), 0))
		_, change := from.ZoneBounds()
		if !change.After(from) || moment.Before(change) {
			return moment
		}
		from = change
	}
}
