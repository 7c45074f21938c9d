// Package jsclienttest runs examples/jsclient in Node.js, which host/install-node installs. It has only tests.
//
// Pass -count=1, as Go's test cache does not see the example change.
package jsclienttest
