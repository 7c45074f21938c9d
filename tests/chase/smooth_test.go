package chase_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/motorpooltest"
	"github.com/motorpool/motorpool/occupancy"
	"github.com/motorpool/motorpool/physics/drive"
	"github.com/motorpool/motorpool/tests/internal/rig"
	"github.com/motorpool/motorpool/vehicles"
)

var slowLink = motorpooltest.Link{Latency: 150 * ms, Jitter: 10 * ms, Loss: 0.02}

// showsNoJump requires the other car to keep within a quarter of its speed in every frame.
func showsNoJump(t *testing.T, r *road, views []view) {
	t.Helper()
	slowest, fastest, lurch := unevenness(views)
	t.Logf("speed %.2f to %.2f, lurch %.3f m", slowest, fastest, lurch)
	r.Within("the least speed in a frame, as a share", slowest, 0.75, 1.25)
	r.Within("the greatest", fastest, 0.75, 1.25)
}

// pass has two cars come from afar, pass each other and part, and judges the first one's screen.
func pass(t *testing.T, who [2]mover, speeds [2]float64, link motorpooltest.Link, seed uint64) {
	const meet = 18 // s
	r := newRoad(t, rig.Tarmac, rig.Tarmac, seed)
	a, b := r.add(who[0], link, lane(0, 0, speeds[0], 0)), r.add(who[1], link, lane(6, meet*(speeds[0]-speeds[1]), speeds[1], 0))
	r.run(6 * time.Second)
	var views []view
	for range 48 {
		a.client.Down.Loss = link.Loss
		if r.Get(a.id).Position.Dist(r.Get(b.id).Position) > 70 {
			a.client.Down.Loss = 0 // at the far rate, two losses in a row stop any vehicle
		}
		more, _ := r.watch(500*ms, a, b)
		views = append(views, more...)
	}
	showsNoJump(t, r, views)
	var near []view
	for _, v := range views {
		if v.own.Position.Dist(v.other.Position) <= 30 {
			near = append(near, v)
		}
	}
	t.Logf("gap %.2f m", gapError(near, a, b))
	r.Within("the error of the gap within 30 m", gapError(near, a, b), 0, 0.5)
	for _, v := range []view{views[0], views[len(views)-1]} {
		r.Within("the seconds by which it is drawn in the past from afar", v.seconds-time.Duration(v.other.At).Seconds(), 0.1, 0.6)
	}
}

func TestPassingFromFarToNearShowsNoJump(t *testing.T) {
	t.Parallel()
	for name, speeds := range map[string][2]float64{"oncoming": {35, -35}, "overtaking": {35, 20}, "overtaken": {20, 35}} {
		for i, who := range [][2]mover{{holder, bareHolder}, {predictor, holder}, {holder, bot}, {predictor, host}} {
			for _, link := range []motorpooltest.Link{usualLink, slowLink} {
				t.Run(fmt.Sprint(name, who, link.Latency), func(t *testing.T) {
					for seed := range *seeds {
						pass(t, who, speeds, link, seed<<8+uint64(i))
					}
				})
			}
		}
	}
}

func TestAChangeOfSeatOrModeMakesNoNeighbourJump(t *testing.T) {
	t.Parallel()
	mode := func(mode vehicles.Mode) func(*road, *car) error {
		return func(r *road, own *car) error { return r.Cars.SetMode(own.id, mode) }
	}
	for name, c := range map[string]struct {
		own    mover
		change func(*road, *car) error
	}{
		"a holder gets out":           {holder, func(_ *road, own *car) error { return own.client.Exit(own.id) }},
		"a predictor gets out":        {predictor, func(_ *road, own *car) error { return own.client.Exit(own.id) }},
		"a holder moves over":         {holder, func(_ *road, own *car) error { return own.client.Enter(own.id, 1) }},
		"a passenger takes the wheel": {botsFare, func(_ *road, own *car) error { return own.client.Enter(own.id, occupancy.Driver) }},
		"to server mode":              {holder, mode(vehicles.ModeServer)},
		"to client mode":              {predictor, mode(vehicles.ModeClient)},
		"getting in at speed": {bot, func(r *road, own *car) error {
			return r.Cars.Seat(own.id, own.client.ID, occupancy.Driver)
		}},
	} {
		for _, link := range []motorpooltest.Link{usualLink, slowLink} {
			t.Run(fmt.Sprint(name, link.Latency), func(t *testing.T) {
				for seed := range *seeds {
					r := newRoad(t, rig.Tarmac, rig.Tarmac, seed)
					own, other := r.add(c.own, link, lane(0, 0, 30, 0)), r.add(bareHolder, link, lane(8, 10, 30, 0))
					if own.client == nil {
						own.client = r.Client(core.PlayerID(99), rig.North(150))
						own.client.SetLink(link)
					}
					own.client.OnFrame = func() { r.play(own, own.client) }
					r.run(8 * time.Second)
					r.OK(c.change(r, own))
					views, _ := r.watch(5*time.Second, own, other)
					showsNoJump(t, r, views)
				}
			})
		}
	}
}

func TestADriverWhoRegainsTheWheelCarriesOnFromWhereItIsDrawn(t *testing.T) {
	for _, latency := range []time.Duration{50 * ms, 150 * ms, 250 * ms} {
		for _, away := range []time.Duration{300 * ms, 800 * ms, 1500 * ms} {
			for _, refereed := range []bool{false, true} {
				t.Run(fmt.Sprint(latency, away, refereed), func(t *testing.T) {
					r := rig.WithPhysics(t, rig.Tarmac, motorpooltest.Link{Latency: latency})
					definition := r.ReadyMade("car", vehicles.ModeClient, rig.East(0))
					definition.Settings.Referee = refereed
					id := r.Create(definition)
					c := r.Driver(1, id)
					r.Play(c, id, rig.Tarmac, &rig.FlatOut)
					r.Run(14 * time.Second)
					var farthest, slide float64
					watch := func(length time.Duration) {
						for range length / frameTime {
							r.Step()
							drawn, _ := c.Drawn(id)
							farthest = max(farthest, drawn.Position.Z)
							slide = max(slide, farthest-drawn.Position.Z)
						}
					}
					r.OK(r.Cars.Seat(id, 1, 1))
					watch(away)
					r.OK(r.Cars.Seat(id, 1, occupancy.Driver))
					watch(3 * time.Second)
					t.Logf("back %.2f m at %.0f m/s", slide, r.SpeedOf(id))
					r.Within("how far it went back", slide, 0, 0.25)
					r.Equal("the holder", c.ID, r.Get(id).Holder)
					r.Equal("refusals", []core.Refused{}, r.Refusals())
				})
			}
		}
	}
}

func TestANeighbourThatChangesModeKeepsGoing(t *testing.T) {
	for who, mode := range map[mover]vehicles.Mode{holder: vehicles.ModeServer, predictor: vehicles.ModeClient} {
		for _, link := range []motorpooltest.Link{usualLink, slowLink} {
			t.Run(fmt.Sprint(who, link.Latency), func(t *testing.T) {
				for seed := range *seeds {
					r := newRoad(t, rig.Tarmac, rig.Tarmac, seed)
					own, other := r.add(holder, link, lane(0, 0, 30, 0)), r.add(who, link, lane(8, 10, 30, 0))
					r.run(8 * time.Second)
					r.Play(other.client, other.id, rig.Tarmac, &drive.Input{Accelerate: 0.3})
					r.run(time.Second)
					r.OK(r.Cars.SetMode(other.id, mode))
					views, _ := r.watch(3*time.Second, own, other)
					slowest, fastest, lurch := unevenness(views)
					t.Logf("speed %.2f to %.2f, lurch %.3f m", slowest, fastest, lurch)
					r.Within("the least speed in a frame, as a share", slowest, 0.4, 1.7)
					r.Within("the greatest", fastest, 0.4, 1.7)
				}
			})
		}
	}
}

func TestDrawingNeighboursAllocatesNothing(t *testing.T) {
	r := newRoad(t, rig.Tarmac, rig.Tarmac, 1)
	own, other := r.add(predictor, usualLink, lane(0, 0, 30, 0)), r.add(holder, usualLink, lane(3, 0, 30, 0))
	r.run(6 * time.Second)
	allocations := testing.AllocsPerRun(16, func() {
		own.client.Clock.Step(frameTime)
		own.client.Tick()
	})
	drawn, _ := own.client.Drawn(other.id)
	r.Equal("it is in the present, and allocations", []any{true, 0.0}, []any{drawn.At > own.client.ServerTime(), allocations})
}
