/** A group's opening, a class, an escape, a repetition or one character. Nested classes are left to the last choice. */
const TOKEN = /\((?:\?[imsU-]*:)?|\[\^?(?:\\.|[^\\[\]])+\]|\\[bxpP]\{[\w=]+\}|\\.|\{[\d, ]+\}|./gs;

/** A token that stands for its own last character, which is ASCII. */
export const LITERAL = /^(?:[ !"#%&',\-/\w:;<=>@`~]|\\[\\.+*?()|[\]{}^$/#&~-])$/;

/** Splits a pattern in ripgrep's syntax. */
export function tokensOf(pattern: string): string[] {
  return pattern.match(TOKEN) ?? [];
}

/** Text that matches itself in every engine. */
export function literal(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
}
