package report

import (
	"github.com/motorpool/motorpool/bench/internal/runner"
	"github.com/motorpool/motorpool/bench/internal/sockets"
)

func socketsTable(f *figures) [][]string {
	const quic, webSocket = "Sockets/transport=quic", "Sockets/transport=ws"
	cost := func(row, impl string) string { return f.time(runner.Name(row, impl), sockets.Unit) }
	return [][]string{
		{"Server", "QUIC", "WebSocket"},
		{"`motorpool serve`", cost(quic, runner.Ours), cost(webSocket, runner.Ours)},
		{"bare", cost(quic, "bare"), cost(webSocket, "bare")},
		{"colyseus", "", cost(webSocket, "colyseus")},
		{"The first release", cost(quic, sockets.FirstRelease), cost(webSocket, sockets.FirstRelease)},
	}
}
