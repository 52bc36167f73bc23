/** The arithmetic of `#if`, in which every integer is an `intmax_t` or a `uintmax_t`. */
import { fail } from "../source/diagnostic.js";
import { limits } from "../source/limits.js";
import type { Position } from "../source/source-map.js";
import { applyBinary, givesTruth, isShift, PRECEDENCE } from "./arithmetic.js";
import { characterValue, integerLiteral } from "./literals.js";
import { closingIndex, type Token } from "./tokens.js";

export interface ConditionScope {
  isDefined(name: string): boolean;
  /** Answers an operator such as `__has_include`; undefined if `name` is none. */
  ask(name: Token, operand: () => Token[]): number | undefined;
  /** C23: `true` is 1, not an unknown name. */
  readonly hasTrue: boolean;
}

interface Value {
  readonly value: bigint;
  readonly unsigned: boolean;
}

const BITS = 64;

function wrapped(value: bigint, unsigned: boolean): Value {
  return { value: unsigned ? BigInt.asUintN(BITS, value) : BigInt.asIntN(BITS, value), unsigned };
}

const truth = (holds: boolean): Value => ({ value: BigInt(holds), unsigned: false });

/** `tokens` have had their macros expanded. `at` is the directive. */
export function evaluateCondition(tokens: readonly Token[], at: Position, scope: ConditionScope): bigint {
  return new Condition(tokens, at, scope).evaluate();
}

/** Each method takes `live`, which is false in an operand that `&&`, `||` or `?:` leaves out. */
class Condition {
  #index = 0;
  #depth = 0;

  constructor(
    readonly tokens: readonly Token[],
    readonly at: Position,
    readonly scope: ConditionScope,
  ) {}

  evaluate(): bigint {
    const { value } = this.#expression(true);
    if (this.#index < this.tokens.length) this.#expected("an operator");
    return value;
  }

  /** expression: conditional (`,` conditional)* */
  #expression(live: boolean): Value {
    let value = this.#conditional(live);
    while (this.#accept(",")) value = this.#conditional(live);
    return value;
  }

  /** conditional: binary [ `?` expression `:` conditional ] */
  #conditional(live: boolean): Value {
    const condition = this.#binary(1, live);
    if (!this.#accept("?")) return condition;
    const holds = condition.value !== 0n;
    const then = this.#nested(() => this.#expression(live && holds));
    this.#expect(":");
    const otherwise = this.#nested(() => this.#conditional(live && !holds));
    return wrapped((holds ? then : otherwise).value, then.unsigned || otherwise.unsigned);
  }

  /** binary: unary (operator unary)*, by precedence */
  #binary(loosest: number, live: boolean): Value {
    let left = this.#unary(live);
    for (let next = this.tokens[this.#index]; next; next = this.tokens[this.#index]) {
      const operator = next.text;
      const precedence = PRECEDENCE.get(operator) ?? 0;
      if (precedence < loosest) break;
      this.#index++;
      const decided = operator === (left.value === 0n ? "&&" : "||");
      const right = this.#binary(precedence + 1, live && !decided);
      const unsigned = left.unsigned || (right.unsigned && !isShift(operator));
      const second = isShift(operator) ? right : wrapped(right.value, unsigned);
      const value = applyBinary(operator, wrapped(left.value, unsigned).value, second.value);
      if (value === undefined && live) fail("bad-condition", "division by zero in #if", next.at);
      left = wrapped(value ?? 0n, unsigned && !givesTruth(operator));
    }
    return left;
  }

  /** unary: (`+` | `-` | `~` | `!`) unary | `(` expression `)` | primary */
  #unary(live: boolean): Value {
    if (this.#accept("(")) {
      const inner = this.#nested(() => this.#expression(live));
      this.#expect(")");
      return inner;
    }
    const operator = ["!", "-", "+", "~"].find((text) => this.#accept(text));
    if (!operator) return this.#primary();
    const { value, unsigned } = this.#nested(() => this.#unary(live));
    if (operator === "!") return truth(value === 0n);
    return wrapped(operator === "-" ? -value : operator === "~" ? ~value : value, unsigned);
  }

  /** primary: number | character | `defined` name | `defined` `(` name `)` | name [ `(` operand `)` ] */
  #primary(): Value {
    const next = this.tokens[this.#index];
    if (next?.kind !== "number" && next?.kind !== "character" && next?.kind !== "identifier") {
      return this.#expected("a value");
    }
    this.#index++;
    if (next.kind === "character") {
      return wrapped(characterValue(next.text, !this.scope.isDefined("__CHAR_UNSIGNED__")), /^[uU]/.test(next.text));
    }
    if (next.kind === "number") {
      const literal = integerLiteral(next.text) ?? fail("bad-condition", `'${next.text}' is no integer`, next.at);
      return wrapped(literal.value, literal.unsigned || literal.value >> BigInt(BITS - 1) !== 0n);
    }
    if (next.text === "defined") return this.#defined();
    const answer = this.scope.ask(next, () => this.#operand()) ?? (next.text === "true" && this.scope.hasTrue);
    return { value: BigInt(answer), unsigned: false };
  }

  #defined(): Value {
    const enclosed = this.#accept("(");
    const name = this.tokens[this.#index];
    if (name?.kind !== "identifier") return this.#expected("a macro name");
    this.#index++;
    if (enclosed) this.#expect(")");
    return truth(this.scope.isDefined(name.text));
  }

  #operand(): Token[] {
    this.#expect("(");
    const start = this.#index;
    this.#index = closingIndex(this.tokens, start - 1) ?? this.tokens.length;
    this.#expect(")");
    return this.tokens.slice(start, this.#index - 1);
  }

  #nested(read: () => Value): Value {
    if (++this.#depth > limits.nesting) {
      fail("limit-exceeded", `this condition is nested more than ${limits.nesting} deep`, this.at);
    }
    const value = read();
    this.#depth--;
    return value;
  }

  #accept(text: string): boolean {
    const found = this.tokens[this.#index]?.text === text;
    if (found) this.#index++;
    return found;
  }

  #expect(text: string): void {
    if (!this.#accept(text)) this.#expected(`'${text}'`);
  }

  #expected(what: string): never {
    const next = this.tokens[this.#index];
    const found = next ? `before '${next.text}'` : "at the end of the condition";
    return fail("bad-condition", `expected ${what} ${found}`, next?.at ?? this.tokens.at(-1)?.at ?? this.at);
  }
}
