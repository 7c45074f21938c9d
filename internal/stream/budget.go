package stream

import "time"

// savedUp is how much of its byte budget a viewer can save. It covers the frames between two rounds of the far lane.
const savedUp = 250 * time.Millisecond

// budget is the bytes that a viewer may be sent, on both channels. Changes to
// what it sees are never held back, but they count.
type budget struct {
	paidUntil time.Duration // what was sent would have taken until then, on the clock, at the allowed rate
}

// credit returns how many bytes a viewer may be sent now.
func (s *Streamer) credit(v *viewer) int {
	return int(float64(min(time.Duration(s.now)-v.budget.paidUntil, s.savings)) * s.bytesPerNanosecond)
}

// charge counts bytes against a viewer's budget. A debt is forgiven beyond what can be saved up.
func (s *Streamer) charge(v *viewer, bytes int) {
	now := time.Duration(s.now)
	cost := time.Duration(float64(bytes) * s.nanosecondsPerByte)
	v.budget.paidUntil = min(max(v.budget.paidUntil, now-s.savings)+cost, now+s.savings)
}
