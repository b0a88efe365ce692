// Package crawltest gives tests the saved pages that docs/development.md describes.
package crawltest

import (
	"archive/tar"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"
)

// Saved returns the files of one archive, by their paths inside its folder. It skips the test if $HARVEST_DATA is not set.
func Saved(tb testing.TB, name string) map[string][]byte {
	tb.Helper()
	folder := os.Getenv("HARVEST_DATA")
	if folder == "" {
		tb.Skip("HARVEST_DATA is not set")
	}
	files, err := unpack(filepath.Join(folder, "web", name+".tar.zst"))
	if err != nil {
		tb.Fatal(err)
	}
	return files
}

func unpack(path string) (map[string][]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	unpacked, err := zstd.NewReader(file)
	if err != nil {
		return nil, err
	}
	defer unpacked.Close()
	files := map[string][]byte{}
	for archive := tar.NewReader(unpacked); ; {
		entry, err := archive.Next()
		if err == nil && entry.Typeflag == tar.TypeReg {
			_, name, _ := strings.Cut(entry.Name, "/")
			files[name], err = io.ReadAll(archive)
		}
		if errors.Is(err, io.EOF) {
			return files, nil
		} else if err != nil {
			return nil, err
		}
	}
}

// AtLeast logs a share, and fails the test if it is under the floor.
func AtLeast(tb testing.TB, what string, right, all int, floor float64) {
	tb.Helper()
	share := float64(right) / float64(all)
	if tb.Logf("%s: %d of %d, %.1f%%", what, right, all, 100*share); all == 0 || share < floor {
		tb.Errorf("the floor is %.0f%%", 100*floor)
	}
}
