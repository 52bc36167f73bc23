/** What running a procedure can do, through everything that it calls. Each fact errs on the safe side. */
import type { EntityId } from "../ir.js";

/** A procedure that is not listed has no body among the sources, or nothing about it needed to be known. */
export type Effects = Readonly<Record<EntityId, ProcedureEffects>>;

export interface ProcedureEffects {
  /** By dummy name. `unseen`: no write was found, but it is handed to code that is not among the sources. */
  readonly writes: Readonly<Record<string, "never" | "written" | "unseen">>;
  /** The dummy procedures and `target` or `pointer` dummies that something may still point to after the call. */
  readonly keeps: readonly string[];
  /**
   * Whether it may put a pointer or a procedure pointer, alone or inside an object, where it outlives the call's
   * objects: `static` in the bytes of a module, saved or COMMON variable, `heap` in memory that one of those leads to.
   */
  readonly stores: "nowhere" | "static" | "heap";
  /** Whether it may call a dummy procedure, a procedure pointer or a deferred binding. */
  readonly callsBack: boolean;
  /** The size of the largest unsaved local array of constant size in it, or in any callee that calls back. */
  readonly largestLocalBytes: number;
  /** One of the symbols that a link has found missing, if it needs any. */
  readonly lacks: string | undefined;
}
