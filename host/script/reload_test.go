//go:build cgo && unix

package script_test

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/host/script"
	"github.com/motorpool/motorpool/motorpooltest"
	"github.com/motorpool/motorpool/occupancy"
	"github.com/motorpool/motorpool/stats"
	"github.com/motorpool/motorpool/vehicles"
)

const garageSource = `
	V, P, S = CyberM.vehicles, CyberM.players, CyberM.storage
	id = V.find("mine") or V.create({ record = "car", position = { 0, 0, 0 }, key = "mine", flags = V.flags.locked })
	spare = V.create({ record = "spare", position = { 9, 0, 0 } })
	RegisterCommand("lend", function()
		for player = 1, 2 do assert(V.setLockedForPlayer(id, player, false)) end
		assert(P.setFrozen(2, true) and P.setInvisible(2, true) and P.setFallDamage(2, false))
		CyberM.combat.onDamage(function() return false end)
		S.set("cash", 10)
	end)
	RegisterCommand("show", function() print(VERSION, S.get("cash"), exports.bank:paid()) end)
`

// newGarageRig has player 1 drive a locked car, to which player 2 has a key too.
func newGarageRig(t *testing.T) (r *rig, car core.VehicleID, passenger *motorpooltest.Client) {
	r = newRig(t, script.Config{Runtime: script.Runtime{Limits: script.Limits{Instructions: 1e6}}})
	must(t, r.start("bank", server(`local paid, known = 0, {}
		AddEventHandler("playerJoining", function(player) known[tonumber(player)] = true end)
		AddEventHandler("pay", function() paid = paid + 1 end)
		exports("pay", function(player) assert(known[player]) paid = paid + 1 end)
		exports("paid", function() return paid end)`)))
	must(t, r.start("garage", server(garageSource+`VERSION = 1
		AddEventHandler("onResourceStop", function() print("stopped") S.set("stopped", true) end)`)))
	driver, err := r.Join(1, origin)
	must(t, err)
	passenger, err = r.Join(2, origin)
	must(t, err)
	must(t, r.Console("lend"))
	r.ticks(4)
	car, _ = r.World.Vehicles().Find("mine")
	must(t, driver.Enter(car, occupancy.Driver))
	r.ticks(6)
	same(t, core.PlayerID(1), r.vehicle(car).Holder)
	return r, car, passenger
}

func (r *rig) vehicle(id core.VehicleID) vehicles.Vehicle {
	vehicle, _ := r.World.Vehicles().Get(id)
	return vehicle
}

func (r *rig) reload(name, source string) error {
	server(source).writeTo(r.t, filepath.Join(r.dir, name))
	return r.Console("restart " + name)
}

func TestAReloadKeepsKeyedVehiclesWithTheirDriversAndKeys(t *testing.T) {
	r, car, passenger := newGarageRig(t)
	before, spare := r.vehicle(car), car+1
	must(t, r.reload("garage", garageSource+`VERSION = 2
		exports.bank:pay(V.get(id).physicsOwner)
		assert(V.getPlayerSeat(1).vehicleId == id and TriggerClientEvent("hello", -1))`))
	same(t, before, r.vehicle(car))
	same(t, [2]int{0, 2}, [2]int{int(r.vehicle(spare).ID), r.World.Vehicles().Count()})
	must(t, r.Console("show"))
	same(t, "stopped\n2\t10\t1\n", r.printed())

	must(t, passenger.Enter(car, 1))
	r.ticks(4)
	same(t, 2, len(r.vehicle(car).Occupants))
	life, _ := r.World.Stats().Life(2)
	hit, err := r.World.Stats().Damage(2, stats.Hit{Amount: 1})
	must(t, err)
	same(t, []any{stats.Flags(0), 1.0, 0}, []any{life.Flags, hit.Amount, len(r.errors)})
}

func TestAVersionThatFailsToStartChangesNothing(t *testing.T) {
	const changes = `VERSION = 2
		S.set("cash", 0)
		print("starting")
		assert(V.remove(id) and V.create({ record = "car", position = { 0, 0, 0 }, key = "new" }))
		assert(P.kill(1) and P.teleport(2, { 5, 5, 5 }) and TriggerClientEvent("hello", -1))
		exports.bank:pay(1)
		TriggerEvent("pay")
		assert(exports.bank:paid() == 2)
	`
	for failure, cause := range map[string]string{
		`error("boom")`:     "boom",
		`while true do end`: "cap on instructions",
		`AddEventHandler("onResourceStart", function() error("late") end)`: "late",
		`assert(json.decode(LoadResourceFile("garage", "open77.lua")))`:    "malformed",
	} {
		r, _, _ := newGarageRig(t)
		state := func() any {
			life, _ := r.World.Stats().Life(2)
			return []any{slices.Collect(r.World.Vehicles().All()), slices.Collect(r.World.Players().All()), life, r.World.Vehicles().LastID(), r.running()}
		}
		before := state()
		mentions(t, r.reload("garage", garageSource+changes+failure), "garage/main.lua:", cause, "the old version of garage keeps running")
		same(t, before, state())
		same(t, []int{0, 0}, []int{len(slices.Collect(r.World.Events())), len(r.errors)})
		must(t, r.Console("show"))
		same(t, "1\t10\t0\n", r.printed())
	}
}

func TestAFailedVersionStartsNoNewDependency(t *testing.T) {
	r, _, _ := newGarageRig(t)
	files{"extra/open77.lua": `version "1"`, "garage/open77.lua": `dependency "extra" server_script "main.lua"`, "garage/main.lua": "error()"}.writeTo(t, r.dir)
	mentions(t, r.Restart("garage"), "keeps running")
	same(t, []string{"bank", "garage"}, r.running())
}

func TestTheOldVersionReturnsIfTheNewOneFailsOnlyAfterItsTrial(t *testing.T) {
	for _, failure := range []string{`error("boom")`, `while true do end`} {
		r, car, _ := newGarageRig(t)
		before := r.vehicle(car)
		err := r.reload("garage", garageSource+`VERSION = 2
			AddEventHandler("onResourceStop", function() S.set("cash", 0) end)
			if S.get("stopped") then `+failure+` end`)
		mentions(t, err, "garage/main.lua:", "started again")
		must(t, r.Console("show"))
		same(t, "stopped\n1\t10\t0\n", r.printed())
		same(t, before, r.vehicle(car))
	}
}

func TestValuesOutlastTheirResourceAndFollowItsNewName(t *testing.T) {
	r := newRig(t, script.Config{})
	const source = `print(GetResourceKvpInt("runs"), CyberM.storage.getPlayer(1, "seen"))
		RegisterCommand("count", function() SetResourceKvpInt("runs", 5) CyberM.storage.setPlayer(1, "seen", true) end)`
	must(t, r.World.JoinDirect(1, origin))
	must(t, r.start("old", server(source)))
	must(t, r.Console("count"))
	must(t, r.Console("restart old"))
	mentions(t, r.Console("storage.move old vehicles"), "stop it first")
	must(t, r.World.Leave(1))
	r.ticks(1)
	must(t, r.World.JoinDirect(1, origin)) // another guest
	must(t, r.Console("restart old"))

	must(t, r.Console("stop old"))
	must(t, os.Rename(filepath.Join(r.dir, "old"), filepath.Join(r.dir, "new")))
	must(t, r.Console("start new"))
	r.ticks(1)
	mentions(t, errors.New(r.log.String()), "stored values have no resource", "storage.move old <new name>")
	must(t, r.Console("storage.move old new"))
	same(t, "0\tnil\n5\ttrue\n5\tnil\n0\tnil\nmoved 0 vehicles and 1 values from old to new\n5\tnil\n", r.printed())
}

func TestADeniedPermissionIsLoggedOnce(t *testing.T) {
	r := newRig(t, script.Config{})
	must(t, r.start("mode", files{"open77.lua": `server_script "main.lua"`, "main.lua": `
		for _ = 1, 3 do CyberM.vehicles.all() RemoveVehicle(1) RegisterNetEvent("e") TriggerClientEvent("e", -1) end`}))
	log := r.log.String()
	same(t, []int{2, 1, 1}, []int{
		strings.Count(log, "denied"), strings.Count(log, "resource=mode permission=world.vehicles"), strings.Count(log, "permission=network.events"),
	})
}
