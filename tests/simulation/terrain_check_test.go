package simulation_test

import (
	"testing"
	"time"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/motorpooltest"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/replica"
	"github.com/motorpool/motorpool/tests/internal/rig"
)

var icyGround = physics.Plane{Grip: 0.1}

// hostsGround is a terrain of the host's own type.
type hostsGround struct{ physics.Plane }

// expectMismatches runs for a while, and checks what the client was told. The terrains are the server's and then its own, or none.
func expectMismatches(r *rig.Rig, c *motorpooltest.Client, when string, terrains ...physics.Terrain) {
	r.T.Helper()
	r.Run(3 * time.Second)
	var want []replica.TerrainMismatch
	if len(terrains) > 0 {
		want = append(want, replica.TerrainMismatch{Server: physics.FingerprintOf(terrains[0]), Local: physics.FingerprintOf(terrains[1])})
	}
	r.Equal("mismatches "+when, want, motorpooltest.Only[replica.TerrainMismatch](c.Events()))
}

func TestAClientIsToldOnceThatItsTerrainDiffers(t *testing.T) {
	r := rig.WithPhysics(t, rig.Tarmac, rig.RoughLink)
	c := r.Client(1, geom.Vec{})
	expectMismatches(r, c, "on equal terrain")
	c.SetTerrain(icyGround)
	expectMismatches(r, c, "after the client's changes", rig.Tarmac, icyGround)
	expectMismatches(r, c, "later")
	r.OK(r.World.Physics().SetTerrain(0, icyGround))
	expectMismatches(r, c, "after the server's follows")
	r.OK(r.World.Physics().SetTerrain(0, physics.Sea{}))
	expectMismatches(r, c, "after the server's changes", physics.Sea{}, icyGround)
	expectMismatches(r, r.Client(2, geom.Vec{}), "of a newcomer", physics.Sea{}, rig.Tarmac)
}

func TestTerrainThatCannotBeComparedRaisesNothing(t *testing.T) {
	for _, other := range []physics.Terrain{nil, hostsGround{icyGround}} {
		r := rig.WithPhysics(t, rig.Tarmac, rig.RoughLink)
		c := r.Client(1, geom.Vec{})
		c.SetTerrain(other)
		expectMismatches(r, c, "with that on the client")
		c.SetTerrain(icyGround)
		r.OK(r.World.Physics().SetTerrain(0, other))
		expectMismatches(r, c, "with that on the server")
	}
}

func TestTheTerrainCheckFollowsAPlayerIntoAnotherBucket(t *testing.T) {
	r := rig.WithPhysics(t, rig.Tarmac, rig.RoughLink)
	car := r.ServerCar(geom.Vec{})
	driver, walker := r.Pilot(car), r.Client(2, geom.Vec{})
	r.OK(r.World.Physics().SetTerrain(1, icyGround))
	expectMismatches(r, driver, "after another bucket's changes")
	r.OK(r.Cars.SetBucket(car, 1))
	expectMismatches(r, driver, "of a driver", icyGround, rig.Tarmac)
	expectMismatches(r, walker, "of one who stayed")
	r.OK(r.World.Players().SetBucket(2, 1))
	expectMismatches(r, walker, "on foot", icyGround, rig.Tarmac)
}

func TestAGameHasTimeToFollowTheServersEdits(t *testing.T) {
	newGrid := func() *physics.BlockGrid {
		return rig.Must(physics.NewBlockGrid(1, [3]int{}, [3]int{32, 1, 1}, []physics.Cell{{Solid: true}, {}}))
	}
	servers, clients := newGrid(), newGrid()
	r := rig.WithPhysics(t, servers, motorpooltest.Link{})
	c := r.Client(1, geom.Vec{})
	c.SetTerrain(clients)
	dig := func(x int) {
		r.OK(servers.Set(x, 0, 0, 1))
		r.OK(r.World.Physics().TerrainChanged(0, geom.Box{Max: geom.V(32, 1, 1)}))
	}
	for x := range 20 {
		dig(x)
		r.Run(400 * time.Millisecond)
		r.OK(clients.Set(x, 0, 0, 1))
	}
	expectMismatches(r, c, "while it follows")
	dig(20)
	expectMismatches(r, c, "after it misses one", servers, clients)
}

func TestFallbackGroundIsCheckedOnlyForWhoDrivesOnIt(t *testing.T) {
	r := rig.New(t, motorpooltest.Config{
		World: motorpool.Config{Physics: motorpool.PhysicsConfig{Fallback: rig.Tarmac}}, Replica: replica.Config{Terrain: icyGround},
	})
	expectMismatches(r, r.Client(2, geom.Vec{}), "on foot")
	expectMismatches(r, r.Pilot(r.ServerCar(geom.Vec{})), "at the wheel", rig.Tarmac, icyGround)
}
