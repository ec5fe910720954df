import type { View } from "../camera";
import { coverColor, lineColor, mix } from "../colors";
import type { Battle, Grid } from "../scene";
import type { Styled } from "../styling";
import { clamp } from "../vector";
import {
  Attribute,
  cornerGlsl,
  Program,
  seamsOf,
  setFilters,
  sheetVertex,
  Texture,
  unbindAttributes,
  type Gl,
  type Uniforms,
} from "./program";

const coverFragment = `
in vec2 v_pixels;
uniform sampler2D u_shares;
uniform vec3 u_color;

// Less than 2% counts as none.
float shareAt(vec2 pixels) {
  vec2 place = (u_target.xy + pixels / u_scale) / u_size.xy;
  if (u_wraps) place = fract(place);
  float share = textureLod(u_shares, vec2(place.x, 1.0 - place.y), 0.0).r;
  return share < 0.02 ? 0.0 : share;
}

void main() {
  float share = shareAt(v_pixels);
  float stripe = cover(0.707 * abs(mod(v_pixels.x - v_pixels.y, 6.0) - 3.0) - 0.5);
  float opacity = share > 0.0 ? 0.16 * share + stripe * (0.15 + 0.45 * share) : 0.0;
  for (int corner = 0; corner < 4; ++corner) {
    vec2 beside = v_pixels + 0.6 * (vec2(corner & 1, corner >> 1) * 2.0 - 1.0);
    if ((shareAt(beside) > 0.0) != (share > 0.0)) opacity = 1.0;
  }
  o_color = vec4(u_color, 1.0) * opacity;
}`;

/** A quad along each shot, with room for a ring at its target. */
const shotVertex = `
layout(location = 0) in vec3 a_from;
layout(location = 1) in vec3 a_to;
uniform float u_width, u_ring;
// Pixels along the shot from its end, and across it.
out vec2 v_place;
flat out float v_length, v_ring;

void main() {
  vec3 from = offsetOf(a_from), way = a_to - a_from;
  // The part within the window of a wrapped solid world. The overlay trims a flat one.
  vec2 part = vec2(0.0, 1.0);
  if (u_wraps && u_solid) {
    vec3 safe = mix(way, vec3(1e-20), equal(way, vec3(0.0)));
    vec3 a = (-0.5 * u_size - from) / safe, b = (0.5 * u_size - from) / safe;
    vec3 enters = min(a, b), leaves = max(a, b);
    part.x = max(max(enters.x, enters.y), max(enters.z, 0.0));
    part.y = min(min(leaves.x, leaves.y), min(leaves.z, 1.0));
  }
  vec4 start = see(from + part.x * way), end = see(from + part.y * way);
  v_length = distance(start.xy, end.xy);
  v_ring = part.y == 1.0 ? u_ring : 0.0;
  vec2 along = v_length > 0.01 ? (end.xy - start.xy) / v_length : vec2(1.0, 0.0);
  vec2 corner = ${cornerGlsl};
  v_place = corner * (v_ring + u_width + 1.0) - vec2(corner.x < 0.0 ? v_length : 0.0, 0.0);
  vec2 pixels = end.xy + mat2(along, -along.y, along.x) * v_place;
  gl_Position = part.x > part.y ? nowhere : clipOf(pixels, corner.x < 0.0 ? start.z : end.z);
}`;

const shotFragment = `
in vec2 v_place;
flat in float v_length, v_ring;
uniform float u_width;
uniform vec4 u_color;
void main() {
  float away = length(v_place - vec2(clamp(v_place.x, -v_length, 0.0), 0.0));
  if (v_ring > 0.0) away = min(away, abs(length(v_place) - v_ring));
  o_color = vec4(u_color.rgb, 1.0) * u_color.a * cover(away - 0.5 * u_width);
}`;

const crossVertex = `
layout(location = 0) in vec3 a_place;
uniform float u_arm;
void main() {
  vec4 seen = see(offsetOf(a_place));
  gl_Position = clipOf(seen.xy, seen.z);
  gl_PointSize = 3.0 * u_arm * u_ratio;
}`;

const crossFragment = `
uniform float u_arm;
uniform vec3 u_color;
void main() {
  vec2 place = abs(gl_PointCoord - 0.5) * 3.0 * u_arm;
  float away = distance(place, vec2(min(0.5 * (place.x + place.y), u_arm)));
  o_color = vec4(u_color, 1.0) * 0.8 * cover(away - 0.21 * u_arm);
}`;

const numbersPerShot = 6;

/** Cover, the fallen and the last step's shots, as src/throng/draw/scene/battle_marks.h has them. */
export class BattlePainter {
  private readonly programs: Record<"cover" | "shot" | "cross", Program>;
  private readonly shares: Texture<Grid<Uint8Array>>;
  private readonly places: Attribute;
  private readonly ends: Attribute;

  constructor(private readonly gl: Gl) {
    this.programs = {
      cover: new Program(gl, sheetVertex, coverFragment),
      shot: new Program(gl, shotVertex, shotFragment),
      cross: new Program(gl, crossVertex, crossFragment),
    };
    this.shares = new Texture(gl, ({ width, height, cells }) => {
      gl.texImage2D(gl.TEXTURE_2D, 0, gl.R8, width, height, 0, gl.RED, gl.UNSIGNED_BYTE, cells);
      setFilters(gl, gl.NEAREST);
    });
    this.places = new Attribute(gl, 0);
    this.ends = new Attribute(gl, 1);
  }

  drawCover({ scene: { battle }, palette }: Styled, shared: Uniforms): void {
    if (!battle?.cover) return;
    this.programs.cover.use(shared, {
      u_shares: this.shares.of(battle.cover),
      u_color: coverColor(palette),
    });
    this.gl.drawArrays(this.gl.TRIANGLE_STRIP, 0, 4);
  }

  drawFallenAndShots(styled: Styled, view: View, shared: Uniforms): void {
    const { battle } = styled.scene;
    if (!battle) return;
    this.drawFallen(battle, styled, view, shared);
    this.drawShots("misses", battle, styled, view, shared);
    this.drawShots("hits", battle, styled, view, shared);
    unbindAttributes(this.gl);
  }

  private drawFallen(battle: Battle, { scene, palette }: Styled, view: View, shared: Uniforms) {
    const { dimensions } = view.world;
    // With the dead, so that sizes hold still through a battle.
    const agents = scene.herds.reduce((sum, { alive, dead }) => sum + alive + dead, 1);
    battle.species.forEach(({ fallen }, index) => {
      if (fallen.length === 0) return;
      this.programs.cross.use(shared, {
        u_arm: clamp((70 * Math.sqrt(view.camera.zoom)) / Math.sqrt(agents), 1.6, 3.6),
        u_color: mix(lineColor(palette, index), palette.wall, 0.35),
      });
      this.places.bind(fallen, dimensions, "vertex");
      this.gl.drawArrays(this.gl.POINTS, 0, fallen.length / dimensions);
    });
  }

  private drawShots(
    kind: "hits" | "misses",
    battle: Battle,
    { palette }: Styled,
    view: View,
    shared: Uniforms,
  ): void {
    const { gl } = this;
    const all = battle.species.reduce((sum, one) => sum + one[kind].length / numbersPerShot, 1);
    // Many are thinner and paler, so that the agents still show.
    const weight = clamp(6 / Math.sqrt(all), 0.4, 1);
    battle.species.forEach(({ [kind]: shots }, index) => {
      if (shots.length === 0) return;
      this.programs.shot.use(shared, {
        u_color: [...lineColor(palette, index), kind === "hits" ? 1 : 0.7 * weight],
        u_width: kind === "hits" ? 2.2 * weight : 0.9,
        u_ring: kind === "hits" ? 7 * weight : 0,
      });
      const count = shots.length / numbersPerShot;
      this.places.bind(shots.subarray(0, 3 * count), 3, "instance");
      this.ends.bind(shots.subarray(3 * count), 3, "instance");
      this.programs.shot.repeat(seamsOf(view), () => {
        gl.drawArraysInstanced(gl.TRIANGLE_STRIP, 0, 4, count);
      });
    });
  }
}
