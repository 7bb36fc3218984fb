// Makes a real report, and opens it from the disk in a new page for each test, as somebody who downloaded it would.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { after, afterEach, before, beforeEach } from 'node:test';
import { pathToFileURL } from 'node:url';

import { chromium } from 'playwright-core';

const { WAVEREEL: program = '', CHROMIUM: executablePath, SCREENSHOTS: screenshots = '' } = process.env;
export const checkout = fs.mkdtempSync(path.join(os.tmpdir(), 'wavereel-page-'));
export const report = path.join(checkout, "Jo's report (2)");
export const awkwardName = `<img src=x onerror=alert(1)> <!-- it's "$(touch made)" \\ 水 {{report.css}} 100%`;

/** @type {import('playwright-core').Browser} */
let browser;
/** @type {import('playwright-core').Page} */
export let page;
/** @type {string[]} */
export const mishaps = [];

/**
 * @param {string} name
 * @param {object} ball
 * @param {object} settings
 */
export function writeScene(name, ball = {}, settings = {}) {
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
export function wavereel(...words) {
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

export async function open(hash = '', folder = report) {
  await page.goto(pathToFileURL(path.join(folder, 'index.html')).href + hash);
}

/** @param {import('playwright-core').BrowserContextOptions} options */
export async function newPage(options = {}) {
  await page?.close();
  page = await browser.newPage({
    viewport: { width: 1440, height: 860 }, colorScheme: 'dark', offline: true, ...options });
  page.on('pageerror', (error) => mishaps.push(error.message));
  page.on('dialog', (dialog) => mishaps.push(dialog.message()));
  page.on('requestfailed', (request) => mishaps.push(request.url()));
}

/**
 * The numbers that the readout gives, once it has any.
 * @param {'place' | 'golden' | 'new' | 'change'} field
 */
export async function readout(field) {
  const text = await page.locator(`#pixel-${field}`, { hasText: /\d/ }).innerText();
  return text.match(/-?\d+/g)?.map(Number);
}

/** @param {string} command As a user would paste it, in the checkout. */
export function runInShell(command) {
  const env = { PATH: `${path.dirname(program)}:${process.env.PATH}`, HOME: checkout };
  const shell = spawnSync('sh', ['-c', command], { cwd: checkout, env, encoding: 'utf8' });
  assert.equal(shell.status, 0, shell.stderr);
  return shell.stdout;
}

/** @param {string[]} keys */
export async function press(...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

/** @param {string} name */
export async function screenshot(name) {
  await page.waitForFunction(() => [...document.images].every((i) => !i.checkVisibility() || i.naturalWidth > 0));
  await page.screenshot({ path: path.join(screenshots, `${name}.png`) });
}

/** @param {string} selector */
export async function boxOf(selector) {
  const box = await page.locator(selector).first().boundingBox();
  assert.ok(box, selector);
  return box;
}

export const shadowFrame = '#scenes%2Fshadow.json/0';

before(async () => {
  makeReport();
  // Chromium loses a key that scrolls if it comes in the last frames of the scrolling before it.
  const args = ['--disable-gpu', '--disable-quic', '--disable-smooth-scrolling'];
  browser = await chromium.launch({ executablePath, args });
});

after(async () => {
  await browser?.close();
  fs.rmSync(checkout, { recursive: true });
});

beforeEach(() => newPage());

afterEach(() => assert.deepEqual(mishaps.splice(0), []));
