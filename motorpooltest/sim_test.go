package motorpooltest_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/damage"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/motorpooltest"
	"github.com/motorpool/motorpool/occupancy"
	"github.com/motorpool/motorpool/replica"
	"github.com/motorpool/motorpool/vehicles"
)

// A game mode is tested by joining clients, running the clock, and comparing both ends.
func Example() {
	sim, _ := motorpooltest.New(motorpooltest.Config{Link: motorpooltest.Link{Latency: 100 * time.Millisecond, Loss: 0.1}})
	car, _ := sim.World.Vehicles().Create(vehicles.Definition{Record: "sedan", Flags: vehicles.Locked})
	client, _ := sim.Join(1, motorpool.Spawn{})
	sim.Run(2 * time.Second)

	_ = client.Enter(car, occupancy.Driver)
	sim.Run(2 * time.Second)
	for _, refusal := range motorpooltest.Only[replica.Refused](client.Events()) {
		fmt.Println(refusal.Request, refusal.Code)
	}
	fmt.Println("differences:", sim.Compare())
	// Output:
	// enter locked
	// differences: <nil>
}

// onlooker returns a simulation in which client 1 sees vehicle 1.
func onlooker(t *testing.T) (*motorpooltest.Sim, *motorpooltest.Client) {
	t.Helper()
	sim, err := motorpooltest.New(motorpooltest.Config{})
	if err != nil {
		t.Fatal(err)
	}
	_, created := sim.World.Vehicles().Create(vehicles.Definition{Record: "sedan"})
	client, joined := sim.Join(1, motorpool.Spawn{})
	sim.Run(time.Second)
	if err := errors.Join(created, joined, sim.Compare()); err != nil {
		t.Fatal(err)
	}
	return sim, client
}

func TestCompareNamesEachDifferenceUntilItHeals(t *testing.T) {
	for want, change := range map[string]func(*motorpool.World) error{
		"trim":   func(w *motorpool.World) error { return w.Vehicles().SetFlags(1, vehicles.Locked) },
		"damage": func(w *motorpool.World) error { return w.Vehicles().Harm(1, damage.Harm{Glass: 1}) },
		"pose": func(w *motorpool.World) error {
			return w.Vehicles().Teleport(1, vehicles.Destination{Position: geom.V(0.02, 0, 0)})
		},
		"occupants":             func(w *motorpool.World) error { return w.As(1).Enter(1, occupancy.RearLeft) },
		"should not be in view": func(w *motorpool.World) error { return w.Vehicles().Remove(1) },
		"is missing": func(w *motorpool.World) error {
			_, err := w.Vehicles().Create(vehicles.Definition{Record: "van"})
			return err
		},
	} {
		sim, client := onlooker(t)
		client.SetLink(motorpooltest.Link{Cut: true})
		if err := change(sim.World); err != nil {
			t.Fatal(err)
		}
		sim.Run(time.Second)
		if err := sim.Compare(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want a difference with %q", err, want)
		}
		client.SetLink(motorpooltest.Link{})
		sim.Run(time.Second)
		if err := sim.Compare(); err != nil {
			t.Errorf("after %q healed: %v", want, err)
		}
	}
}

func TestRefusedPacketsAreReportedOnce(t *testing.T) {
	sim, client := onlooker(t)
	client.Up.Send(sim.Clock.Now(), core.Reliable, []byte{1})
	client.Down.Send(sim.Clock.Now(), core.Reliable, []byte{1})
	sim.Step()
	if text := fmt.Sprint(sim.Compare()); !strings.Contains(text, "the world refused") || !strings.Contains(text, "the replica refused") {
		t.Errorf("got %s", text)
	}
	if err := sim.Err(); err != nil {
		t.Errorf("the second time: %v", err)
	}
}

func TestStalledServerQueuesPacketsWhileClientsRun(t *testing.T) {
	sim, client := onlooker(t)
	frames := 0
	client.OnFrame = func() { frames++ }
	sim.Stalled = true
	if err := client.Enter(1, occupancy.Driver); err != nil {
		t.Fatal(err)
	}
	sim.Run(time.Second)
	if _, seated := sim.World.Vehicles().PlaceOf(1); seated || frames != 60 {
		t.Errorf("after a stalled second, seated is %v and the client ran %d frames", seated, frames)
	}
	sim.Stalled = false
	sim.Step()
	if _, seated := sim.World.Vehicles().PlaceOf(1); !seated {
		t.Error("the request was lost")
	}
}

func TestRunUntilStopsWhenDoneOrAtItsLimit(t *testing.T) {
	for _, c := range []struct {
		doneAt, frames int
		done           bool
	}{{0, 0, true}, {5, 5, true}, {6, 6, true}, {7, 6, false}} {
		sim, client := onlooker(t)
		frames := 0
		client.OnFrame = func() { frames++ }
		if done := sim.RunUntil(95*time.Millisecond, func() bool { return frames == c.doneAt }); done != c.done || frames != c.frames {
			t.Errorf("got %v after %d frames, want %+v", done, frames, c)
		}
	}
}

func TestWhatIsDoneBeforeATickIsInIt(t *testing.T) {
	sim, _ := onlooker(t)
	var created core.VehicleID
	sim.BeforeTick = func() { created, _ = sim.World.Vehicles().Create(vehicles.Definition{Record: "van"}) }
	seen := 0
	sim.OnTick = func() { seen += len(sim.World.Vehicles().Viewers(created)) }
	if sim.Run(time.Second); seen != 30 {
		t.Errorf("%d vehicles were streamed in the tick that they were made for, want 30", seen)
	}
}
