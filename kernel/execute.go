package kernel

import (
	"context"
	"encoding/json"
	"maps"
	"slices"
	"time"
)

// A cell can fail here before "Run All" has sent the next one. So a failure is
// held back until no cell has arrived for queueLull, or for queueWait in all.
const (
	queueLull = 25 * time.Millisecond
	queueWait = 500 * time.Millisecond
)

type executeRequest struct {
	Code            string            `json:"code"`
	Silent          bool              `json:"silent"`
	StoreHistory    bool              `json:"store_history"`
	UserExpressions map[string]string `json:"user_expressions"`
	AllowStdin      bool              `json:"allow_stdin"`
	StopOnError     bool              `json:"stop_on_error"`
}

func (s *server) execute(ctx context.Context, m *message) (object, error) {
	request := executeRequest{StoreHistory: true, StopOnError: true}
	var reply object
	err := m.read(&request)
	if err == nil {
		reply, err = s.run(ctx, m, request)
	}
	if err != nil {
		if !request.Silent {
			if request.StopOnError {
				s.abandonQueue()
			}
			_ = s.publish(m, "error", describe(err))
		}
		reply = failure(err)
	}
	reply["execution_count"] = s.count
	return reply, nil
}

// run runs a cell and publishes all of its output but an error.
func (s *server) run(ctx context.Context, m *message, request executeRequest) (object, error) {
	stored := request.StoreHistory && !request.Silent
	if stored {
		s.count++
	}
	out := &output{server: s, ctx: ctx, request: m, silent: request.Silent, allowStdin: request.AllowStdin}
	_ = out.send("execute_input", object{"code": request.Code, "execution_count": s.count})
	value, err := contain(func() (Display, error) {
		return s.interpreter.Execute(ctx, Cell{Code: request.Code, Count: s.count}, out)
	})
	if err == nil && value.Data != nil {
		content := value.content()
		content["execution_count"] = s.count
		err = out.send("execute_result", content)
	}
	pages := out.end()
	if stored {
		text, _ := value.Data["text/plain"].(string)
		s.history.add(entry{line: s.count, input: request.Code, output: text})
	}
	if err != nil {
		return nil, err
	}
	return object{"payload": pages, "user_expressions": s.evaluate(ctx, request.UserExpressions)}, nil
}

// evaluate gives each expression its value or an error of its own.
func (s *server) evaluate(ctx context.Context, expressions map[string]string) object {
	values := object{}
	for _, name := range slices.Sorted(maps.Keys(expressions)) {
		value, err := contain(func() (json.RawMessage, error) {
			display, err := s.interpreter.Evaluate(ctx, expressions[name])
			if err != nil {
				return nil, err
			}
			content := display.content()
			content["status"] = "ok"
			return json.Marshal(content)
		})
		if values[name] = value; err != nil {
			values[name] = failure(err)
		}
	}
	return values
}

// abandonQueue sets aside the requests that were sent before their sender could
// know that a cell had failed.
func (s *server) abandonQueue() {
	lull, deadline := time.NewTimer(queueLull), time.Now().Add(queueWait)
	for {
		select {
		case m := <-s.requests:
			s.abandoned = append(s.abandoned, m)
			if m.kind == "execute_request" && time.Now().Before(deadline) {
				lull.Reset(queueLull)
			}
		case <-lull.C:
			for range len(s.requests) {
				s.abandoned = append(s.abandoned, <-s.requests)
			}
			return
		}
	}
}

// serveAbandoned answers those requests, and runs none of their cells. The status
// "aborted" is deprecated, but it is what ipykernel sends and clients expect.
func (s *server) serveAbandoned(ctx context.Context) {
	for _, m := range s.abandoned {
		handle := s.shellHandler(m.kind)
		if m.kind == "execute_request" {
			handle = func(context.Context, *message) (object, error) {
				return object{"status": "aborted", "execution_count": s.count}, nil
			}
		}
		s.serveRequest(ctx, m, handle)
	}
	s.abandoned = nil
}
