package verdict

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/goccy/go-yaml"

	"example.com/harvest/seeds/yamlfile"
	"example.com/harvest/snowball"
)

// written is a verdict as a YAML file has it.
type written struct {
	Verdict  snowball.VerdictKind `yaml:"verdict"`
	Relation quoted               `yaml:"relation,omitempty"`
	Subject  quoted               `yaml:"subject,omitempty"`
	Object   quoted               `yaml:"object,omitempty"`
	Was      quoted               `yaml:"was,omitempty"`
	Other    quoted               `yaml:"other,omitempty"`
	Pattern  quoted               `yaml:"pattern,omitempty"`
	At       time.Time            `yaml:"at"`
}

// quoted is text that no reader of YAML may take for anything else.
type quoted string

func (q quoted) MarshalYAML() ([]byte, error) { return fmt.Appendf(nil, "%q", string(q)), nil }

func write(v snowball.Verdict) written {
	return written{
		v.Kind, quoted(v.Relation), quoted(v.Subject), quoted(v.Object.String()), quoted(v.Was.String()), quoted(v.Other), quoted(v.Pattern), v.At.UTC(),
	}
}

// WriteYAML writes the verdicts in the form that ReadYAML reads.
func WriteYAML(w io.Writer, verdicts snowball.Verdicts) error {
	list := make([]written, len(verdicts))
	for i, v := range verdicts {
		list[i] = write(v)
	}
	return yaml.NewEncoder(w).Encode(list)
}

// ReadYAML reads a file of verdicts on these tables, which need not have the names in it.
func ReadYAML(path string, tables []*snowball.Table) (verdicts snowball.Verdicts, err error) {
	root, err := yamlfile.Read(path)
	if err != nil {
		return nil, err
	}
	if root.Kind != yamlfile.List && root.Kind != yamlfile.Empty {
		return nil, root.Errorf(`expected a list of verdicts such as "- {verdict: reject, subject: Acme, object: Leeds}"`)
	}
	finders := make([]func(...string) *snowball.Table, len(tables))
	for _, item := range root.Items {
		if item.Kind == yamlfile.Empty {
			continue
		}
		text, err := fields(item)
		if err != nil {
			return nil, err
		}
		at, err := pick(tables, text)
		if err != nil {
			return nil, item.Errorf("%w", err)
		}
		if finders[at] == nil {
			finders[at] = tables[at].Index()
		}
		v, err := resolve(text, finders[at](text["subject"], text["other"]))
		if err != nil {
			return nil, item.Errorf("%w", err)
		}
		verdicts = append(verdicts, v)
	}
	return verdicts, nil
}

// used are the keys that each kind of verdict has, beside verdict, relation and at.
var used = map[snowball.VerdictKind][]string{
	snowball.Accept: {"subject", "object"}, snowball.Reject: {"subject", "object"}, snowball.Correct: {"subject", "object", "was"},
	snowball.Merge: {"subject", "other"}, snowball.Split: {"subject", "other"}, snowball.Trust: {"pattern"}, snowball.Ban: {"pattern"},
}

func fields(item *yamlfile.Node) (map[string]string, error) {
	keys := []string{"verdict", "relation", "at", "subject", "object", "was", "other", "pattern"}
	nodes, err := item.Fields(keys...)
	if err != nil {
		return nil, err
	}
	text := map[string]string{}
	for _, key := range keys {
		if text[key], err = nodes[key].Value(""); err != nil {
			return nil, err
		}
	}
	text["verdict"] = strings.ToLower(text["verdict"])
	own := used[snowball.VerdictKind(text["verdict"])]
	if own == nil {
		var kinds []string
		for _, kind := range snowball.VerdictKinds {
			kinds = append(kinds, string(kind))
		}
		return nil, nodes["verdict"].Errorf("the verdict is %q; %s", text["verdict"], yamlfile.Suggest(text["verdict"], kinds))
	}
	for _, key := range keys[3:] {
		if text[key] != "" && !slices.Contains(own, key) {
			return nil, nodes[key].Errorf("%s takes no %s, but only: %s", text["verdict"], key, strings.Join(own, ", "))
		}
	}
	return text, nil
}

// pick returns the place of the table that a verdict is on. Any will do for one on two names.
func pick(tables []*snowball.Table, text map[string]string) (int, error) {
	var names []string
	for _, table := range tables {
		names = append(names, table.Relation)
	}
	name := strings.ToLower(text["relation"])
	if at := slices.Index(names, name); at >= 0 {
		return at, nil
	} else if name == "" && (len(tables) == 1 || text["other"] != "") {
		return 0, nil
	}
	return 0, fmt.Errorf("the relation is %q; %s", text["relation"], yamlfile.Suggest(name, names))
}

func resolve(text map[string]string, table *snowball.Table) (v snowball.Verdict, err error) {
	request := Request{snowball.VerdictKind(text["verdict"]), text["subject"], text["object"], text["was"], text["other"], text["pattern"], true}
	if v, err = request.Resolve(table); err != nil || text["at"] == "" {
		return v, err
	}
	for _, layout := range []string{time.RFC3339, time.DateTime, time.DateOnly} {
		if at, err := time.Parse(layout, text["at"]); err == nil {
			v.At = at.UTC()
			return v, nil
		}
	}
	return v, fmt.Errorf("at is %q; write a day such as 2026-01-31, or leave it out", text["at"])
}

// Lacking returns the verdicts that are not among those had. One that bears no time is the same as any with its words.
func Lacking(verdicts, had snowball.Verdicts) snowball.Verdicts {
	have := map[written]bool{}
	for _, v := range had {
		have[write(v)] = true
		v.At = time.Time{}
		have[write(v)] = true
	}
	return slices.DeleteFunc(slices.Clone(verdicts), func(v snowball.Verdict) bool { return have[write(v)] })
}
