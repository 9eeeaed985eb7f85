import { setFlagsFromString } from "node:v8";

/** Left alone, a heap may grow to four times what is alive. This holds for the whole process, so the library never calls it. */
export function keepHeapSmall(): void {
  setFlagsFromString("--heap-growing-percent=25");
}
