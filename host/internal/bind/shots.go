package bind

import (
	"errors"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/host/internal/arg"
	"github.com/motorpool/motorpool/host/internal/lua"
	"github.com/motorpool/motorpool/host/internal/resource"
	"github.com/motorpool/motorpool/shots"
	"github.com/motorpool/motorpool/stats"
)

func shotEvents(e shots.Fired) []resource.Event {
	shot := lua.Record("weapon", string(e.Weapon), "origin", vectorTable(e.Ray.Origin), "direction", vectorTable(e.Ray.Direction), "reach", e.Ray.Reach)
	if e.Hit.Found() {
		shot.Add("hit", hitTable(&e.Hit))
	}
	if e.Hit.Player != 0 {
		shot.Add("damage", lua.Record(
			"attacker", arg.ID(e.Shooter), "kind", string(stats.Ranged), "weapon", string(e.Weapon),
			"bodyPart", string(e.Hit.BodyPart), "direction", vectorTable(e.Ray.Direction), "life", int64(e.Hit.Life),
		))
	}
	events := fromPlayer("onShotFired", e.Shooter)
	events[0].Args = append(events[0].Args, shot)
	return events
}

func hitTable(h *shots.Hit) *lua.Table {
	hit := lua.Record("position", vectorTable(h.Point), "normal", vectorTable(h.Normal), "distance", h.Distance)
	switch {
	case h.Player != 0:
		return hit.Add("player", arg.ID(h.Player), "bodyPart", string(h.BodyPart), "life", int64(h.Life), "through", idOrNil(h.Through))
	case h.Vehicle != 0:
		return hit.Add("vehicle", arg.ID(h.Vehicle), "cell", int64(h.Cell+1), "tire", ifKnown(int64(h.Wheel), h.OnWheel))
	}
	return hit.Add("terrain", true, "surface", int64(h.Surface))
}

func (s *Server) world() *lua.Table { return lua.Record("raycast", s.gate().read(s.raycast)) }

// raycast takes an origin, a direction, a reach and {radius, bucket, shooter, ignore}. The bucket is by default the shooter's.
func (s *Server) raycast(a arg.List) lua.Value {
	origin, options := a.At(0), a.At(3).Only("radius", "bucket", "shooter", "ignore")
	cast := shots.Cast{
		Ray:    shots.Ray{Origin: origin.Position(), Direction: a.At(1).Vec(), Reach: a.At(2).Number()},
		Radius: options.Field("radius").Or(0.0).Number(), Shooter: options.Field("shooter").PlayerOrNobody(), Ignore: options.Field("ignore").VehicleOrNone(),
	}
	shooter, _ := s.World.Players().Get(cast.Shooter)
	hit := arg.Must(s.World.Trace(bucketOf(options, origin).Or(shooter.Bucket), cast))
	if !hit.Found() {
		return nil
	}
	return hitTable(&hit)
}

func (s *Server) addPastOfVehicles(api *lua.Table, g gate) {
	api.Add("getPoseAt", g.read(func(a arg.List) lua.Value {
		past, err := s.World.Vehicles().PoseAt(a.At(0).Vehicle(), timeOf(a.At(1)))
		return pastTable(past, err, "yaw", nil)
	}))
}

func (s *Server) pastOfPlayer(a arg.List) lua.Value {
	past, err := s.World.Players().PoseAt(a.At(0).Player(), timeOf(a.At(1)))
	return pastTable(past, err, "heading", stanceNames[past.Stance])
}

// timeOf reads a time as GetGameTimer gives one.
func timeOf(v arg.Value) core.Time { return core.Time(0).Add(v.Milliseconds()) }

func pastTable(past shots.Past, err error, facing string, stance lua.Value) lua.Value {
	if errors.Is(err, core.ErrUnknownVehicle) || errors.Is(err, core.ErrUnknownPlayer) {
		return nil
	}
	arg.Check(err)
	position := vectorTable(past.Position).Add("bucket", int64(past.Bucket))
	return lua.Record("position", position, facing, headingDegrees(geom.ZUp.Yaw(past.Rotation)), "stance", stance)
}
