// Package motorpool owns the truth about a game server's vehicles and players,
// and says what to send to whom.
//
// The host keeps the sockets and the loop. It tells a [World] who joined and
// what arrived, calls [World.Tick] 20 to 128 times a second, and then drains
// [World.Events] and [World.Packets]. Clients run package replica, or speak
// docs/protocol.md.
//
// A host with a protocol of its own uses direct players instead: it makes
// their [Requests] as typed calls, and drains [World.Updates]. The rules are
// the same, and both kinds of player can share a world.
//
// A World does no I/O and starts no goroutine, and one goroutine at a time may
// use it. Whatever it refuses has changed nothing, except that an implausible jump
// ends the lease. The error is a [core.Code] for [errors.Is].
package motorpool
