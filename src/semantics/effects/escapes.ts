/**
 * Where pointers end up. Each routine gets a summary of the flows among its ports: its dummies, its result, its host's
 * variables and static storage. Callers apply the summary to their own arguments, until nothing changes.
 */
import { has, type ObjectSymbol } from "../fortran/scopes/symbols.js";
import { append } from "./lists.js";
import type { Flow, Holder, Passed, PointerCall, Routine, Survey } from "./routine.js";

/** For each holder, what it may lead to, and whether the pointer may lie outside its own bytes. */
type Graph = Map<Holder, Map<Holder, boolean>>;

export function summarizeFlows(survey: Survey): ReadonlyMap<Routine, readonly Flow[]> {
  const summaries = new Map<Routine, readonly Flow[]>();
  const weights = new Map<Routine, number>();
  const addressed = new Map<number, Routine[]>();
  for (const procedure of survey.addressed) {
    const routine = survey.routines.get(procedure);
    if (routine) append(addressed, procedure.dummies.length, routine);
  }
  const calleesOf = ({ callee, actuals }: PointerCall): readonly Routine[] =>
    callee ? [callee] : [...addressed].flatMap(([count, routines]) => (count >= actuals.length ? routines : []));
  const callers = new Map<Routine, Routine[]>();
  const queue = new Set<Routine>();
  for (const routine of survey.routines.values()) {
    if (routine.flows.length > 0) queue.add(routine);
    for (const callee of new Set(routine.calls.flatMap(calleesOf))) append(callers, callee, routine);
  }
  for (const routine of queue) {
    queue.delete(routine);
    const applied = routine.calls.flatMap((call) =>
      calleesOf(call).flatMap((callee) => (summaries.get(callee) ?? []).flatMap((flow) => apply(flow, callee, call))),
    );
    const summary = summarize(routine, connect(survey, [...routine.flows, ...applied]));
    // Summaries only grow, so one that weighs the same is the same.
    const weight = summary.reduce((sum, { deep }) => sum + (deep ? 2 : 1), 0);
    if (weight === (weights.get(routine) ?? 0)) continue;
    summaries.set(routine, summary);
    weights.set(routine, weight);
    for (const caller of callers.get(routine) ?? []) queue.add(caller);
  }
  return summaries;
}

/** A flow of the callee's in the caller's terms. */
function apply({ holder, deep, source }: Flow, { procedure }: Routine, { actuals, result }: PointerCall): Flow[] {
  const itself = (port: Holder): Passed => ({ place: { holder: port, deep: false }, sources: [port] });
  const translate = (port: Holder): Passed | undefined => {
    if (port === procedure.result) return result && itself(result);
    const index = procedure.dummies.indexOf(port as ObjectSymbol);
    return index < 0 ? itself(port) : actuals[index];
  };
  const place = translate(holder)?.place;
  if (!place) return [];
  return (translate(source)?.sources ?? []).map((each) => ({
    holder: place.holder,
    deep: deep || place.deep,
    source: each,
  }));
}

function connect({ types }: Survey, flows: readonly Flow[]): Graph {
  const graph: Graph = new Map();
  let grown = false;
  const add = (holder: Holder, source: Holder, deep: boolean): void => {
    const edges = graph.get(holder) ?? new Map<Holder, boolean>();
    graph.set(holder, edges);
    const known = edges.get(source);
    if (known || known === deep) return;
    edges.set(source, deep);
    grown = true;
  };
  for (const { holder, source, deep } of flows) add(holder, source, deep);
  // What is stored beyond a pointer may land in anything that the holder leads to.
  while (grown) {
    grown = false;
    for (const [holder, edges] of [...graph]) {
      const sources = [...edges].flatMap(([source, deep]) => (deep ? [source] : []));
      if (holder === "static" || sources.length === 0) continue;
      for (const other of reach(graph, holder, () => true).keys()) {
        if (typeof other === "object" && other.tag === "object" && !types.canHold(other)) continue;
        for (const source of sources) if (source !== other) add(other, source, true);
      }
    }
  }
  return graph;
}

/** What `start` leads to by way of the holders that `through` allows, and whether by a deep edge. */
function reach(graph: Graph, start: Holder, through: (holder: Holder) => boolean): Map<Holder, boolean> {
  const found = new Map<Holder, boolean>();
  const stack: [Holder, boolean][] = [[start, false]];
  for (let top = stack.pop(); top; top = stack.pop()) {
    for (const [next, edge] of graph.get(top[0]) ?? []) {
      const deep = top[1] || edge;
      if (found.get(next) || found.get(next) === deep) continue;
      found.set(next, deep);
      if (next !== "static" && through(next)) stack.push([next, deep]);
    }
  }
  return found;
}

function summarize({ procedure, blocks }: Routine, graph: Graph): Flow[] {
  const isPort = (holder: Holder): boolean => {
    if (holder === "static") return true;
    if (holder.tag === "value") return false;
    const local = holder.scope === procedure.inner || blocks.includes(holder.scope);
    return !local || has(holder, "dummy") || has(holder, "result");
  };
  return [...graph.keys()]
    .filter(isPort)
    .flatMap((holder) =>
      [...reach(graph, holder, (other) => !isPort(other))]
        .filter(([source]) => isPort(source) && (source !== holder || holder === "static"))
        .map(([source, deep]) => ({ holder, deep, source })),
    );
}
