package authority_test

import (
	"maps"
	"math"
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

	now, expires        int
	spare               float64 // ms by which the sender's clock has run less than the server's
	holder              core.PlayerID
	former              map[core.PlayerID]int // when the lease of each would have run out
	outageEnds          int
	stride              int // that the next step may be longer
	epoch               authority.Epoch
	x, allowance, since int
	ticks               []int // accepted in this epoch
	origin              core.Tick
}

const modelSlack, modelBank = 10, 5000

func ms(n int) core.Time { return core.Time(time.Duration(n) * time.Millisecond) }

func road(x int) geom.Vec { return geom.V(float64(x)/10, 0, 0) }

func (m *model) wait(t *rapid.T) {
	passed := rapid.SampledFrom([]int{33, 100, 1, 700, 6000}).Draw(t, "ms")
	m.now, m.allowance = m.now+passed, min(m.allowance+passed, modelBank)
}

func (m *model) nextEpoch(holder core.PlayerID) {
	if m.holder != 0 {
		m.former[m.holder] = m.expires
		maps.DeleteFunc(m.former, func(_ core.PlayerID, expires int) bool { return m.expires-expires > 60_000 })
	}
	m.holder, m.epoch, m.ticks, m.stride = holder, m.epoch+1, nil, 0
}

func (m *model) grant(t *rapid.T) {
	player := core.PlayerID(rapid.IntRange(1, 2).Draw(t, "player"))
	if player == m.holder {
		m.since = min(m.since, m.now-1000)
	}
	m.nextEpoch(player)
	m.expires, m.spare = m.now+6000, float64(m.since-m.now)
	m.lease.Grant(m.holder, ms(m.now))
}

func (m *model) teleport(t *rapid.T) {
	x := rapid.IntRange(-9999, 9999).Draw(t, "x")
	if way := max(x-m.x, m.x-x); way == m.allowance {
		t.Skip("rounding decides a tie")
	} else if way < m.allowance {
		m.allowance -= way
	}
	m.x, m.since, m.allowance = x, m.now, min(m.allowance, modelSlack)
	m.nextEpoch(0)
	m.spare = 0
	m.lease.Place(road(m.x), ms(m.now))
	m.lease.End()
}

// recent reports whether a player's lease ended within a minute of the last that did.
func (m *model) recent(player core.PlayerID) bool {
	_, held := m.former[player]
	return held
}

// spareNow is the time that the sender's clock may still run.
func (m *model) spareNow() float64 { return min(m.spare+1.01*float64(m.now-m.since), modelBank) }

// usualStep is the longest step to a sample with this tick, if the clock has hidden no frame.
func (m *model) usualStep(tick int) float64 {
	return max(min(float64(m.gapTo(tick)), m.spareNow()+250), float64(m.now-m.since)) + modelSlack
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
	gap, waited := m.gapTo(tick), m.now-m.since
	if len(m.ticks) > 0 && gap <= 0 {
		if gap < 0 && waited >= 1000 {
			t.Skip("it may count as a clock that was set back")
		}
		return core.ErrStaleTick
	}
	bound := m.usualStep(tick) + float64(m.stride)
	if math.Abs(float64(step)-bound) < 0.01 || math.Abs(float64(step)-m.usualStep(tick)) < 0.01 || step == m.allowance || step == gap+modelSlack {
		t.Skip("rounding decides a tie")
	}
	switch {
	case float64(step) > bound && step < gap+modelSlack && m.now < m.outageEnds:
		return core.ErrStaleEpoch
	case float64(step) > bound && step < gap+modelSlack:
		return core.ErrClockAhead
	case float64(step) > bound:
		return core.ErrImplausible
	case waited > modelBank-250:
		m.outageEnds = m.now + 2000
	}
	switch {
	case step < m.allowance:
		return ""
	case m.now < m.outageEnds:
		return core.ErrStaleEpoch
	}
	return core.ErrImplausible
}

// gapTo returns the time from the last accepted tick, or 0 for an epoch's first.
func (m *model) gapTo(tick int) int {
	if len(m.ticks) == 0 {
		return 0
	}
	return tick - m.ticks[len(m.ticks)-1]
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
		if m.stride = 0; float64(step) <= m.usualStep(tick) {
			m.stride = min(step, 100)
		}
		if gap, spare := float64(m.gapTo(tick)), m.spareNow(); gap <= spare+250 {
			m.spare = max(spare-gap, 0)
		}
		m.x, m.allowance, m.since, m.expires, m.ticks = m.x+step, m.allowance-step, m.now, m.now+2000, append(m.ticks, tick)
	case core.ErrImplausible:
		m.nextEpoch(0)
	case core.ErrStaleEpoch:
		if player == m.holder && epoch == m.epoch { // after an outage
			m.nextEpoch(0)
		}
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
		m := &model{lease: authority.NewLease(authority.Limits{Speed: 100}, road(0), 0), allowance: modelSlack, former: map[core.PlayerID]int{}}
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
