package main

func Example() {
	main()
	// Output:
	// The car hits a wall. Its driver and a witness see it differently, and one packet comes twice.
	//   driver  applied  health 0.70, bumper dent 0.4, glass 0, destroyed false
	//   witness applied  health 0.70, bumper dent 0.6, glass 1, destroyed false
	//   driver  applied  health 0.70, bumper dent 0.6, glass 1, destroyed false
	// A garage mends the looks while a report of another knock is on its way.
	//   garage  repaired health 0.70, bumper dent 0.0, glass 0, destroyed false
	//   driver  applied  health 0.60, bumper dent 0.0, glass 0, destroyed false
	// The witness claims a wreck, but may take the car no lower than 0.05. The driver may.
	//   witness cut_off  health 0.05, bumper dent 0.0, glass 0, destroyed false
	//   driver  applied  health 0.00, bumper dent 0.0, glass 0, destroyed true
}
