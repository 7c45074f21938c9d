// Haulage plays one delivery over an imperfect link. Ana backs a semi under a trailer, hitches it, and hauls it over a
// bridge and across a strait by ferry, losing her connection on the way. Ben watches from the quay.
package main

import (
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"time"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/motorpooltest"
	"github.com/motorpool/motorpool/occupancy"
)

const anaID, benID core.PlayerID = 1, 2

var usualLink = motorpooltest.Link{Latency: 50 * time.Millisecond, Jitter: 10 * time.Millisecond, Loss: 0.02}

func main() { check(play(os.Stdout, usualLink)) }

// newSim returns a world and its network, in memory and on simulated time.
func newSim(link motorpooltest.Link) *motorpooltest.Sim {
	config := motorpooltest.Config{Link: link}
	config.World.Vehicles.SeatGrace = 30 * time.Second // a driver who reconnects in this time gets the seat back
	config.World.Physics.Terrain = coast()
	config.Replica.Terrain = config.World.Physics.Terrain // so that the driver predicts
	return must(motorpooltest.New(config))
}

// play prints the timeline, and stops the program if a step does not happen. It returns an error if a screen was wrong.
func play(out io.Writer, link motorpooltest.Link) error {
	sim := newSim(link)
	game := newServer(sim.World)

	ana := newDriver(must(sim.Join(anaID, motorpool.Spawn{Position: geom.V(6, 0, 0)})), game.semi)
	ben := must(sim.Join(benID, motorpool.Spawn{Position: geom.V(15, 0, nearQuay-5)}))
	var widest gaps
	sim.BeforeTick = func() { game.sail(sim.Clock.Now()) }
	sim.OnTick = func() { widest.measure(game, sim.Clients()) }
	await := func(what string, done func() bool) {
		if !sim.RunUntil(time.Minute, done) {
			log.Fatalf("waited a minute for: %s", what)
		}
		fmt.Fprintf(out, "%5.1f s  %s\n", time.Duration(sim.Clock.Now()).Seconds(), what)
	}

	await("Ana connects", func() bool { return ana.Issued(game.semi) && ana.Issued(game.trailer) })
	check(ana.Enter(game.semi, occupancy.Driver))
	await("She gets into the semi", ana.seated)
	ana.backUnder(game.trailer)
	await("She has backed under the trailer", ana.arrived)
	check(ana.Hitch(game.trailer))
	await("She hitches it, with a car on its bed", func() bool { return len(ana.Assembly(game.semi)) == 3 })
	await("Ben sees it settle on the hitch", func() bool { return drawn(ben, game.trailer).On == game.semi })

	ana.driveTo(geom.V(0, 0, nearQuay-15), 12)
	await("Ben sees it on top of the bridge", func() bool { return drawn(ben, game.trailer).Position.Y > bridgeHeight+1 })
	await("Ana stops at the quay", ana.arrived)
	ana.driveTo(drawn(ana.Client, game.ferry).ToWorld(geom.V(0, 0, 8)), 4)
	await("She parks on the ferry", ana.arrived)

	sim.Run(2 * time.Second) // Ben sees the past, and the gap on the deck is that of a braked rig
	game.castOff(sim.Clock.Now())
	await("Ben sees the rig carried off at 12 m/s", func() bool { return drawn(ben, game.trailer).Velocity.Len() > 12 })
	check(sim.Leave(anaID))
	await("Ana drops out", func() bool { return len(ben.Players()) == 1 })
	sim.Run(3 * time.Second)
	ana = newDriver(must(sim.Join(anaID, motorpool.Spawn{})), game.semi)
	await("She reconnects, and is back at the wheel", ana.seated)
	await("The ferry docks", func() bool { return !game.sailing })

	ana.driveTo(depot, 8)
	await("Ana stops at the depot", ana.arrived)
	check(ana.Unhitch(game.trailer))
	await("She unhitches: the car is delivered without a scratch", game.delivered)

	sim.Run(5 * time.Second)
	fmt.Fprintf(out, "Largest drawn gaps: %.1f mm at the hitch, %.1f mm on the deck\n", 1000*widest.hitch, 1000*widest.deck)
	return errors.Join(widest.check(), sim.Compare())
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
