// The pictures: views, zoom, the values of pixels, and touch.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';

import {
  boxOf, checkout, mishaps, newPage, open, page, press, readout, screenshot, shadowFrame, wavereel, writeScene,
} from './harness.js';

const phone = { viewport: { width: 390, height: 800 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true };

/**
 * Moves fingers in straight lines, as the browser hears of them from a touch screen.
 * @param {...[x: number, y: number, toX: number, toY: number]} strokes
 */
async function swipe(...strokes) {
  const screen = await page.context().newCDPSession(page);
  /** @param {number} done */
  const fingers = (done) => strokes.map(([x, y, toX, toY], id) => ({
    id, x: x + (toX - x) * done, y: y + (toY - y) * done }));
  await screen.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: fingers(0) });
  for (let step = 1; step <= 10; ++step) {
    await screen.send('Input.dispatchTouchEvent', { type: 'touchMove', touchPoints: fingers(step / 10) });
  }
  await screen.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
}

/**
 * Points at the middle of a pixel of the new frame.
 * @param {number} x
 * @param {number} y
 * @param {number} width The frame's.
 */
async function pointAt(x, y, width) {
  const picture = await boxOf('.new img');
  const zoom = picture.width / width;
  await page.mouse.move(picture.x + (x + 0.5) * zoom, picture.y + (y + 0.5) * zoom);
  assert.deepEqual(await readout('place'), [x, y]);
}

/**
 * @param {string} words
 * @param {Uint8Array} input
 */
function ffmpeg(words, input) {
  return execFileSync('ffmpeg', ['-v', 'error', ...words.split(' ')], { input });
}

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
  const pixel = await readout('place');
  const fitted = await boxOf('.pane img');
  await page.mouse.wheel(0, -200);
  await page.waitForFunction((width) => document.querySelector('.pane img')?.clientWidth !== width,
    Math.round(fitted.width));
  await page.mouse.down();
  await page.mouse.move(pane.x + 260, pane.y + 170);
  await page.mouse.move(pane.x + 260, pane.y + 170);
  assert.deepEqual(await readout('place'), pixel);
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

test('the readout has the numbers that are in the files, for every kind of PNG', async () => {
  const [width, height] = [13, 9];
  let seed = 1;
  const noise = Uint8Array.from({ length: width * height * 8 }, () => (seed = seed * 75 % 65537));
  const kinds = ['rgba -pred paeth', 'rgba -pred avg -flags +ildct', 'rgb24 -pred sub', 'rgba64be -pred paeth',
    'ya8 -pred up', 'gray -pred mixed', 'monob', 'pal8'];
  const goldens = kinds.map((kind) => ffmpeg(
    `-f rawvideo -pix_fmt rgba64be -s ${width}x${height} -i - -pix_fmt ${kind} -c:v png -f image2pipe -`, noise));
  writeScene('kinds', {}, { size: [width, height], frames: [...kinds.keys()] });
  const goldenFolder = path.join(checkout, 'scenes/golden/kinds');
  fs.mkdirSync(goldenFolder);
  goldens.forEach((png, frame) => fs.writeFileSync(path.join(goldenFolder, `000${frame}.png`), png));
  const folder = path.join(checkout, 'kinds');
  assert.equal(wavereel('test', 'scenes/kinds.json', '--report', folder), 1);
  const { frames } = JSON.parse(fs.readFileSync(path.join(folder, 'report.json'), 'utf8')).scenes[0];

  for (const [frame, kind] of kinds.entries()) {
    const deep = kind.includes('64');
    const golden = ffmpeg(`-i - -pix_fmt ${deep ? 'rgba64be' : 'rgba'} -f rawvideo -`, goldens[frame]);
    const drawn = fs.readFileSync(path.join(folder, frames[frame].pictures.new));
    const rendered = ffmpeg('-i - -pix_fmt rgba -f rawvideo -', drawn);
    await open(`#scenes/kinds.json/${frame}`, folder);
    for (const [x, y] of [[0, 0], [12, 8], [4, 0], [2, 4], [7, 2], [9, 5]]) {
      await pointAt(x, y, width);
      const samples = [0, 1, 2, 3].map((channel) => 4 * (y * width + x) + channel);
      const stored = samples.map((i) => (deep ? golden.readUInt16BE(2 * i) : golden[i]));
      assert.deepEqual(await readout('golden'), stored, kind);
      assert.deepEqual(await readout('new'), samples.map((i) => rendered[i]));
      if (!deep) assert.deepEqual(await readout('change'), samples.map((i) => rendered[i] - golden[i]));
    }
  }
});

test('values load only when a pixel is pointed at, and the page says what it cannot load', async () => {
  const folder = path.join(checkout, 'stripped');
  assert.equal(wavereel('test', 'scenes/resized.json', '--report', folder), 1);
  /** @type {string[]} */
  const scripts = [];
  page.on('request', (request) => request.url().endsWith('.js') && scripts.push(request.url()));
  await open('', folder);
  assert.equal(scripts.length, 0);
  await pointAt(300, 3, 240);
  assert.deepEqual(await readout('golden'), [0x8c, 0xb3, 0xe6, 255]);
  await page.waitForSelector('#pixel-new:text("outside")');
  assert.equal(scripts.length, 2);

  for (const name of ['pixels', 'pictures']) fs.rmSync(path.join(folder, name), { recursive: true });
  await press('j');
  await page.waitForSelector('.new .label:text("cannot be loaded")');
  await pointAt(5, 5, 240);
  await page.waitForSelector('#pixel-new:text("cannot be read")');
  assert.ok(mishaps.splice(0).every((address) => /\/(pixels|pictures)\//.test(address)));
});

test('1:1 puts each pixel on one of the screen, and the steps of the zoom meet it', async () => {
  for (const deviceScaleFactor of [1, 2]) {
    await newPage({ deviceScaleFactor });
    await open(shadowFrame);
    for (const go of [() => press('a'), () => page.click('#zoom-actual'), () => press('-', '-', '-', '-', '-')]) {
      await press('0', '+');
      await go();
      assert.equal(await page.innerText('#zoom'), '100%');
      const { x, y, width, height } = await boxOf('.new img');
      assert.deepEqual([width, height].map((length) => length * deviceScaleFactor), [320, 180]);
      assert.ok([x, y].every((place) => Number.isInteger(place * deviceScaleFactor)), `${x}, ${y}`);
    }
  }
});

test('Shift and the arrows pan, at the largest zoom by one pixel', async () => {
  await open(shadowFrame);
  await press('+', '+', '+', '+', '+', '+', '+');
  assert.deepEqual(await readout('place'), [160, 90]);
  await press('Shift+ArrowRight', 'Shift+ArrowDown');
  const before = await boxOf('.new img');
  await press('Shift+ArrowRight', 'Shift+ArrowRight', 'Shift+ArrowLeft', 'Shift+ArrowUp', 'Shift+ArrowUp');
  const after = await boxOf('.new img');
  assert.deepEqual([after.x - before.x, after.y - before.y], [-64, 128]);
  assert.deepEqual(await readout('place'), [162, 89]);
  assert.match(await page.innerText('#when'), /^frame 0/);
});

test("the readout agrees with the comparison's worst pixel", async () => {
  await open(shadowFrame);
  const data = JSON.parse(await page.textContent('#data') ?? '');
  const { pixel, colors } = data.scenes[2].frames[0].comparison.worst;
  await press('z');
  await pointAt(pixel[0], pixel[1], 320);
  assert.deepEqual([await readout('golden'), await readout('new')], colors);
  await screenshot('pixel');
});

test('on a phone, a finger over the picture scrolls the page, and so does a wheel', async () => {
  await newPage(phone);
  await open(shadowFrame);
  await screenshot('phone-top');
  const { x, y } = await boxOf('.pane');
  await swipe([x + 150, y + 100, x + 150, y - 100]);
  await page.waitForFunction(() => scrollY > 100);

  await newPage({ viewport: phone.viewport });
  await open(shadowFrame);
  const zoom = await page.innerText('#zoom');
  await page.mouse.move(x + 150, y + 100);
  await page.mouse.wheel(0, 200);
  await page.waitForFunction(() => scrollY > 100);
  assert.equal(await page.innerText('#zoom'), zoom);
});

test('on a phone, a pinch zooms about the fingers, one finger then pans, and a tap reads a pixel', async () => {
  await newPage(phone);
  await open('#overview');
  await screenshot('phone-overview');
  await page.tap(`.card[href="${shadowFrame}"]`);
  await page.tap('[data-mode="heat"]');
  const fitted = await boxOf('.pane img');
  const [x, y] = [fitted.x + fitted.width / 2, fitted.y + fitted.height / 2];
  const scrolled = await page.evaluate(() => scrollY);
  await swipe([x, y - 30, x, y - 120], [x, y + 30, x, y + 120]);
  const zoomed = await boxOf('.pane img');
  assert.ok(Math.abs(zoomed.width / fitted.width - 4) < 0.05, `${zoomed.width / fitted.width}`);
  assert.ok(Math.abs(zoomed.y + zoomed.height / 2 - y) < 8);
  await swipe([x, y, x - 50, y - 80]);
  const panned = await boxOf('.pane img');
  assert.ok(Math.abs(panned.x - zoomed.x + 50) < 1 && Math.abs(panned.y - zoomed.y + 80) < 1);
  assert.deepEqual(await page.evaluate(() => [scrollY, visualViewport?.scale]), [scrolled, 1]);

  const zoom = panned.width / 320;
  await page.touchscreen.tap(panned.x + 170.5 * zoom, panned.y + 100.5 * zoom);
  assert.deepEqual(await readout('place'), [170, 100]);
  assert.equal((await readout('golden'))?.length, 4);
  await screenshot('phone-zoom');
  await swipe([x - 150, y, x - 20, y], [x + 150, y, x + 20, y]);
  assert.deepEqual(await boxOf('.pane img'), fitted);
});

test('an EXR golden is shown darker and says so, and its pixels give their light, also after a merge', async () => {
  /** @param {number} intensity */
  const testLamp = (intensity) => {
    fs.writeFileSync(path.join(checkout, 'lamp.json'), JSON.stringify({
      output: { size: [160, 90], duration: 0 },
      test: { format: 'exr' },
      materials: { glow: { type: 'unlit', color: [1, 1, 0], intensity } },
      objects: { lamp: { mesh: 'cube', material: 'glow' } },
    }));
    wavereel('test', 'lamp.json', '--shard', '1/1', '--report', 'lamp-shard');
    return wavereel('merge', 'lamp-shard', '--report', 'lamp');
  };
  assert.equal(testLamp(20), 1);
  assert.equal(wavereel('approve', 'lamp'), 0);
  assert.equal(testLamp(25.5), 1);

  for (const [name, device] of Object.entries({ light: {}, 'phone-light': phone })) {
    await newPage(device);
    await open('', path.join(checkout, 'lamp'));
    assert.match(await page.innerText('#explanation'), /Shown 6 stops darker/);
    assert.doesNotMatch(await page.innerText('#facts'), /#/);
    await page.locator('#viewer').scrollIntoViewIfNeeded();
    await pointAt(80, 45, 160);
    const values = async (/** @type {string} */ field) => (
      await page.locator(`#pixel-${field}`, { hasText: /\d/ }).innerText()).trim().split(/\s+/);
    assert.deepEqual(await values('golden'), ['20', '20', '0', '1']);
    assert.deepEqual(await values('new'), ['25.5', '25.5', '0', '1']);
    assert.deepEqual(await values('change'), ['+5.5', '+5.5', '0', '0']);
    await screenshot(name);
  }
});
