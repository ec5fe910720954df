import { hello, ownDocument } from "../state";
import { Dialog } from "../ui";
import { fragmentOf } from "./address";
import { CopyField } from "./CopyField";
import { filesUsed } from "./kinds";

/** Some mail and chat programs cut longer ones. */
const safeLength = 2000;

export interface SharedLink {
  address: string;
  /** The given files that the scenario needs. */
  files: string[];
  hasPaintedCells: boolean;
}

/** The server's token is left out: it is a secret, and of no use on another computer. */
export async function makeLink(): Promise<SharedLink> {
  const page = new URL(location.href);
  if (hello.peek()?.engine === "native") page.search = "";
  const document = await ownDocument();
  const { recipe, files } = document;
  page.hash = await fragmentOf(document);
  return {
    address: page.href,
    files: filesUsed([recipe], files),
    hasPaintedCells: (recipe.painted?.length ?? 0) > 0,
  };
}

export function LinkDialog({ link, onClose }: { link: SharedLink; onClose: () => void }) {
  const isNative = hello.value?.engine === "native";
  return (
    <Dialog title="Link to this scenario" onClose={onClose}>
      <div class="file-dialog">
        <p>
          It holds the scenario, the seed and the values that you have set, and starts at step 0. To
          repeat this very run with its edits, save a replay.
        </p>
        <CopyField label="Link" text={link.address} />
        {(isNative || location.protocol === "file:") && (
          <p class="soft">
            {isNative
              ? "This studio serves only you, so the link leaves out its secret token and a click on it opens nothing. "
              : "This page is a file on your computer, so a click on the link works only here. "}
            Anyone can paste it into their own studio, under Open.
          </p>
        )}
        {link.files.length > 0 && (
          <p class="file-caution">
            A link cannot hold files. Send {link.files.join(" and ")} along; a page that lacks a
            file asks for it.
          </p>
        )}
        {link.hasPaintedCells && (
          <p class="file-caution">
            A link cannot hold painted cells. Save them as Cells, or save a replay.
          </p>
        )}
        {link.address.length > safeLength && (
          <p class="file-caution">
            The link has {link.address.length.toLocaleString("en-US")} characters, which some mail
            programs cut short. The saved scenario is safer.
          </p>
        )}
      </div>
    </Dialog>
  );
}
