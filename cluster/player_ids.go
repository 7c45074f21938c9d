package cluster

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"time"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/node"
)

const (
	// Subjects' ids are in the same range as on a lone server, and anonymous ones below it.
	firstSubjectID = 1 << 32
	subjectIDs     = 1<<46 - firstSubjectID
	// anonymousBlock is how many anonymous ids a node takes at once.
	anonymousBlock = 256
	anonymousLog   = "anonymous"

	lookUpTimeout = 10 * time.Second // which lasts over one of JetStream's elections
	lookUpPause   = 100 * time.Millisecond
)

// playerIDs is the service from which a hub takes ids that hold in the whole cluster.
// Each comes from the sequence of an entry in JetStream. It belongs to the world's goroutine.
type playerIDs struct {
	transport *transport
	issuing   bool // the node takes players

	asked         map[string]bool   // by log
	answers       map[string]answer // by log, until the tick ends
	nextAnonymous core.PlayerID
	anonymousLeft int
}

type answer struct {
	sequence node.Sequence
	err      error
}

func newPlayerIDs(t *transport) *playerIDs {
	return &playerIDs{transport: t, asked: map[string]bool{}, answers: map[string]answer{}}
}

// idService is what a hub asks for a subject's id.
type idService interface {
	PlayerID(subject string) (core.PlayerID, error)
}

// checkAlone refuses a world with a store, whose ids, bans and vehicles would hold on this node only.
func (p *playerIDs) checkAlone(world *motorpool.World) error {
	for service := range motorpool.Services[idService](world) {
		if service != p {
			return core.ErrInvalid.Because("a store is open for a node's world, which JetStream stores")
		}
	}
	return nil
}

// PlayerID returns a subject's id, or 0 while it is being looked up.
func (p *playerIDs) PlayerID(subject string) (core.PlayerID, error) {
	hash := sha256.Sum256([]byte(subject)) // a subject may have any characters, and NATS's may not
	sequence, err := p.ask(hex.EncodeToString(hash[:]), p.firstEntry)
	if sequence == 0 {
		return 0, err
	}
	// With the seed, a cluster that has lost its streams does not give the old ids to others.
	offset := p.transport.broker.Players.Seed%subjectIDs + uint64(sequence)
	return core.PlayerID(firstSubjectID + offset%subjectIDs), nil
}

// AnonymousID returns an id that no other node gives out, or 0 while more are being fetched.
func (p *playerIDs) AnonymousID() (core.PlayerID, error) {
	if p.anonymousLeft == 0 || !p.issuing {
		sequence, err := p.ask(anonymousLog, p.transport.broker.Players.Next)
		if sequence == 0 {
			return 0, err
		}
		delete(p.answers, anonymousLog)
		const blocks = firstSubjectID/anonymousBlock - 1
		p.nextAnonymous = core.PlayerID(1+(sequence-1)%blocks) * anonymousBlock
		p.anonymousLeft = anonymousBlock
	}
	id := p.nextAnonymous
	p.nextAnonymous++
	p.anonymousLeft--
	return id, nil
}

// endTick forgets the answers, as a hub asks in each tick for all who still wait.
func (p *playerIDs) endTick() { clear(p.answers) }

// ask returns the answer for a log, or 0 and has it fetched.
func (p *playerIDs) ask(log string, fetch func(context.Context, string) (node.Sequence, error)) (node.Sequence, error) {
	if !p.issuing || p.asked[log] {
		return 0, nil
	}
	if known, is := p.answers[log]; is {
		return known.sequence, known.err
	}
	p.asked[log] = true
	p.transport.request(lookUpTimeout, func(ctx context.Context) {
		result := persist(ctx, log, fetch)
		p.transport.finish(func() {
			delete(p.asked, log)
			p.answers[log] = result
		})
	})
	return 0, nil
}

// persist fetches until that gives a sequence, or ctx ends.
func persist(ctx context.Context, log string, fetch func(context.Context, string) (node.Sequence, error)) answer {
	for {
		attempt, cancel := context.WithTimeout(ctx, requestTimeout)
		sequence, err := fetch(attempt, log)
		cancel()
		if sequence != 0 {
			return answer{sequence: sequence}
		}
		select {
		case <-time.After(lookUpPause):
		case <-ctx.Done():
			return answer{err: ErrUnreachable.Because("JetStream gave no player id in %v: %v", lookUpTimeout, err)}
		}
	}
}

// firstEntry returns the sequence of a log's only entry, which it writes if there is none.
func (p *playerIDs) firstEntry(ctx context.Context, log string) (node.Sequence, error) {
	players := p.transport.broker.Players
	sequence, err := players.Append(ctx, log, 0, nil)
	if !errors.Is(err, node.ErrConflict) {
		return sequence, err
	}
	entries, err := players.Read(ctx, log, 0)
	if len(entries) == 0 {
		return 0, err
	}
	return entries[0].Sequence, nil
}
