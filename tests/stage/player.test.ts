import { AnimationClip, Group, VectorKeyframeTrack } from 'three';
import { expect, it } from 'vitest';
import { Player } from '../../src/stage/player';

function loaded() {
  const scene = new Group();
  const player = new Player();
  scene.position.y = 7;
  player.load({
    scene,
    animations: [new AnimationClip('Lift', 2, [new VectorKeyframeTrack('.position', [0, 2], [0, 0, 0, 0, 4, 0])])],
  });
  return { player, height: () => scene.position.y };
}

it('plays at its speed, loops, and goes back to rest', () => {
  const { player, height } = loaded();
  player.speed = 2;
  player.play();
  player.step(0.25);
  expect(height()).toBe(1);
  player.step(1);
  expect([height(), player.playing]).toEqual([1, true]);
  expect([player.atRest(height), height()]).toEqual([7, 1]);
  player.select(null);
  expect([height(), player.playing]).toEqual([7, false]);
});

it('stops at the end without a loop, and then plays from the start', () => {
  const { player, height } = loaded();
  let finished = 0;
  player.addEventListener('finish', () => finished++);
  player.loop = false;
  player.play();
  player.step(5);
  expect([height(), player.playing, finished]).toEqual([4, false, 1]);
  player.play();
  expect([height(), player.playing]).toEqual([0, true]);
});
