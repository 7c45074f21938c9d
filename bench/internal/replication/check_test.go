package replication

import (
	"testing"

	"github.com/motorpool/motorpool/bench/internal/city"
)

// lagging is a server that hears from its drivers one tick late.
type lagging struct {
	server
	scene *city.Scene
}

func (l lagging) receive(tick int, _ []city.Motion) error {
	return l.server.receive(tick, l.scene.Frame(tick-1, nil))
}

// silent is a server that sends nothing.
type silent struct{ server }

func (silent) tick(func(packet)) {}

func TestOnlyServersThatDoTheWorkPass(t *testing.T) {
	scene := city.New(city.Downtown, 60)
	for name, newServer := range map[string]func(*city.Scene) server{"protobuf": newProtobufServer, "bound": newBoundServer} {
		if _, err := measure(scene, newServer(scene), timedTicks, exact); err != nil {
			t.Errorf("%s: %v", name, err)
		}
		for _, broken := range []server{lagging{newServer(scene), scene}, silent{newServer(scene)}} {
			if _, err := measure(scene, broken, timedTicks, exact); err == nil {
				t.Errorf("%s passed as a %T", name, broken)
			}
		}
	}
	if _, err := measureProtobufDecode(scene); err != nil {
		t.Error(err)
	}
}
