// The GLSL programs, each as [vertex, fragment].
export const SUN = [0.6, 0.62, -0.5];

const HEAD = `#version 300 es
precision highp float;
precision highp sampler2DShadow;
uniform mat4 camera, model, light;
uniform vec3 eye, paint;
uniform float time;
const vec3 SUN = normalize(vec3(${SUN})), HAZE = vec3(.78, .87, .95);

vec3 sky(vec3 ray) { return mix(HAZE, vec3(.2, .47, .86), pow(clamp(ray.y * 1.6, 0., 1.), .65)); }
vec3 hazed(vec3 color, vec3 at) { float d = distance(at, eye) / 1000.; return mix(color, HAZE, 1. - exp(-d * (.45 + .5 * d))); }
float hash(vec2 p) { return fract(sin(dot(p, vec2(41.3, 28.9))) * 4375.5); }
float noise(vec2 p) {
  vec2 i = floor(p), f = smoothstep(0., 1., fract(p)), e = vec2(1, 0);
  return mix(mix(hash(i), hash(i + e), f.x), mix(hash(i + e.yx), hash(i + 1.), f.x), f.y);
}
`;

const MESH = `${HEAD}
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 facing;
layout(location = 2) in vec4 tint;
out vec3 at, normal;
out vec4 color;
void main() {
  at = (model * vec4(position, 1)).xyz;
  normal = mat3(model) * facing;
  color = tint.r < 0. ? vec4(paint, tint.a) : tint;
  gl_Position = camera * vec4(at, 1);
}`;

const SURFACE = `${HEAD}
in vec3 at, normal;
in vec4 color;
out vec4 pixel;
`;

export const PROGRAMS = {
  depth: [MESH, `${HEAD} void main() {}`],

  solid: [MESH, `${SURFACE}
uniform sampler2DShadow shadows;
// grain mottles the land, which gives the eye a sense of speed.
float grain() { return 1. + (noise(at.xz * .23) - .5) * .08 + (noise(at.xz * 2.5) - .5) * .07 / (1. + distance(at, eye) / 25.); }
float sunlit(vec3 n) {
  vec3 p = (light * vec4(at + n * .09, 1)).xyz * .5 + .5;
  float edge = smoothstep(.42, .5, max(abs(p.x - .5), abs(p.y - .5)));
  if (edge >= 1. || p.z > 1.) return 1.;
  vec3 blur = vec3(.00025, .00015, 0);
  p.z -= .0002;
  return max(edge, (textureLod(shadows, p + blur, 0.) + textureLod(shadows, p - blur, 0.)) / 2.);
}
void main() {
  vec3 ray = normalize(at - eye), n = normalize(faceforward(normal, ray, normal)), bounce = reflect(ray, n);
  float sun = max(dot(n, SUN), 0.) * sunlit(n), gloss = max(color.a, 0.);
  vec3 ambient = mix(vec3(.2, .19, .16), vec3(.33, .41, .55), n.y * .5 + .5);
  vec3 lit = color.rgb * sqrt(ambient + vec3(1.25, 1.08, .82) * sun);
  if (model == mat4(1)) lit *= grain();
  lit = mix(lit, sky(bounce), gloss * (.05 + .4 * pow(1. + dot(ray, n), 4.))) + gloss * sun * .5 * pow(max(dot(bounce, SUN), 0.), 24.);
  pixel = vec4(hazed(color.a < 0. ? color.rgb : lit, at), 1);
}`],

  water: [MESH, `${SURFACE}
void main() {
  vec3 ray = normalize(at - eye);
  vec2 ripple = vec2(noise(at.xz * .6 + time * .6), noise(at.zx * .9 - time * .5)) - .5;
  vec3 n = normalize(vec3(ripple.x, 4. + distance(at, eye) / 25., ripple.y)), bounce = reflect(ray, n);
  float mirror = pow(1. - abs(dot(ray, n)), 5.);
  vec3 lit = mix(color.rgb, sky(abs(bounce) + vec3(0, .12, 0)), .1 + .6 * mirror) + pow(max(dot(bounce, SUN), 0.), 200.);
  pixel = vec4(hazed(lit, at), min(.72 + mirror + distance(at, eye) / 900., 1.));
}`],

  sky: [`${HEAD}
out vec3 toward;
void main() {
  gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 1, 1);
  toward = (inverse(camera) * gl_Position).xyz;
}`, `${HEAD}
in vec3 toward;
out vec4 pixel;
void main() {
  vec3 ray = normalize(toward);
  if (ray.y < 0.) { pixel = vec4(mix(HAZE, vec3(.17, .42, .47), min(-4. * ray.y, 1.)), 1); return; } // the sea bed
  vec2 p = ray.xz / (ray.y + .12) * 1.5 + time * .01;
  float cloud = smoothstep(.52, .8, noise(p) * .6 + noise(p * 2.7) * .27 + noise(p * 7.) * .13) * smoothstep(0., .15, ray.y);
  pixel = vec4(mix(sky(ray), vec3(1), cloud * .9) + pow(max(dot(ray, SUN), 0.), 600.), 1);
}`],
};
