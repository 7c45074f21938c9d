package vehicles

import (
	"cmp"
	"time"

	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/internal/entity"
	"github.com/motorpool/motorpool/props"
)

const (
	minStreamRadius = 50 // m
	longestTimer    = 10 * 365 * 24 * time.Hour
)

// Settings are the server's choices for one vehicle. Clients are not told them.
type Settings struct {
	KeepElectrics bool          // when a lease ends, as for a police car's lights
	StreamRadius  float64       // m within which it streams in, at least 50; 0 for the world's
	AbandonAfter  time.Duration // of being empty and unseen, it is removed; 0 for never
	TrustReports  bool          // of damage even while the server simulates it
	FreeToHitch   bool          // any driver may hitch it while nobody is aboard
	Referee       bool          // a lease also ends on motion beyond the vehicle's own drives; it needs Physics
}

func (s Settings) validate() error {
	var radius error
	if s.StreamRadius != 0 {
		radius = core.CheckRange("StreamRadius", s.StreamRadius, minStreamRadius, 3.5*authority.MaxCoordinate)
	}
	return cmp.Or(radius, checkTimer("AbandonAfter", s.AbandonAfter))
}

func checkTimer(field string, d time.Duration) error {
	if d < 0 || d > longestTimer {
		return core.ErrOutOfRange.Because("%s is %v, and must be in 0..%v", field, d, longestTimer)
	}
	return nil
}

// Configure replaces a vehicle's settings.
func (ed Editor) Configure(id core.VehicleID, settings Settings) error {
	e, err := ed.edit(id)
	if err := cmp.Or(err, settings.validate()); err != nil || settings == e.Settings {
		return err
	}
	if err := checkReferee(settings, e.Physics); err != nil {
		return err
	}
	r := ed.registry
	old := e.Settings
	e.Settings = settings
	if settings.AbandonAfter != old.AbandonAfter {
		e.timer.idleSince = r.clock.Now()
	}
	if settings.Referee != old.Referee {
		r.referees.resume(e)
	}
	r.table.Record(e.Row, entity.Settings)
	r.timers.schedule(e)
	return nil
}

// SetProp adds or replaces one key of a vehicle's own state, and sends viewers
// that key alone. It does not raise the revision. Past a limit the old value stays.
func (ed Editor) SetProp(id core.VehicleID, prop props.Prop) error {
	e, err := ed.edit(id)
	if err != nil {
		return err
	}
	return ed.registry.setProps(e, e.Props.With(prop), prop.Key)
}

// DeleteProp takes one key away, if the vehicle has it.
func (ed Editor) DeleteProp(id core.VehicleID, key string) error {
	e, err := ed.edit(id)
	if err != nil {
		return err
	}
	return ed.registry.setProps(e, e.Props.Without(key), key)
}

func (s *store) setProps(e *entry, bag props.Bag, key string) error {
	if err := s.rules.Props.Check(bag); err != nil || bag.Equal(e.Props) {
		return err
	}
	e.Props = bag
	s.table.Record(e.Row, entity.Props)
	s.journal.Record(PropChanged{e.ID, key})
	return nil
}
