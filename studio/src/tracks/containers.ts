// Unpacks HDF5 and .npz, for which the engine in a browser has no library, into what it does read.
import { unzipSync } from "fflate";
import * as hdf5 from "jsfive";

export interface TrackFile {
  /** With the folders that it was dropped in. */
  name: string;
  bytes: Uint8Array<ArrayBuffer>;
}

/** All that one message may hold. */
const maxBytes = 100_000_000;

const startsWith = ({ bytes }: TrackFile, signature: string) =>
  String.fromCharCode(...bytes.subarray(0, signature.length)) === signature;

const isHdf5 = (file: TrackFile) => startsWith(file, "\x89HDF");
const isZip = (file: TrackFile) => startsWith(file, "PK\x03\x04");

function requireRoom(bytes: number, name: string): void {
  if (bytes > maxBytes)
    throw new Error(
      `${name} unpacks to over ${maxBytes / 1e6} MB, which is too much for the studio. \`throng measure\` takes tracks of any length.`,
    );
}

function npy(name: string, shape: number[], values: ArrayLike<number>): TrackFile {
  const headerBytes = 128;
  const sides = shape.map((side) => `${side},`).join(" ");
  const header = `{'descr': '<f8', 'fortran_order': False, 'shape': (${sides}), }`;
  const start = `\x93NUMPY\x01\x00\x76\x00${header}`.padEnd(headerBytes - 1) + "\n";
  const bytes = new Uint8Array(headerBytes + 8 * values.length);
  bytes.set(Array.from(start, (letter) => letter.charCodeAt(0)));
  new Float64Array(bytes.buffer, headerBytes).set(values);
  return { name, bytes };
}

/** The layout of SLEAP's CSV export, in which the engine then chooses the node. */
function sleapTable(name: string, file: hdf5.File, tracks: hdf5.Dataset): TrackFile {
  const texts = (key: string) =>
    (file.keys.includes(key) ? file.get(key).value : []).map((text) =>
      String(text).replaceAll("\0", ""),
    );
  const quoted = (text: string) => `"${text.replaceAll('"', '""')}"`;
  const [nodes, labels] = [texts("node_names"), texts("track_names")];
  const told = String(tracks.attrs.dims ?? "").match(/[a-z]+/g);
  const usual = ["track", "xy", "node", "frame"];
  const axes = told ?? (Number(file.attrs.transpose ?? 1) ? usual : usual.reverse());
  const size = (axis: string) => tracks.shape[axes.indexOf(axis)] ?? 0;
  const stride = (axis: string) =>
    tracks.shape.slice(axes.indexOf(axis) + 1).reduce((product, side) => product * side, 1);
  if (size("xy") !== 2 || size("node") !== nodes.length)
    throw new Error("its axes are not SLEAP's");
  const values = tracks.value;
  // These have the same axes, but for xy.
  const scores = file.keys.includes("point_scores") ? file.get("point_scores").value : [];
  const halved = (axis: string) => stride(axis) / (axes.indexOf(axis) < axes.indexOf("xy") ? 2 : 1);
  const headings = nodes.flatMap((node) =>
    ["x", "y", "score"].map((of) => quoted(`${node}.${of}`)),
  );
  const lines = [["track", "frame_idx", "instance.score", ...headings].join()];
  for (let frame = 0; frame < size("frame"); frame++)
    for (let track = 0; track < size("track"); track++) {
      const cells = nodes.flatMap((_, node) => {
        const at = (step: typeof stride) =>
          frame * step("frame") + track * step("track") + node * step("node");
        return [values[at(stride)], values[at(stride) + stride("xy")], scores[at(halved)]];
      });
      lines.push([quoted(labels[track] ?? String(track)), frame, "", ...cells].join());
    }
  return { name: `${name}.csv`, bytes: new TextEncoder().encode(lines.join("\n")) };
}

/** As the arrays of a .npz, or as a table. */
function fromHdf5({ name, bytes }: TrackFile): TrackFile[] {
  const file = new hdf5.File(bytes.buffer, name);
  const key = ["trajectories", "tracks"].find((wanted) => file.keys.includes(wanted));
  if (!key)
    throw new Error(
      "the studio takes the HDF5 of idtracker.ai, and SLEAP's analysis file. Of DeepLabCut, drop the CSV file",
    );
  const dataset = file.get(key);
  requireRoom(
    dataset.shape.reduce((product, side) => product * side, 8),
    "it",
  );
  if (key === "tracks") return [sleapTable(name, file, dataset)];
  const numbers = ["frames_per_second", "length_unit"].flatMap((attribute) => {
    const value = Number(file.attrs[attribute]);
    return value > 0 ? [npy(`${name}.npz/${attribute}.npy`, [], [value])] : [];
  });
  return [npy(`${name}.npz/${key}.npy`, dataset.shape, dataset.value as number[]), ...numbers];
}

function fromZip({ name, bytes }: TrackFile): TrackFile[] {
  let total = 0;
  const members = unzipSync(bytes, {
    filter: (member) => {
      requireRoom((total += member.originalSize), "it");
      return member.name.endsWith(".npy");
    },
  });
  if (Object.keys(members).length === 0)
    throw new Error("it holds no NumPy arrays. If it is a workbook, save it as CSV");
  return Object.entries(members).map(([member, content]) => ({
    name: `${name.replace(/\.npz$/i, "")}.npz/${member}`,
    bytes: content,
  }));
}

/** An archive's arrays get names such as "fish0.npz/X.npy". Throws a message for the user. */
export function unpacked(files: TrackFile[]): TrackFile[] {
  // Beside others, HDF5 counts only as the best file of a session of idtracker.ai.
  const session = files.find(({ name }) => /(^|\/)trajectories\.h5$/.test(name));
  const wanted = files.length > 1 ? files.filter((file) => !isHdf5(file)) : files;
  const plain = (session ? [session] : wanted).flatMap((file) => {
    try {
      if (isHdf5(file)) return fromHdf5(file);
      return isZip(file) ? fromZip(file) : [file];
    } catch (error) {
      const reason = error instanceof Error ? error.message : String(error);
      throw new Error(`${file.name} cannot be read: ${reason}.`);
    }
  });
  requireRoom(
    plain.reduce((sum, { bytes }) => sum + bytes.length, 0),
    "This",
  );
  return plain;
}
