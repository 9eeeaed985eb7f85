import { setFlagsFromString } from "node:v8";

/** Left alone, a heap may grow to four times what is alive. This holds for the whole process, so the library never calls it. */
export function keepHeapSmall(): void {
  setFlagsFromString("--heap-growing-percent=25");
}

/** For one short pass with a thread on every core, where the time that V8's compiler and collector take on the side is not free. */
export function spareTheCores(): void {
  setFlagsFromString("--no-turbo-inlining");
  setFlagsFromString("--no-parallel-scavenge");
}
