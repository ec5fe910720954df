// A folder that is dropped holds tracks: a file for each animal, or a tracker's session.
import { openFiles } from "./openFiles";

/** Not the videos and pictures that lie beside them. */
const trackEndings = /\.(csv|tsv|txt|npz|h5|json)$/i;
const deepestFolder = 3;

async function filesIn(folder: FileSystemDirectoryEntry, depth = 1): Promise<File[]> {
  const reader = folder.createReader();
  const files: File[] = [];
  // A reader gives a hundred entries at a time, and then none.
  for (;;) {
    const entries = await new Promise<FileSystemEntry[]>(reader.readEntries.bind(reader));
    if (entries.length === 0) return files;
    for (const entry of entries) {
      // Of folders within, only idtracker.ai's hold tracks.
      if (entry.isDirectory && depth < deepestFolder && entry.name.startsWith("trajectories"))
        files.push(...(await filesIn(entry as FileSystemDirectoryEntry, depth + 1)));
      if (!entry.isFile || !trackEndings.test(entry.name)) continue;
      const file = await new Promise<File>((found, failed) =>
        (entry as FileSystemFileEntry).file(found, failed),
      );
      if (file.size > 0) files.push(new File([file], entry.fullPath.slice(1)));
    }
  }
}

export async function openDropped({ files, items }: DataTransfer): Promise<void> {
  const entry = items.length === 1 ? items[0]?.webkitGetAsEntry() : null;
  if (!entry?.isDirectory) return openFiles([...files]);
  const found = await filesIn(entry as FileSystemDirectoryEntry);
  if (found.length === 0) throw new Error(`The folder ${entry.name} holds no tracks.`);
  return openFiles(found, true);
}
