// Package physics simulates vehicles for a game server: cars, motorcycles,
// boats, helicopters, planes, rockets and hover ships.
//
// Describe a vehicle with a [Definition], or take a [Ready] one, and [Compile]
// it into a [Model]. Add bodies of that model to a [Space] that has a [Terrain],
// set their input, and step. A host with its own physics engine needs only the
// controllers, in packages car and drive.
//
// Results have the same bits on every CPU and for any number of workers, and a
// step allocates nothing once its buffers have grown. Units are SI. A vehicle's
// own frame, its grid, is +Z forward, +Y up and +X left.
package physics
