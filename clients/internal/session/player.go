package session

import (
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/replica"
)

// Player plays frames as a game that is written in Go would.
type Player struct {
	clock   core.ManualClock
	replica *replica.Replica
	wheels  []replica.Wheel
}

// NewPlayer returns a player that is ready for the first frame.
func NewPlayer() (*Player, error) {
	var p Player
	var err error
	p.replica, err = replica.New(replica.Config{Clock: &p.clock, Terrain: physics.Plane{}})
	return &p, err
}

// Play runs one frame, and gives each packet for the server to send. It appends what is drawn to poses.
func (p *Player) Play(frame *Frame, send func(replica.Packet), poses []float64) ([]float64, error) {
	p.clock.Advance(frame.Now.Sub(p.clock.Now()))
	for _, packet := range frame.Packets {
		if err := p.replica.Receive(packet); err != nil {
			return nil, err
		}
	}
	if frame.Vehicle != 0 {
		if err := p.replica.Steer(frame.Vehicle, frame.Input, false); err != nil {
			return nil, err
		}
	}
	p.replica.Tick()
	for range p.replica.Events() { // a game drains them
	}
	for packet := range p.replica.Packets() {
		send(packet)
	}
	return p.appendPoses(poses), nil
}

func (p *Player) appendPoses(poses []float64) []float64 {
	for id, drawn := range p.replica.Moving() {
		poses = append(poses, float64(id))
		poses = AppendPose(poses, drawn.Pose)
		p.wheels = p.replica.AppendWheels(p.wheels[:0], id)
		for _, wheel := range p.wheels {
			poses = AppendPose(poses, wheel.Hub)
		}
	}
	return poses
}
