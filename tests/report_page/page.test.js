// The list, the overview, links and the approve command.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import path from 'node:path';
import { test } from 'node:test';

import {
  awkwardName, boxOf, checkout, newPage, open, page, press, readout, report, runInShell, screenshot, shadowFrame,
  wavereel, writeScene,
} from './harness.js';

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

test('buttons move among frames too, for those without keys', async () => {
  await open('#scenes/calm.json/0');
  await page.click('#next');
  assert.match(await page.innerText('#when'), /^frame 12/);
  assert.equal(await page.isDisabled('#next'), true);
  await page.click('#previous');
  assert.match(await page.innerText('#when'), /^frame 0/);
});

test('Esc clears the filter, in its field and after leaving it', async () => {
  await open('#overview');
  const listed = async () => [await page.inputValue('#filter'), await page.locator('#list h2').count()];
  await press('/', 'c', 'a', 'l');
  assert.deepEqual(await listed(), ['cal', 1]);
  assert.equal(await page.locator('.card').count(), 1);
  await press('x');
  assert.match(await page.innerText('#list'), /No scene matches/);
  await press('Escape');
  assert.deepEqual(await listed(), ['', 5]);
  assert.equal(await page.locator('.card').count(), 5);
  await press('/', 'c', 'a', 'l', 'Enter', 'Escape');
  assert.deepEqual(await listed(), ['', 5]);
});

test('the totals say which count scenes and which count frames', async () => {
  await open();
  assert.deepEqual(await page.locator('#counts div > *').allInnerTexts(), [
    '5 scenes:', '1 broken', '2 changed', '1 missing', '1 passed', '8 frames:', '4 changed', '2 missing', '2 passed']);
});

test('a link to what the report lacks says so', async () => {
  await open('#scenes%2F%3Cb%3Egone.json/0');
  assert.match(await page.innerText('#notice'), /scene scenes\/<b>gone\.json, which is not in this report/);
  assert.equal(await page.isVisible('#detail'), false);
  await open('#%E0%A4%A');
  assert.match(await page.innerText('#notice'), /%E0%A4%A, which is not/);
  await open('#scenes%2Fshadow.json/7');
  assert.match(await page.innerText('#notice'), /frame 7 of scenes\/shadow\.json, but .* only frame 0, frame 12\./);
  await screenshot('lost-link');
  await page.click('#notice a:last-of-type');
  assert.match(await page.innerText('#when'), /^frame 12/);
  await press('o');
  assert.equal(await page.isVisible('#notice'), false);
  await open('#scenes/calm.json');
  assert.equal(await page.innerText('#name'), 'scenes/calm.json');
});

test('the keys scroll a long log', async () => {
  const mistakes = Object.fromEntries(Array.from({ length: 150 }, (_, i) => [`mistake${i}`, 1]));
  writeScene('long', mistakes);
  const folder = path.join(checkout, 'long');
  assert.equal(wavereel('test', 'scenes/long.json', 'scenes/calm.json', '--report', folder), 2);
  fs.rmSync(path.join(checkout, 'scenes/long.json'));
  await open('', folder);
  const log = await page.locator('#log').elementHandle();
  await press('ArrowDown');
  await page.waitForFunction((box) => box && box.scrollTop > 0, log);
  await press('PageDown');
  await page.waitForFunction((box) => box && box.scrollTop > 400, log);
  await screenshot('long-log');
  await press('End');
  await page.waitForFunction((box) => box && box.scrollTop + box.clientHeight >= box.scrollHeight - 1, log);
  await press('j', 'ArrowDown');
  assert.equal(await page.innerText('#name'), 'scenes/calm.json');
  assert.match(await page.innerText('#when'), /^frame 12/);
});

test('a shard says that it is one, and a merged report names the device of each scene', async () => {
  const [first, second, merged] = ['first', 'second', 'merged'].map((name) => path.join(checkout, name));
  assert.equal(wavereel('test', 'scenes', '--filter', 'calm', '--shard', '2/2', '--report', second), 0);
  await open(shadowFrame, second);
  assert.equal(await page.innerText('#headline'), '0 scenes passed in shard 2/2');
  assert.match(await page.innerText('#notice'), /only shard 2 of 2\. Only scenes that match “calm”/);

  assert.equal(wavereel('test', 'scenes/calm.json', '--report', first), 0);
  assert.equal(wavereel('test', 'scenes/shadow.json', '--report', second), 1);
  const data = JSON.parse(fs.readFileSync(path.join(second, 'report.json'), 'utf8'));
  data.scenes[0].origin = { device: '</script>GPU', driver: '1.0' };
  fs.writeFileSync(path.join(second, 'report.json'), JSON.stringify(data));
  assert.equal(wavereel('merge', first, second, '--report', merged), 1);
  await open(shadowFrame, merged);
  assert.match(await page.textContent('#run') ?? '', /<\/script>GPU, 1\.0/);
  assert.match(await page.innerText('#facts'), /Drawn on\s+<\/script>GPU, 1\.0/);
});

test('from a server, the page asks for the folder, and still reads pixels', async (t) => {
  const server = http.createServer((request, response) => {
    fs.createReadStream(path.join(report, request.url?.replace('/jobs/7/raw/', '') ?? '')).pipe(response);
  }).listen(0, '127.0.0.1');
  t.after(() => server.close().closeAllConnections());
  await once(server, 'listening');
  const { port } = /** @type {import('node:net').AddressInfo} */ (server.address());
  await newPage({ offline: false, permissions: ['clipboard-read', 'clipboard-write'] });
  await page.goto(`http://127.0.0.1:${port}/jobs/7/raw/index.html${shadowFrame}`);
  const picture = await boxOf('.new img');
  await page.mouse.move(picture.x + picture.width - 5, picture.y + 5);
  assert.deepEqual(await readout('new'), [0x8c, 0xb3, 0xe6, 255]);

  assert.match(await page.innerText('#approve'), /Which folder is it in\?/);
  assert.equal(await page.innerText('#approve code'), 'wavereel approve FOLDER scenes/shadow.json');
  await screenshot('served');
  await press('c');
  await page.keyboard.type(`~/${path.basename(report)}`);
  await press('Enter');
  await page.waitForSelector('#approve button:text("Copied")');
  assert.match(runInShell(await page.evaluate(() => navigator.clipboard.readText())), /^2 goldens approved$/m);
  await press('o');
  assert.equal(await page.inputValue('#approve-all input'), `~/${path.basename(report)}`);
});

test('from a disk, a shell reads the approve command as meant, whatever the names and wherever it lies', async () => {
  const moved = path.join(checkout, '100% #moved');
  fs.renameSync(report, moved);
  await open(`#${encodeURIComponent(`scenes/${awkwardName}.json`)}/0`, moved);
  await screenshot('missing');
  assert.match(runInShell(await page.textContent('#approve code') ?? ''), /^2 goldens approved$/m);
  assert.ok(fs.existsSync(path.join(checkout, 'scenes/golden', awkwardName, '0012.png')));
  assert.ok(!fs.existsSync(path.join(checkout, 'made')));
  fs.renameSync(moved, report);
});
