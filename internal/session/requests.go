package session

import (
	"slices"

	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/damage"
	"github.com/motorpool/motorpool/internal/roster"
	"github.com/motorpool/motorpool/occupancy"
	"github.com/motorpool/motorpool/physics/drive"
	"github.com/motorpool/motorpool/shots"
	"github.com/motorpool/motorpool/vehicles"
	"github.com/motorpool/motorpool/wire"
)

// Result is what a request returns beside its refusal.
type Result struct {
	Epoch   authority.Epoch // of a lease
	Outcome damage.Outcome  // of a damage report
	Hit     shots.Hit
}

// Call makes one request as if its message had come in a packet.
func (g *Gate) Call(id core.PlayerID, request core.Request, message wire.Message) (Result, error) {
	p, err := g.admit(id, request)
	if err != nil {
		return Result{Outcome: damage.CutOff}, err
	}
	return g.dispatch(p, message)
}

// Move is Call for a lease holder's report, without the allocation of a message.
func (g *Gate) Move(player core.PlayerID, id core.VehicleID, sample *authority.Sample, on *vehicles.Relative, members []vehicles.MemberPose) error {
	p, err := g.admit(player, core.RequestMotion)
	if err != nil {
		return err
	}
	return g.report(p, about(core.RequestMotion, id), g.Vehicles.MoveOn(player, id, sample, on, members...))
}

// Steer is Call for one step's input, which has no message.
func (g *Gate) Steer(player core.PlayerID, id core.VehicleID, in drive.Input, horn bool) error {
	p, err := g.admit(player, core.RequestInput)
	if err != nil {
		return err
	}
	return g.report(p, about(core.RequestInput, id), g.Spaces.Steer(player, id, in, horn))
}

// dispatch hands a message to the rules, and answers it.
func (g *Gate) dispatch(p *roster.Player, message wire.Message) (result Result, err error) {
	switch m := message.(type) {
	case *wire.Motion:
		err = g.report(p, about(core.RequestMotion, m.Vehicle), g.Vehicles.MoveOn(p.ID, m.Vehicle, &m.Sample, &m.Relative))
	case *wire.AssemblyMotion:
		err = g.report(p, about(core.RequestMotion, m.Root.Vehicle), g.Vehicles.MoveOn(p.ID, m.Root.Vehicle, &m.Root.Sample, &m.Root.Relative, m.Members...))
	case *wire.Input:
		err = g.report(p, about(core.RequestInput, m.Vehicle), g.Spaces.Queue(p.ID, m))
	case *wire.Hello:
		err = g.report(p, about(core.RequestHello, 0), g.greet(p, m))
	case *wire.Ping:
		g.receivePing(p.Row, m, g.Clock.Now())
	case *wire.Enter:
		err = g.reply(p, about(core.RequestEnter, m.Vehicle), g.enter(p, m.Place))
	case *wire.Exit:
		err = g.reply(p, about(core.RequestExit, m.Vehicle), g.Vehicles.Exit(p.ID, m.Vehicle))
	case *wire.Hitch:
		err = g.reply(p, about(core.RequestHitch, m.Vehicle), g.Vehicles.Hitch(g.actor(p, m.Vehicle), m.Vehicle))
	case *wire.Unhitch:
		err = g.reply(p, about(core.RequestUnhitch, m.Vehicle), g.unhitch(p, m))
	case *wire.LeaseRequest:
		result.Epoch, err = g.Vehicles.RequestLease(p.ID, m.Vehicle)
		err = g.report(p, about(core.RequestLease, m.Vehicle), err)
	case *wire.DamageReport:
		result.Outcome, err = g.Vehicles.ReportDamage(g.actor(p, m.Vehicle), m.Vehicle, m.Report)
		err = g.reply(p, wire.Answer{Request: core.RequestDamage, Vehicle: m.Vehicle, Sequence: m.Sequence, Outcome: result.Outcome}, err)
	case *wire.ElectricsReport:
		err = g.report(p, about(core.RequestElectrics, m.Vehicle), g.Vehicles.ReportElectrics(p.ID, m.Vehicle, m.ElectricsReport))
	case *wire.OpeningReport:
		err = g.report(p, about(core.RequestOpening, m.Vehicle), g.Vehicles.ReportOpening(g.actor(p, m.Vehicle), m.Vehicle, m.Opening))
	case *wire.Walk:
		err = g.report(p, about(core.RequestWalk, 0), g.Roster.Walk(p, m))
	case *wire.PoseReport:
		err = g.report(p, about(core.RequestWalk, 0), g.Roster.ReportPose(p, m, g.Views))
	case *wire.Spend:
		err = g.report(p, about(core.RequestStamina, 0), g.Roster.Stats.Spend(p.ID, m.Spend))
	case *wire.Landing:
		_, err = g.Roster.Stats.Land(p.ID, m.Landing)
		err = g.report(p, about(core.RequestLanding, 0), err)
	case *wire.Confirm:
		err = g.report(p, about(core.RequestConfirm, 0), g.Roster.Stats.Confirm(p.ID, m.Life))
	case *wire.Shot:
		result.Hit, err = g.shoot(p, m)
	case *wire.Custom:
		err = g.report(p, about(core.RequestCustom, 0), g.raiseCustom(p, m))
	}
	return result, err
}

func about(request core.Request, id core.VehicleID) wire.Answer {
	return wire.Answer{Request: request, Vehicle: id}
}

// enter refuses a hidden player's seat as the host's veto would, since nobody seems to have it.
func (g *Gate) enter(p *roster.Player, place occupancy.Place) error {
	err := g.Vehicles.Enter(g.actor(p, place.Vehicle), place)
	if core.CodeOf(err) != core.ErrSeatTaken {
		return err
	}
	row, _ := g.Table.Vehicle(place.Vehicle)
	for _, occupant := range g.Rows.At(row).Occupants {
		if occupant.Seat == place.Seat && g.Views.Secrets.Hides(g.Table.Person(occupant.Player), p.Row) {
			return core.ErrVetoed.Because("a hidden player has the seat")
		}
	}
	return err
}

func (g *Gate) raiseCustom(p *roster.Player, m *wire.Custom) error {
	err := g.Journal.CheckRoom()
	if err == nil {
		g.Journal.Record(core.Custom{Player: p.ID, Data: slices.Clone(m.Data)})
	}
	return err
}

func (g *Gate) greet(p *roster.Player, m *wire.Hello) error {
	if m.Version != wire.Version {
		return core.ErrVersionMismatch.Because("the client speaks version %d, and the server %d", m.Version, wire.Version)
	}
	welcome := g.Welcome
	welcome.Player = p.ID
	welcome.Tick = g.Clock.Now().Tick()
	g.Views.Connections.Greet(p.Row, welcome)
	return nil
}

// Actor returns a player as the rules of one vehicle see them.
func (g *Gate) Actor(player core.PlayerID, id core.VehicleID) (vehicles.Actor, error) {
	p, err := g.Find(player)
	if err != nil {
		return vehicles.Actor{}, err
	}
	return g.actor(p, id), nil
}

func (g *Gate) actor(p *roster.Player, id core.VehicleID) vehicles.Actor {
	actor := g.Roster.Actor(p)
	row, exists := g.Table.Vehicle(id)
	actor.Unaware = !exists || !g.Views.Reaches(p.Row, row)
	return actor
}

func (g *Gate) unhitch(p *roster.Player, m *wire.Unhitch) error {
	if m.Broken {
		return g.Vehicles.ReportBreak(p.ID, m.Vehicle)
	}
	return g.Vehicles.Unhitch(p.ID, m.Vehicle)
}
