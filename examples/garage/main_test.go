package main

func Example() {
	main()
	// Output:
	// Player 1 buys a coupe: done
	// and a van: done
	// and a truck, far out of town: done
	// Player 2 tries the coupe: locked
	// Player 1 lends the key: done
	// Player 2 tries again: done
	// Player 2 drives into a wall and gets out: done
	//   player 2 sees fuel 37
	//   player 2 sees plate KV 204
	// Player 2 stores the van: no such car of yours is on the street
	// Player 1 stores the van: done
	// Ten minutes later:
	//   KV 204, a coupe at x=8 z=45: 37 litres, health 0.8, deepest dent 0.5
	//   LD 517, on the shelf, impounded: false
	//   TR 900, on the shelf, impounded: true
	// After a restart:
	//   KV 204, a coupe at x=8 z=45: 37 litres, health 0.8, deepest dent 0.5
	//   LD 517, on the shelf, impounded: false
	//   TR 900, on the shelf, impounded: true
	// Player 1 fetches the truck: that car is impounded
	// and pays the fine: done
	// Player 1 fetches the van: the bay is taken
	// Player 2 tries the coupe: locked
	// Player 1 tries it: done
	// and then the truck: done
	// In the end:
	//   KV 204, a coupe at x=8 z=45: 37 litres, health 0.8, deepest dent 0.5
	//   TR 900, a truck at x=0 z=0: 40 litres, health 1, deepest dent 0
	//   LD 517, on the shelf, impounded: false
}
