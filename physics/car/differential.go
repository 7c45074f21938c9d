package car

import "math"

// limitSlip moves momentum from a wheel that outruns its partner to that
// partner, and then from the fastest axle to the slowest. Like a geared
// differential it locks no harder than the drive's impulse, so it is open when coasting.
func (r *Rig) limitSlip(tyres []tyre, impulse float64) {
	for _, a := range r.axles {
		if a.left != a.right {
			left, right := &tyres[a.left], &tyres[a.right]
			moved := excess(left.free, right.free, left.agility, right.agility, r.settings.LimitedSlipRatio, impulse*a.share)
			left.free -= float64(moved * left.agility)
			right.free += float64(moved * right.agility)
		}
	}
	if len(r.axles) < 2 {
		return
	}
	fast, slow := r.axles[0], r.axles[0]
	for _, a := range r.axles[1:] {
		switch spin := math.Abs(a.spin(tyres)); {
		case spin > math.Abs(fast.spin(tyres)):
			fast = a
		case spin < math.Abs(slow.spin(tyres)):
			slow = a
		}
	}
	ratio := r.settings.CenterSlipRatio.Or(r.settings.LimitedSlipRatio)
	moved := excess(fast.spin(tyres), slow.spin(tyres), fast.agility(tyres), slow.agility(tyres), ratio, impulse)
	fast.push(tyres, -moved)
	slow.push(tyres, moved)
}

// excess returns the impulse, at most limit, to move from spin a to spin b so that they are within ratio.
func excess(a, b, agilityA, agilityB, ratio, limit float64) float64 {
	if math.Abs(a) < math.Abs(b) {
		return -excess(b, a, agilityB, agilityA, ratio, limit)
	}
	if math.Abs(a) <= ratio*math.Abs(b) {
		return 0
	}
	return clamp((a-float64(ratio*b))/(agilityA+float64(ratio*agilityB)), -limit, limit)
}

func (a axle) spin(tyres []tyre) float64 { return (tyres[a.left].free + tyres[a.right].free) / 2 }

// agility returns how much the axle's spin changes per unit of impulse.
func (a axle) agility(tyres []tyre) float64 {
	if a.left == a.right {
		return tyres[a.left].agility
	}
	return (tyres[a.left].agility + tyres[a.right].agility) / 4
}

func (a axle) push(tyres []tyre, impulse float64) {
	tyres[a.left].free += float64(impulse / 2 * tyres[a.left].agility)
	tyres[a.right].free += float64(impulse / 2 * tyres[a.right].agility)
}
