import { store, stored } from "./storage.js";

const THEME = "trace-agent theme";
const { dataset } = document.documentElement;

/** Follows the system, until the reader switches. */
export function followSystemTheme(): void {
  const prefersDark = matchMedia("(prefers-color-scheme: dark)");
  const follow = (): void => {
    dataset.theme = stored(THEME) ?? (prefersDark.matches ? "dark" : "light");
  };
  follow();
  prefersDark.addEventListener("change", follow);
}

export function switchTheme(): void {
  dataset.theme = dataset.theme === "dark" ? "light" : "dark";
  store(THEME, dataset.theme);
}
