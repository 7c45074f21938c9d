package main

func Example() {
	main()
	// Output:
	// Parked: on land at height 1, moving false
	// The top layer is mined: on land at height 0, moving false
	// Driving: on land at height 0, moving true
	// A block is added: on land at height 0, moving true
	// The chunk is unloaded: on land at height 0, moving false
	// It is loaded again: on the lake at height -2, moving true
}
