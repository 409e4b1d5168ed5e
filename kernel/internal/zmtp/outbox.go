package zmtp

import (
	"context"
	"net"
	"sync"
	"time"
)

const (
	// A producer waits for a peer that is more than softLimit bytes behind, and a
	// peer that falls hardLimit behind, not counting one large message, is dropped.
	softLimit = 8 << 20
	hardLimit = 64 << 20
	// writeSize bounds one write, so that a slow peer shows progress.
	writeSize = 64 << 10
)

// outbox is the queue of bytes for one peer. It loses nothing while the
// connection lasts.
type outbox struct {
	wake chan struct{}

	mu      sync.Mutex
	queue   [][]byte
	size    int
	largest int           // message since the queue was empty
	movedAt time.Time     // when the queue last began or shrank
	moved   chan struct{} // closed when it next shrinks; nil if nobody waits
}

func newOutbox() *outbox { return &outbox{wake: make(chan struct{}, 1)} }

// put queues a message without blocking, or reports that the queue is full.
func (o *outbox) put(wire []byte) bool {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.size == 0 {
		o.movedAt, o.largest = time.Now(), 0
	}
	if o.size-o.largest > hardLimit {
		return false
	}
	o.size, o.largest = o.size+len(wire), max(o.largest, len(wire))
	for ; len(wire) > writeSize; wire = wire[writeSize:] {
		o.queue = append(o.queue, wire[:writeSize])
	}
	o.queue = append(o.queue, wire)
	select {
	case o.wake <- struct{}{}:
	default:
	}
	return true
}

// deliver writes the queue to conn until that fails or gone is closed.
func (o *outbox) deliver(conn net.Conn, gone <-chan struct{}) {
	for {
		batch := o.take()
		if len(batch) == 0 {
			select {
			case <-o.wake:
				continue
			case <-gone:
				return
			}
		}
		n, err := batch.WriteTo(conn)
		if err != nil {
			return
		}
		o.written(int(n))
	}
}

func (o *outbox) take() (batch net.Buffers) {
	o.mu.Lock()
	defer o.mu.Unlock()
	for size := 0; size < writeSize && len(o.queue) > 0; {
		batch, size = append(batch, o.queue[0]), size+len(o.queue[0])
		o.queue[0], o.queue = nil, o.queue[1:]
	}
	return batch
}

func (o *outbox) written(n int) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.size, o.movedAt = o.size-n, time.Now()
	if o.moved != nil {
		close(o.moved)
		o.moved = nil
	}
}

// await blocks until at most size bytes are queued, ctx ends or gone is closed.
// It gives up, and reports a stall, once the queue has stood still for patience.
func (o *outbox) await(ctx context.Context, gone <-chan struct{}, size int, patience time.Duration) (stalled bool) {
	for {
		o.mu.Lock()
		if o.size <= size {
			o.mu.Unlock()
			return false
		}
		if o.moved == nil {
			o.moved = make(chan struct{})
		}
		moved, deadline := o.moved, o.movedAt.Add(patience)
		o.mu.Unlock()
		select {
		case <-moved:
		case <-time.After(time.Until(deadline)):
			return true
		case <-ctx.Done():
			return false
		case <-gone:
			return false
		}
	}
}
