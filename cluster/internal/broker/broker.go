// Package broker is a node's connection to NATS, with the cluster's two JetStream streams.
package broker

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"regexp"
	"slices"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/motorpool/motorpool/core"
)

// Why NATS cannot be used. Package cluster documents them.
const (
	ErrUnreachable  core.Code = "nats_unreachable"
	ErrUnauthorized core.Code = "nats_unauthorized"
	ErrNoJetStream  core.Code = "no_jetstream"
	ErrStream       core.Code = "unfit_stream"
)

const (
	// A silent server is left after two pings, well before JetStream has chosen another leader.
	pingInterval  = time.Second
	reconnectWait = 100 * time.Millisecond
	// openTimeout lasts for two of JetStream's elections.
	openTimeout = 20 * time.Second
)

// Config says where NATS is, and which cluster on it is meant.
type Config struct {
	URL      string
	Options  []nats.Option
	Cluster  string
	Replicas int // of a new stream; by default 3 on a NATS cluster and otherwise 1
	Log      *slog.Logger
}

// Broker is an open connection. Use [Open].
type Broker struct {
	Conn    *nats.Conn
	Logs    *Stream
	Players *Stream
}

// Open connects, and finds the cluster's streams or makes them.
func Open(ctx context.Context, config Config) (*Broker, error) {
	ctx, forbid := context.WithCancelCause(ctx)
	defer forbid(nil)
	conn, err := connect(config, forbid)
	if err != nil {
		return nil, err
	}
	b := &Broker{Conn: conn}
	if err := b.openStreams(ctx, config); err != nil {
		conn.Close()
		return nil, err
	}
	return b, nil
}

// connect calls forbid whenever the server denies a permission, as the request itself only times out.
func connect(config Config, forbid context.CancelCauseFunc) (*nats.Conn, error) {
	log := config.Log
	defaults := []nats.Option{
		nats.MaxReconnects(-1),
		nats.ReconnectWait(reconnectWait),
		nats.IgnoreAuthErrorAbort(),
		nats.PingInterval(pingInterval),
		nats.ReconnectBufSize(-1),         // what waited for a link would be out of date
		nats.FlusherTimeout(pingInterval), // a blocked write holds up the pings
		nats.ReconnectOnFlusherError(),
		nats.NoEcho(),
		nats.NoCallbacksAfterClientClose(),
		nats.DisconnectErrHandler(func(_ *nats.Conn, err error) { log.Warn("lost the connection to NATS", "cause", err) }),
		nats.ReconnectHandler(func(conn *nats.Conn) { log.Info("connected to NATS again", "server", conn.ConnectedAddr()) }),
		nats.ErrorHandler(func(_ *nats.Conn, _ *nats.Subscription, err error) {
			log.Error("NATS reports an error", "cause", err)
			if errors.Is(err, nats.ErrPermissionViolation) {
				forbid(ErrUnauthorized.Because("NATS denies these credentials a permission: %v", err))
			}
		}),
	}
	conn, err := nats.Connect(config.URL, slices.Concat(defaults, config.Options)...)
	if err == nil {
		return conn, nil
	}
	address, cause := redact(config.URL), redact(err.Error())
	for _, refusal := range []error{nats.ErrAuthorization, nats.ErrAuthExpired, nats.ErrAuthRevoked, nats.ErrAccountAuthExpired} {
		if errors.Is(err, refusal) {
			return nil, ErrUnauthorized.Because("NATS at %s refuses the credentials: %s", address, cause)
		}
	}
	return nil, ErrUnreachable.Because("cannot connect to NATS at %s: %s", address, cause)
}

var userInfo = regexp.MustCompile(`(^|://|,)[^,]*@`)

// redact takes passwords and tokens out of a text that has URLs, also ones that cannot be parsed.
func redact(text string) string { return userInfo.ReplaceAllString(text, "$1") }

func (b *Broker) openStreams(ctx context.Context, config Config) error {
	ctx, cancel := context.WithTimeout(ctx, openTimeout)
	defer cancel()
	js, err := jetstream.New(b.Conn)
	if err != nil {
		return err
	}
	replicas := 1
	if b.Conn.ConnectedClusterName() != "" {
		replicas = 3
	}
	replicas = cmp.Or(config.Replicas, replicas)
	if b.Logs, err = openStream(ctx, js, config.Cluster, "logs", replicas); err != nil {
		return b.explain(ctx, err)
	}
	if b.Players, err = openStream(ctx, js, config.Cluster, "players", replicas); err != nil {
		return b.explain(ctx, err)
	}
	return nil
}

// explain gives a failure to open a stream its code.
func (b *Broker) explain(ctx context.Context, err error) error {
	address := b.Conn.ConnectedAddr()
	switch cause := context.Cause(ctx); {
	case core.CodeOf(err) != "":
		return err
	case isDisabled(err):
		return ErrNoJetStream.Because("NATS at %s has no JetStream for these credentials; start it with -js, and enable it for the account", address)
	case errors.Is(cause, context.DeadlineExceeded):
		return ErrNoJetStream.Because("JetStream at %s did not become ready; most of its servers must be up, and as many as there are replicas: %v", address, err)
	case cause != nil:
		return cause
	}
	return fmt.Errorf("%w: %w", ErrStream, err)
}

func isDisabled(err error) bool {
	return errors.Is(err, nats.ErrNoResponders) || errors.Is(err, jetstream.ErrJetStreamNotEnabled) || errors.Is(err, jetstream.ErrJetStreamNotEnabledForAccount)
}
