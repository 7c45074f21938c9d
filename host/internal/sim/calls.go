package sim

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/damage"
	"github.com/motorpool/motorpool/host/internal/arg"
	"github.com/motorpool/motorpool/host/internal/bind"
	"github.com/motorpool/motorpool/host/internal/lua"
	"github.com/motorpool/motorpool/motorpooltest"
	"github.com/motorpool/motorpool/physics/drive"
	"github.com/motorpool/motorpool/vehicles"
)

// call is a function of the Sim table whose first argument is a player.
type call struct {
	name string
	run  func(*player, arg.List) error
}

func calls() []call {
	return []call{
		{"leave", (*player).leave}, {"link", (*player).link}, {"place", (*player).place},
		{"enter", (*player).enter}, {"exit", (*player).exit}, {"drive", (*player).drive}, {"input", (*player).input},
		{"damage", (*player).damage}, {"electrics", (*player).electrics}, {"horn", (*player).horn}, {"door", (*player).door},
		{"spend", (*player).spend}, {"land", (*player).land},
		{"hitch", (*player).hitch}, {"unhitch", (*player).unhitch}, {"reportBreak", (*player).reportBreak},
		{"walk", (*player).walk}, {"shoot", (*player).shoot},
	}
}

// do has the player try something now, or after what it was told before.
func (p *player) do(name string, vehicle core.VehicleID, try func() error) error {
	p.actions = append(p.actions, action{name, vehicle, p.players.World.Now(), try})
	p.act()
	return nil
}

func (p *player) leave(arg.List) error {
	p.players.Drop(p.ID)
	if err := p.players.Leave(p.ID); err != nil {
		return err
	}
	delete(p.players.joined, p.ID)
	return p.scripts.Close()
}

func (p *player) link(a arg.List) error {
	o := a.At(1).Only("latencyMs", "jitterMs", "loss")
	link := motorpooltest.Link{
		Latency: o.Field("latencyMs").Or(0.0).Milliseconds(), Jitter: o.Field("jitterMs").Or(0.0).Milliseconds(),
		Loss: o.Field("loss").Or(0.0).Number(),
	}
	arg.Check(cmp.Or(
		core.CheckRange("loss", link.Loss, 0, 1),
		core.CheckRange("latency", link.Latency.Seconds(), 0, time.Hour.Seconds()),
		core.CheckRange("jitter", link.Jitter.Seconds(), 0, time.Hour.Seconds()),
	))
	p.SetLink(link)
	return nil
}

func (p *player) place(a arg.List) error {
	everyone := p.players.World.Players()
	self, _ := everyone.Get(p.ID)
	bucket := arg.Optional(a.At(1).Field("bucket"), arg.Value.Bucket).Or(self.Bucket)
	return everyone.Teleport(p.ID, motorpool.Spawn{Bucket: bucket, Position: a.At(1).Position()})
}

func (p *player) enter(a arg.List) error {
	id, seat := a.At(1).Vehicle(), a.At(2).Or("driver").Seat()
	return p.do("enter", id, func() error { return p.Enter(id, seat) })
}

func (p *player) exit(arg.List) error {
	p.controls = controls{}
	return p.do("exit", 0, func() error {
		place, seated := p.Place()
		if !seated {
			return core.ErrNotSeated
		}
		return p.Exit(place.Vehicle)
	})
}

func (p *player) hitch(a arg.List) error {
	id := a.At(1).Vehicle()
	return p.do("hitch", id, func() error { return p.Hitch(id) })
}

func (p *player) unhitch(a arg.List) error {
	id := a.At(1).Vehicle()
	return p.do("unhitch", id, func() error { return p.Unhitch(id) })
}

func (p *player) reportBreak(a arg.List) error {
	id := a.At(1).Vehicle()
	return p.do("reportBreak", id, func() error { return p.ReportBreak(id) })
}

func (p *player) drive(a arg.List) error {
	velocity := a.At(1).Vec()
	arg.Check(core.CheckVec("velocity", velocity, authority.MaxVelocity))
	p.controls.velocity = velocity
	return nil
}

func (p *player) input(a arg.List) error {
	p.controls.input = core.Some(bind.Input(a.At(1)))
	return nil
}

func (p *player) horn(a arg.List) error {
	p.controls.horn, p.controls.input = a.At(1).Bool(), core.Some(p.controls.input.Or(drive.Input{}))
	return nil
}

// damage starts from an intact state, as a report can only add to what there is.
func (p *player) damage(a arg.List) error {
	id, o := a.At(1).Vehicle(), a.At(2).Only("health", "body", "glass", "lights", "tires")
	observed := damage.State{
		Health: o.Field("health").Or(1.0).Number(), Body: someCells(o.Field("body").Or(new(lua.Table)).Table()),
		Glass: arg.Unsigned[damage.Glass](o.Field("glass").Or(0.0)), Lights: arg.Unsigned[damage.Lights](o.Field("lights").Or(0.0)),
		Tires: o.Field("tires").Or(0.0).Tires(),
	}
	arg.Check(observed.Validate())
	return p.do("damage", id, func() error { return p.ObserveDamage(id, observed) })
}

// someCells reads depths by cell number, of which any may be left out.
func someCells(table *lua.Table) (body damage.Body) {
	fields := table.Fields
	for i, depth := range table.List {
		fields = append(fields, lua.Field{Key: int64(i + 1), Value: depth})
	}
	for _, field := range fields {
		body[arg.Value{Raw: field.Key}.Integer(1, damage.CellCount)-1] = arg.Value{Raw: field.Value}.Number()
	}
	return body
}

func (p *player) electrics(a arg.List) error {
	on := arg.Unsigned[vehicles.Flags](a.At(1))
	arg.Check(vehicles.ElectricsReport{On: on}.Validate())
	return p.do("electrics", 0, func() error {
		place, seated := p.Place()
		if !seated && len(p.leases) > 0 { // towing
			place.Vehicle = slices.Min(slices.Collect(maps.Keys(p.leases)))
		}
		return p.ReportElectrics(place.Vehicle, on)
	})
}

func (p *player) door(a arg.List) error {
	id, opening := a.At(1).Vehicle(), vehicles.Opening{Door: a.At(2).Door(), Open: a.At(3).Bool()}
	return p.do("door", id, func() error { return p.ReportOpening(id, opening) })
}

func (p *player) spend(a arg.List) error {
	amount := a.At(1).Number()
	return p.do("spend", 0, func() error { return p.Spend(amount) })
}

func (p *player) land(a arg.List) error {
	speed := a.At(1).Number()
	return p.do("land", 0, func() error { return p.ReportLanding(speed) })
}
