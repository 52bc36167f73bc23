import { fail } from "../../../source/diagnostic.js";
import type { ObjectSymbol } from "./symbols.js";

/** How many symbols may wait for one another on JavaScript's stack. */
const stackedSymbols = 24;

/** Unwinds the stack, so that `work` can be done from its bottom. */
class Postponed {
  constructor(
    readonly symbol: ObjectSymbol,
    readonly work: () => unknown,
  ) {}
}

/**
 * Runs `work`, which works out something about the symbol and stores it there. A chain of constants that each need the
 * one before may be of any length: when it gets deep, its far end is settled first and the rest is tried again.
 */
export function onDemand<T>(symbol: ObjectSymbol, work: () => T): T {
  const { pending } = symbol.scope.environment;
  const run = (): T => {
    pending.push(symbol);
    try {
      return work();
    } finally {
      pending.pop();
    }
  };
  if (pending.length === 0) return drive(run, symbol);
  if (pending.includes(symbol)) failCircular(symbol);
  if (pending.length < stackedSymbols) return run();
  throw new Postponed(symbol, run);
}

function drive<T>(run: () => T, symbol: ObjectSymbol): T {
  const waiting: Postponed[] = [];
  const symbols = new Set<ObjectSymbol>();
  for (;;) {
    try {
      const next = waiting.at(-1);
      if (!next) return run();
      next.work();
      waiting.pop();
      symbols.delete(next.symbol);
    } catch (error) {
      if (!(error instanceof Postponed)) throw error;
      if (error.symbol === symbol || symbols.has(error.symbol)) failCircular(error.symbol);
      waiting.push(error);
      symbols.add(error.symbol);
    }
  }
}

function failCircular({ name, at }: ObjectSymbol): never {
  return fail("circular-definition", `'${name}' is defined in terms of itself`, at);
}
