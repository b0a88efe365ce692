package export

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"github.com/google/renameio/v2"
)

// ToFile puts what write writes in place of the file at path, all at once or not at all.
func ToFile(path string, write func(io.Writer) error) error { return toFile(path, 0o666, write) }

// ToPrivateFile is ToFile, but only its owner may read a new file.
func ToPrivateFile(path string, write func(io.Writer) error) error { return toFile(path, 0o600, write) }

func toFile(path string, permissions os.FileMode, write func(io.Writer) error) error {
	// Renaming would replace a link, or a device such as /dev/stdout, and not what it leads to.
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		file, err := os.OpenFile(path, os.O_WRONLY, 0)
		if err != nil {
			return err
		}
		return errors.Join(write(file), file.Close())
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	removeLeftovers(path)
	file, err := renameio.NewPendingFile(path,
		renameio.WithTempDir(filepath.Dir(path)), renameio.WithPermissions(permissions), renameio.WithExistingPermissions())
	if cause, ok := errors.AsType[*os.PathError](err); ok {
		return fmt.Errorf("cannot write %s: %w", path, cause.Err)
	} else if err != nil {
		return err
	}
	if err := write(file); err != nil {
		return errors.Join(err, file.Cleanup())
	}
	return errors.Join(file.CloseAtomicallyReplace(), file.Cleanup())
}

// removeLeftovers clears away the files that were being written in place of path when their process was killed.
func removeLeftovers(path string) {
	const abandoned = time.Hour
	pending := regexp.MustCompile(`^\.` + regexp.QuoteMeta(strings.ToValidUTF8(filepath.Base(path), "?")) + `\d{15,}$`)
	entries, _ := os.ReadDir(filepath.Dir(path))
	for _, entry := range entries {
		if !pending.MatchString(entry.Name()) {
			continue
		}
		if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > abandoned {
			_ = os.Remove(filepath.Join(filepath.Dir(path), entry.Name())) // it only takes room
		}
	}
}

// FormatOf is the format that a file's name asks for, which need not be one of Formats.
func FormatOf(path string) string {
	switch extension := strings.ToLower(filepath.Ext(path)); extension {
	case ".jsonl", ".json", ".xlsx", ".xls":
		return extension[1:]
	}
	return Defaults.Format
}
