package hub_test

import (
	"context"
	"fmt"
	"time"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/host/hub"
	"github.com/motorpool/motorpool/host/quic"
	"github.com/motorpool/motorpool/host/runner"
	"github.com/motorpool/motorpool/host/transport"
	"github.com/motorpool/motorpool/replica"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// frame is what a client does once a frame, around its game.
func frame(conn *transport.Conn, view *replica.Replica) error {
	ended := conn.Err()
	for packet := range conn.Received() {
		if err := view.Receive(packet); err != nil {
			return err
		}
	}
	// Drain the view's events, simulate and report here.
	view.Tick() // then draw
	for packet := range view.Packets() {
		_ = conn.Send(packet.Channel, packet.Data) // a failure shows in the next Err
	}
	conn.Flush()
	return ended
}

func Example() {
	ctx, stop := context.WithCancel(context.Background())
	defer stop()

	world := must(motorpool.New(motorpool.Config{}))
	gate := must(transport.NewGate(transport.Config{}))
	listener := must(quic.Listen("127.0.0.1:0", gate))
	players := hub.New(world, gate.Arrivals(), hub.Config{})
	loop := must(runner.New(world, runner.Config{Before: players.Receive, OnEvent: players.Handle, After: players.Send}))
	go func() {
		_ = loop.Run(ctx) // until ctx ends
		players.Close()
		_ = listener.Close()
	}()

	conn := must(quic.Dial(context.Background(), listener.Addr().String(), "", nil))
	view := must(replica.New(replica.Config{}))
	for frame(conn, view) == nil {
		if time.Sleep(time.Second / 60); view.Self() != 0 {
			stop()
		}
	}
	fmt.Println("player", view.Self(), "ended with", core.CodeOf(conn.Err()))
	// Output: player 1 ended with shutdown
}
