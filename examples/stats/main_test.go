package main

func Example() {
	main()
	// Output:
	// Ben dodges, and gets his breath back.
	//   Ben has 75 stamina
	// Ana shoots twice.
	//   Ben takes 45 ranged damage (20 on armour), and has 75 health
	//   Ben takes 90 ranged damage (0 on armour), and has 0 health
	//   Ben is dead
	//   a point for Ana and her revolver
	//   Ben is respawnpending
	// Ben's client confirms the respawn, and Ana shoots too soon.
	//   Ben is recovering
	//   refused: recovering
	//   Ben is alive
	// Ana jumps off the roof.
	//   Ana takes 40 fall damage (0 on armour), and has 60 health
}
