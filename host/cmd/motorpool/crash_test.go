//go:build unix && cgo

package main

import (
	"flag"
	"math/rand/v2"
	"regexp"
	"strconv"
	"testing"
	"time"

	"github.com/motorpool/motorpool/host/internal/hosttest"
)

var kills = flag.Int("kills", 3, "how many times to kill the server")

// fleet writes one number into 200 keyed vehicles each tick: milliseconds of
// play over all runs. It also uses up an id. On starting, it checks that every
// vehicle has the same number in each of its parts.
const fleet = `
local vehicles, ids = CyberM.vehicles, {}
local first = vehicles.find("1")
local stored = first and vehicles.getState(first, "n") or 0
local function stamp(n)
  for _, id in ipairs(ids) do
    assert(vehicles.setTransform(id, {x = n, y = 0, z = 0, yaw = 0}))
    assert(vehicles.setState(id, "n", n))
    assert(vehicles.setGlassMask(id, n))
  end
end
for i = 1, 200 do
  ids[i] = first and assert(vehicles.find(tostring(i))) or vehicles.create{record = "sedan", key = tostring(i), position = {x = 0, y = 0, z = 0}}
  local car = vehicles.get(ids[i])
  assert(car.x == stored and car.brokenGlass == stored and (vehicles.getState(ids[i], "n") or 0) == stored, "torn")
end
print(("stored %d id %d"):format(stored, ids[1]))
CreateThread(function()
  local origin = GetGameTimer()
  while true do
    local n, spare = stored + GetGameTimer() - origin, vehicles.create{record = "spare", position = {x = 0, y = 0, z = 0}}
    stamp(n)
    vehicles.remove(spare)
    print(("stamped %d id %d"):format(n, spare))
    Wait(0)
  end
end)`

func TestAKilledServerReturnsWithEveryVehicleWholeAndRecent(t *testing.T) {
	t.Parallel()
	dir, report := withResource(t, fleet, map[string]string{}), regexp.MustCompile(`\| (stored|stamped) (\d+) id (\d+)\n`)
	const line = "serve -listen 127.0.0.1:0 -resources r -data world.db"
	var newest, lastID, worst, early int
	follow := func(output string, allowed int) {
		reports := report.FindAllStringSubmatch(output, -1)
		if len(reports) == 0 {
			early++
		}
		for _, r := range reports {
			n, id := hosttest.Must(strconv.Atoi(r[2])), hosttest.Must(strconv.Atoi(r[3]))
			if r[1] == "stored" {
				worst = max(worst, newest-n)
			}
			if newest-n > allowed || id <= lastID {
				t.Fatalf("%q follows %d ms and id %d", r[0], newest, lastID)
			}
			newest, lastID = n, id
		}
		if regexp.MustCompile(`level=ERROR|motorpool serve:`).MatchString(output) {
			t.Fatal(output)
		}
	}
	for i := range *kills {
		server := start(t, dir, line)
		if i%5 == 0 { // while it opens the file
			time.Sleep(rand.N(60 * time.Millisecond))
		} else {
			server.await("stamped")
			time.Sleep(rand.N(2 * time.Second))
		}
		hosttest.Check(t, server.Process.Kill())
		follow(server.wantExit(-1, ""), 1000)
	}
	for _, allowed := range []int{1000, 0} { // a clean stop loses nothing
		server := start(t, dir, line)
		server.await("(?s)stamped.*stamped.*stamped")
		follow(server.stop(), allowed)
	}
	t.Logf("%d kills, %d of them before the scripts ran; the most that one lost was %d ms", *kills, early, worst)
}
