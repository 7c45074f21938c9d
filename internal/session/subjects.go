package session

import (
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/wire"
)

// Subject returns the fields of an answer that say which request it is for.
func Subject(request Request) wire.Answer {
	switch m := request.(type) {
	case *wire.Motion:
		return about(core.RequestMotion, m.Vehicle)
	case *wire.AssemblyMotion:
		return about(core.RequestMotion, m.Root.Vehicle)
	case *wire.Input:
		return about(core.RequestInput, m.Vehicle)
	case *Steer:
		return about(core.RequestInput, m.Vehicle)
	case *wire.Enter:
		return about(core.RequestEnter, m.Vehicle)
	case *wire.Exit:
		return about(core.RequestExit, m.Vehicle)
	case *wire.Hitch:
		return about(core.RequestHitch, m.Vehicle)
	case *wire.Unhitch:
		return about(core.RequestUnhitch, m.Vehicle)
	case *wire.LeaseRequest:
		return about(core.RequestLease, m.Vehicle)
	case *wire.DamageReport:
		return wire.Answer{Request: core.RequestDamage, Vehicle: m.Vehicle, Sequence: m.Sequence}
	case *wire.ElectricsReport:
		return about(core.RequestElectrics, m.Vehicle)
	case *wire.OpeningReport:
		return about(core.RequestOpening, m.Vehicle)
	case *wire.Walk, *wire.PoseReport:
		return about(core.RequestWalk, 0)
	case *wire.Spend:
		return about(core.RequestStamina, 0)
	case *wire.Landing:
		return about(core.RequestLanding, 0)
	case *wire.Confirm:
		return about(core.RequestConfirm, 0)
	}
	return about(core.RequestCustom, 0)
}

func about(request core.Request, id core.VehicleID) wire.Answer {
	return wire.Answer{Request: request, Vehicle: id}
}

// Named returns the vehicle that a request acts on or stands on, or 0.
func Named(request Request) core.VehicleID {
	if report, is := request.(*wire.PoseReport); is {
		return report.Vehicle
	}
	return Subject(request).Vehicle
}

// AnswersSuccess reports whether a kind of request is answered when it is granted, too.
func AnswersSuccess(request core.Request) bool {
	switch request {
	case core.RequestEnter, core.RequestExit, core.RequestHitch, core.RequestUnhitch, core.RequestDamage:
		return true
	default:
		return false
	}
}
