package train

import (
	"context"
	"encoding/json"
	"maps"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"example.com/harvest/tagger/datafile"
	"example.com/harvest/tagger/english"
	"example.com/harvest/tagger/internal/model"
	"example.com/harvest/tagger/segment"
)

// article is an unlabelled encyclopedia article.
type article struct{ Title, Text string }

func readArticles(paths []string) ([]article, error) {
	var articles []article
	for _, path := range paths {
		err := datafile.Lines(path, func(line string) error {
			articles = append(articles, article{})
			return json.Unmarshal([]byte(line), &articles[len(articles)-1])
		})
		if err != nil {
			return nil, err
		}
	}
	return articles, nil
}

func (a article) sentences() [][]string {
	tokens := segment.Tokens(nil, a.Text)
	all := make([]string, len(tokens))
	for i, token := range tokens {
		all[i] = token.In(a.Text)
	}
	var sentences [][]string
	for _, sentence := range segment.Sentences(nil, a.Text, tokens) {
		sentences = append(sentences, all[sentence.Start:sentence.End])
	}
	return sentences
}

// learnCapitals records how often each word is capitalized where it need not be.
func learnCapitals(builder *model.LexiconBuilder, articles []article) {
	counts := map[string][2]int{}
	for _, a := range articles {
		for _, sentence := range a.sentences() {
			for i, word := range sentence[1:] {
				if sentence[i] == `"` || sentence[i] == ":" {
					continue
				}
				key := strings.TrimSuffix(strings.ToLower(word), ".")
				count := counts[key]
				if english.HasCapital(word) {
					count[0]++
				} else {
					count[1]++
				}
				counts[key] = count
			}
		}
	}
	for _, word := range slices.Sorted(maps.Keys(counts)) {
		builder.SetCapitals(word, counts[word][0], counts[word][1])
	}
}

// usage is how a name was tagged, on average, in one article.
type usage struct {
	words   []string
	chances model.Usage
	count   float32
}

// learnUsage tags the articles with a draft model, and records how each name and each word was tagged.
// Every article has one vote, so the final model knows what many contexts said of a name that it sees in one.
func learnUsage(ctx context.Context, builder *model.LexiconBuilder, draft *model.Model, articles []article) error {
	found := make([][]usage, len(articles))
	group, workers := errgroup.Group{}, runtime.GOMAXPROCS(0)
	for worker := range workers {
		group.Go(func() error {
			reader := model.NewReader(draft)
			for i := worker; i < len(articles) && ctx.Err() == nil; i += workers {
				found[i] = usageIn(reader, articles[i])
			}
			return ctx.Err()
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	names, parts := map[model.Key]model.Usage{}, map[model.Key]model.Usage{}
	add := func(to map[model.Key]model.Usage, words []string, u usage) {
		key := model.NameKey(words)
		sum := to[key]
		for kind, chance := range u.chances {
			sum[kind] += chance / u.count
		}
		to[key] = sum
	}
	for _, usages := range found {
		for _, u := range usages {
			add(names, u.words, u)
			for i := range u.words {
				add(parts, u.words[i:i+1], u)
			}
		}
	}
	builder.SetUsage(names, parts)
	return nil
}

func usageIn(reader *model.Reader, a article) []usage {
	var usages []usage
	seen := map[model.Key]int{}
	for _, sentence := range a.sentences() {
		reader.Load(sentence)
		for _, guess := range reader.Guesses(nil) {
			if slices.Max(guess.Chances[:]) < 0.4 {
				continue
			}
			if _, ok := seen[guess.Key]; !ok {
				seen[guess.Key] = len(usages)
				usages = append(usages, usage{words: slices.Clone(sentence[guess.Start:guess.End])})
			}
			u := &usages[seen[guess.Key]]
			u.count++
			for kind, chance := range guess.Chances {
				u.chances[kind] += float32(chance)
			}
		}
	}
	return usages
}
