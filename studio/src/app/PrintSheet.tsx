// What goes on paper in place of the page: the picture, its caption and the main values.
import { render } from "preact";
import { withPlaced } from "../controls/counts";
import { capitalized, pathInWords } from "../controls/labels";
import { isChanged } from "../controls/original";
import { startSeed } from "../controls/seed";
import { controlAt } from "../controls/values";
import { phrasesOf } from "../gallery/phrases";
import { controlsByPath, frame, inLightTheme, messageOf, screen, setup } from "../state";
import { withShortNumbers } from "../ui/wording";
import { capture } from "../view";
import "./print.css";

interface Sheet {
  /** Or why there is none. */
  picture: HTMLCanvasElement | string;
  caption: string;
  about: string;
  values: [name: string, value: string][];
}

function pictureForPaper(): Sheet["picture"] {
  try {
    return inLightTheme(capture);
  } catch (error) {
    return messageOf(error);
  }
}

function compose(): Sheet | null {
  const [scenario, shown, controls] = [setup.peek(), frame.peek(), controlsByPath.peek()];
  if (!scenario || !shown) return null;
  const changed = [...controls.values()].filter(isChanged).map(({ path }) => path);
  const survivors = scenario.species.map(
    ({ name }, index) => `${name} ${shown.species[index]?.alive ?? 0}`,
  );
  const seed = startSeed.peek();
  return {
    picture: pictureForPaper(),
    caption: `Step ${shown.timeline.step}, seed ${seed.text}. Survivors: ${survivors.join(", ")}.`,
    about: phrasesOf(scenario.about)
      .map((phrase) => (typeof phrase === "string" ? phrase : phrase.label))
      .join(""),
    values: [...new Set([...scenario.mainControls, ...changed])]
      .filter((path) => path !== seed.path)
      .flatMap((path) => controlAt(controls, path) ?? [])
      .map(withPlaced)
      .map(({ path, toml, unit }) => [
        capitalized(pathInWords(path)),
        `${withShortNumbers(toml) || "unset"} ${unit}`,
      ]),
  };
}

function PrintSheet({ picture, caption, about, values }: Sheet) {
  return (
    <article class="print-sheet">
      <figure>
        <div role="img" aria-label="The world" ref={(box) => box?.replaceChildren(picture)} />
        <figcaption>{caption}</figcaption>
      </figure>
      <p>{about}</p>
      <table>
        <tbody>
          {values.map(([name, value]) => (
            <tr key={name}>
              <th scope="row">{name}</th>
              <td>{value}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </article>
  );
}

/**
 * The browser prints as soon as its event returns, so the sheet is made at once, apart from the
 * page's own rendering. It stays until the next time, since a tablet prints after "afterprint".
 */
export function prepareForPrinting(): void {
  const holder = document.body.appendChild(document.createElement("div"));
  addEventListener("beforeprint", () => {
    const sheet = screen.peek() === "run" ? compose() : null;
    render(sheet && <PrintSheet {...sheet} />, holder);
    document.body.classList.toggle("has-sheet", sheet !== null);
  });
}
