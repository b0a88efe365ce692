package storage

import (
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
)

// Badger meets a damaged file with a panic, or by quietly leaving keys out. So a database that was closed has a seal,
// which is checked before Badger sees the folder. It is removed for as long as the database is open for writing.
const sealFile = "SEAL"

// seal is stored as JSON.
type seal struct {
	// Sums has the CRC-32 of each file.
	Sums map[string]uint32 `json:"sums"`
}

func writeSeal(dir string) error {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return err
	}
	s := seal{Sums: map[string]uint32{}}
	for _, entry := range entries {
		if name := entry.Name(); name == "MANIFEST" || name == "KEYREGISTRY" || filepath.Ext(name) == ".sst" || filepath.Ext(name) == ".vlog" {
			if s.Sums[name], err = checksum(filepath.Join(dir, name)); err != nil {
				return err
			}
		}
	}
	text, err := json.Marshal(s)
	if err != nil {
		return err
	}
	return replaceFile(filepath.Join(dir, sealFile), text)
}

var errUnsealed = errors.New(sealFile + " is missing")

func checkSeal(dir string) error {
	text, err := os.ReadFile(filepath.Join(dir, sealFile))
	if errors.Is(err, os.ErrNotExist) {
		return errUnsealed
	} else if err != nil {
		return err
	}
	var s seal
	if json.Unmarshal(text, &s) != nil || len(s.Sums) == 0 {
		return errors.New(sealFile + " cannot be read")
	}
	for _, name := range slices.Sorted(maps.Keys(s.Sums)) {
		switch sum, err := checksum(filepath.Join(dir, filepath.Base(name))); {
		case errors.Is(err, os.ErrNotExist):
			return fmt.Errorf("%s is missing", name)
		case err != nil:
			return err
		case sum != s.Sums[name]:
			return fmt.Errorf("%s has changed", name)
		}
	}
	return nil
}

func checksum(path string) (uint32, error) {
	file, err := os.Open(path)
	if err != nil {
		return 0, err
	}
	defer file.Close()
	sum := crc32.NewIEEE()
	_, err = io.Copy(sum, file)
	return sum.Sum32(), err
}
