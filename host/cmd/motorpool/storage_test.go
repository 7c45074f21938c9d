//go:build unix && cgo

package main

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/motorpool/motorpool/host/internal/hosttest"
)

func TestStoredVehiclesOfOneModelStreamInAsCheaplyAfterARestart(t *testing.T) {
	t.Parallel()
	dir := withResource(t, `
		for i = 1, 1000 do
		  local key = "car " .. i
		  assert(CyberM.vehicles.find(key) or CyberM.vehicles.create{record = "sedan", key = key, physics = "car", position = {i % 32 * 6, i // 32 * 6, 1}})
		end`, map[string]string{})
	var received [2]int
	for run := range received {
		server, address := serve(t, dir, stored)
		p := hosttest.WebSocket.Play(t, address, "")
		p.Until("the cars", func() bool { return len(slices.Collect(p.Vehicles())) == 1000 })
		received[run] = p.Received
		server.stop()
	}
	t.Logf("%d bytes at first, and %d after a restart", received[0], received[1])
	if received[1] > received[0]*5/4 { // the ids are longer
		t.Error("that is too many")
	}
}

func TestTheLogNamesARenamedResourcesVehiclesAndTheCommandThatMovesThem(t *testing.T) {
	const source = `
		print(GetCurrentResourceName(), CyberM.vehicles.find("van") and "has it" or "lacks it")
		CyberM.vehicles.create{record = "van", key = "van", position = {0, 0, 0}}`
	for name, flags := range map[string]string{"between runs": stored, "while running": stored, "without a store": "-resources r"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			dir := withResource(t, source, map[string]string{})
			server, _ := serve(t, dir, flags)
			server.enter("stop mode\nrestart vehicles\nstart mode")
			server.await(`mode\shas it`)
			if strings.Contains(server.text(), "storage.move") {
				t.Error("a resource that was only stopped is reported")
			}
			manifest := filepath.Join(dir, "r/mode/open77.lua")
			renamed := strings.Replace(string(hosttest.Must(os.ReadFile(manifest))), `"mode"`, `"garage"`, 1)
			hosttest.Check(t, os.WriteFile(manifest, []byte(renamed), 0o600))
			if name == "between runs" {
				server.stop()
				server, _ = serve(t, dir, flags)
			} else {
				server.enter("restart mode")
			}
			server.await(`garage\slacks it`)
			command := server.await(`resource=mode vehicles=1 keys=\[van\] command="(.*) <new name>"`)
			server.enter(command + " garge\nstorage.move nobody garage\n" + command + " garage")
			server.await(`(?s)no resource is named "garge".*nothing stored waits for "nobody".*moved 1 .*garage\shas it`)
			server.stop()
			if flags == stored {
				server, _ = serve(t, dir, flags)
				server.await(`garage\shas it`)
				server.stop()
			}
		})
	}
}
