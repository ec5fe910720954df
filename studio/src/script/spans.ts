// Finds the scripts in a scenario's text, which need not be valid while it is typed.

export interface ScriptSpan {
  /** Within the quotes. */
  from: number;
  to: number;
  /** "species.fish.script" */
  path: string;
}

/** Where the string that starts at `from` ends, before its closing quotes. */
function stringEnd(text: string, from: number, quotes: string): number {
  for (let at = from; at < text.length; ++at) {
    if (quotes.length === 1 && text[at] === "\n") return at;
    if (text[at] === "\\" && quotes.startsWith('"')) ++at;
    // A long string may end in quotes of its own.
    else if (text.startsWith(quotes, at) && (quotes.length === 1 || text[at + 3] !== quotes[0]))
      return at;
  }
  return text.length;
}

/** Every string that is the value of a key. */
function stringValues(text: string): ScriptSpan[] {
  const found: ScriptSpan[] = [];
  const tokens = /#.*|'''|"""|[^\s#"'=,.[\]{}]+|[\n"'=,[\]{}]/g;
  /** The path of the last heading, and then of each inline table or list that is open. */
  const open: { path: string[]; isList: boolean }[] = [{ path: [], isList: false }];
  let keys: string[] = [];
  let isValue = false;
  for (let match = tokens.exec(text); match; match = tokens.exec(text)) {
    const [token] = match;
    const around = open.at(-1) ?? { path: [], isList: false };
    const takesKeys = !isValue && !around.isList;
    if (/^["']/.test(token)) {
      const from = tokens.lastIndex;
      const to = stringEnd(text, from, token);
      tokens.lastIndex = text.startsWith(token, to) ? to + token.length : to;
      if (takesKeys) keys.push(text.slice(from, to));
      else if (!around.isList) found.push({ from, to, path: [...around.path, ...keys].join(".") });
    } else if (token === "=") {
      isValue = true;
    } else if (token === "{" || (token === "[" && !takesKeys)) {
      open.push({ path: [...around.path, ...keys], isList: token === "[" });
      [keys, isValue] = [[], false];
    } else if (token === "}" || token === "]") {
      if (open.length > 1) open.pop();
      else if (keys.length > 0) around.path = keys;
      keys = [];
    } else if (token === "," || token === "\n") {
      [keys, isValue] = [[], false];
    } else if (takesKeys && token !== "[" && !token.startsWith("#")) {
      keys.push(token);
    }
  }
  return found;
}

function fits(path: string, pattern: string): boolean {
  const [keys, wanted] = [path.split("."), pattern.split(".")];
  return (
    keys.length === wanted.length && wanted.every((key, at) => key === "*" || key === keys[at])
  );
}

/** `patterns` are the paths that hold scripts, with * for any name. */
export function scriptSpans(text: string, patterns: readonly string[]): ScriptSpan[] {
  return stringValues(text).filter(({ path }) => patterns.some((pattern) => fits(path, pattern)));
}
