package english

import "strings"

// irregular lists verbs as base, past tense and participle.
const irregular = `bear bore born; beat beat beaten; begin began begun; break broke broken; bring brought brought; build built built;
	buy bought bought; catch caught caught; choose chose chosen; come came come; draw drew drawn; drive drove driven; fall fell fallen;
	fight fought fought; fly flew flown; get got gotten; give gave given; go went gone; grow grew grown; have had had; hold held held;
	keep kept kept; know knew known; lead led led; leave left left; lend lent lent; lose lost lost; make made made; meet met met;
	oversee oversaw overseen; pay paid paid; rise rose risen; run ran run; say said said; see saw seen; sell sold sold; send sent sent;
	set set set; shoot shot shot; sing sang sung; sit sat sat; speak spoke spoken; spend spent spent; spin spun spun; split split split;
	stand stood stood; strike struck struck; take took taken; teach taught taught; tell told told; wed wed wed; win won won; write wrote written`

var bases, participles = func() (map[string]string, Set) {
	bases, participles := map[string]string{}, Set{}
	for verb := range strings.SplitSeq(irregular, ";") {
		forms := strings.Fields(verb)
		bases[forms[1]], bases[forms[2]], participles[forms[2]] = forms[0], forms[0], true
	}
	return bases, participles
}()

// IsIrregularParticiple reports whether word is one such as "made" or "written".
func IsIrregularParticiple(word string) bool { return participles[word] }

// Stem makes one word of "owned", "owns", "owner" and "owners", and of "led" and "leader".
func Stem(word string) string {
	if base, ok := bases[word]; ok {
		word = base
	}
	for _, ending := range []string{"ies", "ied", "s", "ed", "ing", "er", "or", "y", "e"} {
		if bare, ok := strings.CutSuffix(word, ending); ok && len(bare) >= 3 && (ending != "s" || !strings.HasSuffix(bare, "s")) {
			word = bare
		}
	}
	if n := len(word); n > 3 && word[n-1] == word[n-2] { // "running"
		return word[:n-1]
	}
	return word
}
