// node harbor_three.mjs FRAMES OUTPUT [FIRST]
// OUTPUT is a .mp4, or a PNG pattern such as out/f_%02d.png. Frame n is at t = n/60.
// It reads water.png and node_modules/ from the working folder.
// $CHROMIUM names the browser (default: chromium on PATH).
import { execSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { chromium } from 'playwright-core';

async function renderInPage([first, frames]) {
  const T = await import('/three.module.js');
  const W = 1920, H = 1080, time = { value: 0 };
  const renderer = new T.WebGLRenderer({ antialias: true });
  renderer.setSize(W, H);
  renderer.shadowMap.enabled = true;
  const scene = new T.Scene(), camera = new T.PerspectiveCamera(45, W / H, 0.1, 100);
  scene.background = new T.Color().setRGB(0.55, 0.7, 0.9, T.SRGBColorSpace);
  camera.position.set(0, 9, 18);
  camera.lookAt(0, 0, 0);
  const sun = new T.DirectionalLight(0xffffff, 0.75 * Math.PI);
  sun.position.set(15, 30, 9);
  sun.castShadow = true;
  sun.shadow.mapSize.set(2048, 2048);
  sun.shadow.normalBias = 0.05;
  Object.assign(sun.shadow.camera, { left: -28, right: 28, top: 28, bottom: -28, near: 10, far: 60 });
  scene.add(sun, new T.AmbientLight(0xffffff, 0.25 * Math.PI));

  const add = (geometry, material, castShadow) => {
    const mesh = Object.assign(new T.Mesh(geometry, material), { castShadow, receiveShadow: true });
    scene.add(mesh);
    return mesh;
  };
  const lambert = (...rgb) => new T.MeshLambertMaterial({ color: new T.Color(...rgb) });
  const plane = (size, n) => new T.PlaneGeometry(size, size, n, n).rotateX(-Math.PI / 2);
  const waves = material => Object.assign(material, { onBeforeCompile(shader) {
    shader.uniforms.time = time;
    shader.vertexShader = `uniform float time;
      vec3 wave(float A, float k, float w, vec2 d) { // height, d/dx, d/dz
        float p = k * dot(d, position.xz) + w * time;
        return A * vec3(sin(p), k * cos(p) * d);
      }\n` + shader.vertexShader.replace('void main() {', `$&
        vec3 h = wave(.25, .9, 1.3, vec2(1, 0)) + wave(.15, 1.7, 1.9, vec2(.6, .8))
               + wave(.08, 3.1, 2.7, vec2(-.8, .6)) + wave(.04, 5.3, 3.7, vec2(0, 1));`)
      .replace('#include <beginnormal_vertex>', 'vec3 objectNormal = normalize(vec3(-h.y, 1, -h.z));')
      .replace('#include <begin_vertex>', '$&\ntransformed.y += h.x;');
  } });
  add(plane(40, 1), lambert(0.6, 0.6, 0.6), false);
  const map = await new T.TextureLoader().loadAsync('/water.png');
  Object.assign(map, { wrapS: T.RepeatWrapping, wrapT: T.RepeatWrapping, colorSpace: T.SRGBColorSpace });
  map.repeat.set(2, 2);
  const water = add(plane(12, 256), waves(new T.MeshLambertMaterial({ map, side: T.DoubleSide })), true);
  water.position.y = 1.5;
  water.customDepthMaterial = waves(new T.MeshDepthMaterial()); // or the shadow stays flat
  const ball = new T.SphereGeometry(0.6, 32, 16), red = lambert(0.8, 0.3, 0.2);
  const spheres = Array.from({ length: 24 }, () => add(ball, red, true));

  const gl = renderer.getContext(), pixels = new Uint8Array(W * H * 4);
  let sent;
  for (let f = 0; f < frames; f++) {
    const t = time.value = (first + f) / 60;
    map.offset.set(0.05 * t, 0.1 * t);
    spheres.forEach((sphere, i) => {
      const a = 2 * Math.PI * i / 24 + 0.5 * t;
      sphere.position.set(8 * Math.cos(a), 3, 8 * Math.sin(a));
    });
    renderer.render(scene, camera);
    gl.flush();
    await sent; // the previous frame travels while this one is drawn
    gl.readPixels(0, 0, W, H, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
    sent = fetch('/frame', { method: 'POST', body: new Blob([pixels]) });
  }
  await sent;
  return `${gl.getParameter(gl.SAMPLES)}x MSAA, ${gl.getParameter(gl.getExtension('WEBGL_debug_renderer_info').UNMASKED_RENDERER_WEBGL)}`;
}

const [frames, output, first = '0'] = process.argv.slice(2);
const encode = output.endsWith('.mp4')
  ? '-vf vflip,scale=out_color_matrix=bt709 -c:v libx264 -preset veryfast -crf 18 -pix_fmt yuv420p ' +
    '-colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1 -color_range tv'
  : `-vf vflip -pix_fmt rgb24 -start_number ${first}`;
const ffmpeg = spawn('ffmpeg', [...`-v error -y -f rawvideo -pix_fmt rgba -s 1920x1080 -r 60 -i - ${encode}`.split(' '), output],
  { stdio: ['pipe', 'inherit', 'inherit'] });
const encoded = once(ffmpeg, 'exit');
ffmpeg.on('exit', code => code && process.exit(code)); // or the page waits forever
const files = { '/water.png': 'water.png', '/three.module.js': 'node_modules/three/build/three.module.js',
  '/three.core.js': 'node_modules/three/build/three.core.js' };
const server = createServer(async (request, response) => {
  const { url } = request;
  if (url === '/frame') return request.on('end', () => response.end()).pipe(ffmpeg.stdin, { end: false });
  response.setHeader('Content-Type', url.endsWith('.js') ? 'text/javascript' : url.endsWith('.png') ? 'image/png' : 'text/html');
  response.end(files[url] ? await readFile(new URL(files[url], import.meta.url)) : '');
}).listen(0, '127.0.0.1');
await once(server, 'listening');
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? execSync('command -v chromium').toString().trim(),
  args: ['--headless', '--disable-quic', '--no-first-run', '--disable-background-networking', '--disable-component-update',
    '--disable-sync', '--use-angle=swiftshader', '--enable-unsafe-swiftshader'],
});
const page = await browser.newPage();
page.on('console', message => console.error(message.text()));
await page.goto(`http://127.0.0.1:${server.address().port}/`);
console.error(await page.evaluate(renderInPage, [+first, +frames]));
ffmpeg.stdin.end();
await browser.close();
server.close();
[process.exitCode] = await encoded;
