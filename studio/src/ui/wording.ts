// The engine writes for the command line too, and gives numbers with all their digits.

/** "333.3333333333333" gives "333.3333". One that would look whole does not. */
export function withShortNumbers(text: string): string {
  return text.replace(/(?<![\w.])-?\d+\.\d{9,}(e[-+]?\d+)?(?!\w|\.\w)/g, (digits) => {
    const [exact, short] = [Number(digits), Number(Number(digits).toPrecision(7))];
    if (short === exact || !Number.isInteger(short)) return String(short);
    return `just ${exact > short ? "over" : "under"} ${short}`;
  });
}

export function inPageWords(message: string): string {
  return withShortNumbers(message).replace(
    "`throng params` lists them all",
    "All parameters, in the tab Controls, lists them",
  );
}
