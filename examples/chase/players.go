package main

import (
	"math"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/motorpooltest"
	"github.com/motorpool/motorpool/people"
	"github.com/motorpool/motorpool/physics/drive"
	"github.com/motorpool/motorpool/replica"
	"github.com/motorpool/motorpool/shots"
)

// These functions stand in for the players. Each knows only what its own replica draws.

var stop = drive.Input{Brake: 1}

// steerAt is one frame of driving toward a point, at a speed in m/s, or slower in a turn.
func steerAt(player *motorpooltest.Client, id core.VehicleID, point geom.Vec, speed float64) {
	own := drawn(player, id)
	left := own.ToLocal(point).Unit().X // a vehicle's +X is its left
	tooSlow := min(speed, 4/math.Abs(left)) - own.Drivetrain.Speed
	controls := drive.Input{Accelerate: max(tooSlow, 0), Brake: -tooSlow / 2, Right: -2 * left} // Steer clamps them
	check(player.Steer(id, controls, false))
}

// flee returns a frame of driving along a route, slowing for each corner.
func flee(player *motorpooltest.Client, van core.VehicleID, route []geom.Vec) func() {
	return func() {
		toCorner := drawn(player, van).Position.Dist(route[0])
		steerAt(player, van, route[0], min(22, 6+toCorner/3))
		if toCorner < 10 && len(route) > 1 {
			route = route[1:]
		}
	}
}

// tail returns a frame of following a vehicle, 12 m behind it and to its left. A driver's neighbours
// are drawn in the driver's own present, so the gap on the screen is the true one.
func tail(player *motorpooltest.Client, patrol, van core.VehicleID) func() {
	return func() {
		ahead := drawn(player, van)
		gap := drawn(player, patrol).Position.Dist(ahead.Position)
		steerAt(player, patrol, ahead.ToWorld(geom.V(2.5, 0, 0)), ahead.Drivetrain.Speed+(gap-12)/2)
	}
}

// runDown returns a frame of driving at someone until they are hurt.
func runDown(player *motorpooltest.Client, patrol core.VehicleID, suspect core.PlayerID) func() {
	return func() {
		if health, _ := player.Health(suspect); health.Fraction < 1 {
			check(player.Steer(patrol, stop, false))
			return
		}
		// People on foot are drawn in the past, and the driver's own car in the present.
		runner := drawnPerson(player, suspect)
		age := drawn(player, patrol).At.Sub(runner.At)
		steerAt(player, patrol, runner.Position.AddScaled(runner.Velocity, age.Seconds()), 12)
	}
}

// shootTyre fires from the player's seat straight at a vehicle's left rear wheel. The delay needs no lead.
func shootTyre(player *motorpooltest.Client, van core.VehicleID) {
	const leftRear = 2
	hub := player.AppendWheels(nil, van)[leftRear].Hub.Position
	tread := drawn(player, van).ToWorld(hub).Sub(geom.V(0, 0.2, 0)) // below the bumper
	eye := drawnPerson(player, player.ID).Position.Add(geom.V(0, 0.5, 0))
	must(player.Shoot(shots.Ray{Origin: eye, Direction: tread.Sub(eye), Reach: 50}, "pistol"))
}

// bailOut gets the player out of a vehicle, to run up the street until something hits them.
func bailOut(player *motorpooltest.Client, van core.VehicleID) {
	const frame = 1.0 / 60 // s
	pose := people.Pose{Velocity: geom.V(0, 0, 6)}
	run := func() {
		pose.Position = pose.Position.AddScaled(pose.Velocity, frame)
		pose.Position.Y = max(pose.Position.Y-2*frame, 0) // a step down to the road
		check(player.SetPose(pose))
	}
	player.OnFrame = nil
	player.OnEvent = func(event core.Event) {
		switch e := event.(type) {
		case replica.Placed: // at the seat's exit; a hit in the same tick comes first, so this must keep the stance
			pose.Position = e.Position
			player.OnFrame = run
		case replica.Damaged:
			pose.Stance, pose.Velocity = people.Prone, geom.Vec{}
		}
	}
	check(player.Exit(van))
}

func seated(player *motorpooltest.Client) bool {
	_, is := player.Place()
	return is
}

func hasFlatTyre(screen *motorpooltest.Client, id core.VehicleID) bool {
	vehicle, _ := screen.Vehicle(id)
	return vehicle.Damage.Tires != 0
}

func drawn(screen *motorpooltest.Client, id core.VehicleID) replica.Drawn {
	vehicle, _ := screen.Drawn(id)
	return vehicle
}

func drawnPerson(screen *motorpooltest.Client, id core.PlayerID) replica.DrawnPerson {
	person, _ := screen.DrawnPerson(id)
	return person
}
