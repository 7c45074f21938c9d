package motorpool_test

import (
	"bytes"
	"fmt"
	"slices"
	"testing"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/motorpooltest"
	"github.com/motorpool/motorpool/replica"
	"github.com/motorpool/motorpool/wire"
)

func TestHostsMessagesRideBothChannelsBothWays(t *testing.T) {
	for channel, most := range map[core.Channel]int{core.Reliable: wire.MaxCustom, core.Unreliable: wire.MaxUnreliableCustom} {
		r := plainRig(t)
		c := r.client(1, east(0))
		var up []core.Custom
		var down []replica.Custom
		for _, size := range []int{0, 1, 127, 128, most} {
			data := bytes.Repeat([]byte{byte(size)}, size)
			up, down = append(up, core.Custom{Player: 1, Data: slices.Clone(data)}), append(down, replica.Custom{Data: slices.Clone(data)})
			r.ok(r.World.Send(1, channel, data))
			r.ok(c.Send(channel, data))
			clear(data) // both sides have made a copy
		}
		r.refused(r.World.Send(1, channel, make([]byte, most+1)), core.ErrTooLarge)
		r.refused(c.Send(channel, make([]byte, most+1)), core.ErrTooLarge)
		r.settle()
		r.equal("at the server", up, motorpooltest.Only[core.Custom](r.drain()))
		r.equal("at the client", down, motorpooltest.Only[replica.Custom](c.Events()))
		if c.Up.Bytes[channel] < most || c.Down.Bytes[channel] < most {
			t.Errorf("the %v channel carried %d bytes up and %d down", channel, c.Up.Bytes[channel], c.Down.Bytes[channel])
		}
	}
}

func TestReliableMessageArrivesAfterTheChangesBeforeIt(t *testing.T) {
	r := newRig(t, motorpooltest.Config{Link: badLink})
	c := r.client(1, east(0))
	car := r.car(east(0))
	r.ok(r.World.Send(1, core.Reliable, []byte("your car is here")))
	var order []string
	c.OnEvent = func(event core.Event) {
		switch event.(type) {
		case replica.Created, replica.Custom:
			order = append(order, event.EventName())
		}
	}
	r.settle()
	r.equal(fmt.Sprint("events about car ", car), []string{"vehicle_created", "custom"}, order)
}

func TestSendIsBoundedByTheBacklog(t *testing.T) {
	r := limitedRig(t, motorpool.Limits{MaxBacklog: 1500})
	r.bare(1, motorpool.Spawn{})
	for _, channel := range []core.Channel{core.Reliable, core.Unreliable} {
		r.ok(r.World.Send(1, channel, make([]byte, 1000)))
		r.refused(r.World.Send(1, channel, make([]byte, 1000)), core.ErrLimit)
		r.refused(r.World.Send(2, channel, nil), core.ErrUnknownPlayer)
	}
	r.equal("messages", 2, len(sentOf[*wire.Custom](r.tick(tickTime)[1])))
}

func TestReceiveKeepsNoneOfItsBytes(t *testing.T) {
	r := plainRig(t)
	r.bare(1, motorpool.Spawn{})
	for _, text := range []string{"first", "other"} {
		packet := framed(&wire.Custom{Data: []byte(text)})
		r.ok(r.World.Receive(1, packet))
		clear(packet)
	}
	r.equal("events", []core.Custom{{Player: 1, Data: []byte("first")}, {Player: 1, Data: []byte("other")}}, motorpooltest.Only[core.Custom](r.drain()))
}
