package replication

import (
	"fmt"
	"time"

	"google.golang.org/protobuf/proto"

	"github.com/motorpool/motorpool/bench/internal/city"
	"github.com/motorpool/motorpool/bench/internal/replication/pb"
	"github.com/motorpool/motorpool/bench/internal/runner"
	"github.com/motorpool/motorpool/geom"
)

const sampleUnit = "ns/sample"

func fillMessage(out *pb.Motion, vehicle, tick int, m city.Motion) {
	p, q := m.Pose.Position, m.Pose.Rotation
	out.Vehicle, out.Tick = uint32(vehicle), uint32(tick)
	out.X, out.Y, out.Z = narrow(p)
	out.Qx, out.Qy, out.Qz, out.Qw = float32(q.X), float32(q.Y), float32(q.Z), float32(q.W)
	out.Vx, out.Vy, out.Vz = narrow(m.Velocity)
	out.Wx, out.Wy, out.Wz = narrow(m.Spin)
	out.Steering, out.Throttle = float32(m.Steering), float32(m.Throttle)
}

func narrow(v geom.Vec) (x, y, z float32) { return float32(v.X), float32(v.Y), float32(v.Z) }

func positionOf(m *pb.Motion) geom.Vec { return geom.V(float64(m.X), float64(m.Y), float64(m.Z)) }

type protobufClient view

func (c protobufClient) view() view { return view(c) }

func (c protobufClient) receive(p packet) error {
	var decoded pb.Packet
	if err := proto.Unmarshal(p.data, &decoded); err != nil {
		return err
	}
	for _, vehicle := range decoded.Removed {
		delete(c, int(vehicle))
	}
	for _, m := range append(decoded.Created, decoded.Moved...) {
		c[int(m.Vehicle)] = positionOf(m)
	}
	return nil
}

// measureProtobufDecode times decoding every driver's samples into reused messages, with no validation.
func measureProtobufDecode(scene *city.Scene) (runner.Result, error) {
	samples, decoded := make([][]byte, scene.Drivers), make([]pb.Motion, scene.Drivers)
	var elapsed time.Duration
	var frame []city.Motion
	var message pb.Motion
	for tick := range timedTicks {
		frame = scene.Frame(tick, frame)
		for i, m := range frame {
			var err error
			fillMessage(&message, i, tick, m)
			if samples[i], err = (proto.MarshalOptions{}).MarshalAppend(samples[i][:0], &message); err != nil {
				return runner.Result{}, err
			}
		}
		began := time.Now()
		for i, sample := range samples {
			if err := proto.Unmarshal(sample, &decoded[i]); err != nil {
				return runner.Result{}, err
			}
		}
		elapsed += time.Since(began)
		for i, m := range frame {
			if got := positionOf(&decoded[i]); got.Dist(m.Pose.Position) > exact {
				return runner.Result{}, fmt.Errorf("vehicle %d decoded to %v, and is at %v", i, got, m.Pose.Position)
			}
		}
	}
	count := timedTicks * scene.Drivers
	return runner.Result{Iterations: count, Metrics: []runner.Metric{{Value: float64(elapsed) / float64(count), Unit: sampleUnit}}}, nil
}
