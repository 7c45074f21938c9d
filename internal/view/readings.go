package view

import (
	"time"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/internal/entity"
	"github.com/motorpool/motorpool/internal/frame"
	"github.com/motorpool/motorpool/internal/grid"
	"github.com/motorpool/motorpool/internal/sim"
	"github.com/motorpool/motorpool/wire"
)

const (
	readingInterval = 100 * time.Millisecond // between a vehicle's wheels, and between its dashboards
	calmIntervals   = 4                      // between the states for a prediction that should be right
	wheelRange      = 50                     // m within which a suspension can be seen to work
)

// readings sends the drivers of simulated vehicles their dashboards, or the state to predict from, and near viewers the wheels.
type readings struct {
	audience *audience
	spaces   *sim.Spaces
	table    *entity.Table
	interval time.Duration // between beats
	// forward takes a driver's reading for a connection on another node, and reports whether it is one. It is nil outside a cluster.
	forward func(driver entity.Row, driven sim.Driven) bool

	scratch  frame.Scratch
	messages frame.Messages
	resume   wire.Resume
}

func (r *readings) send(forms frame.Forms) {
	f := r.audience.frame
	if !f.Motion.Due || !r.spaces.Running() {
		return
	}
	every := frame.BeatsIn(readingInterval, max(r.interval, f.Gap))
	due := func(row entity.Row, every frame.Beat) bool { return (f.Motion.Beat+frame.Beat(row))%every == 0 }
	for driven := range r.spaces.Driven() {
		calm := driven.Predicts && !driven.Surprised
		if due(driven.Row, every) && (!calm || due(driven.Row, calmIntervals*every)) {
			r.sendToDriver(driven)
		}
	}
	for _, row := range f.Motion.Rows {
		if due(row, every) && r.spaces.Simulates(row) {
			r.sendWheels(row, forms)
			for _, member := range f.Members(row) {
				r.sendWheels(member, forms)
			}
		}
	}
}

// ForwardReadings lets a node of a cluster take the readings of drivers who are connected elsewhere.
func (s *Views) ForwardReadings(forward func(driver entity.Row, driven sim.Driven) (taken bool)) {
	s.readings.forward = forward
}

// SendDashboard passes on the dashboard of a vehicle that another node simulates.
func (s *Views) SendDashboard(driver entity.Row, dashboard wire.Dashboard) {
	if s.Sees(driver, dashboard.Vehicle) {
		s.readings.sendDashboard(s.audience.byRow[driver], dashboard)
	}
}

// SendResume is [Views.SendDashboard] for an encoded [wire.Resume].
func (s *Views) SendResume(driver entity.Row, id core.VehicleID, encoded []byte) {
	if s.Sees(driver, id) {
		s.readings.sendResume(s.audience.byRow[driver], &frame.Messages{Bytes: encoded})
	}
}

func (r *readings) sendToDriver(driven sim.Driven) {
	driver := r.table.Person(driven.Driver)
	if r.forward != nil && r.forward(driver, driven) {
		return
	}
	v := r.audience.byRow[driver]
	if !v.sight.seen.has(driven.Row) { // seated before its hello, or while it is held back
		return
	}
	if !driven.Predicts || v.direct {
		r.sendDashboard(v, r.spaces.DashboardMessage(driven.Row))
		return
	}
	r.spaces.FillResume(driven.Row, &r.resume)
	r.messages.Reset(frame.Encoded)
	frame.Add(&r.scratch.Encoder, &r.messages, r.resume)
	r.sendResume(v, &r.messages)
}

func (r *readings) sendDashboard(v *viewer, dashboard wire.Dashboard) {
	frame.Add(&r.scratch.Encoder, &r.audience.wake(v).outbox.unreliable.Messages, dashboard)
}

func (r *readings) sendResume(v *viewer, resume *frame.Messages) {
	out := &r.audience.wake(v).outbox
	if len(resume.Bytes) <= wire.MaxUnreliable {
		out.unreliable.Append(resume)
	} else if !v.paused { // a vehicle with very many wheels
		out.trailing.Append(resume)
	}
}

func (r *readings) sendWheels(row entity.Row, forms frame.Forms) {
	f, predictor := r.audience.frame, r.spaces.Predictor(r.table.Root(row))
	r.messages.Reset(forms)
	for _, viewer := range r.audience.near(f.Index.Site(row), grid.Metres(wheelRange)) {
		v := r.audience.byRow[viewer]
		if v.id == predictor || !v.sight.seen.has(row) || !f.Index.InRange(viewer, v.site(&f.Index), row, true) {
			continue
		}
		if r.messages.Empty() {
			f.Catalog.AddWheels(&r.scratch, &r.messages, row)
		}
		r.audience.wake(v).outbox.unreliable.Append(&r.messages)
	}
}
