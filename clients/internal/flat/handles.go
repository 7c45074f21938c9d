package flat

import (
	"math"
	"sync"

	"github.com/motorpool/motorpool/clients/internal/status"
	"github.com/motorpool/motorpool/core"
)

// handles holds every client and terrain. One series of numbers serves both, so neither is taken for the other.
var handles = handleTable{objects: map[uint32]any{}}

type handleTable struct {
	mutex   sync.RWMutex
	last    uint32
	objects map[uint32]any
}

func (t *handleTable) add(object any) (uint32, error) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if t.last == math.MaxUint32 {
		return 0, core.ErrLimit.Because("every handle has been used")
	}
	t.last++
	t.objects[t.last] = object
	return t.last, nil
}

func (t *handleTable) remove(handle uint32) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	delete(t.objects, handle)
}

// lookUp returns the object of a handle, which must be a T. The kind is its name in a refusal.
func lookUp[T any](kind string, handle uint32) (*T, error) {
	handles.mutex.RLock()
	object, found := handles.objects[handle].(*T)
	handles.mutex.RUnlock()
	if !found {
		return nil, status.ErrStaleHandle.Because("%d is not the handle of a %s, or it has been freed", handle, kind)
	}
	return object, nil
}
