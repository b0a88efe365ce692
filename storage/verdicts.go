package storage

import (
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"slices"
	"time"

	"example.com/harvest/snowball"
)

// The verdicts are a JSON list in a file of their own, which is replaced whole and synced at each change.
// So they need no database to be free, and no recovery after a kill.
const verdictsFile = "VERDICTS"

// Verdicts returns all that have been given and not undone, the oldest first.
func (s *Store) Verdicts() (verdicts snowball.Verdicts, err error) {
	text, err := os.ReadFile(s.path(verdictsFile))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	if err := json.Unmarshal(text, &verdicts); err != nil {
		return nil, &DamageError{s.path(verdictsFile), err, "move it away and bring the verdicts back with 'harvest verdict import'"}
	}
	return verdicts, nil
}

// Give adds verdicts, all or none, and returns them with their numbers. Those without a time get the present.
func (s *Store) Give(verdicts ...snowball.Verdict) (given snowball.Verdicts, err error) {
	given = slices.Clone(verdicts)
	return given, s.amendVerdicts(func(all snowball.Verdicts) (snowball.Verdicts, error) {
		for i := range given {
			v := &given[i]
			if v.Number = 1; len(all) > 0 {
				v.Number = all[len(all)-1].Number + 1
			}
			if v.At.IsZero() {
				v.At = time.Now().UTC().Truncate(time.Second)
			}
			all = append(all, *v)
		}
		return all, nil
	})
}

// ErrNoVerdict says that there is no such verdict to undo.
var ErrNoVerdict = errors.New("there is no such verdict")

// Undo removes the verdict with a number or, given 0, the last, and returns it.
func (s *Store) Undo(number int) (undone snowball.Verdict, err error) {
	err = s.amendVerdicts(func(all snowball.Verdicts) (snowball.Verdicts, error) {
		at := len(all) - 1
		if number != 0 {
			at = slices.IndexFunc(all, func(v snowball.Verdict) bool { return v.Number == number })
		}
		if at < 0 {
			return nil, ErrNoVerdict
		}
		undone = all[at]
		return slices.Delete(all, at, at+1), nil
	})
	return undone, err
}

func (s *Store) amendVerdicts(amend func(snowball.Verdicts) (snowball.Verdicts, error)) error {
	return s.withLocked(verdictsLock, func() error {
		verdicts, err := s.Verdicts()
		if err == nil {
			verdicts, err = amend(verdicts)
		}
		if err != nil {
			return err
		}
		return s.writeVerdicts(verdicts)
	})
}

func (s *Store) writeVerdicts(verdicts snowball.Verdicts) error {
	text, err := json.Marshal(append(snowball.Verdicts{}, verdicts...))
	if err == nil {
		err = s.markFormat()
	}
	if err == nil {
		err = replaceFile(s.path(verdictsFile), text)
	}
	if err != nil {
		return err
	}
	return syncPath(s.dir)
}
