package flat

import (
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/replica"
)

// VehicleCreated says that a vehicle streamed in. Apply its state without animation: an open door is just open.
type VehicleCreated struct {
	Vehicle Vehicle
}

// VehicleRemoved says that a vehicle streamed out, or is gone.
type VehicleRemoved = replica.Removed

// VehicleTrimChanged is a live change of flags, colours, doors or windows.
type VehicleTrimChanged = replica.TrimChanged

// VehicleEngineChanged follows a [VehicleTrimChanged] that starts or stops the engine.
type VehicleEngineChanged = replica.EngineChanged

// VehicleDamageChanged gives the damage that the game must now show, which may be less than it has.
type VehicleDamageChanged = replica.DamageChanged

// VehiclePropChanged says that one key of a vehicle's own state was set or deleted.
type VehiclePropChanged struct {
	Vehicle VehicleID
	Prop
	Deleted bool
}

// VehicleExploded says that a vehicle in view blew up.
type VehicleExploded = replica.Explosion

// VehicleSeatsChanged gives a vehicle's new occupants.
type VehicleSeatsChanged struct {
	Vehicle   VehicleID
	Revision  uint64
	Occupants List[Occupant]
}

// VehicleAuthorityChanged says that a new epoch began. A game that was simulating the vehicle, and lost
// the lease, puts it at the pose before it drives again.
type VehicleAuthorityChanged = replica.AuthorityChanged

// VehicleSimulationChanged says that a vehicle has another mode or another model. A [VehicleAuthorityChanged] follows.
type VehicleSimulationChanged struct {
	Vehicle  VehicleID
	Mode     Mode
	HasModel bool // see [FindModel]
	Seats    uint32
}

// VehicleTuningChanged gives a vehicle's new scales and immobiliser.
type VehicleTuningChanged struct {
	Vehicle VehicleID
	Tuning  Tuning
}

// VehicleFuelChanged gives the share of a tank that is left, rounded up to a percent. At 0 the engine is off.
type VehicleFuelChanged = replica.FuelChanged

// VehicleAppearanceChanged gives the game's name for a vehicle's new look.
type VehicleAppearanceChanged struct {
	Vehicle    VehicleID
	Appearance Text
}

// VehicleGearChanged says that a remote vehicle shifted, at the moment that is drawn.
type VehicleGearChanged = replica.GearChanged

// VehicleHornChanged says that a remote vehicle's horn started or stopped.
type VehicleHornChanged = replica.HornChanged

// VehicleAttached says that a vehicle hangs from another, in place of any attachment to the same one. Both are in view.
type VehicleAttached struct {
	Vehicle    VehicleID
	Attachment Attachment
	Initial    bool // the vehicle has just streamed in, so show no animation
}

// VehicleDetached says that a vehicle which stays in view no longer hangs from its parent.
type VehicleDetached = replica.Detached

func addVehicleEvent(r *result, event core.Event) FrameEvent {
	switch e := event.(type) {
	case replica.Created:
		return FrameEvent{EventVehicleCreated, addRecord(r, VehicleCreated{vehicleOf(r, &replica.Vehicle{State: e.State})})}
	case replica.Removed:
		return FrameEvent{EventVehicleRemoved, addRecord(r, e)}
	case replica.TrimChanged:
		return FrameEvent{EventVehicleTrimChanged, addRecord(r, e)}
	case replica.EngineChanged:
		return FrameEvent{EventVehicleEngineChanged, addRecord(r, e)}
	case replica.DamageChanged:
		return FrameEvent{EventVehicleDamageChanged, addRecord(r, e)}
	case replica.PropChanged:
		return FrameEvent{EventVehiclePropChanged, addRecord(r, VehiclePropChanged{e.Vehicle, Prop{addText(r, e.Key), addBytes(r, e.Value)}, e.Deleted})}
	case replica.Explosion:
		return FrameEvent{EventVehicleExploded, addRecord(r, e)}
	case replica.SeatsChanged:
		return FrameEvent{EventVehicleSeatsChanged, addRecord(r, VehicleSeatsChanged{e.Vehicle, uint64(e.Revision), addList(r, e.Occupants)})}
	case replica.AuthorityChanged:
		return FrameEvent{EventVehicleAuthorityChanged, addRecord(r, e)}
	case replica.SimulationChanged:
		return FrameEvent{EventVehicleSimulationChanged, addRecord(r, VehicleSimulationChanged{e.Vehicle, e.Mode, e.Physics != nil, uint32(e.Seats)})}
	case replica.TuningChanged:
		return FrameEvent{EventVehicleTuningChanged, addRecord(r, VehicleTuningChanged{e.Vehicle, tuningOf(e.Tuning)})}
	case replica.FuelChanged:
		return FrameEvent{EventVehicleFuelChanged, addRecord(r, e)}
	case replica.AppearanceChanged:
		return FrameEvent{EventVehicleAppearanceChanged, addRecord(r, VehicleAppearanceChanged{e.Vehicle, addText(r, e.Appearance)})}
	case replica.GearChanged:
		return FrameEvent{EventVehicleGearChanged, addRecord(r, e)}
	case replica.HornChanged:
		return FrameEvent{EventVehicleHornChanged, addRecord(r, e)}
	case replica.Attached:
		return FrameEvent{EventVehicleAttached, addRecord(r, VehicleAttached{e.Vehicle, attachmentOf(&e.Attachment), e.Initial})}
	case replica.Detached:
		return FrameEvent{EventVehicleDetached, addRecord(r, e)}
	}
	return addPlayerEvent(r, event)
}
