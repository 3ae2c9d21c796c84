package proof

import (
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/tfmend/tfmend/golden/enginetest"
)

// need skips a test for want of a program, unless CI is set: there a skip would pass for a proof.
func need(t *testing.T, program string) {
	t.Helper()
	if _, err := exec.LookPath(program); err != nil {
		if os.Getenv("CI") != "" {
			t.Fatalf("CI is set, so %s must be on PATH: %v", program, err)
		}
		t.Skipf("%s is not on PATH; install it to run this test", program)
	}
}

// startMoto starts a mock of AWS on a free loopback port, and returns its URL.
func startMoto(t *testing.T) string {
	t.Helper()
	need(t, "moto_server")
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	address := listener.Addr().String()
	must(t, listener.Close())
	host, port, _ := strings.Cut(address, ":")

	server := exec.CommandContext(t.Context(), "moto_server", "-H", host, "-p", port)
	must(t, server.Start())
	exited := make(chan struct{})
	go func() {
		_ = server.Wait() // it is killed with the test's context
		close(exited)
	}()
	t.Cleanup(func() { <-exited })
	for {
		if conn, err := net.Dial("tcp", address); err == nil {
			must(t, conn.Close())
			return "http://" + address
		}
		select {
		case <-exited:
			t.Fatal("moto_server ended before it listened")
		case <-time.After(100 * time.Millisecond):
		}
	}
}

// callECS does what an autoscaler or a person at the console would.
func callECS(t *testing.T, url, action, body string) {
	t.Helper()
	request, err := http.NewRequestWithContext(t.Context(), http.MethodPost, url, strings.NewReader(body))
	must(t, err)
	request.Header.Set("Content-Type", "application/x-amz-json-1.1")
	request.Header.Set("X-Amz-Target", "AmazonEC2ContainerServiceV20141113."+action)
	// moto routes by the credential's scope, and checks no signature.
	request.Header.Set("Authorization", "AWS4-HMAC-SHA256 Credential=test/20260101/us-east-1/ecs/aws4_request, SignedHeaders=host, Signature=0")
	response, err := http.DefaultClient.Do(request)
	must(t, err)
	answer, err := io.ReadAll(response.Body)
	must(t, err)
	must(t, response.Body.Close())
	if response.StatusCode != http.StatusOK {
		t.Fatalf("%s: %s: %s", action, response.Status, answer)
	}
}

// One engine is enough: the provider decides what drifts, and each start of it takes seconds.
func TestNarrowFindsDriftOnAWS(t *testing.T) {
	if testing.Short() {
		t.Skip("-short leaves out tests that run an engine")
	}
	t.Parallel()
	need(t, "terraform")
	url := startMoto(t)
	tr := newTree(t, enginetest.Engine{Name: "terraform"}).lay("aws")
	tr.edit("provider.tf", "MOTO", url)
	tr.apply(".")
	callECS(t, url, "UpdateService", `{"cluster":"main","service":"api","desiredCount":5}`)
	callECS(t, url, "TagResource",
		`{"resourceArn":"arn:aws:ecs:us-east-1:123456789012:service/main/api","tags":[{"key":"CostCentre","value":"42"}]}`)

	tr.run(0, "narrow --yes").lacks("tags_all", "Review", "Manual")
	tr.has("main.tf", `tags["CostCentre"],`, "desired_count,", "task_definition,")
	tr.plans(".", enginetest.Changes{})
}
