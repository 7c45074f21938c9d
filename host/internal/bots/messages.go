// Package bots is a load test: real clients that walk, enter, drive and crash,
// and the depot on the server that lends them cars and lets them check their view.
package bots

import (
	"bytes"
	"encoding/binary"
	"fmt"

	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/damage"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/vehicles"
)

// SubjectPrefix starts the subject of a bot's token.
const SubjectPrefix = "bot:"

// A custom message is one of these tags, and then a value of fixed size.
const (
	tagLot     = "\x00bot lot "     // to the depot: lot
	tagAudit   = "\x00bot audit "   // to the depot: nothing
	tagCar     = "\x00bot car "     // to a bot: the id of its car, or 0 if it gets none
	tagVehicle = "\x00bot vehicle " // to a bot: the facts of one vehicle that is streamed to it
	tagPlayers = "\x00bot players " // to a bot, after the last of those: the sum of the ids of the players in view
)

// lot is where a bot wants to drive.
type lot struct {
	Position  geom.Vec
	Simulated bool // by the server, if it can
}

// facts is what the server and a bot must agree on.
type facts struct {
	ID    core.VehicleID
	Pose  geom.Pose
	Exact struct {
		Revision       core.Revision
		Epoch          authority.Epoch
		Holder, Driver core.PlayerID
		Trim           vehicles.Trim
		Damage         damage.State
	}
}

func factsOf(s *vehicles.State) facts {
	f := facts{ID: s.ID, Pose: s.Pose}
	e := &f.Exact
	e.Revision, e.Epoch, e.Holder, e.Driver, e.Trim, e.Damage = s.Revision, s.Epoch, s.Holder, s.Driver(), s.Trim, s.Damage.Rounded()
	return f
}

// compare allows for the wire's rounding of a pose: 1 cm and a quarter of a degree.
func (f facts) compare(server facts) error {
	if f.Pose.Position.Dist(server.Pose.Position) > 0.01 || f.Pose.Rotation.AngleTo(server.Pose.Rotation) > 0.0044 {
		return fmt.Errorf("vehicle %d is at %v, and the server has %v", server.ID, f.Pose, server.Pose)
	}
	if f.Exact != server.Exact {
		return fmt.Errorf("vehicle %d is %+v, and the server has %+v", server.ID, f.Exact, server.Exact)
	}
	return nil
}

func sum(players []core.PlayerID) (total core.PlayerID) {
	for _, id := range players {
		total += id
	}
	return total
}

func encode(tag string, value any) []byte {
	data, _ := binary.Append([]byte(tag), binary.LittleEndian, value) // every value has a fixed size
	return data
}

func decode(data []byte, tag string, value any) bool {
	body, tagged := bytes.CutPrefix(data, []byte(tag))
	if !tagged {
		return false
	}
	_, err := binary.Decode(body, binary.LittleEndian, value)
	return err == nil
}
