// Package train learns a tagger model from labelled corpora, lexicons and unlabelled articles.
// The same data gives the same model, byte for byte. docs/tagger.md describes the data folder.
package train

import (
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"path/filepath"

	"example.com/harvest/tagger/internal/model"
)

// DefaultEpochs is the number of passes that the built-in model had.
const DefaultEpochs = 10

// Options say what to learn from.
type Options struct {
	// Data is the folder that holds tagger/ and corpora/.
	Data string
	// Extra are the user's own CoNLL files. The model follows their labelling where it differs.
	Extra  []string
	Epochs int
	// Report is told of each step.
	Report func(step string)
}

// corpus is a labelled file and how it is used.
type corpus struct {
	file string
	// share is how many times, on average, each sentence is drawn in an epoch.
	share float64
	// convention numbers the labelling guidelines.
	convention int
	omitsOther bool
}

const (
	fewNERD = iota + 1
	universalNER
	masc
	crossNER
	gum
	socialMedia
	byRules
	usersOwn
)

// corpora are training splits only.
var corpora = []corpus{
	{"fewnerd/train.tsv.gz", 1.5, fewNERD, false},
	{"fewnerd-partial/train.tsv.gz", 0.7, fewNERD, false},
	{"fewnerd-partial/masked.tsv.gz", 0.7, fewNERD, false},
	{"uner-ewt/train.tsv.gz", 1.5, universalNER, true},
	{"masc/train.tsv.gz", 1, masc, true},
	{"crossner/train.tsv.gz", 2, crossNER, false},
	{"gum/train.tsv.gz", 1.5, gum, false},
	{"wnut17/train.tsv.gz", 1, socialMedia, true},
	{"btc/train.tsv.gz", 0.5, socialMedia, true},
}

// blend is the mix of conventions that tagging follows, chosen on the dev splits.
var blend = [model.MaxConventions]float32{fewNERD: 0.3, universalNER: 0.3, masc: 0.2, crossNER: 0.05, gum: 0.15}

// usersBlend takes its place when the user gives labelled files.
var usersBlend = [model.MaxConventions]float32{usersOwn: 0.5, fewNERD: 0.25, universalNER: 0.25}

var (
	treebanks  = []string{"ud-ewt/train.conllu.gz", "ud-gum/train.conllu.gz"}
	unlabelled = []string{"wikipedia-organizations.jsonl.gz", "wikipedia-sample.jsonl.gz"}
)

const (
	speechEpochs = 10
	rulesShare   = 0.6
	usersShare   = 3
)

// pool is a corpus in memory.
type pool struct {
	examples []model.Example
	share    float64
}

func newPool(examples []model.Example, c corpus) pool {
	for i := range examples {
		examples[i].Convention, examples[i].OmitsOther = c.convention, c.omitsOther
	}
	return pool{examples, c.share}
}

// Trainer holds the data that a model is learned from.
type Trainer struct {
	options  Options
	pools    []pool
	speech   []model.SpeechExample
	articles []article
	lexicon  *model.LexiconBuilder
	names    nameLists
}

// Prepare reads and checks the data.
func Prepare(options Options) (t *Trainer, err error) {
	options.Report("reading the data")
	t = &Trainer{options: options}
	if t.pools, err = readPools(options); err != nil {
		return nil, err
	}
	for _, path := range within(treebanks, options.Data, "tagger") {
		examples, err := readSpeech(path)
		if err != nil {
			return nil, err
		}
		t.speech = append(t.speech, examples...)
	}
	if t.lexicon, t.names, err = readLexicons(filepath.Join(options.Data, "tagger", "lexicons")); err != nil {
		return nil, err
	}
	t.articles, err = readArticles(within(unlabelled, options.Data, "corpora"))
	return t, err
}

// Run trains a model and writes it to out. A Trainer runs once.
func (t *Trainer) Run(ctx context.Context, out io.Writer) error {
	random, report := rand.New(rand.NewPCG(1, 1)), t.options.Report
	learnCapitals(t.lexicon, t.articles)
	m := &model.Model{Lexicon: t.lexicon.Lexicon()}
	report("learning parts of speech")
	m.Speech = model.FitSpeech(&m.Lexicon, t.speech, speechEpochs, random)

	pools := append(t.pools, ruleLabelled(t.articles, m))
	t.names.gather(pools)
	course := model.Course{Blend: blend, Examples: func() []model.Example { return draw(pools, &t.names, random) }}
	if len(t.options.Extra) > 0 {
		course.Blend = usersBlend
	}
	fit := func(stage string, epochs int) error {
		course.Epochs = epochs
		course.Report = func(epoch int) { report(fmt.Sprintf("%s: pass %d of %d done", stage, epoch, epochs)) }
		return m.Fit(ctx, course, random)
	}
	if err := fit("draft model", (t.options.Epochs+3)/4); err != nil {
		return err
	}
	report("tagging the articles with the draft model")
	if err := learnUsage(ctx, t.lexicon, m, t.articles); err != nil {
		return err
	}
	m.Lexicon = t.lexicon.Lexicon()
	if err := fit("final model", t.options.Epochs); err != nil {
		return err
	}
	return m.Write(out)
}

func within(files []string, folders ...string) []string {
	paths := make([]string, len(files))
	for i, file := range files {
		paths[i] = filepath.Join(filepath.Join(folders...), file)
	}
	return paths
}

// readPools reads the user's files first, so that a mistake in them is reported at once.
func readPools(options Options) ([]pool, error) {
	var all []corpus
	for _, path := range options.Extra {
		all = append(all, corpus{path, usersShare, usersOwn, true})
	}
	for _, c := range corpora {
		c.file = filepath.Join(options.Data, "tagger", c.file)
		all = append(all, c)
	}
	var pools []pool
	for _, c := range all {
		examples, err := readNames(c.file)
		if err != nil {
			return nil, err
		}
		pools = append(pools, newPool(examples, c))
	}
	return pools, nil
}

// ruleLabelled labels the articles by rules.
func ruleLabelled(articles []article, known *model.Model) pool {
	var examples []model.Example
	rules := newLabeller(articles, known)
	for _, a := range articles {
		examples = append(examples, rules.label(a)...)
	}
	return newPool(examples, corpus{share: rulesShare, convention: byRules})
}

// draw picks and varies the examples of one epoch.
func draw(pools []pool, names *nameLists, random *rand.Rand) []model.Example {
	var drawn []model.Example
	for _, p := range pools {
		for _, example := range p.examples {
			for left := p.share; random.Float64() < left; left-- {
				drawn = append(drawn, vary(example, names, random))
			}
		}
	}
	return drawn
}
