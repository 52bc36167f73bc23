export interface Token {
  /** In lower case, unless it is a string. */
  readonly text: string;
  readonly start: number;
  readonly end: number;
}

const token =
  /"[^"]*"|'[^']*'|\.[a-z]+\.|(?:\d+(?:\.(?![a-z]{2,}\.)\d*)?|\.\d+)(?:[ed][-+]?\d+)?(?:_\w+)?|[a-z_][\w$]*|::|\*\*|&&|\|\||[<>=!/]=|\S/gi;

export function tokenize(text: string): Token[] {
  return [...text.matchAll(token)].map(({ 0: spelling, index }) => ({
    text: /^["']/.test(spelling) ? spelling : spelling.toLowerCase(),
    start: index,
    end: index + spelling.length,
  }));
}

export function isName(token: Token | undefined): token is Token {
  return /^[a-z_]/.test(token?.text ?? "");
}
