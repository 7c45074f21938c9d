package flat

import (
	"github.com/motorpool/motorpool/physics/drive"
	"github.com/motorpool/motorpool/replica"
	"github.com/motorpool/motorpool/vehicles"
)

// DriverInput is what a driver is doing. All zero is a driver who touches nothing.
type DriverInput = drive.Input

// Steering is the controls of a vehicle in server or host mode. They hold until the next, but gear presses count once.
type Steering struct {
	Vehicle VehicleID // that the local player drives
	Input   DriverInput
	Horn    bool
}

func (s *Steering) apply(r *replica.Replica) error { return r.Steer(s.Vehicle, s.Input, s.Horn) }

// Driving is the motion that the game has simulated for a vehicle whose lease it holds, as of now.
type Driving struct {
	Vehicle VehicleID
	Carrier VehicleID // that it stands on, or 0; with one, the motion is in the carrier's frame
	Motion  Motion
}

func (d *Driving) apply(r *replica.Replica, members []MemberPose) error {
	if d.Carrier != 0 {
		return r.DriveOn(d.Vehicle, d.Carrier, d.Motion, members...)
	}
	return r.DriveAssembly(d.Vehicle, d.Motion, members...)
}

// MemberPose is where a hitched member is in the world, at the time of its root's motion.
type MemberPose = vehicles.MemberPose

// Opening says that one door, or its window, opened or closed.
type Opening = vehicles.Opening

// Enter asks for a seat. The answer is a [VehicleSeatsChanged] or a [Refused]. A driver is then given the lease, if there is one.
func Enter(handle ClientHandle, vehicle VehicleID, seat Seat) error {
	return useClient(handle, func(c *client) error { return c.replica.Enter(vehicle, seat) })
}

// Exit leaves a vehicle. A driver's last pose goes with it.
func Exit(handle ClientHandle, vehicle VehicleID) error {
	return useClient(handle, func(c *client) error { return c.replica.Exit(vehicle) })
}

// SetMounted says where the game really has the local player; vehicle 0 is on foot.
// If the server does not agree within 2 s, the client raises [Unmount].
func SetMounted(handle ClientHandle, place Place) error {
	return useClient(handle, func(c *client) error {
		c.replica.SetMounted(place)
		return nil
	})
}

// CheckOccupant succeeds if the server has a remote player in exactly this seat, so that the game may show them there.
func CheckOccupant(handle ClientHandle, player PlayerID, place Place) error {
	return useClient(handle, func(c *client) error { return c.replica.CheckOccupant(player, place) })
}

// Steer gives the controls of a vehicle apart from a frame. [Controls] does the same.
func Steer(handle ClientHandle, steering Steering) error {
	return useClient(handle, func(c *client) error { return steering.apply(c.replica) })
}

// Drive gives a leased vehicle's motion before a frame, for what [Controls] has no room for: a second vehicle, or the
// poses of hitched members. A member that has none trails behind. Call it after a [VehicleAuthorityChanged] that is local.
func Drive(handle ClientHandle, driving Driving, members []MemberPose) error {
	return useClient(handle, func(c *client) error { return driving.apply(c.replica, members) })
}

// Hitch asks to hitch a vehicle to the assembly that the local player drives. The answer is a [VehicleAttached] or a [Refused].
func Hitch(handle ClientHandle, vehicle VehicleID) error {
	return useClient(handle, func(c *client) error { return c.replica.Hitch(vehicle) })
}

// Unhitch asks to let go of a member of the assembly that the local player drives. The answer is a [VehicleDetached] or a [Refused].
func Unhitch(handle ClientHandle, vehicle VehicleID) error {
	return useClient(handle, func(c *client) error { return c.replica.Unhitch(vehicle) })
}

// ReportBreak says that the game's physics has broken the joint of a member, under a root whose lease this client holds.
func ReportBreak(handle ClientHandle, vehicle VehicleID) error {
	return useClient(handle, func(c *client) error { return c.replica.ReportBreak(vehicle) })
}

// ReportElectrics says which of the engine, lights and siren are on in a vehicle that this client drives. Only news is sent.
func ReportElectrics(handle ClientHandle, vehicle VehicleID, on VehicleFlags) error {
	return useClient(handle, func(c *client) error { return c.replica.ReportElectrics(vehicle, on) })
}

// ReportOpening says that the local player opened or closed a door or a window.
func ReportOpening(handle ClientHandle, vehicle VehicleID, opening Opening) error {
	return useClient(handle, func(c *client) error { return c.replica.ReportOpening(vehicle, opening) })
}

// ObserveDamage says what damage the game has on a vehicle, in absolute values. Whatever exceeds the server's is
// reported. If the server turns it down, a [VehicleDamageChanged] that is reverted tells the game to go back.
func ObserveDamage(handle ClientHandle, vehicle VehicleID, observed Damage) error {
	return useClient(handle, func(c *client) error { return c.replica.ObserveDamage(vehicle, observed) })
}

// SetPose gives the local player's pose, for a server that accepts it. On a moving vehicle, give it in that vehicle's
// frame. In a seat, give the seat's vehicle and the seated stance: then only the heading, the pitch and the bits count.
func SetPose(handle ClientHandle, pose PersonPose) error {
	return useClient(handle, func(c *client) error { return c.replica.SetPose(pose) })
}

// Walk gives only the local player's position on foot, in metres. It is sent ten times a second.
func Walk(handle ClientHandle, position Vec) error {
	return useClient(handle, func(c *client) error { return c.replica.Walk(position) })
}

// Spend takes points of the local player's stamina, which shows at once.
func Spend(handle ClientHandle, amount float64) error {
	return useClient(handle, func(c *client) error { return c.replica.Spend(amount) })
}

// ReportLanding says that the local player hit the ground at a downward speed in m/s. The server decides what that costs.
func ReportLanding(handle ClientHandle, speed float64) error {
	return useClient(handle, func(c *client) error { return c.replica.ReportLanding(speed) })
}

// Confirm says that the game has carried out the revive or respawn that it was last told of.
func Confirm(handle ClientHandle) error {
	return useClient(handle, func(c *client) error { return c.replica.Confirm() })
}

// Send copies a message of the game's own into the stream to the server.
func Send(handle ClientHandle, channel Channel, data []byte) error {
	return useClient(handle, func(c *client) error { return c.replica.Send(channel, data) })
}
