// Occupancy seats three players in a car and on a bike.
package main

import (
	"cmp"
	"fmt"
	"log"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/occupancy"
)

const (
	ana, ben, cat core.PlayerID  = 1, 2, 3
	car, bike     core.VehicleID = 1, 2
)

var (
	players  = map[core.PlayerID]string{ana: "Ana", ben: "Ben", cat: "Cat"}
	vehicles = map[core.VehicleID]string{car: "car", bike: "bike"}
)

func main() {
	var seats occupancy.Ledger
	if err := cmp.Or(seats.Add(car, occupancy.DefaultSeats), seats.Add(bike, 1)); err != nil {
		log.Fatal(err)
	}

	fmt.Println("Ana and Ben both want to drive.")
	take(&seats, ana, car, occupancy.Driver)
	take(&seats, ben, car, occupancy.Driver)
	take(&seats, ben, car, occupancy.FrontPassenger)

	fmt.Println("Ana moves to the bike. Ben tries to follow, and keeps his seat.")
	take(&seats, ana, bike, occupancy.Driver)
	take(&seats, ben, bike, occupancy.FrontPassenger)

	fmt.Println("Cat takes the wheel, and then the car is towed away.")
	take(&seats, cat, car, occupancy.Driver)
	for _, occupant := range seats.Remove(car) {
		fmt.Printf("  %s is put out of %v\n", players[occupant.Player], occupant.Seat)
	}
}

func take(seats *occupancy.Ledger, player core.PlayerID, vehicle core.VehicleID, seat occupancy.Seat) {
	left, err := seats.Take(player, occupancy.Place{Vehicle: vehicle, Seat: seat})
	if err != nil {
		fmt.Printf("  %s is refused: %v\n", players[player], err)
		return
	}
	if left.Vehicle != 0 {
		fmt.Printf("  %s leaves the %s's %v\n", players[player], vehicles[left.Vehicle], left.Seat)
	}
	fmt.Printf("  %s takes the %s's %v\n", players[player], vehicles[vehicle], seat)
}
