// Draws meshes with WebGL 2, in sunlight and with shadows near the player.
import { add, lookAt } from './math.js';
import { PROGRAMS, SUN } from './shaders.js';

const SHADOW_TEXELS = 2048, SHADOW_REACH = 70; // m each way

function link(gl, sources) {
  const program = gl.createProgram();
  sources.forEach((source, i) => {
    const shader = gl.createShader(i ? gl.FRAGMENT_SHADER : gl.VERTEX_SHADER);
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    if (!gl.getShaderParameter(shader, gl.COMPILE_STATUS)) throw new Error(gl.getShaderInfoLog(shader));
    gl.attachShader(program, shader);
  });
  gl.linkProgram(program);
  if (!gl.getProgramParameter(program, gl.LINK_STATUS)) throw new Error(gl.getProgramInfoLog(program));
  const names = ['camera', 'model', 'light', 'eye', 'paint', 'time'];
  return { program, ...Object.fromEntries(names.map(name => [name, gl.getUniformLocation(program, name)])) };
}

export function upload(gl, { vertices }) {
  const mesh = { array: gl.createVertexArray(), count: vertices.length / 10 };
  gl.bindVertexArray(mesh.array);
  gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
  gl.bufferData(gl.ARRAY_BUFFER, new Float32Array(vertices), gl.STATIC_DRAW);
  [3, 3, 4].forEach((size, i) => {
    gl.enableVertexAttribArray(i);
    gl.vertexAttribPointer(i, size, gl.FLOAT, false, 40, 12 * i);
  });
  return mesh;
}

function createShadowMap(gl) {
  const texture = gl.createTexture(), buffer = gl.createFramebuffer();
  gl.bindTexture(gl.TEXTURE_2D, texture);
  gl.texStorage2D(gl.TEXTURE_2D, 1, gl.DEPTH_COMPONENT24, SHADOW_TEXELS, SHADOW_TEXELS);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_COMPARE_MODE, gl.COMPARE_REF_TO_TEXTURE);
  gl.bindFramebuffer(gl.FRAMEBUFFER, buffer);
  gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, gl.TEXTURE_2D, texture, 0);
  return buffer;
}

// sunCamera looks at a point from the sun. It moves by whole texels, so that shadows do not shimmer.
function sunCamera(focus) {
  const m = new DOMMatrix().scale(1 / SHADOW_REACH, 1 / SHADOW_REACH, -1 / 400).multiply(lookAt(add(focus, SUN), focus));
  for (const shift of ['m41', 'm42']) m[shift] = Math.round(m[shift] * SHADOW_TEXELS / 2) * 2 / SHADOW_TEXELS;
  return m;
}

// createRenderer returns a function that draws the fixed meshes, and things of { mesh, matrix, paint }.
export function createRenderer(gl, { ground, roads, scenery, water }) {
  const programs = Object.fromEntries(Object.entries(PROGRAMS).map(([name, sources]) => [name, link(gl, sources)]));
  const shadowMap = createShadowMap(gl), identity = new DOMMatrix();
  gl.enable(gl.DEPTH_TEST);
  gl.depthFunc(gl.LEQUAL);
  gl.blendFunc(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA);
  gl.polygonOffset(1, 4);
  const begin = (buffer, width, height) => {
    gl.bindFramebuffer(gl.FRAMEBUFFER, buffer);
    gl.viewport(0, 0, width, height);
    gl.clear(gl.DEPTH_BUFFER_BIT);
  };
  const using = (feature, draw) => { gl.enable(feature); draw(); gl.disable(feature); };

  return ({ camera, eye, focus, time }, things) => {
    const light = sunCamera(focus);
    const pass = (p, list, from = camera) => {
      gl.useProgram(p.program);
      gl.uniformMatrix4fv(p.camera, false, from.toFloat32Array());
      gl.uniformMatrix4fv(p.light, false, light.toFloat32Array());
      gl.uniform3fv(p.eye, eye);
      gl.uniform1f(p.time, time);
      for (const { mesh, matrix = identity, paint = [0, 0, 0] } of list) {
        gl.uniformMatrix4fv(p.model, false, matrix.toFloat32Array());
        gl.uniform3fv(p.paint, paint);
        gl.bindVertexArray(mesh.array);
        gl.drawArrays(gl.TRIANGLES, 0, mesh.count);
      }
    };
    const standing = [...things, { mesh: scenery }];
    begin(shadowMap, SHADOW_TEXELS, SHADOW_TEXELS);
    pass(programs.depth, standing, light);
    begin(null, gl.canvas.width, gl.canvas.height);
    pass(programs.solid, standing);
    using(gl.POLYGON_OFFSET_FILL, () => pass(programs.solid, [{ mesh: ground }])); // pushed back, behind the roads
    pass(programs.sky, [{ mesh: { array: null, count: 3 } }]);
    gl.depthMask(false);
    pass(programs.solid, [{ mesh: roads }]);
    using(gl.BLEND, () => pass(programs.water, [{ mesh: water }]));
    gl.depthMask(true);
  };
}
