package motorpool_test

import (
	"bytes"
	"testing"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/vehicles"
	"github.com/motorpool/motorpool/wire"
)

var outOfSight = map[string]motorpool.Spawn{
	"another bucket": {Bucket: 1},
	"beyond range":   {Position: east(500)},
	"high above":     {Position: geom.V(0, 500, 0)},
}

func TestNothingReachesAPlayerOutOfSight(t *testing.T) {
	for name, spawn := range outOfSight {
		r := plainRig(t)
		r.bare(9, spawn)
		r.tick(tickTime)
		car := r.car(east(0))
		r.bareDriver(1, car)
		leaked := r.tick(tickTime)[9]
		for _, message := range r.harmfulMessages(car) {
			r.ok(r.say(1, message))
			leaked = append(leaked, r.tick(tickTime)[9]...)
		}
		r.ok(r.cars.SetFlags(car, vehicles.Exploded))
		r.ok(r.cars.Remove(car))
		r.ok(r.World.Leave(1))
		r.equal(name, []wire.Message{}, append(leaked, r.tick(tickTime)[9]...))
	}
}

func TestChangeAfterAVehicleLeftSightIsNotSent(t *testing.T) {
	for name, spawn := range outOfSight {
		for _, removed := range []bool{false, true} {
			r := plainRig(t)
			car := r.car(east(0))
			r.bare(1, motorpool.Spawn{})
			r.tick(tickTime)
			r.ok(r.cars.Teleport(car, vehicles.Destination{Position: spawn.Position, Bucket: core.Some(spawn.Bucket)}))
			if r.ok(r.cars.SetFlags(car, vehicles.Exploded)); removed {
				r.ok(r.cars.Remove(car))
			}
			sent := r.tick(tickTime)[1]
			if len(sent) != 1 || len(sentOf[*wire.Remove](sent)) != 1 {
				t.Errorf("%s, removed %v: the viewer got %d messages, want only the removal", name, removed, len(sent))
			}
		}
	}
}

func TestAnswersTellNothingOfAVehicleOutOfSight(t *testing.T) {
	for name, spawn := range outOfSight {
		r := plainRig(t)
		car := r.create(vehicles.Definition{Record: "sedan", Flags: vehicles.Locked})
		r.bare(1, spawn)
		r.tick(tickTime)
		probes := r.harmfulMessages(car)
		r.ok(r.say(1, probes...))
		whileThere := r.tick(tickTime)
		r.ok(r.cars.Remove(car))
		r.ok(r.say(1, probes...))
		r.equal(name, r.tick(tickTime), whileThere)
		r.equal(name+": answers, to all but the motion", 5, len(answerCodes(whileThere[1])))
	}
}

func TestOwnersNameStaysOnTheServer(t *testing.T) {
	r := plainRig(t)
	_, err := r.World.Owner("secret-script").Create(vehicles.Definition{Record: "public-record"})
	r.ok(err)
	r.bare(1, motorpool.Spawn{})
	r.World.Tick()
	var sent []byte
	for packet := range r.World.Packets() {
		sent = append(sent, packet.Data...)
	}
	r.equal("has the record", true, bytes.Contains(sent, []byte("public-record")))
	r.equal("has the owner", false, bytes.Contains(sent, []byte("secret")))
}

func TestVehicleMadeAndRemovedInOneTickIsNeverSent(t *testing.T) {
	r := plainRig(t)
	r.bare(1, motorpool.Spawn{})
	r.tick(tickTime)
	car := r.car(east(0))
	r.ok(r.cars.SetFlags(car, vehicles.Exploded))
	r.ok(r.cars.Remove(car))
	r.equal("sent", mail{}, r.tick(tickTime))
}
