/** The table rows of checks, statuses and named tuples. */
import type { StatusPlan, Terms, Test } from "../../policy/overrides/plan.js";
import type { Formula } from "../../policy/plan.js";
import { type Choosing, choiceText, type Eager, isEager, wordsIn } from "./choices.js";
import { cString, initializer, listText } from "./text.js";

/** How the row that these are part of spells its expressions. */
export interface Coding {
  postfix(formula: Formula): string;
  operator(operator: Eager): string;
}

const choosing: Choosing = {
  truth: (code) => `FR_NOT, FR_NOT, ${code}`,
  constant: (value) => `FR_WHOLE, FR_INTEGER, ${value}, FR_END`,
  choice: (condition, then, otherwise) =>
    `FR_CHOOSE, ${wordsIn(then)}, ${wordsIn(otherwise)}, ${condition}, ${then}, ${otherwise}`,
};

function prefix(test: Test, coding: Coding): string {
  switch (test.tag) {
    case "whole":
      return `FR_WHOLE, ${coding.postfix(test.formula)}, FR_END`;
    case "real":
      return `FR_REAL, ${new BigInt64Array(Float64Array.of(test.value + 0).buffer)[0]} /* ${test.value} */`;
    case "realValue":
      return `FR_REAL_VALUE, ${test.argument}, ${test.offset ?? -1}`;
    case "operation": {
      const { operator } = test;
      const operands = test.operands.map((operand) => prefix(operand, coding));
      return isEager(operator)
        ? [coding.operator(operator), ...operands].join(", ")
        : choiceText(operator, operands, choosing);
    }
  }
}

/** Undefined for no rows. */
function terminated(type: string, rows: readonly string[], end: string): string | undefined {
  return rows.length > 0 ? listText(type, [...rows, end]) : undefined;
}

function statusRow({ label, argument, succeeds, messages, describer }: StatusPlan, coding: Coding): string {
  return `&(const fr_status)${initializer({
    label: cString(label),
    argument,
    described: describer?.argument ?? -1,
    succeeds: succeeds && `FR_CODE(${coding.postfix(succeeds)}, FR_END)`,
    messages: terminated(
      "const fr_message",
      messages.map(({ code, text }) => `{${code}, ${cString(text)}}`),
      "{0}",
    ),
    describers: terminated("fr_function *const", describer?.through.map((key) => `&function_${key}`) ?? [], "NULL"),
  })}`;
}

export function termsRow({ checks, copied, status, results }: Terms, coding: Coding): string {
  const fields = {
    checks: terminated(
      "const fr_check",
      checks.map(({ text, test }) => `{${cString(text)}, FR_CODE(${prefix(test, coding)})}`),
      "{0}",
    ),
    copied: terminated(
      "const fr_copied",
      copied.map(({ argument, count }) => `{${argument}, FR_CODE(${coding.postfix(count)}, FR_END)}`),
      "{0}",
    ),
    status: status && statusRow(status, coding),
    tuple: results && `&tuple_${results.tuple.key}`,
    fields: results && listText("const int16_t", results.fields),
  };
  return `&(const fr_terms)${initializer(fields, "\n        ")}`;
}
