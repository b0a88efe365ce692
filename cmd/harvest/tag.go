package main

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"example.com/harvest/cmd/harvest/internal/cycle"
	"example.com/harvest/cmd/harvest/internal/display"
	"example.com/harvest/crawler"
	"example.com/harvest/crawler/page"
	"example.com/harvest/tagger"
	"example.com/harvest/tagger/places"
)

type tagOptions struct {
	configOptions
	model            string
	conll, pos, json bool
}

func tagCommand() *cobra.Command {
	var o tagOptions
	command := &cobra.Command{
		Use:   "tag [FILE|URL]",
		Short: "Show the names that the tagger sees",
		Long: `Show the names that the tagger sees in a file, a page or standard input.

On a terminal the names are highlighted. Otherwise each page is a line of JSON.`,
		Example: `  echo "Munich-based Allvera AG hired Ann Lee." | harvest tag`,
		Args:    cobra.MaximumNArgs(1),
		RunE:    func(command *cobra.Command, args []string) error { return runTag(command, &o, args) },
	}
	o.register(command)
	command.Flags().StringVar(&o.model, "model", "", "tagger model `FILE` from 'harvest train' (default built in)")
	command.Flags().BoolVar(&o.conll, "conll", false, "read a token on each line, and write each with its BIO tag")
	command.Flags().BoolVar(&o.pos, "pos", false, "also give parts of speech, in JSON or with --conll")
	command.Flags().BoolVar(&o.json, "json", false, "write JSON even on a terminal")
	return command
}

func runTag(command *cobra.Command, o *tagOptions, args []string) error {
	c, err := o.load()
	if err != nil {
		return err
	}
	override(command.Flags(), "model", &c.Model, o.model)
	model, err := cycle.LoadModel(c.Model)
	if err != nil {
		return usageError{err}
	}
	t, out := tagger.New(model), bufio.NewWriter(command.OutOrStdout())
	if len(args) == 1 && args[0] == "-" {
		args = nil
	}
	if o.conll {
		return errors.Join(tagTokenFile(t, command.InOrStdin(), args, out, o.pos), out.Flush())
	}

	overlay, highlight := c.Overlay(), display.IsTerminal(command.OutOrStdout()) && !o.json && !o.pos
	var locator tagger.Locator
	show := func(p page.Page) error {
		doc := t.Tag(p.Text())
		mentions := locator.Mentions(nil, doc, overlay.Names(doc))
		if highlight {
			return printHighlighted(out, doc, mentions)
		}
		return printTagged(out, p.URL, doc, mentions, o.pos)
	}
	if len(args) == 0 {
		p, err := crawler.ReadText(command.InOrStdin())
		if err != nil {
			return fmt.Errorf("standard input: %w", err)
		}
		return errors.Join(show(p), out.Flush())
	}
	report, err := crawler.Read(command.Context(), args, crawler.Options{Delay: c.Crawl.Delay, AnyLanguage: true}, show)
	if err == nil && len(report.Failures) > 0 {
		err = incompleteError{errors.Join(report.Failures...)}
	}
	return errors.Join(err, out.Flush())
}

func tagTokenFile(t *tagger.Tagger, in io.Reader, args []string, out io.Writer, pos bool) error {
	if len(args) == 1 {
		file, err := os.Open(args[0])
		if err != nil {
			return usageError{err}
		}
		defer file.Close()
		in = file
	}
	return t.TagCoNLL(in, out, pos)
}

var colours = map[tagger.Type]string{tagger.Organization: "34", tagger.Location: "32", tagger.Person: "35", tagger.Other: "39"}

func printHighlighted(out io.Writer, doc *tagger.Document, mentions []tagger.Mention) error {
	doc.Names = nil
	for _, m := range mentions {
		doc.Names = append(doc.Names, m.Name)
	}
	// Pages hold no control characters, so the only escapes are these.
	_, err := fmt.Fprintln(out, doc.Marked(func(name tagger.Name, text string) string {
		if os.Getenv("NO_COLOR") != "" {
			return fmt.Sprintf("[%s %s]", text, name.Type)
		}
		colour, builtIn := colours[name.Type]
		if !builtIn {
			colour = "33"
		}
		return fmt.Sprintf("\x1b[1;%sm%s\x1b[0;2m·%s\x1b[0m", colour, text, strings.ToLower(display.Safe(string(name.Type))))
	}))
	return err
}

// taggedName is a name in the JSON output. Start and End are byte offsets into the page's text.
type taggedName struct {
	Text               string        `json:"text"`
	Type               tagger.Type   `json:"type"`
	Start              int32         `json:"start"`
	End                int32         `json:"end"`
	Confidence         float32       `json:"confidence"`
	RunnerUp           tagger.Type   `json:"runner_up,omitempty"`
	RunnerUpConfidence float32       `json:"runner_up_confidence,omitempty"`
	Place              *places.Place `json:"place,omitempty"`
}

func printTagged(out io.Writer, url string, doc *tagger.Document, mentions []tagger.Mention, pos bool) error {
	line := struct {
		URL    string       `json:"url,omitempty"`
		Text   string       `json:"text"`
		Names  []taggedName `json:"names"`
		Tokens [][2]string  `json:"tokens,omitempty"`
	}{URL: url, Text: doc.Text, Names: []taggedName{}}
	for _, m := range mentions {
		bytes := doc.Bytes(m.Span)
		name := taggedName{bytes.In(doc.Text), m.Type, bytes.Start, bytes.End, m.Confidence, m.RunnerUp, m.RunnerUpConfidence, nil}
		if m.Type == tagger.Location {
			name.Place = &m.Place
		}
		line.Names = append(line.Names, name)
	}
	for i := 0; pos && i < len(doc.Tokens); i++ {
		line.Tokens = append(line.Tokens, [2]string{doc.Word(int32(i)), doc.POS[i].String()})
	}
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(line)
}
