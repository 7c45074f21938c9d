package jsclienttest_test

import (
	"fmt"
	"math"
	"net"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/physics/drive"
	"github.com/motorpool/motorpool/vehicles"
)

const (
	folder = "../../examples/jsclient/"
	player = math.MaxUint64 - 1 // more than a JavaScript number holds
)

func TestTheClientPassesTheGoldenVectors(t *testing.T) {
	if output, err := exec.CommandContext(t.Context(), "node", folder+"vectors.test.mjs").CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, output)
	}
}

func TestTheClientJoinsEntersDrivesReportsDamageAndExits(t *testing.T) {
	world, carID, truckID := newScene(t)
	story, events := runClient(t, world)
	t.Log("\n" + story)

	told, last, _ := strings.Cut(story, `in view: a "truck" at z = `)
	want := `joined as player 18446744073709551614, and found a "coupé"
driving in epoch 1
crashed: health 0.6
got out at z = 10
in view: a "coupé" at z = 10
`
	if diff := cmp.Diff(want, told); diff != "" {
		t.Errorf("the client's story (-want +got):\n%s", diff)
	}
	var z float64
	_, err := fmt.Sscan(last, &z)
	if truck, _ := world.Vehicles().Get(truckID); err != nil || z < 0.05 || z > truck.Position.Z+0.01 {
		t.Errorf("the client has the truck at z = %q, and the server has driven it from 0 to %v", last, truck.Position.Z)
	}

	car, _ := world.Vehicles().Get(carID)
	if _, seated := world.Vehicles().PlaceOf(player); seated || car.Holder != 0 || car.Position != geom.V(3, 0, 10) ||
		car.Damage.Health != 0.6 || car.Damage.Lights != 0b11 {
		t.Errorf("the server ends with %+v", car)
	}
	for _, event := range events {
		if refused, ok := event.(core.Refused); ok {
			t.Errorf("the server refused %+v", refused)
		}
	}
}

// newScene returns a parked car, and a truck that the server drives past it.
func newScene(t *testing.T) (world *motorpool.World, car, truck core.VehicleID) {
	world, err := motorpool.New(motorpool.Config{Physics: motorpool.PhysicsConfig{Terrain: physics.Plane{}}})
	check(t, err)
	definition, err := physics.Ready("truck")
	check(t, err)
	model, err := physics.Compile(definition)
	check(t, err)
	owner := world.Owner("test")
	car, err = owner.Create(vehicles.Definition{Record: "coupé", Position: geom.V(3, 0, 0)})
	check(t, err)
	truck, err = owner.Create(vehicles.Definition{Record: "truck", Position: geom.V(40, 1.5, 0), Mode: vehicles.ModeServer, Physics: model})
	check(t, err)
	check(t, owner.SetInput(truck, drive.Input{Accelerate: 1}))
	return world, car, truck
}

// runClient returns what the client printed, and the world's events meanwhile.
func runClient(t *testing.T, world *motorpool.World) (string, []core.Event) {
	listener, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
	check(t, err)
	defer func() { _ = listener.Close() }()
	check(t, listener.SetDeadline(time.Now().Add(time.Minute)))
	host, port, err := net.SplitHostPort(listener.Addr().String())
	check(t, err)

	var story strings.Builder
	node := exec.CommandContext(t.Context(), "node", folder+"main.mjs", host, port)
	node.Stdout, node.Stderr = &story, t.Output()
	check(t, node.Start())
	conn, err := listener.Accept()
	check(t, err)
	defer func() { _ = conn.Close() }()
	events := serve(t, world, player, conn)
	check(t, node.Wait())
	return story.String(), events
}
