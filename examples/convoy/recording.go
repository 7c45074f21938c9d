package main

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/motorpool/motorpool/authority"
)

// frame is the time between the clients' frames, and between the server's ticks.
const frame = time.Second / 30

// recording is one car's motion at any sample rate. It starts at time 0 and at the origin.
type recording struct {
	name    string
	absent  []string // the columns that the file does not have
	samples []sample // at least two, in order of time
}

type sample struct {
	authority.Motion
	time  time.Duration
	line  int     // in the file
	stamp float64 // s, as the file has it
	speed float64 // m/s: the velocity's, or that of the step from the sample before if that is more
}

// where names the sample as the file's author knows it.
func (s *sample) where() string { return fmt.Sprintf("t=%.3f s (line %d)", s.stamp, s.line) }

func (r *recording) duration() time.Duration { return r.samples[len(r.samples)-1].time }

// after returns the index of the first sample at or after t, or else of the last.
func (r *recording) after(t time.Duration) int {
	i, _ := slices.BinarySearchFunc(r.samples, t, func(s sample, t time.Duration) int { return cmp.Compare(s.time, t) })
	return min(i, len(r.samples)-1)
}

// at returns the motion for the frame at t, and the sample that it is or leads up to.
func (r *recording) at(t time.Duration) (authority.Motion, *sample) {
	const rounding = time.Millisecond // of the file's times
	next := r.after(t - rounding)
	// A recording may have many samples a frame. A glitch among them must reach the server too.
	for i := r.after(t - frame + rounding); i < next; i++ {
		if s := &r.samples[i]; s.speed > authority.DefaultSpeed {
			return s.Motion, s
		}
	}
	to := &r.samples[next]
	if next == 0 || to.time <= t+rounding {
		return to.Motion, to
	}
	from := &r.samples[next-1]
	share := float64(t-from.time) / float64(to.time-from.time)
	motion := from.Motion
	motion.Position = from.Position.Lerp(to.Position, share)
	motion.Rotation = from.Rotation.Slerp(to.Rotation, share)
	motion.Velocity = from.Velocity.Lerp(to.Velocity, share)
	motion.Spin = from.Spin.Lerp(to.Spin, share)
	return motion, to
}

// hardestJolt returns when the velocity changes most from one sample to the next.
func (r *recording) hardestJolt() (at time.Duration) {
	var change float64
	for i, s := range r.samples[1:] {
		if c := s.Velocity.Dist(r.samples[i].Velocity); c > change {
			at, change = s.time, c
		}
	}
	return at
}
