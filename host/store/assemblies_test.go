package store_test

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/host/internal/hosttest"
	"github.com/motorpool/motorpool/host/store"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/vehicles"
)

var trainKeys = []string{"car", "trailer", "truck", "ferry"}

// train makes a car that is fastened to a trailer, behind a truck, on a ferry. Each has its own owner, with "" for the host.
func (r run) train(owners [4]string) {
	var ids [4]core.VehicleID
	for i, key := range trainKeys {
		definition := vehicles.Definition{Record: key, StableKey: key, Position: geom.V(0, 0, float64(5*i)), Rotation: geom.YUp.Heading(0.1 * float64(i))}
		create := r.world.Vehicles().Create
		if owners[i] != "" {
			create = r.world.Owner(owners[i]).Create
		}
		ids[i] = hosttest.Must(create(definition))
	}
	host := r.world.Vehicles()
	hosttest.Check(r.t, errors.Join(
		host.Attach(ids[1], vehicles.Attachment{Parent: ids[2], BreakForce: 1e5}),
		host.Attach(ids[0], vehicles.Attachment{Parent: ids[1], Kind: physics.FixedJoint}),
		host.SetCarrier(ids[2], ids[3]),
	))
}

// links describes every vehicle of the train that is in the world, by keys.
func (r run) links() (lines []string) {
	for _, key := range trainKeys {
		v := r.saved(key)
		line := fmt.Sprintf("%s at %.6f", key, []float64{v.Position.X + 1, v.Position.Z, geom.YUp.Yaw(v.Rotation) + 1})
		switch {
		case v.ID == 0:
			continue
		case v.Link != nil:
			line += fmt.Sprintf(" on %s, joint %d, %g N", v.Link.ParentKey, v.Link.Kind, v.Link.BreakForce)
		case v.Carrier != nil:
			line += " carried by " + v.Carrier.StableKey
		}
		lines = append(lines, line)
	}
	return lines
}

func (r run) stop(owners ...string) {
	for _, name := range owners {
		if name != "" {
			hosttest.Check(r.t, r.world.Owner(name).Close())
		}
	}
}

func (r run) start(owners ...string) {
	for _, name := range owners {
		if name != "" {
			hosttest.Check(r.t, r.Restore(r.world.Owner(name)))
		}
	}
}

func (r run) wantLinks(when string, want []string) {
	r.t.Helper()
	if diff := cmp.Diff(want, r.links()); diff != "" {
		r.t.Errorf("%s (-want +got):\n%s", when, diff)
	}
}

func TestATrainComesBackWholeWhoeverOwnsItsParts(t *testing.T) {
	for _, owners := range [][4]string{{}, {"a", "a", "a", "a"}, {"a", "b", "c", "d"}, {"a", "", "b", ""}, {"", "a", "", "a"}} {
		forwards := owners[:]
		backwards := slices.Clone(forwards)
		slices.Reverse(backwards)
		t.Run(fmt.Sprintf("%q", owners), func(t *testing.T) {
			path := fileWith(t, nil)
			r := open(t, path)
			r.train(owners)
			whole := r.links()
			for _, owner := range owners {
				r.stop(owner)
				r.second()
				r.start(owner)
				r.wantLinks("after a stop and a start of "+owner, whole)
			}
			for _, order := range [][2][]string{{forwards, forwards}, {backwards, forwards}, {forwards, backwards}, {nil, backwards}} {
				r.stop(order[0]...)
				hosttest.Check(t, r.Close())
				r = open(t, path)
				r.start(owners[1]) // a run in which the others never start
				hosttest.Check(t, r.Close())
				r = open(t, path)
				r.start(order[1]...)
				r.wantLinks(fmt.Sprintf("after stopping %q and starting %q", order[0], order[1]), whole)
			}
			hosttest.Check(t, r.Close())
		})
	}
}

func TestACrashKeepsATrainWhileItsTruckIsAway(t *testing.T) {
	path := fileWith(t, nil)
	r := open(t, path)
	r.train([4]string{"jobs", "jobs", "garage", "port"})
	whole := r.links()
	r.stop("garage")
	r.second()
	hosttest.Eventually(t, "a copy with the whole train", func() bool {
		crashed, err := tryOpen(t, fileWith(t, hosttest.Must(os.ReadFile(path))), store.Config{})
		if err != nil {
			return false // the copy met a write
		}
		crashed.start("jobs", "garage", "port")
		hosttest.Check(t, crashed.Close())
		return slices.Equal(whole, crashed.links())
	})
	hosttest.Check(t, r.Close())
}

func TestALinkEndsIfTheVehicleThatStayedIsTakenAway(t *testing.T) {
	path := fileWith(t, nil)
	r := open(t, path)
	r.train([4]string{"jobs", "jobs", "garage", "port"})
	trailer := r.saved("trailer")
	teleport := func(to geom.Vec) {
		hosttest.Check(t, r.world.Vehicles().Teleport(trailer.ID, vehicles.Destination{Position: to, Rotation: trailer.Rotation}))
	}
	r.stop("garage")
	teleport(geom.V(50, 0, 0))
	r.second()
	r.start("garage")
	teleport(trailer.Position)
	loose := r.links()
	if r.saved("trailer").Link != nil || r.saved("car").Link == nil {
		t.Errorf("got %q", loose)
	}
	hosttest.Check(t, r.Close())
	r = open(t, path)
	r.start("jobs", "garage", "port")
	r.wantLinks("after a restart", loose)
	hosttest.Check(t, r.Close())
}

func TestAMovedTrainStaysWhole(t *testing.T) {
	path := fileWith(t, nil)
	r := open(t, path)
	r.train([4]string{"old", "old", "old", "port"})
	whole := r.links()
	r.stop("old")
	hosttest.Check(t, errors.Join(r.Move("old", "new"), r.Close()))
	r = open(t, path)
	r.start("new", "port")
	r.wantLinks("under the new name", whole)
	hosttest.Check(t, r.Close())
}

func TestAMemberOfAParentWithoutAKeyReturnsLoose(t *testing.T) {
	path := fileWith(t, nil)
	r := open(t, path)
	hosttest.Check(t, r.world.Vehicles().Attach(r.create("garage", "trailer"), vehicles.Attachment{Parent: r.create("garage", "")}))
	hosttest.Check(t, r.Close())
	r = open(t, path)
	r.create("garage", "")
	r.start("garage")
	r.wantLinks("after a restart", []string{"trailer at [1.000000 -5.000000 1.000000]"})
	hosttest.Check(t, r.Close())
}

func TestOwnersOfAFerryAndItsLoadsCloseInOneTick(t *testing.T) {
	path := fileWith(t, nil)
	r := open(t, path)
	owners := []string{"ferry", "car", "trailer"} // each named as its vehicle's key
	var ids []core.VehicleID
	for _, name := range owners {
		ids = append(ids, hosttest.Must(r.world.Owner(name).Create(vehicles.Definition{Record: name, StableKey: name})))
	}
	for _, load := range ids[1:] {
		hosttest.Check(t, r.world.Vehicles().SetCarrier(load, ids[0]))
	}
	r.second()
	whole := r.links()
	r.stop("car", "ferry", "trailer")
	hosttest.Check(t, r.Close())
	r = open(t, path)
	r.start(owners...)
	r.wantLinks("after a stop of the server", whole)
	hosttest.Check(t, r.Close())
}
