package site_test

import (
	"context"
	"errors"
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/examples/sandbox/server"
	"github.com/motorpool/motorpool/examples/sandbox/site"
	"github.com/motorpool/motorpool/host/transport"
	"github.com/motorpool/motorpool/host/websocket"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func start(t *testing.T) (*server.Host, string) {
	host := must(server.Listen(must(server.LoadKinds(""))))
	web := must(site.Listen(0, host, site.Wasm{}))
	stopped := make(chan error)
	go func() { stopped <- host.Run(t.Context()) }()
	t.Cleanup(func() {
		if err := errors.Join(<-stopped, web.Close()); err != nil {
			t.Error(err)
		}
	})
	return host, web.URL
}

func TestRequestsAreAnsweredOrRefused(t *testing.T) {
	_, home := start(t)
	port := strings.TrimPrefix(home, "http://127.0.0.1")
	for name, c := range map[string]struct {
		path, header, value string
		want                int
	}{
		"the page":              {"/", "Accept", "text/html", 200},
		"a script":              {"/page/main.js", "Sec-Fetch-Site", "same-origin", 200},
		"by name":               {"/scene", "Host", "LocalHost" + port, 200},
		"a link from elsewhere": {"/", "Sec-Fetch-Site", "cross-site", 200},
		"its own origin":        {"/token", "Origin", home, 200},
		"another origin":        {"/token", "Origin", "http://example.test", 403},
		"another port's origin": {"/play", "Origin", "http://127.0.0.1:1", 403},
		"a hidden origin":       {"/scene", "Origin", "null", 403},
		"another site's script": {"/token", "Sec-Fetch-Site", "same-site", 403},
		"another host":          {"/", "Host", "example.test" + port, 403},
	} {
		request := must(http.NewRequest(http.MethodGet, home+c.path, nil))
		request.Header.Set(c.header, c.value)
		request.Host = request.Header.Get("Host")
		response := must(http.DefaultClient.Do(request))
		if body := must(io.ReadAll(response.Body)); response.StatusCode != c.want {
			t.Errorf("%s: got %d %.80q, want %d", name, response.StatusCode, body, c.want)
		}
		_ = response.Body.Close()
	}
}

func TestTheHostsOwnPortNeedsTheToken(t *testing.T) {
	host, _ := start(t)
	if _, err := websocket.Dial(t.Context(), "ws://"+host.Addr().String(), "", nil); !errors.Is(err, transport.ErrUnauthorized) {
		t.Errorf("got %v", err)
	}
}

func TestOneTabTooManyIsRefused(t *testing.T) {
	host, home := start(t)
	ends := make(chan error, server.MaxPlayers+1)
	for range cap(ends) {
		conn := must(websocket.Dial(context.Background(), strings.Replace(home, "http", "ws", 1)+"/play", host.Token, nil))
		go func() {
			<-conn.Done()
			ends <- conn.Err()
		}()
	}
	if err := <-ends; !errors.Is(err, core.ErrLimit) {
		t.Errorf("got %v", err)
	}
}
