package flat

import (
	"github.com/motorpool/motorpool/clients/internal/status"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/physics"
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
	EventTerrainMismatch
	EventDisconnected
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

// Fingerprint tells terrains apart.
//
//flat:id
//flat:bigint
type Fingerprint = physics.Fingerprint

// TerrainMismatch says that the client's terrain has not been the server's for half a second or more, so its
// predictions will be corrected. It is raised once, until either terrain changes.
type TerrainMismatch = replica.TerrainMismatch

// Disconnected says that the client's own connection has ended, or could not be made. To play again, make a new client.
type Disconnected struct {
	Code    Text // such as "kicked", "shutdown", "unauthorized", "timeout" or "unreachable"
	Message Text // for a log
}

func addDisconnected(r *result, cause error) FrameEvent {
	return FrameEvent{EventDisconnected, addRecord(r, Disconnected{addText(r, core.CodeOf(cause)), addText(r, cause.Error())})}
}

func addEvent(r *result, event core.Event) FrameEvent {
	switch e := event.(type) {
	case replica.Welcomed:
		return FrameEvent{EventWelcomed, addRecord(r, e)}
	case replica.Refused:
		return FrameEvent{EventRefused, addRecord(r, Refused{addText(r, e.Request), status.Of(e.Code), addText(r, e.Code), e.Vehicle})}
	case replica.Unmount:
		return FrameEvent{EventUnmount, addRecord(r, Unmount{e.Place, status.Of(e.Code)})}
	case replica.TerrainMismatch:
		return FrameEvent{EventTerrainMismatch, addRecord(r, e)}
	case replica.Custom:
		return FrameEvent{EventCustom, addRecord(r, Custom{addList(r, e.Data)})}
	}
	return addVehicleEvent(r, event)
}
