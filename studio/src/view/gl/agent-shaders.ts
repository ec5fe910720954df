import { mapReach } from "../figures";
import { cornerGlsl, scaleGlsl } from "./program";

const reach = `const float reach = ${String(mapReach)};`;

/** An instanced quad, or with POINT a point. DOT and SHADOW are points without a shape. */
export const agentVertex = `
${scaleGlsl}
${reach}
layout(location = 0) in vec3 a_position;
layout(location = 1) in vec3 a_heading;
layout(location = 2) in float a_boldness;
layout(location = 3) in float a_tint;
layout(location = 4) in float a_id;
layout(location = 5) in float a_picked;
// The place and the reach of the agent that is explained.
uniform vec4 u_focus;
uniform vec3 u_bodies[2], u_rims[2], u_ground;
uniform float u_length, u_beat, u_maxPoint, u_thickness;
uniform bool u_tinted;
flat out vec3 v_body;
flat out float v_length;
#ifndef DOT
flat out vec3 v_rim;
// The way it faces on the screen, how much of its length shows, and the stroke of tail or wings.
flat out vec4 v_pose;
flat out float v_bold;
out vec2 v_pixels;
#endif

void main() {
  vec3 offset = offsetOf(a_position);
#ifdef SHADOW
  offset.y = u_center.y - 0.5 * u_size.y;
#endif
  vec4 seen = see(offset);
  float haze = 0.55 * hazeOf(seen.z);
  vec3 way = a_position - u_focus.xyz;
  if (u_wraps) way -= u_size * floor(way / max(u_size, 1e-30) + 0.5);
  if (length(way) < u_focus.w) haze = 0.62 * (1.0 - a_picked);
  v_length = u_length * seen.w / u_scale;
  v_body = u_tinted ? colorAt(a_tint) : mix(u_bodies[0], u_bodies[1], a_boldness);
  v_body = mix(v_body, u_ground, haze);
  gl_Position = clipOf(seen.xy, seen.z);
#ifdef DOT
  gl_PointSize = v_length * u_ratio + 1.0;
#else
  v_bold = step(0.5, a_boldness);
  v_rim = mix(u_rims[u_tinted ? 1 : int(v_bold)], u_ground, haze);
  vec2 ahead = (a_heading * u_axes).xy;
  float shown = length(ahead);
  v_pose.xy = shown > 0.01 ? ahead / shown : vec2(1.0, 0.0);
  v_pose.z = u_solid ? clamp(shown, u_thickness, 1.0) : 1.0;
  v_pose.w = u_beat + 2.4 * mod(a_id, 1024.0);
#ifdef POINT
  v_length = min(v_length, u_maxPoint / (2.0 * reach * u_ratio));
  gl_PointSize = 2.0 * reach * v_length * u_ratio;
#else
  v_pixels = mat2(v_pose.xy, -v_pose.y, v_pose.x) * ${cornerGlsl} * reach * v_length;
  gl_Position = clipOf(seen.xy + v_pixels, seen.z);
#endif
#endif
  if (isPastWindow(offset, reach * v_length / u_scale)) gl_Position = nowhere;
}`;

export const dotFragment = `
flat in vec3 v_body;
flat in float v_length;
uniform float u_opacity;
uniform vec3 u_shadow;
void main() {
  vec2 place = (gl_PointCoord - 0.5) * (v_length + 1.0 / u_ratio);
#ifdef SHADOW
  float away = length(place / vec2(1.0, max(u_axes[2].y, 0.3))) / v_length;
  o_color = vec4(u_shadow, 1.0) * u_opacity * smoothstep(0.55, 0.25, away);
#else
  o_color = vec4(v_body, 1.0) * u_opacity * cover(length(place) - 0.5 * v_length);
#endif
}`;

export const shapeFragment = `
${reach}
flat in vec3 v_body, v_rim;
flat in vec4 v_pose;
flat in float v_length, v_bold;
in vec2 v_pixels;
// Distances to the timid outline and to the bold one.
uniform sampler2D u_outlines;
uniform vec3 u_ground;
uniform float u_wag, u_flap, u_rim, u_leastRim, u_body;

void main() {
#ifdef POINT
  vec2 pixels = (gl_PointCoord - 0.5) * vec2(2.0, -2.0) * reach * v_length;
#else
  vec2 pixels = v_pixels;
#endif
  vec2 place = pixels * mat2(v_pose.xy, -v_pose.y, v_pose.x) / (v_length * vec2(v_pose.z, 1.0));
  float aft = max(0.3 - place.x, 0.0);
  place.y += u_wag * aft * aft * sin(v_pose.w + 4.0 * place.x);
  place.y *= 1.0 + u_flap * (1.0 + sin(v_pose.w)) * smoothstep(0.05, 0.3, abs(place.y));
  vec2 both = textureLod(u_outlines, 0.5 + 0.5 * place / reach, 0.0).rg;

  // Small bodies are thickened, and lose a rim that would swallow them.
  float large = smoothstep(7.0, 14.0, v_length);
  float away = mix(both.r, both.g, v_bold) * v_length - 0.3 * (1.0 - large);
  float rim = max(min(u_rim * v_length, 1.2) * large, u_leastRim);
  float alpha = cover(away - rim);
  // A body is a disc below the figure. One too small for a figure is only that.
  float outside = length(pixels) - 0.5 * u_body * v_length;
  float disc = u_body > 0.0 ? cover(outside) : 0.0;
  bool hasFigure = u_body == 0.0 || v_length >= 9.0;
  if (!hasFigure) alpha = 0.0;
  if (max(alpha, disc) < (u_solid ? 0.25 : 0.004)) discard;

  vec3 body = v_body;
  if (u_wag > 0.0) {
    float size = smoothstep(16.0, 24.0, v_length);
    vec2 eye = vec2(mix(0.22, 0.33, v_bold), v_pose.x < 0.0 ? -0.03 : 0.03);
    float pupil = cover((distance(place, eye) - 0.03) * v_length);
    body = mix(body, vec3(1.0), 0.16 * size * smoothstep(0.0, -0.14, away / v_length));
    body = mix(body, v_rim, size * pupil);
  }
  o_color = vec4(mix(v_rim, body, min(cover(away) / max(alpha, 1e-6), 1.0)), 1.0) * alpha;
  vec3 edge = v_bold > 0.0 && u_leastRim == 0.0 ? v_body : v_rim;
  vec3 within = mix(v_body, u_ground, hasFigure ? 0.6 : 0.0);
  float inner = cover(outside + min(0.1 * u_body * v_length, 1.2));
  o_color += vec4(mix(edge, within, inner), 1.0) * disc * (1.0 - alpha);
}`;
