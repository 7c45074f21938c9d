package wire_test

import (
	"fmt"

	"github.com/motorpool/motorpool/occupancy"
	"github.com/motorpool/motorpool/wire"
)

func ExampleAppend() {
	packet := wire.Append(nil, &wire.Hello{Version: wire.Version})
	packet = wire.Append(packet, &wire.Enter{Place: occupancy.Place{Vehicle: 300, Seat: occupancy.RearLeft}})
	fmt.Printf("% x\n", packet)
	// Output: 01 01 01 02 03 ac 02 02
}

func ExampleDecoder() {
	packet := []byte{0x01, 0x01, 0x01, 0x02, 0x03, 0xac, 0x02, 0x02}
	var decoder wire.Decoder
	messages, err := decoder.Decode(packet)
	for _, message := range messages {
		fmt.Println(message.Kind(), message)
	}
	fmt.Println(err)
	fmt.Println(decoder.Decode(packet[:7]))
	// Output:
	// Hello &{1}
	// Enter &{{300 seat_back_left}}
	// <nil>
	// [] malformed: the frame at byte 3 of 7 is cut short
}
