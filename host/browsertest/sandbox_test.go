package browsertest_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/page"

	"github.com/motorpool/motorpool/physics"
)

func TestACarDrivenInOneTabMovesInAnother(t *testing.T) {
	address, browser := startSandbox(t), startBrowser(t)
	driver, watcher := openPlayer(browser, t, address), openPlayer(browser, t, address)
	const car = `page.drawn.vehicles.find(v => v.record === 'car')`
	watcher.await(car + `?.speed === 0 && page.drawn.people[1]?.seated === false`)

	driver.do(page.BringToFront())
	driver.awaitText("name", "car") // the nearest to the spawn
	driver.tap("KeyE")
	driver.awaitText("dashboard", "km/h")
	driver.key(input.KeyDown, "KeyS")
	driver.await(`page.drawn.pose[2] < -14`) // it was parked at -10

	watcher.do(page.BringToFront())
	watcher.await(car + `?.pose[2] < -12 && page.drawn.people.some(p => p.player === 1 && p.seated && p.vehicle === ` + car + `.id)`)
}

func TestATrailerIsDroppedAndHitchedUnderBothAuthorities(t *testing.T) {
	b := openPlayer(startBrowser(t), t, startSandbox(t))
	const trailer = `page.drawn.vehicles.findLast(v => v.record === 'semitrailer')`
	for _, mode := range []string{"client", "server"} {
		b.run(`window.before = page.drawn.subject?.id; document.getElementById('kind').value = 'semitrailer'`, nil)
		b.click(mode)
		b.click("spawn")
		b.await(fmt.Sprintf(`page.drawn.seated && page.drawn.subject.id !== before && page.drawn.subject.mode === %q`, mode))
		for _, offer := range []string{"H unhitch", "H hitch"} {
			b.awaitText("help", offer)
			b.tap("KeyH")
		}
		b.awaitText("help", "H unhitch")
		b.run(`window.start = `+trailer+`.pose`, nil)
		b.key(input.KeyDown, "KeyW")
		b.await(trailer + `.pose[2] > start[2] + 2`)
		b.key(input.KeyUp, "KeyW")
	}
}

func TestEveryVehicleMovesUnderBothAuthorities(t *testing.T) {
	address := startSandbox(t)
	b := openPlayer(startBrowser(t), t, address)
	for _, record := range physics.ReadyNames() {
		key := "KeyS"
		if record == "helicopter" || record == "plane" || record == "rocket" {
			key = "Space"
		}
		for _, mode := range []string{"client", "server"} {
			b.run(`window.before = page.drawn.subject?.id; document.getElementById('kind').value = '`+record+`'`, nil)
			b.click(mode)
			b.click("spawn")
			b.await(fmt.Sprintf(`page.drawn.seated && page.drawn.subject.mode === %q &&
				page.drawn.vehicles.some(v => v.id === page.drawn.subject.id && v.id !== before && v.record === %q)`, mode, record))
			b.run(`window.start = page.drawn.pose`, nil)
			b.key(input.KeyDown, key)
			b.await(`Math.hypot(...[0, 1, 2].map(i => page.drawn.pose[i] - start[i])) > 3`)
			b.key(input.KeyUp, key)
		}
	}
}

func TestAFilesNameStaysText(t *testing.T) {
	const name = `<b id=bold>&amp;.json`
	file := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(file, []byte(`{"body": {"blocks": [{"at": [0, 0, 0]}]}, "hover": {}}`), 0o600); err != nil {
		t.Fatal(err)
	}
	address := startSandbox(t, "-vehicle", file)
	b := openPlayer(startBrowser(t), t, address)
	b.run(`document.getElementById('kind').value = 'custom'`, nil)
	b.click("spawn")
	b.awaitText("kind", name)
	b.awaitText("name", name)
}

func TestAPageOfAnotherOriginCannotPlay(t *testing.T) {
	address, browser := startSandbox(t), startBrowser(t)
	elsewhere := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "<p>Elsewhere") }))
	defer elsewhere.Close()
	// The browser hides the answer, so the proof is that no player was made: the next one is still the first.
	openTab(browser, t, elsewhere.URL).run(fmt.Sprintf(`fetch(%q, {mode: 'no-cors'}).then(() => {})`, address+"/frames"), nil)
	var player string
	if openPlayer(browser, t, address).run(`document.getElementById('player').textContent`, &player); player != "player 1" {
		t.Errorf("the first tab is %q", player)
	}
}
