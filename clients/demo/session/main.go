// Session writes a recorded session into a file, and prints how many nanoseconds the Go replica takes for one of its frames.
// The bindings' tests replay the file, whose format is that of [session.Session.Write].
package main

import (
	"bytes"
	"fmt"
	"log"
	"os"
	"slices"
	"time"

	"github.com/motorpool/motorpool/clients/internal/session"
	"github.com/motorpool/motorpool/replica"
)

const replays = 10

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: session FILE")
	}
	if err := run(os.Args[1]); err != nil {
		log.Fatal(err)
	}
}

func run(path string) error {
	recorded, err := session.Record()
	if err != nil {
		return err
	}
	var file bytes.Buffer
	if err := recorded.Write(&file); err != nil {
		return err
	}
	if err := os.WriteFile(path, file.Bytes(), 0o644); err != nil {
		return err
	}
	mean, err := meanFrameTime(recorded)
	if err != nil {
		return err
	}
	fmt.Println(mean.Nanoseconds())
	return nil
}

// meanFrameTime takes each frame's least time over the replays, which leaves out what else the machine was doing.
func meanFrameTime(recorded session.Session) (time.Duration, error) {
	least := slices.Repeat([]time.Duration{time.Hour}, len(recorded))
	var poses []float64
	for range replays {
		player, err := session.NewPlayer()
		if err != nil {
			return 0, err
		}
		for i := range recorded {
			start := time.Now()
			if poses, err = player.Play(&recorded[i], func(replica.Packet) {}, poses[:0]); err != nil {
				return 0, err
			}
			least[i] = min(least[i], time.Since(start))
		}
	}
	var total time.Duration
	for _, elapsed := range least[session.WarmUp:] {
		total += elapsed
	}
	return total / (session.Frames - session.WarmUp), nil
}
