package node

import (
	"fmt"

	"github.com/motorpool/motorpool/core"
)

// candidates claims the regions that the plan gives to this node.
type candidates struct {
	*base
	members  *members
	holdings *holdings
	byRegion []*candidate // nil where there is none
	plan     []ID
	nextPlan core.Time
}

// candidate follows a region's log until it may claim it.
type candidate struct {
	region  regionIndex
	history history
	log     appender

	reading    bool
	nextRead   core.Time
	stillSince core.Time // from when every read has found the same last entry
	readAt     core.Time // when the last read that succeeded began
	askedUntil core.Time // having asked for the region, it stays a candidate whatever the plan
	wasRunning bool
}

func (cs *candidates) poll() {
	if cs.now() >= cs.nextPlan {
		cs.plan = cs.members.plan()
		cs.nextPlan = cs.now().Add(retryInterval)
		cs.askForHandOvers()
	}
	for i, c := range cs.byRegion {
		r := regionIndex(i)
		wanted := cs.plan[r] == cs.self || c != nil && cs.now() < c.askedUntil
		switch {
		case c != nil && c.log.isBusy():
			c.log.poll()
		case !wanted || !cs.mayClaim() || cs.holdings.byRegion[r] != nil:
			cs.byRegion[r] = nil
		case c == nil:
			c = &candidate{region: r, history: newHistory(), log: appender{base: cs.base, log: r.log()}}
			cs.byRegion[r] = c
			cs.read(c)
		default:
			cs.follow(c)
		}
	}
}

// askForHandOvers needs a new plan, as an older one may be from when an owner was frozen.
func (cs *candidates) askForHandOvers() {
	for _, c := range cs.byRegion {
		if c == nil || c.history.isFree() || cs.plan[c.region] != cs.self || !cs.mayClaim() {
			continue
		}
		if owner := cs.members.runner(c.region); owner != 0 {
			c.askedUntil = cs.now().Add(cs.timing.hold)
			cs.mail.send(owner, &handOver{claim{c.region, c.history.term}})
		}
	}
}

func (cs *candidates) mayClaim() bool {
	return cs.members.own.Status == statusActive && cs.members.hasListened() && !cs.holdings.hasLapsed()
}

// follow reads again in a while, or at once when the owner has let go.
func (cs *candidates) follow(c *candidate) {
	if c.reading {
		return
	}
	running := cs.members.runner(c.region) != 0
	if cs.now() >= c.nextRead || c.wasRunning && !running {
		cs.read(c)
	}
	c.wasRunning = running
}

func (cs *candidates) read(c *candidate) {
	began := cs.now()
	c.reading = true
	cs.transport.Read(c.log.log, c.history.sequence, func(entries []Entry, err error) {
		c.reading = false
		c.nextRead = cs.now().Add(retryInterval)
		if cs.byRegion[c.region] != c {
			return
		}
		for _, entry := range entries {
			if err := c.history.add(entry); err != nil {
				cs.fail(fmt.Errorf("entry %d of the log %q: %w", entry.Sequence, c.log.log, err))
				return
			}
		}
		// While the logs were out of reach, the owner could not renew either. It gets its chance.
		if len(entries) > 0 || err != nil || cs.now().Sub(c.readAt) > cs.timing.hold {
			c.stillSince = cs.now()
		}
		if err == nil {
			c.readAt = began
			cs.decide(c)
		}
	})
}

func (cs *candidates) decide(c *candidate) {
	if cs.mayClaim() && (c.history.isFree() || cs.now().Sub(c.stillSince) >= cs.timing.lapse) {
		c.log.last = c.history.sequence
		cs.claim(c)
	}
}

func (cs *candidates) claim(c *candidate) {
	// The last owner's clock may have been ahead, as before a restart of the whole cluster.
	if c.history.isFree() {
		cs.clock.advanceTo(c.history.last.Time)
	} else {
		cs.clock.advanceTo(c.history.last.Time.Add(cs.timing.hold))
	}
	c.log.append(&record{Kind: recordClaim}, func(stored bool) {
		if stored && cs.mayClaim() && cs.now().Sub(c.log.startedAt) > cs.timing.hold*3/4 { // too late to act on
			cs.claim(c)
			return
		}
		cs.byRegion[c.region] = nil
		if stored && !cs.holdings.hasLapsed() && cs.now().Sub(c.log.startedAt) < cs.timing.hold {
			cs.holdings.open(c)
		}
	})
}

// isClaiming reports whether a claim is on its way.
func (cs *candidates) isClaiming() bool {
	for _, c := range cs.byRegion {
		if c != nil && c.log.isBusy() {
			return true
		}
	}
	return false
}
