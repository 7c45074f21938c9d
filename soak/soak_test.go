package main

import (
	"io"
	"math"
	"strings"
	"testing"
	"time"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/damage"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/wire"
)

func topicsOf[Subject any](group string, acts []act[Subject]) (topics []topic) {
	for _, a := range acts {
		topics = append(topics, topic{group, a.name})
	}
	return topics
}

func TestEveryPromiseHoldsUnderEveryFault(t *testing.T) {
	total := newTally()
	for seed := range uint64(40) {
		r := newRun(seed, total)
		if err := r.play(r.episode); err != nil {
			t.Errorf("%v\nreplay: go run ./soak -seed %d", err, seed)
		}
	}
	for _, topics := range [][]topic{
		topicsOf("fault", faults), topicsOf("lie", lies), topicsOf("owner", vehicleActs), topicsOf("host", hostActs), topicsOf("player", playerActs),
		{{"fault", "crash and load"}, {"join", "direct"}, {"join", "wire"}, {"ride", "refereed"}, {"ride", "supplied"}, {"epoch", "timeout"}, {"drawing", "frame checked"}},
		{{"join", "unconnected"}, {"drawing", "hitch checked"}, {"assembly", "hitched by its driver"}, {"ride", "steered in host mode"}},
		{{"detached", "broken"}, {"detached", "request"}, {"detached", "seat_change"}, {"detached", "destroyed"}, {"detached", "removed"}},
		{{"carried", "holder"}, {"carried", "client"}, {"carried", "server"}, {"carried", "host"}, {"carried", "person"}},
		{{"impact", "two vehicles"}, {"impact", "a person is hurt"}, {"shot", "hit a person"}, {"shot", "hit a vehicle"}},
	} {
		for _, topic := range topics {
			if total.counts[topic] == 0 {
				t.Errorf("%v never came up", topic)
			}
		}
	}
}

func TestASeedReplaysTheSameBytes(t *testing.T) {
	var digests []uint32
	for _, seed := range []uint64{7, 7, 8} {
		r := newRun(seed, newTally())
		if err := r.play(r.episode); err != nil {
			t.Fatal(err)
		}
		digests = append(digests, r.digest)
	}
	if digests[0] != digests[1] || digests[0] == digests[2] {
		t.Errorf("seeds 7, 7 and 8 sent %x", digests)
	}
}

func TestABrokenPromiseIsReportedWithItsSeed(t *testing.T) {
	for want, sabotage := range map[string]func(*run){
		"mended by itself": func(r *run) {
			r.must(r.cars.Harm(r.fleet[0].ID, damage.Harm{Glass: 1}))
			r.rest(time.Second)
			r.must(r.cars.Repair(r.fleet[0].ID, damage.ScopeFull))
		},
		"was blamed": func(r *run) { _ = r.world.As(r.players[0].id).Walk(wire.Walk{Position: geom.V(1e9, 0, 0)}) },
		"was sent a secret": func(r *run) {
			for _, p := range r.players {
				if p.client != nil {
					r.must(r.world.Send(p.id, core.Reliable, []byte(secret)))
				}
			}
		},
		"told of the hidden player": func(r *run) {
			for _, p := range r.players {
				r.secrets.hide(p.id, nil) // but not in the world
			}
		},
		"after healing": func(r *run) { r.players[0].sent[toClient]++ },
	} {
		r := newRun(3, newTally())
		err := r.play(func() {
			r.calm = true
			r.populate()
			r.step()
			sabotage(r)
			r.heal()
		})
		if err == nil || !strings.Contains(err.Error(), want) || !strings.HasPrefix(err.Error(), "seed 3 ") {
			t.Errorf("want a report that says %q, got %v", want, err)
		}
	}
}

func TestUnevenDrawingIsReported(t *testing.T) {
	r := newRun(4, newTally())
	err := r.play(func() {
		r.populate()
		for _, p := range r.players {
			p.gameClock.SetDrift(-0.3) // which nothing is meant to follow
			p.troubled, p.liar = math.MaxInt64, true
		}
		r.cruiseThroughFaults()
	})
	if err == nil || !strings.Contains(err.Error(), "draws vehicle") {
		t.Errorf("got %v", err)
	}
}

// hoarder stands for a leak: it keeps a megabyte for every line of progress.
type hoarder [][]byte

func (h *hoarder) Write(line []byte) (int, error) {
	*h = append(*h, make([]byte, 1<<20))
	return len(line), nil
}

func TestAMarathonFailsOnlyIfMemoryGrows(t *testing.T) {
	for out, grows := range map[io.Writer]bool{io.Discard: false, new(hoarder): true} {
		r := newRun(1, newTally())
		err := r.play(func() { r.marathon(7, 15*time.Second, out) })
		if (err != nil) != grows || grows && !strings.Contains(err.Error(), "heap grew") {
			t.Errorf("with a leak %v: %v", grows, err)
		}
	}
}

func TestTheCommandEndsWithOneLineOfSummary(t *testing.T) {
	var out strings.Builder
	passed := soak(options{seed: 11, seeds: 2}, &out)
	if line := out.String(); !passed || !strings.HasPrefix(line, "soak: 2 seeds from 11, ") || !strings.HasSuffix(line, " 0 failed\n") {
		t.Errorf("passed is %v, and the output %q", passed, line)
	}
}
