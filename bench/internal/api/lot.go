// Package api is the suite that times each common call in a small world and in a large one, and the bad days.
package api

import (
	"cmp"
	"fmt"
	"time"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/bench/internal/city"
	"github.com/motorpool/motorpool/bench/internal/town"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/stats"
	"github.com/motorpool/motorpool/vehicles"
	"github.com/motorpool/motorpool/wire"
)

const (
	bays              = 100
	bayGap            = 1000 // m, so that a bay's player sees no other bay
	carGap            = 40   // m between the other vehicles
	carsInRow         = 316
	carsPerBystander  = 50
	firstBystander    = 1000 // as a player id
	tickTime          = time.Second / city.TickRate
	secondsToStreamIn = 2
)

// via is the kind of player that a world has.
type via string

const (
	direct via = "direct"
	onWire via = "wire"
)

// lot is a world with a hundred bays, which are the same at any size. The rest of
// its vehicles stand elsewhere among players of their own, with ids between the bays'.
type lot struct {
	*motorpool.World
	via    via
	clock  *core.ManualClock
	garage motorpool.Owner // of the bays' cars
	bays   []bay
	size   int
	round  int // how many times the operation has been done in each bay
}

// bay is a car and a player beside it.
type bay struct {
	player   core.PlayerID
	position geom.Vec
	key      string
	car      core.VehicleID
	spare    core.VehicleID // while an operation has made one
}

func newLot(size int, via via) (l *lot, err error) {
	l = &lot{via: via, clock: new(core.ManualClock), size: size}
	endless := stats.PoolConfig{Max: stats.MaxAmount}
	if l.World, err = motorpool.New(motorpool.Config{Clock: l.clock, Stats: motorpool.StatsConfig{Health: endless, Stamina: endless}}); err != nil {
		return nil, err
	}
	l.garage = l.Owner("garage")
	for i := 0; i < size && err == nil; i++ {
		if i%(size/bays) == 0 {
			err = l.addBay()
		} else {
			err = l.addElsewhere(i)
		}
	}
	for range secondsToStreamIn * city.TickRate {
		_, refusal := l.turn()
		err = cmp.Or(err, refusal)
	}
	return l, err
}

func (l *lot) addBay() (err error) {
	n := len(l.bays)
	b := bay{player: core.PlayerID(n + 1), position: geom.V(float64(n*bayGap), 0, -bayGap), key: fmt.Sprint("bay ", n)}
	b.car, err = l.garage.Create(vehicles.Definition{Record: "sedan", StableKey: b.key, Position: b.position})
	l.bays = append(l.bays, b)
	return cmp.Or(err, l.join(b.player, b.position))
}

func (l *lot) addElsewhere(i int) error {
	position := geom.V(float64(i%carsInRow), 0, float64(i/carsInRow)).Scale(carGap)
	_, err := l.Owner("city").Create(vehicles.Definition{Record: "sedan", StableKey: fmt.Sprint(i), Position: position})
	if err == nil && i%carsPerBystander == 1 {
		return l.join(core.PlayerID(firstBystander+i), position)
	}
	return err
}

func (l *lot) join(player core.PlayerID, position geom.Vec) error {
	if l.via == direct {
		return l.JoinDirect(player, motorpool.Spawn{Position: position})
	}
	var room [16]byte
	return cmp.Or(l.Join(player, motorpool.Spawn{Position: position}), l.Receive(player, wire.Append(room[:0], &wire.Hello{Version: wire.Version})))
}

// turn is one pass of a host's loop. It returns how many packets or updates came out.
func (l *lot) turn() (sent int, err error) {
	l.clock.Advance(tickTime)
	l.Tick()
	for range l.Packets() {
		sent++
	}
	for range l.Updates() {
		sent++
	}
	return sent, town.DrainEvents(l.World)
}

// inEachBay stops at the first error.
func (l *lot) inEachBay(do step) (err error) {
	for i := 0; i < len(l.bays) && err == nil; i++ {
		err = do(l, &l.bays[i])
	}
	return err
}
