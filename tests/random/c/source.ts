/** Writes random functions as C. Each notes what it is given, calls its callbacks, and fills its outputs. */
import { chooser } from "../chooser.js";

const witness = `#pragma once
#include <complex.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>
typedef double real;
extern long long trail[20000], feed[20000];
extern int seen, fed;
#define NOTE(code) (trail[seen++] = (long long)(code))
#define NEXT feed[fed++]
void see_text(const char *text);
char *fill_text(char *text);
`;

const witnessSource = `#include "witness.h"
long long trail[20000], feed[20000];
int seen, fed;
void see_text(const char *text) { do NOTE((unsigned char)*text); while (*text++); }
char *fill_text(char *text) { for (char *at = text; (*at = NEXT); at++); return text; }
`;

const verbs = {
  see: {
    text: (at) => `see_text(${at});`,
    whole: (at) => `NOTE(${at});`,
    real: (at) => `NOTE(4 * ${at});`,
    complex: (at) => `NOTE(4 * __real__ ${at}); NOTE(4 * __imag__ ${at});`,
  },
  fill: {
    text: (at) => `fill_text(${at});`,
    whole: (at) => `${at} = NEXT;`,
    real: (at) => `${at} = NEXT / 4.0L;`,
    complex: (at) => `__real__ ${at} = NEXT / 4.0L; __imag__ ${at} = NEXT / 4.0L;`,
  },
};

function visit(verb, data, at, owner) {
  if (data.form === "text") return verb.text(at);
  if (data.form === "struct") {
    const object = data.way === "value" ? at : `(*${at})`;
    return owner.members.map((member) => visit(verb, member, `${object}.${member.name}`, owner)).join(" ");
  }
  const bounds = data.form === "number" ? [] : data.bounds.length > 0 ? data.bounds : ["3"];
  const loops = bounds.map((bound, axis) => `for (long i${axis} = 0; i${axis} < (long)(${bound}); i${axis}++) `);
  const element = at + bounds.map((_, axis) => `[i${axis}]`).join("");
  return `${loops.join("")}{ ${(verb[data.type.family] ?? verb.whole)(element)} }`;
}

function declare(data, name, owner, pick) {
  if (!data) return `void ${name}`;
  const constant = (type) => pick(`const ${type}`, `${type} const`);
  switch (data.form) {
    case "number":
      return `${data.type.text} ${name}`;
    case "text":
      return `${constant("char")} *${name}`;
    case "struct": {
      const type = pick(`struct ${owner.name}_s`, `${owner.name}_t`);
      return { value: `${type} ${name}`, const: `${constant(type)} *${name}`, written: `${type} *${name}` }[data.way];
    }
    case "callback":
      return declare(data.result, `(*${name})(${parameterList(data, owner, pick)})`, owner, pick);
    default: {
      const type = data.written ? data.type.text : constant(data.type.text);
      if (data.bounds.length === 0) return `${type} ${pick(`*${name}`, `*restrict ${name}`, `${name}[]`)}`;
      return `${type} ${name}[${pick("", "static ")}${data.bounds.join("][")}]`;
    }
  }
}

function parameterList({ parameters, extents = [] }, owner, pick) {
  const declared = parameters.map((parameter) => declare(parameter, parameter.name, owner, pick));
  return [...extents.map((name) => `${owner.extentType} ${name}`), ...declared].join(", ") || "void";
}

function storage(data, name, owner, pick) {
  if (data.form === "text") return `char ${name}[9];`;
  if (data.form === "array") return `${data.type.text} ${name}[${data.bounds.join("][")}];`;
  return `${declare(data, name, owner, pick)}${data.type?.bits ? ` : ${data.type.bits}` : ""};`;
}

function callingBack({ name, parameters, result }, owner, pick) {
  const call = `${name}(${parameters.map((parameter) => parameter.name).join(", ")});`;
  const locals = parameters.map(
    (each) => `${storage(each, each.name, owner, pick)} ${visit(verbs.fill, each, each.name, owner)}`,
  );
  const calling = result
    ? `${declare(result, "r", owner, pick)} = ${call} ${visit(verbs.see, result, "r", owner)}`
    : call;
  return `{ ${locals.join(" ")} ${calling} }`;
}

function partsOf(owner) {
  const { name, parameters, extents, result, members } = owner;
  const pick = chooser(owner.spelling);
  const fields = members.map((member) => storage(member, member.name, owner, pick)).join(" ");
  const struct = `typedef struct ${owner.packed ? "__attribute__((packed)) " : ""}${name}_s { ${fields} } ${name}_t;`;
  const heading = declare(result, `${name}(${parameterList(owner, owner, pick)})`, owner, pick);
  const values = parameters.filter(({ form }) => form !== "callback");
  const statements = [
    ...extents.map(verbs.see.whole),
    ...values.map((each) => visit(verbs.see, each, each.name, owner)),
    ...parameters.filter(({ form }) => form === "callback").map((each) => callingBack(each, owner, pick)),
    ...values
      .filter(({ written, way }) => written || way === "written")
      .map((each) => visit(verbs.fill, each, each.name, owner)),
    ...(result
      ? [`static ${storage(result, "r", owner, pick)}`, visit(verbs.fill, result, "r", owner), "return r;"]
      : []),
  ];
  const definition = `${heading} {\n  ${statements.join("\n  ")}\n}\n`;
  if (owner.inline) return { header: `${struct}\nstatic inline ${definition}`, source: "" };
  return { header: `${struct}\n${pick("", "extern ")}${heading};\n`, source: definition };
}

export const textOf = (owner) => Object.values(partsOf(owner)).join("");

export function filesOf(functions) {
  const parts = functions.map(partsOf);
  return {
    "witness.h": witness,
    "witness.c": witnessSource,
    "functions.h": `#include "witness.h"\n${parts.map(({ header }) => header).join("")}`,
    "functions.c": `#include "functions.h"\n${parts.map(({ source }) => source).join("")}`,
  };
}
