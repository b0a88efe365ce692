package main

import (
	"embed"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"example.com/harvest/cmd/harvest/internal/display"
)

//go:embed starter
var starter embed.FS

func initCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "init [DIR]",
		Short:   "Write a harvest.yaml and a seeds.yaml to start from",
		Example: "  harvest init firms && cd firms && harvest run",
		Args:    cobra.MaximumNArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			return runInit(command, filepath.Clean(append(args, ".")[0]))
		},
	}
}

func runInit(command *cobra.Command, folder string) error {
	files, err := fs.Sub(starter, "starter")
	if err != nil {
		return err
	}
	err = fs.WalkDir(files, ".", func(path string, entry fs.DirEntry, err error) error {
		if _, missing := os.Lstat(filepath.Join(folder, path)); err == nil && !entry.IsDir() && missing == nil {
			return usagef("%s exists already, so nothing was written; name another folder", filepath.Join(folder, path))
		}
		return err
	})
	if err != nil {
		return err
	}
	if err := os.CopyFS(folder, files); err != nil {
		return err
	}
	next := "harvest run"
	if folder != "." {
		next = fmt.Sprintf("cd %s && harvest run", display.Safe(folder))
	}
	_, err = fmt.Fprintf(command.ErrOrStderr(), `Wrote harvest.yaml, seeds.yaml and pages/sample.txt.
Try them with '%s', and look at the table with 'harvest review'.
Then put in your own sources and seeds, and delete the sample and the folder .harvest, which would keep its rows.
`, next)
	return err
}
