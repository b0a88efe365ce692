package pairs

import (
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"
)

func TestFitSharesWhatItLearnsAndSurvivesSaving(t *testing.T) {
	random := rand.New(rand.NewPCG(29, 30))
	draw := func(class Class, sentences uint8) Pair {
		return Pair{Class: class, Values: [FeatureCount]uint8{Sentences: sentences, Role: uint8(random.IntN(4))}}
	}
	var examples []Example
	for range 300 {
		examples = append(examples, Example{draw(He, 1), draw(He, 0), draw(He, 2)})
	}
	w := &Weights{Genders: map[string]uint8{"Ann": 2, "Bob": 1}}
	w.Fit(examples)
	for class := range classes { // only He was trained
		if w.Score(draw(class, 1)) <= w.Score(draw(class, 0)) {
			t.Errorf("%s has not learned the distance", classNames[class])
		}
	}

	var saved strings.Builder
	if err := w.Write(&saved); err != nil {
		t.Fatal(err)
	}
	if loaded, err := Read(saved.String()); err != nil || !reflect.DeepEqual(loaded, w) {
		t.Errorf("the weights changed: %v", err)
	}
	if _, err := Read("he colour 1\n"); err == nil {
		t.Error("an unknown feature loads")
	}
}
