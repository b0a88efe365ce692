package export

import (
	"bufio"
	"bytes"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"io"
	"iter"
	"strconv"
	"strings"
)

// writeRows writes rows that have the same columns as the sample. A row may be reused once it has been written.
func writeRows(w io.Writer, format string, sample []cell, rows iter.Seq[[]cell]) error {
	write := map[string]func(io.Writer, []cell, iter.Seq[[]cell]) error{"csv": writeCSV, "jsonl": writeJSONLines, "xlsx": writeWorkbook}[format]
	buffered := bufio.NewWriterSize(w, 64<<10)
	if err := write(buffered, sample, rows); err != nil {
		return err
	}
	return buffered.Flush()
}

func writeCSV(w io.Writer, sample []cell, rows iter.Seq[[]cell]) error {
	out := csv.NewWriter(w)
	out.UseCRLF = true
	fields := make([]string, len(sample))
	for i, c := range sample {
		fields[i] = inert(c.column)
	}
	if err := out.Write(fields); err != nil {
		return err
	}
	for row := range rows {
		for i, c := range row {
			fields[i] = csvField(c.value)
		}
		if err := out.Write(fields); err != nil {
			return err
		}
	}
	out.Flush()
	return out.Error()
}

func csvField(value any) string {
	switch value := value.(type) {
	case string:
		return inert(value)
	case Given:
		return value.inert()
	case nil:
		return ""
	case []string:
		return inert(strings.Join(value, listSeparator))
	case float64:
		return strconv.FormatFloat(value, 'f', 3, 64)
	case int:
		return strconv.Itoa(value)
	}
	return fmt.Sprint(value)
}

const listSeparator = "; "

// inert keeps a spreadsheet from running text as a formula, by the apostrophe that marks text there.
func inert(text string) string {
	// Some spreadsheets skip leading spaces, and some take the full-width signs too.
	for _, first := range text {
		switch first {
		case ' ', '\u00a0':
			continue
		case '=', '+', '-', '@', '＝', '＋', '－', '＠', '\t', '\r', '\n':
			return "'" + text
		}
		break
	}
	return text
}

// writeJSONLines writes objects whose keys keep the order of the columns.
func writeJSONLines(w io.Writer, sample []cell, rows iter.Seq[[]cell]) error {
	keys := make([][]byte, len(sample))
	for i, c := range sample {
		key, err := json.Marshal(c.column)
		if err != nil {
			return err
		}
		keys[i] = append(key, ':')
	}
	var line bytes.Buffer
	values := json.NewEncoder(&line)
	for row := range rows {
		line.Reset()
		for i, c := range row {
			line.WriteByte("{,"[min(i, 1)])
			line.Write(keys[i])
			if err := values.Encode(c.value); err != nil {
				return err
			}
			line.Truncate(line.Len() - len("\n"))
		}
		line.WriteString("}\n")
		if _, err := line.WriteTo(w); err != nil {
			return err
		}
	}
	return nil
}
