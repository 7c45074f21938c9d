package report

import (
	"bytes"
	"fmt"

	"github.com/motorpool/motorpool/bench/internal/runner"
)

// The chart's measures, in pixels.
const (
	margin      = 16
	labelWidth  = 130
	longestBar  = 230
	panelWidth  = longestBar + 100
	rowHeight   = 22
	panelHeight = 7 * rowHeight
	headHeight  = 34
)

// chart draws each city's time and bytes as bars.
func chart(f *figures) []byte {
	var svg bytes.Buffer
	width, height := 2*margin+labelWidth+2*panelWidth, margin+headHeight+len(layouts)*panelHeight
	fmt.Fprintf(&svg, `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" font-family="sans-serif" font-size="12" fill="#222">`+"\n", width, height)
	fmt.Fprintln(&svg, `<rect width="100%" height="100%" fill="#fff"/>`)
	text(&svg, margin, margin+10, `font-size="15" font-weight="bold"`, "2,000 drivers among 10,000 vehicles, at 30 Hz on one thread. Shorter is better.")
	for i, layout := range layouts {
		top := margin + headHeight + i*panelHeight
		for row, s := range servers {
			text(&svg, margin+labelWidth-8, top+(row+1)*rowHeight+12, `text-anchor="end"`, s.title)
		}
		panel{layout, "Time for a tick", tickUnit, f.time}.draw(&svg, f, margin+labelWidth, top)
		panel{layout, "Sent to a viewer in a second", bytesUnit, f.bytes}.draw(&svg, f, margin+labelWidth+panelWidth, top)
	}
	fmt.Fprintln(&svg, "</svg>")
	return svg.Bytes()
}

type panel struct {
	layout, title, unit string
	format              func(name, unit string) string
}

// draw scales the bars to the longest of the servers in Go. One that is longer still is cut, and shows it.
func (p panel) draw(svg *bytes.Buffer, f *figures, left, top int) {
	text(svg, left, top+12, `font-weight="bold"`, p.title+", "+p.layout)
	var most float64
	for _, s := range servers[1:] {
		most = max(most, f.get(s.in(p.layout), p.unit))
	}
	for row, s := range servers {
		y, colour := top+(row+1)*rowHeight, "#9aa3ad"
		if s.impl == runner.Ours {
			colour = "#1f6fd0"
		}
		const cut = longestBar + 30
		length := int(min(longestBar*f.get(s.in(p.layout), p.unit)/max(most, 1), cut))
		fmt.Fprintf(svg, `<rect x="%d" y="%d" width="%d" height="16" fill="%s"/>`+"\n", left, y, length, colour)
		if length == cut {
			fmt.Fprintf(svg, `<path d="M%d %dl-6 20" stroke="#fff" stroke-width="5"/>`+"\n", left+cut-12, y-2)
		}
		text(svg, left+length+5, y+12, "", p.format(s.in(p.layout), p.unit))
	}
}

func text(svg *bytes.Buffer, x, y int, attributes, content string) {
	fmt.Fprintf(svg, `<text x="%d" y="%d" %s>%s</text>`+"\n", x, y, attributes, content)
}
