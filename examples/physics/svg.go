package main

import (
	"bytes"
	"fmt"
	"math"
)

// The layout of one vehicle's panel, in pixels.
const (
	panelWidth, panelHeight = 400, 200
	columns                 = 3
	plotTop, plotSize       = 48, 124
	mapLeft                 = 16
	chartLeft, chartWidth   = 160, 224
	stride                  = 10 // steps between the points of a line

	ink, speedColour, heightColour = "#333", "#1565c0", "#d84315"
)

type point struct{ x, y float64 }

type canvas struct{ bytes.Buffer }

func draw(runs []run) []byte {
	var c canvas
	width, height := columns*panelWidth, (len(runs)+columns-1)/columns*panelHeight
	fmt.Fprintf(&c, `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %d %d" font-family="sans-serif" font-size="11">`+"\n", width, height)
	fmt.Fprintln(&c, `<rect width="100%" height="100%" fill="white"/>`)
	for i, r := range runs {
		fmt.Fprintf(&c, `<g transform="translate(%d %d)">`+"\n", i%columns*panelWidth, i/columns*panelHeight)
		fmt.Fprintf(&c, `<text x="%d" y="24" font-size="15" font-weight="bold">%s</text>`+"\n", mapLeft, r.name)
		c.path(r)
		c.chart(r)
		fmt.Fprintln(&c, "</g>")
	}
	fmt.Fprintln(&c, "</svg>")
	return c.Bytes()
}

// path draws the run from above, starting up the page.
func (c *canvas) path(r run) {
	var low, high point
	for _, m := range r.motions {
		p := m.Pose.Position
		low, high = point{min(low.x, p.X), min(low.y, p.Z)}, point{max(high.x, p.X), max(high.y, p.Z)}
	}
	span := 1.15 * max(high.x-low.x, high.y-low.y, 1)
	at := func(step int) point {
		p := r.motions[step].Pose.Position
		return point{mapLeft + plotSize*(0.5-(p.X-(low.x+high.x)/2)/span), plotTop + plotSize*(0.5-(p.Z-(low.y+high.y)/2)/span)}
	}
	c.frame(mapLeft, plotSize)
	c.line(r, ink, at)
	fmt.Fprintf(c, `<circle cx="%.1f" cy="%.1f" r="4" fill="white" stroke="%s"/>`+"\n", at(0).x, at(0).y, ink)
	c.label(mapLeft, plotTop-6, "start", ink, "plan; ○ is the start")
	c.label(mapLeft, plotTop+plotSize+14, "start", ink, fmt.Sprintf("%.0f m across", span))
}

// chart draws speed over time, and height too if the vehicle flew.
func (c *canvas) chart(r run) {
	c.frame(chartLeft, chartWidth)
	c.curve(r, speedColour, "speed to %.0f km/h", chartLeft, "start", func(step int) float64 { return 3.6 * r.motions[step].Velocity.Len() })
	if r.peak(r.height) > 2 {
		c.curve(r, heightColour, "height to %.0f m", chartLeft+chartWidth, "end", r.height)
	}
	c.label(chartLeft, plotTop+plotSize+14, "start", ink, "dots: the keys change")
	c.label(chartLeft+chartWidth, plotTop+plotSize+14, "end", ink, fmt.Sprintf("%.0f s", seconds(len(r.motions)-1)))
}

func (c *canvas) curve(r run, colour, title string, titleX int, anchor string, value func(step int) float64) {
	top := 10 * math.Ceil(r.peak(value)/10)
	c.label(titleX, plotTop-6, anchor, colour, fmt.Sprintf(title, top))
	c.line(r, colour, func(step int) point {
		return point{chartLeft + chartWidth*float64(step)/float64(len(r.motions)-1), plotTop + plotSize*(1-value(step)/top)}
	})
}

func (r run) peak(value func(step int) float64) (peak float64) {
	for step := range r.motions {
		peak = max(peak, value(step))
	}
	return peak
}

func (c *canvas) line(r run, colour string, at func(step int) point) {
	fmt.Fprintf(c, `<polyline fill="none" stroke="%s" stroke-width="1.5" points="`, colour)
	for step := 0; step < len(r.motions); step += stride {
		fmt.Fprintf(c, "%.1f,%.1f ", at(step).x, at(step).y)
	}
	fmt.Fprintln(c, `"/>`)
	for _, step := range r.legEnds {
		fmt.Fprintf(c, `<circle cx="%.1f" cy="%.1f" r="2" fill="%s"/>`+"\n", at(step).x, at(step).y, colour)
	}
}

func (c *canvas) frame(left, width int) {
	fmt.Fprintf(c, `<rect x="%d" y="%d" width="%d" height="%d" fill="#f6f6f6" stroke="#ccc"/>`+"\n", left, plotTop, width, plotSize)
}

func (c *canvas) label(x, y int, anchor, colour, text string) {
	fmt.Fprintf(c, `<text x="%d" y="%d" text-anchor="%s" fill="%s">%s</text>`+"\n", x, y, anchor, colour, text)
}
