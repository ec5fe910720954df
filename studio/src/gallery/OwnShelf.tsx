import { Pencil, Trash2 } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import {
  openEntry,
  openFromShelf,
  readShelf,
  removeFromShelf,
  rename,
  report,
  shelf,
  type ShelfEntry,
  type ShelfRow,
} from "../state";
import { Button, Dialog } from "../ui";

const shownAtFirst = 6;
const times = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
const nameOf = ({ name, title }: ShelfRow) => name ?? title;

/** The gallery's first shelf: what the user has worked on. */
export function OwnShelf() {
  const [showsAll, setShowsAll] = useState(false);
  useEffect(() => void readShelf(), []);
  const entries = shelf.value;
  if (entries.length === 0) return null;
  return (
    <section class="shelf own-shelf" aria-label="Your scenarios">
      <h2>Your scenarios</h2>
      <p class="soft">
        Whatever you change is kept in this browser, with its files and its timeline.
      </p>
      <ul class="cards">
        {(showsAll ? entries : entries.slice(0, shownAtFirst)).map((entry) => (
          <OwnCard key={entry.row.key} entry={entry} />
        ))}
      </ul>
      {!showsAll && entries.length > shownAtFirst && (
        <Button look="outlined" onClick={() => setShowsAll(true)}>
          Show all {entries.length}
        </Button>
      )}
    </section>
  );
}

function OwnCard({ entry }: { entry: ShelfEntry }) {
  const [asking, setAsking] = useState<"name" | "delete" | null>(null);
  const { row, unstored } = entry;
  const close = () => setAsking(null);
  return (
    <li class="card own-card">
      <div class="card-text">
        <h3>
          <button
            type="button"
            class="card-open"
            aria-label={`Open ${nameOf(row)}`}
            onClick={() => void openFromShelf(entry).catch(report)}
          >
            {nameOf(row)}
          </button>
        </h3>
        <p class="card-foot">
          {times.format(row.savedAt)}
          {openEntry.value === entry && <span class="badge">Open</span>}
          {typeof row.draft === "string" && <span class="badge">Unapplied text</span>}
        </p>
        {unstored && <p class="error">Not stored: it goes when this page closes.</p>}
      </div>
      <Button icon={Pencil} label={`Rename ${nameOf(row)}`} onClick={() => setAsking("name")} />
      <Button icon={Trash2} label={`Delete ${nameOf(row)}`} onClick={() => setAsking("delete")} />
      {asking === "name" && <RenameDialog row={row} onClose={close} />}
      {asking === "delete" && (
        <Dialog title={`Delete ${nameOf(row)}?`} onClose={close}>
          <div class="file-dialog">
            <p>Its text, values, files and timeline go from this browser.</p>
            <div class="file-buttons">
              <Button look="primary" onClick={() => void removeFromShelf(row.key).catch(report)}>
                Delete
              </Button>
              <Button look="outlined" onClick={close}>
                Keep it
              </Button>
            </div>
          </div>
        </Dialog>
      )}
    </li>
  );
}

function RenameDialog({ row, onClose }: { row: ShelfRow; onClose: () => void }) {
  const [name, setName] = useState(nameOf(row));
  const submit = (event: Event) => {
    event.preventDefault();
    rename(row.key, name.trim() || null).then(onClose, report);
  };
  return (
    <Dialog title="Rename" onClose={onClose}>
      <form class="file-row" onSubmit={submit}>
        <input
          aria-label="Name"
          autofocus
          value={name}
          onFocus={(event) => event.currentTarget.select()}
          onInput={(event) => setName(event.currentTarget.value)}
        />
        <Button look="primary" type="submit">
          Rename
        </Button>
      </form>
    </Dialog>
  );
}
