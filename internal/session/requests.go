package session

import (
	"slices"

	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/damage"
	"github.com/motorpool/motorpool/internal/entity"
	"github.com/motorpool/motorpool/internal/roster"
	"github.com/motorpool/motorpool/occupancy"
	"github.com/motorpool/motorpool/physics/drive"
	"github.com/motorpool/motorpool/shots"
	"github.com/motorpool/motorpool/vehicles"
	"github.com/motorpool/motorpool/wire"
)

// Request is a client's [wire.Message], or a [*Steer].
type Request interface{ Kind() wire.Kind }

// Steer is a direct player's input for one step, which has no message.
type Steer struct {
	Vehicle core.VehicleID
	Input   drive.Input
	Horn    bool
}

// Kind returns 0, which no message has.
func (*Steer) Kind() wire.Kind { return 0 }

// Result is what a request returns beside its refusal.
type Result struct {
	Epoch   authority.Epoch // of a lease
	Outcome damage.Outcome  // of a damage report
	Hit     shots.Hit
	// Forwarded says that another node will judge the request, so the rest is not known.
	Forwarded bool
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
	if g.forwards(p, id) {
		return g.forward(p, &wire.AssemblyMotion{Members: slices.Clone(members), Root: wire.Motion{Vehicle: id, Sample: *sample, Relative: *on}})
	}
	return g.report(p, about(core.RequestMotion, id), g.Vehicles.MoveOn(player, id, sample, on, members...))
}

// Steer is Call for one step's input.
func (g *Gate) Steer(player core.PlayerID, id core.VehicleID, in drive.Input, horn bool) error {
	p, err := g.admit(player, core.RequestInput)
	if err != nil {
		return err
	}
	if g.forwards(p, id) {
		return g.forward(p, &Steer{id, in, horn})
	}
	return g.report(p, about(core.RequestInput, id), g.Spaces.Steer(player, id, in, horn))
}

// dispatch deals with what concerns the connection, hands the rest to the rules, and answers.
func (g *Gate) dispatch(p *roster.Player, request Request) (result Result, err error) {
	switch m := request.(type) {
	case *wire.Motion:
		if g.Cluster == nil { // the commonest request skips the steps that exist for forwarding
			return result, g.report(p, about(core.RequestMotion, m.Vehicle), g.Vehicles.MoveOn(p.ID, m.Vehicle, &m.Sample, &m.Relative))
		}
	case *wire.Hello:
		return result, g.report(p, about(core.RequestHello, 0), g.greet(p, m))
	case *wire.Ping:
		g.receivePing(p.Row, m, g.Clock.Now())
		return result, nil
	case *wire.Shot:
		result.Hit, err = g.shoot(p, m)
		return result, err
	}
	if g.Cluster != nil && g.Cluster.Takes(p, Named(request)) {
		return Result{Forwarded: true}, g.forward(p, request)
	}
	result, err = g.Apply(Asker{ID: p.ID, Player: p}, request)
	answer := Subject(request)
	answer.Outcome = result.Outcome
	return result, g.Answer(p, answer, err)
}

// Asker is who makes a request.
type Asker struct {
	ID core.PlayerID
	// Player may be nil for a request that is only about a vehicle.
	Player *roster.Player
	// Actor is set for a forwarded request, as only the node with the connection knows what the player sees.
	Actor *vehicles.Actor
}

// Apply hands a request to the rules, and tells nobody of the outcome.
func (g *Gate) Apply(by Asker, request Request) (result Result, err error) {
	switch m := request.(type) {
	case *wire.Motion:
		err = g.Vehicles.MoveOn(by.ID, m.Vehicle, &m.Sample, &m.Relative)
	case *wire.AssemblyMotion:
		err = g.Vehicles.MoveOn(by.ID, m.Root.Vehicle, &m.Root.Sample, &m.Root.Relative, m.Members...)
	case *wire.Input:
		err = g.Spaces.Queue(by.ID, m)
	case *Steer:
		err = g.Spaces.Steer(by.ID, m.Vehicle, m.Input, m.Horn)
	case *wire.Enter:
		err = g.enter(by, m.Place)
	case *wire.Exit:
		err = g.Vehicles.Exit(by.ID, m.Vehicle)
	case *wire.Hitch:
		err = g.Vehicles.Hitch(g.actor(by, m.Vehicle), m.Vehicle)
	case *wire.Unhitch:
		err = g.unhitch(by.ID, m)
	case *wire.LeaseRequest:
		result.Epoch, err = g.Vehicles.RequestLease(by.ID, m.Vehicle)
	case *wire.DamageReport:
		result.Outcome, err = g.Vehicles.ReportDamage(g.actor(by, m.Vehicle), m.Vehicle, m.Report)
	case *wire.ElectricsReport:
		err = g.Vehicles.ReportElectrics(by.ID, m.Vehicle, m.ElectricsReport)
	case *wire.OpeningReport:
		err = g.Vehicles.ReportOpening(g.actor(by, m.Vehicle), m.Vehicle, m.Opening)
	case *wire.Walk:
		err = g.Roster.Walk(by.Player, m)
	case *wire.PoseReport:
		err = g.Roster.ReportPose(by.Player, m, g.sight(by))
	case *wire.Spend:
		err = g.Roster.Stats.Spend(by.ID, m.Spend)
	case *wire.Landing:
		_, err = g.Roster.Stats.Land(by.ID, m.Landing)
	case *wire.Confirm:
		err = g.Roster.Stats.Confirm(by.ID, m.Life)
	case *wire.Custom:
		err = g.raiseCustom(by.ID, m)
	}
	return result, err
}

// enter refuses a hidden player's seat as the host's veto would, since nobody seems to have it.
func (g *Gate) enter(by Asker, place occupancy.Place) error {
	err := g.Vehicles.Enter(g.actor(by, place.Vehicle), place)
	if core.CodeOf(err) != core.ErrSeatTaken {
		return err
	}
	row, _ := g.Table.Vehicle(place.Vehicle)
	for _, occupant := range g.Rows.At(row).Occupants {
		if occupant.Seat == place.Seat && g.Views.Secrets.HiddenFrom(occupant.Player, by.ID) {
			return core.ErrVetoed.Because("a hidden player has the seat")
		}
	}
	return err
}

func (g *Gate) raiseCustom(player core.PlayerID, m *wire.Custom) error {
	err := g.Journal.CheckRoom()
	if err == nil {
		g.Journal.Record(core.Custom{Player: player, Data: slices.Clone(m.Data)})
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

// Actor returns a player who may be changed, as the rules of one vehicle see them.
func (g *Gate) Actor(player core.PlayerID, id core.VehicleID) (vehicles.Actor, error) {
	p, err := g.Roster.FindOwn(player)
	if err != nil {
		return vehicles.Actor{}, err
	}
	return g.ActorOf(p, id), nil
}

// ActorOf returns any player as the rules of one vehicle see them.
func (g *Gate) ActorOf(p *roster.Player, id core.VehicleID) vehicles.Actor {
	actor := g.Roster.Actor(p)
	row, exists := g.Table.Vehicle(id)
	actor.Unaware = !exists || !g.Views.Reaches(p.Row, row)
	return actor
}

func (g *Gate) actor(by Asker, id core.VehicleID) vehicles.Actor {
	if by.Actor != nil {
		return *by.Actor
	}
	return g.ActorOf(by.Player, id)
}

func (g *Gate) sight(by Asker) roster.Sight {
	if by.Actor != nil {
		return givenSight(!by.Actor.Unaware)
	}
	return g.Views
}

// givenSight is whether a player sees the vehicle that a forwarded request names.
type givenSight bool

func (sees givenSight) Sees(entity.Row, core.VehicleID) bool { return bool(sees) }

func (g *Gate) unhitch(player core.PlayerID, m *wire.Unhitch) error {
	if m.Broken {
		return g.Vehicles.ReportBreak(player, m.Vehicle)
	}
	return g.Vehicles.Unhitch(player, m.Vehicle)
}
