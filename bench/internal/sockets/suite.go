// Package sockets measures the processor time of whole servers, with their clients in another process on loopback.
package sockets

import (
	"cmp"
	"time"

	"github.com/motorpool/motorpool/bench/internal/runner"
)

// The scene.
const (
	players             = 400
	spacing             = 100      // m
	streamIn, streamOut = 350, 425 // m
	timed               = 10 * time.Second
)

// Unit is a server's processor time for one player in a second.
const Unit = "ns/player/s"

// scheme names a transport as a URL does.
type scheme string

const (
	quic      scheme = "quic"
	webSocket scheme = "ws"
)

// contender starts a server and its clients.
type contender interface {
	serve(address string) (*process, error)
	// connect returns once the clients' traffic is steady.
	connect(address string) (*process, error)
	// check takes the clients' last line, and returns the share of the work that was done.
	check(summary string) (float64, error)
}

func row(over scheme) string { return "Sockets/transport=" + string(over) }

// Suite returns the cases.
func Suite() runner.Suite {
	ours, released := newBuild(""), newBuild(FirstRelease)
	recording, loop := newRecording(ours), newBareBuild()
	suite := runner.Suite{QuickRounds: 1}
	add := func(over scheme, impl string, c contender) {
		run := func() (runner.Result, error) { return measure(c) }
		suite.Cases = append(suite.Cases, runner.Case{Row: row(over), Impl: impl, Quick: impl == runner.Ours, Run: run})
	}
	for _, over := range []scheme{quic, webSocket} {
		add(over, runner.Ours, dedicated{ours, over})
		add(over, "bare", bare{loop, recording, over})
		add(over, FirstRelease, dedicated{released, over})
		name := runner.Name(row(over), runner.Ours)
		suite.Targets = append(suite.Targets,
			runner.Target{Title: "Against a bare loop, " + string(over), Over: []string{name}, Under: runner.Name(row(over), "bare"), AtMost: 1.2},
			runner.Target{Title: "Times Colyseus's players, " + string(over), Over: []string{runner.Name(row(webSocket), "colyseus")}, Under: name, AtLeast: 3},
		)
	}
	add(webSocket, "colyseus", colyseus{recording})
	suite.Targets = append(suite.Targets, runner.Target{
		Title: "Against the first release, quic", Over: []string{runner.Name(row(quic), runner.Ours)}, Under: runner.Name(row(quic), FirstRelease), AtMost: 0.5,
	})
	for i := range suite.Targets {
		suite.Targets[i].Unit = Unit
	}
	return suite
}

func measure(c contender) (runner.Result, error) {
	address, err := freeAddress()
	if err != nil {
		return runner.Result{}, err
	}
	server, err := c.serve(address)
	if err != nil {
		return runner.Result{}, err
	}
	defer server.kill()
	clients, err := c.connect(address)
	if err != nil {
		return runner.Result{}, err
	}
	defer clients.kill()
	before, errBefore := server.processorTime()
	time.Sleep(timed)
	after, errAfter := server.processorTime()
	summary, err := clients.interrupt()
	if err := cmp.Or(errBefore, errAfter, err); err != nil {
		return runner.Result{}, err
	}
	done, err := c.check(summary)
	cost := float64(after-before) / timed.Seconds() / players / done
	return runner.Result{Iterations: players, Metrics: []runner.Metric{{Value: cost, Unit: Unit}}}, err
}
