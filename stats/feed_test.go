package stats_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/stats"
)

func changes(r *rig) (all []stats.Change) {
	for change, more := r.NextChange(); more; change, more = r.NextChange() {
		all = append(all, change)
	}
	return all
}

func TestTheFeedNamesEachChangedPlayerOnce(t *testing.T) {
	r := newRig(t, stats.Config{Feed: true})
	equal(t, "newcomers", len(changes(r)), 3)
	r.ok(r.SetFlags(ben, stats.Frozen, true), r.spend(ana, 40), r.spend(ana, 40), r.spend(cat, 1), r.Remove(cat))
	equal(t, "changes", changes(r), []stats.Change{{Player: ben, Life: true}, {Player: ana, State: true}})
	r.run(10*time.Second, 50*ms)
	equal(t, "stamina", r.stats(ana).Stamina.Value, 100)
	equal(t, "changes from regeneration", changes(r), nil)
}

func TestTheFeedKeepsHitsInOrderUpToItsLimit(t *testing.T) {
	r := newRig(t, stats.Config{Feed: true, MaxFeedHits: 3})
	r.ok(r.hit(ana, stats.Hit{Amount: 1}), r.hit(ben, stats.Hit{Amount: 2}), r.hit(ana, stats.Hit{Amount: 3}))
	r.refused(r.hit(ana, stats.Hit{Amount: 4}), core.ErrLimit)
	var hits []stats.Damaged
	for hit, more := r.NextHit(); more; hit, more = r.NextHit() {
		hits = append(hits, hit)
	}
	equal(t, "hits", hits, only[stats.Damaged](r.drain()))
	equal(t, "count", len(hits), 3)
}

func TestTheFeedIsOffByDefault(t *testing.T) {
	r := newRig(t, stats.Config{})
	r.ok(r.hit(ana, stats.Hit{Amount: 1}))
	equal(t, "anything waiting", second(r.NextChange()) || second(r.NextHit()), false)
}

func TestOnlyEventsAllocate(t *testing.T) {
	r := newRig(t, stats.Config{Feed: true})
	r.ok(r.SetRegenRate(ana, stats.Stamina, 0.01), r.spend(ana, 50))
	quiet := testing.AllocsPerRun(200, func() { r.tick(ms) })
	equal(t, "allocations of a tick between events", quiet, 0)

	hit := testing.AllocsPerRun(200, func() {
		r.ok(r.hit(ben, stats.Hit{Amount: 0.1}))
		r.NextChange()
		r.NextHit()
		discardEvents(r)
	})
	equal(t, "allocations of a hit with its two events, and of draining the feed", hit, 2)
}

type embedder struct {
	rig   *rig
	calls []string
}

func (e *embedder) PlayerDied(id core.PlayerID) {
	e.calls = append(e.calls, fmt.Sprint(id, " is ", e.rig.life(id).Phase, " with ", e.rig.stats(id).Health.Value))
}

func (e *embedder) PlayerRespawning(id core.PlayerID, at stats.Placement) {
	e.calls = append(e.calls, fmt.Sprint(id, " is ", e.rig.life(id).Phase, " in ", at.Bucket))
}

func TestTheEmbedderHearsOfEachDeathAndRespawnOnceItIsComplete(t *testing.T) {
	e := new(embedder)
	r := newRig(t, stats.Config{Embedder: e})
	e.rig = r
	r.ok(r.land(ana, 30), r.Set(ben, stats.Health, 0), r.Revive(ben, stats.Revival{}), r.Respawn(cat, stats.Placement{Bucket: 4}, stats.Revival{}))
	equal(t, "calls", e.calls, []string{"1 is dead with 0", "2 is dead with 0", "3 is respawnpending in 4"})
}
