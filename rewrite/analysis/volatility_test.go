package analysis

import (
	"testing"

	"github.com/tfmend/tfmend/rewrite/syntax"
)

const changingEstate = `
variable "time" {}
variable "fixed" {}
data "t" "d" {}
resource "time_rotating" "r" {}
data "external" "e" {}
module "deep" { source = "./deep" }
module "echo" {
  source = "./echo"
  v      = var.time
}
-- clock.tpl --
${timestamp()}
-- plain.tpl --
${a}
-- deep/main.tf --
module "deeper" { source = "./deeper" }
output "time" { value = module.deeper.time }
output "token" { value = module.deeper.token }
output "fixed" { value = 1 }
-- deep/deeper/main.tf --
data "aws_eks_cluster_auth" "a" {}
output "time" { value = timestamp() }
output "token" { value = data.aws_eks_cluster_auth.a.token }
-- echo/main.tf --
variable "v" {}
output "v" { value = var.v }
-- top/main.tf --
resource "t" "always" { x = uuid() }
module "m" {
  source = "../"
  time   = timestamp()
  fixed  = 1
`

func TestMayChange(t *testing.T) {
	type answers struct{ plain, withReads bool }
	ask := func(s *Set, e syntax.Expr) answers {
		return answers{s.Volatility.MayChange(e), s.Volatility.WithReads().MayChange(e)}
	}
	never, always, byRead := answers{}, answers{true, true}, answers{false, true}
	expect(t, changingEstate+"}", ask, map[string]answers{
		`var.fixed`:                                    never,
		`data.t.d.x`:                                   never,
		`module.deep.fixed`:                            never,
		`module.deep.time`:                             always,
		`jsonencode(module.deep)`:                      always,
		`time_rotating.r.id`:                           always,
		`module.echo.v`:                                always,
		`data.external.e.result`:                       byRead,
		`module.deep.token`:                            byRead,
		`templatefile("plain.tpl", {})`:                never,
		`templatefile("${path.module}/clock.tpl", {})`: always,
	})
	expect(t, changingEstate+"depends_on = [t.always]\n}", ask, map[string]answers{`data.t.d.x`: always, `var.fixed`: never})
}
