package main

func Example() {
	main()
	// Output:
	// Ana drives a car that is limited to 50 m/s. Two of her packets swap places.
	//   epoch 1: Ana holds the lease
	//   Ana at 6 m: believed
	//   Ana at 3 m: stale_tick
	// Ben takes over while her last packet is on its way.
	//   epoch 2: Ben holds the lease
	//   Ana at 9 m: stale_epoch
	//   Ben at 8 m: believed
	// Ben hops 100 m, and has to start again from where the server has the car.
	//   Ben at 108 m: implausible_jump: moved 100.0 m in 100ms, and the most is 6.0 m
	//   epoch 3: nobody holds the lease
	//   epoch 4: Ben holds the lease
	//   Ben at 10 m: believed
	// Ben falls silent.
	//   the lease runs out after 2s
	//   epoch 5: nobody holds the lease
}
