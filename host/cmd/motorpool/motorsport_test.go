//go:build unix && cgo

package main

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/authority"
	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/host/internal/hosttest"
	"github.com/motorpool/motorpool/host/script"
	"github.com/motorpool/motorpool/host/store"
	"github.com/motorpool/motorpool/occupancy"
	"github.com/motorpool/motorpool/replica"
)

// motorsportFolder returns a server's folder with the example game mode, on a short straight track.
func motorsportFolder(t *testing.T) string {
	dir := folder(t, map[string]string{"key": secret})
	hosttest.Check(t, os.CopyFS(filepath.Join(dir, "r"), os.DirFS("../../examples/resources")))
	editResource(t, dir, "race/track.json", func(string) string {
		return `{"start": {"x": 0, "y": 0}, "checkpoints": [{"x": 0, "y": 12}, {"x": 0, "y": 36}], "radius": 8, "timeLimitMs": 60000, "recordPrize": 1000}`
	})
	return dir
}

func editResource(t *testing.T, dir, file string, edit func(string) string) {
	path := filepath.Join(dir, "r/[motorsport]", file)
	hosttest.Check(t, os.WriteFile(path, []byte(edit(string(hosttest.Must(os.ReadFile(path))))), 0o600))
}

// customer is a real client that runs the game mode's client script.
type customer struct {
	*hosttest.Player
	t       *testing.T
	scripts *script.Client
	chat    strings.Builder
	lease   *replica.AuthorityChanged // while it has one
}

func newCustomer(t *testing.T, dir, address, subject string) *customer {
	c := &customer{Player: hosttest.WebSocket.Play(t, address, tokenOf(subject)), t: t}
	c.scripts = hosttest.Must(script.NewClient(c.Replica, script.ClientConfig{Runtime: script.Runtime{Output: &c.chat}}))
	t.Cleanup(func() { hosttest.Check(t, c.scripts.Close()) })
	hosttest.Check(t, c.scripts.Start(filepath.Join(dir, "r/[motorsport]/chat")))
	c.OnEvent = func(event core.Event) {
		if change, isChange := event.(replica.AuthorityChanged); isChange && change.Local {
			c.lease = &change
		}
		c.scripts.Handle(event)
		c.scripts.Tick()
	}
	c.Until("the welcome", func() bool { return c.Self() != 0 })
	return c
}

// ask types a line, and returns the last group of a pattern in the answer.
func (c *customer) ask(line, pattern string) string {
	c.t.Helper()
	c.chat.Reset()
	typeLine(c.t, c.Player, line)
	var match []string
	c.Until(pattern+" after "+line, func() bool {
		match = regexp.MustCompile(pattern).FindStringSubmatch(c.chat.String())
		return match != nil
	})
	return match[len(match)-1]
}

// driveUntil moves the leased car towards +Y at a speed in m/s.
func (c *customer) driveUntil(speed float64, what string, done func() bool) {
	c.t.Helper()
	velocity, last := geom.V(0, speed, 0), time.Now()
	c.Until(what, func() bool {
		now := time.Now()
		pose := &c.lease.Pose
		pose.Position = pose.Position.AddScaled(velocity, min(now.Sub(last), 50*time.Millisecond).Seconds())
		last = now
		hosttest.Check(c.t, c.Drive(c.lease.Vehicle, authority.Motion{Pose: *pose, Velocity: velocity}))
		return done()
	})
}

func (c *customer) heard(text string) func() bool {
	return func() bool { return strings.Contains(c.chat.String(), text) }
}

func TestARaceOutlastsReloadsAndItsRecordAKill(t *testing.T) {
	t.Parallel()
	dir := motorsportFolder(t)
	server, address := serve(t, dir, secured)
	ann := newCustomer(t, dir, address, "ann")
	plate := ann.ask("buy hatchback", `bought (\w+)`)
	ann.Until("the car", func() bool { return len(slices.Collect(ann.Vehicles())) == 1 })
	car := slices.Collect(ann.Vehicles())[0].ID
	hosttest.Check(t, ann.Enter(car, occupancy.Driver))
	ann.Until("the lease", func() bool { return ann.lease != nil })
	lease := ann.lease
	ann.ask("race", "Go!")
	ann.driveUntil(15, "the first checkpoint", ann.heard("Checkpoint 1"))

	editResource(t, dir, "race/server.lua", strings.NewReplacer("A record", "A new best").Replace)
	server.enter("restart race\nrestart garage")
	editResource(t, dir, "dealership/models.json", func(text string) string { return text + "," })
	server.enter("restart dealership")
	ann.driveUntil(0, "the reloads", func() bool { return strings.Contains(server.text(), "the old version of dealership keeps running") })
	ann.driveUntil(15, "the finish", ann.heard("A new best"))
	if ann.lease != lease {
		t.Errorf("the lease %+v became %+v", lease, ann.lease)
	}
	ann.ask("showroom", "coupe")
	editResource(t, dir, "dealership/models.json", func(text string) string { return strings.TrimSuffix(text, ",") })

	time.Sleep(time.Second)              // for the store to take the changes
	newCustomer(t, dir, address, "late") // who joins only once they are written
	hosttest.Check(t, server.Process.Kill())
	wantNoErrors(t, server.wantExit(-1, ""))
	server, address = serve(t, dir, secured)
	ann = newCustomer(t, dir, address, "ann")
	ann.ask("records", `1\. ann, `)
	ann.ask("balance", `You have 12000\.`)
	ann.ask("cars", plate+": hatchback, out")
	wantNoErrors(t, server.stop())
}

func wantNoErrors(t *testing.T, output string) {
	t.Helper()
	if strings.Contains(output, "level=ERROR") {
		t.Fatal(output)
	}
}

// shop has new customers buy, park and take scooters as fast as they may. It then calls interrupt in the
// thick of that, and returns how many purchases they were told of.
func shop(t *testing.T, dir, address string, duration time.Duration, interrupt func()) (confirmed int) {
	const count, pause = 6, 15 * time.Millisecond
	var customers []*customer
	for range count {
		customers = append(customers, newCustomer(t, dir, address, fmt.Sprint("customer ", rand.Uint64())))
	}
	bought := regexp.MustCompile(`bought (\w+)`)
	for end := time.Now().Add(duration); time.Now().Before(end); time.Sleep(pause) {
		for _, c := range customers {
			line := "buy scooter"
			if plates := bought.FindAllStringSubmatch(c.chat.String(), -1); len(plates) > 0 && rand.N(3) > 0 {
				line = []string{"park ", "take "}[rand.N(2)] + plates[rand.N(len(plates))][1]
			}
			typeLine(t, c.Player, line)
		}
	}
	interrupt()
	for _, c := range customers {
		confirmed += len(bought.FindAllString(c.chat.String(), -1))
	}
	return confirmed
}

// audit checks a copy of a store in which customers have bought only scooters, and returns their count.
// Each was paid for, and is either out or parked. No other vehicle is there, and no other money is gone.
func audit(t *testing.T, path string) (purchases int) {
	t.Helper()
	const openingBalance, price = 20000, 400
	copied := filepath.Join(t.TempDir(), "copy.db")
	hosttest.Check(t, os.WriteFile(copied, hosttest.Must(os.ReadFile(path)), 0o600))
	saved := hosttest.Must(store.Open(copied, hosttest.Must(motorpool.New(motorpool.Config{})), store.Config{}))
	defer func() { hosttest.Check(t, saved.Close()) }()

	unexplained := map[string]int{} // money, by subject
	for record := range saved.Values().Of("bank") {
		var balance int
		hosttest.Check(t, json.Unmarshal([]byte(record.Value), &balance))
		unexplained[record.Subject] = openingBalance - balance
	}
	var out []string
	for record := range saved.Values().Of("garage") {
		if record.Subject == "" {
			continue
		}
		var owned struct{ Parked *struct{} }
		hosttest.Check(t, json.Unmarshal([]byte(record.Value), &owned))
		if owned.Parked == nil {
			out = append(out, record.Name)
		}
		unexplained[record.Subject] -= price
		purchases++
	}
	for subject, money := range unexplained {
		if money != 0 {
			t.Errorf("%s has paid %d more than the cars cost", subject, money)
		}
	}
	if stored := slices.Sorted(slices.Values(saved.Waiting()["garage"])); !slices.Equal(stored, slices.Sorted(slices.Values(out))) {
		t.Errorf("the garage's records have %d cars out, and the store has %d: %q and %q", len(out), len(stored), out, stored)
	}
	return purchases
}

func TestNoKillLeavesAPurchaseHalfDone(t *testing.T) {
	t.Parallel()
	dir := motorsportFolder(t)
	data := filepath.Join(dir, "world.db")
	var kept, lost int
	for range *kills {
		server, address := serve(t, dir, secured)
		confirmed := shop(t, dir, address, 500*time.Millisecond+rand.N(time.Second), func() { hosttest.Check(t, server.Process.Kill()) })
		wantNoErrors(t, server.wantExit(-1, ""))
		before := kept
		if kept = audit(t, data); kept < before {
			t.Fatalf("%d purchases became %d", before, kept)
		}
		lost += max(confirmed-(kept-before), 0)
	}
	server, address := serve(t, dir, secured)
	confirmed := shop(t, dir, address, 500*time.Millisecond, func() { wantNoErrors(t, server.stop()) })
	if all := audit(t, data); kept == 0 || all < kept+confirmed {
		t.Errorf("%d purchases outlasted the kills and %d were made before a clean stop, but %d are stored", kept, confirmed, all)
	}
	t.Logf("%d kills: %d purchases are whole, and %d were lost whole", *kills, kept, lost)
}
