// Package drive turns a driver's input into forces on a rigid body: a [Boat],
// a [Helicopter], a [Plane], a [Rocket] and a [Hover] ship.
//
// A controller is a plain struct of Settings and State. It knows no physics
// engine: describe the body with a [Body], call Step once per fixed step, and
// apply the [Output]. Assigning a controller copies it exactly, and changed
// settings take effect on the next step. Step trusts its settings, so call
// their Validate after changing them.
//
// Positions in settings are in the body's grid frame: +Z forward, +Y up, +X left.
// Forces are per tonne or a share of weight, so one shape handles alike at any
// mass. A rate that eases an input is a share of full travel per second, and 0
// means at once. Results have the same bits on every CPU, and Step allocates nothing.
package drive

// Controller is what the five drives have in common.
type Controller interface {
	// Step advances the drive by dt seconds. A step that is not positive and
	// finite, or input that is not finite, changes nothing and pushes nothing.
	Step(body Body, in Input, dt float64) Output
	// Dashboard returns what the driver's instruments show.
	Dashboard(body Body) Dashboard
}
