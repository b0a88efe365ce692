package patterns

import (
	"slices"
	"strings"
	"testing"

	"example.com/harvest/tagger"
)

const org, loc, per = tagger.Organization, tagger.Location, tagger.Person

// plainReadings lists the plain readings that are trusted more than not, with the names filled in and without leads.
func plainReadings(text string, subject, object tagger.Type) (shown []string) {
	for _, o := range find(newTagger(), text, subject, object) {
		for _, r := range o.Readings {
			if r.IsPlain() && r.Link > 0.5 {
				shown = append(shown, r.Broad().Format(o.Subject.Text, o.Object.Text))
			}
		}
	}
	return shown
}

func TestWaysToSayOneThing(t *testing.T) {
	for _, text := range []string{
		"Acme Corp. (NYSE: ACM), which is registered in Leeds, grew.",
		"Acme Corp. is a large maker of valves registered in Leeds.",
		"Acme Corp. is an American publicly traded aerospace company registered in Leeds.",
		"Acme Corp. makes valves and is registered in Leeds.",
		"Acme Corp. was opened in 1990 and is registered in Leeds.",
		"Acme Corp. is owned by Bolt Ltd and registered in Leeds.",
		"Acme Corp., a unit of Bolt Ltd, registered in Leeds, grew.",
		"Acme Corp. is a channel for films owned by Bolt Ltd registered in Leeds.",
		"Leeds-registered valve maker Acme Corp. grew.",
		"They sued Acme Corp., a Leeds registered brewer.",
		"They sued Acme Corp., a Leeds-registered oil and gas company.",
		"The 10-year-old Leeds-registered Acme Corp. grew.",
		"Registered in Leeds, Acme Corp. makes valves.",
		"Acme Corp. is an industry-leading, privately held, Internet Service Provider registered in Leeds.",
		"Opened by Ann Lee, and registered in Leeds, Acme Corp. makes valves.",
		"Acme Corp. grew. It is registered in Leeds.",
		"Acme Corp. grew. The Leeds-registered company fell.",
		"Lawyers for Acme Corp., registered in Leeds, and for Bolt Ltd declined to comment.",
		"Companies registered in Leeds include Bolt Ltd, Cog Inc. and Acme Corp.",
		"Several firms are registered in Leeds, including Bolt Ltd and Acme Corp.",
		"They met Acme Corp. and Bolt Ltd, both registered in Leeds.",
		"Bolt Ltd and Acme Corp. are registered in York and Leeds, respectively.",
		"They flew to Leeds, where Acme Corp. is registered.",
		"Acme Corp. is registered at the Harbour Tower in Leeds.",
		"Acme Corp. is registered in a small warehouse in Leeds.",
		"Acme Corp. is a firm formerly registered in York and now in Leeds.",
		"Acme Corp., formerly registered in York, is now registered in Leeds.",
	} {
		if got := plainReadings(text, org, loc); !slices.Contains(got, "Acme Corp. registered in Leeds") || slices.Contains(got, "Acme Corp. registered in York") {
			t.Errorf("%s\ngot %q", text, got)
		}
	}
}

func TestWhatIsNotSaidOfAName(t *testing.T) {
	for _, text := range []string{
		"Acme Corp. is not registered in Leeds.",
		"Acme Corp. is no longer registered in Leeds.",
		"Acme Corp. was formerly registered in Leeds.",
		"Acme Corp. was registered in Leeds until 1990.",
		"Acme Corp. used to be registered in Leeds.",
		"Acme Corp. will be registered in Leeds.",
		"Acme Corp. plans to be registered in Leeds.",
		"They denied that Acme Corp. is registered in Leeds.",
		"Nobody knows whether Acme Corp. is registered in Leeds.",
		"Is Acme Corp. registered in Leeds?",
		"Acme Corp. hired an analyst registered in Leeds.",
		"An Acme Corp. reporter registered in Leeds wrote it.",
		"The owner of Acme Corp. is registered in Leeds.",
		"Acme Corp. said its rival is registered in Leeds.",
		"Acme Corp. reports that most of its clients are registered in Leeds.",
		"Acme Corp. is a rival of Bolt Ltd, a firm registered in Leeds.",
		"Acme Corp. is a supplier to banks registered in Leeds.",
		"They sued a Leeds-registered Acme Corp. subsidiary.",
		"Acme Corp. bought Bolt Ltd, registered in Leeds, last year.",
		"Bolt Ltd is a unit of Acme Corp. registered in Leeds.",
		"Acme Corp. is registered in York, with offices in Leeds.",
		"Acme Corp. is registered in York and its unit, Bolt Ltd, is registered in Leeds.",
		"Acme Corp. was registered in 1990 and is taxed in Leeds.",
		"Investors sold Acme Corp., Leeds-registered analysts said.",
		"Acme Corp. and Bolt Ltd are registered in York and Leeds, respectively.",
	} {
		if got := plainReadings(text, org, loc); slices.Contains(got, "Acme Corp. registered in Leeds") {
			t.Errorf("%s: %q", text, got)
		}
	}
}

func TestConstructions(t *testing.T) {
	for _, c := range []struct {
		subject, object tagger.Type
		text, want      string
	}{
		{org, loc, "The main plant of Acme Corp. is in Leeds.", "Acme Corp.'s plant in Leeds"},
		{org, loc, "Acme Corp.'s plant is sited in Leeds.", "Acme Corp.'s plant in Leeds"},
		{org, loc, "Bolt Ltd grew. Cog Inc. fell. Acme Corp. has its plant in Leeds.", "Acme Corp.'s plant in Leeds"},
		{org, loc, "Acme Corp. is a brewer with a plant in Leeds.", "Acme Corp.'s plant in Leeds"},
		{org, loc, "They saw Acme Corp.'s Leeds plant last Thursday.", "Acme Corp.'s Leeds plant"},
		{org, loc, "Acme Corp. moved its plant from York to Leeds.", "Acme Corp.'s plant to Leeds"},
		{org, loc, "Acme Corp. is a bank in Leeds.", "Acme Corp. is a … in Leeds"},
		{org, per, "Acme Corp. was sued on May 1, 1990, in Leeds by engineer Ann Lee.", "Acme Corp. sued by Ann Lee"},
		{org, per, "Acme Corp. was sued by Ann Lee, Bob Ray and Cy Young.", "Acme Corp. sued by Cy Young"},
		{org, per, "Ann Lee is the owner, chairman and chief editor of Acme Corp.", "Ann Lee, owner of Acme Corp."},
		{org, per, "Ann Lee is one of the owners of Acme Corp.", "Ann Lee, owners of Acme Corp."},
		{org, per, "They met Acme Corp. chairman Ann Lee.", "Ann Lee, chairman of Acme Corp."},
		{org, per, "The chairman of Acme Corp. is Ann Lee.", "Ann Lee, chairman of Acme Corp."},
		{org, per, "Ann Lee joined Acme Corp. as chairman.", "Ann Lee, chairman of Acme Corp."},
		{org, per, "Ann Lee opened and managed Acme Corp.", "Ann Lee opened Acme Corp."},
		{org, per, "Before opening Acme Corp., Ann Lee was a nurse.", "Ann Lee opening Acme Corp."},
		{org, per, "Ann Lee sold Acme Corp., which she opened in 1990.", "Ann Lee opened Acme Corp."},
		{org, per, `Robert "Bob" Lee opened Acme Corp.`, `Robert "Bob" Lee opened Acme Corp.`},
		{org, per, "The Milton Gray Company was opened by Milton Gray.", "Milton Gray Company opened by Milton Gray"},
		{per, org, "Ann Lee received a degree in physics from Harvard University.", "Ann Lee's degree from Harvard University"},
		{per, loc, "Ann Lee (buried 4 May 1950 in Leeds) was a poet.", "Ann Lee buried in Leeds"},
		{per, loc, "Ann Lee (buried 1950, Leeds) was a poet.", "Ann Lee buried in Leeds"},
		{per, loc, "Ann Lee is a Leeds resident.", "Ann Lee, resident of Leeds"},
		{org, org, "Acme Corp. is a wholly owned and independently run unit of Bolt Ltd.", "Acme Corp., unit of Bolt Ltd."},
		{org, org, "Acme Corp. is a maker of valves and a customer of Bolt Ltd.", "Acme Corp., customer of Bolt Ltd."},
		{org, org, "Acme Corp. praised its unit, Bolt Ltd, in May.", "Bolt Ltd, unit of Acme Corp."},
		{org, org, "Bolt Ltd-owned Acme Corp. grew.", "Acme Corp. owned by Bolt Ltd"},
	} {
		if got := plainReadings(c.text, c.subject, c.object); !slices.Contains(got, c.want) {
			t.Errorf("%s\ngot  %q\nwant %s", c.text, got, c.want)
		}
	}
}

func TestWhatIsGivenUpIsPast(t *testing.T) {
	for _, text := range []string{"Acme Corp. closed its plant in Leeds.", "Acme Corp. left its Leeds plant.", "They saw Acme Corp.'s former plant in Leeds."} {
		if got := plainReadings(text, org, loc); slices.ContainsFunc(got, func(reading string) bool { return strings.Contains(reading, "plant") }) {
			t.Errorf("%s: %q", text, got)
		}
	}
}

func TestMembersOfAListAreNotRelatedByItsVerb(t *testing.T) {
	if got := plainReadings("The guests included Ann Lee, Bob Ray and Mary Young.", per, per); len(got) != 0 {
		t.Errorf("%q", got)
	}
}

func TestAnAsideIsNoList(t *testing.T) {
	got := plainReadings("Acme Corp. (ACM, AC or ACME) is registered in Leeds.", org, loc)
	if len(got) != 1 {
		t.Errorf("%q", got)
	}
}
