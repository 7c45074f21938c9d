package motorpool

import (
	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/damage"
	"github.com/motorpool/motorpool/internal/session"
	"github.com/motorpool/motorpool/occupancy"
	"github.com/motorpool/motorpool/physics/drive"
	"github.com/motorpool/motorpool/stats"
	"github.com/motorpool/motorpool/vehicles"
	"github.com/motorpool/motorpool/wire"
)

// Requests are the protocol's client messages as typed calls, for one player.
// Each is checked, rate-limited and answered as if it had come in a packet,
// and a refusal is returned as well as raised as [core.Refused].
type Requests struct {
	gate   *session.Gate
	player core.PlayerID
}

// As returns the requests of a player.
func (w *World) As(player core.PlayerID) Requests { return Requests{w.gate, player} }

func (r Requests) call(request core.Request, message wire.Message) error {
	_, err := r.gate.Call(r.player, request, message)
	return err
}

// Enter asks for a seat. A player who is refused keeps the old one.
func (r Requests) Enter(id core.VehicleID, seat occupancy.Seat) error {
	return r.call(core.RequestEnter, &wire.Enter{Place: occupancy.Place{Vehicle: id, Seat: seat}})
}

// Exit leaves a vehicle. A driver's last sample goes to [Requests.Move] first.
func (r Requests) Exit(id core.VehicleID) error {
	return r.call(core.RequestExit, &wire.Exit{Vehicle: id})
}

// Lease asks for the lease of the vehicle that the player drives, and returns the epoch for its samples.
func (r Requests) Lease(id core.VehicleID) (authority.Epoch, error) {
	result, err := r.gate.Call(r.player, core.RequestLease, &wire.LeaseRequest{Vehicle: id})
	return result.Epoch, err
}

// Move reports the motion of a leased vehicle. [core.ErrStaleEpoch] and
// [core.ErrStaleTick] are what networks do to honest players, and raise no event.
func (r Requests) Move(id core.VehicleID, sample authority.Sample) error {
	return r.gate.Move(r.player, id, &sample, &vehicles.Relative{}, nil)
}

// MoveAssembly is [Requests.Move] with the poses of hitched members. Any that has none trails behind, as all do with Move.
func (r Requests) MoveAssembly(id core.VehicleID, sample authority.Sample, members ...vehicles.MemberPose) error {
	return r.gate.Move(r.player, id, &sample, &vehicles.Relative{}, members)
}

// MoveOn is [Requests.Move] for a vehicle that stands on another: see [vehicles.Registry.MoveOn].
func (r Requests) MoveOn(id core.VehicleID, sample authority.Sample, on vehicles.Relative, members ...vehicles.MemberPose) error {
	return r.gate.Move(r.player, id, &sample, &on, members)
}

// Hitch asks to hitch a vehicle to the assembly that the player drives: see [vehicles.Registry.Hitch].
func (r Requests) Hitch(id core.VehicleID) error {
	return r.call(core.RequestHitch, &wire.Hitch{Vehicle: id})
}

// Unhitch asks to let go of a member of the assembly that the player drives.
func (r Requests) Unhitch(id core.VehicleID) error {
	return r.call(core.RequestUnhitch, &wire.Unhitch{Vehicle: id})
}

// ReportBreak says that the player's game has broken a joint of the assembly that it holds the lease of.
func (r Requests) ReportBreak(id core.VehicleID) error {
	return r.call(core.RequestUnhitch, &wire.Unhitch{Vehicle: id, Broken: true})
}

// ReportDamage reports what the player's game observed on a vehicle in view.
func (r Requests) ReportDamage(id core.VehicleID, report damage.Report) (damage.Outcome, error) {
	result, err := r.gate.Call(r.player, core.RequestDamage, &wire.DamageReport{Vehicle: id, Report: report})
	return result.Outcome, err
}

// ReportElectrics reports the engine, lights and siren of a leased vehicle.
func (r Requests) ReportElectrics(id core.VehicleID, report vehicles.ElectricsReport) error {
	return r.call(core.RequestElectrics, &wire.ElectricsReport{Vehicle: id, ElectricsReport: report})
}

// ReportOpening reports that the player opened or closed a door or a window.
func (r Requests) ReportOpening(id core.VehicleID, opening vehicles.Opening) error {
	return r.call(core.RequestOpening, &wire.OpeningReport{Vehicle: id, Opening: opening})
}

// Walk reports the player's position on foot, under [Limits.WalkSpeed]. A host
// that trusts the position uses [Players.Move] instead.
func (r Requests) Walk(report wire.Walk) error {
	return r.call(core.RequestWalk, &report)
}

// Spend reports stamina that the player has used.
func (r Requests) Spend(spend stats.Spend) error {
	return r.call(core.RequestStamina, &wire.Spend{Spend: spend})
}

// Land reports that the player hit the ground, which may hurt.
func (r Requests) Land(landing stats.Landing) error {
	return r.call(core.RequestLanding, &wire.Landing{Landing: landing})
}

// Confirm says that the player's client has carried out the revive or respawn that began a life.
func (r Requests) Confirm(life stats.LifeNumber) error {
	return r.call(core.RequestConfirm, &wire.Confirm{Life: life})
}

// Steer gives a driver's input in server or host mode, for the next
// step. Repeat it at least every 500 ms; its gear presses count each time.
// A player who has just stopped being the driver gets [core.ErrStaleEpoch], and no event.
func (r Requests) Steer(id core.VehicleID, in drive.Input, horn bool) error {
	return r.gate.Steer(r.player, id, in, horn)
}
