package node

import (
	"errors"
	"maps"
	"slices"
	"time"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/internal/entity"
)

const (
	callTimeout  = 6 * time.Second // which outlasts a recovery
	maxCalls     = 4096            // that may wait at one node
	maxCallBytes = 64 << 10
	maxKeyLength = 256 // characters
)

// Call is what a host asks of the owner of a vehicle, a player or a stable key, of which one is set, or of a node. See [Config.Handle].
type Call struct {
	From    ID
	Vehicle core.VehicleID
	Player  core.PlayerID
	Key     string
	Data    []byte // yours to keep

	Existing core.VehicleID // that has the Key, on any node, or 0
}

// caller finds the owners for this node's calls, and asks until they answer.
type caller struct {
	*base
	callee  *callee
	waiting []*outgoingCall
	last    uint64
}

type outgoingCall struct {
	request    // which gets a new number for each node that is asked
	owner   ID // that has been asked, or 0 during the search
	answer  *reply
	nextTry core.Time
	done    func([]byte, error)
}

// call starts a call, or has it fail in the next poll if its target is invalid.
func (c *caller) call(to target, invalid error, data []byte, done func([]byte, error)) {
	if done == nil {
		done = func([]byte, error) {}
	}
	c.last++
	call := &outgoingCall{request: request{search: search{c.last, to}, Deadline: c.clock.Now().Add(callTimeout)}, done: done}
	switch {
	case invalid != nil:
		call.answer = refusal(0, invalid)
	case len(data) > maxCallBytes:
		call.answer = refusal(0, core.ErrTooLarge.Because("the call has %d bytes, and the most is %d", len(data), maxCallBytes))
	case len(c.waiting) >= maxCalls:
		call.answer = refusal(0, core.ErrLimit.Because("%d calls wait for an answer", maxCalls))
	default:
		call.Data = slices.Clone(data)
	}
	c.waiting = append(c.waiting, call)
}

func (c *caller) poll() {
	for _, call := range slices.Clone(c.waiting) { // done may call again
		if call.answer == nil && call.owner == 0 && c.callee.canRun(call.Target) {
			call.answer = c.callee.run(c.self, &call.request)
		}
		switch {
		case call.answer != nil:
			c.finish(call, call.answer.Data, call.answer.err())
		case c.clock.Now() >= call.Deadline:
			c.finish(call, nil, call.timeout())
		case c.now() >= call.nextTry:
			call.nextTry = c.now().Add(retryInterval)
			c.ask(call)
		}
	}
}

func (c *caller) ask(call *outgoingCall) {
	if call.owner == 0 {
		c.mail.send(Everyone, &call.search)
	} else {
		c.mail.send(call.owner, &call.request)
	}
}

func (call *outgoingCall) timeout() error {
	if call.owner == 0 {
		return ErrUnavailable.Because("no node runs the call's target, so the call did not run")
	}
	return ErrUnavailable.Because("node %d did not answer, and may have run the call", call.owner)
}

func (c *caller) finish(call *outgoingCall, data []byte, err error) {
	c.waiting = slices.DeleteFunc(c.waiting, func(other *outgoingCall) bool { return other == call })
	call.done(data, err)
}

func (c *caller) find(number uint64) *outgoingCall {
	if i := slices.IndexFunc(c.waiting, func(call *outgoingCall) bool { return call.Call == number }); i >= 0 {
		return c.waiting[i]
	}
	return nil
}

func (c *caller) receiveFound(from ID, m *found) {
	if call := c.find(m.Call); call != nil && call.owner == 0 {
		call.owner, call.nextTry = from, 0
	}
}

func (c *caller) receiveReply(m *reply) {
	switch call := c.find(m.Call); {
	case call == nil:
	case m.Elsewhere:
		c.last++
		call.Call, call.owner, call.nextTry = c.last, 0, 0
	default:
		call.answer = m
	}
}

func refusal(call uint64, err error) *reply {
	return &reply{Call: call, Failed: true, Code: core.CodeOf(err), Detail: core.DetailOf(err)}
}

// err undoes refusal.
func (m *reply) err() error {
	switch {
	case !m.Failed:
		return nil
	case m.Code == "":
		return errors.New(m.Detail)
	case m.Detail == "":
		return m.Code
	}
	return m.Code.Because("%s", m.Detail)
}

// callee runs each request at most once.
type callee struct {
	*base
	holdings *holdings
	keys     *keyGuard
	handle   func(Call) ([]byte, error)
	queue    []incomingCall
	answered map[callKey]answer
}

type incomingCall struct {
	from ID
	*request
}

type callKey struct {
	from   ID
	number uint64
}

type answer struct {
	*reply
	deadline core.Time // after which no repeat of its request is run
}

func (c *callee) canRun(t target) bool {
	switch {
	case c.holdings.hasLapsed():
		return false
	case t.Node != 0:
		return t.Node == c.self && c.clock.isRunning()
	case t.Key != "":
		return c.keys.keeper(t.Key) != nil
	}
	return c.owns(t.Ref)
}

func (c *callee) receiveSearch(from ID, m *search) {
	if c.canRun(m.Target) {
		c.mail.send(from, &found{m.Call})
	}
}

func (c *callee) poll() {
	now := c.clock.Now()
	maps.DeleteFunc(c.answered, func(_ callKey, a answer) bool { return now >= a.deadline })
	for _, call := range c.queue {
		if now >= call.Deadline {
			continue
		}
		key := callKey{call.from, call.Call}
		if _, answered := c.answered[key]; !answered {
			c.answered[key] = answer{c.run(call.from, call.request), call.Deadline}
		}
		c.mail.send(call.from, c.answered[key].reply)
	}
	c.queue = nil
}

func (c *callee) run(from ID, m *request) *reply {
	if !c.canRun(m.Target) {
		return &reply{Call: m.Call, Elsewhere: true}
	}
	call := Call{From: from, Key: m.Target.Key, Data: m.Data}
	switch ref := m.Target.Ref; {
	case call.Key != "":
		call.Existing = c.keys.vehicleWith(call.Key)
	case ref.Kind == entity.Vehicle:
		call.Vehicle = core.VehicleID(ref.ID)
	default:
		call.Player = core.PlayerID(ref.ID)
	}
	data, err := c.handle(call)
	if err == nil && len(data) > maxCallBytes {
		err = core.ErrTooLarge.Because("the call has run, but its answer has %d bytes, and the most is %d", len(data), maxCallBytes)
	}
	if err != nil {
		return refusal(m.Call, err)
	}
	return &reply{Call: m.Call, Data: slices.Clone(data)}
}

func refuseCall(Call) ([]byte, error) {
	return nil, core.ErrDisabled.Because("the owner's node has no Config.Handle")
}
