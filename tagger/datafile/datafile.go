// Package datafile reads the plain or gzipped files that the models and the gazetteer are built from.
package datafile

import (
	"bufio"
	"compress/gzip"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"
)

// Read returns the contents of a file, decompressed if its name ends in ".gz".
func Read(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	var source io.Reader = bufio.NewReader(file)
	if strings.HasSuffix(path, ".gz") {
		if source, err = gzip.NewReader(source); err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
	}
	contents, err := io.ReadAll(source)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return contents, nil
}

// Lines calls visit with each line of a file, and adds the place to the error that it returns.
func Lines(path string, visit func(line string) error) error {
	contents, err := Read(path)
	if err != nil {
		return err
	}
	number := 0
	for line := range strings.Lines(strings.TrimPrefix(string(contents), "\ufeff")) {
		number++
		if err := visit(strings.TrimRight(line, "\r\n")); err != nil {
			return fmt.Errorf("%s:%d: %w", path, number, err)
		}
	}
	return nil
}

// Rows calls visit with each row of a tab-separated file that has at least so many columns.
func Rows(path string, columns int, visit func(row []string)) error {
	return Lines(path, func(line string) error {
		row := strings.Split(line, "\t")
		if len(row) < columns {
			return fmt.Errorf("%d columns where %d are needed", len(row), columns)
		}
		visit(row)
		return nil
	})
}

// Number reads a count, for which a blank means 0.
func Number(text string) int {
	n, _ := strconv.Atoi(text)
	return n
}
