package sockets

import (
	"fmt"
	"net/http/httptest"
	"os/exec"
	"strconv"
	"sync"

	"github.com/motorpool/motorpool/bench/internal/runner"
	"github.com/motorpool/motorpool/bench/internal/sockets/traffic"
)

// FirstRelease is its commit.
const FirstRelease = "77a1d60"

// build returns the path of a program, which it compiles when it is first called.
type build func() (string, error)

// newBuild is for the motorpool command of a commit, or with none, of this checkout.
func newBuild(commit string) build {
	if commit == "" {
		return buildWith("motorpool", `go build -o "$0" ./host/cmd/motorpool`)
	}
	return buildWith("motorpool-"+commit, `mkdir -p "$0.source" && git archive `+commit+` | tar -xC "$0.source" &&
		go build -C "$0.source" -o "$0" ./host/cmd/motorpool && rm -r "$0.source"`)
}

// buildWith runs a shell script in the checkout, with the program's path as $0.
func buildWith(name, script string) build {
	return sync.OnceValues(func() (string, error) {
		path := runner.InCheckout("bench", "peers", "build", name)
		command := exec.Command("sh", "-c", script, path)
		command.Dir = runner.InCheckout()
		if output, err := command.CombinedOutput(); err != nil {
			return "", fmt.Errorf("building %s: %w: %s", name, err, output)
		}
		return path, nil
	})
}

// dedicated is `motorpool serve`, with the bots of the same build.
type dedicated struct {
	build build
	over  scheme
}

func (d dedicated) serve(address string) (*process, error) {
	return d.start("listening", "serve", "-listen", address)
}

func (d dedicated) connect(address string) (*process, error) {
	const firstProgress = "5 s:"
	return d.start(firstProgress, "bots", "-n", strconv.Itoa(players), "-spacing", strconv.Itoa(spacing), "-server", string(d.over)+"://"+address)
}

func (d dedicated) start(ready string, arguments ...string) (*process, error) {
	path, err := d.build()
	if err != nil {
		return nil, err
	}
	return start(exec.Command(path, arguments...), ready)
}

// check has nothing to add, as the bots fail unless each agrees with the server.
func (dedicated) check(string) (float64, error) { return 1, nil }

// recording returns the traffic of our own server, which it records when it is first called.
type recording func() ([]*traffic.Connection, error)

func newRecording(ours build) recording {
	return sync.OnceValues(func() ([]*traffic.Connection, error) {
		address, err := freeAddress()
		if err != nil {
			return nil, err
		}
		subject := dedicated{ours, webSocket}
		server, err := subject.serve(address)
		if err != nil {
			return nil, err
		}
		defer server.kill()
		recorder := &traffic.Recorder{Server: address}
		relay := httptest.NewServer(recorder)
		defer relay.Close()
		bots, err := subject.connect(relay.Listener.Addr().String())
		if err != nil {
			return nil, err
		}
		defer bots.kill()
		return recorder.Record(), nil
	})
}
