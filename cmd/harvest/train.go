package main

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"time"

	"github.com/spf13/cobra"

	"example.com/harvest/cmd/harvest/internal/export"
	"example.com/harvest/tagger/train"
)

type trainOptions struct {
	train.Options
	output string
}

func trainCommand() *cobra.Command {
	var o trainOptions
	command := &cobra.Command{
		Use:   "train --data DIR [FILE.conll...]",
		Short: "Train a tagger model",
		Long: `Train a tagger model on the public data in DIR, and on your own labelled files.

Each of your files has a token and its BIO tag on each line, and a blank line after each sentence.
The same data always gives the same model. Use it with --model.`,
		Example: "  harvest train --data data -o mine.model contracts.conll",
		RunE: func(command *cobra.Command, files []string) error {
			o.Extra = files
			return runTrain(command, &o)
		},
	}
	command.Flags().StringVar(&o.Data, "data", "", "`DIR` that holds tagger/ and corpora/")
	command.Flags().StringVarP(&o.output, "output", "o", "harvest.model", "`FILE` to write")
	command.Flags().IntVar(&o.Epochs, "epochs", train.DefaultEpochs, "make `N` passes over the data")
	return command
}

func runTrain(command *cobra.Command, o *trainOptions) error {
	if _, err := os.Stat(filepath.Join(o.Data, "tagger")); err != nil || o.Data == "" {
		return usagef("--data must name the folder that holds tagger/ and corpora/; docs/tagger.md lists the files")
	}
	if o.Epochs < 1 {
		return usagef("--epochs must be 1 or more")
	}
	started := time.Now()
	o.Report = func(step string) {
		fmt.Fprintf(command.ErrOrStderr(), "%7s  %s\n", time.Since(started).Round(time.Second), step)
	}
	trainer, err := train.Prepare(o.Options)
	if err != nil {
		return usageError{err}
	}
	if err := export.ToFile(o.output, func(w io.Writer) error { return trainer.Run(command.Context(), w) }); err != nil {
		return err
	}
	o.Report("wrote " + o.output)
	return nil
}
