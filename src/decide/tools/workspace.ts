import { type Dirent, existsSync, lstatSync, readdirSync, readFileSync, realpathSync } from "node:fs";
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import ignore, { type Ignore } from "ignore";
import { holdsLogin, isSecretByContent, isSecretFile } from "../../support/secret-files.js";
import { compareText } from "../../support/text.js";
import type { Policy } from "../policy.js";
import { DeadEnd } from "./dead-end.js";

export type RootedPolicy = Policy & { root: string };

/** A path that the tools may touch. It need not exist. */
export interface Place {
  /** From the root, with `/`, and with symbolic links resolved. */
  path: string;
  absolute: string;
}

const NEVER_ENTERED = [".git", "node_modules/"];

/** The folder that the tools work in. Every path that they touch passes through here. */
export class Workspace {
  readonly root: string;
  readonly #rules = new Map<string, Ignore>();

  constructor(readonly policy: RootedPolicy) {
    this.root = realpathSync(policy.root);
  }

  /** Refuses a path that leads outside, to a secret file or to an ignored one, by its name or through a link. */
  admit(given: string, purpose?: "to read"): Place {
    const named = resolve(this.root, given.replaceAll("\\", "/"));
    const outside = new DeadEnd("denied", `${given} is outside the workspace`);
    if (given.startsWith("~") || this.#inside(named) === undefined) throw outside;
    const absolute = throughLinks(named);
    const path = absolute && this.#inside(absolute);
    if (!absolute || path === undefined) throw new DeadEnd("denied", `${given} is a link that leaves the workspace`);
    for (const name of [this.#inside(named) ?? "", path]) {
      const isPlain = purpose === "to read" && isSecretByContent(name) && !holdsLogin(textAt(absolute));
      if (isSecretFile(name) && !isPlain) throw new DeadEnd("denied", `${given} is a secret file`);
      if (this.#isIgnored(name))
        throw new DeadEnd("denied", `${given} is ignored by .gitignore, or is git's or npm's own`);
    }
    return { path, absolute };
  }

  /** Whether a path from the root may be named in a listing of the repository's history. */
  shows(path: string): boolean {
    return this.#inside(resolve(this.root, path)) !== undefined && !isSecretFile(path) && !this.#isIgnored(path);
  }

  /** Every file that is not ignored, in a fixed order. Links are not followed. */
  files(folder = ""): string[] {
    return entriesOf(join(this.root, folder)).flatMap((entry) => {
      const path = folder + entry.name;
      if (entry.isDirectory()) return this.#matchesRule(`${path}/`) ? [] : this.files(`${path}/`);
      return entry.isFile() && !this.#matchesRule(path) ? [path] : [];
    });
  }

  #inside(absolute: string): string | undefined {
    const parts = relative(this.root, absolute).split(sep);
    return parts[0] === ".." || isAbsolute(parts.join(sep)) ? undefined : parts.join("/");
  }

  #isIgnored(path: string): boolean {
    const parts = path.split("/");
    const folders = parts.slice(0, -1).map((_, depth) => `${parts.slice(0, depth + 1).join("/")}/`);
    return path !== "" && [...folders, path].some((step) => this.#matchesRule(step));
  }

  /** As in git, the nearest .gitignore that has a say wins. */
  #matchesRule(path: string): boolean {
    const parts = path.replace(/\/$/, "").split("/");
    for (let depth = parts.length - 1; depth >= 0; depth--) {
      const folder = parts
        .slice(0, depth)
        .map((part) => `${part}/`)
        .join("");
      const { ignored, unignored } = this.#rulesIn(folder).test(path.slice(folder.length));
      if (ignored || unignored) return ignored;
    }
    return false;
  }

  #rulesIn(folder: string): Ignore {
    let rules = this.#rules.get(folder);
    if (rules) return rules;
    rules = ignore({ allowRelativePaths: true, ignorecase: false });
    for (const name of folder === "" ? [".git/info/exclude", ".gitignore"] : [".gitignore"]) {
      rules.add(textAt(join(this.root, folder, name)));
    }
    this.#rules.set(folder, rules.add(NEVER_ENTERED));
    return rules;
  }
}

function textAt(file: string): string {
  return existsSync(file) && lstatSync(file).isFile() ? readFileSync(file, "utf8") : "";
}

/** Where a path really leads, also when its last parts don't exist yet. Nothing for a link that leads nowhere. */
function throughLinks(path: string): string | undefined {
  if (existsSync(path)) return realpathSync(path);
  if (isLink(path)) return undefined;
  const parent = throughLinks(dirname(path));
  return parent && join(parent, basename(path));
}

function isLink(path: string): boolean {
  try {
    return lstatSync(path).isSymbolicLink();
  } catch {
    return false;
  }
}

function entriesOf(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true }).sort((a, b) => compareText(a.name, b.name));
  } catch {
    // One unreadable folder should not hide the rest.
    return [];
  }
}
