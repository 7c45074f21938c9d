package flat

import (
	"github.com/motorpool/motorpool/clients/internal/status"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/replica"
)

// FrameEvent is something that happened. Its kind says which record it has.
type FrameEvent struct {
	Kind   EventKind
	Offset uint32 // of its record, in bytes from the start of the buffer
}

// EventKind says which record an event has.
//
//flat:enum
type EventKind uint32

// Each kind has the record of its name. Compiled games hold these numbers, so add only at the end.
const (
	EventWelcomed EventKind = iota
	EventRefused
	EventUnmount
	EventCustom
	EventVehicleCreated
	EventVehicleRemoved
	EventVehicleTrimChanged
	EventVehicleEngineChanged
	EventVehicleDamageChanged
	EventVehiclePropChanged
	EventVehicleExploded
	EventVehicleSeatsChanged
	EventVehicleAuthorityChanged
	EventVehicleSimulationChanged
	EventVehicleTuningChanged
	EventVehicleFuelChanged
	EventVehicleAppearanceChanged
	EventVehicleGearChanged
	EventVehicleHornChanged
	EventVehicleAttached
	EventVehicleDetached
	EventPlaced
	EventViewpointChanged
	EventPlayerCreated
	EventPlayerRemoved
	EventPlayerPropChanged
	EventPlayerStatsChanged
	EventPlayerPhaseChanged
	EventPlayerFlagsChanged
	EventRespawning
	EventDamaged
	EventHitConfirmed
	EventPlayerDamaged
	EventShotTraced
)

// Welcomed says that the server has accepted this client.
type Welcomed = replica.Welcomed

// Refused says that the server turned down a request or a report.
type Refused struct {
	Request Text // such as "enter" or "shot"
	Status  Status
	Code    Text      // the name of the status, also if this version has no number for it
	Vehicle VehicleID // or 0
}

// Unmount tells the game to take the local player out of a seat that the server has not given.
type Unmount struct {
	Place  Place
	Status Status // an unknown vehicle, or a mismatch of occupancy
}

// Custom carries a message of the host's own.
type Custom struct {
	Data List[byte]
}

func addEvent(r *result, event core.Event) FrameEvent {
	switch e := event.(type) {
	case replica.Welcomed:
		return FrameEvent{EventWelcomed, addRecord(r, e)}
	case replica.Refused:
		return FrameEvent{EventRefused, addRecord(r, Refused{addText(r, e.Request), status.Of(e.Code), addText(r, e.Code), e.Vehicle})}
	case replica.Unmount:
		return FrameEvent{EventUnmount, addRecord(r, Unmount{e.Place, status.Of(e.Code)})}
	case replica.Custom:
		return FrameEvent{EventCustom, addRecord(r, Custom{addList(r, e.Data)})}
	}
	return addVehicleEvent(r, event)
}
