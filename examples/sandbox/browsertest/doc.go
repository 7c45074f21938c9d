// Package browsertest plays the sandbox in a headless Chromium. It has only tests.
//
// They use the program that $CHROMIUM names, or else the first Chromium or
// Chrome that chromedp finds; host/install-chromium installs one. With -short
// they are skipped. Pass -count=1, as Go's test cache does not see the wasm change.
package browsertest
