package main

import (
	"context"
	"flag"
	"log/slog"
	"os"
	"strconv"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/host/internal/dedicated"
	"github.com/motorpool/motorpool/host/internal/settings"
	"github.com/motorpool/motorpool/host/metrics"
)

const defaultAddress = "127.0.0.1:7777"

const serveHelp = `Usage: motorpool serve [flags]

Runs a Z-up world for QUIC, WebTransport and WebSocket clients, on one port.
Lines on standard input are commands; start with "help". Ctrl-C saves and stops.
The log goes to standard error, and what scripts print to standard output.

On this machine only, with the built-in vehicle commands:
  motorpool serve

With your game modes, keeping keyed vehicles:
  motorpool serve -resources resources -data world.db

With a file for the flags and the rules of the world:
  motorpool config > motorpool.toml
  motorpool serve -config motorpool.toml

For other machines, it needs a certificate and join tokens. A player's id,
stats and permissions follow a token's subject:
  motorpool token -key token.key -new
  motorpool serve -listen :7777 -cert cert.pem -cert-key key.pem \
      -token-key token.key -acl acl.json -origin https://play.example.com
`

func declareServe(flags *flag.FlagSet) func(context.Context) error {
	c := dedicated.Config{Console: os.Stdin, Output: os.Stdout}
	file := flags.String(settings.Flag, "", "a TOML `file` as \"motorpool config\" prints it; flags override it")
	flags.StringVar(&c.Resources, "resources", "", "a `folder` whose subfolders are resources, each with an open77.lua")
	flags.StringVar(&c.Data, "data", "", "the `file` for keyed vehicles, players, bans and what scripts store; without it nothing is saved")
	flags.StringVar(&c.Access, "acl", "", "a JSON `file` of who may run restricted commands: {\"alice\": [\"command.vehicle.*\"]}")
	flags.StringVar(&c.Listen, "listen", defaultAddress, "the `host:port` for both UDP and TCP")
	flags.StringVar(&c.Certificate, "cert", "", "a PEM `file` with the TLS certificate chain")
	flags.StringVar(&c.CertificateKey, "cert-key", "", "a PEM `file` with the certificate's private key")
	flags.StringVar(&c.TokenKey, "token-key", "", "the `file` from \"motorpool token -new\"; with it, every client needs a token")
	flags.Func("origin", "a `site` whose pages may join by WebSocket or WebTransport, such as https://play.example.com; repeat it for more", func(origin string) error {
		c.Origins = append(c.Origins, origin)
		return nil
	})
	flags.IntVar(&c.Connections.MaxConnections, "max-connections", 1024, "the most clients at once")
	flags.IntVar(&c.Connections.MaxPerAddress, "max-per-address", 16, "the most clients from one address, unless it is loopback")
	flags.StringVar(&c.Metrics, "metrics", "", "a loopback `host:port` to serve Prometheus metrics on")
	flags.StringVar(&c.Terrain, "terrain", "", "an .obj mesh, or a .png, .raw, .r16 or .r8 heightmap `file`; without it, server-simulated vehicles get flat ground at z = 0")
	flags.BoolVar(&c.TerrainOptions.YUp, "terrain-y-up", false, "the mesh has Y up, as most modellers export it, and not Z")
	flags.BoolVar(&c.TerrainOptions.ZUp, "terrain-z-up", false, "the mesh has Z up, although it looks like a wall that way")
	flags.Float64Var(&c.TerrainOptions.Cell, "terrain-cell", 1, "`metres` between the heightmap's pixels")
	flags.Float64Var(&c.TerrainOptions.Height, "terrain-height", 100, "`metres` of the heightmap's white above its black")
	flags.Float64Var(&c.TerrainOptions.X, "terrain-x", 0, "the x of the heightmap's centre, in `metres`")
	flags.Float64Var(&c.TerrainOptions.Y, "terrain-y", 0, "the y of the heightmap's centre, in `metres`")
	flags.Float64Var(&c.TerrainOptions.Z, "terrain-z", 0, "the z of the heightmap's black, in `metres`")
	flags.BoolVar(&c.TerrainOptions.Flip, "terrain-flip", false, "the heightmap's rows run the other way along Y")
	flags.IntVar(&c.TerrainOptions.Columns, "terrain-columns", 0, "`pixels` in a row of a RAW heightmap that is not square")
	flags.BoolVar(&c.TerrainOptions.BigEndian, "terrain-big-endian", false, "the RAW heightmap has the high byte first, which Unity calls Mac")
	flags.BoolVar(&c.TerrainOptions.LittleEndian, "terrain-little-endian", false, "it has the low byte first, although it looks like noise that way")
	flags.Func("sea-level", "the `z` up to which there is water everywhere", func(text string) error {
		level, err := strconv.ParseFloat(text, 64)
		c.SeaLevel = core.Some(level)
		return err
	})
	flags.BoolVar(&c.World.Streaming.People, "people", false, "send people's poses, let vehicles run them over, and take shots")
	flags.BoolVar(&c.World.Vehicles.RefereeAll, "referee", false, "end the lease of a driver who goes faster than the vehicle's physics allows")
	flags.Float64Var(&c.Rate, "rate", 30, "`ticks` a second")
	flags.Float64Var(&c.World.Limits.WalkSpeed, "walk-speed", 12, "the `m/s` that players may move on foot")
	return func(ctx context.Context) error {
		if *file != "" {
			if err := settings.Load(*file, flags, &c.Tables); err != nil {
				return err
			}
		}
		outliveStreams()
		log := metrics.NewLog(os.Stderr)
		defer log.Close()
		c.Log = log.Logger
		slog.SetDefault(c.Log) // for what libraries log
		return dedicated.Serve(ctx, c)
	}
}
