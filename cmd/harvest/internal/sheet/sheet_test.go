package sheet

import (
	"fmt"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

func TestAsSpreadsheetsSaveIt(t *testing.T) {
	const plain = "Name,City\n\"Acme, Inc.\",Köln\nBolt,\n"
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(plain)
	for kind, text := range map[string]string{
		"plain":      plain,
		"BOM":        "\ufeff" + plain,
		"UTF-16":     wide,
		"CRLF":       strings.ReplaceAll(plain, "\n", "\r\n"),
		"CR":         strings.ReplaceAll(plain, "\n", "\r"),
		"semicolons": "Name;City\nAcme, Inc.;Köln\nBolt;\n",
		"tabs":       "Name\tCity\nAcme, Inc.\tKöln\nBolt\t\n",
		"title":      "Our \"best\" vendors,\n,\n" + plain,
		"ragged":     "Name,City\n,\n\"Acme, Inc.\",Köln,,\n\nBolt",
	} {
		s, err := parse([]byte(text), []string{" NAME"})
		if got, want := fmt.Sprintf("%q", s), `&{["Name" "City"] [["Acme, Inc." "Köln"] ["Bolt" ""]]}`; err != nil || got != want {
			t.Errorf("%s: got %s, %v", kind, got, err)
		}
	}
}

func TestOneColumnMayHoldCommas(t *testing.T) {
	s, err := parse([]byte("name\nAcme, Inc.\n"), []string{"name"})
	if err != nil || s.Rows[0][0] != "Acme, Inc." {
		t.Errorf("got %v, %v", s, err)
	}
}

func TestRefusals(t *testing.T) {
	for text, want := range map[string]string{
		"":                             `no column "name", as the file is empty`,
		"Vendors\nname;town\na;b\n":    `no column "city"; the columns are: name, town`,
		"name,city\nAcme, Inc.,Köln\n": "line 2 has more cells than the header",
		"name,city\n\"Acme,Köln\n":     "line 2",
		"name,city\nAcme,K\xf6ln\n":    "not UTF-8",
	} {
		if _, err := parse([]byte(text), []string{"name", "city"}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add([]byte("Title, here\r\nName;City\r\n\"Acme; Ltd\";Leeds\r\n;\r\n"))
	f.Fuzz(func(t *testing.T, data []byte) {
		if s, err := parse(data, []string{"name"}); err == nil && len(s.Records("name")) != len(s.Rows) {
			t.Errorf("%q: %+v", data, s)
		}
	})
}
