package replica_test

import (
	"bytes"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/motorpooltest"
	"github.com/motorpool/motorpool/occupancy"
	"github.com/motorpool/motorpool/props"
	"github.com/motorpool/motorpool/replica"
	"github.com/motorpool/motorpool/vehicles"
	"github.com/motorpool/motorpool/wire"
)

func TestBrokenPacketFromTheServerChangesNothing(t *testing.T) {
	s := over(t, slow)
	before := s.seenBy(s.viewer)
	remove := wire.Append(nil, &wire.Remove{Vehicle: s.car})
	create := wire.Append(nil, &wire.Create{State: s.truth(s.car).State})
	for size := 1; size < len(create); size++ {
		s.is(core.ErrMalformed, s.viewer.Receive(slices.Concat(remove, create[:size])))
	}
	s.is(core.ErrMalformed, s.viewer.Receive(wire.Append(slices.Clone(remove), &wire.Exit{})))
	s.is(core.ErrBadRotation, s.viewer.Receive(wire.Append(slices.Clone(remove), &wire.Authority{Vehicle: s.car})))
	s.is(core.ErrTooLarge, s.viewer.Receive(bytes.Repeat(remove, wire.MaxServerPacket/len(remove)+1)))
	s.same(before, s.seenBy(s.viewer))
	s.same([]core.Event{}, slices.Collect(s.viewer.Replica.Events()))
}

func TestAServerCannotPileUpPropsWithoutEnd(t *testing.T) {
	s := over(t, slow)
	var packet []byte
	for i := range 3000 {
		change := props.Change{Key: strconv.Itoa(i)}
		packet = wire.Append(packet, &wire.VehicleProp{Vehicle: s.car, Change: change})
		packet = wire.Append(packet, &wire.PlayerProp{Player: s.viewer.ID, Change: change})
	}
	s.is(nil, s.viewer.Receive(packet))
	s.same([]int{2048, 2048}, []int{s.seenBy(s.viewer).Props.Len(), s.viewer.PlayerProps(s.viewer.ID).Len()})
}

func TestCorruptedStreamNeverDrawsNonsense(t *testing.T) {
	random, refused := rand.New(rand.NewPCG(3, 4)), 0
	for range 20 {
		s := over(t, motorpooltest.Link{})
		s.drive(circling(geom.YUp))
		for range 200 {
			s.is(nil, s.World.Vehicles().SetDoors(s.car, vehicles.Hood, random.IntN(2) == 0))
			s.Step()
			for data := s.viewer.Down.Receive(s.Clock.Now()); data != nil; data = s.viewer.Down.Receive(s.Clock.Now()) {
				data[random.IntN(len(data))] = byte(random.Uint32())
				if err := s.viewer.Receive(data); err != nil {
					s.same(true, core.CodeOf(err) != "")
					refused++
				}
			}
			if drawn := s.drawn(); !drawn.Position.Finite() || !drawn.Spin.Finite() || math.IsNaN(drawn.Rotation.W) {
				t.Fatalf("the car is drawn as %+v", drawn)
			}
		}
	}
	if refused == 0 {
		t.Error("no packet was refused")
	}
}

func TestServerOfAnotherVersionIsNamed(t *testing.T) {
	for _, message := range []wire.Message{
		&wire.Welcome{Version: wire.Version + 1, Player: 1},
		&wire.Answer{Request: core.RequestHello, Code: core.ErrVersionMismatch},
	} {
		r, err := replica.New(replica.Config{})
		if err != nil {
			t.Fatal(err)
		}
		if err := r.Receive(wire.Append(nil, message)); !errors.Is(err, core.ErrVersionMismatch) || r.Self() != 0 {
			t.Errorf("%+v gives %v, and the player is %d", message, err, r.Self())
		}
	}
}

func TestFullQueueRefusesPacketsUntilItIsDrained(t *testing.T) {
	s := newScene(t, motorpooltest.Config{Replica: replica.Config{MaxEvents: 50}})
	packet := wire.Append(nil, &wire.Explosion{Vehicle: s.car})
	for range 50 {
		s.is(nil, s.viewer.Receive(packet))
	}
	s.is(core.ErrEventsFull, s.viewer.Receive(packet))
	s.Step()
	s.same(50, len(heard[replica.Explosion](s.viewer)))
	s.is(nil, s.viewer.Receive(packet))
}

func TestReadsAndEventsAreCopies(t *testing.T) {
	s := over(t, slow)
	s.is(nil, s.viewer.Enter(s.car, occupancy.RearLeft))
	s.wait(time.Second)
	late := s.arrive(3)
	clear(heard[replica.SeatsChanged](s.viewer)[0].Occupants)
	clear(heard[replica.Created](late)[0].Occupants)
	clear(s.seenBy(s.driver).Occupants)
	s.is(nil, s.Compare())
}

func TestServerTimeTrailsByTheLeastDelay(t *testing.T) {
	s := over(t, awful)
	s.drive(circling(geom.YUp))
	behind := func() float64 { return 1000 * s.Clock.Now().Sub(s.viewer.ServerTime()).Seconds() }
	s.wait(5 * time.Second)
	s.within("the estimate's lag", behind(), 200, 230)
	s.viewer.Down.Latency += 100 * ms
	s.wait(30 * time.Second)
	s.within("the estimate's lag on a slower route", behind(), 300, 330)
}
