package motorpool_test

import (
	"testing"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/motorpooltest"
	"github.com/motorpool/motorpool/replica"
	"github.com/motorpool/motorpool/stats"
	"github.com/motorpool/motorpool/wire"
)

func hitFeedback(events []core.Event) (feedback []core.Event) {
	for _, event := range events {
		switch event.(type) {
		case replica.Damaged, replica.HitConfirmed, replica.PlayerDamaged:
			feedback = append(feedback, event)
		}
	}
	return feedback
}

func TestEachCreditedHitOfATickGivesItsFeedbackOnce(t *testing.T) {
	r := plainRig(t)
	victim, sniper, witness, stranger := r.client(1, east(0)), r.client(2, east(5000)), r.client(3, east(10)), r.client(4, east(5000))
	r.ok(r.World.Players().SetBucket(2, 7))
	r.quiet()
	r.ok(r.hurt(1, stats.Hit{Amount: 30, Attacker: 2, BodyPart: "leg", Direction: east(-1)}))
	r.ok(r.hurt(1, stats.Hit{Amount: 0, Attacker: 2}))
	r.refused(r.hurt(1, stats.Hit{Amount: 5, Attacker: 2, Life: 9}), core.ErrStaleLife)
	r.ok(r.hurt(1, stats.Hit{Amount: 80, Attacker: 2, BodyPart: stats.Head, Direction: east(1)}))
	r.settle()

	first := replica.PlayerDamaged{Victim: 1, Attacker: 2, Amount: 30, BodyPart: "leg", Health: 70, MaxHealth: 100}
	second := replica.PlayerDamaged{Victim: 1, Attacker: 2, Amount: 80, BodyPart: stats.Head, MaxHealth: 100}
	r.equal("the victim's", []core.Event{
		replica.Damaged{Attacker: 2, Amount: 30, Direction: east(-1), BodyPart: "leg", Health: 70, MaxHealth: 100}, first,
		replica.Damaged{Attacker: 2, Amount: 80, Direction: east(1), BodyPart: stats.Head, MaxHealth: 100}, second,
	}, hitFeedback(victim.Events()))
	r.equal("the attacker's", []core.Event{
		replica.HitConfirmed{Victim: 1, Amount: 30, BodyPart: "leg"},
		replica.HitConfirmed{Victim: 1, Amount: 80, BodyPart: stats.Head, Lethal: true},
	}, hitFeedback(sniper.Events()))
	r.equal("the witness's", []core.Event{first, second}, hitFeedback(witness.Events()))
	r.equal("a stranger's events", 0, len(stranger.Events()))
}

func TestTwoLethalHitsInOneTickAreOneDeath(t *testing.T) {
	r := plainRig(t)
	victim, quick, slow := r.client(1, east(0)), r.client(2, east(1)), r.client(3, east(2))
	r.quiet()
	r.ok(r.hurt(1, stats.Hit{Amount: 100, Attacker: 2, Kind: stats.Melee}))
	r.refused(r.hurt(1, stats.Hit{Amount: 100, Attacker: 3}), core.ErrDead)
	r.settle()
	r.equal("deaths", []stats.Died{{Player: 1, Death: stats.Death{Killer: 2, Cause: "melee"}}}, motorpooltest.Only[stats.Died](r.drain()))
	r.equal("the victim's phases", []stats.Phase{stats.Dead}, phasesSeen(victim.Events()))
	r.equal("the killer's", []replica.HitConfirmed{{Victim: 1, Amount: 100, Lethal: true}}, motorpooltest.Only[replica.HitConfirmed](quick.Events()))
	r.equal("the other's", 0, len(motorpooltest.Only[replica.HitConfirmed](slow.Events())))
}

func TestWitnessesSeeAKillThoughTheVictimRespawnsOutOfSightAtOnce(t *testing.T) {
	for name, at := range map[string]stats.Placement{"far away": {Position: east(5000)}, "in another bucket": {Bucket: 1}} {
		t.Run(name, func(t *testing.T) {
			r := plainRig(t)
			victim, witness, departed := r.client(1, east(0)), r.client(2, east(1)), r.client(3, east(2))
			r.quiet()
			r.ok(r.World.Players().SetBucket(3, 2))
			r.ok(r.hurt(1, stats.Hit{Amount: 100}))
			r.ok(r.World.Stats().Respawn(1, at, stats.Revival{}))
			r.settle()
			seen, missed := witness.Events(), departed.Events()
			r.equal("the witness's hits", []core.Event{replica.PlayerDamaged{Victim: 1, Amount: 100, MaxHealth: 100}}, hitFeedback(seen))
			r.equal("the witness's phases", []stats.Phase{stats.Dead}, phasesSeen(seen))
			r.equal("news in another bucket", 0, len(hitFeedback(missed))+len(phasesSeen(missed)))
			r.equal("the victim's phases", []stats.Phase{stats.Dead, stats.RespawnPending}, phasesSeen(victim.Events()))
		})
	}
}

func TestWitnessesSeeAKillThoughTheHostTakesTheBodyAwayAtOnce(t *testing.T) {
	for name, move := range map[string]func(*rig) error{
		"teleport": func(r *rig) error { return r.World.Players().Teleport(1, motorpool.Spawn{Position: east(5000)}) },
		"bucket":   func(r *rig) error { return r.World.Players().SetBucket(1, 1) },
		"kick":     func(r *rig) error { return r.Leave(1) },
	} {
		r := plainRig(t)
		_, witness := r.client(1, east(0)), r.client(2, east(1))
		r.quiet()
		r.ok(r.World.Stats().Kill(1, stats.Death{}))
		r.ok(move(r))
		r.settle()
		r.equal("the phases before a "+name, []stats.Phase{stats.Dead}, phasesSeen(witness.Events()))
	}
}

func TestSomebodyLeavingLeaksNoHitAcrossBuckets(t *testing.T) {
	r := plainRig(t)
	_, other, _ := r.client(1, east(0)), r.client(2, east(1)), r.client(3, east(2))
	r.quiet()
	r.ok(r.World.Players().SetBucket(1, 1))
	r.ok(r.hurt(1, stats.Hit{Amount: 10}))
	r.ok(r.Leave(3))
	r.settle()
	r.equal("feedback", 0, len(hitFeedback(other.Events())))
}

func TestFeedbackDoesNotReachALaterConnection(t *testing.T) {
	r := plainRig(t)
	victim, _ := r.client(1, east(0)), r.client(2, east(1))
	r.ok(r.hurt(1, stats.Hit{Amount: 10, Attacker: 2}))
	r.ok(r.Leave(2))
	again := r.client(2, east(1))
	r.settle()
	r.equal("the victim's", 2, len(hitFeedback(victim.Events())))
	r.equal("the new connection's", 0, len(hitFeedback(again.Events())))
}

func TestFeedbackDoesNotPileUpForAClientThatNeverSaysHello(t *testing.T) {
	r := plainRig(t)
	r.ok(r.World.Join(1, motorpool.Spawn{}))
	for range 50 {
		r.ok(r.hurt(1, stats.Hit{Amount: 1, Attacker: 1}))
		r.tick(tickTime)
	}
	r.ok(r.say(1, &wire.Hello{Version: wire.Version}))
	sent := r.tick(tickTime)[1]
	r.equal("feedback", 0, len(sentOf[*wire.Hit](sent))+len(sentOf[*wire.HitConfirmed](sent)))
	r.equal("health at stream-in", 50*stats.Point, sentOf[*wire.PlayerCreate](sent)[0].State.Health.Value)
}

func TestOnlyTheVictimIsToldTheDirectionOfAHit(t *testing.T) {
	r := plainRig(t)
	r.ok(r.World.JoinDirect(1, motorpool.Spawn{}))
	r.ok(r.World.JoinDirect(2, motorpool.Spawn{}))
	r.quiet()
	r.ok(r.hurt(1, stats.Hit{Amount: 10, Direction: east(1)}))
	r.quiet()
	told := map[core.PlayerID][]float64{}
	for _, update := range r.Updates() {
		if hit, ok := update.Message.(*wire.Hit); ok {
			told[update.To] = append(told[update.To], hit.Direction.X)
		}
	}
	r.equal("directions", map[core.PlayerID][]float64{1: {1}, 2: {0}}, told)
}
