// Package session records what one client receives and what the Go replica then draws, so that every binding can be
// held to the same poses and timed on the same work.
package session

import (
	"encoding/binary"
	"io"
	"time"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/physics/drive"
)

const (
	// Vehicles is how many move in view, with the player's own, which is predicted.
	Vehicles = 100
	// WarmUp is how many frames pass before all of them move and the prediction runs. They are not timed.
	WarmUp = 120
	// Frames is the length of a session.
	Frames = 600

	frameTime = time.Second / 60
)

// Frame is one frame of a client that has a manual clock, and a plane of tarmac at height 0 as its terrain.
// To replay it: set the time, receive the packets, and tick with the steering.
type Frame struct {
	Now     core.Time
	Vehicle core.VehicleID // that is steered, or 0
	Input   drive.Input    // with only Accelerate and Right
	Packets [][]byte
	// Poses has, for each moving vehicle in order: its id, its pose, and the pose of each wheel's hub.
	Poses []float64
}

// Session is the frames of one client, from its start.
type Session []Frame

// AppendPose appends the seven numbers of a pose.
func AppendPose(numbers []float64, pose geom.Pose) []float64 {
	p, q := pose.Position, pose.Rotation
	return append(numbers, p.X, p.Y, p.Z, q.X, q.Y, q.Z, q.W)
}

// Write writes the frames one after another, little-endian and without padding:
//
//	int64 now, uint64 vehicle, float64 accelerate, float64 right
//	uint32 count of packets, and for each: uint32 length, bytes
//	uint32 count of numbers, and each as a float64
func (s Session) Write(w io.Writer) error {
	var values []any
	for _, frame := range s {
		values = append(values, int64(frame.Now), uint64(frame.Vehicle), frame.Input.Accelerate, frame.Input.Right, uint32(len(frame.Packets)))
		for _, packet := range frame.Packets {
			values = append(values, uint32(len(packet)), packet)
		}
		values = append(values, uint32(len(frame.Poses)), frame.Poses)
	}
	for _, value := range values {
		if err := binary.Write(w, binary.LittleEndian, value); err != nil {
			return err
		}
	}
	return nil
}
