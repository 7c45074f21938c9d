package wire

import (
	"reflect"
	"strconv"
)

// Kind is the first byte of a message. Clients send kinds below 64, servers
// those from 64 to 127, and both those above. To tell messages apart, switch on their types.
type Kind uint8

// Sender is one side of a connection.
type Sender uint8

// The two sides.
const (
	FromClient Sender = iota
	FromServer
)

func (k Kind) sentBy(sender Sender) bool {
	const firstFromServer, firstFromBoth = 64, 128
	return k >= firstFromBoth || (k >= firstFromServer) == (sender == FromServer)
}

// String returns the name of the kind's struct.
func (k Kind) String() string {
	if message := k.newMessage(); message != nil {
		return reflect.TypeOf(message).Elem().Name()
	}
	return "Kind(" + strconv.Itoa(int(k)) + ")"
}

// newMessage returns a new message of this kind, or nil for an unknown kind.
func (k Kind) newMessage() Message {
	// A nil pointer is enough to ask a type for its kind.
	for _, prototype := range [...]Message{
		(*Hello)(nil), (*Enter)(nil), (*Exit)(nil), (*LeaseRequest)(nil), (*DamageReport)(nil), (*ElectricsReport)(nil),
		(*OpeningReport)(nil), (*Walk)(nil), (*Spend)(nil), (*Landing)(nil), (*Confirm)(nil), (*Input)(nil), (*Ping)(nil),
		(*Hitch)(nil), (*Unhitch)(nil), (*AssemblyMotion)(nil),
		(*Shot)(nil),

		(*Welcome)(nil), (*Answer)(nil), (*Create)(nil), (*Remove)(nil), (*Trim)(nil), (*Damage)(nil), (*Explosion)(nil),
		(*Seats)(nil), (*Authority)(nil), (*Batch)(nil), (*PlayerCreate)(nil), (*PlayerRemove)(nil), (*Placement)(nil),
		(*Stats)(nil), (*Life)(nil), (*Respawn)(nil), (*Hit)(nil), (*HitConfirmed)(nil), (*VehicleProp)(nil), (*PlayerProp)(nil),
		(*Model)(nil), (*Simulation)(nil), (*Wheels)(nil), (*Dashboard)(nil), (*Resume)(nil), (*Attachment)(nil), (*Pong)(nil),
		(*Tuning)(nil), (*Fuel)(nil), (*Appearance)(nil), (*Terrain)(nil),
		(*ShotResult)(nil), (*Viewpoint)(nil),

		(*PoseReport)(nil), (*Person)(nil), (*People)(nil),

		(*Motion)(nil), (*Custom)(nil),
	} {
		if prototype.Kind() == k {
			return reflect.New(reflect.TypeOf(prototype).Elem()).Interface().(Message)
		}
	}
	return nil
}
