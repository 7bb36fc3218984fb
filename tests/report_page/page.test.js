// Opens a real report from the disk, as somebody who downloaded it would.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { after, afterEach, before, beforeEach, test } from 'node:test';
import { pathToFileURL } from 'node:url';

import { chromium } from 'playwright-core';

const { WAVEREEL: program = '', CHROMIUM: executablePath, SCREENSHOTS: screenshots = '' } = process.env;
const checkout = fs.mkdtempSync(path.join(os.tmpdir(), 'wavereel-page-'));
const report = path.join(checkout, "Jo's report (2)");
const awkwardName = `<img src=x onerror=alert(1)> <!-- it's "$(touch made)" \\ 水 {{report.css}} 100%`;

/** @type {import('playwright-core').Browser} */
let browser;
/** @type {import('playwright-core').Page} */
let page;
/** @type {string[]} */
let mishaps;

/**
 * @param {string} name
 * @param {object} ball
 * @param {object} settings
 */
function writeScene(name, ball = {}, settings = {}) {
  const scene = {
    output: { size: [320, 180] },
    background: '#8cb3e6',
    camera: { position: [0, 4, -8], look_at: [0, 0.5, 0], fov: 35 },
    materials: { clay: { color: '#e7957c' } },
    objects: {
      floor: { mesh: 'plane' },
      box: { mesh: 'cube', position: [-1.5, 0.5, 0], rotation: [0, 30, 0] },
      ball: { mesh: 'sphere', material: 'clay', position: ['1+t', 1.2, 0], ...ball },
    },
    test: { frames: [0, 12], ...settings },
  };
  fs.mkdirSync(path.join(checkout, 'scenes'), { recursive: true });
  fs.writeFileSync(path.join(checkout, 'scenes', `${name}.json`), JSON.stringify(scene));
}

/** @param {string[]} words */
function wavereel(...words) {
  return spawnSync(program, words, { cwd: checkout }).status;
}

function makeReport() {
  for (const name of ['calm', 'resized', 'shadow', 'deleted']) writeScene(name);
  assert.equal(wavereel('test', 'scenes', '--report', report), 1);
  assert.equal(wavereel('approve', report), 0);
  fs.rmSync(path.join(checkout, 'scenes/deleted.json'));
  writeScene('shadow', { cast_shadows: false }, { ignore: [[0, 0, 80, 20]] });
  writeScene('resized', {}, { size: [240, 180] });
  writeScene('typo', { '</script><script>alert(1)</script>': 1 });
  writeScene(awkwardName);
  assert.equal(wavereel('test', 'scenes', '--report', report), 2);
}

/** @param {string} hash */
async function open(hash = '') {
  await page.goto(pathToFileURL(path.join(report, 'index.html')).href + hash);
}

/** @param {string[]} keys */
async function press(...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

/** @param {string} name */
async function screenshot(name) {
  await page.waitForFunction(() => [...document.images].every((i) => !i.checkVisibility() || i.naturalWidth > 0));
  await page.screenshot({ path: path.join(screenshots, `${name}.png`) });
}

/** @param {string} selector */
async function boxOf(selector) {
  const box = await page.locator(selector).first().boundingBox();
  assert.ok(box, selector);
  return box;
}

const shadowFrame = '#scenes%2Fshadow.json/0';

before(async () => {
  makeReport();
  browser = await chromium.launch({ executablePath, args: ['--disable-gpu', '--disable-quic'] });
});

after(async () => {
  await browser?.close();
  fs.rmSync(checkout, { recursive: true });
});

beforeEach(async () => {
  page = await browser.newPage({ viewport: { width: 1440, height: 860 }, colorScheme: 'dark', offline: true });
  mishaps = [];
  page.on('pageerror', (error) => mishaps.push(error.message));
  page.on('dialog', (dialog) => mishaps.push(dialog.message()));
  page.on('requestfailed', (request) => mishaps.push(request.url()));
});

afterEach(async () => {
  assert.deepEqual(mishaps, []);
  await page.close();
});

test('opens on the worst failure, and lists failures first', async () => {
  await open();
  assert.equal(await page.innerText('#name'), 'scenes/typo.json');
  assert.match(await page.innerText('#log'), /typo\.json:1:\d+: error: .*<\/script><script>/);
  const names = ['typo', 'resized', 'shadow', awkwardName, 'calm'].map((name) => `scenes/${name}`);
  assert.deepEqual(await page.locator('#list h2').allTextContents(), names);
  await screenshot('broken');
});

test('the overview shows every scene and the unused goldens', async () => {
  await open('#overview');
  assert.equal(await page.innerText('#headline'), '4 of 5 scenes failed');
  assert.equal(await page.locator('.card').count(), 5);
  assert.match(await page.innerText('#notes'), /scenes\/golden\/deleted\/0012\.png/);
  await screenshot('overview');
});

test('keys move among frames and scenes, and the back button returns', async () => {
  await open();
  await press('n', 'n', 'j');
  assert.equal(await page.innerText('#name'), 'scenes/shadow.json');
  assert.match(await page.innerText('#when'), /^frame 12/);
  await press('ArrowDown');
  assert.equal(await page.innerText('#name'), `scenes/${awkwardName}.json`);
  await page.goBack();
  assert.equal(await page.innerText('#name'), 'scenes/shadow.json');
  await press('/', 'c', 'a', 'l', 'Enter');
  assert.equal(await page.innerText('#explanation'), 'Identical to its golden.');
  assert.equal(await page.locator('.entry').count(), 2);
  await press('?');
  await screenshot('keys');
});

test('side by side, all three pictures zoom to the worst window together', async () => {
  await open(shadowFrame);
  assert.deepEqual(await page.locator('.side .label').allTextContents(), ['Golden', 'New', 'Difference']);
  await screenshot('side');
  await press('z');
  for (const index of [1, 2, 3]) {
    const pane = await boxOf(`.pane:nth-child(${index})`);
    const mark = await boxOf(`.pane:nth-child(${index}) .worst`);
    assert.ok(mark.width > 64);
    assert.ok(Math.abs(mark.x + mark.width / 2 - pane.x - pane.width / 2) < 2);
    assert.ok(Math.abs(mark.y + mark.height / 2 - pane.y - pane.height / 2) < 2);
  }
  assert.equal(await page.$eval('.pane img', (image) => getComputedStyle(image).imageRendering), 'pixelated');
  await screenshot('zoom');
});

test('the wheel zooms about the pointer, and a drag pans', async () => {
  await open(shadowFrame);
  const pane = await boxOf('.pane');
  await page.mouse.move(pane.x + 200, pane.y + 150);
  const pixel = await page.innerText('#pointer');
  const fitted = await boxOf('.pane img');
  await page.mouse.wheel(0, -200);
  await page.waitForFunction((width) => document.querySelector('.pane img')?.clientWidth !== width,
    Math.round(fitted.width));
  await page.mouse.down();
  await page.mouse.move(pane.x + 260, pane.y + 170);
  await page.mouse.move(pane.x + 260, pane.y + 170);
  assert.equal(await page.innerText('#pointer'), pixel);
  assert.ok((await boxOf('.pane img')).width > 1.9 * fitted.width);
});

test('the slider follows the mouse and the arrow keys', async () => {
  await open(shadowFrame);
  await press('2');
  const pane = await boxOf('.pane');
  await page.mouse.click(pane.x + 0.7 * pane.width, pane.y + 100);
  await press('ArrowLeft');
  const divider = await boxOf('.divider');
  assert.ok(Math.abs(divider.x + divider.width / 2 - pane.x - 0.65 * pane.width) < 2);
  await page.emulateMedia({ colorScheme: 'light' });
  await screenshot('slider-light');
});

test('blink alternates, and the arrow keys hold one picture', async () => {
  await open(shadowFrame);
  await press('3');
  for (const opacity of ['0', '1']) {
    await page.waitForFunction(
      (wanted) => getComputedStyle(document.querySelectorAll('.layer')[1]).opacity === wanted, opacity);
  }
  await press('ArrowLeft');
  assert.equal(await page.isVisible('.layer.new'), false);
  await press('ArrowRight');
  assert.equal(await page.isVisible('.layer.new'), true);
});

test('pictures of two sizes keep their shapes, on a phone too', async () => {
  await page.setViewportSize({ width: 400, height: 860 });
  await open('#scenes%2Fresized.json/0');
  assert.equal(await page.innerText('#explanation'), 'The golden is 320×180, but the new frame is 240×180.');
  assert.ok(Math.abs((await boxOf('.new img')).width / (await boxOf('.golden img')).width - 0.75) < 0.01);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 400);
  await screenshot('phone');
});

test('a shell reads the approve command as meant, whatever the names', async () => {
  await open(`#${encodeURIComponent(`scenes/${awkwardName}.json`)}/0`);
  await screenshot('missing');
  const command = await page.textContent('#approve code') ?? '';
  const env = { PATH: `${path.dirname(program)}:${process.env.PATH}` };
  const shell = spawnSync('sh', ['-c', command], { cwd: checkout, env, encoding: 'utf8' });
  assert.equal(shell.status, 0, shell.stderr);
  assert.match(shell.stdout, /^2 goldens approved$/m);
  assert.ok(fs.existsSync(path.join(checkout, 'scenes/golden', awkwardName, '0012.png')));
  assert.ok(!fs.existsSync(path.join(checkout, 'made')));
});
