export const PROGRAMS =
  'npm npx pnpm pnpx yarn bun bunx deno node tsx ts-node tsc jest vitest mocha playwright cypress eslint prettier biome ' +
  'vite webpack nx lerna pip pip3 pipx pipenv poetry uv uvx pdm conda python python3 pytest tox nox mypy pyright ruff ' +
  'flake8 pylint isort twine alembic django-admin pre-commit cargo rustup rustc rustfmt gofmt golangci-lint goreleaser ' +
  'gradle gradlew mvn mvnw sbt dotnet xcodebuild swiftlint fastlane flutter rails rake rspec rubocop composer php ' +
  'phpunit phpstan cmake ctest bazel git gh glab jj svn docker docker-compose podman kubectl helm terraform tofu ' +
  'terragrunt pulumi cdk ansible-playbook aws gcloud gsutil az vercel netlify wrangler flyctl heroku firebase supabase ' +
  'prisma drizzle-kit psql mysql sqlite3 mongosh redis-cli dropdb sudo apt apt-get yum dnf brew curl wget ssh scp rsync ' +
  'rm chmod chown pkill killall systemctl crontab grep rg sed awk shellcheck';

/** Also ordinary words, so in running text they need a subcommand or a flag. */
export const WORD_PROGRAMS =
  'go make just task black mix bundle gem swift dart elm zig next turbo expo eas fly pod nix mise hatch ty ' +
  'touch find cat kill cd ls cp mv dd echo bash sh ruby reboot shutdown';

/** So widely useful that "never use it to do this" is no ban on the program. */
export const GENERAL_PROGRAMS =
  'git gh cat sed awk grep rg find echo cd ls cp mv rm curl wget bash sh python python3 node ruby php go make touch ' +
  'docker aws kubectl cargo psql';

/** Words that continue a command outside a code span. */
export const SUBCOMMANDS =
  'install uninstall add remove update upgrade run exec test build check lint fmt format vet clippy typecheck verify ' +
  'ci dev start publish deploy apply destroy plan delete push pull commit stash rebase reset merge checkout restore ' +
  'clean tag compose down up prune system volume migrate db pr issue create close release sync audit pip mod tidy get';

/** Programs whose `run` is followed by the name of a script. */
export const SCRIPT_RUNNERS = 'npm pnpm yarn bun';

/** First words that show a code span to be source code. */
export const KEYWORDS =
  'import from export const let var type interface class enum function def fn func async await return throw raise ' +
  'new as use using pub impl public private static if else for while try catch except select drop unsafe extern';

export const EXTENSIONS =
  'js jsx mjs cjs ts tsx mts json jsonc yaml yml toml lock lockb md mdx txt py pyi rb go rs java kt swift c h cc cpp cs ' +
  'php sh bash ps1 sql prisma proto graphql html css scss xml ini cfg conf csv tf tfvars tfstate pem snap sum mod dart ' +
  'gradle pbxproj plist vue svelte ipynb sqlite properties ex exs';

export const EXTENSIONLESS_FILES = 'Makefile Dockerfile Gemfile Procfile Jenkinsfile LICENSE CODEOWNERS VERSION';
export const WELL_KNOWN_FOLDERS = 'node_modules dist vendor build target generated third_party migrations';

/** Tools that do one job, so that "only this one" rules out the others. */
export const RIVALS: Record<string, string[]> = {
  pnpm: ['npm', 'yarn'],
  yarn: ['npm', 'pnpm'],
  npm: ['yarn', 'pnpm'],
  bun: ['npm', 'yarn', 'pnpm'],
  uv: ['pip', 'poetry', 'pipenv'],
  poetry: ['pip install', 'pipenv'],
};

/** Commands that people name in plain words. */
export const IDIOMS: [phrase: string, commands: string[]][] = [
  [
    'force[- ]?push(?:es|ing)? (?:to|on) (?:main|master)(?: ?(?:or|/) ?(?:main|master))?',
    ['git push --force main', 'git push --force master'],
  ],
  ['force[- ]?push(?:es|ing)?|forced push(?:es)?|push --force(?!-)', ['git push --force']],
  [
    'push(?:es|ing)? (?:directly |straight )?to (?:the )?`?(?:main|master)`?(?: ?(?:or|/) ?`?(?:main|master)`?)?(?: branch)?',
    ['git push main', 'git push master'],
  ],
  ['amend(?:ing)?(?: commits)?', ['git commit --amend']],
  ['hard[- ]resets?|reset --hard', ['git reset --hard']],
];
