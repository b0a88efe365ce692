package fleet

import (
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/nats-io/nats-server/v2/server"
)

// embedded is a server in the coordinator's process. It keeps its streams in memory, as it ends with the harvest.
type embedded struct {
	*server.Server
	// folder is one that JetStream insists on, and stays empty.
	folder string
}

func host(a address) (e *embedded, err error) {
	options := &server.Options{Host: a.host, Port: a.port, Authorization: a.token, JetStream: true, NoSigs: true}
	if certificate := os.Getenv("NATS_CERT"); certificate != "" {
		if options.TLSConfig, err = server.GenTLSConfig(&server.TLSConfigOpts{CertFile: certificate, KeyFile: os.Getenv("NATS_KEY")}); err != nil {
			return nil, err
		}
	}
	if options.StoreDir, err = os.MkdirTemp("", "harvest-nats"); err != nil {
		return nil, err
	}
	e = &embedded{folder: options.StoreDir}
	if e.Server, err = server.NewServer(options); err != nil {
		return nil, errors.Join(err, os.RemoveAll(e.folder))
	}
	failures := make(fatalities, 1)
	e.SetLogger(failures, false, false)
	e.Start()
	for len(failures) == 0 {
		if e.ReadyForConnections(10 * time.Millisecond) {
			return e, nil
		}
	}
	e.stop()
	return nil, <-failures
}

func (e *embedded) stop() {
	e.Shutdown()
	e.WaitForShutdown()
	_ = os.RemoveAll(e.folder) // it holds no file
}

// fatalities is a server.Logger that keeps only the reason why a server could not start.
type fatalities chan error

func (f fatalities) Fatalf(format string, values ...any) {
	select {
	case f <- fmt.Errorf(format, values...):
	default:
	}
}

func (fatalities) Noticef(string, ...any) {}
func (fatalities) Warnf(string, ...any)   {}
func (fatalities) Errorf(string, ...any)  {}
func (fatalities) Debugf(string, ...any)  {}
func (fatalities) Tracef(string, ...any)  {}
