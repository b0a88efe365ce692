package main

import (
	"io"
	"log/slog"
	"strings"

	"github.com/spf13/pflag"
)

// logOptions are the flags of the commands that run until they are stopped.
type logOptions struct{ logFormat string }

func (o *logOptions) register(flags *pflag.FlagSet) {
	flags.StringVar(&o.logFormat, "log-format", "text", "text or json")
}

func (o *logOptions) logger(w io.Writer, quiet bool) (*slog.Logger, error) {
	options := &slog.HandlerOptions{}
	if quiet {
		options.Level = slog.LevelWarn
	}
	switch strings.ToLower(o.logFormat) {
	case "text":
		return slog.New(slog.NewTextHandler(w, options)), nil
	case "json":
		return slog.New(slog.NewJSONHandler(w, options)), nil
	}
	return nil, usagef("--log-format is %q; use text or json", o.logFormat)
}
