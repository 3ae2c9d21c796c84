package enginetest

import (
	"net"
	"os/exec"
	"testing"
	"time"
)

// StartMoto starts a mock of AWS on a free loopback port, and returns its
// HOST:PORT. The server ends with the test.
func StartMoto(t testing.TB) string {
	t.Helper()
	Need(t, "moto_server")
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	address := listener.Addr().String()
	must(t, listener.Close())
	host, port, err := net.SplitHostPort(address)
	must(t, err)

	server := exec.CommandContext(t.Context(), "moto_server", "-H", host, "-p", port)
	must(t, server.Start())
	exited := make(chan struct{})
	go func() {
		_ = server.Wait() // it is killed with the test's context
		close(exited)
	}()
	t.Cleanup(func() { <-exited })
	deadline := time.After(2 * time.Minute)
	for {
		conn, err := net.Dial("tcp", address)
		if err == nil {
			must(t, conn.Close())
			return address
		}
		select {
		case <-exited:
			t.Fatal("moto_server ended before it listened")
		case <-deadline:
			t.Fatalf("moto_server did not start: %v", err)
		case <-time.After(100 * time.Millisecond):
		}
	}
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
