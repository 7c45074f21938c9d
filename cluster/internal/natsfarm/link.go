package natsfarm

import (
	"strings"

	"github.com/motorpool/motorpool/cluster/internal/proxy"
)

// Link is one client's way to all servers of a farm. Its addresses hold when a server starts again.
type Link []*proxy.Proxy

// Link opens a link that can be cut.
func (f Farm) Link() (Link, error) {
	var link Link
	for _, s := range f {
		way, err := proxy.Listen(s.Addr)
		if err != nil {
			link.Close()
			return nil, err
		}
		link = append(link, way)
	}
	return link, nil
}

// URL returns the addresses for a client.
func (l Link) URL() string { return urlOf(l) }

func urlOf[Listener interface{ Addr() string }](listeners []Listener) string {
	var urls []string
	for _, listener := range listeners {
		urls = append(urls, "nats://"+listener.Addr())
	}
	return strings.Join(urls, ",")
}

// Cut is [proxy.Proxy.Cut] for every server.
func (l Link) Cut() (heal func()) {
	var heals []func()
	for _, way := range l {
		heals = append(heals, way.Cut())
	}
	return func() {
		for _, heal := range heals {
			heal()
		}
	}
}

// Close ends the link's connections.
func (l Link) Close() {
	for _, way := range l {
		way.Close()
	}
}
