package segment

import (
	"strings"

	"example.com/harvest/tagger/english"
)

var (
	// leading abbreviations introduce what follows, so they hardly ever end a sentence.
	leading = english.Words(`Mr Mrs Ms Messrs Dr Prof Rev Fr Hon Gen Gov Sen Rep Pres Capt Col Cmdr Lt Maj Sgt Adm Supt
		PT St Ste Mt Ft Pt No Nos Vol Fig Univ Dept Assn Intl Natl Mfg Bros Jr Sr Ave Blvd Rd
		Jan Feb Mar Apr Jun Jul Aug Sep Sept Oct Nov Dec vs v approx ca c cf est pp etc al lit`)
	// states are the newspaper abbreviations of US states and Canadian provinces.
	states = english.Words(`Ala Ariz Ark Calif Cal Colo Conn Del Fla Ga Ill Ind Kan Kans Ky La Md Mass Mich Minn Miss Mo Mont
		Neb Nebr Nev Okla Ore Pa Penn Tenn Tex Va Vt Wash Wis Wisc Wyo W.Va Ont Que Alta Sask`)
	// shortLegalForms take a full stop of their own, unlike "LLC" or "AG".
	shortLegalForms = english.Words(`inc corp co cos ltd ltda pte pty pvt sdn bhd cia cie`)
)

// isAbbreviation reports whether a full stop after word belongs to it.
func isAbbreviation(word string) bool {
	if len(word) > len("S.A.B.de.C.V") {
		return false
	}
	if len(word) == 1 && english.Capitalized(word) || leading[word] || states[word] || shortLegalForms[strings.ToLower(word)] {
		return true
	}
	if !strings.Contains(word, ".") {
		return false
	}
	for piece := range strings.SplitSeq(word, ".") {
		if len(piece) > 2 || isDigit(piece[0]) {
			return false
		}
	}
	return true
}
