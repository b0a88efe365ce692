package fleet

import (
	"errors"
	"math/rand/v2"
	"strings"
	"testing"
)

func TestAddresses(t *testing.T) {
	t.Setenv("NATS_TOKEN", "")
	for text, want := range map[string]any{
		"nats://a.invalid:1":                        "nats://a.invalid:1",
		"a.invalid:1, TLS://b.invalid":              "nats://a.invalid:1,tls://b.invalid",
		"tls://u:p@a.invalid,nats://t@b.invalid":    "tls://a.invalid,nats://b.invalid",
		"embedded":                                  "nats://127.0.0.1:4222",
		"embedded:5000":                             "nats://127.0.0.1:5000",
		"Embedded: :5000":                           "nats://127.0.0.1:5000",
		"embedded://localhost":                      "nats://127.0.0.1:4222",
		"embedded:[::1]:5000":                       "nats://[::1]:5000",
		"embedded:t@5000":                           "nats://127.0.0.1:5000",
		"embedded:t@a.invalid:5000":                 "nats://a.invalid:5000",
		"embedded:0.0.0.0:5000":                     errNoToken,
		"embedded:[::]:5000":                        errNoToken,
		"embedded:@a.invalid":                       errNoToken,
		"embedded:70000":                            errEmbedded,
		"embedded:u:p@localhost:5000":               errEmbedded,
		"4222":                                      errAddress,
		"http://a.invalid":                          errAddress,
		"nats://half,of-a-token@a.invalid":          errAddress,
		"nats://user:12/rest-of-password@a.invalid": errAddress,
	} {
		a, err := parseAddress(text)
		if wanted, _ := want.(error); !errors.Is(err, wanted) || err == nil && a.shown != want {
			t.Errorf("%s: %q, %v; want %v", text, a.shown, err, want)
		}
	}
}

func TestNoPasswordIsShown(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pieces := strings.Split("zq zq zq 1 : / , ? # % %41 [ @", " ")
	for range 5000 {
		var password string
		for range 1 + random.IntN(5) {
			password += pieces[random.IntN(len(pieces))]
		}
		text := []string{"nats://u:", "nats://", "", "embedded:"}[random.IntN(4)] + password + "@a.invalid:4222"
		a, err := parseAddress(text)
		if err != nil {
			a.shown = err.Error()
		}
		// With both of these marks, the text is a list of two servers.
		if isList := strings.Contains(password, "@") && strings.Contains(password, ","); !isList && strings.Contains(a.shown, "zq") {
			t.Fatalf("%s is shown as %s", text, a.shown)
		}
	}
}
