package tagger

import "example.com/harvest/tagger/internal/model"

const (
	// dissent is the weight left to a type that no other mention supports. It keeps a sure guess from being overruled.
	dissent = 0.15
	// echo multiplies the odds that a guess is a name when the document has the same name for sure.
	echo = 2.5
)

type chances = [model.Kinds]float64

func total(c chances) float64 { return c[0] + c[1] + c[2] + c[3] }

// agree leans each guess toward how the rest of the document uses the same name,
// counting "Colin Powell" for "Powell" and "Halden Robotics" for "Halden".
func agree(doc *Document, guesses []model.Guess) {
	votes := make(map[model.Key]chances, len(guesses))
	vote := func(key model.Key, kind model.Kind, chance float64) {
		tally := votes[key]
		tally[kind] += chance
		votes[key] = tally
	}
	for _, guess := range guesses {
		if total(guess.Chances) < 0.5 {
			continue
		}
		for kind, chance := range guess.Chances {
			vote(guess.Key, model.Kind(kind), chance)
		}
		if guess.End-guess.Start > 1 {
			first, last := model.NameKey([]string{doc.Word(int32(guess.Start))}), model.NameKey([]string{doc.Word(int32(guess.End - 1))})
			vote(first, model.Organization, guess.Chances[model.Organization])
			vote(first, model.Person, guess.Chances[model.Person])
			vote(last, model.Person, guess.Chances[model.Person])
		}
	}
	for i := range guesses {
		own, others := guesses[i].Chances, votes[guesses[i].Key]
		if total(own) >= 0.5 {
			for kind := range others {
				others[kind] = max(0, others[kind]-own[kind])
			}
		}
		if total(others) >= 0.5 {
			guesses[i].Chances = lean(own, others)
		}
	}
}

func lean(own, others chances) chances {
	var leaning chances
	for kind := range own {
		leaning[kind] = own[kind] * (dissent + others[kind]/(total(others)+0.3))
	}
	isName := min(total(own), 1)
	scale := echo * isName / (echo*isName + 1 - isName) / total(leaning)
	for kind := range leaning {
		leaning[kind] *= scale
	}
	return leaning
}
