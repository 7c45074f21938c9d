package chase_test

import (
	"flag"
	"fmt"
	"testing"
	"time"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/motorpooltest"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/tests/internal/rig"
	"github.com/motorpool/motorpool/vehicles"
)

var seeds = flag.Uint64("seeds", 1, "how many seeds each chase is run with")

var pairs = [][2]mover{
	{holder, holder}, {bareHolder, bareHolder}, {holder, predictor}, {holder, bot}, {bareHolder, host}, {holder, bareHost},
	{predictor, predictor}, {predictor, bareHolder}, {predictor, bot}, {predictor, host}, {predictor, bareHost},
	{botsFare, holder}, {holdersFare, predictor},
}

// steadyChase has two cars keep their places, and returns the worst error of the gap, and the worst lurch, on their screens.
func steadyChase(t *testing.T, who [2]mover, links [2]motorpooltest.Link, own, other rig.Route, seed uint64) (gap, lurch float64) {
	r := newRoad(t, rig.Tarmac, rig.Tarmac, seed)
	a, b := r.add(who[0], links[0], own), r.add(who[1], links[1], other)
	r.OK(r.Cars.Update(a.id, vehicles.Patch{Collision: core.Some(physics.CollisionFilter{Ignores: physics.AllGroups})})) // as they start roughly
	r.run(14 * time.Second)
	ofA, ofB := r.watch(6*time.Second, a, b)
	r.run(time.Second) // for the truth to catch up with predictions
	r.OK(r.Err())
	r.Within("the distance between the cars", r.Get(a.id).Position.Dist(r.Get(b.id).Position), 2, 35)
	gap = gapError(ofA, a, b)
	_, _, lurch = unevenness(ofA)
	if ofB != nil {
		_, _, other := unevenness(ofB)
		gap, lurch = max(gap, gapError(ofB, b, a)), max(lurch, other)
	}
	return gap, lurch
}

func TestEachDriverSeesTheTrueGap(t *testing.T) {
	t.Parallel()
	const bend = 1.0 / 200 // 6 m/s² at 35 m/s
	for i, who := range pairs {
		for name, routes := range map[string][2]rig.Route{
			"abreast":                {lane(0, 0, 35, 0), lane(5, 0, 35, 0)},
			"nose to tail":           {lane(0, 0, 35, 0), lane(0, 25, 35, 0)},
			"abreast in a bend":      {lane(0, 0, 35, bend), lane(-8, 0, 35, bend)},
			"nose to tail in a bend": {lane(0, 0, 35, bend), lane(0, 20, 35, bend)},
		} {
			t.Run(fmt.Sprint(who, " ", name), func(t *testing.T) {
				var worstGap, worstLurch float64
				for seed := range *seeds {
					gap, lurch := steadyChase(t, who, [2]motorpooltest.Link{usualLink, usualLink}, routes[0], routes[1], seed<<8+uint64(i+len(name)))
					worstGap, worstLurch = max(worstGap, gap), max(worstLurch, lurch)
				}
				t.Logf("gap %.2f m, lurch %.3f m", worstGap, worstLurch)
				if worstGap > 0.5 || worstLurch > 0.1 {
					t.Fail()
				}
			})
		}
	}
}

func TestTheGapHoldsAtOtherSpeedsAndOnUnequalLinks(t *testing.T) {
	t.Parallel()
	link := func(latency time.Duration, loss float64) motorpooltest.Link {
		return motorpooltest.Link{Latency: latency, Jitter: min(latency, 10*ms), Loss: loss}
	}
	for i, links := range [][2]motorpooltest.Link{
		{{}, {}}, {link(10*ms, 0.02), link(125*ms, 0.02)}, {{}, link(250*ms, 0.02)}, {link(250*ms, 0.02), link(30*ms, 0.02)},
		{link(125*ms, 0.1), link(125*ms, 0.1)}, {link(250*ms, 0.1), link(250*ms, 0.1)},
	} {
		for _, who := range [][2]mover{{holder, holder}, {holder, predictor}, {predictor, predictor}} {
			for _, speed := range []float64{8, 35} {
				t.Run(fmt.Sprint(who, links[0].Latency, links[1].Latency, speed), func(t *testing.T) {
					var worstGap, worstLurch float64
					for seed := range *seeds {
						curvature := 4 / (speed * speed)
						gap, lurch := steadyChase(t, who, links, lane(0, 0, speed, curvature), lane(-6, 12, speed, curvature), seed<<8+uint64(i))
						worstGap, worstLurch = max(worstGap, gap), max(worstLurch, lurch)
					}
					t.Logf("gap %.2f m, lurch %.3f m", worstGap, worstLurch)
					if worstGap > 0.5 || worstLurch > 0.1 {
						t.Fail()
					}
				})
			}
		}
	}
}
