package kernel

import (
	"context"
	"math"
	"unicode/utf8"
)

// codeRequest is the content of the requests that ask about code.
type codeRequest struct {
	Code string `json:"code"`
	// Cursor counts code points.
	Cursor int `json:"cursor_pos"`
	Detail int `json:"detail_level"`
}

func readCode(m *message) (codeRequest, error) {
	request := codeRequest{Cursor: math.MaxInt}
	err := m.read(&request)
	return request, err
}

// offset returns the cursor in bytes, within the code.
func (r codeRequest) offset() int {
	left := r.Cursor
	for offset := range r.Code {
		if left <= 0 {
			return offset
		}
		left--
	}
	return len(r.Code)
}

// position is the inverse of offset.
func (r codeRequest) position(offset int) int {
	return utf8.RuneCountInString(r.Code[:max(0, min(offset, len(r.Code)))])
}

func (s *server) complete(ctx context.Context, m *message) (object, error) {
	request, err := readCode(m)
	if err != nil {
		return nil, err
	}
	cursor := request.offset()
	found := s.interpreter.Complete(ctx, request.Code, cursor)
	if len(found.Matches) == 0 {
		found.Start, found.End = cursor, cursor
	}
	start, end := request.position(found.Start), request.position(found.End)
	matches, kinds := make([]string, len(found.Matches)), make([]object, len(found.Matches))
	for i, match := range found.Matches {
		matches[i] = match.Text
		kinds[i] = object{"text": match.Text, "type": match.Kind, "start": start, "end": end, "signature": ""}
	}
	return object{
		"matches": matches, "cursor_start": start, "cursor_end": end,
		"metadata": object{"_jupyter_types_experimental": kinds},
	}, nil
}

func (s *server) inspect(ctx context.Context, m *message) (object, error) {
	request, err := readCode(m)
	if err != nil {
		return nil, err
	}
	help := s.interpreter.Inspect(ctx, request.Code, request.offset(), request.Detail > 0)
	reply := help.content()
	reply["found"] = len(help.Data) > 0
	return reply, nil
}

func (s *server) isComplete(_ context.Context, m *message) (object, error) {
	request, err := readCode(m)
	if err != nil {
		return nil, err
	}
	status, indent := s.interpreter.IsComplete(request.Code)
	if status == Incomplete {
		return object{"status": status, "indent": indent}, nil
	}
	return object{"status": status}, nil
}
