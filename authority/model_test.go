package authority_test

import (
	"math"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
)

// model is a lease on a straight road, in whole milliseconds and decimetres.
// At its limit of 100 m/s, one of the first buys one of the second.
type model struct {
	lease authority.Lease

	now, expires, granted int
	holder                core.PlayerID
	former                []core.PlayerID
	epoch                 authority.Epoch
	x, allowance, since   int
	ticks                 []int // accepted in this epoch
	origin                core.Tick
}

const modelSlack, modelBank = 10, 5000

func ms(n int) core.Time { return core.Time(time.Duration(n) * time.Millisecond) }

func road(x int) geom.Vec { return geom.V(float64(x)/10, 0, 0) }

func (m *model) wait(t *rapid.T) {
	passed := rapid.SampledFrom([]int{33, 100, 1, 700, 6000}).Draw(t, "ms")
	m.now, m.allowance = m.now+passed, min(m.allowance+passed, modelBank)
}

func (m *model) nextEpoch(holder core.PlayerID) {
	m.former = slices.Compact(append(m.former, m.holder))
	m.holder, m.epoch, m.ticks = holder, m.epoch+1, nil
}

func (m *model) grant(t *rapid.T) {
	m.nextEpoch(core.PlayerID(rapid.IntRange(1, 2).Draw(t, "player")))
	m.expires, m.granted = m.now+2000, m.now
	m.lease.Grant(m.holder, ms(m.now))
}

func (m *model) teleport(t *rapid.T) {
	m.x, m.since, m.allowance = rapid.IntRange(-9999, 9999).Draw(t, "x"), m.now, min(m.allowance, modelSlack)
	m.nextEpoch(0)
	m.lease.Place(road(m.x), ms(m.now))
	m.lease.End()
}

// recent reports whether a player is one of the last four holders.
func (m *model) recent(player core.PlayerID) bool {
	holders := slices.Compact(slices.DeleteFunc(slices.Clone(m.former), func(p core.PlayerID) bool { return p == 0 }))
	return slices.Contains(holders[max(0, len(holders)-4):], player)
}

func (m *model) judge(t *rapid.T, player core.PlayerID, epoch authority.Epoch, tick, step int) core.Code {
	switch {
	case epoch < m.epoch && (player == m.holder || m.recent(player)):
		return core.ErrStaleEpoch
	case player != m.holder:
		return core.ErrNotHolder
	case epoch > m.epoch:
		return core.ErrOutOfRange
	}
	gap := m.now - m.since
	if len(m.ticks) > 0 {
		if gap = tick - m.ticks[len(m.ticks)-1]; gap <= 0 {
			return core.ErrStaleTick
		}
		if open := m.now - m.granted; 100*(tick-m.ticks[0]-250) > 101*open {
			return core.ErrClockAhead
		}
	}
	bound := min(gap+modelSlack, m.allowance)
	if step == bound {
		t.Skip("rounding decides a tie")
	}
	if step > bound {
		return core.ErrImplausible
	}
	return ""
}

func (m *model) send(t *rapid.T) {
	player := rapid.SampledFrom([]core.PlayerID{max(m.holder, 1), max(m.holder, 1), max(m.holder, 1), 2, 3}).Draw(t, "sender")
	epoch := rapid.SampledFrom([]authority.Epoch{m.epoch, m.epoch, m.epoch, m.epoch, max(m.epoch, 1) - 1, m.epoch + 1}).Draw(t, "epoch")
	tick := m.now + rapid.SampledFrom([]int{0, 0, 40, -50, 1000}).Draw(t, "skew")
	step := rapid.SampledFrom([]int{0, 7, 30, 95, 600, 4000, 5500}).Draw(t, "step")
	want := m.judge(t, player, epoch, tick, step)
	sample := sampleAt(epoch, m.origin+core.Tick(tick), road(m.x+step))
	date, err := m.lease.Accept(player, sample, ms(m.now))
	wantCode(t, err, want)
	switch want {
	case "":
		if date > ms(m.now) || date < ms(m.now-1000) {
			t.Fatalf("a sample that came at %v is dated %v", ms(m.now), date)
		}
		m.x, m.allowance, m.since, m.expires, m.ticks = m.x+step, m.allowance-step, m.now, m.now+2000, append(m.ticks, tick)
	case core.ErrImplausible:
		m.nextEpoch(0)
	default:
	}
}

func (m *model) check(t *rapid.T) {
	if l := &m.lease; l.Holder() != m.holder || l.Epoch() != m.epoch || l.Expires() != ms(m.expires) {
		t.Fatalf("holder, epoch and expiry are %v, %v, %v, want %v, %v, %v", l.Holder(), l.Epoch(), l.Expires(), m.holder, m.epoch, ms(m.expires))
	}
}

func TestTheLeaseAgreesWithAModelOnAStraightRoad(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m := &model{lease: authority.NewLease(authority.Limits{Speed: 100}, road(0), 0), allowance: modelSlack}
		m.origin = rapid.SampledFrom([]core.Tick{0, math.MaxInt32 - 500, math.MaxUint32 - 500}).Draw(t, "the sender's clock")
		m.grant(t)
		drive := func(t *rapid.T) {
			for range 4 {
				m.wait(t)
				m.send(t)
			}
		}
		t.Repeat(map[string]func(*rapid.T){"": m.check, "grant": m.grant, "teleport": m.teleport, "send": m.send, "drive": drive})
	})
}
