package cycle

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"example.com/harvest/cmd/harvest/internal/config"
	"example.com/harvest/patterns"
	"example.com/harvest/seeds"
	"example.com/harvest/snowball"
	"example.com/harvest/tagger"
	"example.com/harvest/tagger/places"
)

// RelationSlot in the name of the CSV file stands for each relation's name.
const RelationSlot = "{relation}"

// Plan is a harvest whose settings, seeds and model have been checked.
type Plan struct {
	*config.Config
	// Workers is nil unless other processes fetch and tag the pages.
	Workers   Workers
	model     *tagger.Model
	overlay   *tagger.Overlay
	relations []relation
}

type relation struct {
	*seeds.Relation
	phrases []patterns.FiveTuple
	lookout snowball.Lookout
}

// NewPlan reads and checks all that a harvest needs from the user, before anything is fetched or stored.
func NewPlan(c *config.Config) (*Plan, error) {
	var relations []*seeds.Relation
	for _, path := range c.Seeds {
		r, err := seeds.Load(path)
		if errors.Is(err, fs.ErrNotExist) {
			return nil, fmt.Errorf("the seed file %s does not exist; name one with --seeds, or write one with 'harvest init'", path)
		} else if err != nil {
			return nil, err
		}
		relations = append(relations, r)
	}
	go func() { // on another core meanwhile, and before an upgrade can replace the program's file
		program()
		places.Load()
	}()
	model, err := LoadModel(c.Model)
	if err != nil {
		return nil, err
	}
	p := &Plan{Config: c, model: model, overlay: c.Overlay()}
	for _, r := range relations {
		if err := p.add(r); err != nil {
			return nil, err
		}
	}
	return p, p.checkCSV()
}

// LoadModel reads the model at path, or the built-in one if path is empty.
func LoadModel(path string) (*tagger.Model, error) {
	if path == "" {
		return tagger.BuiltIn()
	}
	saved, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	model, err := tagger.Load(saved)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return model, nil
}

func (p *Plan) add(r *seeds.Relation) error {
	var known []string
	for _, typ := range p.overlay.Types() {
		known = append(known, string(typ))
	}
	if err := r.CheckTypes(known); err != nil {
		return err
	}
	for _, other := range p.relations {
		if other.Name == r.Name {
			return fmt.Errorf("%s and %s are both for the relation %q; give each its own \"relation:\", or join them", other.File, r.File, r.Name)
		}
	}
	subject, object := tagger.Type(r.Subject), tagger.Type(r.Object)
	for _, seed := range r.Tuples {
		p.overlay.AddName(subject, snowball.SeedName(seed.Subject, r.Subject))
		p.overlay.AddName(object, snowball.SeedName(seed.Object, r.Object))
	}
	added := relation{Relation: r, lookout: snowball.NewLookout(r)}
	standIns := strings.NewReplacer(seeds.SubjectSlot, patterns.SubjectStandIn, seeds.ObjectSlot, patterns.ObjectStandIn)
	for _, phrase := range r.Phrases {
		if name, ok := phrase.Structure(); ok {
			tuple, err := patterns.FromLayoutName(name, r.Many)
			if err != nil {
				return fmt.Errorf("%s:%d: %w", r.File, phrase.Line, err)
			}
			added.phrases = append(added.phrases, tuple)
			continue
		}
		tuple, ok := patterns.FromPhrase(tagger.New(p.model), standIns.Replace(phrase.Text), subject, object)
		if !ok {
			return fmt.Errorf("%s:%d: nothing in this phrase ties the two names together; keep them in one sentence, a few words apart", r.File, phrase.Line)
		}
		added.phrases = append(added.phrases, tuple)
	}
	p.relations = append(p.relations, added)
	return nil
}

func (p *Plan) checkCSV() error {
	if p.CSV == "" {
		return nil
	}
	if len(p.relations) > 1 && !strings.Contains(p.CSV, RelationSlot) {
		return fmt.Errorf("%d relations cannot share the file %s; put %s in its name", len(p.relations), p.CSV, RelationSlot)
	}
	for _, r := range p.relations {
		path := csvPath(p.CSV, r.Name)
		if info, err := os.Stat(filepath.Dir(path)); err != nil || !info.IsDir() {
			return fmt.Errorf("cannot write %s: the folder %s does not exist", path, filepath.Dir(path))
		}
		if info, err := os.Stat(path); err == nil && info.IsDir() {
			return fmt.Errorf("cannot write %s: it is a folder; name a file", path)
		}
	}
	return nil
}

func csvPath(name, relation string) string {
	return strings.ReplaceAll(name, RelationSlot, relation)
}
