import { remembered } from "./memo.js";
import { literally } from "./text.js";

const MASK = "[masked]";

/** A word starts here, also after a colour code, a JSON escape, a URL's, or the `_` that joins a tool's name. */
const WORD_START = String.raw`(?:(?<![A-Za-z0-9-])|(?<=\[[\d;]{0,16}m|\\[nrt]|%[0-9A-F]{2}))`;

/** Credentials that show what they are by their prefix. */
const TOKEN = new RegExp(
  `${WORD_START}(?:${[
    "sk-[\\w-]{20,512}",
    "[sr]k_(?:live|test)_\\w{16,256}",
    "gh[pousr]_\\w{30,256}",
    "github_pat_\\w{30,256}",
    "glpat-[\\w-]{20,256}",
    "(?:AKIA|ASIA)[A-Z0-9]{16}",
    "AIza[\\w-]{35}",
    "xox[abeprs]-[\\w-]{10,256}",
    "(?:hf|npm|gsk)_[A-Za-z0-9]{30,256}",
    "(?:xai|pypi)-[\\w-]{40,512}",
    "eyJ[\\w-]{8,2048}\\.eyJ[\\w-]{8,8192}\\.[\\w-]{8,2048}",
    "ya29\\.[\\w-]{20,2048}",
    // A report shortens a text before it is masked, which can leave the start of a key.
    "(?:sk-|[sr]k_live_|gh[pousr]_|github_pat_|glpat-|A[KS]IA|AIza|xox[abeprs]-|(?:hf|gsk)_|xai-|eyJ)[\\w.-]{4,2048}(?=…|\\n\\[…)",
  ].join("|")})`,
  "g",
);
/** A search for the prefixes alone is several times faster. */
const TOKEN_PREFIX = /sk-|k_live|k_test|gh[pousr]_|github_pat|glpat|A[KS]IA|AIza|xox|hf_|npm_|gsk_|xai-|pypi-|ya29|eyJ/;
const PRIVATE_KEY = /(-----BEGIN [A-Z ]{0,30}PRIVATE KEY-----)(?:[\w+/=\s:,\\]|-(?!-)){16,16384}/g;
const URL_PASSWORD = /(:\/\/[^\s/:@]{0,128}:)[^\s/@]{3,256}(?=@)/g;
const AUTHORIZATION =
  /(\b(?:[Bb]earer|[Aa]uthorization\\?["']?: ?\\?["']?(?:Basic|[Tt]oken)) )(?=[A-Za-z._~+/-]{0,2048}[\d=])[\w.~+/=-]{16,2048}/g;
/** A secret's name, then a literal: it has a digit, and is no call or property such as `settings.api_key`. */
const ASSIGNMENT =
  /((?:(?:api[_-]?key|access[_-]?key|secret(?:_key)?|token|passw(?:or)?d)\\?["']? ?[:=] ?|--(?:api-key|token|password) )\\?["']?)(?=[A-Za-z_+/-]{0,256}\d)[\w+/=-]{12,256}(?![\w+/=(-]|\.\w)/gi;

/** One cheap search rules out nearly every text. */
const HINT =
  /k[-_]|gh[pousr]_|github_|glpat|[KS]IA|AIza|xox|hf_|npm_|xai-|pypi-|ya29|eyJ|:\/\/|bearer|basic|key|secret|token|passw/i;
const SHORTEST_SECRET = 12;

/** Replaces keys, tokens and passwords. It goes by their shape, so it can miss one. */
export function maskSecrets(text: string): string {
  if (text.length < SHORTEST_SECRET || !HINT.test(text)) return text;
  const keyless = text.replace(PRIVATE_KEY, `$1${MASK}`);
  return (TOKEN_PREFIX.test(keyless) ? keyless.replace(TOKEN, MASK) : keyless)
    .replace(URL_PASSWORD, `$1${MASK}`)
    .replace(AUTHORIZATION, `$1${MASK}`)
    .replace(ASSIGNMENT, `$1${MASK}`);
}

const SECRET_FIELD = /(?:api[_-]?key|access[_-]?key|secret|(?:access|auth|api|refresh)[_-]?token|password)$/i;

const keyOf = remembered((key) => ({ shown: maskSecrets(key), isSecret: SECRET_FIELD.test(key) }));

/** Whether some of a value was masked, so that it can't be compared. */
export function isMasked(value: unknown): boolean {
  return JSON.stringify(value).includes(MASK);
}

/** A plain word stands in too many other places to be masked in all. */
const DISTINCT = /^(?![a-z_ ]*$).{6}/s;
/** A report may quote only the start of a value. */
const KNOWN_BY_START = 24;

/** Matches the values that the data's field names mark as secrets. Undefined where there are none. */
export function namedSecretsIn(data: unknown): RegExp | undefined {
  const found = new Set<string>();
  const visit = (value: unknown): void => {
    if (typeof value !== "object" || value === null) return;
    for (const [key, member] of Object.entries(value)) {
      if (typeof member !== "string") visit(member);
      else if (keyOf(key).isSecret && DISTINCT.test(member)) found.add(member).add(JSON.stringify(member).slice(1, -1));
    }
  };
  visit(data);
  const secrets = [...found].sort((a, b) => b.length - a.length);
  const starts = secrets
    .filter(({ length }) => length > KNOWN_BY_START)
    .map((secret) => `${literally(secret.slice(0, KNOWN_BY_START))}[^\\s"]*`);
  return found.size > 0 ? new RegExp([...secrets.map(literally), ...starts].join("|"), "g") : undefined;
}

/** A copy of plain data with the secrets in all its strings and keys masked, the `known` ones too. */
export function maskSecretsIn<Value>(value: Value, known?: RegExp): Value {
  if (typeof value === "string") return maskSecrets(known ? value.replace(known, MASK) : value) as Value;
  if (Array.isArray(value)) return value.map((item) => maskSecretsIn(item, known)) as Value;
  if (typeof value !== "object" || value === null) return value;
  // An object that is filled key by key takes three times the memory.
  const copy = { ...value } as Record<string, unknown>;
  let hasSecretKey = false;
  for (const key in copy) {
    const { shown, isSecret } = keyOf(key);
    hasSecretKey ||= shown !== key;
    copy[key] = typeof copy[key] === "string" && isSecret ? MASK : maskSecretsIn(copy[key], known);
  }
  return (hasSecretKey ? withKeysMasked(copy) : copy) as Value;
}

function withKeysMasked(object: Record<string, unknown>): Record<string, unknown> {
  const entries = new Map<string, unknown>();
  for (const [key, member] of Object.entries(object)) {
    const { shown } = keyOf(key);
    let name = shown;
    // Two masked keys would otherwise become one.
    for (let count = 2; entries.has(name); count++) name = `${shown} ${count}`;
    entries.set(name, member);
  }
  return Object.fromEntries(entries);
}
