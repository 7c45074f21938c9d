package main

func Example() {
	main()
	// Output:
	// The depot parks a locked taxi, and two players arrive.
	//   player 2 sees a taxi, with flags locked
	// Player 1 tries the door.
	//   refused: locked
	// Another script tries to unlock it.
	//   refused: not_owner: vehicle 1 is not "heist"'s
	// The depot unlocks it.
	//   player 2 sees flags none
	// Player 1 gets in.
	//   event: player 1, seat_front_left, seated true (request)
	// Player 1 asks for the lease.
	//   event: holder 1 in epoch 1 (request)
	// Player 1 drives 10 m.
	//   player 2 sees it at z=10
	// Player 1 hits a lamp post.
	//   player 2 sees health 0.75
	//   player 2 sees it at z=10
	// Player 1 claims to be 300 m further on.
	//   refused: implausible_jump: moved 300.0 m in 1s, and the most is 201.0 m
	//   event: holder 0 in epoch 2 (implausible_jump)
	// The depot repairs the taxi.
	//   player 2 sees health 1
	// The depot closes.
	//   event: player 1, seat_front_left, seated false (owner_closed)
	//   player 2 sees it go (owner_closed)
}
