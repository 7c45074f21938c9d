package chase_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/motorpooltest"
	"github.com/motorpool/motorpool/tests/internal/rig"
	"github.com/motorpool/motorpool/vehicles"
	"github.com/motorpool/motorpool/wire"
)

const ms = time.Millisecond

// measures requires a client's round trip to be that of its link, within its jitter and a step at each end.
func measures(r *rig.Rig, c *motorpooltest.Client) {
	r.T.Helper()
	got, known := r.World.Players().RoundTrip(c.ID)
	r.Equal("known", true, known)
	jitter := (c.Up.Jitter + c.Down.Jitter).Seconds()
	r.Within("the error of the round trip", (got - c.Up.Latency - c.Down.Latency).Seconds(), -jitter-0.002, jitter+0.012)
}

func TestTheRoundTripFollowsTheRoute(t *testing.T) {
	for _, moving := range []bool{true, false} {
		for seed, change := range [][2]time.Duration{{0, 0}, {30 * ms, 0}, {0, 30 * ms}, {200 * ms, 0}, {0, 200 * ms}, {-80 * ms, -80 * ms}} {
			t.Run(fmt.Sprint("moving ", moving, change), func(t *testing.T) {
				link := motorpooltest.Link{Latency: 100 * ms, Jitter: 3 * ms, Loss: 0.02}
				r := rig.New(t, motorpooltest.Config{Link: link, Seed: uint64(seed), Step: 5 * ms})
				car := r.Car(rig.East(0))
				c, patience := r.Client(1, rig.East(0)), 4*time.Minute
				if moving {
					r.TakeWheel(c, car)
					r.Steer(c, car, rig.Cruise(rig.East(0), rig.North(20)))
					patience = 30 * time.Second
				}
				r.Run(1500 * ms)
				measures(r, c)
				c.Up.Latency += change[0]
				c.Down.Latency += change[1]
				r.Run(patience)
				measures(r, c)
			})
		}
	}
}

func TestAnIdlePlayerCostsAFewBytesAMinute(t *testing.T) {
	r := rig.New(t, motorpooltest.Config{Link: rig.SlowLink})
	r.Car(rig.East(5))
	c := r.Client(1, rig.East(0))
	r.Run(3 * time.Second)
	bytes := func() int { return c.Up.Bytes[0] + c.Up.Bytes[1] + c.Down.Bytes[0] + c.Down.Bytes[1] }
	before := bytes()
	r.Run(time.Minute)
	r.Within("bytes in a minute, both ways", float64(bytes()-before), 1, 140)
}

func TestPingsThatAreHeldBackOrEarlyStayWithinTheLimit(t *testing.T) {
	for held, want := range map[time.Duration]time.Duration{200 * ms: 200 * ms, 5 * time.Second: 600 * ms, -time.Hour: 0} {
		r := rig.Plain(t)
		r.Bare(1, motorpool.Spawn{})
		_, known := r.World.Players().RoundTrip(1)
		r.Equal("known of a client that never pings", false, known)
		for range 20 {
			r.Tick(250 * ms)
			r.OK(r.Say(1, &wire.Ping{ServerTick: r.Clock.Now().Add(-held).Tick(), WantsPong: true}))
		}
		got, _ := r.World.Players().RoundTrip(1)
		r.Equal("the round trip", want, got)

		r.OK(r.World.Leave(1))
		r.Bare(2, motorpool.Spawn{})
		_, known = r.World.Players().RoundTrip(2)
		r.Equal("known of the next player", false, known)
		r.Equal("the next player's pongs", 0, len(rig.SentOf[*wire.Pong](r.Tick(rig.TickTime)[2])))
	}
}

func TestAHostGivesADirectPlayersRoundTrip(t *testing.T) {
	r := rig.Plain(t)
	players, car := r.World.Players(), r.Car(rig.East(0))
	r.OK(r.World.JoinDirect(1, motorpool.Spawn{}))
	r.OK(r.Cars.Seat(car, 1, 0))
	rig.Must(r.World.As(1).Lease(car))
	_, known := r.Cars.Lag(car)
	r.Equal("the lag is known", false, known)
	for _, c := range []struct{ given, want time.Duration }{{80 * ms, 80 * ms}, {time.Hour, 600 * ms}, {0, 0}} {
		r.OK(players.SetRoundTrip(1, c.given))
		r.Refused(players.SetRoundTrip(1, -ms), core.ErrNegative)
		got, _ := players.RoundTrip(1)
		lag, _ := r.Cars.Lag(car)
		r.Equal("the round trip and the lag", []time.Duration{c.want, c.want / 2}, []time.Duration{got, lag})
	}
	r.Refused(players.SetRoundTrip(2, ms), core.ErrUnknownPlayer)
}

func TestAPongTellsNothingOfVehiclesOutOfView(t *testing.T) {
	r := rig.Plain(t)
	near, far := r.Car(rig.East(5)), r.Car(rig.East(5000))
	elsewhere := r.Create(vehicles.Definition{Record: "sedan", Bucket: 2})
	r.Bare(1, motorpool.Spawn{})
	r.Tick(rig.TickTime)
	r.OK(r.Say(1, &wire.Ping{WantsPong: true, Vehicles: []core.VehicleID{far, near, elsewhere, 999}}))
	r.Equal("lags", []wire.Lag{{Vehicle: near}}, rig.SentOf[*wire.Pong](r.Tick(rig.TickTime)[1])[0].Lags)
}
