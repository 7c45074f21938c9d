package metrics_test

import (
	"fmt"
	"net/http/httptest"
	"strings"

	"github.com/motorpool/motorpool/core"
	"github.com/motorpool/motorpool/host/metrics"
)

// A host passes on the world's events, and serves the handler for Prometheus to scrape.
func Example() {
	counters := metrics.New()
	counters.Handle(core.Refused{Request: core.RequestEnter, Code: core.ErrLocked, Count: 2})
	page := httptest.NewRecorder()
	counters.Handler().ServeHTTP(page, httptest.NewRequest("GET", "/metrics", nil))
	for line := range strings.Lines(page.Body.String()) {
		if strings.HasPrefix(line, "motorpool_refusals") {
			fmt.Print(line)
		}
	}
	// Output: motorpool_refusals_total{code="locked",request="enter"} 2
}
