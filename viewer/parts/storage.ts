// A browser may refuse storage to a page on disk. What is written then lasts until the page is closed.

const unsaved = new Map<string, string>();

export function stored(key: string): string | null {
  try {
    return unsaved.get(key) ?? localStorage.getItem(key);
  } catch {
    return null;
  }
}

export function store(key: string, value: string): void {
  try {
    localStorage.setItem(key, value);
    unsaved.delete(key);
  } catch {
    unsaved.set(key, value);
  }
}

export function isUnsaved(key: string): boolean {
  return unsaved.has(key);
}
