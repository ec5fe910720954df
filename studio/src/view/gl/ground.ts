import type { View } from "../camera";
import { mix, rgb, unseenShade } from "../colors";
import { contourInterval, tickStep } from "../scales";
import type { Grid } from "../scene";
import type { Styled } from "../styling";
import {
  Program,
  scaleGlsl,
  scaleUniforms,
  setFilters,
  sheetVertex,
  Texture,
  type Gl,
  type Uniforms,
} from "./program";

/** Stands for NaN, which shaders need not keep. */
const noData = 1e30;

const fragment = `
${scaleGlsl}
in vec2 v_pixels;
uniform sampler2D u_cells;
uniform vec2 u_low, u_high;
uniform bool u_periodic, u_patch;
uniform float u_interval, u_steep, u_fill, u_lines;
uniform vec3 u_line, u_light, u_shade;

vec4 weightsAt(float t) {
  vec4 powers = vec4(1.0, t, t * t, t * t * t);
#if defined(HEIGHTS) || defined(SIGHT)
  // A B-spline, which smooths away the terraces of heights in whole meters, and the steps of an edge.
  return mat4(1, 4, 1, 0, -3, 0, 3, 0, 3, -6, 3, 0, -1, 3, -3, 1) * powers / 6.0;
#else
  // Catmull-Rom, which passes through the values.
  return mat4(0, 2, 0, 0, -1, 0, 1, 0, 2, -5, 4, -1, -1, 3, -3, 1) * powers / 2.0;
#endif
}

float cellAt(ivec2 cell, ivec2 size) {
  return texelFetch(u_cells, u_periodic ? (cell + 2 * size) % size : clamp(cell, ivec2(0), size - 1), 0).r;
}

void main() {
  vec2 point = u_target.xy + v_pixels / u_scale;
  if (u_wraps) point = mod(point, u_size.xy);
  vec2 share = (point - u_low) / (u_high - u_low);
  ivec2 size = textureSize(u_cells, 0);
  vec2 place = vec2(share.x, 1.0 - share.y) * vec2(size) - 0.5;
  float nearest = cellAt(ivec2(floor(place + 0.5)), size);
  bool known = nearest < 1e29;
  if (!known) nearest = u_range.x;

  vec4 across = weightsAt(fract(place.x)), down = weightsAt(fract(place.y));
  float value = nearest;
  for (int row = 0; row < 4; ++row) {
    for (int column = 0; column < 4; ++column) {
      float cell = cellAt(ivec2(floor(place)) + ivec2(column, row) - 1, size);
      if (cell < 1e29 && !u_patch) value += across[column] * down[row] * (cell - nearest);
    }
  }

  vec2 slope = vec2(dFdx(value), dFdy(value)) * u_ratio;
  float level = value / u_interval - 0.01;
  float line = floor(level + 0.5);
  float away = abs(level - line) * u_interval / max(length(slope), 1e-30);
#ifdef SIGHT
  float toEdge = abs(value - 0.5) / max(length(slope), 1e-30);
  o_color = vec4(u_shade, 1.0) * max(value < 0.5 ? u_fill : 0.0, 0.7 * cover(toEdge - 0.5));
  return;
#endif
  vec3 color = colorAt(value);
#ifdef HEIGHTS
  float facing = (slope.x - slope.y) * u_scale;
  float light = facing / length(vec2(u_steep, facing));
  color = light > 0.0 ? mix(color, u_light, 0.5 * light) : mix(color, u_shade, -0.3 * light);
  // Near the lowest or the highest ground, a line would wander over a plain.
  bool lined = min(line * u_interval - u_range.x, u_range.y - line * u_interval) > u_interval / 4.0;
  float width = mod(line, 5.0) == 0.0 ? 1.4 : 0.8;
#else
  // A line at zero would trace the rounding noise where a field dies away.
  bool lined = line != 0.0;
  float width = 0.8;
#endif
  float ink = lined ? u_lines * cover(away - width / 2.0) : 0.0;
  o_color = known ? mix(vec4(color, 1.0) * u_fill, vec4(u_line, 1.0), ink) : vec4(0.0);
}`;

/** Slopes count against the map's own, so that downs and alps both show. Meters a cell. */
function typicalSlope({ width, cells }: Grid<Float32Array>): number {
  let squares = 0;
  for (let at = width; at < cells.length; ++at) {
    const own = cells[at] ?? 0;
    const slope = 2 * own - (cells[at - 1] ?? 0) - (cells[at - width] ?? 0);
    if (at % width > 0 && Number.isFinite(slope)) squares += slope * slope;
  }
  return Math.sqrt(squares / cells.length);
}

/** A flat world's field layer and terrain. */
export class GroundPainter {
  private readonly fieldProgram: Program;
  private readonly heightProgram: Program;
  private readonly sightProgram: Program;
  private readonly field: Texture<Grid<Float32Array>>;
  private readonly heights: Texture<Grid<Float32Array>>;
  private slope = 0;

  constructor(private readonly gl: Gl) {
    this.fieldProgram = new Program(gl, sheetVertex, fragment);
    this.heightProgram = new Program(gl, sheetVertex, fragment, ["HEIGHTS"]);
    this.sightProgram = new Program(gl, sheetVertex, fragment, ["SIGHT"]);
    const fill = ({ width, height, cells }: Grid<Float32Array>) => {
      const known = cells.map((value) => (Number.isFinite(value) ? value : noData));
      gl.texImage2D(gl.TEXTURE_2D, 0, gl.R32F, width, height, 0, gl.RED, gl.FLOAT, known);
      setFilters(gl, gl.NEAREST);
    };
    this.field = new Texture(gl, fill);
    this.heights = new Texture(gl, (grid) => {
      fill(grid);
      this.slope = typicalSlope(grid);
    });
  }

  draw({ scene, palette, field, heights }: Styled, view: View, shared: Uniforms): void {
    const { gl } = this;
    const { size, wraps } = view.world;
    const { dark } = palette;
    if (scene.field && field) {
      const { low, high } = scene.field;
      this.fieldProgram.use(shared, scaleUniforms(field), {
        u_cells: this.field.of(scene.field),
        u_low: low.slice(0, 2),
        u_high: high.slice(0, 2),
        u_periodic: wraps && Math.abs((high[0] - low[0]) / size[0] - 1) < 1e-6,
        // A patch's cells are the model's own, and no samples of something smooth.
        u_patch: scene.field.isPatch,
        u_interval: tickStep(field, 14),
        u_fill: 1,
        // Two kinds of lines could not be told apart.
        u_lines: heights || scene.field.isPatch ? 0 : 0.16,
        u_line: rgb(dark ? 0xffffff : 0x14232e),
      });
      gl.drawArrays(gl.TRIANGLE_STRIP, 0, 4);
    }
    if (scene.land.heights && heights) {
      const cells = this.heights.of(scene.land.heights);
      this.heightProgram.use(shared, scaleUniforms(heights), {
        u_cells: cells,
        u_low: [0, 0],
        u_high: size.slice(0, 2),
        u_periodic: wraps,
        u_interval: contourInterval(heights),
        u_steep: (2.5 * this.slope * scene.land.heights.width) / size[0] + 1e-12,
        u_fill: field ? 0 : 1,
        u_lines: dark ? 0.35 : 0.45,
        u_line: rgb(dark ? 0xc9b48e : 0x7a6242),
        u_light: dark ? mix(palette.ground, rgb(0xfff2d0), 0.35) : rgb(0xffffff),
        u_shade: rgb(dark ? 0x000000 : 0x4c4a52),
      });
      gl.drawArrays(gl.TRIANGLE_STRIP, 0, 4);
    }
    if (scene.field?.isSight) {
      const { color, opacity } = unseenShade(palette);
      this.sightProgram.use(shared, {
        u_cells: this.field.of(scene.field),
        u_low: [0, 0],
        u_high: size.slice(0, 2),
        u_periodic: wraps,
        u_shade: color,
        u_fill: opacity,
      });
      gl.drawArrays(gl.TRIANGLE_STRIP, 0, 4);
    }
  }
}
