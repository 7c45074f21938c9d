package motorpool_test

import (
	"slices"
	"time"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/occupancy"
	"github.com/motorpool/motorpool/vehicles"
	"github.com/motorpool/motorpool/wire"
)

// A bare player has no replica: the test writes its packets, and reads what it is sent.

func framed(messages ...wire.Message) (packet []byte) {
	for _, message := range messages {
		packet = wire.Append(packet, message)
	}
	return packet
}

func (r *rig) say(player core.PlayerID, messages ...wire.Message) error {
	return r.World.Receive(player, framed(messages...))
}

func (r *rig) bare(player core.PlayerID, spawn motorpool.Spawn) {
	r.t.Helper()
	r.ok(r.World.Join(player, spawn))
	r.ok(r.say(player, &wire.Hello{Version: wire.Version}))
}

func seatOf(car core.VehicleID, seat occupancy.Seat) *wire.Enter {
	return &wire.Enter{Place: occupancy.Place{Vehicle: car, Seat: seat}}
}

func (r *rig) bareDriver(player core.PlayerID, car core.VehicleID) {
	r.t.Helper()
	v := r.get(car)
	r.bare(player, motorpool.Spawn{Bucket: v.Bucket, Position: v.Position})
	r.ok(r.say(player, seatOf(car, occupancy.Driver), &wire.LeaseRequest{Vehicle: car}))
	r.equal("holder", player, r.get(car).Holder)
}

// sample dates motion now, under the car's current epoch.
func (r *rig) sample(car core.VehicleID, motion authority.Motion) *wire.Motion {
	return &wire.Motion{Vehicle: car, Sample: authority.Sample{Epoch: r.get(car).Epoch, Tick: r.Clock.Now().Tick(), Motion: motion}}
}

// mail is what the players of a world were sent.
type mail map[core.PlayerID][]wire.Message

// tick advances the clock, and ticks a world that has only bare players.
func (r *rig) tick(gap time.Duration) mail {
	r.t.Helper()
	r.Clock.Advance(gap)
	r.World.Tick()
	sent := mail{}
	for packet := range r.World.Packets() {
		if packet.Channel == core.Unreliable && len(packet.Data) > wire.MaxUnreliable {
			r.t.Errorf("an unreliable packet has %d bytes", len(packet.Data))
		}
		messages, err := (&wire.Decoder{Sender: wire.FromServer}).Decode(packet.Data)
		r.ok(err)
		sent[packet.To] = append(sent[packet.To], messages...)
	}
	return sent
}

func sentOf[M wire.Message](messages []wire.Message) (matching []M) {
	for _, message := range messages {
		if m, ok := message.(M); ok {
			matching = append(matching, m)
		}
	}
	return matching
}

func createdIDs(messages []wire.Message) (ids []core.VehicleID) {
	for _, create := range sentOf[*wire.Create](messages) {
		ids = append(ids, create.ID)
	}
	return ids
}

func answerCodes(messages []wire.Message) (codes []core.Code) {
	for _, answer := range sentOf[*wire.Answer](messages) {
		codes = append(codes, answer.Code)
	}
	return codes
}

// census is everything that a host can read of vehicles and players.
type census struct {
	Vehicles []vehicles.Vehicle
	Players  []motorpool.Player
}

func (r *rig) census() census {
	return census{slices.Collect(r.cars.All()), slices.Collect(r.World.Players().All())}
}
