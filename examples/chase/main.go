// Chase plays a pursuit over an imperfect link. Ana drives a patrol car after Cal's van, and Ben, beside her, shoots out
// a tyre. Cal runs for it and is knocked down. Dee follows it all as a spectator whom the others cannot see.
package main

import (
	"fmt"
	"io"
	"log"
	"os"
	"slices"
	"time"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/motorpooltest"
	"github.com/motorpool/motorpool/people"
	"github.com/motorpool/motorpool/replica"
)

const anaID, benID, calID, deeID core.PlayerID = 1, 2, 3, 4

var usualLink = motorpooltest.Link{Latency: 50 * time.Millisecond, Jitter: 10 * time.Millisecond, Loss: 0.02}

func main() { check(play(os.Stdout, usualLink)) }

// newSim returns a world and its network, in memory and on simulated time.
func newSim(link motorpooltest.Link) *motorpooltest.Sim {
	config := motorpooltest.Config{Link: link}
	config.World.Shots.On = true
	config.World.Streaming.People = true // which also lets vehicles run people over
	config.World.Limits.WalkSpeed = 7
	config.World.Physics.Terrain = town()
	config.Replica.Terrain = config.World.Physics.Terrain // so that drivers predict, and walls stop drawn shots
	return must(motorpooltest.New(config))
}

// play prints the timeline, and stops the program if a step does not happen. It returns an error if anything else went wrong.
func play(out io.Writer, link motorpooltest.Link) error {
	sim := newSim(link)
	join := func(id core.PlayerID) *motorpooltest.Client {
		return must(sim.Join(id, motorpool.Spawn{Position: start}))
	}
	ana, ben, cal, dee := join(anaID), join(benID), join(calID), join(deeID)
	game := newServer(sim.World)
	sim.OnEvent = game.handle

	await := func(what string, done func() bool) {
		if !sim.RunUntil(time.Minute, done) {
			log.Fatalf("waited a minute for: %s", what)
		}
		fmt.Fprintf(out, "%5.1f s  %s\n", time.Duration(sim.Clock.Now()).Seconds(), what)
	}
	var deeSeen, calLost bool
	sim.OnTick = func() {
		deeSeen = deeSeen || slices.Contains(slices.Concat(ana.Players(), ben.Players(), cal.Players()), deeID)
	}
	dee.OnEvent = func(event core.Event) {
		removed, _ := event.(replica.PlayerRemoved)
		calLost = calLost || removed.Player == calID
	}

	await("Ana, Ben and Cal are in their seats", func() bool { return seated(ana) && seated(ben) && seated(cal) })
	await("Dee is watching Cal", func() bool { return drawnPerson(dee, calID).Local.Vehicle == game.van })
	cal.OnFrame = flee(cal, game.van, getaway)
	ana.OnFrame = tail(ana, game.patrol, game.van)
	await("The van makes off, with the patrol car behind it", func() bool { return drawn(dee, game.patrol).Velocity.Len() > 10 })
	await("It turns left", func() bool { return drawn(dee, game.van).Forward().X > 0.9 })
	await("It turns right", func() bool { return drawn(dee, game.van).Forward().Z > 0.9 })

	await("Ben has a clear shot on the long street", func() bool { return drawn(ben, game.van).Position.Z > 4*blockPitch })
	shootTyre(ben, game.van)
	await("His one shot bursts a tyre", func() bool { return hasFlatTyre(cal, game.van) })
	cal.OnFrame = nil
	check(cal.Steer(game.van, stop, false))
	await("Cal pulls up", func() bool { return drawn(cal, game.van).Velocity.Len() < 0.1 })
	await("So does Ana", func() bool { return drawn(cal, game.patrol).Velocity.Len() < 0.1 })

	bailOut(cal, game.van)
	await("Ana sees him get out and run", func() bool { return drawnPerson(ana, calID).Velocity.Len() > 5 })
	ana.OnFrame = runDown(ana, game.patrol, calID)
	await("Her car knocks him down", func() bool { return game.arrestedBy == anaID })
	await("Dee sees him lying in the street", func() bool { return drawnPerson(dee, calID).Stance == people.Prone })

	sim.Run(5 * time.Second)
	health, _ := dee.Health(calID)
	fmt.Fprintf(out, "Cal has %.0f health left, %.0f m from where Dee stands\n", health.Value, drawnPerson(dee, calID).Position.Dist(start))
	if deeSeen || calLost || game.crashed {
		return fmt.Errorf("somebody saw Dee: %v; Dee lost sight of Cal: %v; a vehicle crashed: %v", deeSeen, calLost, game.crashed)
	}
	return sim.Compare()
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
