package config

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
)

func load(t *testing.T, folder, text string) (*Config, error) {
	t.Helper()
	path := filepath.Join(folder, DefaultFile)
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return Load(path)
}

func TestSettingsAsPeopleTypeThem(t *testing.T) {
	folder := t.TempDir()
	t.Setenv("HOME", folder)
	const clean = "sources: [pages]\nmax_pages: 5\ndelay: 2s\nscope: path\ntimezone: Asia/Tokyo\nsame: [[3M, NO], [On, 1800]]\n"
	want, err := load(t, folder, clean)
	if err != nil || want.Sources[0] != filepath.Join(folder, "pages") || !reflect.DeepEqual(want.Rulings.Same, [][]string{{"3M", "NO"}, {"On", "1800"}}) {
		t.Fatalf("%+v, %v", want, err)
	}
	for _, typed := range [][2]string{{"sources", "\ufeffSources "}, {"\n", " \r\n\r\n"}, {"[pages]", "~/pages"}, {"max_pages", "Max-Pages"}, {"2s", "2 S"}, {"path", "PATH"}} {
		if got, err := load(t, folder, strings.ReplaceAll(clean, typed[0], typed[1])); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%q: %+v, %v", typed[1], got, err)
		}
	}
}

func FuzzLoad(f *testing.F) {
	f.Add("sources: [a]\ndepth: 2\nhosts: x\ntypes:\n  A: [b]\n  B: {pattern: 'x+'}\nsame: [[a, b]]\ndifferent: [a, c]\n")
	folder := f.TempDir()
	f.Fuzz(func(t *testing.T, text string) {
		if c, err := load(t, folder, text); err != nil && !strings.Contains(err.Error(), DefaultFile+":") || err == nil && (c.Overlay() == nil || len(c.Seeds) == 0) {
			t.Errorf("got %+v, %v", c, err)
		}
	})
}
