package site

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
)

// guard keeps other sites out. Loopback alone does not: any page in the
// browser can send requests there, or point a name of its own at it.
func guard(port int, next http.Handler) http.Handler {
	hosts := []string{fmt.Sprintf("127.0.0.1:%d", port), fmt.Sprintf("localhost:%d", port)}
	if port == 80 { // which a browser leaves out
		hosts = append(hosts, "127.0.0.1", "localhost")
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		host, origin, site := strings.ToLower(r.Host), r.Header.Get("Origin"), r.Header.Get("Sec-Fetch-Site")
		foreign := site == "cross-site" || site == "same-site" // an image's request has this, and no origin
		switch {
		case !slices.Contains(hosts, host):
			http.Error(w, "the host must be "+hosts[0], http.StatusForbidden)
		case origin != "" && origin != "http://"+host, foreign && r.URL.Path != "/": // a link to the page is fine
			http.Error(w, "other origins are refused", http.StatusForbidden)
		default:
			w.Header().Set("Content-Security-Policy", "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; img-src data:; frame-ancestors 'none'")
			w.Header().Set("X-Content-Type-Options", "nosniff")
			next.ServeHTTP(w, r)
		}
	})
}
