package cluster

import (
	"cmp"
	"log/slog"
	"regexp"

	"github.com/nats-io/nats.go"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/node"
)

// Config sets up a [Node]. The zero value is a cluster with one region, on an embedded server.
type Config struct {
	// URL is a NATS server, or several with commas between. Without one, the node embeds a server on loopback.
	URL string
	// Options have the credentials and TLS for that server, as in [nats.UserCredentials] and [nats.RootCAs].
	Options []nats.Option
	// Folder is where an embedded server stores; default "motorpool-nats".
	Folder string
	// Name tells clusters on one NATS account apart: up to 64 letters, digits and hyphens; default "motorpool".
	Name string
	// Replicas is how many copies JetStream keeps of a new cluster: 1 to 5; by default 3 on a NATS cluster, and otherwise 1.
	Replicas int

	World motorpool.Config // without a Clock, as nodes share one
	Node  node.Config      // the regions, and the functions that take the node's events and calls
	Log   *slog.Logger     // by default [slog.Default]
}

var validName = regexp.MustCompile(`^[A-Za-z0-9-]{1,64}$`)

func (c Config) withDefaults() Config {
	c.Folder = cmp.Or(c.Folder, "motorpool-nats")
	c.Name = cmp.Or(c.Name, "motorpool")
	c.Log = cmp.Or(c.Log, slog.Default())
	return c
}

func (c Config) validate() error {
	switch {
	case !validName.MatchString(c.Name):
		return core.ErrInvalid.Because("Name is %q, and must be up to 64 letters, digits and hyphens", c.Name)
	case c.World.Clock != nil:
		return core.ErrInvalid.Because("World.Clock is set, but a node's world runs on the cluster's clock")
	case c.URL == "" && (len(c.Options) > 0 || c.Replicas > 1):
		return core.ErrInvalid.Because("Options and Replicas need a URL, as the embedded server is alone and has its own credentials")
	}
	return core.CheckRange("Replicas", float64(c.Replicas), 0, 5)
}
