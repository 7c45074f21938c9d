package main

import (
	"encoding/binary"
	"errors"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/physics"
)

const (
	walkSpeed, sprintSpeed  = 5, 11 // m/s
	jumpSpeed, maxFallSpeed = 5, 50 // m/s
	turnRate                = 2.6   // rad/s
	sprintCost              = 20    // points of stamina a second
	swimDepth               = 1.2   // m from the surface to the feet
)

// body is a player on foot.
type body struct {
	position geom.Vec // m, of the feet
	heading  float64  // rad
	climb    float64  // m/s
	winded   bool     // out of stamina, until Shift is let go
}

// walk moves the player by the keys, and reports the position, the stamina spent and any landing.
func (p *player) walk() (err error) {
	const dt = physics.StepSeconds
	b, in := &p.body, p.keys.input()
	speed := float64(walkSpeed)
	stamina, _ := p.Stamina(p.ID)
	shift := p.keys.held("ShiftLeft") || p.keys.held("ShiftRight")
	if b.winded = shift && (b.winded || stamina.Value < 1); shift && !b.winded && in.Accelerate != 0 {
		speed, err = sprintSpeed, p.Spend(sprintCost*dt)
	}
	b.heading -= in.Right * turnRate * dt
	b.climb = max(b.climb-physics.StandardGravity*dt, -maxFallSpeed)
	b.position = b.position.AddScaled(geom.YUp.Heading(b.heading).Rotate(geom.V(0, b.climb, in.Accelerate*speed)), dt)

	solid := p.land.floorAt(b.position.X, b.position.Z)
	if floor := max(solid, waterLevel-swimDepth); b.position.Y <= floor {
		if floor == solid && b.climb < -2*jumpSpeed {
			err = errors.Join(err, p.ReportLanding(-b.climb))
		}
		if b.position.Y, b.climb = floor, 0; in.Jump {
			b.climb = jumpSpeed
		}
	}
	return errors.Join(err, p.Walk(b.position))
}

// walker is where a player on foot is. The library leaves that to the host's own messages.
type walker struct {
	Player  uint32
	X, Y, Z float32 // m
}

// sendWalkers tells each player of the others in view who are on foot.
func (g *game) sendWalkers() (err error) {
	world := g.sim.World
	for id := range g.players {
		inView, data := world.Players().InView(id), []byte(nil)
		for _, other := range inView {
			if o, joined := world.Players().Get(other); joined && other != id && o.Place.Vehicle == 0 {
				w := walker{uint32(other), float32(o.Position.X), float32(o.Position.Y), float32(o.Position.Z)}
				data, _ = binary.Append(data, binary.LittleEndian, w) // it has a fixed size
			}
		}
		if len(inView) > 1 {
			err = errors.Join(err, world.Send(id, core.Unreliable, data))
		}
	}
	return err
}

func decodeWalkers(data []byte) ([]walker, error) {
	walkers := make([]walker, len(data)/binary.Size(walker{}))
	_, err := binary.Decode(data, binary.LittleEndian, walkers)
	return walkers, err
}
