import type { Explanation, Figure } from "../../engine/protocol";
import type { View } from "../camera";
import { distanceMap, outlines } from "../figures";
import { rowOf, type Herd } from "../scene";
import type { Size } from "../sizes";
import type { Styled } from "../styling";
import { agentVertex, dotFragment, shapeFragment } from "./agent-shaders";
import {
  Attribute,
  Program,
  scaleUniforms,
  seamsOf,
  setFilters,
  Texture,
  unbindAttributes,
  type Gl,
  type Uniforms,
} from "./program";

/** Larger herds are points, which cost one vertex each but have a largest size. */
const maxQuads = 4000;
const mapSide = 96;

const manners: Record<Figure, Uniforms> = {
  fish: { u_wag: 0.09, u_flap: 0, u_rim: 0.04, u_thickness: 0.4 },
  bird: { u_wag: 0, u_flap: 0.3, u_rim: 0.03, u_thickness: 0.6 },
  marker: { u_wag: 0, u_flap: 0, u_rim: 0.07, u_thickness: 0.7 },
};

/** One species in one picture. */
export interface Shoal {
  herd: Herd;
  index: number;
  size: Size;
}

type Columns = Record<"positions" | "headings" | "boldness" | "tint" | "ids" | "picked", Attribute>;

/** Within a selected agent's senses, those that it did not pick are faded. */
function focusOn(herd: Herd, why: Explanation | null) {
  const sensing = why?.pulls.filter(({ neighbors }) => neighbors.length > 0) ?? [];
  // Where the list is cut short, those that it leaves out would be faded wrongly.
  if (!why || sensing.some((pull) => pull.neighborCount > pull.neighbors.length)) return null;
  const picked = new Uint8Array(herd.ids.length);
  for (const { species, id } of [why.agent, ...sensing.flatMap(({ neighbors }) => neighbors)]) {
    const row = species === herd.name ? rowOf(herd.ids, id) : -1;
    if (row >= 0) picked[row] = 255;
  }
  // A weapon's range would fade the whole battle.
  const near = sensing.filter(({ rule }) => rule !== "fire");
  const reach = Math.max(0, ...near.flatMap(({ zones }) => zones.map(({ radius }) => radius)));
  return { picked, sphere: [...why.position, reach] };
}

export class AgentPainter {
  private readonly programs: Record<"quad" | "point" | "dot" | "shadow", Program>;
  private readonly maps: Partial<Record<Figure, Texture<Figure>>> = {};
  private readonly columns: Columns[] = [];
  private readonly maxPoint: number;

  constructor(private readonly gl: Gl) {
    this.programs = {
      quad: new Program(gl, agentVertex, shapeFragment),
      point: new Program(gl, agentVertex, shapeFragment, ["POINT"]),
      dot: new Program(gl, agentVertex, dotFragment, ["DOT"]),
      shadow: new Program(gl, agentVertex, dotFragment, ["DOT", "SHADOW"]),
    };
    const pointSizes = gl.getParameter(gl.ALIASED_POINT_SIZE_RANGE) as Float32Array | null;
    this.maxPoint = pointSizes?.[1] ?? 64;
  }

  draw(shoal: Shoal, { scene, palette, tint }: Styled, view: View, shared: Uniforms): void {
    const { gl } = this;
    const { herd, size } = shoal;
    const coats = palette.coats[shoal.index];
    if (!coats) return;
    const count = herd.ids.length;
    const kind = size.isDot ? "dot" : count > maxQuads ? "point" : "quad";
    const needsRim = coats.bold.needsRim ?? false;
    const paint = size.isDot || (size.length < 9 && !needsRim) ? "thin" : "body";
    const focus = focusOn(herd, scene.explanation);
    const program = this.programs[kind];
    program.use(shared, manners[herd.figure], scaleUniforms(tint), {
      u_bodies: [...coats.timid[paint], ...coats.bold[paint]],
      u_rims: [...coats.timid.rim, ...coats.bold.rim],
      u_ground: palette.ground,
      u_tinted: herd.tint !== null && tint !== null,
      u_focus: focus?.sphere ?? [0, 0, 0, 0],
      u_length: size.length,
      u_body: size.body,
      u_leastRim: needsRim ? 0.7 : 0,
      u_opacity: size.opacity,
      u_beat: (0.5 * scene.step) % (2 * Math.PI),
      u_maxPoint: this.maxPoint,
      u_outlines: size.isDot ? null : this.mapOf(herd.figure),
    });
    this.bind(shoal, view, kind, focus?.picked ?? null);
    if (kind === "quad") {
      program.repeat(seamsOf(view).slice(0, view.world.dimensions === 2 ? 4 : 1), () => {
        gl.drawArraysInstanced(gl.TRIANGLE_STRIP, 0, 4, count);
      });
    } else {
      gl.drawArrays(gl.POINTS, 0, count);
    }
    unbindAttributes(gl);
  }

  /** Shadows on the floor tell the eye how far back each agent is. */
  drawShadows(shoal: Shoal, { palette }: Styled, view: View, shared: Uniforms): void {
    const { size, herd } = shoal;
    this.programs.shadow.use(shared, {
      u_length: size.isDot ? size.length : 0.65 * size.length,
      u_opacity: 0.5 * size.opacity,
      u_shadow: palette.shadow,
    });
    this.bind(shoal, view, "dot", null);
    this.gl.drawArrays(this.gl.POINTS, 0, herd.ids.length);
    unbindAttributes(this.gl);
  }

  private bind(
    { herd, index }: Shoal,
    view: View,
    kind: "quad" | "point" | "dot",
    picked: Uint8Array | null,
  ): void {
    const { gl } = this;
    const columns = (this.columns[index] ??= {
      positions: new Attribute(gl, 0),
      headings: new Attribute(gl, 1),
      boldness: new Attribute(gl, 2),
      tint: new Attribute(gl, 3),
      ids: new Attribute(gl, 4),
      picked: new Attribute(gl, 5),
    });
    const per = kind === "quad" ? "instance" : "vertex";
    columns.positions.bind(herd.positions, view.world.dimensions, per);
    columns.headings.bind(kind === "dot" ? null : herd.headings, view.world.dimensions, per);
    columns.boldness.bind(herd.boldness, 1, per);
    columns.tint.bind(herd.tint, 1, per);
    columns.picked.bind(picked, 1, per);
    columns.ids.bind(kind === "dot" ? null : herd.ids, 1, per);
  }

  private mapOf(figure: Figure): WebGLTexture {
    const { gl } = this;
    this.maps[figure] ??= new Texture(gl, () => {
      const timid = distanceMap(outlines[figure].timid, mapSide);
      const bold = distanceMap(outlines[figure].bold, mapSide);
      const both = new Float32Array(2 * bold.length).map(
        (_, at) => (at % 2 ? bold : timid)[at >> 1] ?? 0,
      );
      gl.texImage2D(gl.TEXTURE_2D, 0, gl.RG16F, mapSide, mapSide, 0, gl.RG, gl.FLOAT, both);
      setFilters(gl, gl.LINEAR);
    });
    return this.maps[figure].of(figure);
  }
}
