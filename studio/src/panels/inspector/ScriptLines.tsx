import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import type { Explanation } from "../../engine/protocol";
import { colorsOf } from "../../script/colors";

/** The pieces of each line. */
function coloredLines(script: string): ComponentChildren[][] {
  const lines: ComponentChildren[][] = [[]];
  const add = (text: string, className?: string) =>
    text.split("\n").forEach((piece, index) => {
      if (index > 0) lines.push([]);
      lines.at(-1)?.push(className ? <span class={className}>{piece}</span> : piece);
    });
  let done = 0;
  for (const { from, to, className } of colorsOf(script)) {
    add(script.slice(done, from));
    add(script.slice(from, to), className);
    done = to;
  }
  add(script.slice(done));
  return lines;
}

/** A script, with the value of each line in the agent's next step. */
export function ScriptLines({
  script: { name, lines },
}: {
  script: Explanation["scripts"][number];
}) {
  const text = lines.map((line) => line.text).join("\n");
  const colored = useMemo(() => coloredLines(text), [text]);
  return (
    <table class="script-lines">
      <caption>
        <strong>{name}</strong> <span class="soft">in its next step</span>
      </caption>
      <tbody>
        {lines.map(({ text: line, value }, index) =>
          line.trim() === "" ? null : (
            <tr key={index} class={value ? "reached" : ""}>
              <th scope="row" style={{ paddingLeft: `${line.search(/\S/) / 2 + 3}ch` }}>
                {colored[index]}
              </th>
              <td>{value}</td>
            </tr>
          ),
        )}
      </tbody>
    </table>
  );
}
