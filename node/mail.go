package node

import (
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/internal/pack"
)

// maxBundle is the size in bytes beyond which messages for one node are not kept together.
const maxBundle = 200 << 10

// mail bundles the messages for each node, as a transport's cost is mostly for each one that it sends.
type mail struct {
	transport Transport
	self      ID
	bundles   []bundle // those beyond its length keep their memory
	coder     pack.Coder
}

type bundle struct {
	to   ID
	data []byte
}

// send copies a message, which leaves at the next flush.
func (m *mail) send(to ID, message message) {
	b := m.bundleFor(to)
	m.coder = pack.Writer(b.data, 0)
	if len(b.data) == 0 {
		pack.Uint(&m.coder, &m.self)
	}
	m.coder.Bytes = append(m.coder.Bytes, byte(message.kind()))
	message.pack(&m.coder)
	b.data = m.coder.Bytes
	if len(b.data) > maxBundle {
		m.post(b)
	}
}

// sendNow is send for a message that must not wait.
func (m *mail) sendNow(to ID, message message) {
	m.send(to, message)
	m.post(m.bundleFor(to))
}

func (m *mail) bundleFor(to ID) *bundle {
	for i := range m.bundles {
		if m.bundles[i].to == to {
			return &m.bundles[i]
		}
	}
	count := len(m.bundles)
	if count == cap(m.bundles) {
		m.bundles = append(m.bundles, bundle{})
	}
	m.bundles = m.bundles[:count+1]
	m.bundles[count].to = to
	return &m.bundles[count]
}

func (m *mail) post(b *bundle) {
	if len(b.data) > 0 {
		m.transport.Send(b.to, b.data)
		b.data = b.data[:0]
	}
}

func (m *mail) flush() {
	for i := range m.bundles {
		m.post(&m.bundles[i])
	}
	m.bundles = m.bundles[:0]
}

// unbundle returns a bundle's sender and messages, which borrow from it.
func unbundle(data []byte, l *layout) (from ID, messages []message, err error) {
	c := pack.Reader(data, 0)
	pack.Uint(&c, &from)
	if from == Everyone {
		c.Check(core.ErrMalformed.Because("a message has no sender"))
	}
	for len(c.Bytes) > 0 {
		var k kind
		pack.Uint(&c, &k)
		m := k.newMessage()
		if m == nil {
			return 0, nil, core.ErrMalformed.Because("there is no message of kind %d", k)
		}
		m.pack(&c)
		if located, is := m.(located); is && !located.fits(l) {
			c.Check(core.ErrMalformed.Because("a message of kind %d names an unknown region", k))
		}
		messages = append(messages, m)
	}
	return from, messages, c.Err()
}
