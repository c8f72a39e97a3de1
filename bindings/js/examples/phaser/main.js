// Phaser draws and reads the keys. rumbo moves everything, in fixed ticks.

import * as Phaser from "phaser";
import { Clock, Follower, Level, Router, Stage } from "rumbo/full";

const [RADIUS, PLAYER_SPEED, GUARD_SPEED, ZAP_RANGE] = [11, 200, 95, 160];

// The map's tiles with the property `collides` become walls.
const { walls, objects } = await Level.load("yard.tmj");
const stage = Stage.parse(await (await fetch("raid.toml")).text());
const start = objects.find(({ name }) => name === "start")?.position;
if (!start) throw new Error("yard.tmj has no object named start");

const DT = 1 / stage.tickRate;
const [clock, router] = [new Clock(stage.tickRate), new Router()];

const newRound = (run = stage.start(1)) => ({
  player: start,
  guards: objects
    .filter((object) => object.class === "guard")
    .map(({ position }) => ({ position, follower: new Follower(RADIUS, GUARD_SPEED) })),
  run,
});

/** @typedef {Phaser.Types.Input.Keyboard.CursorKeys} Keys */

class Yard extends Phaser.Scene {
  round = newRound();
  score = { caught: 0, hit: 0, zapped: 0 };

  preload() {
    this.load.image("tiles", "tiles.png");
    this.load.tilemapTiledJSON("yard", "yard.tmj");
  }

  create() {
    const map = this.make.tilemap({ key: "yard" });
    map.addTilesetImage("tiles");
    map.createLayer("Yard", "tiles");

    const [graphics, label] = [this.add.graphics(), this.add.text(8, 8, "")];
    const keys = /** @type {Keys} */ (this.input.keyboard?.createCursorKeys());

    this.events.on("update", () => {
      const due = clock.advance(this.game.loop.rawDelta / 1000);
      for (let tick = 0; tick < due; tick++) this.tick(keys);
      this.draw(graphics.clear());
      const { caught, hit, zapped } = this.score;
      label.setText(`Arrows run, Space zaps.  Caught ${caught}  Hit ${hit}  Zapped ${zapped}`);
    });
  }

  /** @param {Keys} keys */
  tick({ left, right, up, down, space }) {
    const { player: before, guards, run } = this.round;
    const step = new Phaser.Math.Vector2(+right.isDown - +left.isDown, +down.isDown - +up.isDown);
    const wish = step.setLength(PLAYER_SPEED * DT).add(before);
    const player = walls.slide(before.x, before.y, wish.x, wish.y, RADIUS);
    this.round.player = player;

    for (const guard of guards) {
      const { x, y } = guard.position;
      guard.position = guard.follower.step(router, walls, x, y, player.x, player.y, DT);
    }

    if (space.isDown) this.zap();
    run.setPlayer(player.x, player.y);
    run.tick(walls);
    const shot = run.shots.hit(before.x, before.y, player.x, player.y, RADIUS);
    if (shot && run.shots.remove(shot.id)) this.score.hit++;

    const isCaught = guards.some(({ position }) => this.distanceTo(position) < 2 * RADIUS);
    if (isCaught) {
      this.score.caught++;
      this.round = newRound(run);
    }
    if (run.isCleared) this.round.run = stage.start(run.ticks);
  }

  /** @param {import("rumbo/full").Point} point */
  distanceTo(point) {
    return Phaser.Math.Distance.BetweenPoints(this.round.player, point);
  }

  zap() {
    const { run } = this.round;
    for (const { id, position } of run.ships()) {
      if (this.distanceTo(position) <= ZAP_RANGE && run.kill(id)) this.score.zapped++;
    }
  }

  /** @param {Phaser.GameObjects.Graphics} graphics */
  draw(graphics) {
    const { player, guards, run } = this.round;
    graphics.lineStyle(1, 0x6ee7b7, 0.2).strokeCircle(player.x, player.y, ZAP_RANGE);
    graphics.fillStyle(0x6ee7b7).fillCircle(player.x, player.y, RADIUS);

    graphics.fillStyle(0xf87171).lineStyle(1, 0xf87171, 0.4);
    for (const { position, follower } of guards) {
      graphics.fillCircle(position.x, position.y, RADIUS);
      const ahead = follower.ahead();
      graphics.beginPath().moveTo(position.x, position.y);
      for (let at = 0; at < ahead.length; at += 2) graphics.lineTo(ahead[at], ahead[at + 1]);
      graphics.strokePath();
    }

    graphics.fillStyle(0xfcd34d);
    for (const { position, heading } of run.ships(clock.fraction)) {
      graphics.save().translateCanvas(position.x, position.y).rotateCanvas(heading);
      graphics.fillTriangle(14, 0, -10, 10, -10, -10).restore();
    }
    const { positions, radii } = run.shots.columns(clock.fraction);
    for (const [at, radius] of radii.entries()) {
      graphics.fillCircle(positions[2 * at], positions[2 * at + 1], radius);
    }
  }
}

const game = new Phaser.Game({
  width: stage.width,
  height: stage.height,
  scale: { mode: Phaser.Scale.FIT, autoCenter: Phaser.Scale.CENTER_BOTH },
  audio: { noAudio: true },
  scene: Yard,
});

// For the browser's console, and for tests.
Object.assign(globalThis, { game });
