package server

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/examples/sandbox/client"
	"github.com/motorpool/motorpool/examples/sandbox/shared"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/vehicles"
)

// inBothModes plays a tab under each authority, over a bad link, with a second tab that watches.
func inBothModes(t *testing.T, play func(t *testing.T, b, watcher *tab)) {
	t.Helper()
	for _, mode := range bothModes {
		t.Run(string(mode), func(t *testing.T) {
			g := startGame(t, "")
			b, watcher := openTab(t, g), openTab(t, g)
			b.setLink(80, 5)
			watcher.setLink(80, 5)
			b.press(mode)
			play(t, b, watcher)
		})
	}
}

func unpack(p client.Pose) geom.Pose {
	return geom.Pose{Position: geom.V(p[0], p[1], p[2]), Rotation: geom.Quat{X: p[3], Y: p[4], Z: p[5], W: p[6]}}
}

func drawn(f *client.Frame, id core.VehicleID) client.Vehicle {
	return f.Vehicles[slices.IndexFunc(f.Vehicles, func(v client.Vehicle) bool { return v.ID == id })]
}

func poseIn(f *client.Frame, id core.VehicleID) geom.Pose { return unpack(drawn(f, id).Pose) }

func (b *tab) seenIn(f *client.Frame) client.Person {
	return f.People[slices.IndexFunc(f.People, func(p client.Person) bool { return p.Player == b.number })]
}

// offers reports whether the help has a key.
func offers(f *client.Frame, key string) bool { return strings.Contains(f.Help, key) }

// film holds keys for some seconds, and returns every frame that each of two tabs draws.
func (b *tab) film(watcher *tab, seconds float64, keys ...string) (reels [2][]*client.Frame) {
	b.t.Helper()
	for range int(seconds / client.StepTime.Seconds()) {
		reels[0] = append(reels[0], b.hold(1.01*client.StepTime.Seconds(), keys...))
		reels[1] = append(reels[1], watcher.frame())
	}
	return reels
}

// atMost fails if a distance is over a limit, in metres, in any frame of either tab.
func atMost(t *testing.T, what string, limit float64, reels [2][]*client.Frame, measure func(reel []*client.Frame, i int) float64) {
	t.Helper()
	for side, viewer := range []string{"the player", "the watcher"} {
		worst := 0.0
		for i := range reels[side] {
			worst = max(worst, measure(reels[side], i))
		}
		if t.Logf("%s, for %s: %.1f mm", what, viewer, 1000*worst); worst > limit {
			t.Errorf("that is over %v m", limit)
		}
	}
}

// moveOn measures how far a vehicle has moved on a deck since the first frame.
func moveOn(deck, id core.VehicleID) func(reel []*client.Frame, i int) float64 {
	place := func(f *client.Frame) geom.Vec { return poseIn(f, deck).ToLocal(poseIn(f, id).Position) }
	return func(reel []*client.Frame, i int) float64 { return place(reel[i]).Dist(place(reel[0])) }
}

// driveTo creeps north until what the tab drives is at a z, and brakes.
func (b *tab) driveTo(z float64) {
	b.t.Helper()
	for range 600 {
		switch v := b.subject(); {
		case v.Position.Z > z:
			b.hold(3, "Space")
			return
		case v.Velocity.Len() < 5:
			b.hold(0.1, "KeyW")
		default:
			b.hold(0.1)
		}
	}
	b.t.Fatalf("got only to %v on the way to z = %v", b.subject().Position, z)
}

// spawnOnPier seats the player in a new vehicle on the south pier, facing the ferry.
func (b *tab) spawnOnPier(record string) {
	b.t.Helper()
	b.standAt(geom.V(laneX, pierHeight, lakeZ-pierEnd-14))
	b.spawn(record)
}

func (b *tab) standAt(position geom.Vec) {
	b.t.Helper()
	if err := b.game.world.Players().Teleport(b.id, motorpool.Spawn{Position: position}); err != nil {
		b.t.Fatal(err)
	}
	b.hold(0.5)
}

// awaitCrossing waits until the ferry has been on its way north for some seconds.
func (b *tab) awaitCrossing(seconds float64) {
	b.t.Helper()
	for range 600 {
		if s := b.game.shuttle; s.side == 1 && s.seconds >= seconds {
			return
		}
		b.hold(0.1, b.keys...)
	}
	b.t.Fatalf("the ferry is stuck at %+v", b.game.shuttle)
}

// takeTractor seats the player just ahead of a parked trailer: in the semi that stands there, or in a new car.
func (b *tab) takeTractor(record string, trailer vehicles.Vehicle) {
	b.t.Helper()
	if record == "semi" {
		b.walkTo(parked(b.game, record).ID)
		b.hold(1, "KeyE")
		return
	}
	b.standAt(trailer.Position.Add(geom.V(0, 0, 6)))
	b.spawn(record)
}

func TestATrailerIsHitchedPulledAndDropped(t *testing.T) {
	for trailerRecord, tractorRecord := range tractors {
		t.Run(trailerRecord, func(t *testing.T) {
			inBothModes(t, func(t *testing.T, b, watcher *tab) {
				trailer := parked(b.game, trailerRecord)
				b.takeTractor(tractorRecord, trailer)
				if f := b.hold(1); !offers(f, "H hitch") {
					t.Fatalf("the help offers %q", f.Help)
				}
				tractor := b.subject()
				if f := b.hold(2, "KeyH"); !offers(f, "H unhitch") || f.Notice != "" {
					t.Fatalf("the help offers %q, with the notice %q", f.Help, f.Notice)
				}
				b.hold(1.5, "KeyW")
				atMost(t, "the open hitch", 0.02, b.film(watcher, 3, "KeyW", "KeyA"), func(reel []*client.Frame, i int) float64 {
					return poseIn(reel[i], tractor.ID).ToWorld(tractor.Physics.Hitch()).Dist(poseIn(reel[i], trailer.ID).ToWorld(trailer.Physics.Coupler()))
				})
				b.hold(5, "Space")
				dropped := parked(b.game, trailerRecord)
				if moved := dropped.Position.Dist(trailer.Position); moved < 8 || dropped.Damage.Health < 1 {
					t.Errorf("the server has the trailer %.1f m on, with health %v", moved, dropped.Damage.Health)
				}
				if off := poseIn(b.frame(), trailer.ID).Position.Dist(dropped.Position); off > 0.02 {
					t.Errorf("the driver has it %.2f m from where the server does", off)
				}
				b.hold(1, "KeyH")
				if f := b.hold(3, "KeyW"); offers(f, "H ") || f.Notice != "" || parked(b.game, trailerRecord).Position.Dist(dropped.Position) > 0.3 {
					t.Errorf("dropped at %v, it is at %v, with the notice %q", dropped.Position, parked(b.game, trailerRecord).Position, f.Notice)
				}
			})
		})
	}
}

func TestASemitrailerIsNotOfferedToACar(t *testing.T) {
	b := openTab(t, startGame(t, ""))
	if err := b.game.fleet.Remove(parked(b.game, "semi").ID); err != nil {
		t.Fatal(err)
	}
	b.standAt(geom.V(laneX, 0, -4))
	b.spawn("car")
	if f := b.hold(0.5, "KeyH"); f.Towing != 0 || f.Notice == "" {
		t.Errorf("it tows %v m, with the notice %q", f.Towing, f.Notice)
	}
}

func TestATrailersWeightSlowsTheSemiAlikeUnderBothAuthorities(t *testing.T) {
	speed := func(mode shared.Action, record string) float64 {
		b := openTab(t, startGame(t, ""))
		b.press(mode)
		b.spawnOnTheRoad(record)
		b.hold(6, "KeyW")
		return b.subject().Velocity.Len()
	}
	alone, leased, simulated := speed("client", "semi"), speed("client", "semitrailer"), speed("server", "semitrailer")
	if leased > 0.85*alone || math.Abs(leased-simulated) > 0.5 {
		t.Errorf("it reaches %.1f m/s alone, %.1f towing under a lease and %.1f towing on the server", alone, leased, simulated)
	}
}

func TestARigCrossesOnTheFerry(t *testing.T) {
	for _, record := range []string{"car", "semitrailer"} {
		t.Run(record, func(t *testing.T) {
			inBothModes(t, func(t *testing.T, b, watcher *tab) {
				ferry := b.game.shuttle.ferry
				watcher.standAt(geom.V(laneX+4, pierHeight, lakeZ-berthZ))
				b.spawnOnPier(record)
				b.driveTo(lakeZ - berthZ - 3)
				b.hold(0.1, "Space")
				b.awaitCrossing(0.5)
				reels := b.film(watcher, crossing, "Space")
				for _, id := range b.spawned {
					atMost(t, "its move on the deck", 0.05, reels, moveOn(ferry, id))
				}
				atMost(t, "the watcher's move on the deck", 0.01, reels, func(reel []*client.Frame, i int) float64 {
					return poseIn(reel[i], ferry).ToLocal(unpack(watcher.seenIn(reel[i]).Pose).Position).Dist(geom.V(4, deckY, 0))
				})
				b.driveTo(lakeZ + pierEnd + 16)
				for _, id := range b.spawned {
					v, _ := b.game.fleet.Get(id)
					if _, carried := b.game.fleet.Carrier(id); carried || v.Position.Z < lakeZ+pierEnd || v.Position.Y < 0 || v.Damage.Health < 1 {
						t.Errorf("the %s is at %v with health %v, and carried is %v", v.Record, v.Position, v.Damage.Health, carried)
					}
				}
			})
		})
	}
}

func TestARigKeepsItsPlaceOnTheMovingFerryOverChangesOfAuthority(t *testing.T) {
	g := startGame(t, "")
	b, watcher := openTab(t, g), openTab(t, g)
	b.spawnOnPier("semitrailer")
	b.driveTo(lakeZ - berthZ - 3)
	b.awaitCrossing(6)
	for _, mode := range []shared.Action{"client", "server", "client"} {
		b.press(mode)
		atMost(t, "the trailer's move on going to "+string(mode), 0.05, b.film(watcher, 3, "Space"), moveOn(g.shuttle.ferry, b.spawned[1]))
	}
}

func TestSpawningAboardTheFerryStartsOnThePier(t *testing.T) {
	b := openTab(t, startGame(t, ""))
	b.standAt(berth(-1).ToWorld(geom.V(0, deckY, 0)))
	if b.spawn("car"); b.subject().Position.Z > lakeZ-pierEnd || b.subject().Position.Y < 0 {
		t.Errorf("the car is at %v", b.subject().Position)
	}
}

func TestTrafficLetsTheParkedRigCrossToThePier(t *testing.T) {
	for _, delay := range []float64{0.1, 3, 6} {
		b := openTab(t, startGame(t, ""))
		b.standAt(geom.V(laneX+2, 0, -2))
		b.hold(1, "KeyE")
		b.hold(1+delay, "KeyH")
		b.driveTo(lakeZ - pierEnd - 15)
		if v := parked(b.game, "semitrailer"); math.Abs(v.Position.X-laneX) > 0.5 || v.Position.Z < lakeZ-roadRadius+10 {
			t.Errorf("after waiting %v s, the trailer gets to %v", delay, v.Position)
		}
	}
}

func TestTheFerryWaitsForAVehicleThatIsHalfAboard(t *testing.T) {
	b := openTab(t, startGame(t, ""))
	b.standAt(geom.V(laneX, pierHeight, lakeZ-pierEnd-3))
	b.spawn("car")
	if b.hold(2 * layover); b.game.shuttle.side != -1 {
		t.Error("it has left")
	}
}

func TestADriverGetsOutAndInOnTheMovingFerry(t *testing.T) {
	inBothModes(t, func(t *testing.T, b, watcher *tab) {
		ferry := b.game.shuttle.ferry
		b.spawnOnPier("car")
		b.driveTo(lakeZ - berthZ - 3)
		b.hold(0.1, "Space")
		b.awaitCrossing(crossing/2 - 2)
		for _, seated := range []bool{false, true} {
			b.hold(0.1, "Space")
			reels := b.film(watcher, 2, "KeyE")
			place := func(f *client.Frame) geom.Vec { return poseIn(f, ferry).ToLocal(unpack(b.seenIn(f).Pose).Position) }
			atMost(t, "the stray along the deck", 0.05, reels, func(reel []*client.Frame, i int) float64 {
				return math.Abs(place(reel[i]).Z - place(reel[0]).Z)
			})
			reels[0] = nil // the player's own game puts them at the door at once
			atMost(t, "the longest step", 0.15, reels, func(reel []*client.Frame, i int) float64 {
				return place(reel[i]).Dist(place(reel[max(i-1, 0)]))
			})
			want := map[bool]core.VehicleID{false: ferry, true: b.spawned[0]}[seated]
			if seen := b.seenIn(watcher.frame()); seen.Seated != seated || seen.Vehicle != want {
				t.Fatalf("the watcher sees %+v, want vehicle %d", seen, want)
			}
		}
	})
}

func TestAWalkerBoardsTheFerryAndIsKeptInByItsSide(t *testing.T) {
	b := openTab(t, startGame(t, ""))
	b.standAt(geom.V(laneX, pierHeight, lakeZ-pierEnd-5))
	b.hold(3, "KeyW")
	b.hold(0.1)
	b.awaitCrossing(0)
	b.hold(0.6, "KeyA")
	if self := b.seenIn(b.hold(4, "KeyW")); self.Vehicle != b.game.shuttle.ferry || math.Abs(self.Pose[0]-laneX-5.45) > 0.1 || math.Abs(self.Pose[1]-pierHeight) > 0.01 {
		t.Errorf("the player is %+v", self)
	}
}

func TestAPlayerSailsTheFerryWithACarAboardAndItReturnsToItsLane(t *testing.T) {
	inBothModes(t, func(t *testing.T, b, watcher *tab) {
		ferry := b.game.shuttle.ferry
		watcher.spawnOnPier("car")
		watcher.driveTo(lakeZ - berthZ - 12)
		watcher.hold(0.1, "Space")
		b.standAt(geom.V(laneX, pierHeight, lakeZ-berthZ+15))
		b.hold(1, "KeyE")
		b.hold(5, "KeyW")
		reels := b.film(watcher, 3, "KeyW", "KeyD")
		atMost(t, "the car's move on the deck", 0.05, reels, moveOn(ferry, watcher.spawned[0]))
		if v := b.subject(); v.ID != ferry || v.Mode != b.mode || v.Velocity.Len() < 5 {
			t.Fatalf("a %s in %v mode goes %.1f m/s", v.Record, v.Mode, v.Velocity.Len())
		}
		f := b.hold(15+crossing, "KeyE")
		on, _ := b.game.fleet.Carrier(watcher.spawned[0])
		if v, _ := b.game.fleet.Get(ferry); v.Position.Dist(berth(-1).Position) > 0.01 || on.To != ferry || b.seenIn(f).Vehicle != ferry {
			t.Errorf("the ferry is at %v, the car on %+v and the player %+v", v.Position, on, b.seenIn(f))
		}
	})
}

func TestTuningAndFuelHoldUnderBothAuthorities(t *testing.T) {
	const limit = 8 // m/s
	inBothModes(t, func(t *testing.T, b, _ *tab) {
		b.spawnOnTheRoad("car")
		car, fleet := b.subject(), b.game.fleet
		for _, c := range []struct {
			name      string
			change    func() error
			low, high float64
		}{
			{"limited", func() error {
				return fleet.Update(car.ID, vehicles.Patch{TopSpeedScale: core.Some(limit / car.Physics.TopSpeed())})
			}, limit - 1, limit + 0.5},
			{"out of fuel", func() error { return fleet.SetFuel(car.ID, 0) }, 0, 0.1},
			{"out of fuel in a new epoch", func() error { return fleet.Teleport(car.ID, fleet.stand(car.Physics, spot{0, runwayZ, math.Pi / 2})) }, 0, 0.1},
			{"refuelled", func() error { return fleet.repair(car.ID) }, limit - 1, limit + 0.5},
		} {
			if err := c.change(); err != nil {
				t.Fatal(err)
			}
			b.hold(3, "Space")
			b.hold(4, "KeyW")
			if speed := b.subject().Velocity.Len(); speed < c.low || speed > c.high {
				t.Errorf("%s, it goes %.1f m/s", c.name, speed)
			}
		}
	})
}
