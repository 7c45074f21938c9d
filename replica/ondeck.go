package replica

import (
	"time"

	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/internal/entity"
	"github.com/motorpool/motorpool/internal/rigging"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/vehicles"
	"github.com/motorpool/motorpool/wire"
)

// onDeck is where the predicted vehicle stands on another. It is drawn there on that one's drawn pose, which the prediction may differ from.
type onDeck struct {
	deck       core.VehicleID // or 0
	standingAt wire.Step      // the last step before which it touched the deck
	left       bool           // the deck, on which it is drawn for one more frame
	local      sample         // in the deck's frame, after the last step
	reading    vehicles.Reading
}

// update takes the vehicle's reading before a step.
func (f *onDeck) update(space *physics.Space, own *vehicles.Reading, step wire.Step) {
	if own.Support != 0 {
		f.deck = own.Support
		f.standingAt = step
	}
	if f.deck == 0 {
		return
	}
	if !space.Has(f.deck) {
		f.deck = 0
		return
	}
	f.left = step.Sub(f.standingAt) > rigging.BounceSteps
	body, _ := space.Read(f.deck)
	_ = f.reading.Read(space, f.deck, body.Model)
	f.local.Motion = entity.ToLocal(&f.reading.Motion, &own.Motion)
}

// motion returns what to draw, when a fraction of a step has passed since the last one.
func (f *onDeck) motion(fraction float64) authority.Motion {
	return f.local.extrapolate(time.Duration((fraction-1)*float64(stepTime)), stepTime)
}

// draw puts a vehicle on its deck, or takes it off. With corrected, any jump is blended away.
func (f *onDeck) draw(v, deck *vehicle, rs *riders, fraction float64, corrected bool, now core.Time) {
	if deck != nil && (deck.root() == v || f.left && v.carrier() != deck) {
		deck, f.deck = nil, 0
	}
	if carrier := v.carrier(); carrier != nil && carrier != deck {
		rs.stop(v, now)
	}
	if deck == nil {
		return
	}
	local := f.motion(fraction)
	if v.rider == nil {
		rs.start(v, deck, sample{})
	} else if corrected && v.rider.started {
		v.rider.blend.absorb(rs.path(v).Pose, local.Pose)
	}
	rs.hold(v, &local)
	if f.left {
		v.rider.until = longAgo(v)
	}
}
