package main

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"flag"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/motorpool/motorpool/host/internal/bots"
	"github.com/motorpool/motorpool/host/quic"
	"github.com/motorpool/motorpool/host/token"
	"github.com/motorpool/motorpool/host/transport"
	"github.com/motorpool/motorpool/host/websocket"
	"github.com/motorpool/motorpool/host/webtransport"
)

const botsHelp = `Usage: motorpool bots [flags]

Connects real clients to a "motorpool serve" of yours, which lends each a car.
They walk, enter, drive and crash. At the end, or on Ctrl-C, they park and
compare what they see with the server. It exits with 1 if any bot was refused
or dropped, or disagrees. The server's log and metrics show how its ticks fared.

  motorpool bots -n 200
  motorpool bots -n 200 -server ws://127.0.0.1:7777
  motorpool bots -n 10 -server quic://play.example.com:7777 -token-key token.key
`

func declareBots(flags *flag.FlagSet) func(context.Context) error {
	config := bots.Config{Output: os.Stdout}
	flags.IntVar(&config.Count, "n", 10, "how many bots")
	flags.DurationVar(&config.Duration, "duration", time.Minute, "how long they play")
	flags.Float64Var(&config.Spacing, "spacing", 100, "`metres` between bots, who see 350 m; less is more load")
	server := flags.String("server", "quic://"+defaultAddress, "a quic://, https:// (WebTransport), ws:// or wss:// `URL`")
	keyFile := flags.String("token-key", "", "the server's key `file`, to issue the bots' tokens with")
	rootFile := flags.String("ca", "", "a PEM `file` with the certificate to trust, if the system does not")
	return func(ctx context.Context) (err error) {
		if config.Count < 1 || config.Duration <= 0 || !(config.Spacing >= 0) {
			return usageError("-n and -duration must be above 0, and -spacing not below")
		}
		if config.Dial, err = dialer(*server, *keyFile, *rootFile); err != nil {
			return err
		}
		return bots.Run(ctx, config)
	}
}

func dialer(server, keyFile, rootFile string) (func(context.Context, string) (*transport.Conn, error), error) {
	dial := websocket.Dial
	switch scheme, address, _ := strings.Cut(server, "://"); scheme {
	case "quic":
		dial, server = quic.Dial, address
	case "https":
		dial = webtransport.Dial
	case "ws", "wss":
	default:
		return nil, usageError("-server must start with quic://, https://, ws:// or wss://")
	}
	security, err := trust(rootFile)
	if err != nil {
		return nil, err
	}
	if keyFile == "" {
		return func(ctx context.Context, _ string) (*transport.Conn, error) { return dial(ctx, server, "", security) }, nil
	}
	key, err := token.LoadKey(keyFile)
	return func(ctx context.Context, subject string) (*transport.Conn, error) {
		issued, err := key.Issue(subject, time.Now().Add(5*time.Minute))
		if err != nil {
			return nil, err
		}
		return dial(ctx, server, issued, security)
	}, err
}

// trust returns a TLS configuration with the roots in a file, or nil for no file.
func trust(path string) (*tls.Config, error) {
	if path == "" {
		return nil, nil
	}
	data, err := os.ReadFile(path)
	roots := x509.NewCertPool()
	if err == nil && !roots.AppendCertsFromPEM(data) {
		err = fmt.Errorf("%s has no PEM certificate", path)
	}
	return &tls.Config{RootCAs: roots}, err
}
