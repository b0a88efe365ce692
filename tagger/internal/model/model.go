// Package model is the statistical part of the tagger, and the code that fits it.
//
// Read it in this order: word.go describes a token, candidates.go lists the runs of tokens that could be
// names, network.go scores them, lattice.go turns scores into probabilities, and reader.go ties these
// together. fit.go and gradient.go train the network, and speech.go holds the separate part-of-speech model.
package model

import (
	"bytes"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
)

// header starts a model file. Its number changes with the features or the layout.
const header = "harvest tagger 1\n"

// Model is a trained tagger. It is safe for concurrent use.
type Model struct {
	Lexicon Lexicon
	Network Network
	Speech  Speech
	shared  sharedMemory
}

// Write saves the model.
func (m *Model) Write(w io.Writer) error {
	if _, err := io.WriteString(w, header); err != nil {
		return err
	}
	return gob.NewEncoder(w).Encode(m)
}

// Read loads what Write saved.
func Read(saved []byte) (*Model, error) {
	body, ok := bytes.CutPrefix(saved, []byte(header))
	if !ok {
		return nil, errors.New("not a model that this version's 'harvest train' wrote")
	}
	m := &Model{}
	if err := gob.NewDecoder(bytes.NewReader(body)).Decode(m); err != nil {
		return nil, fmt.Errorf("the model is damaged: %w", err)
	}
	if n := &m.Network; n.Projections.width != hiddenSize || n.Embeddings.width != learnedSize || m.Speech.Weights.width != speechTags {
		return nil, errors.New("the model is damaged: it has the wrong shape")
	}
	for _, table := range []*Table{&m.Lexicon.Words, &m.Lexicon.Names, &m.Network.Features, &m.Speech.Features} {
		table.index()
	}
	return m, nil
}
