package entity

// VehicleCopy is a vehicle's valid state from another world, beside what the table has. Its methods are called in order.
type VehicleCopy interface {
	// Put stores the state, in a new row at a spot if there is none, and logs what differs. It unlinks a member whose attachment differs.
	Put(at Spot, guest bool) Row
	// Link hangs a member from its parent, and reports whether it fits there.
	Link(parent Row) bool
	// Settle ends an adoption, once every row has its place. After a recovery, raise is added to each counter.
	Settle(raise uint64)
}
