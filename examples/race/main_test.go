package main

func Example() {
	main()
	// Output:
	// Player 1 sees players [1 2] and tries to get out.
	//   race 1: player 2 passed the pace car, and goes back to the grid
	//   player 1 is told: locked_in
	//   race 1: the pace car is in
	//   race 2: the pace car is in
	// Players 1 and 4 lose their connections.
	// Player 1 reconnects.
	//   race 2: player 3 finishes in place 1
	//   race 1: player 1 finishes in place 1
	//   race 1: player 2 finishes in place 2
	//   race 1: closed
	//   race 2: player 4 is out
	//   race 2: closed
	// Player 1 sees players [1 2 3] and the world has 0 vehicles.
}
