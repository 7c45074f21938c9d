package wire

import (
	"reflect"
	"strconv"
)

// Kind is the first byte of a message. Clients send kinds below 64, servers
// those from 64 to 127, and both those above.
type Kind uint8

// The kinds that clients send.
const (
	KindHello Kind = iota + 1
	KindEnter
	KindExit
	KindLeaseRequest
	KindDamageReport
	KindElectricsReport
	KindOpeningReport
	KindWalk
)

// The kinds that servers send.
const (
	KindWelcome Kind = iota + 64
	KindAnswer
	KindCreate
	KindRemove
	KindTrim
	KindDamage
	KindExplosion
	KindSeats
	KindAuthority
	KindBatch
	KindPlayerCreate
	KindPlayerRemove
	KindPlacement
)

// The kinds that both send.
const (
	KindMotion Kind = iota + 128
	KindCustom
)

// Sender is one side of a connection.
type Sender uint8

// The two sides.
const (
	FromClient Sender = iota
	FromServer
)

func (k Kind) sentBy(sender Sender) bool {
	return k >= KindMotion || (k >= KindWelcome) == (sender == FromServer)
}

// String returns the name of the kind's struct.
func (k Kind) String() string {
	if message := k.blank(); message != nil {
		return reflect.TypeOf(message).Elem().Name()
	}
	return "Kind(" + strconv.Itoa(int(k)) + ")"
}

// blank returns a new message of this kind, or nil for an unknown kind.
func (k Kind) blank() Message {
	if k >= KindWelcome && k < KindMotion {
		return k.blankFromServer()
	}
	switch k {
	case KindHello:
		return new(Hello)
	case KindEnter:
		return new(Enter)
	case KindExit:
		return new(Exit)
	case KindLeaseRequest:
		return new(LeaseRequest)
	case KindDamageReport:
		return new(DamageReport)
	case KindElectricsReport:
		return new(ElectricsReport)
	case KindOpeningReport:
		return new(OpeningReport)
	case KindWalk:
		return new(Walk)
	case KindMotion:
		return new(Motion)
	case KindCustom:
		return new(Custom)
	default:
		return nil
	}
}

func (k Kind) blankFromServer() Message {
	switch k {
	case KindWelcome:
		return new(Welcome)
	case KindAnswer:
		return new(Answer)
	case KindCreate:
		return new(Create)
	case KindRemove:
		return new(Remove)
	case KindTrim:
		return new(Trim)
	case KindDamage:
		return new(Damage)
	case KindExplosion:
		return new(Explosion)
	case KindSeats:
		return new(Seats)
	case KindAuthority:
		return new(Authority)
	case KindBatch:
		return new(Batch)
	case KindPlayerCreate:
		return new(PlayerCreate)
	case KindPlayerRemove:
		return new(PlayerRemove)
	case KindPlacement:
		return new(Placement)
	default:
		return nil
	}
}
