package main

func Example() {
	main()
	// Output:
	// Ana and Ben join the round.
	// Ben misses a ledge.
	//   Ben's screen: no harm at 30 m/s: fall_shield
	// Ana kicks Ben twice.
	//   Ana's screen: hit marker, lethal false
	//   Ana's screen: hit marker, lethal true
	//   Ben's screen: hit for 60, health 40
	//   Ben's screen: hit for 60, health 0
	//   Ben's screen: fall shield false
	//   Ben's screen: dead
	//   Ben's screen: fall shield true
	//   Ben's screen: respawnpending
	//   Ben's screen: back on the roof, 40 m up
	//   Ben's screen: recovering
	//   Ben's screen: alive
	// Ben misses the same ledge in his next life.
	//   Ben's screen: no harm at 30 m/s: fall_shield
	// The round ends.
	//   Ana's screen: fall shield false
	//   Ben's screen: fall shield false
	// Ana jumps down anyway.
	//   Ana's screen: hit for 40, health 60
}
