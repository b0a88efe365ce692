package english

const longestLegalForm = len("aktiengesellschaft")

var (
	// legalForms are spelled in lower case, without full stops.
	legalForms = Words(`inc incorporated corp corporation co company cos ltd limited llc llp lp lllp plc pllc pbc ulc
		ag gmbh mbh kg kgaa se ev aktiengesellschaft sa sas sarl sca nv bv bvba cv spa srl sl sau sab saa sapi ltda lda sgps
		ab aktiebolag publ as asa a/s aps oy oyj hf ehf kk bhd berhad sdn tbk pcl pte pty pvt nl
		jsc ojsc cjsc pjsc oao zao ooo pao psc qsc qpsc ksc kscp kpsc bsc saog sae saic nyrt zrt kft sro dd doo`)
	// bareLegalForms are no ordinary word, so they count even in lower case.
	bareLegalForms = Words(`inc corp ltd llc llp plc gmbh publ nv bv sa oyj a/s`)
)

// IsLegalForm reports whether word is a company's legal form, such as "Inc.", "plc" or "S.p.A.".
func IsLegalForm(word string) bool {
	if len(word) < 2 || len(word) > longestLegalForm {
		return false
	}
	if word == "As" || word == "Spa" || word == "Se" || word == "Sa" {
		return false
	}
	form := make([]byte, 0, longestLegalForm)
	for _, c := range []byte(word) {
		if 'A' <= c && c <= 'Z' {
			form = append(form, c|0x20)
		} else if c != '.' {
			form = append(form, c)
		}
	}
	return legalForms[string(form)] && (string(form) != word || bareLegalForms[word])
}
