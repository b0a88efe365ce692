package main

import (
	"testing"
	"time"
)

var noon = time.Date(2026, 3, 10, 12, 0, 0, 0, time.UTC)

func TestParseSince(t *testing.T) {
	for text, want := range map[string]string{
		"2026-01-31": "2026-01-31 00:00:00", " 2026-1-2": "2026-01-02 00:00:00", "2026-01-31T08:00:00+02:00": "2026-01-31 06:00:00", "2026-01-31 08:15": "2026-01-31 08:15:00",
		"7D": "2026-03-03 12:00:00", "1w": "2026-03-03 12:00:00", "12h": "2026-03-10 00:00:00", "All": "0001-01-01 00:00:00", "01/02/2026": "", "-1d": "",
	} {
		if got, err := parseSince(text, noon); (err != nil) != (want == "") || err == nil && got.UTC().Format(time.DateTime) != want {
			t.Errorf("%q: %s, %v", text, got, err)
		}
	}
}

func FuzzParseSince(f *testing.F) {
	f.Add("99999w")
	f.Fuzz(func(t *testing.T, text string) {
		if since, err := parseSince(text, noon); age.MatchString(text) && (err != nil || since.After(noon)) {
			t.Errorf("%q: %s, %v", text, since, err)
		}
	})
}
