package vehicles

import (
	"cmp"
	"fmt"

	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/internal/bounds"
)

// SavedLink is how a saved member hangs from its parent. A load finds the parent by ParentKey if
// there is one, and otherwise by id. A member whose parent is not in the snapshot is loaded loose, where it was.
type SavedLink struct {
	Attachment
	ParentKey      string    // the parent's stable key, if it has one
	Pose           geom.Pose // in the parent's frame
	Velocity, Spin geom.Vec  // m/s and rad/s, relative to the parent and in its frame
}

func (l *SavedLink) validate() error {
	_, hasHitch := l.Hitch.Get()
	_, hasCoupler := l.Coupler.Get()
	if !hasHitch || !hasCoupler {
		return core.ErrInvalid.Because("a link needs its hitch and its coupler")
	}
	motion := authority.Motion{Pose: l.Pose, Velocity: l.Velocity, Spin: l.Spin}
	motion.Rotation = cmp.Or(motion.Rotation, geom.Identity())
	return cmp.Or(l.Validate(), bounds.CheckText("parent key", l.ParentKey, 0, maxStableKeyLength), motion.Validate())
}

// savedLink returns nil for a root.
func (e *entry) savedLink() *SavedLink {
	if e.link == nil {
		return nil
	}
	saved := &SavedLink{Attachment: e.link.Attachment, ParentKey: e.link.parent.StableKey, Pose: e.Pose}
	if e.root().savesMemberSpeeds() {
		saved.Velocity, saved.Spin = e.Velocity, e.Spin
	}
	return saved
}

// savedParents holds, for each vehicle of a snapshot that will be a member, its parent. Both are indexes.
type savedParents map[int]int

func (s Snapshot) parents() savedParents {
	var parents savedParents
	var byID map[core.VehicleID]int
	var byKey map[string]int
	for i := range s.Vehicles {
		link := s.Vehicles[i].Link
		if link == nil {
			continue
		}
		if parents == nil {
			parents = savedParents{}
			byID, byKey = s.indexes()
		}
		parent, found := byID[link.Parent]
		if link.ParentKey != "" {
			parent, found = byKey[link.ParentKey]
		}
		if found {
			parents[i] = parent
		}
	}
	return parents
}

func (s Snapshot) indexes() (byID map[core.VehicleID]int, byKey map[string]int) {
	byID, byKey = make(map[core.VehicleID]int, len(s.Vehicles)), map[string]int{}
	for i := range s.Vehicles {
		byID[s.Vehicles[i].ID] = i
		byKey[s.Vehicles[i].StableKey] = i
	}
	return byID, byKey
}

// checkLinks refuses links that could not have been made, and names the member.
func (s Snapshot) checkLinks() error {
	parents := s.parents()
	members := map[int]int{} // by root
	for i := range s.Vehicles {
		v := &s.Vehicles[i]
		if v.Link == nil {
			continue
		}
		root, depth, err := parents.rootOf(i)
		if depth > 0 {
			members[root]++
			err = cmp.Or(err, checkAssemblySize(members[root]+1, depth), checkSameBucket(v.Bucket, s.Vehicles[parents[i]].Bucket))
		}
		if err := cmp.Or(v.Link.validate(), err); err != nil {
			return fmt.Errorf("vehicle %d: link: %w", v.ID, err)
		}
	}
	return nil
}

// rootOf gives up on a chain that is longer than any assembly.
func (p savedParents) rootOf(member int) (root, depth int, err error) {
	root = member
	for depth <= MaxAssembly {
		parent, attached := p[root]
		if !attached {
			break
		}
		root = parent
		depth++
		if root == member {
			return root, depth, core.ErrCycle.Because("it would hang from itself")
		}
	}
	return root, depth, nil
}

// restore links the vehicles of a valid snapshot, which have all been added.
func (as *assemblies) restore(s Snapshot) {
	parents := s.parents()
	for i := range s.Vehicles {
		index, attached := parents[i]
		if !attached {
			continue
		}
		saved := s.Vehicles[i].Link
		e, parent := as.get(s.Vehicles[i].ID), as.get(s.Vehicles[index].ID)
		a := saved.Attachment
		a.Parent, a.Rotation = parent.ID, a.rest()
		pose := geom.Pose{Position: saved.Pose.Position, Rotation: unitRotation(saved.Pose.Rotation, a.Rotation)}
		if closed := a.Close(pose); a.gap(&pose, &closed) > 1e-6 || a.fastened() { // one that is closed keeps its bits
			pose = closed
		}
		as.link(e, parent, &a, pose)
		as.journal.Record(Attached{Vehicle: e.ID, Parent: parent.ID})
	}
	for i := range parents { // afterwards, as linking stops all that is under a vehicle
		if saved := &s.Vehicles[i]; !saved.Link.fastened() {
			e := as.get(saved.ID)
			e.Velocity, e.Spin = saved.Link.Velocity, saved.Link.Spin
		}
	}
}
