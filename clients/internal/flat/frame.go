package flat

import (
	"cmp"

	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/clients/internal/status"
	"github.com/motorpool/motorpool/people"
	"github.com/motorpool/motorpool/physics/drive"
	"github.com/motorpool/motorpool/replica"
)

// Controls is what the game did in one frame. Each part may be left zero.
type Controls struct {
	Steering Steering
	Driving  Driving
	HasPose  bool
	Pose     PersonPose // of the local player, as for [SetPose]
}

// Frame is what happened since the last one, and what to draw now. Apply its events first.
type Frame struct {
	Self       PlayerID // 0 until the server has welcomed the client
	ServerTime Instant  // the server's clock, behind by the link's least delay
	Place      Place    // the local player's seat

	Refusal        Status // of the first part of the controls that was refused; the rest of the frame went on
	RefusalMessage Text

	Prediction      Prediction // of vehicle 0 while there is none
	HasDashboard    bool
	Dashboard       Dashboard // of the server-simulated vehicle that the local player drives
	Health, Stamina Reading   // the local player's; zero on a server that keeps no stats

	Events   List[FrameEvent]   // in order
	Vehicles List[DrawnVehicle] // those that may have moved, a predicted one included; the others stay where they are
	People   List[DrawnPerson]  // everyone in view but the local player
	Packets  List[Packet]       // to send, unless the client has a connection of its own
}

// Prediction says how the prediction of the local driver's vehicle is going.
type Prediction = replica.Prediction

// Dashboard is what a driver's instruments show. Fields that its kind lacks are zero.
type Dashboard = drive.Dashboard

// Motion is how a vehicle moves at one instant.
type Motion = authority.Motion

// Drivetrain is what animates a vehicle and plays its sound.
type Drivetrain = authority.Drivetrain

// DrawnVehicle is a vehicle as the game should show it in this frame.
type DrawnVehicle struct {
	Vehicle VehicleID
	Motion
	At     Instant     // the moment that is shown, comparable with the server's time
	On     VehicleID   // the parent or the carrier that it is drawn on, or 0
	Wheels List[Wheel] // none without a model
}

// Wheel is one wheel to draw.
type Wheel = replica.Wheel

// PersonPose is where a person is, and how they move and aim. With a vehicle, the position,
// the velocity and the heading are in its frame, where +Y is up and heading 0 faces +Z.
type PersonPose = people.Pose

// Stance is how a person's body is held.
//
//flat:enum
type Stance = people.Stance

// DrawnPerson is a person as the game should show them in this frame. The pose is in the world, so its vehicle is 0:
// the local pose names the one that they sit in or stand on.
type DrawnPerson struct {
	Player PlayerID
	replica.DrawnPerson
}

// Packet is bytes for the server. The transport must deliver each one whole.
type Packet struct {
	Channel Channel
	Data    List[byte]
}

// Tick runs one frame: it applies the controls, advances what is drawn, and gives the events, poses and packets.
// If the buffer is short, the frame is kept. The next call then only gives that frame, and ignores its controls.
func Tick(handle ClientHandle, controls Controls, frame Buffer[Frame]) error {
	return useClient(handle, func(c *client) error {
		if !c.frame.undelivered {
			c.tick(&controls)
		}
		return c.frame.deliver(frame)
	})
}

// Poll gives the events and packets of a frame, without advancing anything and so without poses.
// It is for a game that is not drawing, such as a page in a hidden tab. A short buffer is as for [Tick].
func Poll(handle ClientHandle, frame Buffer[Frame]) error {
	return useClient(handle, func(c *client) error {
		if !c.frame.undelivered {
			c.receiveFromLink()
			c.sendToLink()
			c.frame.build(c.replica, nil, false)
		}
		return c.frame.deliver(frame)
	})
}

func (c *client) tick(controls *Controls) {
	c.receiveFromLink()
	refusal := controls.apply(c.replica)
	c.replica.Tick()
	c.sendToLink()
	c.frame.build(c.replica, refusal, true)
}

func (c *client) receiveFromLink() {
	if c.link != nil {
		c.frame.disconnection = c.link.Poll(c.replica.Receive)
	}
}

func (c *client) sendToLink() {
	if c.link == nil {
		return
	}
	for packet := range c.replica.Packets() {
		c.link.Send(packet.Channel, packet.Data)
	}
	c.link.Flush()
}

func (c *Controls) apply(r *replica.Replica) error {
	var steered, driven, posed error
	if c.Steering.Vehicle != 0 {
		steered = c.Steering.apply(r)
	}
	if c.Driving.Vehicle != 0 {
		driven = c.Driving.apply(r, nil)
	}
	if c.HasPose {
		posed = r.SetPose(c.Pose)
	}
	return cmp.Or(steered, driven, posed)
}

// frameBuilder holds a frame in parts, so that the poses are copied only once: to the caller.
type frameBuilder struct {
	noWheels      bool
	undelivered   bool
	disconnection error // why the link ended, if it did in this frame

	events  []FrameEvent
	packets []Packet

	// The buffer takes these, in this order.
	head     result
	wheels   []Wheel
	vehicles []DrawnVehicle
	people   []DrawnPerson
}

func (b *frameBuilder) hasBuilt() bool { return len(b.head.bytes) > 0 }

func (b *frameBuilder) build(r *replica.Replica, refusal error, withPoses bool) {
	head := startResult[Frame](&b.head)
	frame := Frame{Self: r.Self(), ServerTime: r.ServerTime(), Refusal: status.Of(refusal)}
	var message string
	if refusal != nil {
		message = refusal.Error()
	}
	frame.RefusalMessage = addText(head, message)
	frame.Place, _ = r.Place()
	if prediction, running := r.Prediction(); running {
		frame.Prediction = prediction
	}
	frame.Dashboard, frame.HasDashboard = r.Dashboard()
	own, _ := r.Stats(r.Self())
	frame.Health, frame.Stamina = own.Health, own.Stamina
	frame.Events = b.addEvents(r)
	frame.Packets = b.addPackets(r)
	b.wheels, b.vehicles, b.people = b.wheels[:0], b.vehicles[:0], b.people[:0]
	if withPoses {
		frame.Vehicles, frame.People = b.collectPoses(r)
	}
	setRoot(head, &frame)
	b.undelivered = true
}

func (b *frameBuilder) addEvents(r *replica.Replica) List[FrameEvent] {
	b.events = b.events[:0]
	for event := range r.Events() {
		b.events = append(b.events, addEvent(&b.head, event))
	}
	if b.disconnection != nil {
		b.events = append(b.events, addDisconnected(&b.head, b.disconnection))
	}
	return addList(&b.head, b.events)
}

func (b *frameBuilder) addPackets(r *replica.Replica) List[Packet] {
	b.packets = b.packets[:0]
	for packet := range r.Packets() {
		b.packets = append(b.packets, Packet{packet.Channel, addList(&b.head, packet.Data)})
	}
	return addList(&b.head, b.packets)
}

// collectPoses comes last, as the lists that it returns lie behind the head.
func (b *frameBuilder) collectPoses(r *replica.Replica) (List[DrawnVehicle], List[DrawnPerson]) {
	offset := len(b.head.bytes)
	for id, drawn := range r.Moving() {
		before := len(b.wheels)
		if !b.noWheels {
			b.wheels = r.AppendWheels(b.wheels, id)
		}
		wheels := nextList[Wheel](&offset, len(b.wheels)-before)
		b.vehicles = append(b.vehicles, DrawnVehicle{id, drawn.Motion, drawn.At, drawn.On, wheels})
	}
	for id, drawn := range r.People() {
		b.people = append(b.people, DrawnPerson{id, drawn})
	}
	vehicles := nextList[DrawnVehicle](&offset, len(b.vehicles))
	return vehicles, nextList[DrawnPerson](&offset, len(b.people))
}

// nextList returns the list at an offset, and moves the offset past it.
func nextList[T any](offset *int, count int) List[T] {
	list := List[T]{uint32(*offset), uint32(count)}
	*offset += count * sizeOf[T]()
	return list
}

func (b *frameBuilder) deliver(frame Buffer[Frame]) error {
	err := frame.fill(b.head.bytes, bytesOf(b.wheels), bytesOf(b.vehicles), bytesOf(b.people))
	b.undelivered = err != nil
	return err
}
