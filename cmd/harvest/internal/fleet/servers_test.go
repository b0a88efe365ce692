package fleet

import (
	"context"
	"crypto/ed25519"
	"crypto/rand"
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"net"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/nats-io/jwt/v2"
	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nkeys"

	"example.com/harvest/crawler"
	"example.com/harvest/crawler/page"
)

func wantAPage(t *testing.T, settings Settings) {
	t.Helper()
	options := coordinate(t, settings)
	work(t, settings, func(page.Page) {})
	if pages, _ := read(t, options, write(t, "a.txt", strings.Repeat("large ", 200_000)+"through")); len(pages) != 1 || !strings.HasSuffix(pages[0], "through") {
		t.Errorf("%.200q", pages)
	}
}

// certify sets the variables for a certificate that is its own authority.
func certify(t *testing.T) *server.TLSConfigOpts {
	t.Helper()
	public, private, _ := ed25519.GenerateKey(nil)
	template := &x509.Certificate{IPAddresses: []net.IP{{127, 0, 0, 1}}, NotAfter: time.Now().Add(time.Hour), IsCA: true, BasicConstraintsValid: true}
	file := func(kind string, der []byte) string {
		return write(t, "a.pem", string(pem.EncodeToMemory(&pem.Block{Type: kind, Bytes: der})))
	}
	certificate := file("CERTIFICATE", must(x509.CreateCertificate(rand.Reader, template, template, public, private)))
	key := file("PRIVATE KEY", must(x509.MarshalPKCS8PrivateKey(private)))
	t.Setenv("NATS_CA", certificate)
	t.Setenv("NATS_CERT", certificate)
	t.Setenv("NATS_KEY", key)
	return &server.TLSConfigOpts{CertFile: certificate, KeyFile: key, CaFile: certificate, Verify: true}
}

func freeAddress() string {
	listener := must(net.Listen("tcp", "127.0.0.1:0"))
	defer listener.Close()
	return listener.Addr().String()
}

func TestMutualTLSAndAPassword(t *testing.T) {
	t.Setenv("NATS_USER", "ali")
	t.Setenv("NATS_PASSWORD", "sesame")
	wantAPage(t, at(serve(t, &server.Options{JetStream: true, Username: "ali", Password: "sesame", TLSConfig: must(server.GenTLSConfig(certify(t)))}).ClientURL()))
}

func TestEmbeddedServerWithTLSAndAToken(t *testing.T) {
	certify(t)
	t.Setenv("NATS_TOKEN", "sesame")
	settings := at("embedded:" + freeAddress())
	wantAPage(t, settings)
	t.Setenv("NATS_CA", "")
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	if err := newWorker(settings, nil).Run(ctx); !strings.Contains(fmt.Sprint(err), "certificate") {
		t.Errorf("a worker that cannot verify the server: %v", err)
	}
}

func TestAnNKeyWithTheLeastPermissions(t *testing.T) {
	key := must(nkeys.CreateUser())
	t.Setenv("NATS_NKEY", write(t, "user.nk", string(must(key.Seed()))))
	allowed := &server.Permissions{
		Publish:   &server.SubjectPermission{Allow: []string{"harvest.>", "_INBOX.>", "$JS.>", "$O.>"}},
		Subscribe: &server.SubjectPermission{Allow: []string{"harvest.>", "_INBOX.>"}},
	}
	options := &server.Options{JetStream: true, Nkeys: []*server.NkeyUser{{Nkey: must(key.PublicKey()), Permissions: allowed}}}
	wantAPage(t, at(serve(t, options).ClientURL()))
}

func TestACredentialsFile(t *testing.T) {
	operator, system, account, user := must(nkeys.CreateOperator()), must(nkeys.CreateAccount()), must(nkeys.CreateAccount()), must(nkeys.CreateUser())
	systemClaims, accountClaims := jwt.NewAccountClaims(must(system.PublicKey())), jwt.NewAccountClaims(must(account.PublicKey()))
	accountClaims.Limits.DiskStorage = jwt.NoLimit
	config := fmt.Sprintf("operator: %s\nsystem_account: %s\nresolver: MEMORY\nresolver_preload {%[2]s: %s, %s: %s}\njetstream: on",
		must(jwt.NewOperatorClaims(must(operator.PublicKey())).Encode(operator)),
		systemClaims.Subject, must(systemClaims.Encode(operator)), accountClaims.Subject, must(accountClaims.Encode(operator)))
	credentials := must(jwt.FormatUserConfig(must(jwt.NewUserClaims(must(user.PublicKey())).Encode(account)), must(user.Seed())))
	t.Setenv("NATS_CREDS", write(t, "user.creds", string(credentials)))
	wantAPage(t, at(serve(t, must(server.ProcessConfigFile(write(t, "nats.conf", config)))).ClientURL()))
}

func TestServersThatWillNotDoAreNamed(t *testing.T) {
	t.Parallel()
	plain := serve(t, &server.Options{}).Addr().String()
	locked := serve(t, &server.Options{JetStream: true, Username: "ali", Password: "other"}).Addr().String()
	limited := serve(t, &server.Options{JetStream: true, Users: []*server.User{
		{Username: "ali", Password: "sesame", Permissions: &server.Permissions{Publish: &server.SubjectPermission{Deny: []string{"$JS.>"}}}},
	}}).Addr().String()
	for url, want := range map[string]string{
		"nats://ali:sesame@" + plain:         "has no JetStream",
		"nats://ali:sesame@" + locked:        "Authorization Violation",
		"nats://ali:sesame@" + limited:       "lacks a permission",
		"nats://ali:sesame@" + freeAddress(): "cannot connect to NATS at nats://127.0.0.1:",
		"embedded:sesame@" + plain:           "address already in use",
	} {
		if _, err := Coordinate(t.Context(), at(url), modelID(), ignore); !strings.Contains(fmt.Sprint(err), want) || strings.Contains(err.Error(), "sesame") {
			t.Errorf("%s: %v", url, err)
		}
	}
}

func TestAHarvestOutlivesTheServerOfAClusterThatLeadsItsStream(t *testing.T) {
	t.Parallel()
	var servers []*server.Server
	var urls []string
	routes := []string{freeAddress(), freeAddress(), freeAddress()}
	for _, route := range routes {
		config := fmt.Sprintf("server_name: n%d\njetstream: on\ncluster {name: three, listen: %q, routes: [\"nats://%s\"]}",
			len(servers), route, strings.Join(routes, `", "nats://`))
		s := serve(t, must(server.ProcessConfigFile(write(t, "nats.conf", config))))
		servers, urls = append(servers, s), append(urls, s.ClientURL())
	}
	for !slices.ContainsFunc(servers, func(s *server.Server) bool { return len(s.JetStreamClusterPeers()) == len(servers) }) {
		time.Sleep(50 * time.Millisecond)
	}
	settings := at(strings.Join(urls, ","))
	settings.RedeliverAfter = 5 * time.Second
	options := coordinate(t, settings)
	stopLeader := sync.OnceFunc(func() {
		for _, s := range servers {
			if s.JetStreamIsStreamLeader(server.DEFAULT_GLOBAL_ACCOUNT, options.Crew.(*Coordinator).stream()) {
				s.Shutdown()
				return
			}
		}
	})
	work(t, settings, func(page.Page) { stopLeader() })
	source := write(t, "a.jsonl", strings.Repeat(`{"text": "Acme is in Leeds."}`+"\n", 2000))
	want, _ := read(t, crawler.Defaults, source)
	if got, _ := read(t, options, source); !slices.Equal(got, want) || !slices.ContainsFunc(servers, func(s *server.Server) bool { return !s.Running() }) {
		t.Errorf("%d pages and failures, and not %d; or no server was stopped", len(got), len(want))
	}
}
