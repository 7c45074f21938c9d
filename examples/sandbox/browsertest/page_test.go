package browsertest_test

import (
	"bytes"
	"context"
	"fmt"
	"image/png"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	chromium "github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"github.com/motorpool/motorpool"
	"github.com/motorpool/motorpool/vehicles"
)

// layoutFaults lists the panels that overlap, and whatever is cut off or covered.
const layoutFaults = `(() => {
	const faults = [], box = element => element.getBoundingClientRect();
	const panels = [...document.querySelectorAll('body > :not(canvas)')];
	for (const panel of panels) {
		const a = box(panel);
		if (!a.width || a.left < 0 || a.top < 0 || a.right > innerWidth || a.bottom > innerHeight) faults.push(panel.id + ' is not all on the screen');
		for (const other of panels) {
			const b = box(other);
			if (panel.id < other.id && a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom) faults.push(panel.id + ' overlaps ' + other.id);
		}
		for (const part of panel.querySelectorAll('button, select, input, dd, output, p:not(:empty)')) {
			const b = box(part), spills = b.left < a.left || b.right > a.right || part.scrollWidth > part.clientWidth + 1;
			if (spills || document.elementFromPoint(b.x + b.width / 2, b.y + b.height / 2) !== part) faults.push(part.id + ' is cut off or covered');
		}
	}
	return faults;
})()`

func TestEveryPanelIsReadableInANarrowWindow(t *testing.T) {
	b := openPlayer(t, startSandbox(t).address)
	b.spawn("plane") // which has the longest help and dashboard
	b.await(`page.drawn.subject.lead`)
	for _, size := range [][2]int64{{1280, 720}, {900, 600}, {700, 600}, {640, 600}, {390, 664}} {
		b.resize(size[0], size[1])
		var faults []string
		b.run(`document.getElementById('notice').textContent = 'A notice that is as long as any that the game gives, and then a little longer still';`+layoutFaults, &faults)
		if len(faults) > 0 {
			t.Errorf("at %v px: %q", size, faults)
		}
	}
}

func TestTheFirstCarIsDrawn(t *testing.T) {
	b := openPlayer(t, startSandbox(t).address)
	b.getIn("car")
	b.run(`window.drawing = true; new Promise(requestAnimationFrame).then(() => new Promise(requestAnimationFrame))`, nil)
	var shot []byte
	b.do(chromedp.CaptureScreenshot(&shot))
	picture, err := png.Decode(bytes.NewReader(shot))
	check(t, err)
	size, red := picture.Bounds().Size(), 0
	for y := size.Y / 2; y < size.Y*3/4; y++ {
		for x := size.X * 2 / 5; x < size.X*3/5; x++ {
			if r, g, b, _ := picture.At(x, y).RGBA(); r > 2*g && r > 2*b {
				red++
			}
		}
	}
	if red < size.X*size.Y/200 {
		t.Errorf("below the middle of %v pixels, %d have the car's red", size, red)
	}
}

func (b tab) setWindow(state chromium.WindowState) {
	b.t.Helper()
	b.do(emulation.SetFocusEmulationEnabled(state == chromium.WindowStateNormal), chromedp.ActionFunc(func(ctx context.Context) error {
		window, _, err := chromium.GetWindowForTarget().Do(ctx)
		if err != nil {
			return err
		}
		return chromium.SetWindowBounds(window, &chromium.Bounds{WindowState: state}).Do(ctx)
	}))
}

func TestAHiddenTabBrakesAndStaysInTheGame(t *testing.T) {
	s := startSandbox(t)
	b := openPlayer(t, s.address)
	b.click("client")
	b.getIn("car")
	b.recordText("notice")
	b.key(input.KeyDown, "KeyW")
	b.await(firstCar + `.speed > 4`)
	b.setWindow(chromium.WindowStateMinimized)
	b.await(`document.hidden && document.title.startsWith('Still in the game')`)
	for deadline, parked := time.Now().Add(patience), false; !parked; time.Sleep(50 * time.Millisecond) {
		s.editCar(func(_ motorpool.Vehicles, v vehicles.Vehicle) error {
			parked = v.Holder != 0 && v.Position.X > 1 && v.Velocity.Len() < 0.1
			if time.Now().After(deadline) {
				return fmt.Errorf("the car goes %v under the holder %d", v.Velocity, v.Holder)
			}
			return nil
		})
	}
	b.setWindow(chromium.WindowStateNormal)
	b.awaitRecorded("while this tab was hidden")
	b.await(`document.title === 'motorpool sandbox' && page.drawn.seated`)
}

func TestTheProgramTakesAVehicleFileAndSaysWhenItHasStopped(t *testing.T) {
	t.Parallel()
	const name = `<b id=bold>&amp;.json` // which must stay text
	file := filepath.Join(t.TempDir(), name)
	check(t, os.WriteFile(file, []byte(`{"body": {"blocks": [{"at": [0, 0, 0]}]}, "hover": {}}`), 0o600))
	program, address := startProgram(t, "-vehicle", file)
	b := openPlayer(t, address)
	b.spawn("custom")
	b.awaitText("kind", name)
	b.awaitText("name", name)
	check(t, program.Signal(os.Interrupt))
	b.awaitText("notice", "The sandbox has stopped")
	b.await(`document.title.startsWith('Disconnected') && document.getElementById('spawn').matches(':disabled')`)
}

func TestAPageOfAnotherOriginCannotPlay(t *testing.T) {
	s := startSandbox(t)
	elsewhere := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "<p>Elsewhere") }))
	defer elsewhere.Close()
	b := openTab(t)
	b.do(chromedp.Navigate(elsewhere.URL))
	const join = `new Promise(resolve => Object.assign(new WebSocket(%q), {
		onopen() { this.send(new TextEncoder().encode('token ' + %q)); }, onmessage: () => resolve('joined'), onclose: () => resolve('refused'),
	}))`
	for _, script := range []string{
		fmt.Sprintf(`fetch(%q).then(() => 'read', () => 'refused')`, s.address+"/token"),
		fmt.Sprintf(join, strings.Replace(s.address, "http", "ws", 1)+"/play", s.host.Token),
		fmt.Sprintf(join, "ws://"+s.host.Addr().String(), ""),
	} {
		var outcome string
		if b.run(script, &outcome); outcome != "refused" {
			t.Errorf("%s: %s", script, outcome)
		}
	}
}
