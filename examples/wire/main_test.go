package main

func Example() {
	main()
	// Output:
	// A client says hello and asks for a seat, in one packet.
	//   01 01 01 02 03 ac 02 02
	//   hello in version 1
	//   enter vehicle 300 at seat_back_left
	// A newer client adds a kind that this server does not know.
	//   hello in version 1
	//   enter vehicle 300 at seat_back_left
	// The last byte goes missing, so not even the hello counts.
	//   refused: malformed: the frame at byte 3 of 7 is cut short
	// The server sends a car at x = 900000.123 m, heading 1 rad, at 30 m/s.
	//   in 38 bytes: x = 900000.125 m, heading 1.001 rad, at 30.01 m/s
}
