package border_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/damage"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/internal/border"
	"github.com/motorpool/motorpool/motorpooltest"
	"github.com/motorpool/motorpool/occupancy"
	"github.com/motorpool/motorpool/people"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/props"
	"github.com/motorpool/motorpool/stats"
	"github.com/motorpool/motorpool/vehicles"
)

const lawPlayers = 4

// game makes random changes, of which the rules refuse many.
type game struct {
	*rig
	*rapid.T
	models  []*physics.Model
	ids     []core.VehicleID
	parcels []flight
}

type flight struct {
	to     *site
	parcel []byte
}

func TestEveryWorldEndsWithTheOwnersStateWhateverTheOrderOfFeeds(t *testing.T) {
	models := []*physics.Model{nil, ready("car", 0, 0).Physics, ready("trailer", 0, 0).Physics}
	rapid.Check(t, func(t *rapid.T) {
		g := &game{rig: newRig(t, 3), T: t, models: models}
		for _, s := range g.sites {
			s.watch()
		}
		for player := range core.PlayerID(lawPlayers) {
			g.ok(g.sites[player%3].JoinDirect(player+1, motorpool.Spawn{}))
		}
		g.create()
		g.create()
		g.create()
		actions := []func(){g.create, g.edit, g.edit, g.arrange, g.arrange, g.arrange, g.editPlayer, g.cross, g.cross, g.land, g.delay, g.tick, g.tick}
		for range g.number(80) + 20 {
			actions[g.number(len(actions))]()
		}
		g.settle()
		g.check()
	})
}

func (g *game) number(below int) int    { return rapid.IntRange(0, below-1).Draw(g.T, "n") }
func (g *game) site() *site             { return g.sites[g.number(len(g.sites))] }
func (g *game) spot() geom.Vec          { return geom.V(float64(10*g.number(8)), 1, float64(30*g.number(5))) }
func (g *game) player() core.PlayerID   { return core.PlayerID(1 + g.number(lawPlayers)) }
func (g *game) vehicle() core.VehicleID { return g.ids[g.number(len(g.ids))] }

// ownerOf returns any world for an entity that has no owner just now.
func (g *game) ownerOf(ref border.Ref) *site {
	return g.sites[max(slices.IndexFunc(g.sites, func(s *site) bool { return s.port.Owns(ref) }), 0)]
}

func (g *game) create() {
	d := vehicles.Definition{Record: "car", Position: g.spot(), Physics: g.models[g.number(len(g.models))], StableKey: fmt.Sprint("key", len(g.ids))}
	g.ids = append(g.ids, must(g.site().World.Owner("garage").Create(d)))
}

func (g *game) edit() {
	id := g.vehicle()
	cars, n := g.ownerOf(border.VehicleRef(id)).cars, g.number(3)
	edits := []func() error{
		func() error {
			return cars.SetProp(id, props.Prop{Key: "plate", Value: fmt.Sprint(n), ServerOnly: n == 0})
		},
		func() error {
			return cars.Update(id, vehicles.Patch{Primary: core.Some(vehicles.Color{R: uint8(n)}), GripScale: core.Some(1 + float64(n))})
		},
		func() error { return cars.Harm(id, damage.Harm{Health: 0.4}) },
		func() error { return cars.Repair(id, damage.ScopeFull) },
		func() error { return cars.SetKey(id, g.player(), n > 0) },
		func() error { return cars.SetVisibility(id, g.site().viewerID(), vehicles.Visibility(n)) },
		func() error { return cars.SetMode(id, vehicles.Mode(n)) },
		func() error { return cars.SetPhysics(id, g.models[n]) },
		func() error { return cars.SetFuel(id, float64(n)/2) },
		func() error { return cars.SetBucket(id, core.Bucket(n/2)) },
		func() error {
			return cars.Supply(id, authority.Motion{Pose: geom.Pose{Position: g.spot(), Rotation: geom.Identity()}})
		},
		func() error { return cars.Remove(id) },
	}
	g.try("edit", id, edits)
}

// try makes one of some changes.
func (g *game) try(kind string, id any, changes []func() error) {
	which := g.number(len(changes))
	g.Logf("%s %d of %v: %v", kind, which, id, changes[which]())
}

func (g *game) arrange() {
	id := g.vehicle()
	s := g.ownerOf(border.VehicleRef(id))
	edits := []func() error{
		func() error { return s.cars.Seat(id, g.player(), occupancy.Seat(g.number(2))) },
		func() error { return s.cars.Seat(id, g.player(), occupancy.Driver) },
		func() error { return s.cars.Attach(id, vehicles.Attachment{Parent: g.vehicle()}) },
		func() error {
			return s.cars.Attach(id, vehicles.Attachment{Parent: g.vehicle(), Kind: physics.FixedJoint, Hitch: core.Some(geom.V(0, 2, 0))})
		},
		func() error { return s.cars.Detach(id) },
		func() error { return s.cars.Eject(id, g.player()) },
		func() error { return s.cars.LockIn(id, g.player(), true) },
		func() error { return s.cars.Teleport(id, vehicles.Destination{Position: g.spot()}) },
		func() error {
			return s.Players().SetPose(g.player(), people.Pose{Vehicle: id, Position: geom.V(0, 1, 0)})
		},
	}
	g.try("arrangement", id, edits)
}

func (g *game) editPlayer() {
	id := g.player()
	s := g.ownerOf(border.PlayerRef(id))
	edits := []func() error{
		func() error { return s.Players().Teleport(id, motorpool.Spawn{Position: g.spot()}) },
		func() error { return s.Players().SetPose(id, people.Pose{Position: g.spot(), Heading: 1}) },
		func() error { return s.Players().SetProp(id, props.Prop{Key: "name", Value: fmt.Sprint(g.number(3))}) },
		func() error { _, err := s.Stats().Damage(id, stats.Hit{Amount: 40, Kind: "test"}); return err },
		func() error { return s.Stats().Revive(id, stats.Revival{}) },
		func() error { return s.Players().Hide(id) },
		func() error { return s.Players().Show(id) },
	}
	g.try("player edit", id, edits)
}

func (g *game) cross() {
	ref := border.VehicleRef(g.vehicle())
	if g.number(3) == 0 {
		ref = border.PlayerRef(g.player())
	}
	if from, to := g.ownerOf(ref), g.site(); from != to && from.port.Owns(ref) {
		g.Logf("%v leaves %d for %d", ref, from.index, to.index)
		g.parcels = append(g.parcels, flight{to, from.release(ref, to)})
	}
	if g.number(2) == 0 {
		g.land()
	}
}

func (g *game) land() {
	for _, f := range g.parcels {
		g.Logf("%d adopts", f.to.index)
		f.to.adopt(f.parcel)
	}
	g.parcels = nil
}

func (g *game) tick() {
	g.Log("tick")
	g.step()
}

func (g *game) delay() {
	s, feed := g.site(), border.Feed(1+feedsEach*g.number(3)+g.number(cells-1))
	s.delayed[feed] = !s.delayed[feed]
	g.Logf("%d delays feed %d: %v", s.index, feed, s.delayed[feed])
}

// settle stops every vehicle, and delivers everything.
func (g *game) settle() {
	g.land()
	g.step()
	for _, s := range g.sites {
		clear(s.delayed)
		g.ok(s.Physics().SetTerrain(0, nil))
		g.ok(s.Physics().SetTerrain(1, nil))
	}
	g.run(2 * time.Second)
	if g.removedUnfiled {
		g.run(5 * time.Second) // other worlds give up waiting for it
	}
}

func (g *game) check() {
	for _, s := range g.sites {
		for _, id := range g.ids {
			owner := g.checkOwners(border.VehicleRef(id))
			g.equal(fmt.Sprintf("vehicle %d in world %d", id, s.index), owner.seeVehicle(id), s.seeVehicle(id))
		}
		for id := core.PlayerID(1); id <= lawPlayers; id++ {
			owner := g.checkOwners(border.PlayerRef(id))
			g.equal(fmt.Sprintf("player %d in world %d", id, s.index), owner.seePlayer(id), s.seePlayer(id))
		}
		g.ok(motorpooltest.Compare(s.World, s.viewer))
	}
}

// checkOwners returns the one world that owns an entity, or that has reported its removal.
func (g *game) checkOwners(ref border.Ref) *site {
	owners := slices.DeleteFunc(slices.Clone(g.sites), func(s *site) bool { return !s.port.Owns(ref) && !slices.Contains(s.removed, ref) })
	g.equal(fmt.Sprint("the owners of ", ref), 1, len(owners))
	return owners[0]
}
