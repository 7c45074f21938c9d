package dedicated

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"syscall"
	"time"
	"unicode"

	"github.com/motorpool/motorpool"
)

// maxLine is more bytes than any command has, so that one cut to this is still refused.
const maxLine = 64 << 10

// readConsole runs lines until its input ends. The server goes on without one.
func (s *server) readConsole(ctx context.Context) {
	for reader := bufio.NewReaderSize(patientReader{ctx, s.Console}, maxLine); ; {
		data, long, err := reader.ReadLine()
		line := strings.TrimPrefix(string(data), "\ufeff")
		for long && err == nil {
			_, long, err = reader.ReadLine()
		}
		if err != nil {
			return
		}
		err = s.loop.Do(ctx, func(*motorpool.World) error {
			if refusal := s.engine.Console(line); refusal != nil {
				fmt.Fprintln(s.Output, refusal)
			}
			s.drain() // a restart may have filled the queue, which would refuse players' requests
			return nil
		})
		if err != nil {
			return
		}
	}
}

// patientReader waits while the process is a background job, whose reads of the terminal fail with EIO.
type patientReader struct {
	ctx context.Context
	in  io.Reader
}

func (r patientReader) Read(data []byte) (int, error) {
	for {
		n, err := r.in.Read(data)
		if !errors.Is(err, syscall.EIO) || r.ctx.Err() != nil {
			return n, err
		}
		time.Sleep(250 * time.Millisecond)
	}
}

// quoter starts each line with a bar and spells out control characters, so that
// players' text that a script prints can neither pass for the log nor steer a terminal.
type quoter struct {
	out     io.Writer
	midLine bool
}

func (q *quoter) Write(data []byte) (int, error) {
	var text strings.Builder
	for _, r := range string(data) {
		if !q.midLine {
			text.WriteString("| ")
		}
		if q.midLine = r != '\n'; r == '\n' || r == '\t' || unicode.IsGraphic(r) {
			text.WriteRune(r)
		} else {
			text.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		}
	}
	if _, err := io.WriteString(q.out, text.String()); err != nil {
		return 0, err
	}
	return len(data), nil
}
