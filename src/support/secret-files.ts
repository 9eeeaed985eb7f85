const SECRET_FOLDER = /(?:^|\/)(?:\.ssh|\.aws|\.gnupg|\.kube|\.docker|\.secrets?)(?:\/|$)|(?:^|\/)\.git\/config$/;
const SECRET_NAMES = [
  /^\.env(?:[.-].*|rc)?$|\.env$/,
  /^\.(?:npmrc|netrc|pypirc|pgpass|htpasswd|git-credentials|dev\.vars)$/,
  /^id_(?:rsa|dsa|ecdsa|ed25519)$/,
  /\.(?:pem|key|p12|pfx|ppk|jks|keystore|kdbx|tfstate|tfvars)$/,
];
/** `secrets.yml` holds secrets. `secrets.ts` is code about them. */
const SECRET_DATA = /(?:^|[/._-])(?:secrets?|credentials?|service[-_]?account|passwords?)(?:[/._-]|$)/;
const DATA_FILE = /^[^.]*$|\.(?:json|ya?ml|toml|ini|txt|csv|xml|conf|cfg|properties|enc)$/;
const TEMPLATE = /[._-](?:example|sample|template|dist|pub)(?:\.|$)/;

/** Whether a file's path says that it holds secrets. No tool prints, searches or changes such a file. */
export function isSecretFile(path: string): boolean {
  const plain = path.toLowerCase().replaceAll("\\", "/");
  const name = plain.slice(plain.lastIndexOf("/") + 1);
  if (SECRET_FOLDER.test(plain)) return true;
  if (TEMPLATE.test(name)) return false;
  return SECRET_NAMES.some((pattern) => pattern.test(name)) || (SECRET_DATA.test(plain) && DATA_FILE.test(name));
}

/** A project's `.npmrc` mostly holds plain settings, so it may be read where `holdsLogin` finds no login in it. */
export function isSecretByContent(path: string): boolean {
  return /(?:^|\/)\.npmrc$/.test(path) && !SECRET_FOLDER.test(path.toLowerCase());
}

export function holdsLogin(text: string): boolean {
  return /auth|passw|token|secret|key|cert|\/\/[^/\s]*@/i.test(text);
}
