package replication

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"os"
	"strconv"
	"time"

	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/bench/internal/runner"
	"github.com/motorpool/motorpool/geom"
)

const recordingStep = time.Second / 30

// recording is one of convoy's drives, a row for each step.
type recording []authority.Motion

func readRecording(name string) (recording, error) {
	data, err := os.ReadFile(runner.InCheckout("examples", "convoy", "traces", name+".csv"))
	if err != nil {
		return nil, err
	}
	rows, err := csv.NewReader(bytes.NewReader(data)).ReadAll()
	if err != nil {
		return nil, err
	}
	var r recording
	for _, row := range rows[1:] {
		var n [19]float64
		for i := range n {
			if n[i], err = strconv.ParseFloat(row[i], 64); err != nil {
				return nil, fmt.Errorf("%s: %w", name, err)
			}
		}
		r = append(r, authority.Motion{
			Pose:     geom.Pose{Position: geom.V(n[1], n[2], n[3]), Rotation: geom.Quat{X: n[4], Y: n[5], Z: n[6], W: n[7]}},
			Velocity: geom.V(n[8], n[9], n[10]), Spin: geom.V(n[11], n[12], n[13]),
			Drivetrain: authority.Drivetrain{Steering: n[14], Throttle: n[15], Brake: n[16], RPM: n[17], Gear: int8(n[18])},
		})
	}
	return r, nil
}

// replay is a recording, driven from some place and time.
type replay struct {
	recording
	origin geom.Vec
	turn   geom.Quat
	start  time.Duration
}

func (r *replay) end() time.Duration {
	return r.start + time.Duration(len(r.recording)-1)*recordingStep
}

// at returns the motion at a time of the driver's clock. Outside the recording the car stands.
func (r *replay) at(t time.Duration) authority.Motion {
	steps := float64(min(max(t, r.start), r.end())-r.start) / float64(recordingStep)
	row := min(int(steps), len(r.recording)-2)
	m, next, share := r.recording[row], &r.recording[row+1], steps-float64(row)
	m.Position = r.origin.Add(r.turn.Rotate(m.Position.Lerp(next.Position, share)))
	m.Rotation = r.turn.Mul(m.Rotation.Slerp(next.Rotation, share)).Unit()
	if t < r.start || t > r.end() {
		return authority.Motion{Pose: m.Pose}
	}
	m.Velocity, m.Spin = r.turn.Rotate(m.Velocity.Lerp(next.Velocity, share)), r.turn.Rotate(m.Spin.Lerp(next.Spin, share))
	return m
}
