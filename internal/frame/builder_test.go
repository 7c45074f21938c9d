package frame_test

import (
	"slices"
	"testing"
	"time"

	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/internal/entity"
	"github.com/motorpool/motorpool/internal/frame"
	"github.com/motorpool/motorpool/internal/statetest"
	"github.com/motorpool/motorpool/props"
	"github.com/motorpool/motorpool/vehicles"
	"github.com/motorpool/motorpool/wire"
)

type rig struct {
	*statetest.State
	t       *testing.T
	builder *frame.Builder
}

func newRig(t *testing.T) *rig {
	s := statetest.New(t)
	return &rig{s, t, frame.NewBuilder(statetest.Streaming(), s.Sources, 0)}
}

// watchedCar returns a vehicle that is in the frame, and has a viewer.
func (r *rig) watchedCar() *entity.Entity {
	car := r.Create(vehicles.Definition{Mode: vehicles.ModeHost})
	r.expect(1)
	r.Table.AddViewers([]entity.Row{car.Row}, 1)
	return car
}

// expect builds some frames, and compares the messages of their notices, in both forms.
func (r *rig) expect(frames int, want ...wire.Kind) {
	r.t.Helper()
	var got []wire.Kind
	for range frames {
		r.Clock.Advance(time.Second / 30)
		r.builder.Build(r.Clock.Now(), frame.Encoded|frame.Typed)
		for _, notice := range r.builder.Frame.Notices {
			var encoded []byte
			for _, message := range notice.Typed {
				got, encoded = append(got, message.Kind()), wire.Append(encoded, message)
			}
			if !slices.Equal(encoded, notice.Bytes) {
				r.t.Errorf("the bytes %x are not the messages %v", notice.Bytes, notice.Typed)
			}
		}
		r.builder.Finish()
	}
	if !slices.Equal(got, want) {
		r.t.Errorf("the notices have %v, want %v", got, want)
	}
}

func TestChangesAreComposedOnceAndOnlyForAViewer(t *testing.T) {
	r := newRig(t)
	car := r.watchedCar()
	r.OK(r.Editor.SetFlags(car.VehicleID(), vehicles.Locked))
	r.OK(r.Editor.SetDoors(car.VehicleID(), vehicles.Hood, true))
	r.OK(r.Editor.SetProp(car.VehicleID(), props.Prop{Key: "secret", ServerOnly: true}))
	r.expect(2, new(wire.Trim).Kind())
	r.Table.AddViewers([]entity.Row{car.Row}, -1)
	r.OK(r.Editor.ClearFlags(car.VehicleID(), vehicles.Locked))
	r.expect(1)
}

func TestRemovalsComeFirstAndPeopleLast(t *testing.T) {
	r := newRig(t)
	player, kept, removed := r.Join(1), r.watchedCar(), r.watchedCar()
	r.Table.AddViewers([]entity.Row{player.Row}, 1)
	r.OK(r.Roster.Leave(player, 0))
	r.OK(r.Editor.SetFlags(kept.VehicleID(), vehicles.Locked))
	r.OK(r.Editor.Remove(removed.VehicleID()))
	r.expect(1, new(wire.Remove).Kind(), new(wire.Trim).Kind(), new(wire.PlayerRemove).Kind())
	if player.Kind != entity.Vacant || removed.Kind != entity.Vacant || kept.Kind != entity.Vehicle {
		t.Errorf("the rows' kinds are %v, %v and %v", player.Kind, removed.Kind, kept.Kind)
	}
}

func TestAVehicleThatStopsGetsOneReliablePose(t *testing.T) {
	r := newRig(t)
	car := r.watchedCar()
	for x := range 30 {
		r.OK(r.Editor.Supply(car.VehicleID(), authority.Motion{Pose: geom.Pose{Position: geom.V(float64(x+1), 0, 0), Rotation: geom.Identity()}}))
		r.expect(1)
	}
	r.expect(60, new(wire.Motion).Kind())
}
