// Moving the map by mouse, touch and keyboard.

/** @import { Camera } from "./camera.js" */
/** @import { Point } from "./types.js" */

/** A pointer that has moved no further, in pixels, has clicked. */
const SLACK = 5;
/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
/** @type {Record<string, number>} */
const ZOOM_KEYS = { "+": 1, "=": 1, "-": -1, _: -1 };

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Camera} camera
 * @param {(column: Point) => void} choose
 */
export function listen(canvas, camera, choose) {
  /** @type {Map<number, [number, number]>} */
  const pointers = new Map();
  let travelled = 0;

  /** The middle of the pointers that are down, and how far apart they are. */
  const grip = () => {
    const [a = [0, 0], b = a] = pointers.values();
    return { left: (a[0] + b[0]) / 2, top: (a[1] + b[1]) / 2, span: Math.hypot(a[0] - b[0], a[1] - b[1]) };
  };

  canvas.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    canvas.setPointerCapture(event.pointerId);
    travelled = pointers.size === 0 ? 0 : Infinity;
    pointers.set(event.pointerId, [event.offsetX, event.offsetY]);
  });
  canvas.addEventListener("pointermove", (event) => {
    if (!pointers.has(event.pointerId)) return;
    const before = grip();
    pointers.set(event.pointerId, [event.offsetX, event.offsetY]);
    const now = grip();
    travelled += Math.hypot(now.left - before.left, now.top - before.top);
    if (travelled <= SLACK) return;
    canvas.classList.add("dragging");
    camera.pan(before.left - now.left, before.top - now.top);
    if (before.span > 0 && now.span > 0) camera.zoomIn(Math.log2(now.span / before.span), now.left, now.top);
  });
  for (const ending of /** @type {const} */ (["pointerup", "pointercancel"])) {
    canvas.addEventListener(ending, (event) => {
      const clicked = pointers.delete(event.pointerId) && ending === "pointerup" && travelled <= SLACK;
      canvas.classList.remove("dragging");
      if (clicked) choose(camera.columnAt(event.offsetX, event.offsetY));
    });
  }
  canvas.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 33);
      // A pinch on a touchpad comes as small turns of the wheel with Control held.
      const steps = -pixels / (event.ctrlKey ? 60 : 200);
      camera.zoomIn(Math.max(-1, Math.min(steps, 1)), event.offsetX, event.offsetY);
    },
    { passive: false },
  );
  canvas.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const [arrow, steps] = [ARROWS[event.key], ZOOM_KEYS[event.key]];
    const stride = event.shiftKey ? 8 : 96;
    if (arrow) camera.pan(arrow[0] * stride, arrow[1] * stride);
    else if (steps) camera.zoomIn(steps);
    else if (event.key === "Enter" || event.key === " ") choose(camera.columnAt(camera.width / 2, camera.height / 2));
    else return;
    event.preventDefault();
  });
}
