package cluster_test

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/cluster"
	"github.com/motorpool/motorpool/cluster/internal/proxy"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/host/runner"
	"github.com/motorpool/motorpool/host/store"
	"github.com/motorpool/motorpool/node"
)

const password = "hunter2"

// serveNATS runs a server on loopback.
func serveNATS(t *testing.T, options server.Options) *server.Server {
	t.Helper()
	options.Host, options.Port, options.StoreDir, options.NoSigs = "127.0.0.1", server.RANDOM_PORT, t.TempDir(), true
	s := must(server.NewServer(&options))
	s.Start()
	t.Cleanup(func() {
		s.Shutdown()
		s.WaitForShutdown()
	})
	if !s.ReadyForConnections(30 * time.Second) {
		t.Fatal("NATS did not start")
	}
	return s
}

// lastSequences returns the last sequence of each of a server's streams.
func lastSequences(s *server.Server) map[string]uint64 {
	last := map[string]uint64{}
	for _, account := range must(s.Jsz(&server.JSzOptions{Accounts: true, Streams: true})).AccountDetails {
		for _, stream := range account.Streams {
			last[stream.Name] = stream.State.LastSeq
		}
	}
	return last
}

// certificates returns a server's TLS for loopback, and a client's that trusts it.
func certificates() (serving, trusting *tls.Config) {
	source := httptest.NewTLSServer(nil)
	defer source.Close()
	roots := x509.NewCertPool()
	roots.AddCert(source.Certificate())
	return &tls.Config{Certificates: source.TLS.Certificates}, &tls.Config{RootCAs: roots}
}

func wantRefusal(t *testing.T, err, code error, words string) {
	t.Helper()
	if !errors.Is(err, code) || !strings.Contains(err.Error(), words) || strings.Contains(err.Error(), password) {
		t.Errorf("got %q, want %q with %q and without the password", err, code, words)
	}
}

func open(t *testing.T, config cluster.Config) error {
	config.Log = quiet
	n, err := cluster.Open(t.Context(), config)
	if err == nil {
		n.Close()
	}
	return err
}

func TestAnUnfitServerIsRefusedAndLeftEmpty(t *testing.T) {
	t.Parallel()
	serving, _ := certificates()
	denied := &server.Permissions{Publish: &server.SubjectPermission{Deny: []string{"$JS.>"}}}
	for name, c := range map[string]struct {
		server   server.Options
		user     string
		replicas int
		code     error
		words    string
	}{
		"no credentials":    {server.Options{JetStream: true, Authorization: "right"}, "", 0, cluster.ErrUnauthorized, "refuses the credentials"},
		"wrong credentials": {server.Options{JetStream: true, Username: "game", Password: "right"}, "game:" + password + "@", 0, cluster.ErrUnauthorized, "refuses the credentials"},
		"no permission": {
			server.Options{JetStream: true, Users: []*server.User{{Username: "game", Password: password, Permissions: denied}}},
			"game:" + password + "@", 0, cluster.ErrUnauthorized, "$JS.API",
		},
		"unknown certificate": {server.Options{JetStream: true, TLSConfig: serving, TLSTimeout: 30}, "", 0, cluster.ErrUnreachable, "certificate"},
		"no JetStream":        {server.Options{}, "", 0, cluster.ErrNoJetStream, "start it with -js"},
		"too many replicas":   {server.Options{JetStream: true}, "", 3, cluster.ErrStream, "replicas"},
	} {
		t.Run(name, func(t *testing.T) {
			s := serveNATS(t, c.server)
			wantRefusal(t, open(t, cluster.Config{URL: "nats://" + c.user + s.Addr().String(), Replicas: c.replicas}), c.code, c.words)
			if streams := lastSequences(s); len(streams) > 0 {
				t.Errorf("the server has %v", streams)
			}
		})
	}
}

func TestAWrongAddressIsRefused(t *testing.T) {
	t.Parallel()
	hangsUp := must(proxy.Listen(func() string { return "" }))
	defer hangsUp.Close()
	for _, address := range []string{hangsUp.Addr(), "127.0.0.1:port"} {
		wantRefusal(t, open(t, cluster.Config{URL: "nats://game:" + password + "@" + address}), cluster.ErrUnreachable, address)
	}
}

func TestCredentialsAndTLSGetIn(t *testing.T) {
	t.Parallel()
	serving, trusting := certificates()
	needed := []string{"motorpool.>", "$JS.API.>", "_INBOX.>"} // as in the manual
	permissions := &server.Permissions{Publish: &server.SubjectPermission{Allow: needed}, Subscribe: &server.SubjectPermission{Allow: needed}}
	s := serveNATS(t, server.Options{
		JetStream: true, TLSConfig: serving, TLSTimeout: 30, Users: []*server.User{{Username: "game", Password: password, Permissions: permissions}},
	})
	h := start(t, cluster.Config{URL: s.ClientURL(), Options: []nats.Option{nats.Secure(trusting), nats.UserInfo("game", password)}})
	if !h.owns(h.park(0)) {
		t.Error("the node does not own its vehicle")
	}
}

func TestANodeWithOtherRegionsIsRefusedAndWritesNothing(t *testing.T) {
	t.Parallel()
	s := serveNATS(t, server.Options{JetStream: true})
	if err := start(t, cluster.Config{URL: s.ClientURL(), Node: strips(2)}).stop(); err != nil {
		t.Fatal(err)
	}
	before := lastSequences(s)
	other := launch(t, cluster.Config{URL: s.ClientURL(), Node: strips(3)}, bySubject)
	<-other.ended
	wantRefusal(t, other.stop(), node.ErrMismatch, "region")
	if difference := cmp.Diff(before, lastSequences(s)); difference != "" {
		t.Error(difference)
	}
	start(t, cluster.Config{URL: s.ClientURL(), Name: "another", Node: strips(3)})
}

func TestAnUnfitStreamIsRefusedAndLeftAsItIs(t *testing.T) {
	t.Parallel()
	for words, change := range map[string]func(*jetstream.StreamConfig){
		"this version reads":        func(c *jetstream.StreamConfig) { c.Metadata["motorpool.format"] = "2" },
		"not a motorpool cluster's": func(c *jetstream.StreamConfig) { c.Metadata = nil },
		"would drop entries":        func(c *jetstream.StreamConfig) { c.MaxAge = time.Hour },
	} {
		s := serveNATS(t, server.Options{JetStream: true})
		config := cluster.Config{URL: s.ClientURL()}
		if err := open(t, config); err != nil {
			t.Fatal(err)
		}
		conn := must(nats.Connect(config.URL))
		t.Cleanup(conn.Close)
		js := must(jetstream.New(conn))
		changed := must(js.Stream(t.Context(), "motorpool_logs")).CachedInfo().Config
		change(&changed)
		stream := must(js.UpdateStream(t.Context(), changed))
		before := *must(stream.Info(t.Context()))

		wantRefusal(t, open(t, config), cluster.ErrStream, words)
		after := must(stream.Info(t.Context()))
		if difference := cmp.Diff(before.Config, after.Config) + cmp.Diff(before.State, after.State); difference != "" {
			t.Error(difference)
		}
	}
}

func TestAWrongConfigIsRefusedBeforeAnythingIsStored(t *testing.T) {
	t.Parallel()
	for words, config := range map[string]cluster.Config{
		"Name":        {Name: "a.b"},
		"World.Clock": {World: motorpool.Config{Clock: core.SystemClock()}},
		"need a URL":  {Replicas: 3},
		"Replicas":    {Replicas: -1},
		"MaxPlayers":  {World: motorpool.Config{Limits: motorpool.Limits{MaxPlayers: -1}}},
		"Margin":      {Node: node.Config{Margin: -1}},
	} {
		config.Folder = filepath.Join(t.TempDir(), "nats")
		if err := open(t, config); err == nil || !strings.Contains(err.Error(), words) {
			t.Errorf("got %v, want %q", err, words)
		}
		if _, err := os.Stat(config.Folder); err == nil {
			t.Errorf("%s: the folder was made", words)
		}
	}
}

func TestAnEmbeddedServerKeepsOthersOut(t *testing.T) {
	t.Parallel()
	config := cluster.Config{Folder: t.TempDir(), Log: quiet}
	n := must(cluster.Open(t.Context(), config))
	defer n.Close()
	if err := open(t, config); err == nil || !strings.Contains(err.Error(), "another node's server uses the folder") {
		t.Errorf("a second server in the folder: %v", err)
	}
	_, address, _ := strings.Cut(n.URL(), "@")
	wantRefusal(t, open(t, cluster.Config{URL: address}), cluster.ErrUnauthorized, address)
}

func TestAStoreOnANodeIsRefused(t *testing.T) {
	t.Parallel()
	n := must(cluster.Open(t.Context(), cluster.Config{Folder: t.TempDir(), Log: quiet}))
	defer n.Close()
	saved := must(store.Open(filepath.Join(t.TempDir(), "store"), n.World(), store.Config{}))
	defer func() { _ = saved.Close() }()
	ctx, cancel := context.WithTimeout(t.Context(), 10*time.Second)
	defer cancel()
	wantRefusal(t, must(cluster.NewRunner(n, runner.Config{})).Run(ctx), core.ErrInvalid, "store")
}
