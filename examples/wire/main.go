// Wire writes packets and reads them back: requests, motion, and some that are not as expected.
package main

import (
	"fmt"

	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/occupancy"
	"github.com/motorpool/motorpool/wire"
)

func main() {
	server, client := &wire.Decoder{Sender: wire.FromClient}, &wire.Decoder{Sender: wire.FromServer}

	fmt.Println("A client says hello and asks for a seat, in one packet.")
	packet := wire.Append(nil, &wire.Hello{Version: wire.Version})
	packet = wire.Append(packet, &wire.Enter{Place: occupancy.Place{Vehicle: 300, Seat: occupancy.RearLeft}})
	fmt.Printf("  % x\n", packet)
	read(server, packet)

	fmt.Println("A newer client adds a kind that this server does not know.")
	read(server, append([]byte{63, 2, 0xaa, 0xbb}, packet...))

	fmt.Println("The last byte goes missing, so not even the hello counts.")
	read(server, packet[:len(packet)-1])

	fmt.Println("The server sends a car at x = 900000.123 m, heading 1 rad, at 30 m/s.")
	car := wire.Record{Handle: 5, Tick: 980}
	car.Pose = geom.Pose{Position: geom.V(900_000.123, 0, 0), Rotation: geom.YUp.Heading(1)}
	car.Velocity = car.Forward().Scale(30)
	read(client, wire.Append(nil, &wire.Batch{Tick: 1000, Origin: geom.V(900_100, 0, 0), Records: []wire.Record{car}}))
}

func read(decoder *wire.Decoder, packet []byte) {
	messages, err := decoder.Decode(packet)
	if err != nil {
		fmt.Println("  refused:", err)
	}
	for _, message := range messages {
		switch m := message.(type) {
		case *wire.Hello:
			fmt.Println("  hello in version", m.Version)
		case *wire.Enter:
			fmt.Printf("  enter vehicle %d at %v\n", m.Vehicle, m.Seat)
		case *wire.Batch:
			for _, r := range m.Records {
				fmt.Printf("  in %d bytes: x = %.3f m, heading %.3f rad, at %.2f m/s\n",
					len(packet), r.Position.X, geom.YUp.Yaw(r.Rotation), r.Velocity.Len())
			}
		}
	}
}
