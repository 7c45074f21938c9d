package assemblies_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/damage"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/motorpooltest"
	"github.com/motorpool/motorpool/occupancy"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/tests/internal/rig"
	"github.com/motorpool/motorpool/vehicles"
)

var scrambleSeeds = flag.Uint64("assemblies.seeds", 10, "how many runs of random changes to check with clients")

// scramble makes random changes, most of which may be refused, to assemblies that have physics and clients.
type scramble struct {
	yard
	dice *rand.Rand
	ids  []core.VehicleID
}

func (m *scramble) pick() core.VehicleID { return m.ids[m.dice.IntN(len(m.ids))] }

func (m *scramble) spot() geom.Vec { return geom.V(60*m.dice.Float64(), 0, 60*m.dice.Float64()) }

func (m *scramble) create() {
	d := m.ReadyMade([]string{"car", "trailer", "truck"}[m.dice.IntN(3)], vehicles.Mode(m.dice.IntN(2)), m.spot())
	d.Settings = vehicles.Settings{FreeToHitch: true}
	if m.dice.IntN(4) == 0 {
		d.Physics, d.Mode = nil, vehicles.ModeClient
	}
	m.ids = append(m.ids, m.Create(d))
}

func (m *scramble) act() error {
	id, c := m.pick(), m.Clients()[m.dice.IntN(len(m.Clients()))]
	switch m.dice.IntN(16) {
	case 0:
		m.create()
		return m.Cars.Remove(id)
	case 1:
		return m.Cars.Detach(id)
	case 2:
		return m.Cars.Teleport(id, vehicles.Destination{Position: m.spot().Add(geom.V(600*float64(m.dice.IntN(2)), 4, 0))})
	case 3:
		return m.Cars.SetBucket(id, core.Bucket(m.dice.IntN(4)/3))
	case 4:
		return m.Cars.SetMode(id, vehicles.Mode(m.dice.IntN(2)))
	case 5, 6:
		return m.Cars.Seat(id, c.ID, occupancy.Seat(m.dice.IntN(2)))
	case 7:
		return m.Cars.SetVisibility(id, c.ID, vehicles.Visibility(m.dice.IntN(3)))
	case 8:
		return m.Cars.Harm(id, damage.Harm{Health: 0.5})
	case 9:
		return c.Hitch(id)
	case 10:
		return c.Unhitch(id)
	case 11:
		return m.Cars.Attach(id, fastenedAt(m.pick(), geom.V(0, 3, 0)))
	default:
		return m.Cars.Attach(id, vehicles.Attachment{Parent: m.pick(), Kind: physics.JointKind(3 * m.dice.IntN(2)), Length: 3, BreakForce: 1e5})
	}
}

// play has a client creep along in whatever it holds the lease of.
func (m *scramble) play(c *motorpooltest.Client) {
	place, _ := c.Place()
	if v, _ := c.Vehicle(place.Vehicle); v.Local {
		next := rig.Moving(v.Position.Add(rig.North(0.05)), rig.North(3))
		next.Rotation = v.Rotation
		m.OK(c.Drive(v.ID, next))
	}
}

func TestClientsAgreeOnAssembliesAfterRandomChanges(t *testing.T) {
	for seed := range *scrambleSeeds {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			m := &scramble{yard: yard{rig.WithPhysics(t, rig.Tarmac, rig.RoughLink)}, dice: rand.New(rand.NewPCG(seed, 0))}
			for range 8 {
				m.create()
			}
			for player := range core.PlayerID(3) {
				c := m.Client(player+1, m.spot())
				c.OnFrame = func() { m.play(c) }
			}
			for range 120 {
				_ = m.act()
				m.Run(time.Duration(m.dice.IntN(3)) * 50 * time.Millisecond)
			}
			for v := range m.Cars.All() {
				m.OK(m.Cars.SetMode(v.ID, vehicles.ModeHost))
				if err := m.Cars.Supply(v.ID, rig.Standing(v.Position)); err != nil {
					m.Refused(err, core.ErrAttached)
				}
			}
			m.Settle()
			for _, c := range m.Clients() {
				for v := range c.Vehicles() {
					m.isWhole(m.Cars.Assembly(v.ID)...)
					m.Equal("an assembly in view", slices.Sorted(slices.Values(m.Cars.Assembly(v.ID))), slices.Sorted(slices.Values(c.Assembly(v.ID))))
				}
			}
		})
	}
}
