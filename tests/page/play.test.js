import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { taquin } from "./binary.js";
import { play } from "./browser.js";

const starter = (kind) => taquin("new", "--kind", kind);
const SMALL = 'puzzle "Small"\n\nstart {\n  A B .\n  . B .\n  . . .\n}\n\ngoal A at c1\npar 1\n';

test("load, edit, see an error, mend it, drag to a solution, download, save", async (t) => {
  const game = await play(t, starter("blocks"));
  const { page } = game;
  assert.equal(await page.locator("#board .piece").count(), 6);
  await game.shoot("loaded");

  await page.fill("#text", SMALL.replace("goal A", "goal Zed"));
  assert.equal(await page.textContent("#mirror .error"), "Zed");
  assert.match(await page.textContent("#problems"), /^Line 9, error E\d{4}: .*Zed/);
  await game.shoot("error");
  await page.click("#problems button");
  await page.keyboard.type("A");
  await page.waitForSelector("#game:not(.stale)");
  await game.idle();
  assert.equal(await page.locator("#mirror .error").count(), 0);

  await game.drag("A", -1, 0);
  assert.equal(await game.status(), "A cannot go left: the edge of the board is in the way.");
  await game.drag("A", 2, 0);
  assert.deepEqual(await game.history(), ["A:D2R2U2"]);
  assert.equal(await game.status(), "Solved in 1 piece move. That is par.");
  assert.deepEqual(await page.locator("#counts b").allTextContents(), ["1", "3", "6", "3"]);
  await game.shoot("solved");

  for (const id of ["#get-sheet", "#get-strip"]) {
    assert.match(readFileSync(await game.download(id), "latin1"), /^%PDF-.*%%EOF\s*$/s);
  }
  const list = await game.download("#get-moves");
  await game.press("Control+s");
  await page.waitForFunction(() => document.title === "mine.puzzle – taquin");
  assert.equal(readFileSync(game.file, "utf8"), SMALL);
  assert.equal(JSON.parse(taquin("check", game.file, list, "--json")).status, "valid");
});

test("the keyboard alone plays, undoes and follows a hint", async (t) => {
  const game = await play(t, SMALL);
  await game.press("b", "ArrowDown", "Space", "Shift+ArrowRight");
  assert.deepEqual(await game.history(), ["B:D", "A:R2"]);
  assert.match(await game.status(), /^Solved in 2 piece moves. Par is 1/);
  await game.press("Backspace", "Backspace", "Shift+Backspace");
  assert.deepEqual(await game.history(), ["B:D"]);
  await game.press("Enter", "ArrowDown", "Enter");
  assert.equal((await game.history()).length, 2);
  await game.press("Backspace", "?");
  assert.match(await game.status(), /^Try A:R2\. /);
  await game.shoot("hint");
  await game.press("?");
  assert.match(await game.status(), /^Solved/);
});

test("a finger drags a piece on a narrow screen", async (t) => {
  const game = await play(t, SMALL, { hasTouch: true, viewport: { width: 400, height: 800 } });
  const [{ x, y }, cell] = [await game.centre("A"), await game.cell()];
  const device = await game.page.context().newCDPSession(game.page);
  const touch = (type, ...touchPoints) => device.send("Input.dispatchTouchEvent", { type, touchPoints });
  await touch("touchStart", { x, y });
  for (const cells of [0.5, 1, 2]) await touch("touchMove", { x, y: y + cells * cell });
  await touch("touchEnd");
  await game.page.waitForSelector("#history button");
  await game.idle();
  assert.deepEqual(await game.history(), ["A:D2"]);
  await game.shoot("narrow");
});

for (const [kind, label, right, down, expected] of [
  ["tiles", "8", 1, 0, /^8:R$/],
  ["cars", "G", -3, 0, /^G:L3$/],
  ["tracks", "B", -3, 1.5, /^B@5>4>3>6$/],
  ["warehouse", 0, 0, -1, /^K:LU$/],
  ["railway", "A", -4, 0, /pull/],
]) {
  test(`${kind}: a drag, and then the solution is played back`, async (t) => {
    const game = await play(t, starter(kind), { reducedMotion: kind === "cars" ? "reduce" : "no-preference" });
    await game.drag(label, right, down);
    assert.match((await game.history()).join(" "), expected);
    await game.shoot(kind);
    await game.page.click("#solution");
    await game.page.waitForSelector("#status.solved", { timeout: 90_000 });
  });
}

test("a dot is pressed, even one that lies on the piece", async (t) => {
  const game = await play(t, "start { A A A . . . }\ngoal A at d1");
  await game.press("a");
  for (const stop of [0, 1]) {
    await game.page.click(`[data-stop="${stop}"]`);
    await game.idle();
  }
  assert.deepEqual(await game.history(), ["A:R", "A:R2"]);
});

test("tidying keeps the moves, and another puzzle can be picked", async (t) => {
  const game = await play(t, `${SMALL.replace("A B", "A    B")}\npuzzle "Other" like "Small"\ngoal B at c1\n`);
  await game.drag("B", 0, 1);
  await Promise.all([
    game.page.waitForResponse((response) => response.request().postData().includes('"load"')),
    game.page.click("#tidy"),
  ]);
  await game.idle();
  assert.ok((await game.page.inputValue("#text")).startsWith(SMALL));
  assert.deepEqual(await game.history(), ["B:D"]);
  await game.page.selectOption("#puzzles", "2. Other");
  await game.page.waitForSelector('h1:text-is("Other")');
});

test("users' text is shown as text", async (t) => {
  const mark = "<b id=x>&amp;";
  const game = await play(t, `puzzle "${mark}"\nby "${mark}"\nstart { "${mark}" . }\ngoal "${mark}" at b1\n`);
  await game.drag(mark, 1, 0);
  assert.equal(await game.page.textContent("h1"), mark);
  assert.deepEqual(await game.history(), [`"${mark}":R`]);
  await game.page.fill("#text", `start { A . }\ngoal "${mark}" at b1`);
  await game.page.waitForSelector("#problems li");
  assert.ok((await game.page.textContent("#problems")).includes(mark));
  assert.equal(await game.page.locator("#x").count(), 0);
});
