package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestOnlyWordingsThatAgreeAreParaphrases(t *testing.T) {
	var corpus, out strings.Builder
	for i := range 2 * minAgreeing {
		for _, sentence := range []string{"was founded by Ann Lee.", "was established by Ann Lee.", "was acquired by Bob Ray."} {
			fmt.Fprintf(&corpus, "{\"text\": \"Acme%d Corp. %s\"}\n", i, sentence)
		}
	}
	path := filepath.Join(t.TempDir(), "corpus.jsonl")
	if err := os.WriteFile(path, []byte(corpus.String()), 0o600); err != nil {
		t.Fatal(err)
	}
	if err := train(&out, []string{path}); err != nil {
		t.Fatal(err)
	}
	// 28 of 28 agree, which smoothing makes 29 of 30.
	if want := "ORG\tPER\t0.97\tverb\tfalse\testablished by\tverb\tfalse\tfounded by\n"; out.String() != want {
		t.Errorf("got\n%s", out.String())
	}
}
