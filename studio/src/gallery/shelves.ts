// The gallery's order. A scenario that is not named here goes on the last shelf.
import type { GalleryEntry } from "../engine/protocol";

interface Shelf {
  title: string;
  blurb: string;
  names: string[];
}

export const firstToTry = "fish-school";

const heavy = ["million-fish", "million-battle"];

const shelves: Shelf[] = [
  {
    title: "Schools of fish",
    blurb: "Keep your distance, swim the same way, close up. Then add predators.",
    names: ["applet", "bait-ball", "reef", "school-3d", "dense-school", "loose-school", "panic"],
  },
  {
    title: "Flocks and classic models",
    blurb: "The standard models of collective motion, and what small differences do to a group.",
    names: ["starlings", "couzin", "leaders", "sorting", "vicsek", "boids"],
  },
  {
    title: "Fish that move like fish",
    blurb: "Three published models, which turn, change their speed, or kick and glide.",
    names: ["turning-walker", "variable-speed", "burst-and-coast"],
  },
  {
    title: "Rules of your own",
    blurb:
      "Each is a short script. Open the editor, change a line, and apply it as the world runs.",
    names: ["startle", "ecosystem", "evolution", "light", "ants", "epidemic", "fatigue"],
  },
  {
    title: "Battles and morale",
    blurb: "Soldiers are bold among friends, and lose their nerve when outnumbered.",
    names: [
      "rout",
      "front",
      "attrition",
      "flank",
      "relief",
      "ridge",
      "city",
      "dis-battle",
      "bugs-1991",
    ],
  },
  {
    title: "Fire, cover and bodies",
    blurb: "Rifles, trenches and losses, and people who take up room.",
    names: ["defense", "lanchester", "breakpoint", "leader-falls", "bottleneck"],
  },
  {
    title: "Life for two",
    blurb:
      "Conway's game with two colors, which was tried for battles first. Paint your own cells.",
    names: ["life", "life-block", "life-fence", "life-gaussian"],
  },
  {
    title: "A million agents",
    blurb: "The same rules at scale. These take a fast computer, and a moment to start.",
    names: heavy,
  },
];

export const isHeavy = ({ name }: GalleryEntry) => heavy.includes(name);

export function shelved(gallery: GalleryEntry[]) {
  const known = [firstToTry, ...shelves.flatMap(({ names }) => names)];
  const others = gallery.map(({ name }) => name).filter((name) => !known.includes(name));
  return [...shelves, { title: "More", blurb: "", names: others }]
    .map(({ names, ...shelf }) => ({
      ...shelf,
      entries: names.flatMap((name) => gallery.filter((entry) => entry.name === name)),
    }))
    .filter(({ entries }) => entries.length > 0);
}
