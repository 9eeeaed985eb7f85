import type { Language } from "./language.js";

/** Names that are the same in every language. */
export const jargon: Language = {
  TEST: `jest vitest pytest mocha rspec phpunit junit unittest cypress playwright tox e2e spec specs
    npm|pnpm|yarn|bun|cargo|go|make|mvn|gradle|dotnet|deno_test`,
  LINT: "lint* eslint biome ruff flake8 pylint rubocop clippy stylelint prettier golangci shellcheck go_vet",
  TYPES: "tsc mypy pyright typecheck* type_check|checks|checker|checking typings",
  NODE: "node nodejs node.js",
  GREP: "grep* rg ripgrep ctrl_f",
  READ: "cat tail",
  LIST: "ls tree",
  COMPARE: "vs versus",
  COMMAND: "npm npx pnpm yarn git cargo pip docker kubectl curl wget bash sudo rm chmod mvn gradle",
  FILE_KIND: `markdown md yaml yml json csv sql png svg jpg jpeg pdf css scss html xml toml tsx jsx ts js py proto
    typescript python shell terraform dockerfiles readmes makefiles lockfile lockfiles snapshots fixtures pdfs svgs
    pngs csvs jsons yamls`,
  TECH: `next.js vue.js react.js nuxt.js express.js nest.js three.js d3.js chart.js angular.js ember.js socket.io
    asp.net .net react vue angular javascript java rust golang ruby php kubernetes redis postgres postgresql mysql
    mongodb graphql rest grpc http https tcp udp dns oauth jwt cors linux deno webpack vite kafka regex glob tdd
    monorepo closure closures promise promises async await mutex orm semver websocket websockets rebase node.js solid`,
  TEXT: "fixme fixmes",
  BUILD: "ci",
  HISTORY: "git_history",
  COMMIT: "git_log|show|blame|shortlog|history|tag|tags sha",
  BRANCH: "git_branch",
  UNCOMMITTED: "git_status|diff",
  SIZE: "wc du",
  FIRST: "head",
  LAST: "tail",
  DELETE: "rm",
};
