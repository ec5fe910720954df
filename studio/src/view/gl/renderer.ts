import type { View } from "../camera";
import { lineColor } from "../colors";
import { sizesOf } from "../sizes";
import type { Styled } from "../styling";
import type { Trails } from "../trails";
import { clamp } from "../vector";
import { AgentPainter, type Shoal } from "./agents";
import { BattlePainter } from "./battle";
import { CellPainter } from "./cells";
import { GroundPainter } from "./ground";
import { ObstaclePainter } from "./obstacles";
import { viewUniforms, type Gl, type Stagebox, type Uniforms } from "./program";
import { SpherePainter } from "./spheres";
import { TankPainter } from "./tank";
import { WakePainter } from "./wakes";

/** Draws the world's contents, out past its edges: the overlay trims them. Dies with its context. */
export class Renderer {
  private readonly ground: GroundPainter;
  private readonly cells: CellPainter;
  private readonly tank: TankPainter;
  private readonly obstacles: ObstaclePainter;
  private readonly spheres: SpherePainter;
  private readonly wakes: WakePainter;
  private readonly battle: BattlePainter;
  private readonly agents: AgentPainter;

  constructor(private readonly gl: Gl) {
    this.ground = new GroundPainter(gl);
    this.cells = new CellPainter(gl);
    this.tank = new TankPainter(gl);
    this.obstacles = new ObstaclePainter(gl);
    this.spheres = new SpherePainter(gl);
    this.wakes = new WakePainter(gl);
    this.battle = new BattlePainter(gl);
    this.agents = new AgentPainter(gl);
    gl.pixelStorei(gl.UNPACK_ALIGNMENT, 1);
    gl.enable(gl.BLEND);
    gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
  }

  draw(styled: Styled, trails: Trails | null, view: View, stage: Stagebox): void {
    const { gl } = this;
    const { scene, palette } = styled;
    const shared = viewUniforms(view, stage);
    const sizes = sizesOf(scene.herds, view);
    // The large go on top.
    const shoals = scene.herds
      .flatMap((herd, index) => {
        const size = sizes[index];
        return size && herd.ids.length > 0 ? [{ herd, index, size }] : [];
      })
      .sort((a, b) => a.herd.bodyLength - b.herd.bodyLength);

    gl.viewport(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight);
    gl.disable(gl.DEPTH_TEST);
    gl.depthMask(true);
    gl.clearColor(...palette.ground, 1);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT | gl.STENCIL_BUFFER_BIT);

    if (view.world.dimensions === 2) {
      this.ground.draw(styled, view, shared);
      this.battle.drawCover(styled, shared);
      this.cells.draw(styled, shared);
      if (trails) this.drawTrails(shoals, trails, styled, view, shared);
      this.obstacles.draw(scene, palette, view, shared);
    } else {
      this.tank.draw(palette, view, shared);
      if (!view.world.round && view.camera.pitch > 0) {
        this.spheres.draw("shadows", scene.obstacles.discs, palette, view, shared);
        for (const shoal of shoals) this.agents.drawShadows(shoal, styled, view, shared);
      }
      gl.enable(gl.DEPTH_TEST);
      this.spheres.draw("bodies", scene.obstacles.discs, palette, view, shared);
      gl.depthMask(false);
      if (trails) this.drawTrails(shoals, trails, styled, view, shared);
    }
    this.battle.drawFallenAndShots(styled, view, shared);
    for (const shoal of shoals) {
      gl.depthMask(!shoal.size.isDot);
      this.agents.draw(shoal, styled, view, shared);
    }
  }

  private drawTrails(
    shoals: Shoal[],
    trails: Trails,
    { palette }: Styled,
    view: View,
    shared: Uniforms,
  ): void {
    for (const { herd, index, size } of shoals) {
      if (size.isDot) continue;
      const wake = {
        points: trails.of(herd),
        color: herd.tint ? palette.wall : lineColor(palette, index),
        // Many trails would hide the agents.
        opacity: clamp(4 / Math.sqrt(herd.ids.length), 0.13, 0.45),
        width: clamp(0.09 * size.length, 1, 4),
      };
      this.wakes.draw(wake, view, shared);
    }
  }
}
