import { afterAll, expect, vi } from "vitest";
import { hasRegisteredFormats } from "../../src/formats/registry.js";
import { registeredRules } from "../../src/rules/registry.js";

// Test files share a process, so that the source is loaded and warmed up once. Helpers are loaded anew for each file,
// so that their hooks run for each.
vi.resetModules();
afterAll(() => {
  vi.unstubAllEnvs();
  // What stayed registered would turn off threads and the result cache in whichever file runs next.
  expect({ formats: hasRegisteredFormats(), rules: registeredRules.size }).toEqual({ formats: false, rules: 0 });
});
