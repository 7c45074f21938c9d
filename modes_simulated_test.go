package motorpool_test

import (
	"testing"
	"time"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/motorpooltest"
	"github.com/motorpool/motorpool/occupancy"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/physics/drive"
	"github.com/motorpool/motorpool/vehicles"
)

func groundedConfig() motorpooltest.Config {
	return motorpooltest.Config{World: motorpool.Config{
		Physics: motorpool.PhysicsConfig{Terrain: physics.Plane{}}, Vehicles: vehicles.Rules{SeatGrace: seatGrace},
	}}
}

func (r *rig) readyAtOrigin(name string, mode vehicles.Mode, height float64) core.VehicleID {
	model := assured(physics.Compile(assured(physics.Ready(name))))
	return r.create(vehicles.Definition{Record: name, Mode: mode, Physics: model, Position: geom.V(0, model.SpawnHeight()+height, 0)})
}

func TestCarThatWasSavedAtSpeedRollsToAStop(t *testing.T) {
	r := newRig(t, groundedConfig())
	car := r.readyAtOrigin("car", vehicles.ModeServer, 0)
	r.ok(r.cars.SetInput(car, drive.Input{Accelerate: 1}))
	r.Run(4 * time.Second)
	saved := r.get(car).Position
	r.equal("found where it is", []motorpool.Nearby{{ID: car}}, assured(r.cars.Near(0, saved, 1)))

	for _, mode := range []vehicles.Mode{vehicles.ModeServer, vehicles.ModeClient} {
		r.ok(r.cars.SetMode(car, mode))
		next := r.restarted(groundedConfig())
		next.client(1, saved)
		next.Run(15 * time.Second)
		next.settle()
		v := next.get(car)
		next.equal("rolled on, stopped, unhurt", []bool{true, true, true}, []bool{v.Position.Z > saved.Z+5, v.Still(), v.Damage.Health == 1})
	}
	bare := r.restarted(motorpooltest.Config{})
	bare.Run(time.Second)
	bare.equal("with no terrain", []geom.Vec{saved, {}}, []geom.Vec{bare.get(car).Position, bare.get(car).Velocity})
}

func TestHelicopterThatWasSavedInAHoverComesDown(t *testing.T) {
	r := newRig(t, groundedConfig())
	helicopter := r.readyAtOrigin("helicopter", vehicles.ModeClient, 20)
	r.driver(1, helicopter)
	next := r.restarted(groundedConfig())
	r.ok(r.Leave(1))
	for after, world := range map[string]*rig{"a disconnect": r, "a restart": next} {
		world.Run(20 * time.Second)
		world.equal("landed after "+after, true, world.get(helicopter).Position.Y < 5)
	}
}

func TestSeatedAndReconnectedDriverSteersASimulatedCar(t *testing.T) {
	r := newRig(t, groundedConfig())
	car := r.readyAtOrigin("car", vehicles.ModeServer, 0)
	r.ok(r.World.JoinDirect(1, motorpool.Spawn{Bucket: 7}))
	r.ok(r.cars.Seat(car, 1, occupancy.Driver))
	r.ok(r.World.As(1).Steer(car, drive.Input{}, false))
	r.ok(r.World.Leave(1))
	r.Run(time.Second)
	r.ok(r.World.JoinDirect(1, motorpool.Spawn{}))
	for range 120 {
		r.ok(r.World.As(1).Steer(car, drive.Input{Accelerate: 1}, false))
		r.Step()
	}
	r.equal("drove off", true, r.get(car).Position.Z > 2)
	r.ok(r.cars.Eject(car, 1))
	r.equal("refused once ejected", true, r.World.As(1).Steer(car, drive.Input{}, false) != nil)
}
