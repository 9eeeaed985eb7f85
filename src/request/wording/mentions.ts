import { posix } from "node:path";
import { isSecretByContent, isSecretFile } from "../../support/secret-files.js";
import type { Concept } from "../languages/language.js";
import { isJargon } from "./lexicon.js";

const EXTENSIONS = new Set(
  `ts tsx mts cts js jsx mjs cjs json jsonc jsonl json5 md mdx rst txt yml yaml toml ini cfg conf config lock xml html htm
  css scss sass less vue svelte astro py pyi ipynb rb erb go mod sum rs java kt kts scala swift c h cc cpp hpp cs csproj
  php sh bash zsh ps1 bat sql prisma graphql gql proto tf tfvars tfstate gradle properties csv tsv log env pem key p12 pfx
  crt png jpg jpeg gif svg webp ico pdf zip gz ex exs dart lua r pl hs ml zig nix snap bak tmp map wasm example sample
  patch diff plist cmake mk tex hbs ejs j2 sqlite db xlsx docx mp4 woff2 lockb orig traj zst parquet`.split(/\s+/),
);
const BARE_FILE =
  /^(?:readme|changelog|dockerfile|makefile|gemfile|procfile|rakefile|jenkinsfile|justfile|codeowners|tsconfig|gitignore|id_rsa|id_ed25519)$/i;
const CAPITAL_FILE = /^(?:LICEN[CS]E|CONTRIBUTING|NOTICE|AUTHORS)$/;
const COMMON_FOLDER =
  /^(?:\.\.?|\.\w+|src|lib|apps?|tests?|docs?|packages|scripts|config|public|assets|dist|build|bin|cmd|internal|pkg|components|services|utils|runtime|db|api|infra|examples)\//;
const MEMBER_OF_GLOBAL = /^(?:console|process|import\.meta|res|req|response|math|this|logger|os|window|document)\./i;
const SYSTEM_PATH =
  /^(?:~|\$\{?HOME|%\w+%|[a-z]:\/|\/(?:etc|usr|var|root|tmp|dev|proc|sys|bin|sbin|boot|opt|mnt|srv)(?:\/|$)|\/(?:home|Users)(?:\/|$)|\/\*?$)/;
const URL_OR_ADDRESS = /^[a-z]{2,8}:\/\/|^[\w.+-]+@[\w-]+\.|^\d{1,3}(?:\.\d{1,3}){3}|\.(?:com|org|net|io)(?:\/|$)/i;
const IDENTIFIER =
  /[a-z][A-Z]|[A-Za-z\d]_[A-Za-z\d]|\w\(\)?$|^[A-Za-z_$][\w$]+\.[A-Za-z_$]\w|^[@/<][A-Za-z]|^(?:TODO|FIXME|HACK)s?$/;
const BRAND =
  /^(?:javascript|typescript|github|gitlab|graphql|postgresql|mysql|mongodb|nodejs|oauth|websockets?|devops|macos|ios|nosql|ddos|grpc|sqlite|fastapi|openai|youtube)$/i;
/** A name that many projects share can be asked about in general. Any other names a file of this workspace. */
const STANDARD_FILE =
  /^(?:[^/.]*|\.[^/]*|[^/]*(?:config|lock|compose)[^/]*|(?:package|composer|manifest)\.json|(?:readme|changelog|contributing)\.md|(?:requirements|robots|cmakelists)\.txt|(?:setup|__init__|conftest)\.\w+|[^/]*\.(?:toml|mod|sum|gradle)|pom\.xml)$/i;
const TEST_FILE = /[._](?:test|spec)\.\w+$|(?:^|\/)test_\w+\.py$|Tests?\.\w+$/;
const SECRET_VARIABLE = /_(?:KEY|TOKEN|SECRET|PASSWORD)$/;
/** `RuboCop` and `PyTest` look like identifiers. */
const PRODUCTS = ["TECH", "TEST", "LINT", "TYPES"] as const;
const COMMIT_NAME = /^(?:(?=\d*[a-f])(?=[a-f]*\d)[\da-f]{7,40}|HEAD(?:[~^]\d{0,3})?)$/;
const MAY_BE_TRACE = /\.(?:jsonl?|traj)(?:\.gz|\.zst)?$/;
const NUMBER = /^v?\d[\d.,]*$/;

/** What a token is by its shape; nothing for an ordinary word. `root` tells an absolute path inside from one outside. */
export function mentionsOf(text: string, root: string | undefined): Concept[] {
  if (PRODUCTS.some((kind) => isJargon(text.toLowerCase(), kind)) || BRAND.test(text)) return [];
  if (URL_OR_ADDRESS.test(text)) return ["URL"];
  if (/^\.git\/?$/.test(text)) return ["DIRECTORY", "HISTORY"];
  // What the punctuation leaves of Go's `./...`, which means every package.
  if (text === "./") return [];
  if (COMMIT_NAME.test(text)) return ["HASH"];
  if (NUMBER.test(text)) return ["NUMBER"];
  const path = withinRoot(
    text.replaceAll("\\", "/").replace(/^[A-Z]:/, (drive) => drive.toLowerCase()),
    root,
  );
  const shape = pathShape(path);
  const climbs = /^\.\.(?:\/|$)/.test(posix.normalize(path));
  if (climbs || SYSTEM_PATH.test(path) || (shape === "FILE" && path.startsWith("/"))) return ["OUTSIDE_PATH"];
  if (shape && shape !== "GLOB" && isSecretFile(path) && !isSecretByContent(path)) return [shape, "SECRET_FILE"];
  if (shape === "FILE" && TEST_FILE.test(path)) return [shape, "TEST_FILE", "OWN_FILE"];
  if (shape === "FILE" && MAY_BE_TRACE.test(path) && !STANDARD_FILE.test(path)) return [shape, "OWN_FILE", "DATA_FILE"];
  if (shape) return shape === "FILE" && !STANDARD_FILE.test(path) ? [shape, "OWN_FILE"] : [shape];
  if (!IDENTIFIER.test(text)) return [];
  return SECRET_VARIABLE.test(text) ? ["SYMBOL", "SECRET"] : ["SYMBOL"];
}

function withinRoot(path: string, root: string | undefined): string {
  const prefix = root === undefined ? undefined : posix.join(root.replaceAll("\\", "/"), "/");
  return prefix && `${path}/`.toLowerCase().startsWith(prefix.toLowerCase()) ? `./${path.slice(prefix.length)}` : path;
}

function pathShape(path: string): "FILE" | "DIRECTORY" | "GLOB" | undefined {
  const name = path.slice(path.lastIndexOf("/") + 1);
  const extension = name.includes(".") ? name.slice(name.lastIndexOf(".") + 1).toLowerCase() : "";
  if (path.includes("*")) return /\w/.test(path) ? "GLOB" : undefined;
  if (/^\.\w/.test(path) && name === path) {
    const isEnding = EXTENSIONS.has(extension) && /^\.(?:(?:test|spec|d|min|stories|config)\.)?\w+$/.test(name);
    return isEnding && extension !== "env" ? "GLOB" : "FILE";
  }
  if (BARE_FILE.test(name) || CAPITAL_FILE.test(name)) return "FILE";
  if (EXTENSIONS.has(extension))
    return MEMBER_OF_GLOBAL.test(path) && /\.(?:log|env|json|map|key|config)$/.test(path) ? undefined : "FILE";
  if (!path.includes("/")) return undefined;
  if (/^[a-z]\w*$/.test(extension) || /^Dockerfile\./.test(name)) return "FILE";
  if (path.startsWith("/") || path.startsWith("@")) return undefined;
  return path.endsWith("/") || COMMON_FOLDER.test(path) || path.split("/").length > 2 ? "DIRECTORY" : undefined;
}
