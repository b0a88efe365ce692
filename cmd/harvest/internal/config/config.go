// Package config reads harvest.yaml.
package config

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"example.com/harvest/cmd/harvest/internal/fleet"
	"example.com/harvest/coref"
	"example.com/harvest/crawler"
	"example.com/harvest/crawler/frontier"
	"example.com/harvest/seeds"
	"example.com/harvest/seeds/yamlfile"
	"example.com/harvest/tagger"
)

// The files that are looked for when none is named.
const (
	DefaultFile  = "harvest.yaml"
	DefaultSeeds = "seeds.yaml"
	DefaultStore = ".harvest"
)

// Config is the settings of a harvest. Its paths are ready to open.
type Config struct {
	Store    string
	Seeds    []string
	Sources  []string
	CSV      string
	Model    string // empty for the built-in one
	Schedule string
	TimeZone string // of the schedule; empty for local time
	Listen   string // where the daemon serves metrics, if anywhere
	Crawl    crawler.Options
	Fleet    fleet.Settings
	Types    []Type
	Rulings  coref.Rulings
}

// Type is the names and patterns that the user gives for a type.
type Type struct {
	Name     tagger.Type
	Names    []string
	Patterns []*regexp.Regexp
}

// Overlay returns a new overlay that holds the user's types.
func (c *Config) Overlay() *tagger.Overlay {
	overlay := &tagger.Overlay{}
	for _, typ := range c.Types {
		for _, name := range typ.Names {
			overlay.AddName(typ.Name, name)
		}
		for _, pattern := range typ.Patterns {
			overlay.AddPattern(typ.Name, pattern)
		}
	}
	return overlay
}

// Load reads the file at path. With no path it reads DefaultFile, if there is one.
func Load(path string) (*Config, error) {
	optional := path == ""
	if optional {
		path = DefaultFile
	}
	root, err := yamlfile.Read(path)
	if optional && errors.Is(err, fs.ErrNotExist) {
		root = &yamlfile.Node{}
	} else if err != nil {
		return nil, err
	}
	fields, err := root.Fields("sources", "seeds", "store", "csv", "schedule", "timezone", "listen", "depth", "max_pages", "max_time",
		"delay", "scope", "hosts", "include", "exclude", "nats", "queue", "redeliver_after", "model", "types", "same", "different")
	if err != nil {
		return nil, err
	}
	r := reader{folder: filepath.Dir(path)}
	c := &Config{
		Store: r.path(r.text(fields["store"], DefaultStore)), CSV: r.path(r.text(fields["csv"], "")), Model: r.path(r.text(fields["model"], "")),
		Schedule: r.text(fields["schedule"], ""), TimeZone: r.text(fields["timezone"], ""), Listen: r.text(fields["listen"], ""),
		Seeds: r.paths(fields["seeds"]), Sources: r.paths(fields["sources"]),
		Crawl:   r.crawl(fields),
		Fleet:   r.fleet(fields),
		Types:   r.types(fields["types"]),
		Rulings: coref.Rulings{Same: r.groups(fields["same"]), Different: r.groups(fields["different"])},
	}
	r.checkRulings(c.Rulings, fields["different"])
	if len(c.Seeds) == 0 {
		c.Seeds = []string{r.path(DefaultSeeds)}
	}
	return c, errors.Join(r.errs...)
}

// reader gathers the errors of all fields, so that they can be fixed in one go.
type reader struct {
	folder string
	errs   []error
}

func (r *reader) text(node *yamlfile.Node, fallback string) string {
	value, err := node.Value(fallback)
	r.errs = append(r.errs, err)
	return value
}

func (r *reader) list(node *yamlfile.Node) []*yamlfile.Node {
	values, err := node.Values()
	r.errs = append(r.errs, err)
	return values
}

// path makes a path relative to the file, since cron starts programs anywhere.
func (r *reader) path(path string) string {
	if path == "" || filepath.IsAbs(path) || crawler.IsURL(path) {
		return path
	}
	if inHome, ok := strings.CutPrefix(path, "~/"); ok { // no shell expands it in a file
		home, err := os.UserHomeDir()
		r.errs = append(r.errs, err)
		return filepath.Join(home, inHome)
	}
	return filepath.Join(r.folder, path)
}

func (r *reader) paths(node *yamlfile.Node) []string {
	var paths []string
	for _, value := range r.list(node) {
		paths = append(paths, r.path(value.Text))
	}
	return paths
}

func (r *reader) crawl(fields map[string]*yamlfile.Node) crawler.Options {
	o := crawler.Defaults
	o.Depth, o.MaxPages = r.count(fields["depth"], o.Depth), r.count(fields["max_pages"], o.MaxPages)
	o.Delay, o.MaxTime = r.duration(fields["delay"], o.Delay), r.duration(fields["max_time"], o.MaxTime)
	o.Reach = frontier.Reach(strings.ToLower(r.text(fields["scope"], string(o.Reach))))
	o.Hosts, o.Include, o.Exclude = r.texts(fields["hosts"]), r.texts(fields["include"]), r.texts(fields["exclude"])
	check := func(key string, part frontier.Scope) {
		if err := part.Check(); err != nil {
			r.errs = append(r.errs, fields[key].Errorf("%w", err))
		}
	}
	check("scope", frontier.Scope{Reach: o.Reach})
	check("hosts", frontier.Scope{Hosts: o.Hosts})
	check("include", frontier.Scope{Include: o.Include})
	check("exclude", frontier.Scope{Exclude: o.Exclude})
	return o
}

// fleet leaves its checks to the commands that use it, as they depend on the environment.
func (r *reader) fleet(fields map[string]*yamlfile.Node) fleet.Settings {
	s := fleet.Defaults
	s.NATS, s.Queue = strings.Join(r.texts(fields["nats"]), ","), r.text(fields["queue"], s.Queue)
	s.RedeliverAfter = r.duration(fields["redeliver_after"], s.RedeliverAfter)
	return s
}

func (r *reader) texts(node *yamlfile.Node) (texts []string) {
	for _, value := range r.list(node) {
		texts = append(texts, value.Text)
	}
	return texts
}

func (r *reader) count(node *yamlfile.Node, fallback int) int {
	n, err := strconv.Atoi(r.text(node, strconv.Itoa(fallback)))
	if (err != nil || n < 0) && node.Kind == yamlfile.Text {
		r.errs = append(r.errs, node.Errorf("%s is %q; write a whole number such as %d", node.Key, node.Text, fallback))
	}
	return n
}

func (r *reader) duration(node *yamlfile.Node, fallback time.Duration) time.Duration {
	d, err := time.ParseDuration(strings.ToLower(strings.ReplaceAll(r.text(node, fallback.String()), " ", "")))
	if (err != nil || d < 0) && node.Kind == yamlfile.Text {
		r.errs = append(r.errs, node.Errorf("%s is %q; write a time with its unit, such as 2s or 500ms", node.Key, node.Text))
	}
	return d
}

// groups reads lists of names.
func (r *reader) groups(node *yamlfile.Node) (groups [][]string) {
	items := node.Items
	if node.Kind == yamlfile.Text || node.Kind == yamlfile.Mapping || len(items) > 0 && items[0].Kind == yamlfile.Text {
		items = []*yamlfile.Node{node} // one group alone
	}
	for _, item := range items {
		if names := r.texts(item); len(names) > 1 {
			groups = append(groups, names)
		} else if item.Kind != yamlfile.Empty {
			r.errs = append(r.errs, item.Errorf("each line of %s takes two names or more, as in \"- [Meta Platforms, Facebook]\"", node.Key))
		}
	}
	return groups
}

func (r *reader) checkRulings(rulings coref.Rulings, different *yamlfile.Node) {
	for _, apart := range rulings.Different {
		for _, same := range rulings.Same {
			both := slices.DeleteFunc(slices.Clone(apart), func(name string) bool {
				return !slices.ContainsFunc(same, func(other string) bool { return strings.EqualFold(name, other) })
			})
			if len(both) > 1 {
				r.errs = append(r.errs, different.Errorf("%q and %q are under both same and different; remove one line", both[0], both[1]))
			}
		}
	}
}

func (r *reader) types(node *yamlfile.Node) []Type {
	if node.Kind != yamlfile.Mapping && node.Kind != yamlfile.Empty {
		r.errs = append(r.errs, node.Errorf("types takes one indented line for each type, as in \"PRODUCT: {names: [iPhone, Kindle]}\""))
		return nil
	}
	var types []Type
	for _, item := range node.Items {
		fields, err := item.Fields("names", "pattern")
		if item.Kind == yamlfile.List {
			fields, err = map[string]*yamlfile.Node{"names": item, "pattern": {}}, nil
		}
		if err != nil {
			r.errs = append(r.errs, err)
			continue
		}
		typ := Type{Name: tagger.Type(seeds.TypeName(item.Key)), Names: r.texts(fields["names"])}
		for _, source := range r.list(fields["pattern"]) {
			pattern, err := regexp.Compile(source.Text)
			if err != nil {
				r.errs = append(r.errs, source.Errorf("%w; write a regular expression in single quotes", err))
			}
			typ.Patterns = append(typ.Patterns, pattern)
		}
		if len(typ.Names)+len(typ.Patterns) == 0 {
			r.errs = append(r.errs, item.Errorf("the type %s needs \"names\" or a \"pattern\"", item.Key))
		}
		types = append(types, typ)
	}
	return types
}
