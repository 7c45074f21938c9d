// Package origin says which web pages may join a server.
package origin

import (
	"net"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/host/transport"
)

// ErrForbidden refuses a web page from an origin that is not listed.
const ErrForbidden core.Code = "forbidden_origin"

// Policy is one listener's rule.
type Policy struct {
	Listed     []string // from Parse
	Loopback   bool     // the server is on it
	Certified  bool     // it has a certificate that it has not made itself
	NeedsToken bool
}

// Parse returns origins as browsers spell them.
func Parse(origins []string) (listed []string, err error) {
	for _, origin := range origins {
		parsed, err := url.Parse(strings.ToLower(origin))
		if err != nil || parsed.Scheme == "" || parsed.Host == "" || len(parsed.Path) > 1 || strings.Contains(origin, "*") {
			return nil, core.ErrInvalid.Because("the origin %q must be a scheme and one host, such as https://play.example.com", origin)
		}
		usualPort := map[string]string{"http": ":80", "https": ":443"}[parsed.Scheme] // which browsers leave out
		listed = append(listed, parsed.Scheme+"://"+strings.TrimSuffix(parsed.Host, usualPort))
	}
	return listed, nil
}

// Check refuses a request with [ErrForbidden], unless it is from a program or a page that may join.
func (p Policy) Check(r *http.Request) error {
	if !p.allows(r) {
		return ErrForbidden.Because("pages of %.100q may not join", r.Header.Get("Origin"))
	}
	return nil
}

func (p Policy) allows(r *http.Request) bool {
	origin := strings.ToLower(r.Header.Get("Origin"))
	if origin == "" || slices.Contains(p.Listed, origin) {
		return true
	}
	page, err := url.Parse(origin)
	if err != nil {
		return false
	}
	if p.Loopback && transport.IsLoopback(page.Hostname()) {
		return true
	}
	// Some programs give the server itself as their origin. So does a page that has rebound its name to this
	// machine, but it cannot rebind a bare address, match our certificate, or bring a token through a TLS proxy.
	behindProxy := page.Scheme == "https" && p.NeedsToken
	notRebound := net.ParseIP(page.Hostname()) != nil || p.Certified || behindProxy
	return notRebound && page.Host != "" && strings.EqualFold(page.Host, r.Host)
}
