package vehicles

import (
	"math"

	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/geom"
)

// steepestRoad is the most by which a hitched member is taken to be above its root, as a share of the distance between them.
const steepestRoad = 0.3

// ladenDrives is what a root can do with its members, for its referee. They never add to its push, but their
// mass carries it through drag, and a hitched one can pass on the height or the speed that it has to spare.
type ladenDrives struct {
	own       authority.Drives
	ownRadius float64 // m
	ownShare  float64 // of the assembly's mass
	spare     float64 // J/kg of the assembly
}

func (d *ladenDrives) Push(direction geom.Vec, speed float64, rotation geom.Quat) float64 {
	push := d.own.Push(direction, speed, rotation)
	return max(push, push*d.ownShare)
}

func (d *ladenDrives) Reserve(speed float64) float64 {
	return d.own.Reserve(speed) + math.Sqrt(float64(speed*speed)+float64(2*d.spare)) - speed
}

// unload has the referee go by the root alone.
func (j *judge) unload() {
	if j.laden.own != nil {
		j.Drives, j.Radius = j.laden.own, j.laden.ownRadius
		j.laden = ladenDrives{}
	}
}

// load has an unloaded referee allow for a root's members, where they are now.
func (j *judge) load(root *entry) {
	if len(root.members) == 0 {
		return
	}
	j.laden = ladenDrives{own: j.Drives, ownRadius: j.Radius}
	j.Drives = &j.laden
	var total, moment float64 // kg and kg·m
	for e := range root.subtree {
		mass := root.Physics.Mass() // for a member without a model
		if e.Physics != nil {
			mass = e.Physics.Mass()
		}
		total += mass
		moment += float64(mass * e.fall())
		if e != root { // a blow to a member moves the root too
			j.Radius = max(j.Radius, e.worldPose().Position.Dist(root.Position)+e.radius())
		}
	}
	j.laden.ownShare = root.Physics.Mass() / total
	j.laden.spare = j.Gravity.Len() * moment / total
}

// fall returns how far a vehicle can drop, or run on against 1 g, relative to its root, in metres.
func (e *entry) fall() float64 {
	if e.link == nil {
		return 0
	}
	length := e.link.hitch().Len() + e.link.coupler().Len()
	return e.link.parent.fall() + float64(steepestRoad*length) + e.link.slack()
}
