package main

func Example() {
	main()
	// Output:
	// Ana and Ben both want to drive.
	//   Ana takes the car's seat_front_left
	//   Ben is refused: seat_taken
	//   Ben takes the car's seat_front_right
	// Ana moves to the bike. Ben tries to follow, and keeps his seat.
	//   Ana leaves the car's seat_front_left
	//   Ana takes the bike's seat_front_left
	//   Ben is refused: no_such_seat: seat is 1, and must be in 0..0
	// Cat takes the wheel, and then the car is towed away.
	//   Cat takes the car's seat_front_left
	//   Cat is put out of seat_front_left
	//   Ben is put out of seat_front_right
}
