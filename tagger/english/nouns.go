package english

import "strings"

const companyWords = `company firm corporation business group organization organisation conglomerate startup manufacturer retailer
	bank airline insurer lender carrier automaker carmaker drugmaker chipmaker subsidiary nonprofit charity publisher brewery`

var (
	// CompanyNouns can only be said of an organization.
	CompanyNouns = Words(companyWords)
	// OrganizationNouns may stand for one after "the".
	OrganizationNouns = Words(companyWords + ` maker giant chain provider operator developer supplier producer utility agency
		association foundation institute institution society union federation council party club team university college school
		label studio brand network fund trust cooperative partnership enterprise venture unit division`)
)

// IsOrganizationNoun reports whether word is one of OrganizationNouns, or the plural of one.
func IsOrganizationNoun(word string) bool {
	if stem, ok := strings.CutSuffix(word, "ies"); ok {
		word = stem + "y"
	}
	return OrganizationNouns[word] || OrganizationNouns[strings.TrimSuffix(word, "s")] || word == "businesses"
}

// AgentNouns are those of OrganizationNouns that may be said of a person as well.
var AgentNouns = Words("maker giant provider operator developer supplier producer publisher")
