/** Legal procedures that a compiler crashes on or gets wrong, whoever calls them. The generator leaves them out. */

const isClassArray = (data) => data?.type.family === "class" && data.rank > 0;
const isOptionalValue = ({ optional, intent }) => optional && intent === "value";
const follows = (dummies, earlier, later) =>
  dummies.some((dummy, at) => earlier(dummy) && dummies.slice(at).some(later));
const lengthOf = ({ type, callback }) => (callback?.result?.type ?? type).length;

/** Each is asked of the procedure, and of its callbacks, which have no place. */
const faults = {
  gfortran: {
    "deferred length beside a sized result": ({ dummies, result }) =>
      (result?.rank > 0 || result?.type.length === "n") &&
      dummies.some(({ type, intent }) => type.length === ":" && intent !== "in"),
    "optional value after a string": ({ dummies }) => follows(dummies, lengthOf, isOptionalValue),
    "string after a function of deferred length": ({ dummies }) =>
      follows(
        dummies,
        ({ callback }) => callback?.result?.type.length === ":",
        (dummy) => ["*", ":"].includes(dummy.type.length) || dummy.callback?.result?.type.length === ":",
      ),
    "allocatable wide string of computed length": ({ dummies }) =>
      dummies.some(
        ({ type, storage, rank }) =>
          type.kind === 4 && ["n", "*"].includes(type.length) && storage === "allocatable" && !rank,
      ),
    "optional object by value": ({ dummies }) =>
      dummies.some((dummy) => isOptionalValue(dummy) && dummy.type.family === "pair"),
    "polymorphic array from what is no plain function": ({ result, place }) =>
      isClassArray(result) && place !== "module" && place !== "external",
    "polymorphic array that is set beside a polymorphic array result": ({ dummies, result }) =>
      isClassArray(result) &&
      dummies.some(
        (dummy) =>
          isClassArray(dummy) &&
          dummy.storage !== "plain" &&
          [dummy.storage, result.storage].includes("pointer") &&
          dummy.intent !== "in",
      ),
    "result of computed length": ({ result, place }) =>
      result?.type.length === "n" && (result.storage === "pointer" || !place),
    "polymorphic arrays that share one shape": ({ dummies }) =>
      dummies.filter(isClassArray).length > 1 &&
      dummies.some((dummy) => isClassArray(dummy) && dummy.bounds.length > 0),
  },
  "gfortran 13 and newer": {
    "strings of computed length from a binding": ({ result, place }) =>
      place === "method" && result?.rank > 0 && result.type.length === "n",
    "polymorphic array that may not start at 1": ({ dummies }) =>
      dummies.some((dummy) => isClassArray(dummy) && (dummy.shape === "assumedShape" || /:/.test(dummy.bounds))),
  },
  flang: {
    "assumed rank": ({ dummies }) => dummies.some(({ shape }) => shape === "assumedRank"),
    "max in the extent of a callback's result": ({ result, place }) => !place && result?.bounds.includes("max(2,n)"),
  },
};

export function isBeyond({ compiler, version }, procedure) {
  const newer = compiler === "gfortran" && Number.parseInt(version, 10) > 12 ? faults["gfortran 13 and newer"] : {};
  const all = [procedure, ...procedure.dummies.flatMap(({ callback }) => callback ?? [])];
  return Object.values({ ...faults[compiler], ...newer }).some((isAtFault) => all.some(isAtFault));
}
