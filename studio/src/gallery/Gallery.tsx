import { signal } from "@preact/signals";
import { Play } from "lucide-preact";
import type { GalleryEntry } from "../engine/protocol";
import { hello, lost, report, screen } from "../state";
import { Icon } from "../ui";
import { About } from "./About";
import "./gallery.css";
import { OwnShelf } from "./OwnShelf";
import type { Suggestion } from "./phrases";
import pictures from "./pictures?folder";
import { firstToTry, isHeavy, shelved } from "./shelves";
import { openWith } from "./trying";

/** The name of the scenario that the engine is starting. */
const opening = signal<string | null>(null);

function openEntry({ name, text }: GalleryEntry, suggestion?: Suggestion): void {
  if (opening.peek()) return;
  opening.value = name;
  openWith({ name, text, sets: [] }, suggestion)
    .catch(report)
    .finally(() => (opening.value = null));
}

export function Gallery() {
  const gallery = hello.value?.gallery;
  const first = gallery?.find(({ name }) => name === firstToTry);
  return (
    <div class="gallery">
      <div class="gallery-intro">
        <h1>Simple rules, surprising crowds</h1>
        <p class="soft">
          Pick a scenario and watch it run. Move a slider, drag a predator, or click an agent to see
          why it does what it does.
        </p>
      </div>
      {!gallery && !lost.value && (
        <p class="soft" role="status">
          Starting the engine…
        </p>
      )}
      {gallery && screen.value === "gallery" && <OwnShelf />}
      {first && <Card entry={first} featured />}
      {shelved(gallery ?? []).map(({ title, blurb, entries }) => (
        <section key={title} class="shelf" aria-label={title}>
          <h2>{title}</h2>
          <p class="soft">{blurb}</p>
          <div class="cards">
            {entries.map((entry) => (
              <Card key={entry.name} entry={entry} />
            ))}
          </div>
        </section>
      ))}
    </div>
  );
}

function Card({ entry, featured = false }: { entry: GalleryEntry; featured?: boolean }) {
  const Heading = featured ? "h2" : "h3";
  const picture = pictures[`${entry.name}.webp`];
  const isOpening = opening.value === entry.name;
  return (
    <article class={featured ? "card featured" : "card"} aria-busy={isOpening}>
      <div class="card-picture">
        {picture && <img src={picture} alt="" />}
        <span class="card-play">
          <Icon of={Play} size={15} />
          {isOpening ? "Starting…" : "Run"}
        </span>
      </div>
      <div class="card-text">
        {featured && <p class="card-lead">Start here</p>}
        <Heading>
          <button type="button" class="card-open" onClick={() => openEntry(entry)}>
            {entry.title || entry.name}
          </button>
        </Heading>
        <About text={entry.about} onTry={(suggestion) => openEntry(entry, suggestion)} />
        <p class="card-foot">
          <code>{entry.name}</code>
          {isHeavy(entry) && <span class="badge">Heavy</span>}
        </p>
      </div>
    </article>
  );
}
