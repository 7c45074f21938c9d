package server

import (
	"cmp"
	"encoding/json"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/examples/sandbox/client"
	"github.com/motorpool/motorpool/examples/sandbox/shared"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/vehicles"
)

func TestABadCommandIsAnsweredWithItsFault(t *testing.T) {
	b := openTab(t, startGame(t, ""))
	for message, want := range map[string]string{
		`{"do": "fly"}`:                           `"fly" is no command`,
		`{"do": "spawn", "record": "tank"}`:       `"tank" is no vehicle`,
		`{"do": "link", "link": {"latency": -1}}`: "latency",
		`{"do": "link", "link": {"loss": 51}}`:    "loss",
		`{"do": "repair", "vehicle": 999}`:        "gone",
		`{"do": `:                                 "JSON",
	} {
		b.game.ok(b.game.handle(core.Custom{Player: b.id, Data: []byte(message)}))
		if notice := b.hold(0.5).Notice; !strings.Contains(notice, want) {
			t.Errorf("%s: the notice is %q", message, notice)
		}
	}
}

func TestTheSlidersDelayBothWaysAndLoseNothingReliable(t *testing.T) {
	b := openTab(t, startGame(t, ""))
	b.setLink(300, 0)
	b.hold(1)
	b.press(shared.ToggleLock)
	if early, late := b.hold(0.45).Subject.Locked, b.hold(0.35).Subject.Locked; early || !late {
		t.Errorf("locked is %v after 450 ms, and %v after 800 ms", early, late)
	}
	b.setLink(40, 50)
	for range 21 {
		b.press(shared.ToggleLock)
		b.hold(0.05)
	}
	if b.hold(5).Subject.Locked {
		t.Error("22 presses left it locked")
	}
}

func TestTheFirstCarStaysOnTheRoad(t *testing.T) {
	b := openTab(t, startGame(t, ""))
	b.hold(0.5, "KeyE")
	if f := b.hold(10, "KeyW"); f.Pose[0] < 100 || math.Abs(f.Pose[2]-straightZ) > 2 || b.subject().Damage.Health < 1 {
		t.Errorf("it is at %v, with health %v", f.Pose, b.subject().Damage.Health)
	}
}

// wantOnTheRoad checks that the player sits in what it spawned, which is whole and hitched.
func (b *tab) wantOnTheRoad(f *client.Frame) {
	b.t.Helper()
	if !f.Seated || f.Subject.Trouble != "" || f.Notice != "" || len(b.game.fleet.Assembly(f.Subject.ID)) != len(b.spawned) {
		b.t.Errorf("seated is %v, with %q and %q", f.Seated, f.Subject.Trouble, f.Notice)
	}
	for _, id := range b.spawned {
		if v := drawn(f, id); math.Abs(v.Pose[2]-straightZ) > 1 || v.Pose[1] < 0 || v.Health < 1 {
			b.t.Errorf("the %s is at %v, with health %v", v.Record, v.Pose, v.Health)
		}
	}
}

func TestRepairAndSpawnLeadOutOfTheWater(t *testing.T) {
	ways := map[string]func(b *tab, record string){
		"repair": func(b *tab, _ string) { b.press(shared.Repair) },
		"spawn":  (*tab).spawn,
	}
	for name, leave := range ways {
		for _, record := range []string{"car", "motorcycle", "semitrailer", "helicopter"} {
			t.Run(name+"/"+record, func(t *testing.T) {
				inBothModes(t, func(t *testing.T, b, _ *tab) {
					b.spawn(record)
					b.game.ok(b.game.fleet.Teleport(b.spawned[0], vehicles.Destination{Position: geom.V(-20, 0, lakeZ)}))
					if f := b.hold(4); !strings.Contains(f.Subject.Trouble, "Repair") {
						t.Errorf("at %v the cockpit says %q", f.Pose, f.Subject.Trouble)
					}
					leave(b, record)
					b.wantOnTheRoad(b.hold(3))
				})
			})
		}
	}
}

func TestRepairLeavesWhatBelongsOnOrOverTheWater(t *testing.T) {
	for record, height := range map[string]float64{"boat": 0, "amphibian": 0, "hover": 3, "helicopter": 30} {
		b := openTab(t, startGame(t, ""))
		b.spawn(record)
		b.game.ok(b.game.fleet.Teleport(b.spawned[0], vehicles.Destination{Position: geom.V(-20, height, lakeZ)}))
		b.hold(1)
		b.press(shared.Repair)
		if f := b.hold(1); math.Abs(f.Pose[2]-lakeZ) > 5 || f.Subject.Trouble != "" {
			t.Errorf("the %s is at %v, with %q", record, f.Pose, f.Subject.Trouble)
		}
	}
}

func TestASpawnedVehicleStaysWhileAnotherPlayerUsesIt(t *testing.T) {
	uses := map[string]func(owner, guest *tab){
		"helicopter": func(owner, guest *tab) { // flies it
			owner.hold(1, "KeyE")
			guest.hold(1, "KeyE")
			guest.hold(5, "Space")
		},
		"car": func(owner, guest *tab) { // rides along
			guest.standAt(owner.subject().ToWorld(geom.V(-1.5, 0, 0)))
			guest.hold(1, "KeyE")
		},
		"ferry": func(owner, guest *tab) { guest.standAt(owner.subject().ToWorld(geom.V(0, deckY+0.2, -10))) },
	}
	for record, use := range uses {
		for name, giveUp := range map[string]func(*tab){"spawns": func(b *tab) { b.spawn("truck") }, "leaves": (*tab).close} {
			g := startGame(t, "")
			owner, guest := openTab(t, g), openTab(t, g)
			owner.standAt(geom.V(60, 0, runwayZ))
			guest.standAt(geom.V(57, 0, runwayZ))
			owner.spawn(record)
			id := owner.spawned[0]
			use(owner, guest)
			giveUp(owner)
			if f := guest.hold(abandonedLife.Seconds() + 2); guest.seenIn(f).Vehicle != id || f.Health < 1 {
				t.Errorf("the owner of a %s %s, and the guest is %+v", record, name, guest.seenIn(f))
			}
			guest.standAt(guest.spawnPoint())
			guest.hold((abandonedLife + time.Second).Seconds())
			if _, there := g.fleet.Get(id); there {
				t.Errorf("the owner of a %s %s, and it is never removed", record, name)
			}
		}
	}
}

func TestAHiddenTabStopsItsCarAndAStalledOneCarriesOn(t *testing.T) {
	inBothModes(t, func(t *testing.T, b, _ *tab) {
		b.hold(1, "KeyE")
		b.hold(3, "KeyW")
		b.stalled = true
		b.hold(5, "KeyW")
		b.stalled = false
		from := b.subject().Position
		if b.hold(4, "KeyW"); b.subject().Position.Dist(from) < 10 {
			t.Errorf("after the stall it went from %v to %v", from, b.subject().Position)
		}
		b.client.SetHidden(true)
		if b.hold(8); b.subject().Velocity.Len() > 0.1 {
			t.Errorf("hidden, it goes %v", b.subject().Velocity)
		}
	})
}

func TestOnlyAManualGearboxHasGearKeys(t *testing.T) {
	definition, _ := physics.Ready("car")
	definition.Car.ManualGearbox = true
	file := filepath.Join(t.TempDir(), "manual.json")
	text, err := json.Marshal(definition)
	if err := cmp.Or(err, os.WriteFile(file, text, 0o600)); err != nil {
		t.Fatal(err)
	}
	b := openTab(t, startGame(t, file))
	for record, manual := range map[string]bool{"car": false, customRecord: true} {
		b.spawn(record)
		if f := b.hold(5, "KeyR"); offers(f, "R V gears") != manual || strings.Contains(f.Subject.Dashboard, "D 2") != manual {
			t.Errorf("%s: the help is %q, and the dashboard %q", record, f.Help, f.Subject.Dashboard)
		}
		b.hold(0.1)
	}
}
