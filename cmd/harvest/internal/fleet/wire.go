package fleet

import (
	"errors"
	"fmt"
	"math"
	"time"

	"github.com/fxamacker/cbor/v2"

	"example.com/harvest/crawler/skip"
	"example.com/harvest/crawler/task"
	"example.com/harvest/storage"
)

// protocol is raised with any change to the subjects, the messages or the types in them.
const protocol = 1

// A fetch message holds a task.Request, a read message a list of task.Piece, and a reply message a reply.
// They are in CBOR, since JSON would change the bytes of a text that is not UTF-8.
var (
	encoding, _ = cbor.EncOptions{Time: cbor.TimeRFC3339Nano}.EncMode()
	decoding, _ = cbor.DecOptions{UTF8: cbor.UTF8DecodeInvalid, MaxArrayElements: math.MaxInt32}.DecMode()
)

type reply struct {
	Results []result
	// Failure says why there are no results.
	Failure string
	// Holder is who had the permit for the request.
	Holder string
}

// result is a task.Result without what means nothing on another machine: an error's type, and a reading of the clock.
type result struct {
	task.Result
	Problem *problem
	Age     time.Duration
}

type problem struct {
	Text   string
	Reason skip.Reason
}

func (p *problem) Error() string { return p.Text }

func (p *problem) Unwrap() error {
	if p.Reason == "" {
		return nil
	}
	return p.Reason
}

func depart(r task.Result) result {
	sent := result{Result: r}
	if r.Err != nil {
		reason, _ := errors.AsType[skip.Reason](r.Err)
		sent.Problem, sent.Err = &problem{r.Err.Error(), reason}, nil
	}
	if !r.Ended.IsZero() {
		sent.Age, sent.Ended = time.Since(r.Ended), time.Time{}
	}
	if r.Reading != nil { // compressing them would be a fifth of the coordinator's work
		sent.PackedLinks, sent.Reading.Links = storage.PackLinks(r.Reading.Links), nil
	}
	return sent
}

func setAside(why string) task.Result {
	result := task.Failed(fmt.Errorf("%w until the next harvest: %s", skip.SetAside, why))
	result.Ended = time.Now()
	return result
}

// arrive counts the time on the way as part of the request, which can only lengthen the host's pause.
func (r result) arrive() task.Result {
	if r.Ended = time.Now().Add(-r.Age); r.Problem != nil {
		r.Err = r.Problem
	}
	if r.PackedLinks != nil {
		var err error
		if r.Reading.Links, err = storage.UnpackLinks(r.PackedLinks); err != nil {
			return setAside(err.Error())
		}
	}
	return r.Result
}
