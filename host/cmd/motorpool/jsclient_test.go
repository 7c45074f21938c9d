//go:build unix && cgo

package main

import (
	"os/exec"
	"strings"
	"testing"
)

func TestTheJavaScriptSampleDrivesOnTheServer(t *testing.T) {
	t.Parallel()
	server, address := serve(t, t.TempDir(), "")
	server.enter("vehicle.create 3 0 0")
	server.await("created vehicle")
	story, err := exec.CommandContext(t.Context(), "node", "--experimental-websocket", "../../../examples/jsclient/main.mjs", "ws://"+address).CombinedOutput()
	if err != nil || !strings.Contains(string(story), "got out at z = 10\n") {
		t.Errorf("%v\n%s", err, story)
	}
	server.stop()
}
