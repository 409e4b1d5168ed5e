package parallel

import (
	"sync"
	"testing"
	"time"
)

func TestBothRunsEachPieceOnceForManyCallers(t *testing.T) {
	var callers sync.WaitGroup
	for range 4 {
		callers.Go(func() {
			var first, second int
			for call := 1; call <= 2000; call++ {
				Both(func() { first++; time.Sleep(time.Duration(call%100/99) * 3 * patience) }, func() { second++ })
				if first != call || second != call {
					t.Errorf("after %d calls the pieces have run %d and %d times", call, first, second)
					return
				}
			}
		})
	}
	callers.Wait()
}
