package crawler

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/harvest/crawler/frontier"
)

func TestPiecesThatAreKeptAreNotReadAgain(t *testing.T) {
	path, kept := filepath.Join(t.TempDir(), "pages.jsonl"), map[uint64]Kept{}
	options := Defaults
	options.Known = func(sum uint64) (Kept, bool) { page, ok := kept[sum]; return page, ok }
	const a, b, otherA, bare = `{"url": "a", "text": "One."}`, `{"url": "b", "text": "Two."}`, `{"url": "a", "text": "Three."}`, `{"text": "Four."}`
	for _, step := range []struct {
		lines []string
		want  string
	}{
		{[]string{a, b, bare}, "a/0 One.; b/0 Two.; #3/0 Four.; "},
		{[]string{a, b, bare}, "a/0 ; b/0 ; #3/0 ; "},
		{[]string{otherA, a, b, bare}, "a/0 Three.; a/1 One.; b/0 ; #4/0 Four.; "},
	} {
		if err := os.WriteFile(path, []byte(strings.Join(step.lines, "\n")), 0o644); err != nil {
			t.Fatal(err)
		}
		got, read := "", map[uint64]Kept{}
		_, err := Resume(t.Context(), &frontier.InMemory{}, []string{path}, options, func(d Delivery) error {
			if got += fmt.Sprintf("%s/%d %s; ", d.URL[max(0, strings.Index(d.URL, "#")):], d.Part, d.Text()); !d.Unchanged {
				read[d.Print] = Kept{d.URL, d.Part}
			}
			return nil
		})
		if maps.Copy(kept, read); err != nil || got != step.want {
			t.Errorf("got %q, %v; want %q", got, err, step.want)
		}
	}
}
