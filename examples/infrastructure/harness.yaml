# Terraform and Helm for two environments, worked on with three agents.
version: 1
project:
  name: platform
  summary: The cloud accounts and clusters that everything else runs on.
  architecture: envs/staging and envs/live only compose what is in modules/. The pipeline applies; people and agents plan.
agents: [claude, codex, gemini]
checks:
  - { name: format, kind: lint, run: terraform fmt -check -recursive, paths: ["*.tf"] }
  - { name: charts, kind: lint, run: helm lint charts/*, paths: ["charts/**"] }
packs: [git, filesystem, secrets, terraform, kubernetes, remote-script]
options: { protectedBranches: [main], production: [live] }
rules:
  - id: apply-live
    text: Only the pipeline applies to live.
    why: It holds the lock and the audit trail. Show `terraform plan`, and open a pull request.
    deny: { command: terraform apply, environment: production }
    blocks: [terraform -chdir=envs/live apply]
    allows: [terraform -chdir=envs/live plan, terraform -chdir=envs/staging apply]
  - id: iam
    text: Changes to access get an independent review.
    review: { paths: ["modules/iam/**"], checklist: [No wildcard action or principal] }
  - id: state
    text: State is changed through Terraform.
    why: Use a `moved` or `import` block.
    deny: { write: "*.tfstate" }
  - { id: state-surgery, text: Removing from state orphans real resources., ask: { command: terraform state rm } }
