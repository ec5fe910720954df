import "./message.css";
import { inPageWords } from "./wording";

/** A message of the engine. One about a script ends in two lines that show the place. */
export function Message({ text }: { text: string }) {
  const [, words = text, excerpt] = /^(.*)\n( {4}.*\n *\^)$/s.exec(text) ?? [];
  return (
    <>
      {inPageWords(words)}
      {excerpt && <Excerpt text={excerpt} />}
    </>
  );
}

/** The caret becomes a mark within the line, which stays at its place however the line wraps. */
function Excerpt({ text }: { text: string }) {
  const [line = "", caret = ""] = text.split("\n");
  const letters = Array.from(line);
  const before = letters.slice(0, caret.length - 1).join("");
  const [, place = "", after] = /^([\p{L}\p{N}_]+|.?)(.*)$/u.exec(line.slice(before.length)) ?? [];
  return (
    <code class="excerpt">
      {before.trimStart()}
      <mark>{place || " "}</mark>
      {after}
    </code>
  );
}
