package main

import (
	"cmp"
	"math"
	"slices"

	"example.com/harvest/coref"
	"example.com/harvest/patterns"
	"example.com/harvest/tagger"
	"example.com/harvest/tagger/places"
)

const (
	// A statement counts if its names, their types and its grammar are this sure.
	minLink, minType = 0.85, 0.5
	// maxStatements leaves out the subjects that are spoken of so much that any two wordings meet on them by chance.
	maxStatements = 60
	// A paraphrase must hold for so many subjects, for half of them beyond doubt, and between cues with like vectors.
	minAgreeing, minShare, minSimilarity = 14, 0.5, 0.6
)

// usage is how a corpus ties subjects of one type to objects of another.
type usage struct {
	subject, object tagger.Type
	bySubject       map[string][]statement
	// wordings counts the spellings of each family.
	wordings map[patterns.Family]map[patterns.FiveTuple]int
}

type statement struct {
	family           patterns.Family
	sentence, object string
	place            places.Place
}

func newUsage(subject, object tagger.Type) *usage {
	return &usage{subject, object, map[string][]statement{}, map[patterns.Family]map[patterns.FiveTuple]int{}}
}

func (u *usage) add(linker *coref.Linker, occurrences []patterns.Occurrence) {
	for _, o := range occurrences {
		for _, r := range o.Readings {
			if !r.IsPlain() || r.IsVague() || r.Link < minLink || min(o.Subject.Confidence, o.Object.Confidence) < minType {
				continue
			}
			s := statement{r.Family(), o.Sentence, linker.Key(cmp.Or(o.Object.Place.Name, o.Object.Full)), o.Object.Place}
			if subject := linker.Key(o.Subject.Full); !slices.Contains(u.bySubject[subject], s) && len(u.bySubject[subject]) <= maxStatements {
				u.bySubject[subject] = append(u.bySubject[subject], s)
			}
			if u.wordings[s.family] == nil {
				u.wordings[s.family] = map[patterns.FiveTuple]int{}
			}
			u.wordings[s.family][r.Broad()]++
		}
	}
}

// score counts the subjects to which two families give the same object in different sentences, and those to which they do not.
type score struct{ agreeing, differing float64 }

func (u *usage) scores() map[[2]patterns.Family]score {
	scores := map[[2]patterns.Family]score{}
	for _, statements := range u.bySubject {
		if len(statements) > maxStatements {
			continue
		}
		agrees := map[[2]patterns.Family]bool{}
		for _, a := range statements {
			for _, b := range statements {
				same := a.object == b.object
				nested := !same && u.object == tagger.Location && (places.Within(a.place, b.place) || places.Within(b.place, a.place))
				if pair := [2]patterns.Family{a.family, b.family}; a.family.Cue < b.family.Cue && !nested && (!same || a.sentence != b.sentence) {
					agrees[pair] = agrees[pair] || same
				}
			}
		}
		for pair, agree := range agrees {
			s := scores[pair]
			if agree {
				s.agreeing++
			} else {
				s.differing++
			}
			scores[pair] = s
		}
	}
	return scores
}

func (u *usage) paraphrases(similarity func(a, b string) float64) (found []patterns.Paraphrase) {
	for pair, s := range u.scores() {
		if s.agreeing < minAgreeing {
			continue
		}
		p := patterns.Paraphrase{Subject: u.subject, Object: u.object, Wordings: [2]patterns.FiveTuple{u.usual(pair[0]), u.usual(pair[1])}}
		share, doubt := s.share()
		if p.Kinship = share; share-doubt >= minShare && similarity(p.Wordings[0].Cue(), p.Wordings[1].Cue()) >= minSimilarity {
			found = append(found, p)
		}
	}
	slices.SortFunc(found, func(a, b patterns.Paraphrase) int { return cmp.Compare(a.String(), b.String()) })
	return found
}

// share is the smoothed share of agreement, and its standard error.
func (s score) share() (share, doubt float64) {
	n := s.agreeing + s.differing + 2
	share = (s.agreeing + 1) / n
	return share, math.Sqrt(share * (1 - share) / n)
}

// usual is the commonest wording of a family.
func (u *usage) usual(family patterns.Family) (usual patterns.FiveTuple) {
	counts := u.wordings[family]
	for wording, count := range counts {
		if cmp.Or(cmp.Compare(counts[usual], count), wording.Compare(usual)) < 0 {
			usual = wording
		}
	}
	return usual
}
