package chase_test

import (
	"fmt"
	"math"
	"testing"
	"time"

	"github.com/motorpool/motorpool/tests/internal/rig"
)

// touching is the distance between two cars in one lane from which they count as touching.
const touching = carLength + 0.1

// firstTouch returns when a screen first shows the cars touching, and the deepest overlap that it shows, in metres.
func firstTouch(views []view) (seconds, deepest float64) {
	seconds = math.Inf(1)
	for _, v := range views {
		apart := v.own.ToLocal(v.other.Position).Abs()
		if apart.X > 1.5 || apart.Y > 0.4 { // one has been thrown aside
			continue
		}
		if apart.Z <= touching {
			seconds = min(seconds, v.seconds)
		}
		deepest = max(deepest, carLength-apart.Z)
	}
	return seconds, deepest
}

// trueTouch returns when the cars' own simulations first have them touching.
func trueTouch(chaser, leader *car, from, until float64) float64 {
	const before = 0.05 // s; the truth is known only at ticks, which would cut the corner of an impact
	apart := func(seconds float64) float64 { return chaser.at(seconds).Dist(leader.at(seconds)) }
	for seconds := from; seconds < until; seconds += 0.002 {
		if closed := apart(seconds-2*before) - apart(seconds-before); apart(seconds-before)-closed <= touching {
			return seconds
		}
	}
	return math.NaN()
}

// collide has one car run into another, with each seed. It returns the extremes of how many seconds
// after the true touch a screen shows it, and how many metres a predicting driver is drawn inside the other.
func collide(t *testing.T, who [2]mover, closing float64, salt uint64) (earliest, latest, deepest float64) {
	for seed := range *seeds {
		r := newRoad(t, rig.Tarmac, rig.Tarmac, seed<<8+salt)
		meet := 12 + 0.007*float64(seed)
		chaser, leader := r.add(who[0], usualLink, lane(0, 0, 35, 0)), r.add(who[1], usualLink, lane(0, carLength+closing*meet, 35-closing, 0))
		r.run(10 * time.Second)
		ofChaser, ofLeader := r.watch(3500*ms, chaser, leader)
		truth := trueTouch(chaser, leader, 10, 13.4)
		r.Within("when they really touch", truth, 11, 13)
		for side, views := range [][]view{ofChaser, ofLeader} {
			if views == nil {
				continue
			}
			seconds, depth := firstTouch(views)
			earliest, latest = min(earliest, seconds-truth), max(latest, seconds-truth)
			if who[side] == predictor && who[1-side] != holder || side == 0 && who[0] == predictor {
				deepest = max(deepest, depth)
			}
		}
	}
	return earliest, latest, deepest
}

func TestCarsTouchOnBothScreensWhenTheyReallyDo(t *testing.T) {
	t.Parallel()
	for i, who := range [][2]mover{
		{holder, holder}, {predictor, predictor}, {predictor, holder}, {holder, predictor}, {predictor, bot}, {holder, bot}, {predictor, host},
		{predictor, bareHolder}, {predictor, bareHost},
	} {
		for _, closing := range []float64{5, 15, 35} {
			t.Run(fmt.Sprint(who, " at ", closing), func(t *testing.T) {
				earliest, latest, deepest := collide(t, who, closing, uint64(i))
				t.Logf("drawn %.0f to %.0f ms after, and a predicting driver %.2f m inside", 1000*earliest, 1000*latest, deepest)
				if earliest < -0.1 || latest > 0.1 || deepest > 0.1 {
					t.Fail()
				}
			})
		}
	}
}
