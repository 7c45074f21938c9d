package server

import (
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/examples/sandbox/shared"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/vehicles"
)

// walkTo turns and walks, by the keys alone, until a parked vehicle is the one to get into.
func (b *tab) walkTo(id core.VehicleID) {
	b.t.Helper()
	v, _ := b.game.fleet.Get(id)
	for range 400 {
		self := unpack(b.frame().Pose)
		way := v.Position.Sub(self.Position)
		switch turn := math.Remainder(math.Atan2(way.X, way.Z)-geom.YUp.Yaw(self.Rotation), 2*math.Pi); {
		case b.subject().ID == id:
			return
		case turn > 0.2:
			b.hold(0.1, "KeyA")
		case turn < -0.2:
			b.hold(0.1, "KeyD")
		default:
			b.hold(0.1, "KeyW")
		}
	}
	b.t.Fatalf("got only to %v on the way to %v", unpack(b.frame().Pose).Position, v.Position)
}

func parked(g *rig, record string) vehicles.Vehicle {
	fleet := slices.Collect(g.fleet.All())
	return fleet[slices.IndexFunc(fleet, func(v vehicles.Vehicle) bool { return v.Record == record })]
}

func TestEveryVehicleIsWalkedToAndDrivenUnderBothAuthorities(t *testing.T) {
	for _, record := range physics.ReadyNames() {
		for _, mode := range bothModes {
			t.Run(record+"/"+string(mode), func(t *testing.T) {
				g := startGame(t, "")
				b, start := openTab(t, g), parked(g, record)
				b.setLink(80, 5)
				b.press(mode)
				b.walkTo(start.ID)
				b.hold(1, "KeyE")
				key := "KeyW"
				if slices.Contains([]string{"helicopter", "plane", "rocket"}, record) {
					key = "Space"
				}
				f := b.hold(5, key)
				if !f.Seated || f.Notice != "" {
					t.Fatalf("seated is %v, with the notice %q", f.Seated, f.Notice)
				}
				s := f.Subject
				if s.Mode != string(mode) || (s.Holder == b.number) != (mode == "client") || (s.Lead > 0) != (mode == "server") || !strings.Contains(s.Dashboard, "km/h") {
					t.Errorf("the panel shows %+v", s)
				}
				if moved := parked(g, record).Position.Dist(start.Position); moved < 8 {
					t.Errorf("it moved %.1f m on the server", moved)
				}
			})
		}
	}
}

func TestACarLeftAtSpeedRollsOnAndStops(t *testing.T) {
	for _, mode := range bothModes {
		b := openTab(t, startGame(t, ""))
		b.press(mode)
		b.spawnOnTheRoad("car")
		left := b.hold(5, "KeyW").Pose[0]
		if f := b.hold(1, "KeyE"); f.Seated || f.Notice != "" {
			t.Errorf("%s: seated is %v, with the notice %q", mode, f.Seated, f.Notice)
		}
		b.hold(10)
		if v := drawn(b.frame(), b.spawned[0]); v.Pose[0] < left+20 || v.Speed > 0.1 {
			t.Errorf("%s: left at %v m, it is at %v and goes %v", mode, left, v.Pose, v.Speed)
		}
	}
}

func TestBotsKeepToTheirRoutes(t *testing.T) {
	g := startGame(t, "")
	openTab(t, g).hold(60)
	for _, b := range g.bots {
		v, _ := g.fleet.Get(b.vehicle)
		if off := math.Hypot(v.Position.X-b.x, v.Position.Z-lakeZ) - b.radius; math.Abs(off) > b.radius/10 || v.Velocity.Len() < 4 || v.Damage.Health < 1 {
			t.Errorf("a %s is %.1f m off its route, at %.1f m/s and health %v", v.Record, off, v.Velocity.Len(), v.Damage.Health)
		}
	}
}

func TestSprintingSpendsStaminaUntilThereIsNone(t *testing.T) {
	g := startGame(t, "")
	b := openTab(t, g)
	if f := b.hold(1, "KeyS"); f.Stamina != 1 {
		t.Errorf("walking left %v of the stamina", f.Stamina)
	}
	b.hold(2.5, "KeyS", "ShiftLeft")
	if stamina, _ := g.world.Stats().Stamina(b.id); math.Abs(stamina.Fraction-0.5) > 0.06 {
		t.Errorf("the server has %v of the stamina, want half", stamina.Fraction)
	}
	from := b.hold(3, "KeyS", "ShiftLeft").Pose[2]
	if speed := from - b.hold(1, "KeyS", "ShiftLeft").Pose[2]; math.Abs(speed-5) > 0.1 {
		t.Errorf("a winded player goes %.1f m/s", speed)
	}
}

func TestOthersAreSeenOnFootUntilTheyLeave(t *testing.T) {
	g := startGame(t, "")
	runner, watcher := openTab(t, g), openTab(t, g)
	runner.hold(1, "KeyS")
	runner.hold(0.5)
	if seen := watcher.frame().People[1:]; len(seen) != 1 || math.Abs(seen[0].Pose[2]-unpack(runner.frame().Pose).Position.Z) > 0.05 {
		t.Errorf("sees %v, want one at %v", seen, unpack(runner.frame().Pose).Position)
	}
	runner.close()
	if f := watcher.hold(0.5); len(f.People) != 1 || f.Notice != "Player 1 has left" {
		t.Errorf("still sees %v, with the notice %q", f.People, f.Notice)
	}
	if next := openTab(t, g).frame().Player; next != 1 {
		t.Errorf("the next tab is player %d", next)
	}
}

func TestALockKeepsPlayersOutUntilItIsOpened(t *testing.T) {
	g := startGame(t, "")
	b := openTab(t, g)
	b.walkTo(parked(g, "car").ID)
	b.press(shared.ToggleLock)
	b.hold(0.06) // so the key is pressed before the answer comes
	if f := b.hold(0.5, "KeyE"); f.Seated || !f.Subject.Locked || f.Notice != "It is locked: press Unlock" {
		t.Errorf("seated is %v, with the notice %q", f.Seated, f.Notice)
	}
	b.press(shared.ToggleLock)
	if b.hold(0.5); !b.hold(0.5, "KeyE").Seated {
		t.Error("did not get in")
	}
}

func TestACrashDentsTheFrontUntilItIsRepaired(t *testing.T) {
	for _, mode := range bothModes {
		b := openTab(t, startGame(t, ""))
		b.standAt(geom.V(-6, 0, -45)) // behind the parked truck
		b.press(mode)
		b.spawn("car")
		dents := b.hold(4.5, "KeyW").Subject.Dents
		if front, back := slices.Max(slices.Concat(dents[12:15], dents[27:])), slices.Max(dents[:3]); front == 0 || back > 0 {
			t.Errorf("%s: the dents are %v", mode, dents)
		}
		b.hold(2, "Space")
		b.press(shared.Repair)
		if dents := b.hold(1).Subject.Dents; slices.Max(dents[:]) > 0 {
			t.Errorf("%s: the repair left %v", mode, dents)
		}
	}
}

func TestJumpingFromAHelicopterKillsAndTheServerLandsIt(t *testing.T) {
	g := startGame(t, "")
	b := openTab(t, g)
	b.press(shared.ClientAuthority)
	b.spawn("helicopter")
	height := b.hold(10, "Space").Pose[1]
	if f := b.hold(4.5, "KeyE"); height < 35 || f.Notice != "You died" || f.Health != 1 {
		t.Errorf("a fall of %.0f m left health %v and the notice %q", height, f.Health, f.Notice)
	}
	b.hold(20)
	if v, _ := g.fleet.Get(b.spawned[0]); v.Position.Y > 1.5 || v.Damage.Destroyed {
		t.Errorf("the helicopter is at %v with health %v", v.Position, v.Damage.Health)
	}
}

func TestSpawningReplacesTheTabsLastVehicle(t *testing.T) {
	g := startGame(t, "")
	b, before := openTab(t, g), g.fleet.Count()
	for _, record := range physics.ReadyNames() {
		if b.spawn(record); b.subject().Record != record || g.fleet.Count() != before+1 {
			t.Errorf("asked for a %s, sits in %q, and there are %d more", record, b.subject().Record, g.fleet.Count()-before)
		}
	}
}

func TestAVehicleSpawnsClearOfTheOneThatItsDriverLeaves(t *testing.T) {
	g := startGame(t, "")
	b, car := openTab(t, g), parked(g, "car")
	b.hold(1, "KeyE")
	b.spawn("truck")
	if now := parked(g, "car"); now.Driver() != 0 || math.Abs(now.Position.X-car.Position.X) > 0.05 || unpack(b.frame().Pose).Position.Dist(now.Position) < 5.8 {
		t.Errorf("the car went from %v to %v, and the truck is at %v", car.Position, now.Position, unpack(b.frame().Pose).Position)
	}
}

func TestAVehicleFileAddsAKindOrNamesItsFault(t *testing.T) {
	file := filepath.Join(t.TempDir(), "car")
	write := func(text string) {
		if err := os.WriteFile(file, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	write("\ufeff" + `{"body": {"blocks": [{"at": [0, 0, 0]}]},` + "\r\n" + `"hover": {}}`)
	g := startGame(t, file)
	b := openTab(t, g)
	b.walkTo(parked(g, customRecord).ID)
	b.hold(0.5, "KeyE")
	if f := b.hold(2, "Space"); f.Pose[1] < 5 {
		t.Errorf("it rose to %v m", f.Pose[1])
	}
	write(`{"hover": {"topSped": 3}}`)
	if _, err := LoadKinds(file); err == nil || !strings.Contains(err.Error(), "topSped") {
		t.Errorf("got %v", err)
	}
}
