package snowball

import (
	"maps"
	"math"
	"slices"
)

// A lead may change what a wording means: "parent company of", "vice president of". Where the evidence says so,
// it gets a pattern of its own.

const (
	// leadKinship is that of "owning partner of" to "owner of", and broadKinship that of "office in" to "head office in".
	leadKinship, broadKinship = 0.75, 0.5
	// leadRarity is how much rarer a wording is taken to be with a lead.
	leadRarity = 100
	// clearly is the difference in confidence that earns a lead its own pattern.
	clearly = 0.12
)

func (p *pattern) withLead(lead string, readings []reading) *pattern {
	narrow := &pattern{wording: p.wording, shown: p.shown, readings: readings, centroid: p.centroid}
	narrow.shown.Lead = lead
	return narrow
}

func (p *pattern) addNarrower(narrow *pattern) {
	if p.narrower == nil {
		p.narrower = map[string]*pattern{}
	}
	p.narrower[narrow.shown.Lead] = narrow
}

// separateLead judges a wording apart from the lead that most of its positives have, since "parent company of"
// proves little about "company of". It returns the pattern of that lead, if there is one.
func (l *loop) separateLead(broad *pattern) *pattern {
	p := broad.withLead(broad.lead, nil)
	if _, narrows := p.shown.LeadFamily(); !narrows || broad.meant < minUseful || l.verdictOn(broad) == Trust {
		return nil
	}
	p.readings = slices.DeleteFunc(slices.Clone(broad.readings), func(r reading) bool { return r.Lead != broad.lead })
	p.prior, p.kin = broad.prior, broad.kin
	l.assess(p)
	broad.addNarrower(p)
	broad.prior = max(broad.prior, broadKinship*p.proved)
	l.assess(broad)
	return p
}

// narrow adds a pattern for each other lead that fares clearly better or worse than the whole wording, and returns them all.
func (l *loop) narrow(broad *pattern) (narrower []*pattern) {
	byLead := map[string][]reading{}
	for _, r := range broad.readings {
		if r.Lead != "" {
			byLead[r.Lead] = append(byLead[r.Lead], r)
		}
	}
	for _, lead := range slices.Sorted(maps.Keys(byLead)) {
		if p := broad.narrower[lead]; p != nil {
			if l.verdictOn(p) != "" {
				l.assess(p)
			}
			narrower = append(narrower, p)
			continue
		}
		p, kinship := broad.withLead(lead, byLead[lead]), 0.0
		if family, ok := p.shown.LeadFamily(); ok {
			p.kin, kinship = l.nearest(family, p.wording)
		}
		p.prior, p.tally = max(leadPrior(p.shown, broad.meant), prior(p.shown, p.wording.rank*leadRarity, leadKinship*kinship)), l.count(p)
		if p.positive+p.negative == 0 && p.kin == nil && !p.phrased && !p.shown.IsRestricted() {
			continue
		}
		if l.rate(p); math.Abs(p.confidence-broad.confidence) >= clearly {
			broad.addNarrower(p)
			narrower = append(narrower, p)
		}
	}
	return narrower
}
