package bind

import (
	"github.com/motorpool/motorpool/host/internal/arg"
	"github.com/motorpool/motorpool/host/internal/lua"
)

func (s *Server) addExtras(api *lua.Table, g gate) {
	api.Add(
		"find", g.read(func(a arg.List) lua.Value {
			id, exists := s.World.Vehicles().Find(a.At(0).Text())
			return ifKnown(arg.ID(id), exists)
		}),
		"nearby", g.read(s.nearby),
		"inView", g.read(s.inView),
		"setTimeToLive", g.change(func(a arg.List) error {
			return s.Owner.SetTimeToLive(a.At(0).Vehicle(), a.At(1).Or(0.0).Milliseconds())
		}),
		"setState", g.change(s.setState),
		"getState", g.read(func(a arg.List) lua.Value {
			vehicle, exists := s.World.Vehicles().Get(a.At(0).Vehicle())
			return ifKnown(stateOf(vehicle.Props, a.At(1)), exists)
		}),
	)
}

func (s *Server) nearby(a arg.List) lua.Value {
	reader, at := s.World.Vehicles(), a.At(0)
	found := arg.Must(reader.Near(bucketOf(a.At(2).Only("bucket"), at).Or(0), at.Position(), a.At(1).Number()))
	bytes := 0
	for _, near := range found {
		vehicle, _ := reader.Get(near.ID)
		bytes += s.snapshotBytes(&vehicle)
		checkRoom(s.instance, bytes)
	}
	return lua.Sequence{Len: len(found), Item: func(i int) lua.Value {
		vehicle, _ := reader.Get(found[i].ID)
		return withFingerprints(withDistance(s.snapshot(&vehicle), found[i].Distance))
	}}
}

func (s *Server) inView(a arg.List) lua.Value {
	player, joined := s.World.Players().Get(a.At(0).Player())
	ids := s.World.Vehicles().InView(player.ID)
	return ifKnown(idList(ids), joined)
}
