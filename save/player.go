package save

import (
	"cmp"
	"encoding/json"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/props"
	"github.com/motorpool/motorpool/stats"
)

// Player is what outlasts one player's connection.
type Player struct {
	Stats core.Option[stats.Saved] // left out by a world that keeps none
	Props props.Bag
}

type playerV1 struct {
	Stats *statsV1 `json:"stats,omitempty"`
	Props []propV1 `json:"props,omitempty"`
}

type statsV1 struct {
	Health  poolV1  `json:"health"`
	Stamina poolV1  `json:"stamina"`
	Armour  float64 `json:"armour"`
	GodMode bool    `json:"godMode"`
}

type poolV1 struct {
	Value        *float64 `json:"value"` // required, as no health would kill
	Max          float64  `json:"max"`
	RegenEnabled bool     `json:"regenEnabled"`
	RegenRate    float64  `json:"regenRate"`
	RegenDelay   duration `json:"regenDelay,omitempty"`
}

// EncodePlayer returns a save of one player.
func EncodePlayer(player Player) ([]byte, error) {
	if err := player.validate(); err != nil {
		return nil, err
	}
	p := playerV1{Props: propsOf(player.Props)}
	if s, given := player.Stats.Get(); given {
		p.Stats = &statsV1{poolOf(s.Health), poolOf(s.Stamina), s.Armour, s.GodMode}
	}
	payload, err := json.Marshal(p)
	if err != nil {
		return nil, err
	}
	return seal(playerKind, payload)
}

// DecodePlayer reads what [EncodePlayer] wrote.
func DecodePlayer(data []byte) (Player, error) {
	var p playerV1
	r := reader{err: unseal(playerKind, data, &p, everyLevel)}
	player := Player{Props: r.props(p.Props)}
	if s := p.Stats; s != nil {
		player.Stats = core.Some(stats.Saved{
			Health: r.pool("health", s.Health), Stamina: r.pool("stamina", s.Stamina), Armour: s.Armour, GodMode: s.GodMode,
		})
	}
	if err := cmp.Or(r.err, player.validate()); err != nil {
		return Player{}, err
	}
	return player, nil
}

func (p Player) validate() error {
	err := props.Widest().Check(p.Props)
	if s, given := p.Stats.Get(); given {
		return cmp.Or(s.Validate(), err)
	}
	return err
}

func poolOf(p stats.SavedPool) poolV1 {
	return poolV1{&p.Value, p.Max, p.RegenEnabled, p.RegenRate, durationOf(p.RegenDelay)}
}

func (r *reader) pool(name string, p poolV1) stats.SavedPool {
	if p.Value == nil {
		r.fail(core.ErrInvalid.Because("%s.value is missing", name))
		return stats.SavedPool{}
	}
	return stats.SavedPool{
		Value: *p.Value, Max: p.Max, RegenEnabled: p.RegenEnabled, RegenRate: p.RegenRate,
		RegenDelay: r.duration(name+".regenDelay", p.RegenDelay),
	}
}
