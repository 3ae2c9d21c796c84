package proof

import (
	"io"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"strings"
	"testing"

	"github.com/tfmend/tfmend/golden/enginetest"
)

// callECS does what an autoscaler or a person at the console would.
func callECS(t *testing.T, url, action, body string) string {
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
	return string(answer)
}

// One engine is enough: the provider decides what drifts, and each start of it takes seconds.
func TestNarrowFindsDriftOnAWS(t *testing.T) {
	t.Parallel()
	tr := newTree(t, enginetest.Terraform(t)).lay("aws")
	url := "http://" + enginetest.StartMoto(t)
	tr.edit("provider.tf", "MOTO", url)
	tr.apply(".")
	callECS(t, url, "UpdateService", `{"cluster":"main","service":"api","desiredCount":5}`)
	callECS(t, url, "TagResource",
		`{"resourceArn":"arn:aws:ecs:us-east-1:123456789012:service/main/api","tags":[{"key":"CostCentre","value":"42"}]}`)

	tr.run(0, "narrow --yes").lacks("tags_all", "Review", "Manual")
	tr.has("main.tf", `tags["CostCentre"],`, "desired_count,", "task_definition,")
	tr.plans(".", enginetest.Changes{})
}

// withScalingTags stands before moto, and answers the one call for a scaling target that moto lacks.
func withScalingTags(t *testing.T, moto string) string {
	t.Helper()
	proxy := &httputil.ReverseProxy{Rewrite: func(r *httputil.ProxyRequest) {
		r.Out.URL.Scheme, r.Out.URL.Host, _ = strings.Cut(moto, "://")
	}}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("X-Amz-Target") == "AnyScaleFrontendService.ListTagsForResource" {
			_, _ = io.WriteString(w, "{}") // the provider reports a failed write
			return
		}
		proxy.ServeHTTP(w, r)
	}))
	t.Cleanup(server.Close)
	return server.URL
}

func TestAutoscaledCountStaysOnAWS(t *testing.T) {
	t.Parallel()
	tr := newTree(t, enginetest.Terraform(t)).lay("aws").lay("autoscaled")
	url := "http://" + enginetest.StartMoto(t)
	tr.edit("provider.tf", "MOTO", withScalingTags(t, url))
	tr.edit("main.tf", "\n  lifecycle {\n    ignore_changes = all\n  }\n", "")
	tr.apply(".")
	callECS(t, url, "UpdateService", `{"cluster":"main","service":"api","desiredCount":5}`)
	tr.plans(".", enginetest.Changes{"aws_ecs_service.api": "update"})

	tr.run(0, "fix --yes --only autoscaled --verify").says(".: proven")
	tr.has("main.tf", "desired_count, # set by aws_appautoscaling_target.api")
	tr.edit("main.tf", `Team = "web"`, `Team = "api"`) // so that the apply updates the service
	tr.engine.Apply(t, tr.dir)
	service := callECS(t, url, "DescribeServices", `{"cluster":"main","services":["api"],"include":["TAGS"]}`)
	output{t, service}.says(`"desiredCount": 5`, `"value": "api"`)
}
