package replication

import (
	"testing"

	"github.com/motorpool/motorpool/bench/internal/city"
)

// lagging is a server that stops hearing from its drivers one tick early.
type lagging struct{ server }

func (l lagging) receive(tick int, frame []city.Motion) error {
	if tick == lastTick {
		return nil
	}
	return l.server.receive(tick, frame)
}

// silent is a server that sends nothing.
type silent struct{ server }

func (silent) tick(func(packet)) {}

func TestOnlyServersThatDoTheWorkPass(t *testing.T) {
	scene := city.New(city.Downtown, 60)
	for name, newServer := range map[string]func(*city.Scene) server{"protobuf": newProtobufServer, "bound": newBoundServer} {
		if _, err := measure(scene, newServer(scene), exact); err != nil {
			t.Errorf("%s: %v", name, err)
		}
		for _, broken := range []server{lagging{newServer(scene)}, silent{newServer(scene)}} {
			if _, err := measure(scene, broken, exact); err == nil {
				t.Errorf("%s passed as a %T", name, broken)
			}
		}
	}
	if _, err := measureProtobufDecode(scene); err != nil {
		t.Error(err)
	}
}
