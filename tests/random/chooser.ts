/** Choices between spellings that mean the same, decided by one random number. */
export function chooser(seed) {
  let state = seed;
  return (...choices) => {
    state = (state * 48271 + 11) % 2147483647;
    return choices[state % choices.length];
  };
}
