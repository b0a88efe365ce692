package grammar

import "example.com/harvest/tagger/english"

// These are classes of English words by how they behave. None says what a relation is.
var (
	quotes      = english.Words("\" “ ” ‘ `` '' ® ™ *")
	honorifics  = english.Words("Mr Mr. Mrs Mrs. Ms Ms. Dr Dr. Prof. Sir Dame Rev.")
	dashes      = english.Words("- – — --")
	possessives = english.Words("its his her their our my your whose")
	quantifiers = english.Words("one two three some many most all both each several")
	relatives   = english.Words("which who whom that where")
	timeWords   = english.Words(`january february march april may june july august september october november december
		jan. feb. aug. sept. oct. nov. dec. monday tuesday wednesday thursday friday saturday sunday
		year years month months week weeks day days decade decades century today yesterday spring summer autumn winter`)
	timeModifiers = english.Words("the last next this that early late mid same following fiscal - –")

	beForms   = english.Words("be is am are was were been being 's 're")
	haveForms = english.Words("have has had having")
	modals    = english.Words("will would may might could should can must shall 'll wo ca")
	negations = english.Words("not n't n’t never neither nor")
	// copulas equate their subject with what follows, and namingVerbs do so in the passive.
	copulas     = english.Words("become becomes became becoming remain remains remained")
	namingVerbs = english.Words("named called appointed elected renamed dubbed titled branded")
	// doubtVerbs do not claim the verb or clause that follows them.
	doubtVerbs = stems(`plan consider intend propose hope want wish seek sought aim expect try attempt fail refuse decline offer
		threaten agree set due likely unlikely poised slated scheduled rumored rumoured weigh mull explore deny denied look prepare
		need urge ask promise pledge vow discuss contemplate think thought`)
	// doubtNouns are the same for "a plan to".
	doubtNouns = stems("plan proposal intention attempt bid offer talks option agreement deal effort rumor rumour")
	conditions = english.Words("if whether unless")

	pastAdverbs    = english.Words("formerly previously originally once initially then")
	pastAdjectives = english.Words("former ex then old previous original late onetime")
	doubtModifiers = english.Words("future proposed planned potential possible prospective alleged no")
	// partingVerbs say that their object is no longer its owner's: "closed its mill".
	partingVerbs = stems("close shut leave vacate abandon sell divest lose dissolve demolish")
	// endings say that a state is over.
	endings = english.Words("until till before prior")

	// inclusions bring in members of what was just mentioned.
	inclusions = english.Words("including like namely notably :")
	// kinds are nouns that only say what the name before them is: "the Renault group".
	kinds = english.Words(`company group chain firm brand label corporation organization organisation band party conglomerate
		partnership newspaper magazine website studio club airline bank agency charity`)
	// areas are the same for a place, before or after it: "the Dayton area", "the heart of Dayton".
	areas = english.Words("area region district city town suburb suburbs neighborhood neighbourhood borough township village section heart centre center outskirts county province")
)

func stems(list string) english.Set {
	set := english.Set{}
	for word := range english.Words(list) {
		set[english.Stem(word)] = true
	}
	return set
}
