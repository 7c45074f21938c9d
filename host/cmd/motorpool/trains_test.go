//go:build unix && cgo

package main

import (
	"math/rand/v2"
	"regexp"
	"testing"
	"time"

	"github.com/motorpool/motorpool/host/internal/hosttest"
)

// trains has 30 trucks, each with two trailers that have a car on them. In every tick it moves all
// the trucks, and passes the trailers on to the next one. On starting, it checks that all is as after one such tick.
const trains = `
local V, TRAINS = CyberM.vehicles, 30
local stored = CyberM.storage.get("turn")
local function part(name, i)
  local key = name .. (i % TRAINS)
  return V.find(key) or assert(not stored and V.create({ record = name, key = key, position = { 0, 0, 0 } }), key .. " is lost")
end
local function arrange(turn)
  for i = 1, TRAINS do
    assert(V.setTransform(part("truck", i), { 10 * i, turn, 0 }))
    assert(V.hitch(part("front", i), part("truck", i + turn)) and V.hitch(part("rear", i), part("front", i)))
    assert(V.fasten(part("car", i), part("rear", i), { 0, 0, 1 }))
  end
  CyberM.storage.set("turn", turn)
end
for i = 1, stored and TRAINS or 0 do
  local train = { part("truck", i + stored), part("front", i), part("rear", i), part("car", i) }
  assert(table.concat(V.getAssembly(train[4]), " ") == table.concat(train, " "), "torn")
  assert(math.abs(V.get(train[4]).y - (stored - 10)) < 1e-6, "left behind")
end
print(stored and "whole" or "new")
CreateThread(function()
  for turn = (stored or 0) + 1, math.huge do
    arrange(turn)
    print("arranged")
    Wait(0)
  end
end)`

func TestAKilledServerReturnsWithEveryTrainWhole(t *testing.T) {
	t.Parallel()
	dir := withResource(t, trains, map[string]string{})
	const line = "serve -listen 127.0.0.1:0 -resources r -data world.db"
	check := func(output string) {
		if regexp.MustCompile(`level=ERROR|motorpool serve:`).MatchString(output) {
			t.Fatal(output)
		}
	}
	first := start(t, dir, line)
	first.await("arranged")
	check(first.stop())
	for range *kills {
		server := start(t, dir, line)
		server.await("(?s)whole.*arranged")
		time.Sleep(rand.N(800 * time.Millisecond))
		hosttest.Check(t, server.Process.Kill())
		check(server.wantExit(-1, ""))
	}
	last := start(t, dir, line)
	last.await("whole")
	check(last.stop())
}
