// Package verdict turns what a person types or clicks into verdicts, and verdicts into words and YAML.
package verdict

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.com/harvest/coref"
	"example.com/harvest/snowball"
	"example.com/harvest/tagger"
	"example.com/harvest/tagger/english"
	"example.com/harvest/tagger/places"
)

// maxName is the most bytes in a name or a wording.
const maxName = 500

// Request is a verdict in a person's words. A subject is a name, an alias or an id.
type Request struct {
	Kind    snowball.VerdictKind `json:"verdict"`
	Subject string               `json:"subject"`
	Object  string               `json:"object"`
	Was     string               `json:"was"`
	Other   string               `json:"other"`
	Pattern string               `json:"pattern"`
	// New allows what the table does not have, which is otherwise taken for a slip of the keyboard.
	New bool `json:"new"`
}

// ErrUnknown says that a request names what the table does not have, and would stand with New.
var ErrUnknown = errors.New("the table has no")

// Resolve makes a verdict of the request. The table needs only the facts of the names in it.
func (r Request) Resolve(table *snowball.Table) (snowball.Verdict, error) {
	for _, text := range []*string{&r.Subject, &r.Object, &r.Was, &r.Other, &r.Pattern} {
		if *text = strings.Join(strings.Fields(*text), " "); len(*text) > maxName {
			return snowball.Verdict{}, fmt.Errorf("%.40q… is too long for a name", *text)
		} else if *text != "" && text != &r.Pattern && english.Plain(*text) == "" {
			return snowball.Verdict{}, fmt.Errorf("%q is no name, as it has no letter or digit", *text)
		}
	}
	v := snowball.Verdict{Kind: r.Kind, Relation: table.Relation}
	var err error
	switch r.Kind {
	case snowball.Accept, snowball.Reject, snowball.Correct:
		err = r.onFact(&v, table)
	case snowball.Merge, snowball.Split:
		v.Relation, err = "", r.onNames(&v, table)
	case snowball.Trust, snowball.Ban:
		err = r.onPattern(&v, table)
	default:
		err = fmt.Errorf("%q is no verdict", r.Kind)
	}
	return v, err
}

// subject returns the facts of the one subject that a name means. Of namesakes, it takes the one that has the object.
func (r Request) subject(table *snowball.Table, name, object string) ([]*snowball.Fact, error) {
	if name == "" {
		return nil, fmt.Errorf("%s needs a name", r.Kind)
	}
	subjects := table.Find(name)
	if len(subjects) > 1 && object != "" {
		lacking := func(facts []*snowball.Fact) bool { return known(facts, object, table) == (snowball.Object{}) }
		if having := slices.DeleteFunc(slices.Clone(subjects), lacking); len(having) > 0 {
			subjects = having
		}
	}
	switch {
	case len(subjects) == 1:
		return subjects[0], nil
	case len(subjects) == 0 && r.New:
		return nil, nil
	case len(subjects) == 0 && len(table.Starting(name)) > 0:
		return nil, fmt.Errorf("%w %q, but %s", ErrUnknown, name, strings.Join(table.Starting(name), " and "))
	case len(subjects) == 0:
		return nil, fmt.Errorf("%w %q", ErrUnknown, name)
	}
	var choices []string
	for _, facts := range subjects {
		choices = append(choices, fmt.Sprintf("%s (%s, %s)", facts[0].ID, facts[0].Subject, facts[0].Object))
	}
	return nil, fmt.Errorf("%q is the name of several subjects; give the id of one: %s", name, strings.Join(choices, ", "))
}

// known is the object that some text means among the facts and their rivals, or none.
func known(facts []*snowball.Fact, typed string, table *snowball.Table) snowball.Object {
	var objects []snowball.Object
	for _, fact := range facts {
		objects = append(objects, fact.Located())
		for _, rival := range fact.Rivals {
			objects = append(objects, rival.Located())
		}
	}
	// "Paris" alone is the Paris that the table has, and not the best known.
	for _, is := range []func(snowball.Object) bool{
		func(o snowball.Object) bool { return strings.EqualFold(o.String(), typed) },
		snowball.Object{Name: typed}.Is,
		func(o snowball.Object) bool { return table.ParseObject(typed).Is(o) },
	} {
		if at := slices.IndexFunc(objects, is); at >= 0 {
			return objects[at]
		}
	}
	return snowball.Object{}
}

func (r Request) onFact(v *snowball.Verdict, table *snowball.Table) error {
	current := r.Object
	if r.Kind == snowball.Correct {
		current = r.Was
	}
	facts, err := r.subject(table, r.Subject, current)
	if err != nil {
		return err
	}
	if v.Subject = r.Subject; len(facts) > 0 {
		v.Subject, v.ID, v.Joined = facts[0].Subject, facts[0].ID, facts[0].Joined
	}
	if v.Object, err = r.object(table, v.Subject, facts, current); err != nil || r.Kind != snowball.Correct {
		return err
	}
	if r.Object == "" {
		return fmt.Errorf("correct needs the right %s", table.Columns[1])
	}
	if err := r.checkPlace(table, facts); err != nil {
		return err
	}
	v.Was, v.Object = v.Object, cmp.Or(known(facts, r.Object, table), table.ParseObject(r.Object))
	if typed := table.ParseObject(r.Object); v.Object == v.Was { // it is only to be located more closely, or not even that
		v.Kind, v.Was = snowball.Accept, snowball.Object{}
		if strings.Contains(r.Object, ",") && typed.Is(v.Object) {
			v.Object = typed
		}
	}
	return nil
}

// checkPlace keeps a misspelt region from leaving the best known town of that name.
func (r Request) checkPlace(table *snowball.Table, facts []*snowball.Fact) error {
	parts := strings.Split(strings.ReplaceAll(r.Object, ", ", ","), ",")
	if table.ObjectType != string(tagger.Location) || r.New || len(parts) < 2 || known(facts, r.Object, table).String() == r.Object {
		return nil
	}
	if _, _, used := places.Resolve(parts, false); used < 2 {
		return fmt.Errorf("the gazetteer knows no %s in %q; check the spelling, or give the town alone", parts[0], parts[1])
	}
	return nil
}

// object is the one that the request rules on. It may be left out where the subject has but one.
func (r Request) object(table *snowball.Table, subject string, facts []*snowball.Fact, typed string) (snowball.Object, error) {
	var objects []string
	for _, fact := range facts {
		objects = append(objects, fact.Object)
	}
	switch {
	case typed == "" && len(facts) == 1:
		return facts[0].Located(), nil
	case typed == "" && len(facts) == 0:
		return snowball.Object{}, fmt.Errorf("%s has no row, so name the %s too", subject, table.Columns[1])
	case typed == "":
		return snowball.Object{}, fmt.Errorf("%s has several rows, so name the one that you mean: %s", subject, strings.Join(objects, "; "))
	}
	if object := known(facts, typed, table); object.Name != "" {
		return object, nil
	} else if !r.New {
		return object, fmt.Errorf("%w %s → %s, but %s", ErrUnknown, subject, typed, strings.Join(objects, "; "))
	}
	return table.ParseObject(typed), nil
}

func (r Request) onNames(v *snowball.Verdict, table *snowball.Table) error {
	facts, err := r.subject(table, r.Subject, "")
	if err != nil {
		return err
	}
	if v.Subject, v.Other = r.Subject, r.Other; len(facts) > 0 {
		v.Subject, v.ID = facts[0].Subject, facts[0].ID
	}
	if r.Kind == snowball.Split {
		return r.onAlias(v, facts)
	}
	others, err := r.subject(table, r.Other, "")
	if len(others) > 0 && others[0].ID != v.ID {
		v.Other, v.OtherID = others[0].Subject, others[0].ID
	} else if err == nil && !r.New {
		return fmt.Errorf("%s and %s are one already", r.Subject, r.Other)
	}
	if v.OtherID != "" && v.Other == v.Subject { // a harvest knows merges by their names
		return fmt.Errorf("the two have one name, %s, and differ only in their place; reject the wrong one", v.Subject)
	}
	return err
}

func (r Request) onAlias(v *snowball.Verdict, facts []*snowball.Fact) error {
	if english.Plain(r.Other) == english.Plain(v.Subject) && r.Subject != v.ID { // the alias came first
		v.Other = r.Subject
	}
	if r.Other == "" || english.Plain(v.Other) == english.Plain(v.Subject) {
		return errors.New("split needs two names that differ in more than case and punctuation")
	}
	var aliases []string
	for _, fact := range facts {
		aliases = append(aliases, fact.Aliases...)
	}
	if at := slices.IndexFunc(aliases, coref.Distinguishing(v.Other, v.Subject)); at >= 0 {
		v.Other = aliases[at]
	} else if !r.New {
		return fmt.Errorf("%w alias %q of %s", ErrUnknown, v.Other, v.Subject)
	}
	return nil
}

func (r Request) onPattern(v *snowball.Verdict, table *snowball.Table) error {
	if r.Pattern == "" {
		return fmt.Errorf("%s needs a pattern", r.Kind)
	}
	// The ellipsis is hard to type.
	typed := table.Wording(strings.ReplaceAll(r.Pattern, "...", "…"))
	wordings := table.Wordings()
	if at := slices.IndexFunc(wordings, func(wording string) bool { return strings.EqualFold(wording, typed) }); at >= 0 {
		typed = wordings[at]
	} else if !r.New {
		return fmt.Errorf("%w pattern %q", ErrUnknown, r.Pattern)
	}
	v.Pattern = table.Slotted(typed)
	return nil
}
