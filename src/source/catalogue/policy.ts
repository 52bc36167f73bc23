import type { Entry } from "./entry.js";

export const policy = {
  "no-numpy-type": {
    severity: "warning",
    explanation:
      "The entity uses a kind that NumPy has no type for on this target, such as real128 or a 128-bit integer. ferrule never narrows a value, so it leaves the entity out.",
    help: "build with a kind that NumPy has, or add a wrapper procedure that converts",
  },
  "private-type": {
    severity: "warning",
    explanation: "The entity uses a derived type that no module makes public, so the glue cannot name it.",
    help: "make the type public",
  },
  "unsupported-form": {
    severity: "warning",
    explanation:
      "The entity has a form that Python cannot be given rightly, such as a coarray, a type with parameters or an assumed-type argument. The message names the form.",
    help: "add a wrapper procedure without it, or leave the entity out with --skip",
  },
  "unknown-callback": {
    severity: "warning",
    explanation:
      "The procedure takes another procedure, and the sources do not tell all the types and extents of that one's arguments. A Python callable could not be given its arguments safely.",
    help: "give the dummy procedure an interface with explicit or assumed shapes",
  },
  "rejected-glue": {
    severity: "warning",
    explanation:
      "The compiler accepts the library, but fails on the glue that calls this entity. That is a fault of the compiler or of ferrule. `build` leaves the entity out and wraps the rest.",
    help: "try a newer compiler, or leave the entity out with --skip",
  },
  "name-clash": {
    severity: "warning",
    explanation: "Two entities would have one name in Python. The first keeps it, and the later one is left out.",
    help: "rename one of them, or take the module out of top_level",
  },
} satisfies Record<string, Entry>;
