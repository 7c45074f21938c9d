package core

// ErrGuest refuses a change to a vehicle or a player that another node of a cluster owns.
const ErrGuest Code = "guest"

// ErrFrozen refuses any change while a node of a cluster cannot prove what it owns.
const ErrFrozen Code = "frozen"
