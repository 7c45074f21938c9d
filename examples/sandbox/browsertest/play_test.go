package browsertest_test

import (
	"regexp"
	"slices"
	"testing"

	"github.com/chromedp/cdproto/input"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/damage"
	"github.com/motorpool/motorpool/geom"
	"github.com/motorpool/motorpool/physics"
	"github.com/motorpool/motorpool/vehicles"
)

const (
	firstCar = `page.drawn.vehicles.find(v => v.record === 'car')`
	ridden   = `page.drawn.vehicles.find(v => v.id === page.drawn.subject.id)`
	trailer  = `page.drawn.vehicles.findLast(v => v.record === 'semitrailer')`
	onRoad   = `Math.abs(` + ridden + `.pose[2] + 25) < 1 && ` + ridden + `.pose[1] > 0`
)

func TestACarDrivenInOneTabMovesInAnotherUntilThatIsClosed(t *testing.T) {
	s := startSandbox(t)
	driver, watcher := openPlayer(t, s.address), openPlayer(t, s.address)
	watcher.await(firstCar + `?.speed === 0 && page.drawn.people[1]?.seated === false`)
	driver.getIn("car")
	driver.move(ridden, "KeyW", 4)
	watcher.await(firstCar + `.pose[0] > 3 && page.drawn.people.some(p => p.player === 1 && p.seated && p.vehicle === ` + firstCar + `.id)`)
	watcher.recordText("notice")
	driver.close()
	watcher.awaitRecorded("Player 1 has left")
	watcher.await(`page.drawn.people.length === 1`)
}

// overABadLink opens a player under one kind of authority.
func overABadLink(t *testing.T, mode string) tab {
	t.Helper()
	b := openPlayer(t, startSandbox(t).address)
	b.set("latency", 60)
	b.set("loss", 5)
	b.click(mode)
	return b
}

// The two kinds of authority take turns here. Package server drives each vehicle under both.
func TestEveryVehicleMoves(t *testing.T) {
	for turn, mode := range []string{"client", "server"} {
		t.Run(mode, func(t *testing.T) {
			b, records := overABadLink(t, mode), physics.ReadyNames()
			for i := turn; i < len(records); i += 2 {
				b.spawn(records[i])
				b.awaitText("mode", mode)
				key := "KeyW"
				if slices.Contains([]string{"helicopter", "plane", "rocket"}, records[i]) {
					key = "Space"
				}
				b.move(ridden, key, 1)
			}
		})
	}
}

func TestATrailerIsDroppedHitchedAndPulled(t *testing.T) {
	b := overABadLink(t, "client")
	b.spawn("semitrailer")
	for _, offer := range []string{"H unhitch", "H hitch"} {
		b.awaitText("help", offer)
		b.tap("KeyH")
	}
	b.awaitText("help", "H unhitch")
	b.move(trailer, "KeyW", 1)
}

func TestTheLatencySliderLengthensThePrediction(t *testing.T) {
	b := openPlayer(t, startSandbox(t).address)
	b.set("latency", 400)
	b.getIn("car")
	b.await(`page.drawn.subject.lead > 640`) // both ways, less their jitter
}

func TestTheFirstCarPointsAlongTheRoadAndThereIsAWayOutOfTheLake(t *testing.T) {
	s := startSandbox(t)
	b := openPlayer(t, s.address)
	b.getIn("car")
	b.move(ridden, "KeyW", 5)
	b.await(onRoad)
	for _, button := range []string{"repair", "spawn"} {
		s.editCar(func(fleet motorpool.Vehicles, v vehicles.Vehicle) error {
			return fleet.Teleport(v.ID, vehicles.Destination{Position: geom.V(-20, -0.5, 60)})
		})
		b.awaitText("trouble", "Repair puts it on the road")
		b.click(button)
		b.await(`page.drawn.seated && page.drawn.subject.trouble === '' && ` + onRoad)
	}
}

func TestSpawningLeavesAVehicleThatAnotherPlayerFlies(t *testing.T) {
	s := startSandbox(t)
	s.editCar(func(fleet motorpool.Vehicles, v vehicles.Vehicle) error { return fleet.Remove(v.ID) }) // which would be nearer
	owner, pilot := openPlayer(t, s.address), openPlayer(t, s.address)
	owner.spawn("helicopter")
	owner.tap("KeyE")
	pilot.await(`page.drawn.subject && page.drawn.people[1].seated === false`)
	owner.await(`!page.drawn.seated`)
	pilot.awaitText("dashboard", "E to get in")
	pilot.getIn("helicopter")
	pilot.holdUntil("Space", `page.drawn.pose[1] > 3`)
	owner.spawn("truck")
	pilot.await(`page.drawn.people[1].seated`)
	pilot.await(`page.drawn.seated && page.drawn.pose[1] > 2`)
}

func TestHelpAndRefusalsSayWhatCanBeDone(t *testing.T) {
	s := startSandbox(t)
	driver, b := openPlayer(t, s.address), openPlayer(t, s.address)
	wantHelp := func(b tab, want string) {
		t.Helper()
		if got := b.text("help"); got != want {
			t.Errorf("the help is %q, want %q", got, want)
		}
	}
	barredBy := func(advice string) {
		t.Helper()
		b.awaitText("dashboard", advice)
		wantHelp(b, "W S walk · A D turn · Shift sprint · Space jump")
		b.tap("KeyE")
		b.awaitRecorded(advice)
	}
	b.recordText("notice")
	b.click("lock")
	barredBy("It is locked: press Unlock")
	b.click("lock")
	s.editCar(func(fleet motorpool.Vehicles, v vehicles.Vehicle) error {
		return fleet.Harm(v.ID, damage.Harm{Health: 1})
	})
	barredBy("It is a wreck: press Repair")
	b.click("repair")

	b.awaitText("dashboard", "E to get in")
	driver.awaitText("dashboard", "E to get in")
	driver.getIn("car")
	wantHelp(driver, "W S drive · A D steer · Space handbrake · E get out")
	driver.recordText("notice")
	driver.tap("KeyR")
	driver.awaitRecorded("The gearbox is automatic")

	b.awaitText("dashboard", "E to ride along")
	b.getIn("car")
	wantHelp(b, "You are a passenger · E get out")
}

func TestTheDashboardHasGearAndRevsFromTheFirstFrame(t *testing.T) {
	b := openPlayer(t, startSandbox(t).address)
	b.awaitText("dashboard", "E to get in")
	b.recordText("dashboard")
	b.getIn("car")
	var first string
	if b.run(`recorded[0]`, &first); !regexp.MustCompile(`^0 km/h \| (N|D 1) \| \d+ rpm$`).MatchString(first) {
		t.Errorf("it starts with %q", first)
	}
}

func TestSpacePressesAFocusedButtonAndOtherwiseJumps(t *testing.T) {
	b := openPlayer(t, startSandbox(t).address)
	b.awaitText("name", "car")
	b.run(`document.getElementById('lock').focus(); window.highest = 0; setInterval(() => { highest = Math.max(highest, page.drawn.pose[1]); })`, nil)
	b.key(input.KeyDown, "Space")
	b.key(input.KeyUp, "Space")
	b.awaitText("name", "locked")
	var highest float64
	if b.run(`highest`, &highest); highest > 0 {
		t.Errorf("the player jumped to %v m", highest)
	}
	b.click("lock") // with the mouse, which leaves Space to the game
	b.holdUntil("Space", `highest > 0`)
	b.await(`!page.drawn.subject.locked`)
}
