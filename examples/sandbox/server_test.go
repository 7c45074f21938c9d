package main

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

func TestRequestsAreAnsweredOrRefused(t *testing.T) {
	const home, keys = "http://127.0.0.1:7000", `{"do": "keys", "keys": ["KeyW"]}`
	g := startGame(t, "")
	for range maxTabs {
		openTab(t, g)
	}
	handler := (&server{game: g}).handler(7000)
	for name, c := range map[string]struct {
		url, body, header, value string
		want                     int
	}{
		"the page":              {url: home + "/", want: 200},
		"a script":              {url: home + "/page/main.js", want: 200},
		"by name":               {url: "http://LocalHost:7000/scene", want: 200},
		"a link from elsewhere": {url: home + "/", header: "Sec-Fetch-Site", value: "cross-site", want: 200},
		"its own origin":        {url: home + "/players/1", body: keys, header: "Origin", value: home, want: 200},
		"another origin":        {url: home + "/players/1", body: keys, header: "Origin", value: "http://example.test", want: 403},
		"another port's origin": {url: home + "/players/1", body: keys, header: "Origin", value: "http://127.0.0.1:7001", want: 403},
		"a hidden origin":       {url: home + "/scene", header: "Origin", value: "null", want: 403},
		"another site's image":  {url: home + "/frames", header: "Sec-Fetch-Site", value: "same-site", want: 403},
		"another host":          {url: "http://example.test:7000/", want: 403},
		"one tab too many":      {url: home + "/frames", want: 503},
		"an unknown player":     {url: home + "/players/99", body: keys, want: 400},
		"an unknown command":    {url: home + "/players/1", body: `{"do": "fly"}`, want: 400},
		"an unknown vehicle":    {url: home + "/players/1", body: `{"do": "spawn", "record": "tank"}`, want: 400},
		"a negative latency":    {url: home + "/players/1", body: `{"do": "link", "latency": -1}`, want: 400},
		"a long body":           {url: home + "/players/1", body: strings.Repeat(" ", maxBody) + keys, want: 400},
	} {
		method := http.MethodGet
		if c.body != "" {
			method = http.MethodPost
		}
		request, response := httptest.NewRequest(method, c.url, strings.NewReader(c.body)), httptest.NewRecorder()
		if c.header != "" {
			request.Header.Set(c.header, c.value)
		}
		if handler.ServeHTTP(response, request); response.Code != c.want {
			t.Errorf("%s: got %d %q, want %d", name, response.Code, response.Body, c.want)
		}
	}
}
