// A phone with WebXR, emulated by iwer, in a room with a floor and one wall.
import { join } from 'node:path';
import { ROOT } from './server';

export const EYE_HEIGHT = 1.5;
export const WALL_DISTANCE = 3;

/** Runs in the page. `window.phone` is the device. */
function install([eyeHeight, wallDistance]) {
  const { XRDevice, metaQuest3 } = window.IWER;
  const supportedFeatures = ['viewer', 'local', 'hit-test'];
  const phone = (window.phone = new XRDevice(
    { ...metaQuest3, supportedFeatures, userAgent: navigator.userAgent },
    { stereoEnabled: false },
  ));
  phone.installRuntime({ forceInstall: true });
  phone.position.set(0, eyeHeight, 0);
  phone.fovy = Math.PI / 3;
  // The emulator draws over the page, so let pointer events through to the overlay, as on a phone.
  phone.canvasContainer.style.pointerEvents = 'none';
  // Each surface is an axis-aligned plane. A hit's y axis is the surface's normal.
  const surfaces = [
    { axis: 1, at: 0, axes: [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0] },
    { axis: 2, at: -wallDistance, axes: [1, 0, 0, 0, 0, 0, 1, 0, 0, -1, 0, 0] },
  ];
  phone.installSEM(
    class {
      environmentCanvas = document.createElement('canvas');
      render() {}
      computeHitTestResults(ray) {
        if (!window.scanned) return [];
        const hits = surfaces.map((surface) => ({
          ...surface,
          far: (ray[12 + surface.axis] - surface.at) / ray[8 + surface.axis],
        }));
        const nearest = hits
          .filter(({ far }) => far > 0 && far < 20)
          .toSorted((a, b) => a.far - b.far)
          .slice(0, 1);
        return nearest.map(({ axes, far }) =>
          Float32Array.of(...axes, ...[0, 1, 2].map((axis) => ray[12 + axis] - ray[8 + axis] * far), 1),
        );
      }
    },
  );
}

export async function emulateRoom(page) {
  await page.addInitScript({ path: join(ROOT, 'node_modules/iwer/build/iwer.min.js') });
  await page.addInitScript(install, [EYE_HEIGHT, WALL_DISTANCE]);
}

/** Tilts the phone, which detects surfaces only after its first move. Resolves a few frames later. */
export const lookDown = (page, degrees) =>
  page.evaluate(
    async (half) => {
      const frames = async () => {
        for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
      };
      window.phone.quaternion.set(-Math.sin(half), 0, 0, Math.cos(half));
      await frames();
      window.scanned = true;
      await frames();
    },
    (degrees * Math.PI) / 360,
  );
