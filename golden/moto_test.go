package golden

import (
	"bytes"
	"net"
	"os"
	"os/exec"
	"slices"
	"testing"
	"time"

	"golang.org/x/tools/txtar"
)

// motoAddress stands, in a case, for a mock AWS server of the case's own.
const motoAddress = "127.0.0.1:5599"

func (c *goldenCase) needsMoto() bool {
	return slices.ContainsFunc(c.archive.Files, func(f txtar.File) bool { return bytes.Contains(f.Data, []byte(motoAddress)) })
}

// startMoto starts the server on a free loopback port, and returns its address.
func startMoto(t *testing.T) string {
	t.Helper()
	if _, err := exec.LookPath("moto_server"); err != nil {
		if os.Getenv("CI") != "" {
			t.Fatalf("CI is set, so moto_server must be on PATH: %v", err)
		}
		t.Skip("moto_server is not on PATH; install it to run this case")
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	address := listener.Addr().String()
	host, port, err := net.SplitHostPort(address)
	must(t, err)
	must(t, listener.Close())

	server := exec.CommandContext(t.Context(), "moto_server", "-H", host, "-p", port)
	must(t, server.Start())
	t.Cleanup(func() { _ = server.Wait() }) // killed by then, with the test's context
	for deadline := time.Now().Add(time.Minute); ; time.Sleep(100 * time.Millisecond) {
		conn, err := net.Dial("tcp", address)
		if err == nil {
			must(t, conn.Close())
			return address
		}
		if time.Now().After(deadline) {
			t.Fatalf("moto_server did not start: %v", err)
		}
	}
}
