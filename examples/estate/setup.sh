#!/bin/sh
# Applies the old code in three local states. It creates nothing outside this directory.
set -e
terraform -chdir=envs/dev init
terraform -chdir=envs/dev apply -auto-approve -var-file=dev.tfvars
terraform -chdir=envs/prod init
terraform -chdir=envs/prod workspace new eu
terraform -chdir=envs/prod apply -auto-approve -var-file=eu.tfvars
terraform -chdir=envs/prod workspace select default
terraform -chdir=envs/prod apply -auto-approve -var-file=prod.tfvars
