package history

import (
	"strconv"
	"time"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/props"
	"github.com/motorpool/motorpool/vehicles"
)

const (
	stampKey   = "stamp"
	stampEvery = 80 * time.Millisecond // which is every third tick
)

// Stamper makes one node's writes.
type Stamper struct {
	node    string
	world   *motorpool.World
	last    Instant                    // when Stamp last returned
	written map[core.VehicleID]Instant // for those that have been this node's since
}

// NewStamper returns a stamper for a node's world.
func NewStamper(node string, world *motorpool.World) *Stamper {
	return &Stamper{node: node, world: world, last: Now()}
}

// Stamp makes the writes that are due. Call it in every tick, after the node has checked its claims.
func (s *Stamper) Stamp() (writes History) {
	before := s.written
	s.written = map[core.VehicleID]Instant{}
	for vehicle := range s.world.Vehicles().All() {
		at, owned := before[vehicle.ID]
		if owned && !vehicle.Guest && s.last.Sub(at) < stampEvery {
			s.written[vehicle.ID] = at
		} else if write, err := s.write(&vehicle, !owned); err == nil {
			s.written[vehicle.ID] = write.From
			writes = append(writes, write)
		}
	}
	s.last = Now()
	return writes
}

func (s *Stamper) write(vehicle *vehicles.Vehicle, first bool) (Write, error) {
	text, _ := vehicle.Props.Get(stampKey)
	found, _ := strconv.ParseInt(text, 10, 64) // or 0
	stamp := props.Prop{Key: stampKey, Value: strconv.FormatInt(int64(s.last), 10), ServerOnly: true}
	err := s.world.Vehicles().SetProp(vehicle.ID, stamp)
	return Write{Span: Span{s.last, Now()}, Vehicle: vehicle.ID, Node: s.node, First: first, Found: Instant(found)}, err
}
