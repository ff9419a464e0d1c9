/** A photo with one card's four corners on it, to be moved by finger, mouse or arrow keys. */
import { el, fill, find } from "../../../ui/static/dom.js";

/** @import { UploadedPhoto } from "openapi" */

/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
/** Round what is shown, in CSS pixels, so that a handle at the very edge can be held. */
const MARGIN = 28;

/**
 * @param {HTMLElement} frame
 * @param {{moved: () => void, picked: (index: number) => void}} on
 */
export function cornerEditor(frame, on) {
  const svg = find("svg", SVGSVGElement, frame);
  const handles = [.../** @type {NodeListOf<HTMLElement>} */ (frame.querySelectorAll(".corner"))];
  let photo = { url: "", width: 1, height: 1 };
  /** @type {number[][][]} */
  let outlines = [];
  let current = 0;
  let whole = false;
  /** The photo's pixel at the frame's top left, and how many of them go to a CSS pixel. */
  let view = { x: 0, y: 0, scale: 1 };

  function fit() {
    const { clientWidth: width, clientHeight: height } = frame;
    if (!outlines.length || !width) return;
    const points = whole
      ? [
          [0, 0],
          [photo.width, photo.height],
        ]
      : outlines[current];
    const [xs, ys] = [0, 1].map((axis) => points.map((point) => point[axis]));
    const [left, right, top, bottom] = [Math.min(...xs), Math.max(...xs), Math.min(...ys), Math.max(...ys)];
    const margin = whole ? 0 : 2 * MARGIN;
    const scale = Math.max((right - left) / (width - margin), (bottom - top) / (height - margin), 0.1);
    view = { x: (left + right - width * scale) / 2, y: (top + bottom - height * scale) / 2, scale };
    svg.setAttribute("viewBox", `${view.x} ${view.y} ${width * scale} ${height * scale}`);
    draw();
  }

  /** @param {number[]} point */
  const placed = ([x, y]) => ({ left: `${(x - view.x) / view.scale}px`, top: `${(y - view.y) / view.scale}px` });

  function draw() {
    const paths = outlines.map((outline) => `M${outline.join("L")}Z`);
    find(".others", SVGPathElement, svg).setAttribute("d", paths.join(""));
    find(".current", SVGPathElement, svg).setAttribute("d", paths[current]);
    handles.forEach((handle, corner) => Object.assign(handle.style, placed(outlines[current][corner])));
    const pins = outlines.map((outline, index) => {
      const middle = [0, 1].map((axis) => outline.reduce((sum, point) => sum + point[axis] / 4, 0));
      return index !== current && el("span", { style: placed(middle), onclick: () => on.picked(index) }, index + 1);
    });
    fill(find(".pins", HTMLElement, frame), pins);
  }

  /**
   * @param {number} corner
   * @param {number[]} from A point of the photo.
   * @param {number[]} by In CSS pixels.
   */
  function move(corner, from, by) {
    const most = [photo.width, photo.height];
    outlines[current][corner] = most.map(
      (side, axis) =>
        Math.round(10 * Math.min(1.05 * side, Math.max(-0.05 * side, from[axis] + by[axis] * view.scale))) / 10,
    );
    draw();
  }

  /** @param {number} corner */
  function settle(corner) {
    const { offsetLeft: x, offsetTop: y } = handles[corner];
    if (x < 0 || y < 0 || x > frame.clientWidth || y > frame.clientHeight) fit();
    on.moved();
  }

  handles.forEach((handle, corner) => {
    handle.addEventListener("pointerdown", (down) => {
      // By the finger's movement and not its place, so that it need not cover the corner.
      const from = outlines[current][corner];
      handle.setPointerCapture(down.pointerId);
      handle.onpointermove = (event) =>
        move(corner, from, [event.clientX - down.clientX, event.clientY - down.clientY]);
    });
    handle.addEventListener("lostpointercapture", () => {
      handle.onpointermove = null;
      settle(corner);
    });
    handle.addEventListener("keydown", (event) => {
      if (!(event.key in ARROWS)) return;
      event.preventDefault();
      move(
        corner,
        outlines[current][corner],
        ARROWS[event.key].map((step) => step * (event.shiftKey ? 10 : 1)),
      );
      settle(corner);
    });
  });

  // A tap brings the nearest corner, for those who cannot drag.
  svg.addEventListener("click", (event) => {
    const { left, top } = frame.getBoundingClientRect();
    const at = [event.clientX - left, event.clientY - top];
    const gaps = handles.map((handle) => Math.hypot(handle.offsetLeft - at[0], handle.offsetTop - at[1]));
    const corner = gaps.indexOf(Math.min(...gaps));
    move(corner, [view.x, view.y], at);
    settle(corner);
  });

  new ResizeObserver(fit).observe(frame);

  /**
   * Show one of a photo's outlines, which is changed in place.
   * @param {UploadedPhoto} shown
   * @param {number[][][]} all
   * @param {number} index
   * @param {boolean} wholePhoto
   */
  return function show(shown, all, index, wholePhoto) {
    if (shown !== photo) {
      const image = find("image", SVGImageElement, svg);
      for (const [name, value] of Object.entries({ href: shown.url, width: shown.width, height: shown.height })) {
        image.setAttribute(name, String(value));
      }
    }
    [photo, outlines, current, whole] = [shown, all, index, wholePhoto];
    fit();
  };
}
