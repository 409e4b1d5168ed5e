package parallel

import (
	"runtime"
	"sync/atomic"
	"time"
)

// patience is how long the helper stays awake with nothing to do.
const patience = 200 * time.Microsecond

type offer struct {
	do   func()
	done atomic.Bool
}

var (
	offered atomic.Pointer[offer]
	helping atomic.Bool
	// spreading counts the calls of [For] and its kin, which have better use for the cores.
	spreading atomic.Int32
)

// Both runs two brief pieces of work, side by side if a core is free. Waking a
// thread takes as long as such a piece, so a helper stays awake between calls
// that follow each other closely. Second must not panic.
func Both(first, second func()) {
	own := &offer{do: second}
	shared := spreading.Load() == 0 && runtime.GOMAXPROCS(0) > 1 && offered.CompareAndSwap(nil, own)
	if shared && helping.CompareAndSwap(false, true) {
		go help()
	}
	first()
	if !shared || offered.CompareAndSwap(own, nil) {
		second()
		return
	}
	for start := time.Now(); !own.done.Load(); {
		if time.Since(start) > patience {
			time.Sleep(patience) // The helper has lost its core.
		}
	}
}

func help() {
	defer helping.Store(false)
	for idle := time.Now(); time.Since(idle) < patience && spreading.Load() == 0; {
		if work := offered.Load(); work != nil && offered.CompareAndSwap(work, nil) {
			work.do()
			work.done.Store(true)
			idle = time.Now()
		}
	}
}
