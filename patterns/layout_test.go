package patterns

import (
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
	"testing"

	"example.com/harvest/coref"
	"example.com/harvest/crawler/extract"
	"example.com/harvest/crawler/page"
	"example.com/harvest/tagger"
)

func layoutsOf(t *testing.T, address, markup string) (*Structure, *Layouts) {
	t.Helper()
	model, err := tagger.BuiltIn()
	if err != nil {
		t.Fatal(err)
	}
	read, err := extract.Read(address, http.Header{}, strings.NewReader(markup))
	if err != nil {
		t.Fatal(err)
	}
	tag := tagger.New(model)
	s, doc := NewStructure(tag, read.Page.Records), tag.Tag(read.Page.Text())
	if s == nil {
		return nil, &Layouts{}
	}
	return s, NewLayouts(s, s.Values.Names, new(coref.Linker).Link(doc, doc.Names, address), address, false)
}

// stated shows each structure once, with its pairs after it. A "?" marks one that is among several.
func stated(occurrences []Occurrence) string {
	var out strings.Builder
	last := ""
	for _, o := range occurrences {
		r := o.Readings[len(o.Readings)-1]
		if r.Middle != last {
			fmt.Fprintf(&out, "[%s] ", r.Middle)
		}
		last = r.Middle
		fmt.Fprintf(&out, "%s=%s%s ", o.Subject.Text, o.Object.Text, map[bool]string{true: "?"}[r.Link < 1])
	}
	return strings.TrimSpace(out.String())
}

const (
	threeRows  = "<tr><td>Acme Inc.<td>Leeds<tr><td>Bolt Ltd<td>York, UK<tr><td>Corvane<td>Dayton, Ohio"
	threePairs = "Acme Inc.=Leeds Bolt Ltd=York Corvane=Dayton"
	ledger     = "<footer><p>1 High Street<br>Bristol<br>BS1 4DJ<p>Media<p>© 2019–2026 The Ledger Ltd. All rights reserved.</footer>"
)

func jsonLDScript(text string) string {
	return `<script type="application/ld+json">` + text + `</script>`
}

func TestLayouts(t *testing.T) {
	for name, c := range map[string]struct{ markup, want string }{
		"columns": {"<table><tr><th>Company<th>Head office<sup><a href=#1>[1]</a></sup>" + threeRows, "[table: name | head office] " + threePairs},
		"headers that tell nothing": {
			"<h2>Branches (page 2)</h2><table><tr><td><b>Name</b><td><b>City</b>" + threeRows, "[table: name | city, under branches on site.example] " + threePairs,
		},
		"no header": {"<h1>Our members</h1><table>" + threeRows, "[table: column 1 | column 2, under our members on site.example] " + threePairs},
		"spans": {
			`<table><tr><th rowspan=2>Company<th colspan=2>Offices<tr><th>Main<th>Sales
			<tr><td>Acme Inc.<td rowspan=2>Leeds<td>Oslo<tr><td>Bolt Ltd<td>Lyon<tr><td>Corvane<td colspan=2>Dayton`,
			"[table: name | offices main] Acme Inc.=Leeds Bolt Ltd=Leeds Corvane=Dayton [table: name | offices sales] Acme Inc.=Oslo Bolt Ltd=Lyon Corvane=Dayton",
		},
		"several to a cell": {
			"<table><tr><th>Company<th>Seat<th>Branches<tr><td>Acme Inc.<td>Leeds<td>Leeds; Oslo<tr><td>Bolt Ltd<td>York<td>York<br>Lyon<tr><td>Corvane<td>Dayton<td>Rome",
			"[table: name | seat] " + threePairs,
		},
		"several to a company": {"<table><tr><th>Company<th>Office<tr><td rowspan=2>Acme Inc.<td>Leeds<tr><td>Oslo<tr><td rowspan=2>Bolt Ltd<td>York<tr><td>Lyon", ""},
		"codes and a town that is not listed": {
			"<table><tr><th>Code<th>Company<th>Seat<tr><td>ACM<td>Acme Inc.<td>Leeds<tr><td>BLT<td>Bolt Ltd<td>York<tr><td>3M<td>3M<td>Zorbleton<tr><td>X<td>Dray<td>N/A<tr><td>Y<td>Elm plc<td>Oslo",
			"[table: name | seat] Acme Inc.=Leeds Bolt Ltd=York 3M=Zorbleton Elm plc=Oslo",
		},
		"people are not companies": {"<table><tr><th>Name<th>Base<tr><td>John Smith<td>Leeds<tr><td>Mary Jones<td>York<tr><td>David Brown<td>Oslo", ""},
		"list": {
			"<h2>Members</h2><ul><li><a href=/a>Acme Inc.</a> – Leeds<li>Bolt Ltd (York, UK)<li>Corvane, Dayton, Ohio<li>Dray, Inc., Oslo<li>Elm plc, formerly of Lyon</ul>",
			"[list: part 1 | part 2, under members on site.example] " + threePairs + " Dray, Inc.=Oslo",
		},
		"cards": {
			`<h1>Members</h1><div><div class=card><h3>Acme Inc.</h3><span class=town>Leeds</span></div><div class="card new"><i>New!</i><h3>Bolt Ltd</h3>
			<span class=town>York</span></div><div class=card><h3>Corvane</h3><p>It makes things.</p><span class=town>Dayton</span></div></div>`,
			"[list: heading | town, under members on site.example] " + threePairs,
		},
		"sections of one list": {
			"<h1>Members</h1><h2>Tools</h2><table><tr><td>Acme Inc.<td>Leeds</table><h2>Parts</h2><table><tr><td>Bolt Ltd<td>York</table><h2>Toys</h2><table><tr><td>Corvane<td>Dayton</table>",
			"[infobox: acme inc] Tools=Leeds [infobox: bolt ltd] Parts=York [infobox: corvane] Toys=Dayton [table: column 1 | column 2, under members on site.example] " + threePairs,
		},
		"infobox": {
			"<h1>Acme (company)</h1><table class='infobox vcard'><tr><td colspan=2><img><tr><th>Founded<td>1920<br>York, UK<tr><th>Headquarters<td>1 Mill Lane<br>Leeds, UK</table>",
			"[infobox: founded] Acme=York [infobox: headquarters] Acme=Leeds",
		},
		"definitions under each name": {
			"<h1>Firms</h1><h2>Acme Inc.</h2><dl><dt>Seat<dd>Leeds</dl><h2>About Bolt Ltd</h2><dl><dt>Seat:<dd>York<dd>Oslo</dl>",
			"[infobox: seat] Acme Inc.=Leeds Bolt Ltd=York? Bolt Ltd=Oslo?",
		},
		"labelled lines": {
			"<h1>Acme Inc.</h1><h2>Key facts</h2><p><b>Seat</b> Leeds<p>Staff: 40<br>Plant: York", "[infobox: seat] Acme Inc.=Leeds [infobox: plant] Acme Inc.=York",
		},
		"a publisher's addresses stay its own": {
			jsonLDScript(`{"@type": "NewsArticle", "name": "Acme Inc.", "about": {"@type": "Corporation", "name": "Acme Inc."},
				"publisher": {"@type": "NewsMediaOrganization", "name": "The Ledger", "address": {"addressLocality": "Bristol"}}}`) +
				"<article><h1>Acme Inc.</h1><p>It grew.</article><aside><h3>Contact</h3><dl><dt>Address<dd>Bristol</dl></aside>" + ledger,
			"[schema.org: organization address] The Ledger=Bristol [site owner: address] The Ledger Ltd.=Bristol",
		},
		"a graph, with a line break in a string and text after it": {
			jsonLDScript(`{"@graph": [{"@type": ["Place", "Dentist"], "name": "Smith &amp; Co | Home", "slogan": "a` + "\n" + `b", "address": {"@id": "#a"}},
				{"@id": "#a", "@type": "PostalAddress", "addressLocality": "Zorbleton", "addressCountry": {"name": "DE"}}]};`),
			"[schema.org: organization address] Smith & Co=Zorbleton",
		},
		"branches, events and empty addresses": {
			jsonLDScript(`[{"@type": "Organization", "name": "Acme", "address": {"addressCountry": "US"}, "department": {"@type": "Store", "name": "Acme York", "address": "York, UK"}},
				{"@type": "Event", "name": "Acme Day", "location": {"@type": "Place", "name": "Town Hall", "address": "Oslo"}}]`),
			"[schema.org: branch address] Acme York=York",
		},
		"microdata": {
			`<div itemscope itemtype=https://schema.org/LocalBusiness><p itemprop=founder itemscope itemtype=https://schema.org/Person><i itemprop=name>Ann Lee</i></p>
			<b itemprop=name>Acme</b><div itemprop=address itemscope><meta itemprop=addressLocality content=Leeds></div></div>`,
			"[schema.org: organization address] Acme=Leeds",
		},
		"footer with two offices": {
			"<div class=site-footer><h4>Sales</h4><p>2 Elm St, Austin, TX 78701<h4>Head office</h4><p>One Microsoft Way, Redmond, WA 98052<p>Copyright 2026 Acme, Inc. | Privacy</div>",
			"[site owner: sales] Acme, Inc.=Austin [site owner: head office] Acme, Inc.=Redmond",
		},
		"contact page": {
			"<meta property=og:site_name content=Acme><h1>Contact us</h1><address>Hauptstraße 1<br>80333 Munich<br>Germany</address>", "[site owner: address] Acme=Munich",
		},
		"a year is no postcode":          {"<footer><p>2023 Gala<p>Events<p>Acme, 2022 © All Rights Reserved<p>Home</footer>", ""},
		"a line between street and town": {"<footer>Seat<br>1053 Mill Road<br>Suite 5<br>Austin, TX 78701<br>Acme Limited © 2020</footer>", "[site owner: seat] Acme Limited=Austin"},
		"a comparison":                   {"<table><tr><td><th>Acme Inc.<th>Bolt Ltd<tr><th>Staff<td>40<td>9<tr><th>Seat<td>Leeds<td>York", "[infobox: seat] Acme Inc.=Leeds Bolt Ltd=York"},
		"a headline is no subject":       {"<h1>Microsoft Buys Nokia</h1><dl><dt>Headquarters<dd>Espoo</dl>", ""},
		"an address in an article":       {"<article><h1>Acme moves</h1><p>2 Elm St, Austin, TX 78701</article><footer>© 2026 The Ledger</footer>", ""},
	} {
		_, layouts := layoutsOf(t, "http://www.site.example/page", c.markup)
		if got := stated(layouts.Find(tagger.Organization, tagger.Location, false)); got != c.want {
			t.Errorf("%s:\ngot  %s\nwant %s", name, got, c.want)
		}
	}
}

func TestLayoutsOfOtherRelations(t *testing.T) {
	_, layouts := layoutsOf(t, "", `<h1>Acme Inc.</h1><dl><dt>Founders<dd>John Smith (chairman)<br>Mary Jones, Peter and David Brown<dt>Parent<dd>Bolt Holdings, Inc.</dl>`+
		jsonLDScript(`{"@type": "Corporation", "name": "Dray", "founder": [{"@type": "Person", "name": "Ann Lee"}]}`))
	want := "[schema.org: organization founder] Dray=Ann Lee [infobox: founder] Acme Inc.=John Smith Acme Inc.=Mary Jones Acme Inc.=David Brown"
	if got := stated(layouts.Find(tagger.Organization, tagger.Person, true)); got != want {
		t.Error(got)
	}
	if got := stated(layouts.Find(tagger.Organization, tagger.Organization, false)); got != "[infobox: parent] Acme Inc.=Bolt Holdings, Inc." {
		t.Error(got)
	}
}

// Whatever is found can be named by a phrase, and is found again in what is retained of it.
func TestEvidenceOutlivesItsPage(t *testing.T) {
	const address = "http://site.example/"
	s, layouts := layoutsOf(t, address, "<h1>Acme Inc.</h1><dl><dt>Head-office<dd>Leeds</dl><h2>Members</h2><table><tr><th>Name<th>City"+threeRows+
		"<tr><td>Eli Lilly<td>Zorbleton</table>"+ledger)
	found := layouts.Find(tagger.Organization, tagger.Location, false)
	model, _ := tagger.BuiltIn()
	for _, o := range found {
		if named, err := FromLayoutName(" "+strings.ToUpper(o.Readings[0].Middle), false); err != nil || named != o.Readings[0].FiveTuple {
			t.Errorf("%q is read as %q, %v", o.Readings[0].Middle, named.Middle, err)
		}
		kept := NewStructure(tagger.New(model), []page.Record{s.Excerpts(map[string]bool{o.Sentence: true})[o.Sentence]})
		again := NewLayouts(kept, kept.Values.Names, nil, address, true).Find(tagger.Organization, tagger.Location, false)
		if stated(again) != stated([]Occurrence{o}) || again[0].Sentence != o.Sentence {
			t.Errorf("%s is retained as %s", stated([]Occurrence{o}), stated(again))
		}
	}
	if len(found) != 6 {
		t.Error(stated(found))
	}
}

func TestShopsOfAChainGiveWayToItsHomePage(t *testing.T) {
	pages := map[string][]Occurrence{}
	for address, town := range map[string]string{
		"http://a.example/": "Leeds", "http://a.example/1": "York", "http://a.example/2": "Bath", "http://b.example/1": "Oslo", "http://b.example/2": "Lyon",
	} {
		_, layouts := layoutsOf(t, address, jsonLDScript(`{"@type": "Bakery", "name": "Acme", "address": "`+town+`"}`))
		pages[address] = layouts.Find(tagger.Organization, tagger.Location, false)
	}
	DoubtChains(maps.All(pages))
	var all []Occurrence
	for _, address := range slices.Sorted(maps.Keys(pages)) {
		all = append(all, pages[address]...)
	}
	if got := stated(all); got != "[schema.org: organization address] Acme=Leeds Acme=York? Acme=Bath? Acme=Oslo Acme=Lyon" {
		t.Error(got)
	}
}
