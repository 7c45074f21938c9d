package main

func Example() {
	main()
	// Output:
	// Ana drives:              100 km/h, mode client, holder 1, coasting false
	// She disconnects:         100 km/h, mode client, holder 0, coasting true
	// Ten seconds later:         0 km/h, mode client, holder 0, coasting false
	// Ben gets in:               0 km/h, mode client, holder 2, coasting false
	// The server takes over:     0 km/h, mode server, holder 0, coasting false
	// Ben is driving: true, and his last correction was 0.000 m
}
