// Package node makes several worlds one map. It is the protocol of a cluster as a state machine, with
// no I/O: a [Transport] carries its messages and keeps its logs. The module cluster has one for NATS.
//
// The map is cut into regions. Each has a log, to which only its owner can append: a claim, then checkpoints
// and the crossings that leave it. An owner acts for [Config.Hold] after each checkpoint. Another node takes
// over when the log has been released, or has not grown for longer than that.
//
// A crossing commits when the source's log has it. The source offers it until the destination's log has
// it too, and crossings are numbered, so that each is adopted once.
//
// What a node does not own it sees as guests. An owner sends the changes of each cell to the nodes that
// ask for it, and sends the whole cell again after a loss.
package node
