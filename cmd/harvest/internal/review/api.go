package review

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"mime"
	"net/http"
	"slices"
	"strconv"
	"time"

	"example.com/harvest/cmd/harvest/internal/explain"
	"example.com/harvest/cmd/harvest/internal/export"
	"example.com/harvest/cmd/harvest/internal/verdict"
	"example.com/harvest/snowball"
	"example.com/harvest/storage"
)

// api answers the page. page/api.js has the types of its answers.
type api struct {
	desk    *desk
	changed func()
}

type object = map[string]any

// refusal is a request's own fault.
type refusal struct{ error }

// attachment is an answer that is a file to save.
type attachment struct {
	name  string
	write func(io.Writer) error
}

// reply opens the relation that a request names, and sends what answer makes of it.
func (a *api) reply(answer func(moment, *http.Request) (any, error)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		var body any
		m, err := a.desk.open(r.URL.Query().Get("relation"))
		if err == nil {
			body, err = answer(m, r)
		}
		file, isFile := body.(attachment)
		switch {
		case errors.As(err, new(refusal)):
			http.Error(w, err.Error(), http.StatusBadRequest)
		case err != nil:
			http.Error(w, err.Error(), http.StatusInternalServerError)
		case isFile:
			w.Header().Set("Content-Type", "application/octet-stream")
			w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": file.name}))
			if file.write(w) != nil {
				panic(http.ErrAbortHandler) // half a file must not pass for a whole one
			}
		default:
			w.Header().Set("Content-Type", "application/json")
			_ = json.NewEncoder(w).Encode(body) // it fails only if the page has gone
		}
	}
}

func (*api) overview(m moment, _ *http.Request) (any, error) {
	var relations []string
	for _, r := range m.catalog.Relations {
		relations = append(relations, r.Relation)
	}
	countries := map[string]int{}
	for i := range m.Facts {
		countries[m.Facts[i].Country]++
	}
	delete(countries, "")
	verdicts := m.verdicts.Of(m.Relation)
	waiting := slices.DeleteFunc(slices.Clone(verdicts), func(v snowball.Verdict) bool { return v.HasTaught(m.Summary) })
	return object{
		"stamp": fmt.Sprint(m.edition, m.Heard), "relations": relations, "relation": m.Relation, "columns": m.Columns, "many": m.Many,
		"rows": m.Rows, "doubtful": m.Doubtful, "threshold": snowball.MinConfidence, "harvested": m.Harvested, "pages": m.catalog.Last.Stored,
		"countries": countries, "verdicts": len(verdicts), "waiting": len(waiting), "damage": m.catalog.Damage,
	}, nil
}

// row is a fact as the table shows it.
type row struct {
	ID         string          `json:"id"`
	Subject    string          `json:"subject"`
	Object     string          `json:"object"`
	Region     string          `json:"region"`
	Country    string          `json:"country"`
	Confidence float64         `json:"confidence"`
	Origin     snowball.Origin `json:"origin"`
	Sources    int             `json:"sources"`
	FirstSeen  time.Time       `json:"first_seen"`
	New        bool            `json:"new"`
}

// window is the part of a list that offset and limit ask for.
func window[T any](all []T, r *http.Request) ([]T, error) {
	const usual = 100
	offset, offsetErr := number(r.URL.Query(), "offset", 0)
	limit, limitErr := number(r.URL.Query(), "limit", usual)
	start := min(int(offset), len(all))
	return append([]T{}, all[start:min(start+int(limit), len(all))]...), cmp.Or(offsetErr, limitErr)
}

func (*api) rows(m moment, r *http.Request) (any, error) {
	facts, err := m.view(r.URL.Query())
	if err != nil {
		return nil, err
	}
	shown, err := window(facts, r)
	// After the first harvest every row is new, which is not worth a mark.
	isFirst, isNew := len(m.LastChanges()) == len(m.History) && len(m.History) > 0, newSince(m.Harvested, m.LastChanges())
	rows := make([]row, len(shown))
	for i, f := range shown {
		rows[i] = row{f.ID, f.Subject, f.Object, f.Region, f.Country, f.Confidence, f.Origin, f.Sources(), f.FirstSeen, !isFirst && isNew(f)}
	}
	return object{"total": len(facts), "rows": rows}, err
}

func (*api) download(m moment, r *http.Request) (any, error) {
	facts, err := m.view(r.URL.Query())
	options := export.Options{Format: cmp.Or(r.URL.Query().Get("format"), "csv")}
	if !slices.Contains(export.Formats, options.Format) {
		err = refusal{fmt.Errorf("cannot write the format %q", options.Format)}
	}
	return attachment{m.Relation + "." + options.Format, func(w io.Writer) error {
		return export.WriteFacts(w, m.Table, slices.Values(facts), options)
	}}, err
}

func (a *api) explain(m moment, r *http.Request) (any, error) {
	name := r.URL.Query().Get("name")
	if e := explain.Name(m.Table, m.verdicts, name); len(e.Subjects) > 0 {
		return e, nil
	}
	// The names without a row are too many to keep in memory.
	_, tables, err := a.desk.store.Look(func(relation string) bool { return relation == m.Relation }, name)
	if err != nil {
		return nil, err
	}
	return explain.Name(append(tables, m.Table)[0], m.verdicts, name), nil
}

func (*api) queue(m moment, r *http.Request) (any, error) {
	type question struct {
		snowball.Question
		// Pattern is also that of a fact's best evidence.
		Pattern explain.Pattern `json:"pattern"`
	}
	first, err := window(m.questions(), r)
	questions := make([]question, len(first))
	for i, q := range first {
		p := q.Pattern
		if p == nil {
			p = &snowball.Pattern{Wording: q.Fact.Evidence[0].Pattern}
			if at := slices.IndexFunc(m.Patterns, func(known snowball.Pattern) bool { return known.Wording == p.Wording }); at >= 0 {
				p = &m.Patterns[at]
			}
		}
		questions[i] = question{q, explain.Describe(&m.Summary, *p)}
	}
	return object{"total": len(m.questions()), "questions": questions}, err
}

func (*api) verdicts(m moment, r *http.Request) (any, error) {
	verdicts := m.verdicts.Of(m.Relation)
	slices.Reverse(verdicts)
	shown, err := window(verdicts, r)
	return object{"total": len(verdicts), "taught": m.Taught, "verdicts": verdict.DescribeAll(shown, m.Summary)}, err
}

func (*api) verdictFile(m moment, _ *http.Request) (any, error) {
	return attachment{"verdicts.yaml", func(w io.Writer) error { return verdict.WriteYAML(w, m.verdicts) }}, nil
}

func (a *api) give(m moment, r *http.Request) (any, error) {
	const maxBody = 64 << 10
	var request verdict.Request
	if err := json.NewDecoder(io.LimitReader(r.Body, maxBody)).Decode(&request); err != nil {
		return nil, refusal{fmt.Errorf("the verdict cannot be read: %w", err)}
	}
	v, err := request.Resolve(m.Table)
	if err != nil {
		return nil, refusal{err}
	}
	given, err := a.desk.store.Give(v)
	if err != nil {
		return nil, err
	}
	a.tell()
	return verdict.DescribeAll(given, m.Summary)[0], nil
}

func (a *api) undo(m moment, r *http.Request) (any, error) {
	number, err := strconv.Atoi(r.PathValue("number"))
	if err != nil || number < 1 {
		return nil, refusal{storage.ErrNoVerdict}
	}
	undone, err := a.desk.store.Undo(number)
	if errors.Is(err, storage.ErrNoVerdict) {
		return nil, refusal{err}
	} else if err != nil {
		return nil, err
	}
	a.tell()
	text := "Took back: " + verdict.Stopped(verdict.Describe(undone, &m.Summary))
	if undone.HasTaught(m.Summary) {
		text += " " + verdict.Lingers
	}
	return object{"text": text}, nil
}

func (a *api) tell() {
	if a.changed != nil {
		a.changed()
	}
}
