package core

// PlayerArrived says that this node of a cluster now owns a player that another had. No [PlayerJoined] comes with it.
type PlayerArrived struct{ Player PlayerID }

// PlayerDeparted says that this node of a cluster has handed a player over. The connection stays where it is.
type PlayerDeparted struct{ Player PlayerID }

// Evicted says that a cluster has ended the stay of a player who is connected to this node: the player
// has joined on another, or has been made to leave there. The host should close the connection.
type Evicted struct{ Player PlayerID }

// EventName returns "player_arrived".
func (PlayerArrived) EventName() string { return "player_arrived" }

// EventName returns "player_departed".
func (PlayerDeparted) EventName() string { return "player_departed" }

// EventName returns "evicted".
func (Evicted) EventName() string { return "evicted" }
