// Package kernel speaks the Jupyter messaging protocol, version 5.5, on behalf
// of an [Interpreter].
//
// Each client connection has a goroutine that checks its messages. Those on the
// control channel are answered there and then; those on the shell channel queue
// for the one goroutine that calls the interpreter.
package kernel

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"strconv"
	"sync/atomic"
	"syscall"
	"time"

	"bionic/kernel/internal/zmtp"
)

// Clients send SIGTERM 2.5 s after a shutdown_request, and the caller of Serve
// has its own cleaning up to do before then.
const (
	cellGrace  = time.Second
	flushGrace = 300 * time.Millisecond
)

type server struct {
	interpreter Interpreter
	info        Info
	session     *session

	shell, control, stdin, iopub *zmtp.Socket
	sockets                      []*zmtp.Socket
	requests, inputs             chan *message

	stop       context.CancelFunc
	cancelCell atomic.Pointer[context.CancelFunc]
	warnedAt   atomic.Int64

	// These belong to the shell's goroutine.
	count     int
	history   history
	abandoned []*message
}

// Serve runs a kernel on the sockets that the connection file names. It returns
// nil when a client shuts it down, the process gets SIGTERM, its launcher dies
// or ctx ends. It takes SIGINT to mean "interrupt the cell", so ctx must not end
// on that signal. A cell that ignores its context may still be running on return.
func Serve(ctx context.Context, connectionFile string, interpreter Interpreter) error {
	c, err := readConnection(connectionFile)
	if err != nil {
		return fmt.Errorf("connection file %s: %w", connectionFile, err)
	}
	signals := make(chan os.Signal, 8)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer signal.Stop(signals)

	ctx, stop := context.WithCancel(ctx)
	defer stop()
	s := &server{
		interpreter: interpreter, info: interpreter.Info(), session: newSession(c.Key),
		requests: make(chan *message, 256), inputs: make(chan *message, 1), stop: stop,
	}
	defer s.close()
	if err := s.listen(ctx, c); err != nil {
		return err
	}
	s.setStatus(nil, "starting")

	shellDone := make(chan struct{})
	go func() {
		defer close(shellDone)
		s.serveShell(ctx)
	}()
	s.watch(ctx, signals)
	select {
	case <-shellDone:
	case <-time.After(cellGrace):
	}
	return nil
}

// watch acts on signals and on the launcher's death until the kernel is to stop.
func (s *server) watch(ctx context.Context, signals <-chan os.Signal) {
	defer s.stop()
	var poll <-chan time.Time
	launcher, _ := strconv.Atoi(os.Getenv("JPY_PARENT_PID"))
	if launcher > 0 {
		poll = time.Tick(500 * time.Millisecond)
	}
	launcherIsGone := watchLauncher(launcher)
	for {
		select {
		case <-ctx.Done():
			return
		case sig := <-signals:
			if sig != os.Interrupt {
				return
			}
			s.interrupt()
		case <-poll:
			if launcherIsGone() {
				return
			}
		}
	}
}

// interrupt ends the context of the shell request being served, if there is one.
func (s *server) interrupt() {
	if cancel := s.cancelCell.Load(); cancel != nil {
		(*cancel)()
	}
}

func (s *server) close() {
	ctx, cancel := context.WithTimeout(context.Background(), flushGrace)
	defer cancel()
	for _, socket := range s.sockets {
		socket.Close(ctx)
	}
}

// warn logs at most a line a second, so that a bad client cannot flood the log.
func (s *server) warn(err error) {
	if now := time.Now().Unix(); s.warnedAt.Swap(now) != now {
		fmt.Fprintf(os.Stderr, "%s kernel: %v\n", s.info.Implementation, err)
	}
}
